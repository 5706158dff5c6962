"""One page at a table: its seat, and which part of the table it is looking at."""

from datetime import datetime
from typing import Literal, NamedTuple

from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.board import Place
from cluedose.errors import CluedoseError
from cluedose.game.missed import Deduction, missed_by
from cluedose.game.preferences import Preferences
from cluedose.game.review import LookBack
from cluedose.game.seat import Seat
from cluedose.game.shared_table import SharedTable
from cluedose.game.table import Listener, Table

Part = Literal["lobby", "game", "review", "closed"]


class Download(NamedTuple):
    name: str
    data: bytes
    media_type: str


class Visit:
    """With no `device` it is a projector's. It belongs to one thread at a time.

    It shows the table as it stood at the last `refresh`.
    """

    def __init__(
        self,
        table: Table,
        device: str | None,
        lang: str,
        preferences: Preferences,
        changed: Listener,
        seed: int | None,
    ) -> None:
        """`changed` is called from any thread when it is time to `refresh`."""
        self.table, self.device, self.lang = table, device, lang
        self.seat: Seat | None = None
        self.part: Part = "lobby"
        self.look_back: LookBack | None = None  # It stays open when the next game begins.
        self.lobby_tab = "new"  # the part of the lobby that a phone shows
        self.preferences = preferences
        self._changed, self._seed = changed, seed
        self._missed: dict[str, list[Deduction]] = {}  # in the game that is reviewed
        self._in_lobby = False
        self._was_playing = False
        self._watched_to_the_end = False  # and has not left the ending yet

    def arrive(self) -> None:
        self.table.arrive(self._changed, self.device)

    def depart(self) -> None:
        self.table.depart(self._changed)

    def refresh(self) -> None:
        table = self.table
        with table.lock:
            session, players = table.session, table.players_on(self.device)
            closed, playing = table.closed, table.playing
            left_ending = not playing and table.has_left_ending(self.device)
        if self._was_playing and not playing:
            self._in_lobby = False  # Otherwise the ending would pass unseen.
            self._watched_to_the_end = self.device is not None
        self._was_playing = playing
        if session is None:
            self.seat = None
        elif self.seat and (self.seat.session, self.seat.players) == (session, players):
            self.seat.refresh()
        else:
            self.seat, self._in_lobby = Seat(session, players), False
        if closed:
            self.part = "closed"
        elif self.look_back:
            self.part = "review"
        elif self.seat is None or self._in_lobby or (left_ending and not self._watched_to_the_end):
            self.part = "lobby"
        else:
            self.part = "game"
            self.preferences.follow(self.seat)

    @property
    def is_shared(self) -> bool:
        """Whether the other players are on devices of their own."""
        return isinstance(self.table, SharedTable)

    @property
    def is_onlooker(self) -> bool:
        """Whether this page follows a game that is played on other devices."""
        return self.is_shared and not (self.seat and self.seat.players)

    @property
    def is_called(self) -> bool:
        """Whether a shared table waits for this seat, whose player may be looking elsewhere."""
        if not self.is_shared or self.part == "closed" or self.seat is None:
            return False
        return self.seat.stage in ("start", "show")

    def start(self) -> None:
        if self.part == "lobby":
            self.table.start(str(self.device), self._seed, self.lang)

    def play_again(self) -> None:
        self._watched_to_the_end = False
        self.table.play_again(str(self.device), self._seed, self.lang)

    def open_lobby(self) -> None:
        self._in_lobby, self.look_back = True, None
        self.table.enter_lobby()
        if self.seat:
            self.seat.close_drawer()
            self.seat.draw_curtain()  # Anyone may be looking when the game comes back.

    def return_to_game(self) -> None:
        self._in_lobby, self.look_back = False, None
        self.table.leave_lobby(self.lang)

    def open_review(self) -> None:
        if self.seat and self.seat.session.game.over:
            self._in_lobby = False
            self.look_back = LookBack(self.seat.session.game, self.seat.players)
            self._missed = {}

    def missed(self) -> list[Deduction]:
        """Return what the player who is being reviewed missed, if they played at this page."""
        look, seat = self.look_back, self.seat
        if not (look and seat and seat.session.game is look.game and look.player in seat.players):
            return []
        if look.player not in self._missed:
            settings = seat.session.settings
            unhelped = settings.help_for(look.player) == "none"
            marks = settings.marks.get(look.player, {}) if unhelped else {}
            self._missed[look.player] = missed_by(look.player, look.review, marks)
        return self._missed[look.player]

    def move(self, place: Place) -> None:
        """Walk to a place that was picked on the board.

        On a device of one's own nobody is there to say whose turn it is, so the screen does.
        """
        if self.seat is None or self.is_onlooker:
            return
        if self.is_shared and self.seat.stage == "watch":
            raise CluedoseError("refusal.not_your_turn")
        self.seat.play(Move(place))

    def hurry(self) -> None:
        """Somebody has skipped an animation, so the bots need not wait for it."""
        self.postpone(0)

    def postpone(self, seconds: float) -> None:
        """Have the bots wait while a turn is watched. A shared table goes at its own pace."""
        if self.seat and not self.is_shared:
            self.seat.session.wait_for(seconds)

    def download(self) -> Download | None:
        """Return the game's save, or the seat's own notes.

        The save holds every hand, so at a shared table nobody gets it until the end.
        """
        if self.seat is None or self.is_onlooker:
            return None
        name, session = f"cluedose-{datetime.now():%Y-%m-%d-%H%M}", self.seat.session
        with session.lock:
            if self.is_shared and not session.game.over:
                notes = session.game.view(self.seat.players[0]).notes()
                return Download(f"{name}.txt", notes.encode(), "text/plain")
            return Download(f"{name}.json", session.save().encode(), "application/json")

    def choose_language(self, lang: str) -> None:
        self.lang = lang

    def choose_lobby_tab(self, tab: str) -> None:
        self.lobby_tab = tab
