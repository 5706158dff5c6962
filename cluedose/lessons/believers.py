"""Which false beliefs a pupil seems to hold, judged by all of the pupil's first answers.

One wrong answer proves little: a guess at three buttons often fits some belief.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import prod
from typing import NamedTuple

from cluedose.lessons.beliefs import BELIEFS, Belief, fitting, led_to
from cluedose.lessons.questions.base import Answer, Question
from cluedose.lessons.record import Tried
from cluedose.lessons.results import ExerciseResult

# How a believer answers: by the belief or else rightly where it misleads, and rightly elsewhere.
_BY_BELIEF, _RIGHT_ANYWAY, _RIGHT, _SLIPS = 0.65, 0.25, 0.9, 0.1
_LEAST_ODDS = 200  # against guessing. A guesser reaches them for a belief at most once in 200.
_CLEAR_LEAD = 3  # over another belief that explains the same answers
_TYPED_GUESSES = 10
# These lead to the same button in all their questions, so only other questions can tell.
_ONE_BUTTON_BELIEFS = ("equally_likely", "count_is_chance")


class FirstAnswer(NamedTuple):
    """All that is needed of an answer and its question, so that nothing is worked out again."""

    answer: Answer
    right: bool
    fits: list[Belief]
    misleads: Mapping[Belief, int]  # to how many wrong answers each belief leads here
    buttons: tuple[str, ...]  # those that answer with one press
    possible: int  # how many answers a guesser has to choose from


def first_answer(question: Question, answer: Answer, right: bool) -> FirstAnswer:
    fits = [] if right else fitting(question, answer)
    misleads = {belief: len(led_to(belief, question)) for belief in BELIEFS}
    single = [*question.rows[0]] if question.form == "one" and question.rows else []
    buttons = tuple(option.key for option in (*single, question.instead) if option)
    possible = prod(map(len, question.rows)) if question.rows else _TYPED_GUESSES
    if question.form == "some":
        possible = 2**possible - 1
    return FirstAnswer(answer, right, fits, misleads, buttons, possible)


def first_tries(results: Iterable[ExerciseResult]) -> Iterator[tuple[Question, Tried]]:
    """Yield the first answer to each question about clues. Later ones follow the feedback."""
    for result in results:
        if result.exercise.task:
            continue
        for question in result.exercise.questions():
            tries = [tried for tried in result.tries_at(question) if tried.verdict != "hint"]
            is_judged = tries and tries[0].answer and tries[0].verdict in ("right", "wrong")
            if is_judged and question.notes and question.form != "proof":
                yield question, tries[0]


def beliefs_held(answers: list[FirstAnswer]) -> list[Belief]:
    """Return the beliefs that the pupil has followed twice, and in half the chances to do so."""
    odds, followed = {}, {}
    for belief in BELIEFS:
        followed[belief] = {n for n, first in enumerate(answers) if belief in first.fits}
        chances = sum(bool(first.misleads.get(belief)) for first in answers)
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
    offered = [first for first in answers if usual[0] in first.buttons]
    if belief in _ONE_BUTTON_BELIEFS:
        offered = answers
    return not others and bool(offered) and all(first.answer == usual for first in offered)


def _odds(belief: Belief, first: FirstAnswer) -> float:
    """Return how many times likelier this answer is from a believer than from a guesser."""
    wrong = first.misleads.get(belief, 0)
    if first.right:
        return _SLIPS + first.possible * (_RIGHT_ANYWAY if wrong else _RIGHT)
    return _SLIPS + (first.possible * _BY_BELIEF / wrong if belief in first.fits else 0)
