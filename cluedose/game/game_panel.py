"""The widgets of one seat at a game: board, cards, controls, log and notepad."""

from functools import lru_cache, partial

from cluedose.engine.marks import Spot
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.game import views
from cluedose.game.controls import controls_html, prompt
from cluedose.game.ending import ending_html
from cluedose.game.proofs import proof_by_turns
from cluedose.game.seat import Seat
from cluedose.game.views import named_button
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, Press, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, box, restyle, show
from cluedose.words import Phrase, say

_LETTERS_ACROSS = 21  # that the notepad's headings have room for; past it they are pawns


class GamePanel:
    """Paints a visit's seat. An onlooker at a shared table gets the public parts, in large type."""

    _seat: Seat

    def __init__(self, screen: Screen, visit: Visit, download: Press) -> None:
        self._screen, self._visit, self._download = screen, visit, download
        self._painted: dict[object, object] = {}
        self._turn_html = lru_cache(maxsize=400)(views.turn_html)
        self._prompt, self._tools = Panel("cd-prompt cd-live"), screen.panel("cd-tools")
        self._board = BoardWidget(screen.on(visit.move))
        self._seats, self._hand = Panel("cd-players"), screen.panel("cd-hand")
        self._news, self._log = Panel("cd-news cd-live"), Panel("cd-card cd-scroll cd-log")
        self._controls = screen.panel("cd-controls")
        self._over_board = screen.panel("cd-over-board cd-live")
        choose_help = screen.on(lambda level: self._seat.choose_help(level))
        self._help = screen.labelled(Menu(choose_help, "cd-unlabelled"), "play.pad.help")
        self._pad_tools = screen.panel("cd-pad-tools")
        self._sheet = screen.panel("cd-pad-sheet")
        self._column = box("cd-turn-column", self._news, self._controls, self._log)
        self._pad = box("cd-pad", self._help, self._pad_tools, self._sheet)
        self.box = box(
            "cd-game",
            self._prompt,
            self._seats,
            self._board,
            self._over_board,
            self._column,
            self._hand,
            self._tools,
            self._pad,
        )

    def paint(self, seat: Seat, lang: str) -> None:
        self._seat, view = seat, seat.view
        is_onlooker = self._visit.is_onlooker
        restyle(self.box, " ".join(self._classes(seat)))
        restyle(self._column, "cd-stack cd-public-side" if is_onlooker else "cd-turn-column")
        for part in (self._seats, self._controls, self._log, self._pad):
            show(part, not is_onlooker)
        self._prompt.show(tag("span", views.dice_html(view) + text(prompt(seat), lang)))
        bots = dict(seat.session.settings.bots)
        if self._changed("board", view, lang, seat.advised_place, bots):
            self._board.show(view, lang, seat.targets, seat.advised_place)
            if not is_onlooker:
                self._seats.show(views.seats_html(view, bots, lang))
                self._log.show(views.log_html(view, lang, self._turn_html))
        self._news.show(self._news_html(seat, lang))
        self._hand.show(self._curtain_html(seat, lang) + views.hand_html(view, lang))
        self._tools.show(self._tools_html(seat, lang))
        if not is_onlooker:
            self._controls.show(controls_html(seat, self._screen))
            self._paint_notepad(seat, lang)
        if self._changed("over board", view, lang, seat.asked, seat.stage):
            self._over_board.show(self._over_board_html(seat, lang))

    def _classes(self, seat: Seat) -> list[str]:
        classes = [f"cd-at-{seat.stage}", f"cd-of-{len(seat.view.players)}"]
        if self._visit.is_onlooker:
            return ["cd-public", *classes]
        classes += ["cd-game", f"cd-tab-{seat.tab or 'board'}"]
        if seat.asked:
            classes.append("cd-proving")
        if seat.view.player is None:
            classes.append("cd-in-public")
        if seat.larger:
            classes.append("cd-larger")
        return classes

    def _changed(self, part: str, *sources: object) -> bool:
        """Whether a part was last painted from other sources. The large parts are slow to paint."""
        before = self._painted.get(part)
        self._painted[part] = sources
        return before != sources

    def _news_html(self, seat: Seat, lang: str) -> Html:
        if seat.stage == "over":
            return views.hands_html(seat.view, seat.session.game.reveal(), lang)
        if self._visit.is_onlooker:
            return views.news_html(seat.view, lang) + views.round_html(seat.view, lang)
        if seat.tip and seat.stage != "accuse":
            return tag("p", text(seat.tip.why, lang), f"cd-tip {icon_class('glass')}")
        busy = seat.stage in ("move", "suggest", "accuse")
        return Html() if busy else views.news_html(seat.view, lang)

    def _curtain_html(self, seat: Seat, lang: str) -> Html:
        """Friends on one screen look at their cards when they wish."""
        if len(seat.players) < 2 or not seat.actor or seat.stage in ("curtain", "show", "asked"):
            return Html()
        if seat.view.player:
            return _button("hide", seat.draw_curtain, lang, moment=seat.view.turn)
        return _button("look", seat.lift_curtain, lang, moment=seat.view.turn, player=seat.actor)

    def _over_board_html(self, seat: Seat, lang: str) -> Html:
        view, button = seat.view, partial(_button, lang=lang)
        if seat.asked:
            proof = tag("div", proof_by_turns(view, *seat.asked, lang), "cd-scroll", tabindex=0)
            return tag("div", proof + button("close", seat.close_proof), "cd-card cd-proof-card")
        if seat.stage == "curtain":
            pawn = f"cd-big {icon_class('pawn-' + view.pawns[str(seat.actor)])}"
            warning = tag("p", text(Phrase("play.look_away", player=seat.actor), lang))
            lift = button(
                "lift", seat.lift_curtain, css=pawn, moment=len(view.events), player=seat.actor
            )
            return tag("div", warning + lift, "cd-curtain")
        if seat.stage == "over":
            buttons = Html()
            if self._visit.device:
                buttons = button("again", self._visit.play_again, css="cd-primary")
                buttons += button("review", self._visit.open_review)
            return ending_html(seat, buttons, lang)
        return Html()

    def _tools_html(self, seat: Seat, lang: str) -> Html:
        visit, settings = self._visit, seat.session.settings
        button = partial(_button, lang=lang)
        menu = button("menu", visit.open_lobby) if visit.device else Html()
        if visit.is_onlooker:
            return menu
        html = Html()
        for tab in ("pad", "log"):
            # An open tab can hide the turn's buttons, so its own button says the way back.
            is_open = seat.tab == tab
            label = text(say(lang, f"play.do.{'board' if is_open else tab}"))
            css = "cd-repeat cd-primary" if is_open and seat.actor else "cd-repeat"
            html += named_button(tab, label, partial(seat.switch_tab, tab), css)
        if settings.bots and seat.stage != "over":
            pace = text(say(lang, f"play.pace.{settings.pace}"))
            html += named_button("pace", pace, seat.session.change_pace, "cd-repeat")
        if not visit.is_shared:
            html += button("download", self._download)
        return html + menu

    def _tap(self, spot: Spot) -> None:
        self._seat.tap(spot)

    def _paint_notepad(self, seat: Seat, lang: str) -> None:
        view, cells = seat.view, seat.cells
        show(self._help, seat.may_ask_why)
        if self._changed("help", seat.help, seat.allowed_help, lang):
            levels = [Option(h, say(lang, f"play.pad.{h}")) for h in seat.allowed_help]
            self._help.offer(levels, seat.help)
        button, buttons = partial(_button, lang=lang), Html()
        if view.player is not None:
            buttons += button("larger", seat.toggle_larger, css=switch(seat.larger))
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
    key: str, press: Press, lang: str, css: str = "", moment: object = "", **slots: object
) -> Html:
    return named_button(key, text(say(lang, f"play.do.{key}", **slots)), press, css, moment)
