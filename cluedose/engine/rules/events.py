"""What happens at the table. The log, the notes and the review are all told from these."""

from dataclasses import dataclass

from cluedose.engine.rules.board import Route
from cluedose.engine.rules.cards import Trio


@dataclass(frozen=True)
class Event:
    player: str

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()


@dataclass(frozen=True)
class Opened(Event):
    """A roll for who begins."""

    pips: int  # in all
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Began(Event):
    turn: int


@dataclass(frozen=True)
class Rolled(Event):
    pips: int  # in all
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Moved(Event):
    route: Route


@dataclass(frozen=True)
class Sneaked(Event):
    """Through a secret passage."""

    room: str


@dataclass(frozen=True)
class Stayed(Event):
    """Shut in by other pawns."""


@dataclass(frozen=True)
class Suggested(Event):
    cards: Trio


@dataclass(frozen=True)
class Summoned(Event):
    """The player's suggestion moved this pawn."""

    pawn: str
    room: str


@dataclass(frozen=True)
class Passed(Event):
    pass


@dataclass(frozen=True)
class Showed(Event):
    to: str
    card: str | None  # None for all but the two who saw it


@dataclass(frozen=True)
class Unanswered(Event):
    """Nobody could show the player a card."""


@dataclass(frozen=True)
class Accused(Event):
    cards: Trio
    right: bool
