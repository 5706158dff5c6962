"""The file of one pupil's answers to one exercise, and the rescue of a damaged one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from cluedose.lessons import earlier
from cluedose.lessons.questions.base import Answer, Question
from cluedose.lessons.tries import VERDICTS, Tried, TryVerdict
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import Format, Json, require, structure

_BROUGHT = "answers-brought"


@dataclass
class Attempt:
    answer: Answer | None = None  # the latest
    solved: bool = False  # by the pupil, before the solution was shown
    shown: bool = False  # the solution was asked for
    missed: bool = False  # a wrong answer came first

    @property
    def starred(self) -> bool:
        """Trying every answer solves a question too, but only thinking first earns the star."""
        return self.solved and not self.missed

    def count(self, answer: Answer | None, verdict: TryVerdict) -> None:
        if verdict == "solution":
            self.shown = True
        else:
            self.answer = answer
            self.missed |= verdict == "wrong" and not self.solved
            self.solved |= verdict == "right" and not self.shown


class SavedMark(NamedTuple):
    case: int
    card: str
    holder: str
    has: bool


@dataclass
class SavedAnswers:
    at: int  # the question on show
    attempts: list[Attempt]  # one for each question
    marks: list[SavedMark] = field(default_factory=list)
    tries: list[Tried] = field(default_factory=list)
    restarts: int = 0


def _from_version_1(old: Json, questions: Sequence[Question], rewritten: bool) -> Json:
    """Version 1 tells how each question went and its latest answer, but has no tries."""
    upgrade = earlier.before_rewriting if rewritten else earlier.before_splitting
    fields: Json = upgrade(old, questions)
    tries = []
    for number, attempt in enumerate(structure(fields["attempts"], list[Attempt])):
        tries += _tries_behind(attempt, number, questions[number])
    return fields | {"tries": tries}


ANSWERS = Format("cluedose-answers", SavedAnswers, "saved", 2, {1: _from_version_1})


def answers_in(stored: Any, questions: Sequence[Question], rewritten: bool = False) -> SavedAnswers:
    """Return the answers in parsed JSON, or raise Unreadable if they do not fit the questions.

    `rewritten` says that they were saved under the name that the exercise had before.
    """
    if isinstance(stored, dict):  # Outside the store, they also name their exercise.
        stored = {key: value for key, value in stored.items() if key != "exercise"}
    saved = ANSWERS.from_json(stored, questions, rewritten)
    with ANSWERS.checking():
        require(0 <= saved.at < len(questions))
        for question, attempt in zip(questions, saved.attempts, strict=True):
            require(_fits(attempt.answer, question))
        require(all(_is_try(tried, questions) for tried in saved.tries))
        require(all(_is_mark(mark, questions) for mark in saved.marks))
    return saved


def rescued_answers(text: bytes, questions: Sequence[Question]) -> SavedAnswers:
    """Return what a damaged file still tells. Its attempts and its tries fill each other's gaps."""
    found = ANSWERS.rescue(text)
    tries = [tried for tried in found.get("tries", []) if tried and _is_try(tried, questions)]
    marks = [mark for mark in found.get("marks", []) if mark and _is_mark(mark, questions)]
    restarts = found.get("restarts", max((tried.restarts for tried in tries), default=0))
    listed = found.get("attempts", [])
    if len(listed) != len(questions) and any(question.steps for question in questions):
        listed = []  # Version 1 numbered such questions in another way.
    attempts = []
    for number, question in enumerate(questions):
        own = [tried for tried in tries if tried.question == number]
        attempt = listed[number] if number < len(listed) else None
        if attempt is None or not _fits(attempt.answer, question):
            attempt = Attempt()
            for tried in own:
                if tried.restarts == restarts:
                    attempt.count(tried.answer, tried.verdict)
        attempts.append(attempt)
        for lost in _tries_behind(attempt, number, question):
            if lost.verdict not in [tried.verdict for tried in own]:
                tries.append(lost._replace(time=own[-1].time if own else 0, restarts=restarts))
    at = found.get("at", 0)
    return SavedAnswers(at if 0 <= at < len(questions) else 0, attempts, marks, tries, restarts)


def bring(store: Store, name: str, stored: Any) -> None:
    """Keep answers from elsewhere until their exercise is opened, which adds them to its own."""
    text = json.dumps(stored)
    store.file(_BROUGHT, f"{name}-{sha256(text.encode()).hexdigest()[:8]}").write(text)


def brought(store: Store, name: str) -> list[SaveFile]:
    """Return the files that wait for this exercise, the oldest first."""
    return [file for file in reversed(store.files(_BROUGHT)) if file.name.startswith(name)]


def _fits(answer: Answer | None, question: Question) -> bool:
    return answer is None or question.accepts(answer)


def _is_try(tried: Tried, questions: Sequence[Question]) -> bool:
    if not (0 <= tried.question < len(questions) and 0 <= tried.time < 2**32):
        return False
    return _fits(tried.answer, questions[tried.question])


def _is_mark(mark: SavedMark, questions: Sequence[Question]) -> bool:
    for question in questions:
        if question.case == mark.case and question.notes:
            return mark.card in question.notes.deck.cards and mark.holder in question.notes.holders
    return False


def _tries_behind(attempt: Attempt, number: int, question: Question) -> list[Tried]:
    """Return the fewest tries that explain an attempt. Their times are not known."""
    latest = attempt.answer or ()
    judged = VERDICTS[question.judge(latest).right] if question.accepts(latest) else None
    happened: dict[TryVerdict, bool] = {
        "wrong": attempt.missed,
        "right": attempt.solved,
        "solution": attempt.shown,
    }
    tries = []
    for verdict in happened:
        if happened[verdict]:
            tries.append(Tried(number, latest if verdict == judged else None, verdict, 0))
    return tries
