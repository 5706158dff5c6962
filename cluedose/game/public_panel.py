"""The game as everybody may see it, in type that can be read across a room."""

from collections.abc import Mapping

from cluedose.engine.notes.entries import clockwise_from
from cluedose.engine.rules import events
from cluedose.engine.rules.view import View
from cluedose.game import views
from cluedose.game.buttons import ButtonPanel
from cluedose.game.controls import prompt
from cluedose.game.ending import ending_html
from cluedose.game.seat import Seat
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box, restyle
from cluedose.words import Phrase, say


class PublicPanel:
    """Paints a seat with no player. `tools` and `endings` are as for a `GamePanel`."""

    def __init__(
        self, screen: Screen, tools: Mapping[str, Press], endings: Mapping[str, Press]
    ) -> None:
        self._extra_tools, self._endings = tools, endings
        self._prompt, self._tools = Panel("cd-prompt cd-live"), ButtonPanel(screen, "cd-tools")
        self._board = BoardWidget(lambda _: None)
        self._ending = Panel("cd-over-board cd-live")
        self._news, self._round = Panel("cd-news cd-live"), Panel("cd-round")
        self._face_up = Panel("cd-hand")
        side = box("cd-stack cd-public-side", self._news, self._round, self._face_up)
        self.box = box("cd-public", self._prompt, self._tools, self._board, self._ending, side)

    def paint(self, seat: Seat, lang: str) -> None:
        view, over = seat.view, seat.stage == "over"
        restyle(self.box, f"cd-public cd-at-{seat.stage} cd-of-{len(view.players)}")
        self._prompt.show(tag("span", views.dice_html(view) + text(prompt(seat), lang)))
        presses = {**(self._endings if over else {}), **self._extra_tools}
        self._tools.show(
            join(
                (
                    self._tools.button(key, text(say(lang, f"play.do.{key}")), press)
                    for key, press in presses.items()
                )
            )
        )
        self._board.show(view, lang)
        self._face_up.show(views.hand_html(view, lang))
        self._round.show("" if over else round_html(view, lang))
        if over:
            dealt = seat.session.game.reveal()
            self._news.show(views.hands_html(view, dealt, lang))
            self._ending.show(ending_html(seat, Html(), lang))
        else:
            self._news.show(views.news_html(view, lang))
            self._ending.show("")


def round_html(view: View, lang: str) -> Html:
    """The players from the latest asker on, each with what they did about that suggestion."""
    first, did = view.players[0], dict[str, str]()
    for event in view.events:
        if isinstance(event, events.Suggested):
            first, did = event.player, {event.player: "asks"}
        elif isinstance(event, events.Accused):
            first, did = event.player, {}
        elif isinstance(event, events.Passed | events.Showed):
            did[event.player] = "passes" if isinstance(event, events.Passed) else "shows"
    if view.phase == "show":
        did[str(view.to_act)] = "picks"
    rows = Html()
    for name in (first, *clockwise_from(view.players, first)):
        key = did.get(name, "out" if name in view.out else "")
        words = tag("b", text(name)) + tag("i", key and text(Phrase(f"together.round.{key}"), lang))
        css = f"cd-round-{key} {icon_class('pawn-' + view.pawns[name])}"
        rows += tag("li", words, css + (" cd-turn" if key == "picks" else ""))
    return tag("ul", rows)
