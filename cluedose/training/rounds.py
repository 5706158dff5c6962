"""A pupil's training as it is saved: rounds of tasks, each with every try. Tries are only added.

A round's file holds the questions themselves, so it opens whatever the generator makes later.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.beliefs import BELIEFS, Belief, wrong_answers
from cluedose.lessons.believers import FirstAnswer
from cluedose.lessons.questions.base import Question, short_hash
from cluedose.lessons.record import ANSWERED, Tried, is_whole, question_state
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import Format, require
from cluedose.training.drills import Drill
from cluedose.training.riddles import RIDDLES, Riddle
from cluedose.training.skills import PROOF_SKILLS, SKILLS

FOLDER = "training"
# A rule is shown beside the question. A twin follows a miss. An example comes with its answer.
# A gap is a proof with only its last step left.
Help = Literal["", "rule", "twin", "example", "gap"]
# The tutor picks the tasks of the first two as the pupil goes. The teacher gives the second.
RoundKind = Literal["own", "given", "missed", "before", "after"]
CHECK_UPS: tuple[RoundKind, ...] = ("before", "after")
_MOST_TASKS = 40


@dataclass
class TrainingTask:
    """It has a `drill`, or else it is the riddle about its skill in a form of the check-up."""

    skill: str
    drill: Drill | None = None
    riddle: str = ""
    help: Help = ""
    twin: Drill | None = None  # what to ask next, after a miss
    is_catching: bool = True  # Otherwise it is the look-alike of its pair.
    # Worked out once, so that the teacher's page need not reason about every question again.
    buttons: tuple[str, ...] = ()
    misleads: dict[Belief, str] = field(default_factory=dict)  # to which button
    tries: list[Tried] = field(default_factory=list)

    def __post_init__(self) -> None:
        require(self.skill in SKILLS and all(map(is_whole, self.tries)))
        require(self.riddle in RIDDLES if self.drill is None else not self.riddle)

    def question(self, theme: str) -> Question:
        return self.drill.question(theme) if self.drill else Riddle(self.riddle)

    @property
    def is_proof(self) -> bool:
        return self.skill in PROOF_SKILLS

    @property
    def is_evidence(self) -> bool:
        """A task with more help than the rule shows nothing of what the pupil knows."""
        return self.help in ("", "rule")

    @property
    def is_right_at_once(self) -> bool:
        """A hint counts as a miss, as it does in other tutors."""
        return question_state(self.tries) == "right"

    @property
    def last_answer(self) -> Tried | None:
        return next((one for one in reversed(self.tries) if one.verdict in ANSWERED), None)

    def first_answer(self) -> FirstAnswer | None:
        """Return it as evidence of beliefs. Only a press on one of the buttons is."""
        tried = next((one for one in self.tries if one.verdict != "hint"), None)
        if not (tried and tried.answer and self.buttons):
            return None
        fits = [belief for belief, key in self.misleads.items() if (key,) == tried.answer]
        misleads = dict.fromkeys(self.misleads, 1)
        right = tried.verdict == "right"
        return FirstAnswer(tried.answer, right, fits, misleads, self.buttons, len(self.buttons))


def task_for(skill: str, drill: Drill, help: Help = "", twin: Drill | None = None) -> TrainingTask:
    question = drill.question()
    buttons = tuple(option.key for row in question.rows for option in row)
    led = {belief: wrong_answers(belief, question) for belief in BELIEFS if buttons}
    misleads = {belief: answers[0][0] for belief, answers in led.items() if answers}
    return TrainingTask(skill, drill, help=help, twin=twin, buttons=buttons, misleads=misleads)


@dataclass
class TrainingRound:
    kind: RoundKind
    began: float  # seconds since 1970
    focus: str = ""  # the one skill to practise, or none for a mixture
    form: str = ""  # of a check-up
    on_paper: bool = False  # The teacher has typed in the answers.
    tasks: list[TrainingTask] = field(default_factory=list)
    at: int = 0  # the task on show
    is_over: bool = False

    def __post_init__(self) -> None:
        require(self.focus in ("", *SKILLS) and 0 <= self.began < 2**32)
        require(0 <= self.at < max(1, len(self.tasks)) and len(self.tasks) <= _MOST_TASKS)

    def tries(self) -> list[tuple[int, Tried]]:
        return [(number, tried) for number, task in enumerate(self.tasks) for tried in task.tries]


ROUND = Format("cluedose-training", TrainingRound, "training.file")


class SavedRound(NamedTuple):
    file: SaveFile
    round: TrainingRound


class SavedRounds(NamedTuple):
    rounds: list[SavedRound]  # the oldest first
    unreadable: int  # Those files are left as they are.


def saved_rounds(store: Store) -> SavedRounds:
    found, unreadable = [], 0
    for file in store.files(FOLDER):
        try:
            found.append(SavedRound(file, ROUND.read(file.read() or b"")))
        except CluedoseError:
            unreadable += 1
    return SavedRounds(sorted(found, key=lambda saved: saved.round.began), unreadable)


def has_given_round(rounds: Iterable[TrainingRound], skill: str) -> bool:
    """Return whether a round that the teacher gave on this skill is still to be finished."""
    return any(one.kind == "given" and one.focus == skill and not one.is_over for one in rounds)


def give_round(store: Store, skill: str) -> None:
    """Put a round on one skill first on the pupil's map, unless one is waiting there."""
    if not has_given_round((saved.round for saved in saved_rounds(store).rounds), skill):
        store.new(FOLDER).write(ROUND.write(TrainingRound("given", time.time(), skill)))


def add_rounds(store: Store, rounds: Iterable[TrainingRound]) -> None:
    """Take in rounds from elsewhere. One that has gone further replaces its own beginning."""
    own = saved_rounds(store).rounds
    for new in rounds:
        same = [saved for saved in own if _identity(saved.round) == _identity(new)]
        if any(_covers(saved.round, new) for saved in same):
            continue
        begun = next((saved.file for saved in same if _covers(new, saved.round)), None)
        text = ROUND.write(new)
        (begun or store.file(FOLDER, short_hash(text))).write(text)


def _identity(one: TrainingRound) -> tuple[object, ...]:
    return one.kind, one.began, one.focus


def _covers(longer: TrainingRound, shorter: TrainingRound) -> bool:
    return set(shorter.tries()) <= set(longer.tries()) and longer.is_over >= shorter.is_over
