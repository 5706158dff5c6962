"""Notes as clauses, for any SAT solver.

A clause is a list of numbers, of which at least one is true; -n stands for "n is false". The first
variables are the boxes of the notepad, row by row. Every later one is defined by those, so each
deal that fits is exactly one solution, and a model counter gives the number of deals.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, product

from cluedose.engine.deduction.clues import TABLE, clues, sizes
from cluedose.engine.notes.entries import Holding, Notes, written
from cluedose.engine.rules.cards import ENVELOPE

Clause = list[int]


def variables(notes: Notes) -> dict[tuple[str, str], int]:
    """The number for each (card, holder). Those for lying face up come after the notepad's."""
    cards = notes.deck.cards
    face_up = product(cards, [TABLE] if TABLE in sizes(notes) else [])
    return {box: n for n, box in enumerate([*product(cards, notes.holders), *face_up], 1)}


def clauses(notes: Notes) -> list[Clause]:
    """The rules of the deal, and then what the lines say."""
    number, held = variables(notes), sizes(notes)
    unused = count(len(number) + 1)
    found: list[Clause] = []
    for card in notes.deck.cards:
        found += _exactly_one([number[card, holder] for holder in held])
    for kind in notes.deck.kinds.values():
        found += _exactly_one([number[card, ENVELOPE] for card in kind])
    for holder, size in held.items():
        if holder != ENVELOPE:
            found += _exactly(size, [number[card, holder] for card in notes.deck.cards], unused)
    for holder, has, cards, _ in clues(notes):
        boxes = [number[card, holder] * (1 if has in ("all", "some") else -1) for card in cards]
        found += [[box] for box in boxes] if has in ("all", "none") else [boxes]
    return found


def dimacs(notes: Notes) -> str:
    """The clauses in the format that solvers read, with a comment for each box."""
    found = clauses(notes)
    comments = (
        f"c {number} {written(Holding(holder, (card,), True), notes.deck)}"
        for (card, holder), number in variables(notes).items()
        if holder != TABLE
    )
    highest = max(abs(number) for clause in found for number in clause)
    lines = (" ".join(map(str, [*clause, 0])) for clause in found)
    return "\n".join([*comments, f"p cnf {highest} {len(found)}", *lines])


def _exactly_one(options: Clause) -> list[Clause]:
    """At least one, and no two.

    >>> _exactly_one([1, 2, 3])
    [[1, 2, 3], [-1, -2], [-1, -3], [-2, -3]]
    """
    return [options, *([-one, -other] for one, other in combinations(options, 2))]


def _exactly(size: int, boxes: Sequence[int], unused: Iterator[int]) -> Iterator[Clause]:
    """Count along the boxes, with a helper for "at least n of those so far" up to one too many."""
    true = next(unused)
    yield [true]
    at_least = [true] + [-true] * (size + 1)
    for box in boxes:
        before, at_least = at_least, [true] + [next(unused) for _ in range(size + 1)]
        for now, already, one_short in zip(at_least[1:], before[1:], before, strict=False):
            # Now, exactly if already, or if it was one short and this box is true.
            yield from ([-already, now], [-one_short, -box, now])
            yield from ([-now, already, box], [-now, one_short])
    yield from ([at_least[size]], [-at_least[size + 1]])
