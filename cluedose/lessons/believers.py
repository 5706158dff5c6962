"""Which false beliefs a pupil seems to hold, judged by all of the pupil's first answers.

One wrong answer proves little: a guess at three buttons often fits some belief.
"""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from cluedose.lessons.beliefs import BELIEFS, Belief, fitting, led_to
from cluedose.lessons.questions.base import Answer, Question
from cluedose.lessons.results import ExerciseResult

# How a believer answers: by the belief or else rightly where it misleads, and rightly elsewhere.
_BY_BELIEF, _RIGHT_ANYWAY, _RIGHT, _SLIPS = 0.65, 0.25, 0.9, 0.1
_LEAST_ODDS = 200  # against guessing. A guesser reaches them for a belief at most once in 200.
_CLEAR_LEAD = 3  # over another belief that explains the same answers
_TYPED_GUESSES = 10


class FirstAnswer(NamedTuple):
    question: Question
    answer: Answer
    right: bool
    fits: list[Belief]


def first_answers(results: Iterable[ExerciseResult]) -> list[FirstAnswer]:
    """Return the first answer to each question about clues. Later ones follow the feedback."""
    found = []
    for result in results:
        for question in result.exercise.questions():
            tries = [tried for tried in result.tries_at(question) if tried.verdict != "hint"]
            if question.notes and tries and tries[0].answer and tries[0].verdict != "remark":
                answer, right = tries[0].answer, tries[0].verdict == "right"
                fits = [] if right else fitting(question, answer)
                found.append(FirstAnswer(question, answer, right, fits))
    return found


def beliefs_held(answers: list[FirstAnswer]) -> list[Belief]:
    """Return the beliefs that the pupil has followed twice, and in half the chances to do so."""
    odds, followed = {}, {}
    for belief in BELIEFS:
        followed[belief] = {n for n, first in enumerate(answers) if belief in first.fits}
        chances = sum(bool(led_to(belief, first.question)) for first in answers)
        if len(followed[belief]) >= max(2, chances / 2) and not _one_button(belief, answers):
            odds[belief] = prod(_odds(belief, first) for first in answers)

    def stands_out(belief: Belief) -> bool:
        own = followed[belief]
        rivals = (b for b in odds if b != belief and 2 * len(followed[b] & own) > len(own))
        return odds[belief] >= max([_LEAST_ODDS, *(_CLEAR_LEAD * odds[b] for b in rivals)])

    return [belief for belief in odds if stands_out(belief)]


def _one_button(belief: Belief, answers: list[FirstAnswer]) -> bool:
    """Return whether the pupil only seems to hold it, by pressing one button everywhere."""
    usual, *others = {first.answer for first in answers if belief in first.fits}
    offered = (first for first in answers if first.question.rows and first.question.accepts(usual))
    return not others and all(first.answer == usual for first in offered)


def _odds(belief: Belief, first: FirstAnswer) -> float:
    """Return how many times likelier this answer is from a believer than from a guesser."""
    question = first.question
    options = prod(map(len, question.rows)) if question.rows else _TYPED_GUESSES
    if question.form == "some":
        options = 2**options - 1
    wrong = led_to(belief, question)
    if first.right:
        return _SLIPS + options * (_RIGHT_ANYWAY if wrong else _RIGHT)
    return _SLIPS + (options * _BY_BELIEF / len(wrong) if belief in first.fits else 0)
