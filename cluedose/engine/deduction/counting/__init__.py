"""Counting the deals that fit, exactly.

`position` settles what is forced. The rest is counted `card_by_card`, which is quickest unless
many "one of these three" facts overlap, or else `hand_by_hand`, which does not mind them.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cluedose.engine.deduction.clues import Clue, clues_in
from cluedose.engine.deduction.counting import hand_by_hand, search
from cluedose.engine.deduction.counting.card_by_card import CardByCard, TooManyStates
from cluedose.engine.deduction.counting.hand_by_hand import HandByHand
from cluedose.engine.deduction.counting.position import Demand, Hands, Position, Positions
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import Entry, Line, Notes

__all__ = ["Fitting", "Tally", "TooHard", "can_draw_many", "fits", "fits_clues", "tally"]

MOST_STEPS = 4_000_000
MOST_TRIES = 2_000  # at finding one deal, before they are counted instead
LAST_TRIES = 200_000  # when they cannot be counted

Tally = CardByCard | HandByHand


def tally(position: Position, work: WorkLimit | None = None) -> Tally:
    """Count card by card, unless that turns out to be more work than hand by hand."""
    work, cost = work or WorkLimit.unlimited(), hand_by_hand.cost(position)
    try:
        return CardByCard(position, min(cost or MOST_STEPS, MOST_STEPS, work.left), work)
    except TooManyStates:
        if cost is None:
            raise TooHard("counting.too_hard", count=position.open.bit_count()) from None
    work.spend(cost)
    return HandByHand(position)


def can_draw_many(tally: Tally) -> bool:
    """Whether thousands of deals can be drawn at once. Otherwise each takes a count of its own."""
    return isinstance(tally, CardByCard) or len(tally.cards) <= hand_by_hand.MOST_CARDS_AT_ONCE


class Fitting:
    """Tries many choices of entries at one table, all within the same work, or raises TooHard."""

    def __init__(self, table: Notes, work: WorkLimit) -> None:
        self.table, self.work = table, work
        self.positions = Positions(table)
        self._demands: dict[Entry, list[Demand]] = {}

    def demands(self, entries: Iterable[Entry]) -> list[Demand]:
        demands = []
        for entry in entries:
            if (known := self._demands.get(entry)) is None:
                clues = clues_in(Line(0, entry), self.table)
                known = self._demands[entry] = self.positions.demands(clues)
            demands += known
        self.work.spend(len(demands))
        return demands

    def fits(self, demands: Sequence[Demand], seen: list[Hands] | None = None) -> bool:
        """Whether at least one deal meets the demands. A deal that is found is added to `seen`."""
        self.work.spend(200 + 2 * len(demands))
        if not (position := self.positions.meeting(demands)):
            return False
        try:
            hands = search.find_deal(position, MOST_TRIES, self.work)
        except search.GaveUp:
            with suppress(TooHard):
                return tally(position.pruned(), self.work).deals > 0
            try:
                hands = search.find_deal(position, LAST_TRIES, self.work)
            except search.GaveUp:
                raise TooHard("counting.out_of_work") from None
        if hands and seen is not None:
            seen.append(hands)
        return hands is not None

    def count(self, demands: Sequence[Demand]) -> Tally | None:
        self.work.spend(2500 + 2 * len(demands))
        if not (position := self.positions.meeting(demands)):
            return None
        self.work.spend(len(position.needs) ** 2 // 4)
        return tally(position.pruned(), self.work)


def fits(notes: Notes, work: WorkLimit | None = None) -> bool:
    """Whether at least one deal fits the notes."""
    fitting = Fitting(notes, work or WorkLimit.unlimited())
    return fitting.fits(fitting.demands(line.entry for line in notes.lines))


def fits_clues(table: Notes, clues: Iterable[Clue]) -> bool:
    """Whether at least one deal at this table fits the clues. Its own lines are not read."""
    fitting = Fitting(table, WorkLimit.unlimited())
    return fitting.fits(fitting.positions.demands(clues))
