"""The widgets of one seat at a game: board, cards, controls, log and notepad."""

from collections.abc import Mapping
from functools import lru_cache, partial

from cluedose.engine.marks import Spot
from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.game import views
from cluedose.game.buttons import ButtonPanel
from cluedose.game.controls import Controls, prompt
from cluedose.game.ending import ending_html
from cluedose.game.proofs import proof_by_turns
from cluedose.game.seat import Seat
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, box, restyle, show
from cluedose.words import Phrase, say

_LETTERS_ACROSS = 21  # that the notepad's headings have room for; past it they are pawns


class GamePanel:
    """Paints any seat. Its screen adds `tools`, and `endings` for a finished game.

    Both map a key under `play.do` to what that button does.
    """

    _seat: Seat

    def __init__(
        self, screen: Screen, tools: Mapping[str, Press], endings: Mapping[str, Press]
    ) -> None:
        self._extra_tools, self._endings = tools, endings
        self._tab, self._stage = "", ""  # what a narrow screen shows in place of the board
        self._larger = False  # the notepad scrolls, so that every box is a finger's size
        self._painted: dict[object, object] = {}
        self._turn_html = lru_cache(maxsize=400)(views.turn_html)
        self._prompt, self._tools = Panel("cd-prompt cd-live"), ButtonPanel(screen, "cd-tools")
        self._board = BoardWidget(screen.on(lambda place: self._seat.play(Move(place))))
        self._seats, self._hand = Panel("cd-players"), ButtonPanel(screen, "cd-hand")
        self._news, self._log = Panel("cd-news cd-live"), Panel("cd-card cd-scroll cd-log")
        self._controls = Controls(screen, "cd-controls")
        self._over_board = ButtonPanel(screen, "cd-over-board cd-live")
        choose_help = screen.on(lambda level: self._seat.choose_help(level))
        self._help = screen.labelled(Menu(choose_help, "cd-unlabelled"), "play.pad.help")
        self._pad_tools = ButtonPanel(screen, "cd-pad-tools")
        self._sheet = screen.panel("cd-pad-sheet")
        self.box = box(
            "cd-game",
            *(self._prompt, self._seats, self._board, self._over_board),
            box("cd-turn-column", self._news, self._controls, self._log),
            *(self._hand, self._tools),
            box("cd-pad", self._help, self._pad_tools, self._sheet),
        )

    def paint(self, seat: Seat, lang: str) -> None:
        self._seat, view, stage = seat, seat.view, seat.stage
        if stage != self._stage and stage in ("move", "show", "curtain", "over"):
            self._tab = ""
        self._stage = stage
        looks = f"cd-at-{stage} cd-tab-{self._tab or 'board'} cd-of-{len(view.players)}"
        looks += (" cd-proving" if seat.asked else "") + (
            " cd-in-public" if view.player is None else ""
        )
        restyle(self.box, f"cd-game {looks}" + (" cd-larger" if self._larger else ""))
        self._prompt.show(tag("span", views.dice_html(view) + text(prompt(seat), lang)))
        advised = seat.advised_place
        bots = dict(seat.session.settings.bots)
        if self._changed("board", view, lang, advised, bots):
            self._board.show(view, lang, seat.targets, advised)
            self._seats.show(views.seats_html(view, bots, lang))
            self._log.show(views.log_html(view, lang, self._turn_html))
        self._news.show(self._news_html(seat, lang))
        self._controls.paint(seat, lang)
        self._hand.show(self._curtain_html(seat, lang) + views.hand_html(view, lang))
        self._tools.show(self._tools_html(seat, lang))
        self._paint_notepad(seat, lang)
        if self._changed("over board", view, lang, seat.asked, stage):
            self._over_board.show(self._over_board_html(seat, lang))

    def _changed(self, part: str, *sources: object) -> bool:
        """Most clicks change little, and the large parts are slow to paint."""
        before, self._painted[part] = self._painted.get(part), sources
        return before != sources

    def _news_html(self, seat: Seat, lang: str) -> Html:
        if seat.stage == "over":
            return views.hands_html(seat.view, seat.session.game.reveal(), lang)
        if seat.tip and seat.stage not in ("accuse", "confirm"):
            return tag("p", text(seat.tip.why, lang), f"cd-tip {icon_class('glass')}")
        busy = seat.stage in ("move", "suggest", "accuse", "confirm")
        return Html() if busy else views.news_html(seat.view, lang)

    def _curtain_html(self, seat: Seat, lang: str) -> Html:
        """Friends on one screen look at their cards when they wish."""
        if len(seat.players) < 2 or not seat.actor or seat.stage in ("curtain", "show", "asked"):
            return Html()
        self._hand.stamp = seat.view.turn
        key, press = (
            ("hide", seat.draw_curtain) if seat.view.player else ("look", seat.lift_curtain)
        )
        return _button(self._hand, key, press, lang, player=seat.actor)

    def _over_board_html(self, seat: Seat, lang: str) -> Html:
        view, button = seat.view, partial(_button, self._over_board, lang=lang)
        self._over_board.stamp = len(view.events) if seat.stage == "curtain" else ""
        if seat.asked:
            proof = tag("div", proof_by_turns(view, *seat.asked, lang), "cd-scroll", tabindex=0)
            return tag("div", proof + button("close", seat.close_proof), "cd-card cd-proof-card")
        if seat.stage == "curtain":
            pawn = f"cd-big {icon_class('pawn-' + view.pawns[str(seat.actor)])}"
            warning = tag("p", text(Phrase("play.look_away", player=seat.actor), lang))
            lift = button("lift", seat.lift_curtain, css=pawn, player=seat.actor)
            return tag("div", warning + lift, "cd-curtain")
        if seat.stage == "over":
            endings = (
                button(key, press, css="" if number else "cd-primary")
                for number, (key, press) in enumerate(self._endings.items())
            )
            return ending_html(seat, join(endings), lang)
        return Html()

    def _tools_html(self, seat: Seat, lang: str) -> Html:
        button, settings = partial(_button, self._tools, lang=lang), seat.session.settings
        html = Html()
        for tab in ("pad", "log"):
            # An open tab can hide the turn's buttons, so its own button says the way back.
            is_open = self._tab == tab
            label = text(say(lang, f"play.do.{'board' if is_open else tab}"))
            css = "cd-repeat" + (" cd-primary" if is_open and seat.actor is not None else "")
            html += self._tools.button(tab, label, partial(self._switch_tab, tab), css)
        if settings.bots and seat.stage != "over":
            pace = text(say(lang, f"play.pace.{settings.pace}"))
            html += self._tools.button("pace", pace, seat.session.change_pace, "cd-repeat")
        return html + join((button(key, press) for key, press in self._extra_tools.items()))

    def _tap(self, spot: Spot) -> None:
        self._seat.tap(spot)

    def _switch_tab(self, tab: str) -> None:
        self._tab = "" if self._tab == tab else tab
        self._seat.close_proof()

    def _paint_notepad(self, seat: Seat, lang: str) -> None:
        view, cells = seat.view, seat.cells
        show(self._help, seat.may_ask_why)
        if self._changed("help", seat.help, seat.allowed_help, lang):
            levels = [Option(h, say(lang, f"play.pad.{h}")) for h in seat.allowed_help]
            self._help.offer(levels, seat.help)
        button, buttons = partial(_button, self._pad_tools, lang=lang), Html()
        if view.player is not None:
            resize = partial(setattr, self, "_larger", not self._larger)
            buttons += button("larger", resize, css=switch(self._larger))
        if seat.may_ask_why:
            buttons += button("why", seat.toggle_asking, css=switch(seat.asking))
        self._pad_tools.show(buttons)
        if view.player is None:
            key = "hidden" if seat.players else "watching"
            self._sheet.show(tag("p", text(Phrase(f"play.pad.{key}"), lang), "cd-pad-shut"))
            self._painted.pop("sheet", None)
        elif self._changed("sheet", cells, seat.asked, seat.asking, view.pawns, view.deck, lang):
            holders = (*view.players, ENVELOPE)
            cramped = max(map(len, view.players)) * len(holders) > _LETTERS_ACROSS
            pawns = view.pawns if cramped else None
            html = sheet_html(
                view.deck, holders, cells, lang, on_tap=self._tap, chosen=seat.asked, pawns=pawns
            )
            if seat.asking or seat.help != "chances":  # which has a line of its own there
                hint = Phrase("play.pad.tap_why" if seat.asking else "play.pad.tap_mark")
                html += tag("p", text(hint, lang), "cd-small")
            self._sheet.show(html)


def _button(
    panel: ButtonPanel, key: str, press: Press, lang: str, css: str = "", **slots: object
) -> Html:
    return panel.button(key, text(say(lang, f"play.do.{key}", **slots)), press, css)
