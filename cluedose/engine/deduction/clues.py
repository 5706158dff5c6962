"""What each line of the notes means in logic. The counter and the prover both start here."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cluedose.engine.notes.entries import (
    Accusation,
    FaceUp,
    Hand,
    Holding,
    Line,
    Notes,
    OneOf,
    Suggestion,
)
from cluedose.engine.rules.cards import ENVELOPE

# Face-up cards are the hand of a holder of their own, so that the sizes add up even when a proof
# or a clash leaves the `face up` line out. No player can have this name.
TABLE = ""


class Clue(NamedTuple):
    """The holder has all of the cards, none of them, some (at least one) or not all."""

    holder: str
    has: Literal["all", "none", "some", "not all"]
    cards: tuple[str, ...]
    line: int


def sizes(notes: Notes) -> dict[str, int]:
    """How many cards each holder has, the table included if any lie face up."""
    face_down = [notes.face_down] if notes.face_down else []
    held = dict(zip(notes.holders, (*notes.sizes, *face_down, len(notes.deck.kinds)), strict=True))
    face_up = len(notes.deck.cards) - sum(held.values())
    return held | {TABLE: face_up} if face_up else held


def clues(notes: Notes) -> list[Clue]:
    return [clue for line in notes.lines for clue in clues_in(line, notes)]


def clues_in(line: Line, notes: Notes) -> Iterator[Clue]:
    match line.entry:
        case Hand(cards):
            assert notes.me is not None
            yield Clue(notes.me, "all", cards, line.number)
        case FaceUp(cards):
            yield Clue(TABLE, "all", cards, line.number)
        case Holding(holder, cards, has):
            yield Clue(holder, "all" if has else "none", cards, line.number)
        case OneOf(holder, cards):
            yield Clue(holder, "some", cards, line.number)
        case Accusation(_, cards, right):
            yield Clue(ENVELOPE, "all" if right else "not all", cards, line.number)
        case Suggestion(_, cards) as suggestion:
            for passer in notes.passers(suggestion):
                yield Clue(passer, "none", cards, line.number)
            for shower, shown in suggestion.shows.items():
                if shown is None:
                    yield Clue(shower, "some", cards, line.number)
                else:
                    yield Clue(shower, "all", (shown,), line.number)
