"""What a saved notebook holds of an exercise: the answers in words, and as data to judge anew."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from cluedose.lessons.answers_file import ANSWERS, SavedAnswers, answers_in
from cluedose.lessons.questions.base import Answer, Question, Words
from cluedose.lessons.results import answer_words
from cluedose.lessons.session import ExerciseSession
from cluedose.lessons.tries import (
    MOST_TRIES,
    VERDICTS,
    State,
    Tried,
    in_earnest,
    question_state,
)
from cluedose.pictures.markup import join, tag
from cluedose.store.formats import DAMAGE, require
from cluedose.words import Phrase, say

MEDIA_TYPE = "application/vnd.cluedose.answers+json"


def output_of(session: ExerciseSession, lang: str) -> dict[str, Any]:
    """The data of a cell's output. It has no hint and no solution, only what the pupil said."""
    lines = list(_lines(session, lang))
    html = join(tag("p", join(line.split("\n"), tag("br"))) for line in lines)
    output = {
        "text/plain": "\n".join(lines),
        "text/html": str(
            tag("div", html, "cd-saved-answers tex2jax_ignore mathjax_ignore", lang=lang)
        ),
    }
    return output | ({MEDIA_TYPE: portable(session)} if session.tries else {})


def portable(session: ExerciseSession) -> dict[str, Any]:
    """Return the file of answers with its exercise's name, and without the notepad's marks."""
    tries = [  # version 1 did not keep every right answer
        tried._replace(answer=session.questions[tried.question].solve())
        if tried.verdict == "right" and tried.answer is None
        else tried
        for tried in session.tries
    ]
    changed = {"exercise": session.name, "at": 0, "marks": [], "tries": tries}
    return dict(json.loads(json.dumps(json.loads(session.dump()) | changed)))


def _lines(session: ExerciseSession, lang: str) -> Iterator[str]:
    if verdict := session.code_verdict:
        state = {True: "right", False: "wrong", None: "untouched"}[verdict.right]
        words = [session.question.prompt, Phrase(f"saved.code.{state}"), *verdict.words]
        yield "\n".join(_said(sentence, lang) for sentence in words)
        return
    solved = sum(attempt.solved for attempt in session.attempts)
    yield say(lang, "saved.score", solved=solved, count=len(session.attempts))
    if session.tries:
        saved = answers_in(portable(session), session.questions)
        asked = zip(session.questions, _latest_rounds(saved), strict=True)
        for number, (question, tries) in enumerate(asked, 1):
            told = [f"   {_told(question, tried).say(lang)}" for tried in in_earnest(tries)]
            if tries and tries[0].restarts:
                told.insert(0, f"   {say(lang, 'saved.started_over')}")
            told = told or [f"   {say(lang, 'saved.no_answer')}"]
            yield "\n".join([f"{number}. {question.prompt.say(lang)}", *told])


def _told(question: Question, tried: Tried) -> Phrase:
    return Phrase(
        f"saved.tried.{tried.verdict}", answer=answer_words(question, tried.answer) or "…"
    )


def _said(words: Words, lang: str) -> str:
    return words if isinstance(words, str) else words.say(lang)


def _latest_rounds(saved: SavedAnswers) -> Iterator[list[Tried]]:
    """Each question's tries since "Start over"."""
    for number, attempt in enumerate(saved.attempts):
        wiped = attempt.answer is None and not (attempt.solved or attempt.shown)
        own = [tried for tried in saved.tries if tried.question == number and not wiped]
        yield [tried for tried in own if tried.restarts == own[-1].restarts]


def saved_in(cells: Sequence[Any]) -> dict[str, Any]:
    """The data in a notebook's outputs, by exercise. Of a cell and its copy, the later counts."""
    found = []
    for cell in cells:
        with suppress(*DAMAGE):
            for output in cell["outputs"]:
                if saved := output.get("data", {}).get(MEDIA_TYPE):
                    found.append(saved)
    return by_exercise(found)


def by_exercise(found: list[Any]) -> dict[str, Any]:
    named = (saved for saved in found if isinstance(saved, dict))
    latest = {str(saved.get("exercise")): saved for saved in sorted(named, key=latest_try)}
    return {name: saved for name, saved in latest.items() if re.fullmatch("[0-9a-f]{20}", name)}


def latest_try(saved: Any) -> tuple[float, ...]:
    with suppress(*DAMAGE):
        return float(saved["tries"][-1][3]), float(saved["restarts"])
    return ()


def judged_anew(saved: Any, questions: Sequence[Question]) -> list[State]:
    """How each question went, by the answers alone. Their saved verdicts count for nothing."""
    answers = answers_in(saved, questions)
    with ANSWERS.checking():
        require(len(answers.tries) <= MOST_TRIES * len(questions))
    rounds = _latest_rounds(answers)
    return [_state(question, tries) for question, tries in zip(questions, rounds, strict=True)]


def _state(question: Question, tries: list[Tried]) -> State:
    def verdict(answer: Answer | None) -> Any:
        return "wrong" if answer is None else VERDICTS[question.judge(answer).right]

    state = question_state(
        t if t.verdict == "solution" else t._replace(verdict=verdict(t.answer)) for t in tries
    )
    return "missed" if state == "right" and tries[0].restarts else state
