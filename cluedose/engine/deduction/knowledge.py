"""Everything that follows from some notes, counted exactly."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.deduction import cnf, counting
from cluedose.engine.deduction.counting.position import Position, each, place, settled
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.reading import find_card, find_holder
from cluedose.engine.rules.cards import ENVELOPE, Deal, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cluedose.engine.deduction.proofs import Explanation

Verdict = Literal["has", "lacks", "open"]


class Knowledge:
    """The deals that fit some notes. Each is counted once, as if all were equally likely.

    >>> from cluedose import deduce
    >>> known = deduce("players: Ada, Bo\\nAda suggests red, rope, hall; nobody shows")
    >>> known.verdict("rope", "Bo"), known.probability("rope", "Bo")
    ('lacks', Fraction(0, 1))
    """

    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    @property
    def notes(self) -> Notes:
        return self._notes

    @property
    def cards(self) -> tuple[str, ...]:
        """The rows of the table: the suspects, the weapons and the rooms.

        >>> from cluedose import deduce
        >>> deduce("players: Ada, Bo").cards[:3]
        ('plum', 'blue', 'red')
        """
        return self.notes.deck.cards

    @property
    def holders(self) -> tuple[str, ...]:
        """The columns of the table: the players, any cards face down, and the envelope.

        >>> from cluedose import deduce
        >>> deduce("players: Ada, Bo").holders
        ('Ada', 'Bo', 'envelope')
        """
        return self.notes.holders

    @property
    def deals(self) -> int:
        """How many deals fit the notes."""
        return self._tally.deals if self._tally else 0

    def count(self, card: str, holder: str = ENVELOPE) -> int:
        """How many of the deals put this card with this holder."""
        try:
            return self._table[card][holder]
        except (KeyError, TypeError):
            card, holder = self._cell(card, holder)
            return self._table[card][holder]

    def probability(self, card: str, holder: str = ENVELOPE) -> Fraction:
        """The share of the deals that put this card with this holder."""
        self._need_a_deal()
        return Fraction(self.count(card, holder), self.deals)

    def verdict(self, card: str, holder: str = ENVELOPE) -> Verdict:
        """Whether the holder "has" the card in every deal, "lacks" it in all, or it is "open"."""
        count = self.count(card, holder)
        if count == 0:
            self._need_a_deal()
            return "lacks"
        return "has" if count == self.deals else "open"

    def envelopes(self) -> dict[Trio, int]:
        """Each envelope that is still possible, and how many of the deals have it."""
        return dict(self._envelopes)

    def as_dict(self) -> dict[str, Any]:
        """The number of deals and every count, as `cluedose deduce --json` prints them.

        >>> from cluedose import deduce
        >>> table = deduce("players: Ada, Bo\\nAda has rope").as_dict()
        >>> table["deals"], table["cards"]["rope"]
        (6563700, {'Ada': 6563700, 'Bo': 0, 'envelope': 0})
        """
        return {"deals": self.deals, "cards": {c: dict(row) for c, row in self._table.items()}}

    def variable(self, card: str, holder: str = ENVELOPE) -> int:
        """The positive number that stands for "the holder has the card" in `clauses()`.

        >>> from cluedose import deduce
        >>> deduce("players: Ada, Bo").variable("plum", "Bo")
        2
        """
        return self._variables[self._cell(card, holder)]

    def clauses(self) -> list[list[int]]:
        """The notes for a SAT solver. Each deal that fits is exactly one solution.

        >>> from cluedose import deduce
        >>> known = deduce("players: Ada, Bo\\nBo lacks rope")
        >>> [-known.variable("rope", "Bo")] in known.clauses()
        True
        """
        return cnf.clauses(self.notes)

    def sample(self, seed: int | Chance = 0) -> Deal:
        """One of the deals, each as likely as any other. The same seed gives the same deal."""
        self._need_a_deal()
        chance = seed if isinstance(seed, Chance) else Chance("sample", seed)
        seats = self._numbered([chance.below(self.deals)])[0].tolist()
        placed = list(zip(self.notes.deck.cards, seats, strict=True))
        return {
            holder: tuple(card for card, seat in placed if seat == number)
            for number, holder in enumerate(self.notes.holders)
        }

    def spread(self, most: int) -> NDArray[np.int8]:
        """All the deals or, if there are too many, one from each of `most` equal slices.

        A row is a deal. For each of `cards` it has the holder's place in `holders`, or the number
        after the last place for a card that lies face up.

        >>> from cluedose import deduce
        >>> deduce("players: Ada, Bo\\nBo has plum").spread(3)[:, 0].tolist()
        [1, 1, 1]
        """
        _, tally = self._need_a_deal()
        if not counting.can_draw_many(tally):
            raise TooHard("advice.too_hard")
        if (deals := self.deals) <= most:
            return self._numbered(range(deals))
        return self._numbered([mark * deals >> 64 for mark in _marks(most)])

    def explain(self, card: str, holder: str = ENVELOPE, lang: str = "en") -> "Explanation":
        """A proof that the holder has or lacks the card, or two deals that show it is open."""
        from cluedose.engine.deduction.proofs import explain  # proofs build on this module

        self._need_a_deal()
        return explain(self, *self._cell(card, holder), lang)

    def plot(self, ax: "Axes | None" = None, lang: str = "en") -> "Axes":
        """Draw the chance of each card being with each holder, as a heat map."""
        from cluedose.pictures.heat_map import heat_map

        return heat_map(self, ax, lang)

    def _repr_html_(self) -> str:
        from cluedose.pictures.sheet import knowledge_html

        return knowledge_html(self, "en")

    def __repr__(self) -> str:
        return f"<Knowledge: {self.deals:,} deals>"

    def _numbered(self, ranks: Sequence[int]) -> NDArray[np.int8]:
        """The deals have numbers from 0. For each number, a row with the seat of each card."""
        position, tally = self._need_a_deal()
        deals = np.tile(np.array(position.placed(), np.int8), (len(ranks), 1))
        tally.fill(deals, ranks)
        return deals

    def _cell(self, card: str, holder: str) -> tuple[str, str]:
        return find_card(card, self.notes.deck), find_holder(holder, self.notes)

    def _need_a_deal(self) -> tuple[Position, counting.Tally]:
        if not (self._tally and self._tally.deals):
            raise CluedoseError("counting.no_deal")
        return self._tally.position, self._tally

    @cached_property
    def _variables(self) -> dict[tuple[str, str], int]:
        return cnf.variables(self.notes)

    @cached_property
    def _tally(self) -> counting.Tally | None:
        position = settled(self.notes)
        return counting.tally(position) if position else None

    @cached_property
    def _table(self) -> dict[str, dict[str, int]]:
        cards, holders = self.notes.deck.cards, self.notes.holders
        table = {card: dict.fromkeys(holders, 0) for card in cards}
        if self.deals:
            position, tally = self._need_a_deal()
            for holder, held in zip(holders, position.has, strict=False):  # face-up cards are last
                for card in each(held):
                    table[cards[place(card)]][holder] = tally.deals
            for (card, seat), count in tally.cells().items():
                if seat < len(holders):
                    table[cards[place(card)]][holders[seat]] = count
        return table

    @cached_property
    def _envelopes(self) -> dict[Trio, int]:
        return count_envelopes(self, WorkLimit.unlimited()) if self.deals else {}


@lru_cache(maxsize=8)
def _marks(count: int) -> list[int]:
    chance = Chance("spread")
    return [(number * 2**64 + chance.below(2**64)) // count for number in range(count)]


def count_envelopes(known: Knowledge, work: WorkLimit) -> dict[Trio, int]:
    """What `envelopes()` gives, or TooHard if that is more work than this."""
    position, tally = known._need_a_deal()
    cards, certain = known.notes.deck.cards, position.has[position.envelope]
    found = {
        cast(Trio, tuple(cards[place(card)] for card in each(certain | rest))): count
        for rest, count in tally.envelopes(work).items()
        if count
    }
    return {trio: found[trio] for trio in known.notes.deck.trios if trio in found}
