"""Every deal that fits, as a list that a pupil can filter."""

from itertools import compress

import numpy as np

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.reading import need_id
from cluedose.engine.rules.cards import Deck
from cluedose.errors import CluedoseError

World = dict[str, frozenset[str]]
MOST_DEALS = 250_000
_A_SECOND = 1_000_000  # deals that a quick loop gets through


class WatchfulHand(frozenset[str]):
    """A hand for a pupil's code, where `"Colonel Red" in hand` would be false without a word."""

    deck: Deck
    lang: str

    def __contains__(self, card: object) -> bool:
        if card not in self.deck.cards:
            try:
                need_id(card, self.deck)
            except CluedoseError as error:
                raise CluedoseError("exercise.as_said", words=error.say(self.lang)) from None
        return frozenset.__contains__(self, card)

    def __repr__(self) -> str:
        return repr(frozenset(self))


def every_deal(known: Knowledge, lang: str | None = None) -> list[World]:
    """With a `lang`, the hands refuse a card's name in it. That makes them slower."""
    if known.deals > MOST_DEALS:
        seconds = known.deals / _A_SECOND
        unit, size = ("days", 86400) if seconds > 86400 else ("seconds", 1)
        slots = {"deals": known.deals, "most": MOST_DEALS, "rate": _A_SECOND}
        key = f"exercise.too_many.{unit}" if seconds >= 2 else "exercise.too_many.memory"
        raise CluedoseError(key, time=int(seconds / size), **slots)
    cards, holders = known.notes.deck.cards, known.notes.holders
    seats, columns = known.spread(MOST_DEALS), []
    for seat in range(len(holders)):
        # Equal hands are one set, which keeps a hundred thousand deals small.
        held = seats == seat
        masks = held @ (1 << np.arange(len(cards), dtype=np.int64))
        _, first, which = np.unique(masks, return_index=True, return_inverse=True)
        hands = [frozenset(compress(cards, row)) for row in held[first].tolist()]
        if lang:
            hands = [_watchful(hand, known.notes.deck, lang) for hand in hands]
        columns.append([hands[index] for index in which.tolist()])
    return [dict(zip(holders, hands, strict=True)) for hands in zip(*columns, strict=True)]


def _watchful(hand: frozenset[str], deck: Deck, lang: str) -> frozenset[str]:
    cards = WatchfulHand(hand)
    cards.deck, cards.lang = deck, lang
    return cards
