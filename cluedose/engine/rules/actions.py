"""What a player can decide to do. Actions are values: equal content, equal action."""

from dataclasses import dataclass
from typing import ClassVar

from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import Trio


@dataclass(frozen=True)
class Roll:
    """Roll the die: `game.play(Roll())`."""

    kind: ClassVar[str] = "roll"


@dataclass(frozen=True)
class Move:
    """Walk to a room or a square: `Move("hall")`, `Move((7, 9))`."""

    kind: ClassVar[str] = "move"
    to: Place


@dataclass(frozen=True)
class Passage:
    """Take the secret passage instead of rolling: `game.play(Passage())`."""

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
    """Ask, in the room where the pawn is: `Suggest("red", "rope", "hall")`."""

    kind: ClassVar[str] = "suggest"


@dataclass(frozen=True)
class Show:
    """Show the asker a card: `Show("rope")`."""

    kind: ClassVar[str] = "show"
    card: str


@dataclass(frozen=True)
class Accuse(_Naming):
    """Say what is in the envelope: `Accuse("red", "rope", "hall")`."""

    kind: ClassVar[str] = "accuse"


@dataclass(frozen=True)
class End:
    """End the turn: `game.play(End())`."""

    kind: ClassVar[str] = "end"


Action = Roll | Move | Passage | Suggest | Show | Accuse | End
