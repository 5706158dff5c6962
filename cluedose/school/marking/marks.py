"""The marks of a folder of notebooks.

Tapped and typed answers are data, and are judged here. Code is judged in a process of its own.
"""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal

from cluedose.errors import CluedoseError
from cluedose.lessons.saved_answers import judged_anew, saved_in
from cluedose.matches.venue import all_cores
from cluedose.pupil_code.handed_in import HandedIn, read_cells
from cluedose.school.marking.course import Assignment, Lesson, lessons, lessons_in, questions_of
from cluedose.school.marking.running import CodeRun, Limits
from cluedose.words import Listing, say

# `missed` is right, but not at the first try. `solution` is that one was looked at first.
Outcome = Literal["right", "missed", "solution", "wrong", "untouched"]
_MOST_ERRORS = 3
_JUDGING = Lock()  # questions are shared, and keep what they have worked out


@dataclass(frozen=True)
class ExerciseMark:
    assignment: Assignment
    outcome: Outcome
    reason: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome in ("right", "missed")


@dataclass(frozen=True)
class MarkedNotebook:
    file: str
    lessons: Sequence[Lesson] = ()
    marks: Sequence[ExerciseMark] = ()
    remarks: Sequence[str] = ()  # on the notebook as a whole

    def as_dict(self) -> dict[str, Any]:
        exercises = [
            {
                "name": mark.assignment.name,
                "label": mark.assignment.label,
                "passed": mark.passed,
                "outcome": mark.outcome,
                "reason": mark.reason,
            }
            for mark in self.marks
        ]
        return {"file": self.file, "exercises": exercises, "remarks": list(self.remarks)}


def mark_all(
    files: Sequence[HandedIn], lang: str, patience: float
) -> Generator[MarkedNotebook, None, None]:
    """In order, and one on each core. Closing this ends every process."""
    lessons()
    at_once = min(all_cores(), len(files))
    limits = Limits(patience, all_cores() // at_once)
    threads = ThreadPoolExecutor(at_once, "cluedose-mark")
    try:
        for job in [threads.submit(mark_one, file, lang, limits) for file in files]:
            while not job.done():
                wait([job], timeout=0.2)  # an endless wait would be deaf to Ctrl-C on Windows
            yield job.result()
    finally:
        limits.interrupted.set()
        threads.shutdown(cancel_futures=True)


def mark_one(file: HandedIn, lang: str, limits: Limits) -> MarkedNotebook:
    try:
        cells = read_cells(file)
    except CluedoseError as error:
        return MarkedNotebook(file.file, remarks=[error.say(lang)])
    saved = saved_in(cells)
    if not (found := lessons_in(cells, saved, file.file)):
        return MarkedNotebook(file.file, remarks=[say(lang, "marking.no_lesson")])
    assignments = [one for lesson in found for one in lesson.assignments]
    code = [cell["source"] if cell["cell_type"] == "code" else "" for cell in cells]
    run = CodeRun(code, lang, limits)
    run.judge([one for one in assignments if one.is_code])
    marks = [
        _of_code(one, *run.verdicts[one.name]) if one.is_code else _of_answers(one, saved, lang)
        for one in assignments
    ]
    remarks = list(run.stops)
    if any(mark.assignment.is_code and mark.outcome == "wrong" for mark in marks):
        remarks += run.errors[:_MOST_ERRORS]
    if not saved and not all(one.is_code for one in assignments):
        remarks.append(say(lang, "marking.no_answers"))
    return MarkedNotebook(file.file, found, marks, remarks)


def _of_code(assignment: Assignment, right: bool | None, words: str) -> ExerciseMark:
    if right:
        return ExerciseMark(assignment, "right")
    return ExerciseMark(assignment, "untouched" if right is None else "wrong", words)


def _of_answers(assignment: Assignment, saved: dict[str, Any], lang: str) -> ExerciseMark:
    name = next((name for name in reversed(saved) if name in assignment.saved_as()), None)
    if name is None:
        return ExerciseMark(assignment, "untouched", say(lang, "marking.not_answered"))
    try:
        with _JUDGING:
            states = judged_anew(saved[name], questions_of(assignment.saved_as()[name]))
    except CluedoseError as error:
        return ExerciseMark(assignment, "wrong", error.say(lang))
    if set(states) <= {"right", "missed"}:
        return ExerciseMark(assignment, "missed" if "missed" in states else "right")
    if set(states) == {"untouched"}:
        return ExerciseMark(assignment, "untouched", say(lang, "marking.not_answered"))
    solved = states.count("right") + states.count("missed")
    reasons = [say(lang, "marking.solved", solved=solved, count=len(states))]
    for state in ("working", "solution", "untouched"):
        if numbers := [n for n, one in enumerate(states, 1) if one == state]:
            key = f"marking.questions.{state}"
            reasons.append(say(lang, key, count=len(numbers), numbers=Listing(numbers)))
    only_looked = set(states) <= {"right", "missed", "solution"}
    return ExerciseMark(assignment, "solution" if only_looked else "wrong", " ".join(reasons))
