"""What the rivals' play suggests about the cards, though it proves nothing.

Bayes' rule gives each deal that fits a weight: how likely all that the rivals have done would be
if this were the deal. That is what they asked, where they went, which cards they showed me, and
that they have not accused yet.
"""

import numpy as np
from numpy.typing import NDArray

from cluedose.bots.rival_asking import asking_fit
from cluedose.bots.rival_notepads import Cards, Notepads, every_set, of_kind
from cluedose.bots.rival_walking import walking_fit
from cluedose.engine.deduction.deduce import deduce
from cluedose.engine.rules.view import View

DEALS_WEIGHED = 2000
MOST_COPIES = 24  # of a deal when few are left, each with its own guess at the cards shown unseen
OVERLOOKS = 0.1  # how often a rival who could know the answer does not accuse


class Hunches:
    """An even spread of the deals that fit, and the chance of each.

    With a `trust` of 0 all are equally likely.
    """

    def __init__(self, view: View, trust: float = 1) -> None:
        self._view = view
        known = deduce(view.notes())
        deals = known.spread(DEALS_WEIGHED)
        self.deals = deals.repeat(min(MOST_COPIES, DEALS_WEIGHED // len(deals)), axis=0)
        self._pads = pads = Notepads(view, self.deals)
        weights = np.ones(len(self.deals)) * asking_fit(view, pads) * walking_fit(view, pads)
        if not view.rules.accuse_in_room:  # Under that rule, a rival who knows may be on the way.
            unsure = self._envelopes_left(pads.open_when_waiting) > 1
            weights *= np.where(unsure, 1, OVERLOOKS).prod(axis=0)
        for question in {(q.cards, q.shower): q for q in pads.questions if q.shown}.values():
            weights /= every_set(3).sum(axis=1)[pads.held(question)]  # they could have shown any
        weights **= trust
        self.chances = weights / weights.sum()

    def likeliest(self) -> tuple[tuple[str, str, str], float]:
        """The best guess at the envelope, and the chance that it is right."""
        deck = self._view.deck
        envelopes, which = np.unique(self._pads.envelope, return_inverse=True)
        chances = np.bincount(which, self.chances).round(5)
        best = int(envelopes[chances.argmax()])
        suspect, weapon, room = (card for n, card in enumerate(deck.cards) if best >> n & 1)
        return (suspect, weapon, room), float(chances.max())

    def draw(self, count: int) -> NDArray[np.int8]:
        """So many deals, in which each is repeated in proportion to its chance."""
        marks = (np.arange(count) + 0.5) / count
        return self.deals[np.searchsorted(self.chances.cumsum().round(5), marks)]

    def _envelopes_left(self, uncrossed: Cards) -> NDArray[np.float32]:
        """How many envelopes these notepads leave."""
        view, deck = self._view, self._view.deck
        kinds = deck.suspects, deck.weapons, deck.rooms
        sizes = [every_set(len(kind)).sum(axis=1)[of_kind(uncrossed, view, kind)] for kind in kinds]
        return np.asarray(np.prod(sizes, axis=0))
