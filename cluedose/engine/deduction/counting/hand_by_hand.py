"""Count deals from the list of hands that each holder may have, however many needs there are.

Let each holder pick an allowed hand, heedless of the others. The sizes add up to the number of
open cards, so the picks make a deal exactly when no card is left out. Picks that stay within a
set of cards are easy to count: multiply each holder's number of hands within it. Inclusion and
exclusion over all sets then leaves the picks that use every card.

The sums wrap around at 64 bits. That is harmless as long as the answers fit, which `cost` checks.

Say that Ada and Bo have one each of two open cards. Within both cards each has 2 hands, which is 4
picks. Within one card alone there is 1 pick, which leaves the other out. So 4 - 1 - 1 deals fit:

>>> from cluedose import deduce
>>> from cluedose.engine.deduction.counting.position import settled
>>> notes = '''suspects: blue, red
... weapons: rope, wrench
... rooms: hall
... players: Ada 1, Bo 1
... envelope has blue, rope'''
>>> counter = HandByHand(settled(deduce(notes).notes))
>>> [hands.tolist() for hands in counter.hands.values()]  # 1 is Colonel Red, 2 the wrench
[[1, 2], [1, 2]]
>>> counter.deals
2
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb, factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.deduction.counting.position import Position, each, place
from cluedose.engine.deduction.work import WorkLimit

MOST_CARDS = 26  # the work doubles with each open card
MOST_CARDS_AT_ONCE = 21  # for drawing deals, which takes tables over all sets
MOST_HANDS = 2_000_000
BLOCK = 18  # sets are taken 2**BLOCK at a time, which bounds the memory

Sets = NDArray[np.intp]  # sets of open cards, which are numbered from 0 without gaps
Table = NDArray[Any]


def cost(position: Position) -> int | None:
    """The work, measured in steps of counting card by card. None if it is out of reach."""
    cards = position.open.bit_count()
    hands: dict[int, int] = {}
    room: dict[int, int] = {}
    for holder, choice, size in position.room():
        hands[holder] = hands.get(holder, 1) * comb(choice.bit_count(), size)
        room[holder] = room.get(holder, 0) + size
    most_deals = factorial(cards) // prod(map(factorial, room.values()))
    if cards > MOST_CARDS or sum(hands.values()) > MOST_HANDS or most_deals >= 2**64:
        return None
    return len(hands) * (1200 + (1 << cards) // 32) + sum(hands.values())


class HandByHand:
    steps_for_cells = 0  # the count has already weighed every hand

    def __init__(self, position: Position) -> None:
        self.position = position
        self.steps_to_count = cost(position) or 0
        self.cards = list(each(position.open))
        self.hands = self._allowed_hands()
        self.weights = self._weigh_hands()  # for each hand, the deals that have it
        self.deals = int(next(iter(self.weights.values())).sum())

    def _allowed_hands(self) -> dict[int, Sets]:
        hands: dict[int, Sets] = {}
        for holder, choice, size in self.position.room():
            picks = map(sum, combinations(each(self._packed(choice)), size))
            so_far = hands.get(holder, np.zeros(1, np.intp))
            hands[holder] = (so_far[:, None] | np.fromiter(picks, np.intp)).ravel()
        for holder, cards in self.position.needs:
            hands[holder] = hands[holder][hands[holder] & self._packed(cards) != 0]
        return hands

    def _packed(self, cards: int) -> int:
        return sum(1 << number for number, card in enumerate(self.cards) if card & cards)

    def _weigh_hands(self) -> dict[int, Table]:
        low = min(len(self.cards), BLOCK)
        high = len(self.cards) - low
        weights = {holder: np.zeros(len(hands), np.uint64) for holder, hands in self.hands.items()}
        for block in range(1 << high):  # the sets in a block agree on the high cards
            inside = [np.flatnonzero(hands >> low & ~block == 0) for hands in self.hands.values()]
            if not all(map(len, inside)):
                continue
            parts = [
                _Hands(hands[chosen] & (1 << low) - 1, low)
                for hands, chosen in zip(self.hands.values(), inside, strict=True)
            ]
            signs = _signs(low, high - block.bit_count() & 1)
            others = _all_but_each(signs, [part.count_within() for part in parts])
            for weight, chosen, part, picks in zip(
                weights.values(), inside, parts, others, strict=True
            ):
                weight[chosen] += part.sum_around(picks)
        return weights

    def cells(self) -> dict[tuple[int, int], int]:
        return {
            (card, holder): int(self.weights[holder][hands & 1 << number != 0].sum())
            for holder, hands in self.hands.items()
            for number, card in enumerate(self.cards)
        }

    def envelopes(self, work: WorkLimit) -> dict[int, int]:
        envelope = self.position.envelope
        if envelope not in self.hands:
            return {0: self.deals}
        hands = map(self._unpacked, self.hands[envelope].tolist())
        return dict(zip(hands, self.weights[envelope].tolist(), strict=True))

    def _unpacked(self, hand: int) -> int:
        return sum(self.cards[place(card)] for card in each(hand))

    def fill(self, deals: NDArray[np.int8], ranks: Sequence[int]) -> None:
        """Write the holders of the open cards in the deals with these numbers, a row for each."""
        first, *middle, last = self._turns
        rank = np.array(ranks, np.uint64)
        hand, rank = _pick(self.hands[first], self.weights[first], rank)
        left = (1 << len(self.cards)) - 1 - hand
        self._give(deals, first, hand)
        if len(self.cards) > MOST_CARDS_AT_ONCE:
            self._fill_by_recounting(deals, first, hand, rank)
            return
        for holder, finishing in zip(middle, self._finishing, strict=True):
            hands = self.hands[holder][self.weights[holder] > 0]
            for rows in np.array_split(np.arange(len(left)), len(left) * len(hands) // 2**20 + 1):
                # List the hands that each row has cards left for, one row after the other.
                row, choice = np.nonzero(hands & ~left[rows, None] == 0)
                ways = finishing[left[rows][row] ^ hands[choice]]
                before = (ways.cumsum() - ways)[np.searchsorted(row, np.arange(len(rows)))]
                hand[rows], rank[rows] = _pick(hands[choice], ways, rank[rows] + before)
            left ^= hand
            self._give(deals, holder, hand)
        self._give(deals, last, left)

    def _fill_by_recounting(
        self, deals: NDArray[np.int8], holder: int, hands: Sets, ranks: Table
    ) -> None:
        from cluedose.engine.deduction.counting import (
            tally,  # it chooses between this module and others
        )

        for row, (hand, rank) in enumerate(zip(hands.tolist(), ranks.tolist(), strict=True)):
            rest = self.position.supposing(holder, self._unpacked(hand))
            assert rest is not None
            deals[row] = rest.placed()
            tally(rest).fill(deals[row : row + 1], [rank])

    def _give(self, deals: NDArray[np.int8], holder: int, hands: Sets) -> None:
        for number, card in enumerate(self.cards):
            deals[hands & 1 << number != 0, place(card)] = holder

    @cached_property
    def _turns(self) -> list[int]:
        """The first and the last to be dealt to cost least, so they are those with most hands."""
        *others, last, first = sorted(self.hands, key=lambda holder: len(self.hands[holder]))
        return [first, *others, last]

    @cached_property
    def _finishing(self) -> list[Table]:
        """After each turn from the second on: in how many ways each set of cards can be dealt."""
        cards, tables = len(self.cards), []
        picks = signs = _signs(cards, 0)
        for holder in self._turns[:1:-1]:
            picks = picks * _Hands(self.hands[holder], cards).count_within()
            grid = _add_subsets(picks.reshape(1 << cards // 2, -1).copy())
            tables.append(_add_subsets(grid.T.copy()).T.ravel() * signs)
        return tables[::-1]


def _pick(hands: Sets, ways: Table, ranks: Table) -> tuple[Sets, Table]:
    """The hand that each rank falls on, and its rank among the deals with that hand."""
    ends = ways.cumsum()
    chosen = np.searchsorted(ends, ranks, side="right")
    return hands[chosen], ranks - (ends - ways)[chosen]


class _Hands:
    """Hands laid out as a grid, half of the cards choosing the row and half the column.

    Summing over one half at a time keeps NumPy on long rows, and skips the rows without a hand.
    """

    def __init__(self, hands: Sets, cards: int) -> None:
        self.height, self.width = 1 << cards // 2, 1 << cards - cards // 2
        self.rows, self.row = np.unique(hands // self.width, return_inverse=True)
        self.column = hands % self.width

    def count_within(self) -> Table:
        """For every set of cards, how many of the hands lie within it."""
        rows = len(self.rows)
        whole = np.min_scalar_type(len(self.row))
        thin = np.bincount(self.column * rows + self.row, minlength=self.width * rows)
        grid = np.zeros((self.height, self.width), whole)
        grid[self.rows] = _add_subsets(thin.astype(whole).reshape(self.width, rows)).T
        return _add_subsets(grid).ravel()

    def sum_around(self, table: Table) -> Table:
        """For each hand, the sum of the table over the sets that contain it. Uses up the table."""
        grid = _add_supersets(table.reshape(self.height, self.width))
        sums: Table = _add_supersets(grid[self.rows].T.copy())[self.column, self.row]
        return sums


def _add_subsets(table: Table) -> Table:
    """Add to each row all the rows whose numbers are subsets of its own, a card at a time."""
    for card in range(len(table).bit_length() - 1):
        pairs = table.reshape(len(table) >> card + 1, 2, -1)
        pairs[:, 1] += pairs[:, 0]
    return table


def _add_supersets(table: Table) -> Table:
    for card in range(len(table).bit_length() - 1):
        pairs = table.reshape(len(table) >> card + 1, 2, -1)
        pairs[:, 0] += pairs[:, 1]
    return table


@lru_cache(maxsize=8)
def _signs(cards: int, odd: int) -> Table:
    """Plus one for the sets that leave out an even number of cards, minus one for the others."""
    left_out = cards + odd - np.bitwise_count(np.arange(1 << cards)).astype(np.int64)
    return (1 - 2 * (left_out & 1)).astype(np.uint64)


def _all_but_each(start: Table, factors: list[Table]) -> list[Table]:
    """For each factor, `start` times all the other factors."""
    products = [start.copy()]
    for factor in factors[:-1]:
        products.append(products[-1] * factor)
    later = factors[-1].astype(np.uint64)
    for product, factor in zip(products[-2::-1], factors[-2::-1], strict=True):
        product *= later
        later *= factor
    return products
