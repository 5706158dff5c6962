"""Counting the deals that fit, exactly.

`position` settles what is forced. The rest is counted `card_by_card`, which is quickest unless
many "one of these three" facts overlap, or else `hand_by_hand`, which does not mind them.
"""

from collections.abc import Iterable, Mapping

from cluedose.engine.deduction import clues as meaning
from cluedose.engine.deduction.clues import Clue
from cluedose.engine.deduction.counting import hand_by_hand, search
from cluedose.engine.deduction.counting.card_by_card import CardByCard, TooManyStates
from cluedose.engine.deduction.counting.hand_by_hand import HandByHand
from cluedose.engine.deduction.counting.position import Position, settled
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import Deck
from cluedose.errors import CluedoseError

MOST_STEPS = 4_000_000
MOST_TRIES = 2_000

Tally = CardByCard | HandByHand


class TooHard(CluedoseError):
    """The position is past the work limit, which takes a deck of more than 21 cards."""


def tally(position: Position) -> Tally:
    """Count card by card, unless that turns out to be more work than hand by hand."""
    cost = hand_by_hand.cost(position)
    try:
        return CardByCard(position, min(cost or MOST_STEPS, MOST_STEPS))
    except TooManyStates:
        if cost is None:
            raise TooHard("counting.too_hard", count=position.open.bit_count()) from None
    return HandByHand(position)


def can_draw_many(tally: Tally) -> bool:
    """Whether thousands of deals can be drawn at once. Otherwise each takes a count of its own."""
    return isinstance(tally, CardByCard) or len(tally.cards) <= hand_by_hand.MOST_CARDS_AT_ONCE


def fits(notes: Notes) -> bool:
    """Whether at least one deal fits the notes."""
    return fits_clues(notes.deck, meaning.sizes(notes), meaning.clues(notes))


def fits_clues(deck: Deck, sizes: Mapping[str, int], clues: Iterable[Clue]) -> bool:
    position = settled(deck, sizes, clues)
    if position is None:
        return False
    try:
        return search.has_deal(position, MOST_TRIES)
    except search.GaveUp:
        return tally(position).deals > 0
