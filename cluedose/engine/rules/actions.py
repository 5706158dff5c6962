"""What a player can decide to do. Actions are values: equal content, equal action."""

from dataclasses import dataclass
from typing import ClassVar

from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import Trio


@dataclass(frozen=True)
class Roll:
    kind: ClassVar[str] = "roll"


@dataclass(frozen=True)
class Move:
    kind: ClassVar[str] = "move"
    to: Place


@dataclass(frozen=True)
class Passage:
    kind: ClassVar[str] = "passage"


@dataclass(frozen=True)
class _Naming:
    suspect: str
    weapon: str
    room: str

    @property
    def cards(self) -> Trio:
        return self.suspect, self.weapon, self.room


@dataclass(frozen=True)
class Suggest(_Naming):
    kind: ClassVar[str] = "suggest"


@dataclass(frozen=True)
class Show:
    kind: ClassVar[str] = "show"
    card: str


@dataclass(frozen=True)
class Accuse(_Naming):
    kind: ClassVar[str] = "accuse"


@dataclass(frozen=True)
class End:
    kind: ClassVar[str] = "end"


Action = Roll | Move | Passage | Suggest | Show | Accuse | End
