"""The screen of one page at a table: the lobby, the game or its review."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.controls import prompt
from cluedose.game.game_panel import GamePanel
from cluedose.game.lobby import Lobby
from cluedose.game.lobby_panel import LobbyPanel
from cluedose.game.missed import Deduction
from cluedose.game.one_device import THE_DEVICE, OneDeviceTable
from cluedose.game.one_device_parts import OneDeviceParts
from cluedose.game.preferences import Preferences
from cluedose.game.review_panel import ReviewPanel
from cluedose.game.seat import Seat
from cluedose.game.shared_parts import Guest, SharedParts
from cluedose.game.shared_table import SharedTable
from cluedose.game.table import Table
from cluedose.game.views import named_button
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, Press, tag, text
from cluedose.store.files import Store
from cluedose.widgets.bell import Bell
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Pages, close_all, show
from cluedose.widgets.surroundings import Surroundings, theme_chosen_at

# It opens a screen of questions on these deductions, which calls the press when it is done.
Practice = Callable[[Surroundings, str, list[Deduction], Press], Screen]


class GameScreen(Screen):
    """Every press changes the table or the visit, refreshes the visit, and then paints it."""

    def __init__(
        self,
        surroundings: Surroundings,
        lang: str = "en",
        *,
        guest: Guest | None = None,
        game: Game | None = None,
        practice: Practice | None = None,
        pauses: float = 1.0,
        seed: int | None = None,
    ) -> None:
        """A `guest` sits at a shared table. Without one, the screen has a table of its own.

        There it plays `game`, or else the latest saved one. With `practice`, the review offers
        the deductions that were missed.
        `pauses` scales the bots' pace and the animations and `seed` fixes the deal, both for tests.
        """
        css = "cd-play"
        if guest:
            css += " cd-together" if guest.device else " cd-together cd-far"
        super().__init__(surroundings, "table" if guest else "play", lang, css)
        self._guest, self._pauses = guest, pauses
        self._practice = practice
        self._practising: Screen | None = None
        self._pages = Pages(
            self,
            {
                "lobby": self._build_lobby,
                "game": lambda: GamePanel(self, self.visit, self._download, pauses),
                "review": lambda: ReviewPanel(self, self.visit.return_to_game, self._offer_html),
            },
        )
        self._refresh_is_due = False
        self._bell = Bell()
        self.children = (self._script, self._notice, self._bell)
        in_class = surroundings.has_teacher or bool(surroundings.site_address)
        preferences = Preferences(surroundings.store, is_quiet_place=in_class)
        if guest:
            self._status = self.panel("cd-status cd-live")
            self.children += (self._status,)
            self.table: Table = guest.table
            self.visit = Visit(
                guest.table, guest.device, lang, preferences, self._refresh_soon, seed
            )
            self.do(self.visit.arrive)
        else:
            own = OneDeviceTable(
                surroundings.store, self._later, surroundings.theme, surroundings.story_locked, lang
            )
            self.table = own
            self.visit = Visit(own, THE_DEVICE, lang, preferences, self._refresh_soon, seed)
            self.do(self._open_own_table, own, game)

    @property
    def seat(self) -> Seat | None:
        return self.visit.seat

    @property
    def lobby(self) -> Lobby:
        return self.table.lobby

    def do(self, action: Callable[..., object], *args: object, quietly: bool = False) -> None:
        super().do(self._act_and_refresh, partial(action, *args), quietly=quietly)

    def too_late(self) -> None:
        if self.visit.is_shared:
            raise CluedoseError("together.refused.late")

    def retire(self) -> None:
        self.visit.depart()
        self._end_practice()
        super().retire()

    def _open_own_table(self, table: OneDeviceTable, game: Game | None) -> None:
        visit = self.visit
        visit.arrive()
        if game is not None:
            table.begin(game, visit.lang)
            return
        table.resume_latest(theme_chosen_at(self.surroundings.store))
        if not self.surroundings.language_locked:
            visit.choose_language(table.chosen_language)
        if not table.playing:
            visit.refresh()
            visit.open_lobby()

    def _change_story(self, theme: str) -> None:
        if isinstance(self.table, OneDeviceTable):
            self.table.change_story(theme)
            if self.table.session is None:
                self.visit.open_lobby()

    def _later(self, seconds: float, action: Callable[[], object]) -> None:
        self.surroundings.later(seconds * self._pauses, partial(self.do, action, quietly=True))

    def _act_and_refresh(self, action: Callable[[], object]) -> None:
        was_called, self._refresh_is_due = self.visit.is_called, True
        try:
            action()
        finally:
            self._refresh_is_due = False
            self.visit.refresh()
            self.lang = self.visit.lang
        if self.visit.is_called and not was_called:
            self.tell(None)  # The notice may say that it is not their turn.

    def _refresh_soon(self) -> None:
        """Any thread may call it. Changes that come before the refresh has begun share it."""
        if not self._refresh_is_due:
            self._refresh_is_due = True
            self.surroundings.later(0, self._refresh_if_due)

    def _refresh_if_due(self) -> None:
        if self._refresh_is_due:  # A press of our own may have done it meanwhile.
            self.do(lambda: None, quietly=True)

    def _offer_html(self) -> Html:
        if not (self._practice and self.visit.missed()):
            return Html()
        words = tag("p", self.say("review.missed", count=len(self.visit.missed())))
        go = named_button(
            "practise", text(self.say("review.do.practise")), self._practise, "cd-primary"
        )
        return tag("div", go + words, "cd-card cd-review-missed")

    def _practise(self) -> None:
        """Where several people share the screen, the saves are nobody's own, so none is made."""
        surroundings, missed = self.surroundings, self.visit.missed()
        if self._practice and missed and self.seat and not self._practising:
            if len(self.seat.players) > 1:
                surroundings = replace(
                    surroundings, store=Store(surroundings.store.folder / "none")
                )
                surroundings.store.close()
            done = partial(self.do, self._end_practice)
            self._practising = self._practice(surroundings, self.lang, missed, done)
            self.children += (self._practising,)

    def _end_practice(self) -> None:
        if practising := self._practising:
            self._practising = None
            self.children = tuple(child for child in self.children if child is not practising)
            practising.retire()

    def _download(self) -> None:
        if file := self.visit.download():
            self.download(*file)

    def _paint(self) -> None:
        visit, seat, part = self.visit, self.visit.seat, self.visit.part
        self._bell.sound = visit.preferences.sound
        if isinstance(self.table, SharedTable):
            self._bell.call = prompt(seat).say(self.lang) if seat and visit.is_called else ""
            with self.table.lock:
                self._status.show(self._status_html(self.table) + self._unsaved_html(self.table))
        if part == "closed" or self._practising:
            for page in self._pages.built.values():
                show(page.box, False)
            return
        shown = {"lobby": visit, "game": seat, "review": visit.look_back}[part]
        self._pages.paint(part, shown, self.lang)
        if part == "lobby" and "game" in self._pages.built:
            self._paint_hidden_game()

    def _paint_hidden_game(self) -> None:
        """Cards that have gone behind the curtain must not stay in a hidden part of the page."""
        if self.seat:
            self._pages.built["game"].paint(self.seat, self.lang)
        else:
            gone = self._pages.built.pop("game").box
            self.children = tuple(child for child in self.children if child is not gone)
            close_all(gone)

    def _build_lobby(self) -> LobbyPanel:
        visit = self.visit
        if isinstance(self.table, OneDeviceTable):
            return LobbyPanel(self, OneDeviceParts(self, visit, self.table))
        assert self._guest is not None
        return LobbyPanel(self, SharedParts(self, visit, self._guest))

    def _unsaved_html(self, table: SharedTable) -> Html:
        visit = self.visit
        if not (visit.device and table.is_unsaved):
            return Html()
        html = tag("span", text(self.say("together.unsaved")))
        if not visit.is_onlooker:
            what = "notes" if table.playing else "game"
            label = text(self.say(f"together.do.download_{what}"))
            html += named_button("download", label, self._download)
        return html

    def _status_html(self, table: SharedTable) -> Html:
        """Say why the game does not go on as usual, with a button if this device can mend it."""
        visit, device = self.visit, str(self.visit.device)
        name = table.name_of(visit.device)

        def line(key: str, player: str = "", button: str = "", press: Press | None = None) -> Html:
            html = tag("span", text(self.say(f"together.{key}", player=player)))
            if press:
                label = text(self.say(f"together.do.{button}"))
                html += named_button(f"{button}:{player}", label, press)
            return html

        if visit.part == "closed":
            return line("closed")
        if table.trouble:
            return tag("span", text(table.trouble, self.lang))
        if visit.part == "lobby" or visit.seat is None or not table.playing:
            return Html()
        if visit.part == "review":
            return line("next_game", "", "return", visit.return_to_game)
        if name and table.has_stand_in(name):
            return line("stood_in", "", "take_back", partial(table.give_back, device, name))
        awaited = visit.seat.view.to_act or ""
        if table.is_away(awaited) and not visit.seat.session.program_acts:
            if table.may_replace(visit.device, awaited):
                return line(
                    "awaited", awaited, "to_bot", partial(table.give_to_bot, device, awaited)
                )
            return line("awaited", awaited)
        is_late = visit.device and not name and device != table.host
        return line("watching") if is_late else Html()
