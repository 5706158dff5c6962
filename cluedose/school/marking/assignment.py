"""A teacher's own copy of a notebook, and what it asks.

Her cells are run as a pupil's are, so notes and inputs may be put together in any way.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise, Lesson, all_exercises
from cluedose.lessons.questions.base import short_hash
from cluedose.lessons.questions.own_tasks import AnswerKey, OwnTask, fingerprints, model_answers
from cluedose.lessons.questions.script import refuse_doubts
from cluedose.pupil_code.calls import CodeFault
from cluedose.pupil_code.handed_in import NOTEBOOK, Cell, code_in, delivery_at, read_cells
from cluedose.pupil_code.processes import Launcher
from cluedose.pupil_code.program import NOT_PYTHON, Program, python_in
from cluedose.school.marking import inside
from cluedose.school.marking.course import ASKS, lessons_half_in
from cluedose.school.marking.inside import AskingCall
from cluedose.school.marking.running import PATIENCE, CodeRun, Setting
from cluedose.words import Phrase

_HEADING = re.compile(r"^#{1,6} +(?!(?:BEGIN|END) SOLUTION)(.+)", re.MULTILINE)
_NUMBERED = re.compile(r"(?:[^\W\d]+ )?([0-9]{1,3})[:.] +(.+)")  # such as "Exercise 7: Title"


class OwnAsking(NamedTuple):
    """One exercise, where it stands in her notebook."""

    call: AskingCall
    exercise: Exercise
    pupils_key: str = ""  # It lacks the inputs that she has hidden.


@dataclass(frozen=True)
class Assignment:
    lesson: Lesson
    cells: Sequence[Cell]
    asked: Sequence[OwnAsking]
    data: bytes  # of her file

    def is_asked_in(self, cells: Sequence[Cell]) -> bool:
        """Return whether a hand-in is to be marked by this. Only another of our lessons is not."""
        hers = {lesson.name for lesson in lessons_half_in(self.cells)}
        hers |= {one.lesson_name for one in self.lesson.exercises}
        found = {lesson.name for lesson in lessons_half_in(cells)}
        return not found or bool(found & hers)


def read_assignment(path: Path, lang: str, patience: float = PATIENCE) -> Assignment:
    delivery = delivery_at(path) if path.is_file() else None
    if delivery is None or [one.kind for one in delivery.files] != [NOTEBOOK]:
        raise CluedoseError("assignment.no_notebook", file=path)
    (file,) = delivery.files
    cells = read_cells(file)
    code, ids = code_in(cells), [cell.get("id") for cell in cells]
    program = Program(path.name, code, delivery.beside(file, "\n".join(code), (), False))
    with (
        closing(Launcher(inside.prepare)) as launcher,
        closing(CodeRun(program, ids, (), Setting(launcher, lang, patience))) as run,
    ):
        calls = run.asking_calls()
        _refuse_failed_exercises(run, code, path)
        asked = []
        for call in calls:
            with in_cell(path.name, cells, call.cell, call.line):
                asked.append(_asking(call, cells, run))
    if not asked:
        raise CluedoseError("assignment.asks_nothing", file=path)
    asked = _named(asked, cells)
    lesson = Lesson(0, path.name, tuple(one.exercise for one in asked))
    return Assignment(lesson, cells, asked, file.read())


@contextmanager
def in_cell(file: str, cells: Sequence[Cell], cell: int, line: int) -> Iterator[None]:
    """Say where in the teacher's notebook something is refused."""
    try:
        yield
    except CluedoseError as error:
        code = "".join(cells[cell]["source"].split("\n")[line - 1 : line]).strip()[:60]
        place = Phrase("marking.in_cell", cell=cell + 1, code=code, cause=error.phrase)
        raise CluedoseError("assignment.in_file", file=file, cause=place) from None


def _refuse_failed_exercises(run: CodeRun, code: Sequence[str], path: Path) -> None:
    """An exercise that is left out without a word would cost every pupil its mark."""
    failures: list[Any] = [*run.stops, *run.errors]
    in_exercises = [one for one in failures if ASKS.search(code[one.slots["cell"] - 1])]
    if in_exercises:
        first = min(failures, key=lambda failure: failure.slots["cell"])  # It may be the cause.
        key = "assignment.in_file" if first == in_exercises[0] else "assignment.after_error"
        raise CluedoseError(key, file=path.name, cause=in_exercises[0], earlier=first)


def _asking(call: AskingCall, cells: Sequence[Cell], run: CodeRun) -> OwnAsking:
    exercise = Exercise("", "", cell=str(cells[call.cell].get("id") or ""))
    if call.function == "exercise":
        refuse_doubts(call.text)
        exercise = replace(exercise, text=call.text)
    elif call.function == "practice":
        exercise = replace(exercise, practice=call.text)
    elif call.has_key:
        raise CluedoseError("assignment.pupils_copy")
    elif not call.work:
        raise CluedoseError("assignment.nameless")
    elif call.function == "check":
        exercise = replace(exercise, task=call.task, work=call.work, text=call.text)
    else:
        whole, pupils = _keys(call, cells, run)
        exercise = replace(exercise, task=OwnTask.name, work=call.work, key=whole.packed())
        return OwnAsking(call, exercise, pupils.packed())
    exercise.questions()  # It refuses what cannot be asked.
    return OwnAsking(call, exercise)


def _keys(call: AskingCall, cells: Sequence[Cell], run: CodeRun) -> tuple[AnswerKey, AnswerKey]:
    """Return the key to mark by, and the one for the pupils' copy."""
    calls, shown = [*call.inputs, *call.hidden], len(call.inputs)
    try:
        answers = model_answers(run.checked_work(call.check), call.work, calls if shown else [])
    except CodeFault:
        raise CluedoseError("exercise.code.died") from None
    prints = fingerprints(calls, answers)
    # Tries are filed under the model, so that she can add inputs after handing it out.
    model = [ast.unparse(one) for _, one in statements_in(cells) if call.work in names_set_by(one)]
    whole = AnswerKey(short_hash(f"{call.work}{model}"), call.work, calls, prints, [*call.hints])
    return whole, replace(whole, calls=calls[:shown], fingerprints=prints[:shown])


def _named(asked: Sequence[OwnAsking], cells: Sequence[Cell]) -> list[OwnAsking]:
    """The course's exercises keep their names. Hers go by their headings, or by their order."""
    ours = {one.question_ids: one for one in all_exercises()}
    named, seen, numbers = [], set(), []
    for before, one in zip([None, *asked], asked, strict=False):
        exercise = one.exercise
        if (same := (exercise.question_ids, exercise.text, exercise.key)) in seen:
            continue
        seen.add(same)
        if known := ours.pop(exercise.question_ids, None):
            with_her_notes = replace(known, case="", text=exercise.text, work=exercise.work)
            exercise = replace(with_her_notes if known.task else known, added=False)
        else:
            heading = _last_heading(cells[before.call.cell if before else 0 : one.call.cell])
            numbered = _NUMBERED.fullmatch(heading)
            numbers.append(int(numbered[1]) if numbered else 0)
            title = numbered[2] if numbered else heading or exercise.work
            exercise = replace(exercise, id=f"own-{len(numbers)}", title=title, number=len(numbers))
        named.append(one._replace(exercise=exercise))
    if all(numbers) and len(set(numbers)) == len(numbers):
        for place, one in enumerate(named):
            if not one.exercise.lesson:
                renumbered = replace(one.exercise, number=numbers[one.exercise.number - 1])
                named[place] = one._replace(exercise=renumbered)
    return named


def _last_heading(cells: Sequence[Cell]) -> str:
    texts = (one["source"] for one in cells if one["cell_type"] == "markdown")
    headings = _HEADING.findall("\n".join(texts))
    return str(headings[-1]).strip(" *#")[:80] if headings else ""


def statements_in(cells: Sequence[Cell]) -> Iterator[tuple[int, ast.stmt]]:
    """Yield each statement at the top of a cell, with the cell's number."""
    for cell, source in enumerate(code_in(cells)):
        with suppress(*NOT_PYTHON):
            yield from [(cell, statement) for statement in python_in(source).body]


def names_set_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            nodes = (node for target in targets for node in ast.walk(target))
            return {node.id for node in nodes if isinstance(node, ast.Name)}
    return set()
