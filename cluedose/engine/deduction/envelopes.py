"""The envelopes that are left, as far as a command or a screen needs them."""

from fractions import Fraction
from heapq import nlargest
from math import prod
from typing import NamedTuple

from cluedose.engine.deduction.knowledge import Knowledge, count_envelopes
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.rules.cards import Trio

MOST_NAMED = 3


class EnvelopesLeft(NamedTuple):
    number: int
    likeliest: list[tuple[Trio, Fraction]]  # the first few, each with its chance
    exact: bool  # if not, `number` is the most that there can be, and none is named


def envelopes_left(known: Knowledge, work: WorkLimit) -> EnvelopesLeft:
    """The number is 1 exactly when the envelope is certain, however little the work."""
    kinds = known.notes.deck.kinds.values()
    suspects, weapons, rooms = ([card for card in kind if known.count(card)] for kind in kinds)
    most = prod(map(len, (suspects, weapons, rooms)))
    if most == 1:
        return EnvelopesLeft(1, [((suspects[0], weapons[0], rooms[0]), Fraction(1))], True)
    try:
        counts = count_envelopes(known, work)
    except TooHard:
        return EnvelopesLeft(most, [], False)
    named = nlargest(MOST_NAMED, counts, key=counts.__getitem__)
    chances = [(trio, Fraction(counts[trio], known.deals)) for trio in named]
    return EnvelopesLeft(len(counts), chances, True)
