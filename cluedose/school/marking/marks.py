"""The marks of a class's notebooks.

Tapped and typed answers are data. Code runs in a confined process. Both are judged here.
"""

import re
from collections.abc import Generator, Hashable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from typing import Any, Literal, NamedTuple

from cluedose.engine.notes.entries import Notes
from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise, Lesson
from cluedose.lessons.questions.base import Reply, Words
from cluedose.lessons.record import SOLVED
from cluedose.lessons.results import ExerciseResult, answer_words
from cluedose.lessons.saved_answers import judged_anew, saved_in
from cluedose.matches.pool import all_cores
from cluedose.pupil_code.handed_in import (
    NOTEBOOK,
    SCRIPT,
    Cell,
    Delivery,
    HandedIn,
    code_in,
    read_cells,
)
from cluedose.pupil_code.processes import Launcher, on_threads
from cluedose.pupil_code.program import Program
from cluedose.pupil_code.pupil_names import Submission, newest, submissions
from cluedose.school.marking import inside
from cluedose.school.marking.assignment import Assignment
from cluedose.school.marking.course import lessons_in, other_exercises
from cluedose.school.marking.running import PATIENCE, CodeRun, Judged, Setting
from cluedose.words import LANGUAGES, Listing, Phrase, say

# `missed` is right, but not at the first try. `solution` is that one was looked at first.
Outcome = Literal["right", "missed", "solution", "wrong", "untouched"]
MOST_NOTEBOOKS = 1000
_MOST_ERRORS, _MOST_REMARKS = 3, 10
_AFTER_A_CHECK = re.compile(r"^check\(.*\)$\n?", re.MULTILINE)
_JUDGING = Lock()  # questions are shared, and keep what they have worked out


class Miss(NamedTuple):
    """A wrong answer, with what the screen would reply to it."""

    asked: Words
    reply: Reply
    notes: Notes | None


@dataclass(frozen=True)
class ExerciseMark:
    exercise: Exercise
    outcome: Outcome
    reason: str = ""
    misses: Sequence[Miss] = ()

    @property
    def passed(self) -> bool:
        return self.outcome in ("right", "missed")


@dataclass(frozen=True)
class MarkedNotebook:
    file: str
    name: str
    pupil: Hashable  # two pupils may have the same name
    lessons: Sequence[Lesson] = ()
    marks: Sequence[ExerciseMark] = ()
    remarks: Sequence[str] = ()  # on the notebook as a whole

    def as_dict(self) -> dict[str, Any]:
        exercises = [
            {
                "name": mark.exercise.reported_as,
                "label": mark.exercise.label,
                "passed": mark.passed,
                "outcome": mark.outcome,
                "reason": mark.reason,
            }
            for mark in self.marks
        ]
        remarks = list(self.remarks)
        return {"file": self.file, "name": self.name, "exercises": exercises, "remarks": remarks}


class Marking:
    """What there is to mark in a delivery: each pupil's newest version of each lesson."""

    def __init__(
        self,
        delivery: Delivery,
        lang: str,
        patience: float = PATIENCE,
        assignment: Assignment | None = None,
    ) -> None:
        """With an `assignment`, its exercises count in place of the course's."""
        self._delivery, self._lang, self._patience = delivery, lang, patience
        self._assignment = assignment
        files = [one for one in delivery.work(MOST_NOTEBOOKS) if not _is_own_copy(one, assignment)]
        self._lessons = {one: _lessons_of(one, assignment) for one in files}
        work = [one for one, found in self._lessons.items() if found or one.kind == NOTEBOOK]
        self._work = set(work)
        self.left_out = [one.file for one in delivery.files if one not in self._work]
        if not work:
            raise CluedoseError("marking.no_lessons", folder=delivery.name)

        def lesson_names(one: Submission) -> Hashable:
            return tuple(lesson.name for lesson in self._lessons[one.handed_in]) or one.handed_in

        titles = _file_names(assignment.lesson.file) if assignment else []
        self.submissions = newest(submissions(work, titles), lesson_names)

    def marks(self) -> Generator[MarkedNotebook, None, None]:
        """In order, and one on each core. Closing this ends every process."""
        at_once = min(all_cores(), len(self.submissions))
        with closing(Launcher(inside.prepare)) as launcher:
            cores, is_strict = all_cores() // at_once, self._assignment is not None
            setting = Setting(launcher, self._lang, self._patience, cores, is_strict)
            mark = partial(self._mark, setting)
            yield from on_threads(mark, self.submissions, at_once, launcher.close)

    def _mark(self, setting: Setting, submission: Submission) -> MarkedNotebook:
        file, lang = submission.handed_in, self._lang
        marked = MarkedNotebook(file.file, submission.name, submission.pupil)
        try:
            marks, remarks = self._marks_and_remarks(submission, setting)
            marked = replace(marked, lessons=self._lessons[file], marks=marks)
        except CluedoseError as error:
            remarks = [error.phrase]
        if submission.older:
            remarks.append(submission.which_counts())
        return replace(marked, remarks=[remark.say(lang) for remark in remarks])

    def _marks_and_remarks(
        self, submission: Submission, setting: Setting
    ) -> tuple[list[ExerciseMark], list[Phrase]]:
        file, lang = submission.handed_in, self._lang
        cells = _cells_of(file)
        exercises = [one for lesson in self._lessons[file] for one in lesson.exercises]
        if not exercises and self._assignment:
            raise CluedoseError("assignment.other_lesson", file=self._assignment.lesson.file)
        if not exercises:
            raise CluedoseError("marking.no_lesson")
        code, saved = code_in(cells), saved_in(cells)
        marks = {one: _of_answers(one, saved, lang) for one in exercises if not one.task}
        remarks: list[Phrase] = []
        other_checks: set[int] = set()
        if in_code := [one for one in exercises if one.task]:
            beside = self._delivery.beside(file, "\n".join(code), self._work, submission.own_folder)
            program, ids = Program(file.path.name, code, beside), [cell.get("id") for cell in cells]
            with closing(CodeRun(program, ids, in_code, setting)) as run:
                marks |= {one: _of_code(one, run.judge(one), saved, lang) for one in in_code}
            remarks += list(run.stops)[:_MOST_REMARKS]
            if any(marks[one].outcome == "wrong" for one in in_code):
                remarks += run.errors[:_MOST_ERRORS]
            other_checks = run.uncounted_checks()
        for one in exercises:
            if one.added and _is_missing(one, cells, marks[one]):
                marks[one] = ExerciseMark(one, "untouched", say(lang, "marking.not_answered"))
                remarks.append(Phrase("marking.older_copy", label=one.label))
        hers = code_in(self._assignment.cells) if self._assignment else ()
        for cell, line in other_exercises(code, exercises, other_checks):
            if any(line in source for source in hers):
                continue
            remarks.append(Phrase("marking.not_marked", cell=cell + 1, code=line[:80]))
        if not saved and len(in_code) < len(exercises):
            remarks.append(
                Phrase("marking.script" if file.kind == SCRIPT else "marking.no_answers")
            )
        return [marks[one] for one in exercises], remarks


def _is_missing(exercise: Exercise, cells: Sequence[Cell], mark: ExerciseMark) -> bool:
    """Return whether the notebook has neither the exercise's cell nor any work for it."""
    sign = f'check("{exercise.task}"' if exercise.task else f'case("{exercise.case}"'
    has_cell = any(cell.get("id") == exercise.cell or sign in cell["source"] for cell in cells)
    has_work = any(f"def {exercise.work}(" in cell["source"] for cell in cells)
    return not (has_cell or has_work) and mark.outcome in ("wrong", "untouched")


def _cells_of(file: HandedIn) -> list[Cell]:
    """In a script, each check ends a cell."""
    cells = read_cells(file)
    if file.kind == NOTEBOOK:
        return cells
    ended = (_AFTER_A_CHECK.sub("\\g<0>\0", cell["source"]) for cell in cells)
    parts = [part for source in ended for part in source.split("\0") if part.strip()]
    return [{"cell_type": "code", "metadata": {}, "source": part} for part in parts]


def _is_own_copy(file: HandedIn, assignment: Assignment | None) -> bool:
    """The teacher's own copy may lie among the hand-ins."""
    if assignment is None or file.path.name != assignment.lesson.file:
        return False
    with suppress(CluedoseError):
        return file.read() == assignment.data
    return False


def _file_names(own_copy: str) -> list[str]:
    """Return what her notebook and its copies are called, which is no part of a pupil's name."""
    name = own_copy.removesuffix(NOTEBOOK)
    return [name, *(say(lang, "assignment.pupils_file", name=name) for lang in LANGUAGES)]


def _lessons_of(file: HandedIn, assignment: Assignment | None) -> list[Lesson]:
    try:
        cells = read_cells(file)
    except CluedoseError:  # which is told when it is marked
        return []
    if file.kind == SCRIPT and not any("cluedose" in cell["source"] for cell in cells):
        return []  # such as a module that a notebook imports
    if assignment is None:
        return lessons_in(cells, saved_in(cells), file.file)
    return [assignment.lesson] if assignment.is_asked_in(cells) else []


def _of_code(exercise: Exercise, judged: Judged, saved: dict[str, Any], lang: str) -> ExerciseMark:
    """Only running it makes code right. The saved tries say how the pupil got there."""
    reply = judged.reply
    if reply.right:
        try:
            state = judged_anew(saved, exercise).state
        except CluedoseError:
            state = "right"
        if state == "solution":
            return ExerciseMark(exercise, "solution", say(lang, "saved.tried.solution"))
        return ExerciseMark(exercise, "missed" if state == "missed" else "right")
    reason = " ".join(said if isinstance(said, str) else said.say(lang) for said in reply.words)
    if reply.right is None:
        return ExerciseMark(exercise, "untouched", reason)
    return ExerciseMark(exercise, "wrong", reason, [Miss("", reply, judged.notes)])


def _of_answers(exercise: Exercise, saved: dict[str, Any], lang: str) -> ExerciseMark:
    try:
        with _JUDGING:
            result = judged_anew(saved, exercise)
            misses = _misses(result, lang)
    except CluedoseError as error:
        return ExerciseMark(exercise, "wrong", error.say(lang))
    states = result.states
    if result.state in SOLVED:
        return ExerciseMark(exercise, "missed" if result.state == "missed" else "right")
    if result.state == "untouched":
        return ExerciseMark(exercise, "untouched", say(lang, "marking.not_answered"))
    solved = sum(state in SOLVED for state in states)
    reasons = [say(lang, "marking.solved", solved=solved, count=len(states))]
    for state in ("working", "solution", "untouched"):
        if numbers := [n for n, one in enumerate(states, 1) if one == state]:
            key = f"marking.questions.{state}"
            reasons.append(say(lang, key, count=len(numbers), numbers=Listing(numbers)))
    only_looked = result.state == "solution"
    return ExerciseMark(exercise, "solution" if only_looked else "wrong", " ".join(reasons), misses)


def _misses(result: ExerciseResult, lang: str) -> list[Miss]:
    """Return the latest answer to each question that is still wrong."""
    misses = []
    for number, question in enumerate(result.exercise.questions(lang)):
        answers = [tried.answer for tried in result.tries_at(question) if tried.answer]
        if result.states[number] == "working" and answers:
            slots = {"prompt": question.prompt, "answer": answer_words(question, answers[-1])}
            asked = Phrase("marking.feedback.asked", number=number + 1, **slots)
            misses.append(Miss(asked, question.judge(answers[-1]), question.notes))
    return misses
