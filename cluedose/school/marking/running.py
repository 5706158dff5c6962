"""Runs a notebook's cells in a confined process, and judges its work from outside."""

import ast
import base64
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import NamedTuple

from cluedose.engine.notes.entries import Notes
from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise
from cluedose.lessons.questions.base import Reply
from cluedose.lessons.questions.bot_tasks import Final
from cluedose.lessons.questions.own_tasks import read_key
from cluedose.lessons.questions.pupil_code import PupilWork, Stop, fault_reply
from cluedose.lessons.questions.script import notes_in
from cluedose.lessons.questions.solver_tasks import HandSizes
from cluedose.lessons.questions.task_list import TASKS, task
from cluedose.lessons.questions.tasks import Filter
from cluedose.matches.entrants import Entrant
from cluedose.matches.pool import GamePool
from cluedose.pupil_code.calls import CodeFault
from cluedose.pupil_code.processes import CodeProcess, Launcher
from cluedose.pupil_code.program import (
    NOT_PYTHON,
    CompiledStatement,
    Program,
    cell_file,
    compiled,
    python_in,
    run_statement,
)
from cluedose.school.marking import inside
from cluedose.school.marking.course import notes_of
from cluedose.words import Phrase

PATIENCE = 20  # seconds of processor time for one statement
WHOLE = 45  # times that, for all the cells
MOST_STOPS = 8
_MOST_VERSIONS = 3  # of one exercise's work, that are tried
_MOST_CHECKS = 200
_SECONDS_FOR_OWN_NOTES = 120  # that we spend on working out the right answers
_SECONDS_FOR_OUR_CALLS = 30


@dataclass(frozen=True)
class Setting:
    launcher: Launcher
    lang: str
    patience: float = PATIENCE
    cores: int = 1  # for one notebook's match
    is_strict: bool = False  # Work is judged by the teacher's notes, and never by the pupil's.


class Judged(NamedTuple):
    reply: Reply
    notes: Notes | None = None  # that its example and its proof are about


class _Check(NamedTuple):
    """A call of `check` that the notebook made."""

    number: int
    task: str
    notes: Notes | None
    cell: int
    is_borrowed: bool


class _WorkApart(PupilWork):
    def __init__(
        self, process: CodeProcess, program: Program, setting: Setting, is_borrowed: bool
    ) -> None:
        super().__init__(setting.lang)
        self.runner, self.is_borrowed = process, is_borrowed
        self._program, self._setting = program, setting

    def for_a_match(self) -> tuple[Entrant, GamePool]:
        name, packed = self.runner.call(inside.packed_bot, seconds=_SECONDS_FOR_OUR_CALLS)
        bot = Entrant(str(name)[:100], packed=base64.b64decode(packed), program=self._program)
        return bot, GamePool(self._setting.cores, launcher=self._setting.launcher)


class CodeRun:
    """A statement that hangs or ends the process is left out, and the notebook is run again."""

    def __init__(
        self,
        program: Program,
        cell_ids: Sequence[object],
        exercises: Sequence[Exercise],
        setting: Setting,
    ) -> None:
        self.stops: dict[Phrase, None] = {}  # statements that were stopped or refused, in order
        self.errors: list[Phrase] = []
        self._program, self._cell_ids, self._setting = program, cell_ids, setting
        self._exercises = exercises
        self._unreadable: list[Phrase] = []
        self._statements = list(self._compiled())
        self._process: CodeProcess | None = None
        self._checks: list[_Check] = []
        self._counted: set[int] = set()
        self._stopped, self._seconds_left = 0, WHOLE * setting.patience

    def close(self) -> None:
        if self._process:
            self._process.close()

    # Running the cells

    def _compiled(self) -> Iterator[CompiledStatement]:
        cells = self._program.cells
        for cell, source in enumerate(cells):
            try:
                trees = python_in(source).body if source else []
                yield from compiled(cells, cell, [*trees, *self._missing_check(cell)])
            except NOT_PYTHON as error:
                cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                self._unreadable.append(self._at(cell, getattr(error, "lineno", 0) or 1, cause))

    def _missing_check(self, cell: int) -> list[ast.stmt]:
        """A final's bot belongs to its cell, also if the pupil has taken the check line away."""
        source = self._program.cells[cell]
        for exercise in self._exercises:
            is_its_cell = (
                exercise.cell == self._cell_ids[cell] and f"class {exercise.work}" in source
            )
            if (
                is_its_cell
                and _is_final(exercise.task)
                and not re.search(r"(?m)^[^#]*?check\(", source)
            ):
                check = f"check({exercise.task!r}, {exercise.work})"
                return ast.parse(f"__import__('cluedose.lessons').lessons.{check}").body
        return []

    def _running(self) -> CodeProcess:
        """A process in which the cells have been run."""
        while self._process is None or self._process.ended:
            self.close()
            if self._stopped >= MOST_STOPS or self._seconds_left < 0:
                raise CluedoseError("marking.not_reached")
            self._process = self._setting.launcher.start(self._setting.lang, confined=True)
            try:
                self._run_cells(self._process)
            except CodeFault as fault:
                self._process.stop(fault)
                self._stopped += 1
        return self._process

    def _run_cells(self, process: CodeProcess) -> None:
        process.call(inside.open_notebook, self._program, seconds=_SECONDS_FOR_OUR_CALLS)
        faults: dict[CompiledStatement, CodeFault | None] = {}
        waiting = list(self._statements)
        while waiting:
            again = []  # a cell may have been moved above one that it needs
            for statement in waiting:
                faults[statement] = fault = self._run(process, statement)
                if fault and fault.cause.startswith("NameError"):
                    again.append(statement)
            waiting = again if len(again) < len(waiting) else []
        self.errors = list(self._unreadable)
        for (cell, line, _), fault in faults.items():
            if fault:
                self.errors.append(self._at(cell, line, fault.cause))
        self._checks = self._read_checks(process)

    def _run(self, process: CodeProcess, statement: CompiledStatement) -> CodeFault | None:
        spent_before, seconds = process.spent, self._setting.patience
        try:
            process.call(run_statement, statement, seconds=seconds)
        except CodeFault as fault:
            if not (process.ended or fault.kind == "refused"):
                return fault
            is_timed = fault.kind in ("stuck", "waits")
            why = Phrase(f"marking.{fault.kind}", count=seconds) if is_timed else fault_reply(fault)
            self.stops[self._at(statement.cell, statement.line, why)] = None
            if process.ended:
                self._statements.remove(statement)
                raise
        finally:
            self._seconds_left -= process.spent - spent_before
        if self._seconds_left < 0:
            raise CodeFault("stuck")
        return None

    def _read_checks(self, process: CodeProcess) -> list[_Check]:
        cells = {cell_file(cell): cell for cell in range(len(self._program.cells))}
        told, checks = process.call(inside.checks_made, seconds=_SECONDS_FOR_OUR_CALLS), []
        for number, one in enumerate(told[:_MOST_CHECKS] if isinstance(told, list) else ()):
            match one:
                case [str(name), str(text), str(file), bool(is_borrowed)] if file in cells:
                    with suppress(CluedoseError):  # as on screen, where it gives no verdict
                        notes = notes_in(text) if text else None
                        checks.append(_Check(number, name, notes, cells[file], is_borrowed))
        return checks

    def _at(self, cell: int, line: int, cause: object) -> Phrase:
        code = self._program.line(cell, line)[:60]
        return Phrase("marking.in_cell", cell=cell + 1, code=code, cause=cause)

    # Reading a teacher's copy

    def asking_calls(self) -> list[inside.AskingCall]:
        told = self._running().call(inside.calls_made, seconds=_SECONDS_FOR_OUR_CALLS)
        return [inside.AskingCall(*fields) for fields in told]

    def checked_work(self, number: int) -> PupilWork:
        self._running().call(inside.pick_checked, number, seconds=_SECONDS_FOR_OUR_CALLS)
        return _WorkApart(self._running(), self._program, self._setting, is_borrowed=False)

    # Judging

    def judge(self, exercise: Exercise) -> Judged:
        """The first version of the work that is right, or else the first that gives an answer."""
        best = None
        try:
            for judged in self._judged_versions(exercise):
                if judged.reply.right:
                    return judged
                if best is None or best.reply.right is None:
                    best = judged
        except CluedoseError as error:
            return best or Judged(Reply(False, [error.phrase]))
        except (CodeFault, TypeError, ValueError, LookupError):  # it has answered in our place
            return Judged(Reply(False, [fault_reply(CodeFault("died"))]))
        if best is None and _is_final(exercise.task) and self._defines(exercise.work):
            return Judged(Stop("borrowed", None).reply)
        return best or Judged(Reply(False, [Phrase("marking.not_defined", name=exercise.work)]))

    def _defines(self, name: str) -> bool:
        return any(f"class {name}" in source for source in self._program.cells)

    def _judged_versions(self, exercise: Exercise) -> Iterator[Judged]:
        """What the pupil saw judged, by any name, and then what has the lesson's name for it."""
        self._running()
        checks = self._checks_for(exercise)
        self._counted.update(check.number for check in checks)
        for check in checks[:_MOST_VERSIONS]:
            self._running().call(inside.pick_checked, check.number, seconds=_SECONDS_FOR_OUR_CALLS)
            yield self._judged(exercise, check.notes, check.is_borrowed)
        if checks and _is_final(exercise.task):
            return  # a later Champion is the next exercise's
        tried = checks[0].number if checks else None
        picked = exercise.work, exercise.task, tried
        if self._running().call(inside.pick_named, *picked, seconds=_SECONDS_FOR_OUR_CALLS):
            yield self._judged(exercise, checks[0].notes if checks else notes_of(exercise))

    def _checks_for(self, exercise: Exercise) -> list[_Check]:
        """The exercise's own check, with the pupil's notes, and then other tries at the same."""
        lessons_notes = notes_of(exercise)
        name = read_key(exercise.key).id if exercise.key else exercise.task
        checks = [check for check in self._checks if check.task == name]
        if exercise.task == Filter.name:  # the last clue is what tells these exercises apart
            checks = [c for c in checks if _last_clue(c.notes) == _last_clue(lessons_notes)]
        if not checks:
            return []
        in_its_cell = [check for check in checks if self._cell_ids[check.cell] == exercise.cell]
        as_in_the_lesson = [check for check in checks if check.notes == lessons_notes]
        own = (in_its_cell or as_in_the_lesson or checks[:1])[-1]
        same = (own.notes, lessons_notes)
        return [own, *(check for check in checks[::-1] if check != own and check.notes in same)]

    def _judged(self, exercise: Exercise, notes: Notes | None, is_borrowed: bool = False) -> Judged:
        work = _WorkApart(self._running(), self._program, self._setting, is_borrowed)
        name = exercise.task
        notes = notes_of(exercise) if self._setting.is_strict else notes
        asked = task(name, work, notes, key=exercise.key)
        are_pupils = name == HandSizes.name or notes != notes_of(exercise)
        with _limited_work() if are_pupils else nullcontext():
            return Judged(asked.judge(()), asked.notes)

    def uncounted_checks(self) -> set[int]:
        """The cells with a check that belongs to none of the lesson's exercises."""
        return {check.cell for check in self._checks if check.number not in self._counted}


def _is_final(name: str) -> bool:
    return name in TASKS and issubclass(TASKS[name], Final)


def _last_clue(notes: Notes | None) -> object:
    return notes.lines[-1].entry if notes and notes.lines else None


@contextmanager
def _limited_work() -> Iterator[None]:
    """Notes that a pupil has written may be so hard that they would hold up the whole class."""
    before, due = sys.gettrace(), time.thread_time() + _SECONDS_FOR_OWN_NOTES
    earliest = time.monotonic() + _SECONDS_FOR_OWN_NOTES

    def on_each_call(*_: object) -> None:
        if time.monotonic() > earliest and time.thread_time() > due:
            raise Stop("hard_notes")

    sys.settrace(on_each_call)
    try:
        yield
    finally:
        sys.settrace(before)
