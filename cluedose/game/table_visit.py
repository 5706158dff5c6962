"""One device at a table: its seat, and which part of the table it is looking at."""

from collections.abc import Callable

from cluedose.engine.rules.actions import Action
from cluedose.errors import CluedoseError
from cluedose.game.seat import Seat
from cluedose.game.table import Table


class OwnSeat(Seat):
    """On a device of one's own nobody is there to say whose turn it is, so the seat does."""

    def play(self, action: Action) -> None:
        if self.actor is None and self.stage != "over":
            raise CluedoseError("refusal.not_your_turn")
        super().play(action)


class Visit:
    """With no `device` it is a projector's. It belongs to one thread at a time."""

    def __init__(self, table: Table, device: str | None, changed: Callable[[], object]) -> None:
        """`changed` is called from any thread when it is time to `refresh`."""
        self.table, self.device, self._changed = table, device, changed
        self.seat: Seat | None = None
        self.name: str | None = None
        self.part = "set_up"  # or "game", "public", "review" or "closed"
        self.in_menu = False
        self.reviewed: Seat | None = None  # at a finished game, also once the next has begun
        self.closing = False  # "are you sure?" is being asked
        self.sound = False
        self._was_playing = False

    def begin(self) -> None:
        self.table.arrive(self._changed, self.device)

    def end(self) -> None:
        self.table.depart(self._changed)

    def refresh(self) -> None:
        table = self.table
        with table.lock:
            session, self.name = table.session, table.name_of(self.device)
            closed, playing = table.closed, table.playing
            belongs = self.name is not None or self.device == table.host
            done = self.device in table.ready or not belongs if self.device else bool(table.ready)
        if self._was_playing and not playing:
            self.in_menu = False  # or the ending would pass unseen
        self._was_playing = playing
        if session is None:
            self.seat = None
        else:
            players = (self.name,) if self.name and self.name in session.game.players else ()
            if self.seat and (self.seat.session, self.seat.players) == (session, players):
                self.seat.refresh()
            else:
                self.seat, self.in_menu = OwnSeat(session, players), False
        if closed:
            self.part = "closed"
        elif self.reviewed:
            self.part = "review"
        elif self.seat is None or self.in_menu or (done and not playing):
            self.part = "set_up"
        else:
            self.part = "game" if self.seat.players else "public"

    @property
    def called(self) -> bool:
        """Whether the table waits for this seat, whose player may be looking elsewhere."""
        seat = self.seat
        return self.part != "closed" and seat is not None and seat.stage in ("start", "show")

    def open(self, part: str) -> None:
        """Open "menu" or "review" in place of the game, or with "" close them."""
        finished = self.seat and self.seat.session.game.over
        self.reviewed = self.seat if part == "review" and finished else None
        self.in_menu, self.closing = part == "menu", False

    def play_again(self) -> None:
        self.open("")
        self.table.play_again(str(self.device))

    def toggle_sound(self) -> None:
        self.sound = not self.sound

    def ask_to_close(self, asking: bool) -> None:
        self.closing = asking
