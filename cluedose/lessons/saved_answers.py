"""What a saved notebook holds of an exercise: the answers in words, and as data to judge anew."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.lessons.answers_file import as_json, is_old, record_in
from cluedose.lessons.course import Exercise
from cluedose.lessons.questions.base import Question, Words
from cluedose.lessons.record import (
    ANSWERED,
    ID,
    VERDICTS,
    AnswerRecord,
    Tried,
    in_earnest,
    joined,
)
from cluedose.lessons.results import ExerciseResult, answer_words
from cluedose.lessons.session import ExerciseSession
from cluedose.pictures.markup import join, tag
from cluedose.store.formats import DAMAGE
from cluedose.words import Phrase, say

MEDIA_TYPE = "application/vnd.cluedose.answers+json"


def output_of(session: ExerciseSession, lang: str) -> dict[str, Any]:
    """Return the data of a cell's output. It tells what the pupil did, and gives nothing away."""
    lines = list(_lines(session, lang))
    html = join(tag("p", join(line.split("\n"), tag("br"))) for line in lines)
    output = {
        "text/plain": "\n".join(lines),
        "text/html": str(
            tag("div", html, "cd-saved-answers tex2jax_ignore mathjax_ignore", lang=lang)
        ),
    }
    if session.record.tries:
        return output | {MEDIA_TYPE: portable(session)}
    return output


def portable(session: ExerciseSession) -> dict[str, Any]:
    """Return the exercise's tries with its name, and without the notepad's marks."""
    questions = {question.id: question for question in session.questions}
    tries = []
    for tried in session.record.tries:
        if tried.verdict == "right" and tried.answer is None:  # Version 1 did not keep them all.
            tried = tried._replace(answer=questions[tried.question].solve())
        tries.append(tried)
    return as_json(AnswerRecord(tries)) | {"exercise": session.name}


def _lines(session: ExerciseSession, lang: str) -> Iterator[str]:
    if verdict := session.code_verdict:
        state = {True: "right", False: "wrong", None: "untouched"}[verdict.right]
        words = [session.question.prompt, Phrase(f"saved.code.{state}"), *verdict.words]
        yield "\n".join(_said(sentence, lang) for sentence in words)
        return
    solved = sum(attempt.solved for attempt in session.attempts)
    yield say(lang, "saved.score", solved=solved, count=len(session.attempts))
    if session.record.tries:
        for number, question in enumerate(session.questions, 1):
            tries = in_earnest(session.record.tries_at(question))
            told = [_told(question, tried).say(lang) for tried in tries]
            heading = f"{number}. {question.prompt.say(lang)}"
            yield "\n   ".join([heading, *(told or [say(lang, "saved.no_answer")])])


def _told(question: Question, tried: Tried) -> Phrase:
    return Phrase(
        f"saved.tried.{tried.verdict}", answer=answer_words(question, tried.answer) or "…"
    )


def _said(words: Words, lang: str) -> str:
    return words if isinstance(words, str) else words.say(lang)


def saved_in(cells: Sequence[Any]) -> dict[str, Any]:
    """Return the answers in a notebook, by exercise. Of a cell and its copy, the later counts."""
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
    return {name: saved for name, saved in latest.items() if ID.fullmatch(name)}


def latest_try(saved: Any) -> float:
    """Return its time, which stands in the same place in every version that has one, or 0."""
    with suppress(*DAMAGE):
        return float(saved["tries"][-1][3])
    return 0


def judged_anew(saved: Mapping[str, Any], exercise: Exercise) -> ExerciseResult:
    """Return the result by a notebook's answers alone. Their saved verdicts count for nothing.

    The notebook may ask the questions in other words, or in an exercise with others added.
    Only earlier code keeps its verdict, since no more than a part of it is saved.
    """
    questions = {question.id: question for question in exercise.questions()}
    record = AnswerRecord()
    for name, stored in saved.items():
        is_own = name in exercise.files or name in exercise.screen_names
        try:
            if is_own or not is_old(stored):
                record = joined(record, record_in(stored, name, exercise.questions()))
        except CluedoseError:
            if is_own:
                raise
    tries = []
    for tried in record.about(questions).tries:
        if tried.verdict in ANSWERED and not exercise.task:
            right = bool(tried.answer) and questions[tried.question].judge(tried.answer or ()).right
            tried = tried._replace(verdict=VERDICTS[right])
        tries.append(tried)
    return ExerciseResult(exercise, tuple(tries), opened=bool(tries))
