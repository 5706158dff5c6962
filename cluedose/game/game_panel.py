"""The widgets of a game in play: board, cards, controls, log and notepad."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.board import Place
from cluedose.game import views
from cluedose.game.controls import Controls
from cluedose.game.pad_panel import PadPanel
from cluedose.game.session import Sitting
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box, restyle, show
from cluedose.words import Phrase, say

_TABLES = {2: "cd-duel", 4: "cd-four", 5: "cd-crowded", 6: "cd-crowded"}  # tighter layouts


class GamePanel:
    def __init__(
        self, screen: Screen, act: Callable[..., None], tools: list[Any], endings: list[Any]
    ) -> None:
        self._prompt = Panel("cd-prompt cd-live cd-grow")
        self._pace = screen.button("", partial(act, Sitting.change_pace), "cd-repeat cd-do-pace")
        self._board = BoardWidget(screen.on(partial(act, _walk)))
        self._seats, self._hand = Panel(), Panel("cd-hand")
        self._news, self._log = Panel("cd-card cd-news"), Panel("cd-card cd-scroll cd-log")
        self._controls, self._pad = Controls(screen, act), PadPanel(screen, act)
        self._lift = screen.button("", partial(act, Sitting.lift_curtain))
        self._warning = Panel()
        self._curtain = box("cd-stack cd-curtain", self._warning, self._lift)
        self._envelope, self._hands = Panel(), Panel("cd-card")
        self._ending = box(
            "cd-stack cd-card cd-over-board cd-ending", self._envelope, box("cd-row", *endings)
        )
        stage = box("cd-stage", self._board, self._pad.proof_box, self._ending)
        middle = (self._curtain, self._news, self._controls.box, self._hands, self._log)
        self.box = box(
            "cd-game",
            box("cd-row cd-top", self._prompt, self._pace, *tools),
            box("cd-stack cd-left", self._seats, stage, self._hand),
            box("cd-stack cd-middle", *middle),
            self._pad.box,
        )

    def paint(self, sitting: Sitting, lang: str) -> None:
        view, stage, settings = sitting.view, sitting.stage, sitting.settings
        restyle(self.box, "cd-game " + _TABLES.get(len(view.players), ""))
        die = icon_class(f"die-{view.roll}") if view.phase == "move" else ""
        self._prompt.html = tag("span", text(sitting.prompt, lang), die)
        advised = sitting.tip and sitting.tip.action
        self._board.show(view, lang, sitting.targets, getattr(advised, "to", None))
        self._controls.paint(sitting, lang)
        self._pace.description = say(lang, f"play.pace.{settings.pace}")
        show(self._pace, settings.bots and stage != "over")
        self._seats.html = views.seats_html(view, settings.bots, lang)
        self._hand.html = views.hand_html(view, lang)
        busy = stage in ("suggest", "accuse", "confirm", "over") or sitting.squares_listed
        self._news.html = "" if busy else views.news_html(view, lang)
        self._log.html = views.log_html(view, lang)
        show(self._log, stage != "accuse")
        self._pad.paint(sitting, lang)
        self._paint_curtain(sitting, lang)
        dealt = sitting.game.reveal() if stage == "over" else None
        self._envelope.html = views.ending_html(view, dealt, lang) if dealt else ""
        self._hands.html = views.hands_html(view, dealt, lang) if dealt else ""
        show(self._ending, dealt and sitting.pad.asked is None)

    def _paint_curtain(self, sitting: Sitting, lang: str) -> None:
        show(self._curtain, sitting.stage == "curtain")
        if sitting.stage == "curtain":
            player = str(sitting.game.to_act)
            self._warning.html = text(Phrase("play.look_away", player=player), lang)
            self._lift.description = say(lang, "play.do.lift", player=player)
            pawn = icon_class(f"pawn-{sitting.view.pawns[player]}")
            restyle(self._lift, f"cd-do-lift cd-next cd-big {pawn}")


def _walk(sitting: Sitting, place: Place) -> None:
    sitting.play(Move(place))
