"""The single slips that could explain a clash: who answered, or one card."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cluedose.reasoning.counting import TooHard, fits
from cluedose.reasoning.knowledge import Knowledge
from cluedose.rules.cards import Deck
from cluedose.rules.notes import (
    Accusation,
    Entry,
    FaceUp,
    Line,
    Notes,
    Suggestion,
    clockwise_from,
    written,
)


class Repair(NamedTuple):
    line: int
    entry: Entry
    deals: int  # that fit once it is made


def repairs(notes: Notes, clash: Iterable[int]) -> list[Repair]:
    """Every single change that makes all fit. The more deals it leaves, the likelier it is."""
    found = []
    for line in notes.only(clash).lines:
        others = tuple(other for other in notes.lines if other is not line)
        if not fits(replace(notes, lines=others)):
            continue  # there is a clash without this line, which no change to it can mend
        for entry in changes(line.entry, notes):
            mended = replace(notes, lines=(*others, Line(line.number, entry)))
            if _face_up(mended) == _face_up(notes) and fits(mended):
                found.append(Repair(line.number, entry, _deals(mended)))
    return sorted(found, key=lambda repair: (-repair.deals, -repair.line))


def repairs_as_text(notes: Notes, clash: Iterable[int]) -> list[tuple[int, str]]:
    return [(repair.line, written(repair.entry)) for repair in repairs(notes, clash)]


def changes(entry: Entry, notes: Notes) -> Iterator[Entry]:
    """Every entry that differs from this one in who answered, or in one card."""
    if isinstance(entry, Suggestion):
        for shower in (*clockwise_from(notes.players, entry.asker), None):
            if shower != entry.shower:
                yield replace(entry, shower=shower, shown=entry.shown if shower else None)
        if entry.shown:
            yield from (replace(entry, shown=card) for card in entry.cards if card != entry.shown)
    for old in entry.cards:
        for new in _instead_of(old, entry, notes.deck):
            changed = {"cards": tuple(new if card == old else card for card in entry.cards)}
            if isinstance(entry, Suggestion) and entry.shown == old:
                yield replace(entry, **changed, shown=new)  # type: ignore[arg-type]
            else:
                yield replace(entry, **changed)  # type: ignore[arg-type]


def _instead_of(card: str, entry: Entry, deck: Deck) -> list[str]:
    one_of_each = isinstance(entry, Suggestion | Accusation)
    cards = deck.kinds[deck.kind(card)] if one_of_each else deck.cards
    return [other for other in cards if other not in entry.cards]


def _face_up(notes: Notes) -> int:
    """The hand sizes add up only as long as this stays the same."""
    listed = (line.entry.cards for line in notes.lines if isinstance(line.entry, FaceUp))
    return len({card for cards in listed for card in cards})


def _deals(notes: Notes) -> int:
    try:
        return Knowledge(notes).deals
    except TooHard:
        return 1  # it is known to fit, so it is still a repair
