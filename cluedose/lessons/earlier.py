"""Answers in versions 1 and 2, which filed them under a hash of their exercise's whole text.

Such a file only numbers its questions, so it is read together with that text. `released.json` has
the course's texts as they were released, and never changes.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from cluedose.lessons.questions.base import Answer, Question, short_hash
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.record import (
    VERDICTS,
    AnswerRecord,
    QuestionVisit,
    RecordEntry,
    SavedMark,
    Tried,
    TryVerdict,
    attempt_at,
    fits,
    is_whole,
    record_of,
    since_restart,
)
from cluedose.store.formats import Format, Json, require, structure


class OldExercise(NamedTuple):
    """What the numbers in an old file stand for."""

    questions: Sequence[Question]
    rewritten: bool = False  # Its first case had other cards then.


@dataclass
class _Attempt:
    answer: Answer | None = None  # the latest
    solved: bool = False
    shown: bool = False
    missed: bool = False


class _Mark(NamedTuple):
    case: int
    card: str
    holder: str
    has: bool


class _Try(NamedTuple):
    question: int
    answer: Answer | None
    verdict: Literal["right", "wrong", "remark", "solution"]
    time: float
    restarts: int = 0


@dataclass
class _Version2:
    at: int
    attempts: list[_Attempt]
    marks: list[_Mark] = field(default_factory=list)
    tries: list[_Try] = field(default_factory=list)
    restarts: int = 0


_VERSION_2 = Format("cluedose-answers", _Version2, "saved", 2)


@cache
def _released() -> dict[str, Json]:
    text = (files("cluedose.lessons") / "released.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def old_names(questions: Sequence[Question], source: str) -> list[str]:
    """Return the names of the old files that may hold answers to an exercise's questions."""
    ids = {question.id for question in questions}
    names = [name for name, old in _released().items() if ids & set(old["questions"])]
    return list(dict.fromkeys([*names, short_hash(source)]))


def replaced_names(present: Collection[str]) -> set[str]:
    """Return the old files that a later one among these has taken up already."""
    return {name for name, old in _released().items() if old.get("rewritten_as") in present}


def old_exercise(name: str, questions: Sequence[Question] = ()) -> OldExercise:
    """Return the released exercise of this name, or else one with the questions given."""
    old = _released().get(name)
    if old is None:
        return OldExercise(questions)
    if "practice" in old:
        return OldExercise(scenes_of(old["practice"]))
    if "rewritten_as" in old:
        return old_exercise(old["rewritten_as"])._replace(rewritten=True)
    return OldExercise(questions_in(old["text"]))


def from_version_1(old: Json, exercise: OldExercise) -> Json:
    if exercise.rewritten:
        return _without_first_case(old, exercise.questions)
    return _with_proofs_split(old, exercise.questions)


def _without_first_case(old: Any, questions: Sequence[Question]) -> Json:
    """The stars stay. What was typed and marked in the first case was about other cards."""
    attempts = []
    for question, attempt in zip(questions, old["attempts"], strict=True):
        attempts.append(attempt | {"answer": None} if question.case == 0 else attempt)
    return {**old, "attempts": attempts, "marks": [mark for mark in old["marks"] if mark[0] != 0]}


def _with_proofs_split(old: Any, questions: Sequence[Question]) -> Json:
    """Proofs with only clues between them were once one question. Each gets how that one went."""
    numbers_then = [0]
    for first, second in pairwise(questions):
        were_one = first.steps and second.steps and first.case == second.case
        numbers_then.append(numbers_then[-1] if were_one else numbers_then[-1] + 1)
    if len(old["attempts"]) != numbers_then[-1] + 1:
        return dict(old)
    attempts = []
    for number in numbers_then:
        attempt = old["attempts"][number]
        attempts.append(attempt if numbers_then.count(number) == 1 else attempt | {"answer": None})
    return {**old, "attempts": attempts, "at": numbers_then.index(old["at"])}


def from_version_2(fields: Json, exercise: OldExercise) -> Json:
    old, questions = structure(fields, _Version2), exercise.questions
    require(0 <= old.at < len(questions) == len(old.attempts))
    require(all(0 <= tried.question < len(questions) for tried in old.tries))
    require({mark.case for mark in old.marks} <= {question.case for question in questions})
    for question, attempt in zip(questions, old.attempts, strict=True):
        require(attempt.answer is None or question.accepts(attempt.answer))
    return vars(AnswerRecord(*_parts(old, questions)))


def rescued(text: bytes, exercise: OldExercise) -> AnswerRecord:
    """Return what a damaged old file still tells. Its attempts and tries fill each other's gaps."""
    found, questions = _VERSION_2.rescue(text), exercise.questions
    by_id = {question.id: question for question in questions}
    tries = []
    for tried in found.get("tries", []):
        if not (tried and 0 <= tried.question < len(questions) and 0 <= tried.time < 2**32):
            continue
        if tried.answer is None or questions[tried.question].accepts(tried.answer):
            tries.append(tried)
    listed = found.get("attempts", [])
    if len(listed) != len(questions) and any(question.steps for question in questions):
        listed = []  # Version 1 numbered such questions in another way.
    attempts = []
    for question, attempt in zip(questions, listed, strict=False):
        is_usable = attempt and (attempt.answer is None or question.accepts(attempt.answer))
        attempts.append(attempt if is_usable else _Attempt())
    marks = [mark for mark in found.get("marks", []) if mark]
    old = _Version2(found.get("at", -1), attempts, marks, tries, found.get("restarts", 0))
    entries: list[RecordEntry] = [entry for part in _parts(old, questions) for entry in part]
    return record_of(one for one in entries if is_whole(one) and fits(one, by_id[one.question]))


def _parts(
    old: _Version2, questions: Sequence[Question]
) -> tuple[list[Tried], list[SavedMark], list[QuestionVisit]]:
    tries, marks, visits = [], [], []
    first_of_case: dict[int, str] = {}
    for number, question in enumerate(questions):
        first_of_case.setdefault(question.case, question.id)
        own = _with_restarts([one for one in old.tries if one.question == number], question, old)
        attempt = old.attempts[number] if number < len(old.attempts) else _Attempt()
        tries += _explaining(attempt, own, question)
        if number == old.at:
            visits.append(QuestionVisit(question.id, 0))
    for case, card, holder, has in old.marks:
        if case in first_of_case:
            marks.append(SavedMark(first_of_case[case], card, holder, has, 0))
    return tries, marks, visits


def _with_restarts(own: list[_Try], question: Question, old: _Version2) -> list[Tried]:
    """Version 2 counted the restarts. Each gets the time of the try before it."""
    tries = []
    later_counts = [*(tried.restarts for tried in own[1:]), old.restarts]
    for tried, later_count in zip(own, later_counts, strict=False):
        tries.append(Tried(question.id, tried.answer, tried.verdict, tried.time))
        if later_count > tried.restarts:
            tries.append(Tried(question.id, None, "restart", tried.time))
    return tries


def _explaining(attempt: _Attempt, known: list[Tried], question: Question) -> list[Tried]:
    """Return the known tries, and the fewest more that explain how the question stood."""
    tries = list(known)
    time = tries[-1].time if tries else 0
    recorded = {tried.verdict for tried in since_restart(tries)}
    happened: dict[TryVerdict, bool] = {
        "wrong": attempt.missed,
        "right": attempt.solved,
        "solution": attempt.shown,
    }
    for verdict, did_happen in happened.items():
        if did_happen and verdict not in recorded:
            tries.append(Tried(question.id, None, verdict, time))
    if attempt.answer is None or attempt.answer == attempt_at(tries).answer:
        return tries
    latest = Tried(
        question.id, attempt.answer, VERDICTS[question.judge(attempt.answer).right], time
    )
    answers = [tried for tried in tries if tried.verdict != "solution"]
    if answers and answers[-1] == latest._replace(answer=None):
        tries[tries.index(answers[-1])] = latest
    else:
        tries.append(latest)
    return tries
