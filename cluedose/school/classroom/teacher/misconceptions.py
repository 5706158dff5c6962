"""Who in a class holds each false belief, whether it fades, and giving those pupils practice."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cluedose.lessons.beliefs import BELIEFS, Belief
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.training.mastery import Mastery
from cluedose.training.rounds import give_round, has_given_round

_LATEST = 6  # answers that are shown for each pupil


class BelieverRow(NamedTuple):
    pupil: Pupil
    state: Literal["stays", "fades", "gone"]
    latest: list[bool]  # for each question that could have caught the pupil, whether it was right
    has_practice_waiting: bool


class Misconception(NamedTuple):
    belief: Belief
    believers: list[BelieverRow]  # also those who no longer hold it
    answers: int  # wrong ones that fit it and no other

    @property
    def holders(self) -> list[Pupil]:
        return [row.pupil for row in self.believers if row.state != "gone"]


def misconceptions_in(session: ClassSession) -> tuple[list[Misconception], int]:
    """Return every belief, the commonest first, and how many wrong answers are unclear."""
    causes: Counter[Belief | None] = Counter()
    believers: dict[Belief, list[BelieverRow]] = {belief: [] for belief in BELIEFS}
    exercises = session.columns()
    for pupil in session.pupils():
        mastery = pupil.progress.mastery(exercises)
        wrong = (first.fits for first in mastery.answers if not first.right)
        causes.update(fits[0] if len(fits) == 1 else None for fits in wrong)
        for belief in mastery.beliefs_found:
            believers[belief].append(_row(pupil, mastery, belief))
    found = [Misconception(belief, believers[belief], causes[belief]) for belief in BELIEFS]
    found.sort(key=lambda one: (-len(one.holders), -len(one.believers), -one.answers))
    return found, causes[None]


def _row(pupil: Pupil, mastery: Mastery, belief: Belief) -> BelieverRow:
    latest = [first.right for first in mastery.answers if first.misleads.get(belief)][-_LATEST:]
    waits = has_given_round(pupil.progress.rounds(), belief)
    if not mastery.holds(belief):
        return BelieverRow(pupil, "gone", latest, waits)
    return BelieverRow(pupil, "fades" if latest[-2:] == [True, True] else "stays", latest, waits)


def give_practice(session: ClassSession, pupils: Iterable[Pupil], skill: str) -> None:
    """Put a round on each pupil's map, and send them to it. It waits for one who is absent."""
    pupils = list(pupils)
    for pupil in pupils:
        give_round(pupil.store, skill)
    session.steering.send({pupil.id: "training.ipynb" for pupil in pupils})
