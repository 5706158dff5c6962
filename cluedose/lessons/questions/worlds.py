"""Every deal that fits, as a list that a pupil can filter."""

from itertools import compress

import numpy as np

from cluedose.engine.deduction.advice import spread
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.errors import CluedoseError

World = dict[str, frozenset[str]]
MOST_DEALS = 250_000
_A_SECOND = 1_000_000  # deals that a quick loop gets through


def every_deal(known: Knowledge) -> list[World]:
    if known.deals > MOST_DEALS:
        seconds = known.deals / _A_SECOND
        unit, size = ("days", 86400) if seconds > 86400 else ("seconds", 1)
        slots = {"deals": known.deals, "most": MOST_DEALS, "rate": _A_SECOND}
        key = f"exercise.too_many.{unit}" if seconds >= 2 else "exercise.too_many.memory"
        raise CluedoseError(key, time=int(seconds / size), **slots)
    cards, holders = known.notes.deck.cards, known.notes.holders
    seats, columns = spread(known, MOST_DEALS), []
    for seat in range(len(holders)):
        # Equal hands are one set, which keeps a hundred thousand deals small.
        held = seats == seat
        masks = held @ (1 << np.arange(len(cards), dtype=np.int64))
        _, first, which = np.unique(masks, return_index=True, return_inverse=True)
        hands = [frozenset(compress(cards, row)) for row in held[first].tolist()]
        columns.append([hands[index] for index in which.tolist()])
    return [dict(zip(holders, hands, strict=True)) for hands in zip(*columns, strict=True)]
