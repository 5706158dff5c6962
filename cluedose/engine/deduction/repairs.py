"""The single slips that could explain a clash: who answered, one card, or who asked.

By Bayes' rule a change weighs the deals that it leaves, times the chance of that very slip.
Mishearing who answered is taken to be as common as getting a card wrong, and there are far fewer
ways to do it. Noting a card that nobody showed is two slips in one.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

from cluedose.engine.deduction.counting import Fitting
from cluedose.engine.deduction.counting.position import Demand, Hands, each
from cluedose.engine.deduction.work import TooHard, WorkLimit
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
from cluedose.words import Phrase

_LINES_AT_ONCE = 12  # of a clash, whose commonest slips are tried before their rarer ones
_TWO_SLIPS = 20  # how much rarer they are taken to be than one
_OUT_OF_TURN = 5  # how much rarer a question is if a whole round must have gone by without any


class Repair(NamedTuple):
    line: int
    entry: Entry
    weight: Fraction  # in proportion to the chance that this was the slip


class Repairs(NamedTuple):
    """Changes that each make all fit, likeliest first."""

    found: list[Repair]
    complete: bool  # False if the work ran out before every change was tried
    exact: bool  # False if it ran out before each was counted, so that the order is an estimate

    @property
    def left_out(self) -> Phrase | None:
        """What to tell of the work that was not done, if any."""
        if not self.complete:
            return Phrase("clash.repairs_left_out")
        return None if self.exact or len(self.found) < 2 else Phrase("clash.order_estimated")


Slips = Callable[[Line, Notes], Iterator[Repair]]  # a line's changes, weighed by the slip alone


def answer_or_card(line: Line, notes: Notes) -> Iterator[Repair]:
    """The slips of `Contradiction.repairs`."""
    for changes in (other_answers(line.entry, notes), other_cards(line.entry, notes.deck)):
        entries = list(changes)
        for entry in entries:
            ways = len(entries) * (_TWO_SLIPS if _seen(line.entry) > _seen(entry) else 1)
            if _as_many_face_up(line, entry, notes):
                yield Repair(line.number, entry, Fraction(1, ways))


def any_wrong_tap(line: Line, notes: Notes) -> Iterator[Repair]:
    """The slips of somebody who taps a turn in: also the asker, and oneself as who showed."""
    slips = {slip.entry: slip for slip in answer_or_card(line, notes)}
    if isinstance(asked := line.entry, Suggestion):
        if asked.shower == notes.me and asked.shown and not notes.all_answer:
            # My card came with the wrong tap, so it goes with it.
            answers = list(other_answers(replace(asked, shown=None), notes))
            slips |= {new: Repair(line.number, new, Fraction(1, len(answers))) for new in answers}
        slips |= {slip.entry: slip for slip in _other_askers(line.number, asked, notes)}
    return iter(slips.values())


def likeliest_repairs(
    notes: Notes, clash: Iterable[int], work: WorkLimit, slips: Slips = any_wrong_tap
) -> Repairs:
    """As many repairs as the work allows. Those that are given are sure to make all fit.

    They are first found, then weighed roughly with one count for each line, and last counted one
    by one from the top. Each of the three stops where the work runs out.
    """
    fitting = Fitting(notes, work)
    found: list[Repair] = []
    complete = False
    with suppress(TooHard), work.part(1 / 2):
        lines = notes.only(clash).lines[::-1]
        for start in range(0, len(lines), _LINES_AT_ONCE):
            some = (slip for line in lines[start:][:_LINES_AT_ONCE] for slip in slips(line, notes))
            for slip in _that_fit(sorted(some, key=_rank), fitting):
                found.append(slip)
        complete = True

    deals: dict[Repair, Fraction] = {}
    with suppress(TooHard):
        for number in dict.fromkeys(slip.line for slip in found):
            deals |= _rough_counts(number, (x for x in found if x.line == number), fitting)

    def weighed(slip: Repair) -> Repair:
        return slip._replace(weight=slip.weight * deals.get(slip, 1))  # it leaves at least one

    exact = False
    with suppress(TooHard), work.part(1 / 2):  # the order is fair by now, and somebody is waiting
        for slip in sorted(found, key=lambda slip: _rank(weighed(slip))):
            deals[slip] = Fraction(_count(slip, fitting))
        exact = True
    return Repairs(sorted(map(weighed, found), key=_rank), complete, exact)


def every_repair(notes: Notes, clash: Iterable[int]) -> list[tuple[int, str]]:
    """Each (line, new text) with another answer or card that makes all fit, likeliest first."""
    fitting, found = Fitting(notes, WorkLimit.unlimited()), []
    slips = (slip for line in notes.only(clash).lines for slip in answer_or_card(line, notes))
    for slip in _that_fit(slips, fitting):
        with suppress(TooHard):  # it is known to fit, so it is still a repair
            slip = slip._replace(weight=slip.weight * _count(slip, fitting))
        found.append(slip)
    return [(repair.line, written(repair.entry, notes.deck)) for repair in sorted(found, key=_rank)]


def _rank(repair: Repair) -> tuple[Fraction, int]:
    return -repair.weight, -repair.line


def _that_fit(slips: Iterable[Repair], fitting: Fitting) -> Iterator[Repair]:
    """The changes after which a deal fits. A deal found for one often serves for the next."""
    without: dict[int, tuple[list[Demand], list[Hands]] | None] = {}
    for slip in slips:
        if slip.line not in without:
            others, seen = _others(slip.line, fitting), list[Hands]()
            # If there is a clash without this line, no change to it can mend the notes.
            without[slip.line] = (others, seen) if fitting.fits(others, seen) else None
        if mendable := without[slip.line]:
            (others, seen), changed = mendable, fitting.demands([slip.entry])
            fitting.work.spend(300 + 5 * len(seen))
            served = any(all(demand.met_by(hands) for demand in changed) for hands in seen)
            if served or fitting.fits(others + changed, seen):
                yield slip


def _others(number: int, fitting: Fitting) -> list[Demand]:
    return fitting.demands(line.entry for line in fitting.table.lines if line.number != number)


def _count(slip: Repair, fitting: Fitting) -> int:
    mended = fitting.count(_others(slip.line, fitting) + fitting.demands([slip.entry]))
    return mended.deals if mended else 0


def _rough_counts(number: int, slips: Iterable[Repair], fitting: Fitting) -> dict[Repair, Fraction]:
    """The deals that each change to one line leaves, as if the cards fell independently."""
    without = fitting.count(_others(number, fitting))
    assert without is not None
    fitting.work.spend(without.steps_for_cells)
    cells, placed = without.cells(), without.position.has

    def chances(holder: int, cards: int) -> list[Fraction]:
        return [
            Fraction(1 if card & placed[holder] else cells.get((card, holder), 0) / without.deals)
            for card in each(cards)
        ]

    def share(demand: Demand) -> Fraction:
        has, lacks, some = (chances(demand.holder, cards) for cards in demand[1:])
        at_least_one = 1 - prod(1 - chance for chance in some) if some else 1
        return Fraction(prod(has) * prod(1 - chance for chance in lacks) * at_least_one)

    return {
        slip: prod(map(share, fitting.demands([slip.entry])), start=Fraction(without.deals))
        for slip in slips
    }


def _other_askers(number: int, asked: Suggestion, notes: Notes) -> Iterator[Repair]:
    """Turns go round the table, so the likeliest asker sits between those before and after."""
    turns = {x.number: x.entry.asker for x in notes.lines if isinstance(x.entry, Suggestion)}
    before = [asker for at, asker in turns.items() if at < number][-1:]
    after = [asker for at, asker in turns.items() if at > number][:1]

    def rounds(asker: str) -> int:
        seats = map(notes.players.index, [*before, asker, *after])
        return sum(later <= earlier for earlier, later in pairwise(seats))

    askers = [player for player in notes.players if player not in (asked.asker, *asked.shows)]
    for asker in askers:
        weight = Fraction(_OUT_OF_TURN) ** (rounds(asked.asker) - rounds(asker)) / len(askers)
        shows = asked.shows
        if shows and notes.me in (asker, asked.asker):
            # Whoever asks sees the card, and nobody else, so that was noted wrongly too.
            weight, shows = (
                weight / _TWO_SLIPS,
                shows if asker == notes.me else dict.fromkeys(shows),
            )
        yield Repair(number, notes.suggestion(asker, asked.cards, shows), weight)


def other_answers(entry: Entry, notes: Notes) -> Iterator[Entry]:
    if isinstance(entry, Suggestion) and notes.all_answer:
        for player in clockwise_from(notes.players, entry.asker):  # one too many, or one left out
            shows = {one: entry.shows.get(one) for one in entry.shows.keys() ^ {player}}
            yield notes.suggestion(entry.asker, entry.cards, shows)
    elif isinstance(entry, Suggestion):
        for shower in (*clockwise_from(notes.players, entry.asker), None):
            if shower != entry.shower:
                yield replace(entry, shower=shower, shown=entry.shown if shower else None)


def other_cards(entry: Entry, deck: Deck) -> Iterator[Entry]:
    """A card that was both asked for and shown changes in both places."""
    shown = entry.shown if isinstance(entry, Suggestion) else None
    more = entry.more if isinstance(entry, Suggestion) else ()
    changes: list[dict[str, Any]] = [
        {"shown": card} for card in entry.cards if shown not in (None, card)
    ]
    for old in entry.cards:
        for new in _instead_of(old, entry, deck):
            cards = tuple(new if card == old else card for card in entry.cards)
            changes.append({"cards": cards, "shown": new} if old == shown else {"cards": cards})
            if more:
                changes[-1]["more"] = tuple((p, new if card == old else card) for p, card in more)
    for place, (player, seen) in enumerate(more):
        for card in entry.cards:
            if seen not in (None, card):
                changes.append({"more": (*more[:place], (player, card), *more[place + 1 :])})
    return (replace(entry, **change) for change in changes)


def _instead_of(card: str, entry: Entry, deck: Deck) -> list[str]:
    one_of_each = isinstance(entry, Suggestion | Accusation)
    cards = deck.kinds[deck.kind(card)] if one_of_each else deck.cards
    return [other for other in cards if other not in entry.cards]


def _seen(entry: Entry) -> bool:
    return isinstance(entry, Suggestion) and entry.shown is not None


def _as_many_face_up(line: Line, entry: Entry, notes: Notes) -> bool:
    """The hand sizes add up only as long as that number stays the same."""
    if not isinstance(entry, FaceUp):
        return True
    others = (x.entry for x in notes.lines if x is not line and isinstance(x.entry, FaceUp))
    listed = {card for other in others for card in other.cards}
    return len(listed.union(entry.cards)) == len(listed.union(line.entry.cards))
