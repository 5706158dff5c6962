"""A pupil's solver against the clock, beside CaDiCaL where python-sat is installed."""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.util import find_spec
from types import FrameType
from typing import Any, NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.questions import pupil_code
from cluedose.lessons.questions.base import ReplyTable, Words
from cluedose.lessons.questions.numbers import Figure
from cluedose.lessons.questions.pupil_code import Stop, WorkOnScreen, given, short, why_not_shown
from cluedose.lessons.solver_calls import Solver, hearing_calls, solution_in
from cluedose.lessons.views import paragraphs, table_html
from cluedose.pictures.markup import Html
from cluedose.pupil_code.calls import CodeFault
from cluedose.pupil_code.limits import Stopwatch
from cluedose.words import Phrase

MOST_PROBLEMS = 30
# After a problem that took this long, the larger ones are not tried.
_LONG_ENOUGH = 0.3  # seconds
_MOST_CONFLICTS = 200_000  # CaDiCaL cannot be interrupted, so it is given a limit of its own.
_NOT_TRIED = "–"

Clauses = list[list[int]]


class SolverRun(NamedTuple):
    is_solvable: bool
    seconds: float
    calls: int = 0


def race_html(
    solver: Solver, make: Callable[[Any], Any], problems: Mapping[Any, Any], lang: str
) -> Html:
    """`make` turns each of the problems into clauses. They should come in order of size."""
    try:
        clauses = {label: _clauses_of(make, one, lang) for label, one in problems.items()}
        first = next(iter(clauses.values()))
        own = _runs(partial(_own_run, solver, lang, first), clauses.values())
    except (CodeFault, Stop, CluedoseError) as trouble:
        return paragraphs([why_not_shown(trouble)], lang)
    has_real = _has_real_solver()
    real = _runs(_real_run, clauses.values()) if has_real else []
    heads = ["clauses", "answer", "calls", "own", *(["real"] if has_real else [])]
    rows: list[list[Words]] = [["", *(Phrase(f"reasoner.race.{head}") for head in heads)]]
    for number, label in enumerate(clauses):
        mine, theirs = (runs[number] if number < len(runs) else None for runs in (own, real))
        calls = Figure(mine.calls, 0, share=False) if mine else _NOT_TRIED
        size = Figure(len(clauses[label]), 0, share=False)
        row: list[Words] = [str(label), size, _answer(mine, theirs), calls, _time(mine)]
        rows.append([*row, _time(theirs)] if has_real else row)
    notes = [] if has_real else [Phrase("reasoner.race.no_real")]
    if len(own) < len(clauses) or (has_real and len(real) < len(clauses)):
        notes.insert(0, Phrase("reasoner.race.not_tried"))
    return table_html(ReplyTable(rows, has_heading=True), lang) + paragraphs(notes, lang)


def _clauses_of(make: Callable[[Any], Any], problem: Any, lang: str) -> Clauses:
    def made(_: object) -> Any:
        clauses = make(problem)
        return clauses if clauses in (None, ...) else [list(clause) for clause in clauses]

    clauses: Clauses = given(WorkOnScreen(make, lang).run(made), list, "")
    if not all(type(n) is int and n for clause in clauses for n in clause):
        raise CluedoseError("reasoner.not_clauses", thing=short(clauses))
    return clauses


def _runs(
    run: Callable[[Clauses], SolverRun | None], problems: Iterable[Clauses]
) -> list[SolverRun]:
    runs = []
    for clauses in problems:
        if (result := run(clauses)) is None:
            break
        runs.append(result)
        if result.seconds > _LONG_ENOUGH:
            break
    return runs


def _own_run(solver: Solver, lang: str, first: Clauses, clauses: Clauses) -> SolverRun | None:
    """A limit slows code down. So it runs once under the limit, and then once to be timed.

    The `first` problem is watched line by line, which finds any endless loop. The larger ones are
    watched only at each call, which is several times quicker.
    """
    work, stopwatch, calls = WorkOnScreen(solver, lang), Stopwatch(), 0
    code = getattr(solver, "__code__", None)

    def count_call(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls
        if event == "call" and frame.f_code is code:
            calls += 1
        if event in ("call", "c_call") and (kind := stopwatch.passed_limit()):
            raise stopwatch.overdue(kind)

    def counted(_: object) -> Any:
        with stopwatch.running(pupil_code.PATIENCE), hearing_calls(count_call):
            return solver([list(clause) for clause in clauses], set())

    def timed(_: object) -> float:
        copy, began = [list(clause) for clause in clauses], time.perf_counter()
        solver(copy, set())
        return time.perf_counter() - began

    unwatched = partial(work.runner.call, seconds=pupil_code.PATIENCE)
    try:
        found = solution_in(work.run(counted) if clauses is first else unwatched(counted))
    except CodeFault as fault:
        if fault.kind == "stuck":
            return None
        raise
    return SolverRun(found is not None, unwatched(timed), calls)


def _has_real_solver() -> bool:
    return find_spec("pysat") is not None


def _real_run(clauses: Clauses) -> SolverRun | None:
    from pysat.solvers import Cadical153

    # It makes room for every number up to the highest, so the boxes are numbered anew.
    boxes = dict.fromkeys(abs(literal) for clause in clauses for literal in clause)
    number = {box: place for place, box in enumerate(boxes, 1)}
    renumbered = [[number[n] if n > 0 else -number[-n] for n in clause] for clause in clauses]
    began = time.perf_counter()
    with Cadical153() as solver:
        for clause in renumbered:
            solver.add_clause(clause)
        solver.conf_budget(_MOST_CONFLICTS)
        is_solvable = solver.solve_limited()
    return None if is_solvable is None else SolverRun(is_solvable, time.perf_counter() - began)


def _answer(*runs: SolverRun | None) -> Words:
    answers = {run.is_solvable for run in runs if run}
    if len(answers) != 1:
        return Phrase("reasoner.race.disagree") if answers else _NOT_TRIED
    return Phrase("reasoner.race.solvable" if answers.pop() else "reasoner.race.impossible")


def _time(run: SolverRun | None) -> Words:
    return Figure(1000 * run.seconds, 1, share=False) if run else _NOT_TRIED
