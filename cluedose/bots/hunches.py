"""What the others' questions suggest about the cards, though it proves nothing.

Most players ask about cards that they have not crossed out. So if Bo asks about the rope, he has
probably neither got it nor been shown it. Bayes' rule turns that into a weight for each deal: how
likely Bo's questions would be if this were the deal.
"""

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.deduction.advice import Deals, envelopes_in, spread
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Notes, Suggestion, clockwise_from
from cluedose.engine.rules.cards import Trio

DEALS_WEIGHED = 2000
TRUST = 0.8  # before any evidence, the chance that a rival asks this way
# How often even such a rival names any card at all. Rooms are often just on the way.
SLIPS = (0.03, 0.03, 0.3)


class Hunches:
    """An even spread of the deals that fit, and the chance of each."""

    def __init__(self, known: Knowledge, trust: float = TRUST) -> None:
        self._notes = notes = known.notes
        self._deals = spread(known, DEALS_WEIGHED)
        weights = np.ones(len(self._deals))
        for rival in clockwise_from(notes.players, str(notes.me)):
            # A rival who is caught bluffing fits no deal well, and so counts for little.
            weights *= trust * _fit(notes, rival, self._deals) + (1 - trust)
        self._chances = weights / weights.sum()

    def likeliest(self) -> tuple[Trio, float]:
        """The best guess at the envelope, and the chance that it is right."""
        deck = self._notes.deck
        cards, sizes = zip(*envelopes_in(self._deals, self._notes), strict=True)
        chances = np.bincount(np.ravel_multi_index(cards, sizes), self._chances).round(9)
        return deck.trios[chances.argmax()], float(chances.max())

    def deals(self, count: int) -> Deals:
        """So many deals, in which each is repeated in proportion to its chance."""
        marks = (np.arange(count) + 0.5) / count
        return self._deals[np.searchsorted(self._chances.cumsum().round(9), marks)]


def _fit(notes: Notes, rival: str, deals: Deals) -> NDArray[np.float64]:
    """For each deal: how many times likelier the rival's questions are than random ones."""
    cards = notes.deck.cards
    kinds = [[cards.index(card) for card in kind] for kind in notes.deck.kinds.values()]
    holders = deals.T
    # The rival's notepad in each deal: for each card, the chance that it is not crossed out.
    face_up = holders >= len(notes.holders)
    uncrossed = np.where((holders == notes.players.index(rival)) | face_up, 0.0, 1.0)
    fit = np.ones(len(deals))
    for line in notes.lines:
        if not isinstance(asked := line.entry, Suggestion) or asked.asker != rival:
            continue
        named = [cards.index(card) for card in asked.cards]
        for card, kind, slip in zip(named, kinds, SLIPS, strict=True):
            fit *= slip + (1 - slip) * uncrossed[card] / uncrossed[kind].mean(axis=0)
        # To name a suspect or a weapon again says that it was not the card shown last time.
        uncrossed[named[:2]] = np.ceil(uncrossed[named[:2]])
        if asked.shown is not None:
            uncrossed[cards.index(asked.shown)] = 0
        elif asked.shower is not None:
            held = holders[named] == notes.players.index(asked.shower)
            uncrossed[named] *= 1 - held / held.sum(axis=0)
    return fit
