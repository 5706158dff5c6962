"""The single slips that could explain a clash: who answered, or one card."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from cluedose.engine.deduction.counting import TooHard, fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    FaceUp,
    Line,
    Notes,
    Suggestion,
    clockwise_from,
    written,
)
from cluedose.engine.rules.cards import Deck

_TWO_SLIPS = 20  # how much rarer they are taken to be than one


class Repair(NamedTuple):
    line: int
    entry: Entry
    weight: Fraction  # in proportion to the chance that this was the slip


def repairs(notes: Notes, clash: Iterable[int]) -> list[Repair]:
    """Every single change that makes all fit, likeliest first.

    By Bayes' rule a change weighs the deals that it leaves, times the chance of that very slip.
    Mishearing who answered is taken to be as common as getting a card wrong, and there are far
    fewer ways to do it. Noting a card that nobody showed is two slips in one.
    """
    found = []
    for line in notes.only(clash).lines:
        others = tuple(other for other in notes.lines if other is not line)
        if not fits(replace(notes, lines=others)):
            continue  # there is a clash without this line, which no change to it can mend
        for slips in (other_answers(line.entry, notes), other_cards(line.entry, notes.deck)):
            entries = list(slips)
            for entry in entries:
                mended = replace(notes, lines=(*others, Line(line.number, entry)))
                if _face_up(mended) == _face_up(notes) and fits(mended):
                    ways = len(entries) * (_TWO_SLIPS if _seen(line.entry) > _seen(entry) else 1)
                    found.append(Repair(line.number, entry, Fraction(_deals(mended), ways)))
    return sorted(found, key=lambda repair: (-repair.weight, -repair.line))


def repairs_as_text(notes: Notes, clash: Iterable[int]) -> list[tuple[int, str]]:
    return [(repair.line, written(repair.entry)) for repair in repairs(notes, clash)]


def other_answers(entry: Entry, notes: Notes) -> Iterator[Entry]:
    if isinstance(entry, Suggestion):
        for shower in (*clockwise_from(notes.players, entry.asker), None):
            if shower != entry.shower:
                yield replace(entry, shower=shower, shown=entry.shown if shower else None)


def other_cards(entry: Entry, deck: Deck) -> Iterator[Entry]:
    """A card that was both asked for and shown changes in both places."""
    shown = entry.shown if isinstance(entry, Suggestion) else None
    changes: list[dict[str, Any]] = [
        {"shown": card} for card in entry.cards if shown not in (None, card)
    ]
    for old in entry.cards:
        for new in _instead_of(old, entry, deck):
            cards = tuple(new if card == old else card for card in entry.cards)
            changes.append({"cards": cards, "shown": new} if old == shown else {"cards": cards})
    return (replace(entry, **change) for change in changes)


def _instead_of(card: str, entry: Entry, deck: Deck) -> list[str]:
    one_of_each = isinstance(entry, Suggestion | Accusation)
    cards = deck.kinds[deck.kind(card)] if one_of_each else deck.cards
    return [other for other in cards if other not in entry.cards]


def _seen(entry: Entry) -> bool:
    return isinstance(entry, Suggestion) and entry.shown is not None


def _face_up(notes: Notes) -> int:
    """The hand sizes add up only as long as this stays the same."""
    listed = (line.entry.cards for line in notes.lines if isinstance(line.entry, FaceUp))
    return len({card for cards in listed for card in cards})


def _deals(notes: Notes) -> int:
    try:
        return Knowledge(notes).deals
    except TooHard:
        return 1  # it is known to fit, so it is still a repair
