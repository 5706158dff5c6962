"""The tasks about bare clauses, with no cards: resolution, a solver, and the puzzles of lesson 9.

Clauses are judged by the solutions that they allow, so any way of writing a rule will do.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import combinations, count, permutations, product
from random import Random
from typing import Any, NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Reply, ReplyTable, Words
from cluedose.lessons.questions.clause_tasks import clauses_in
from cluedose.lessons.questions.pupil_code import given, short
from cluedose.lessons.questions.tasks import Task, model_of
from cluedose.words import Listing, Phrase

Clauses = Sequence[Sequence[int]]
Ticks = frozenset[int]  # the boxes that are true
Places = Set[tuple[int, int]]  # rows and columns of a table, counted from 0
_MOST_STEPS = 500_000


def solutions(clauses: Clauses, boxes: Sequence[int]) -> Iterator[Ticks]:
    """Yield every way to tick the boxes that makes the clauses true."""
    steps = count(1)

    def extend(left: list[frozenset[int]], open_boxes: list[int], ticks: Ticks) -> Iterator[Ticks]:
        if next(steps) > _MOST_STEPS:
            raise CluedoseError("reasoner.too_large", most=_MOST_STEPS)
        shortest = min(left, key=len, default=None)
        if shortest is not None and not shortest:
            return
        if not open_boxes:
            yield ticks
            return
        guess = min(shortest, key=abs) if shortest else open_boxes[0]
        for literal in shortest if shortest and len(shortest) == 1 else (abs(guess), -abs(guess)):
            rest = [c - {-literal} if -literal in c else c for c in left if literal not in c]
            others = [box for box in open_boxes if box != abs(literal)]
            yield from extend(rest, others, ticks | {literal} if literal > 0 else ticks)

    return extend(list(dict.fromkeys(map(frozenset, clauses))), list(boxes), frozenset())


def _literals(ticks: Ticks, boxes: Iterable[int]) -> set[int]:
    return {box if box in ticks else -box for box in boxes}


def _boxes_in(clauses: Clauses) -> list[int]:
    return sorted({abs(literal) for clause in clauses for literal in clause})


def _written(literals: Iterable[int]) -> str:
    inside = ", ".join(map(str, sorted(literals, key=abs)))
    return "{" + inside + "}" if inside else "set()"


def _literals_in(said: Any, boxes: Sequence[int], refusal: str) -> set[int]:
    is_flat = isinstance(given(said, object, ""), Set | list | tuple)
    if not (is_flat and all(type(n) is int and abs(n) in boxes for n in said)):
        raise CluedoseError(refusal, thing=short(said))
    return set(said)


@cache
def _small_problems() -> list[list[list[int]]]:
    """Return clauses with none, one and many solutions. The shortest come first."""
    chance, found = Random(9), []
    for size, _ in product(range(2, 7), range(16)):
        boxes = range(111, 111 + size) if size > 4 else range(1, size + 1)
        lengths = [min(size, chance.choice((2, 2, 3))) for _ in range(chance.randint(2, 4 * size))]
        groups = (sorted(chance.sample(boxes, length)) for length in lengths)
        clauses = (tuple(chance.choice((box, -box)) for box in group) for group in groups)
        found.append([list(clause) for clause in dict.fromkeys(clauses)])
    return sorted(found, key=lambda clauses: sum(map(len, clauses)))


class Resolve(Task):
    """A function from two clauses and the literal that they clash on to their resolvent."""

    name = "resolve"
    _TRIALS = (
        ([1, 2, 3], [-3], 3),
        ([1, 2], [-2, 3], 2),
        ([4, -1], [2, 1, -3], -1),
        ([1, 2], [-1, 2], 1),
        ([1, 2, 3], [-1, -2], 1),
        ([5], [-5], 5),
    )

    def _try(self) -> Reply | None:
        for first, second, literal in self._TRIALS:
            boxes = _boxes_in([first, second])
            returned = self._call(list(first), list(second), literal)
            said = _literals_in(returned, boxes, "tasks.resolve.not_a_clause")
            right = (set(first) - {literal}) | (set(second) - {-literal})
            if said == right:
                continue
            slots = {"first": first, "second": second, "literal": literal, "said": short(returned)}
            against = solutions([first, second, *([-n] for n in said)], boxes)
            if (ticks := next(against, None)) is None:
                why = Phrase("tasks.resolve.weak", extra=min(said - right or said, default=0))
            else:
                why = Phrase("tasks.resolve.too_much", row=_written(_literals(ticks, boxes)))
            return Reply(False, [Phrase("tasks.resolve.called", **slots), why])
        return None


class AnyClauses(Task):
    """The solver of lesson 8, tried on clauses that are about nothing."""

    name = "any_clauses"

    def model(self) -> str:
        return "\n\n\n".join(map(model_of, ("exactly_one", "propagate", "solve")))

    def _try(self) -> Reply | None:
        for clauses in _small_problems():
            boxes = _boxes_in(clauses)
            for facts in (set(), {-boxes[-1]}):
                returned = self._call([list(clause) for clause in clauses], set(facts))
                if why := self._fault([*clauses, *([fact] for fact in facts)], returned):
                    slots = {"clauses": clauses, "facts": _written(facts), "said": short(returned)}
                    return Reply(False, [Phrase("tasks.any_clauses.called", **slots), why])
        return None

    def _fault(self, clauses: Clauses, returned: Any) -> Phrase | None:
        boxes = _boxes_in(clauses)
        if returned is None:
            if (ticks := next(solutions(clauses, boxes), None)) is None:
                return None
            return Phrase("tasks.any_clauses.missed", row=_written(_literals(ticks, boxes)))
        said = _literals_in(returned, boxes, "reasoner.not_facts")
        if both := [box for box in boxes if {box, -box} <= said]:
            return Phrase("tasks.any_clauses.both", box=both[0])
        if broken := [clause for clause in clauses if said.isdisjoint(clause)]:
            return Phrase("tasks.any_clauses.broken", clause=broken[0])
        return None


class OnlySolution(Task):
    """A function that says whether some clauses have no solution but the given one."""

    name = "only_solution"

    def _try(self) -> Reply | None:
        for clauses in _small_problems():
            boxes = _boxes_in(clauses)
            found = [_literals(ticks, boxes) for ticks in solutions(clauses, boxes)]
            for solution in found[:1] + found[1:][-1:]:
                returned = self._call([list(clause) for clause in clauses], set(solution))
                if not isinstance(given(returned, object, ""), bool):
                    raise CluedoseError("tasks.refutation.not_a_verdict", thing=short(returned))
                if returned != (len(found) == 1):
                    slots = {"clauses": clauses, "solution": _written(solution), "said": returned}
                    why = Phrase("tasks.only_solution.is_only")
                    if others := [other for other in found if other != solution]:
                        why = Phrase("tasks.only_solution.another", row=_written(others[0]))
                    return Reply(False, [Phrase("tasks.only_solution.called", **slots), why])
        return None


class PuzzleTrial(NamedTuple):
    arguments: tuple[Any, ...]
    boxes: Sequence[int]
    needed: Sequence[Ticks]  # the solutions that the clauses must allow


class BrokenRule(NamedTuple):
    words: Phrase
    places: Places = frozenset()


class PuzzleTask(Task):
    """A function that returns a puzzle's rules as clauses."""

    def _trials(self) -> Iterator[PuzzleTrial]:
        raise NotImplementedError

    def _broken_rule(self, trial: PuzzleTrial, ticks: Ticks) -> BrokenRule | None:
        raise NotImplementedError

    def _picture(self, trial: PuzzleTrial, ticks: Ticks, lit: Places) -> ReplyTable:
        raise NotImplementedError

    def _try(self) -> Reply | None:
        for trial in self._trials():
            returned = self._call(*trial.arguments)
            clauses = clauses_in(returned, trial.boxes, f"{self.topic}.other_box")
            called = Phrase(
                f"{self.topic}.called", **dict(zip("ab", trial.arguments, strict=False))
            )
            for ticks in trial.needed:
                true = _literals(ticks, trial.boxes)
                for clause in filter(true.isdisjoint, clauses):
                    words = [called, Phrase("tasks.puzzle.forbids", clause=short(clause, 120))]
                    return Reply(False, words, table=self._picture(trial, ticks, set()))
            for ticks in solutions(clauses, trial.boxes):
                if broken := self._broken_rule(trial, ticks):
                    words = [called, Phrase("tasks.puzzle.allows"), broken.words]
                    return Reply(False, words, table=self._picture(trial, ticks, broken.places))
        return None


_FOUR = range(4)
_SQUARES = list(product(_FOUR, _FOUR))
_GROUPS = {
    "row": [[(row, column) for column in _FOUR] for row in _FOUR],
    "column": [[(row, column) for row in _FOUR] for column in _FOUR],
    "block": [list(product((top, top + 1), (left, left + 1))) for top in (0, 2) for left in (0, 2)],
}


def _sudoku_box(square: tuple[int, int], digit: int) -> int:
    return 100 * (square[0] + 1) + 10 * (square[1] + 1) + digit


@cache
def _sudokus() -> list[Ticks]:
    """Return every filled grid. It is built a square at a time, and not from any clauses."""
    grids: list[dict[tuple[int, int], int]] = [{}]
    for square in _SQUARES:
        groups = (group for kind in _GROUPS.values() for group in kind if square in group)
        seen = {other for group in groups for other in group}
        grids = [
            grid | {square: digit}
            for grid, digit in product(grids, range(1, 5))
            if all(grid.get(other) != digit for other in seen)
        ]
    return [frozenset(_sudoku_box(*placed) for placed in grid.items()) for grid in grids]


class SudokuRules(PuzzleTask):
    name = "sudoku"

    def _trials(self) -> Iterator[PuzzleTrial]:
        boxes = [_sudoku_box(square, digit) for square in _SQUARES for digit in range(1, 5)]
        yield PuzzleTrial((), boxes, _sudokus())

    def _digits(self, square: tuple[int, int], ticks: Ticks) -> list[int]:
        return [digit for digit in range(1, 5) if _sudoku_box(square, digit) in ticks]

    def _broken_rule(self, trial: PuzzleTrial, ticks: Ticks) -> BrokenRule | None:
        digits = {square: self._digits(square, ticks) for square in _SQUARES}
        for square in _SQUARES:
            if len(digits[square]) != 1:
                key = "tasks.sudoku.crowded" if digits[square] else "tasks.sudoku.empty"
                return BrokenRule(Phrase(key), {square})
        for kind, groups in _GROUPS.items():
            for one, other in (pair for group in groups for pair in combinations(group, 2)):
                if digits[one] == digits[other]:
                    words = Phrase(f"tasks.sudoku.{kind}", digit=digits[one][0])
                    return BrokenRule(words, {one, other})
        return None

    def _picture(self, trial: PuzzleTrial, ticks: Ticks, lit: Places) -> ReplyTable:
        rows = [[self._digits(square, ticks) for square in row] for row in _GROUPS["row"]]
        return ReplyTable([[" ".join(map(str, d)) for d in row] for row in rows], lit, block=2)


class MineCount(PuzzleTask):
    """A number in Minesweeper: exactly so many of the boxes are ticked."""

    name = "exactly"

    def _trials(self) -> Iterator[PuzzleTrial]:
        for mines, size in ((1, 3), (2, 3), (2, 5), (0, 3), (3, 3), (1, 1), (3, 8)):
            boxes = [11, 12, 13, 21, 23, 31, 32, 33][:size]
            needed = [frozenset(group) for group in combinations(boxes, mines)]
            yield PuzzleTrial((mines, list(boxes)), boxes, needed)

    def _broken_rule(self, trial: PuzzleTrial, ticks: Ticks) -> BrokenRule | None:
        if len(ticks) == trial.arguments[0]:
            return None
        key = "too_many" if len(ticks) > trial.arguments[0] else "too_few"
        return BrokenRule(Phrase(f"tasks.exactly.{key}"))

    def _picture(self, trial: PuzzleTrial, ticks: Ticks, lit: Places) -> ReplyTable:
        signs = [Phrase(f"tasks.exactly.{'mine' if b in ticks else 'safe'}") for b in trial.boxes]
        mines = {(1, place) for place, box in enumerate(trial.boxes) if box in ticks}
        return ReplyTable([list(map(str, trial.boxes)), signs], mines, has_heading=True)


class Pigeonholes(PuzzleTask):
    """Every guest gets a room, and no two share. A guest may have several, or only one."""

    name = "pigeonholes"

    def _trials(self) -> Iterator[PuzzleTrial]:
        for guests, rooms in ((2, 2), (2, 3), (3, 3), (3, 2), (3, 4), (5, 4)):
            everybody, every_room = range(1, guests + 1), range(1, rooms + 1)
            boxes = [100 * guest + room for guest in everybody for room in every_room]
            needed = [
                frozenset(100 * guest + room for guest, room in enumerate(chosen, 1))
                for chosen in permutations(every_room, guests)
            ]
            yield PuzzleTrial((guests, rooms), boxes, needed)

    def _broken_rule(self, trial: PuzzleTrial, ticks: Ticks) -> BrokenRule | None:
        guests, rooms = trial.arguments
        placed = sorted(divmod(box, 100) for box in ticks)
        for guest in range(1, guests + 1):
            if guest not in dict(placed):
                row = {(guest, room) for room in range(rooms + 1)}
                return BrokenRule(Phrase("tasks.pigeonholes.no_room", guest=guest), row)
        for (one, room), (other, second_room) in combinations(placed, 2):
            if room == second_room:
                words = Phrase("tasks.pigeonholes.shared", guests=Listing([one, other]), room=room)
                return BrokenRule(words, {(one, room), (other, room)})
        return None

    def _picture(self, trial: PuzzleTrial, ticks: Ticks, lit: Places) -> ReplyTable:
        guests, rooms = (range(1, most + 1) for most in trial.arguments)
        rows: list[list[Words]] = [["", *(Phrase("tasks.pigeonholes.room", n=n) for n in rooms)]]
        for guest in guests:
            marks = ["✓" if 100 * guest + room in ticks else "" for room in rooms]
            rows.append([Phrase("tasks.pigeonholes.guest", n=guest), *marks])
        return ReplyTable(rows, lit, has_heading=True)


PUZZLE_TASKS = (Resolve, AnyClauses, SudokuRules, OnlySolution, MineCount, Pigeonholes)
