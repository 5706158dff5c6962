"""What the class gets wrong, from every pupil's first answers."""

from collections import Counter
from typing import NamedTuple

from cluedose.lessons.beliefs import BELIEFS, Belief
from cluedose.lessons.believers import beliefs_held, first_answers
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession


class Misconception(NamedTuple):
    belief: Belief
    pupils: list[str]  # who seem to hold it
    answers: int  # wrong ones that fit it and no other


class _PupilErrors(NamedTuple):
    stamp: object
    held: list[Belief]
    causes: Counter[Belief | None]  # of the wrong answers; None where it is unclear


class Misconceptions:
    """A pupil is looked at again only after answering."""

    def __init__(self, session: ClassSession) -> None:
        self._session = session
        self._pupils: dict[Pupil, _PupilErrors] = {}

    def tally(self) -> tuple[list[Misconception], int]:
        """Every belief, the commonest first, and how many wrong answers are unclear."""
        pupils = self._session.pupils()
        errors_of = self._pupils = {pupil: self._errors_of(pupil) for pupil in pupils}
        causes = sum((errors.causes for errors in errors_of.values()), Counter[Belief | None]())
        found = [
            Misconception(b, [pupils[m] for m in pupils if b in errors_of[m].held], causes[b])
            for b in BELIEFS
        ]
        return sorted(found, key=lambda one: (-len(one.pupils), -one.answers)), causes[None]

    def _errors_of(self, pupil: Pupil) -> _PupilErrors:
        exercises = self._session.exercises
        stamp, kept = (pupil.progress.version, list(exercises)), self._pupils.get(pupil)
        if kept and kept.stamp == stamp:
            return kept
        answers = first_answers(map(pupil.progress.result, exercises))
        wrong = (first.fits for first in answers if not first.right)
        causes = Counter(fits[0] if len(fits) == 1 else None for fits in wrong)
        return _PupilErrors(stamp, beliefs_held(answers), causes)
