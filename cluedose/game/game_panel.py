"""The widgets of one seat at a game: the table, the hand, the last round and the notepad."""

from functools import partial

from cluedose.engine.marks import Spot
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.game import views
from cluedose.game.controls import buttons_html, hand_html, on_board_html, prompt
from cluedose.game.ending import ending_html
from cluedose.game.menu import menu_html
from cluedose.game.preferences import POINTED_AT
from cluedose.game.proofs import proof_by_turns
from cluedose.game.seat import Seat
from cluedose.game.settings import PACES
from cluedose.game.table_widget import TableWidget
from cluedose.game.views import action_button, named_button
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, Press, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box, restyle
from cluedose.words import Phrase, say


class GamePanel:
    """Paints a visit's seat. An onlooker at a shared table gets the public parts, in large type.

    The panels with the class cd-waits keep their old content until the table's animation ends.
    """

    _seat: Seat

    def __init__(self, screen: Screen, visit: Visit, download: Press, pauses: float) -> None:
        self._screen, self._visit, self._download, self._pauses = screen, visit, download, pauses
        self._painted: dict[object, object] = {}
        self._table = TableWidget(screen.on(visit.move), screen.on(visit.hurry))
        self._prompt = Panel("cd-prompt cd-live cd-waits")
        self._buttons = screen.panel("cd-buttons cd-waits")
        self._over_board = screen.panel("cd-over-board cd-waits")
        self._hand = screen.panel("cd-hand cd-waits")
        self._tools = screen.panel("cd-tools")
        self._drawer = screen.panel("cd-drawer")
        self._strip = screen.panel("cd-strip cd-waits")
        self._tip = Panel("cd-tip cd-live")
        self._pad = screen.panel("cd-pad cd-waits")
        self._pointer = Panel("cd-pointing cd-live cd-waits")
        dock = box("cd-dock", self._prompt, self._buttons)
        side = box("cd-side", self._strip, self._tip, self._pad)
        middle = (self._table, self._over_board, dock, self._hand)
        self.box = box("cd-game", *middle, self._tools, self._drawer, side, self._pointer)

    def paint(self, seat: Seat, lang: str) -> None:
        """The table comes first, so that the others know to wait. Then the secrets, to be gone."""
        self._seat, view, bots = seat, seat.view, dict(seat.session.settings.bots)
        self._table.read_aloud = self._visit.preferences.read_aloud
        if self._changed("table", seat, view, lang, seat.advised_place, bots, self._slowness):
            self._table.follow(seat, lang, self._slowness)
        self._hand.show(hand_html(seat, lang))
        self._paint_notepad(seat, lang)
        self._tip.show(self._tip_html(seat, lang))
        self._paint_drawer(seat, lang)
        if self._changed("strip", view.events, view.pawns, view.deck, seat.lit_turn, lang):
            replay = self._replay if self._visit.device else None
            self._strip.show(views.strip_html(view, lang, replay, seat.lit_turn))
        if seat.stage != "over":
            self._painted.pop("ending", None)
            self._over_board.show(on_board_html(seat, lang))
        elif self._changed("ending", seat, lang):
            self._over_board.show(ending_html(seat, self._after_game_html(lang), lang))
        self._buttons.show(buttons_html(seat, self._screen))
        self._prompt.show(tag("span", text(self._line(seat), lang), "cd-to-do"))
        self._tools.show(self._tools_html(seat, lang))
        self._pointer.show(self._pointer_html(seat, lang))
        restyle(self.box, " ".join(self._classes(seat)))

    @property
    def _slowness(self) -> float:
        return self._pauses * PACES[self._seat.session.settings.pace]

    def _classes(self, seat: Seat) -> list[str]:
        classes = ["cd-game", f"cd-at-{seat.stage}", f"cd-of-{len(seat.view.players)}"]
        classes.append("cd-tab-pad" if seat.pad_is_open else "cd-tab-board")
        if self._visit.is_onlooker:
            classes.append("cd-public")
        return classes

    def _changed(self, part: str, *sources: object) -> bool:
        """Whether a part was last painted from other sources. The large parts are slow to paint."""
        before = self._painted.get(part)
        self._painted[part] = sources
        return before != sources

    def _line(self, seat: Seat) -> Phrase:
        """Return what to do, or what has just happened while there is nothing to do."""
        is_watching = seat.stage == "watch" and not (seat.players and seat.can_rush)
        return self._table.caption if is_watching else prompt(seat)

    def _replay(self, turn: int) -> None:
        seat = self._seat
        seat.recall(turn)
        self._visit.postpone(self._table.replay(seat, turn, self._visit.lang, self._slowness))

    def _tip_html(self, seat: Seat, lang: str) -> Html:
        if seat.tip is None:
            return Html()
        return tag("p", text(seat.tip.why, lang), icon_class("glass"))

    def _pointer_html(self, seat: Seat, lang: str) -> Html:
        step = self._visit.preferences.step
        if not step or seat.drawer or seat.tip:
            return Html()
        hand = tag("span", "", icon_class("hand"))
        words = tag("p", text(say(lang, f"play.teach.{step}", count=seat.view.rules.dice)))
        return tag("div", hand + words, "cd-pointer", data_points_at=POINTED_AT[step], hidden="")

    def _after_game_html(self, lang: str) -> Html:
        visit = self._visit
        if visit.device is None:
            return Html()
        again = action_button("again", visit.play_again, lang, "cd-primary")
        return again + action_button("review", visit.open_review, lang)

    def _tools_html(self, seat: Seat, lang: str) -> Html:
        if self._visit.device is None:
            return Html()
        html = Html()
        if seat.players:
            # The open notepad can hide the board, so its own button says the way back.
            label = text(say(lang, "play.do.board" if seat.pad_is_open else "play.do.pad"))
            css = "cd-repeat cd-primary" if seat.pad_is_open and seat.actor else "cd-repeat"
            html += named_button("pad", label, seat.toggle_pad, css)
        for drawer in ("log", "menu"):
            css = f"cd-repeat {icon_class(drawer)}" + switch(seat.drawer == drawer)
            html += action_button(drawer, partial(seat.toggle_drawer, drawer), lang, css)
        return html

    def _paint_drawer(self, seat: Seat, lang: str) -> None:
        """A proof stays as it was opened, or a bot's move would take it back to its outline."""
        view, is_proof = seat.view, seat.asked is not None
        if not self._changed("drawer", seat, seat.asked, lang) and is_proof:
            return
        if seat.asked:
            html = proof_by_turns(view, *seat.asked, lang)
        elif seat.drawer == "log":
            html = views.log_html(view, lang, self._replay)
        elif seat.drawer == "menu":
            html = menu_html(self._visit, seat, self._download, lang)
        else:
            return self._drawer.show("")
        css = "cd-proof-card" if is_proof else f"cd-{seat.drawer}"
        inner = tag("div", html, "cd-scroll", tabindex=0)
        close = action_button("close", seat.close_drawer, lang)
        self._drawer.show(tag("div", inner + close, f"cd-card {css}"))

    def _tap(self, spot: Spot) -> None:
        self._seat.tap(spot)

    def _paint_notepad(self, seat: Seat, lang: str) -> None:
        view = seat.view
        if view.player is None:
            shut = tag("p", text(Phrase("play.pad.hidden"), lang), "cd-pad-shut")
            self._pad.show(shut if seat.players else "")
            self._painted.pop("pad", None)
            return
        cells, modes = seat.cells, (seat.tool, seat.help, seat.may_ask_why)
        if not self._changed("pad", seat, view.player, cells, seat.asked, modes, lang):
            return
        html = sheet_html(
            view.deck,
            (view.player, *(name for name in view.players if name != view.player), ENVELOPE),
            cells,
            lang,
            on_tap=self._tap,
            chosen=seat.asked,
            pawns=view.pawns,
            own=view.player,
        )
        tools = Html()
        for tool in ("one_of", "why") if seat.may_ask_why else ("one_of",):
            toggle = partial(seat.toggle_tool, tool)
            tools += action_button(tool, toggle, lang, switch(seat.tool == tool))
        key = f"play.pad.{seat.tool or 'mark'}"
        if seat.help == "chances" and not seat.tool:
            key = "common.equally_likely"
        hint = tag("p", text(Phrase(key), lang), "cd-small")
        html += tag("div", tag("div", tools, "cd-row") + hint, "cd-pad-tools")
        self._pad.show(tag("div", html, "cd-secret cd-notes"))
