"""What a pupil has shown of each skill, by Bayesian knowledge tracing (Corbett and Anderson, 1995).

A skill is known or not. Each answer makes one or the other likelier, and is a chance
to learn it. The four numbers are set by judgement, and have not been fitted to real pupils.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from cluedose.engine.deduction.ladder import TOP
from cluedose.lessons.beliefs import BELIEFS, Belief, led_to
from cluedose.lessons.believers import FirstAnswer, beliefs_held, first_answer, first_tries
from cluedose.lessons.course import all_exercises
from cluedose.lessons.questions.base import Answer, Question, proof_of
from cluedose.lessons.questions.logic import Claim
from cluedose.lessons.results import ExerciseResult, result_of
from cluedose.store.files import Store
from cluedose.training.rounds import CHECK_UPS, TrainingRound, TrainingTask
from cluedose.training.skills import SKILLS

KNOWN_AT_FIRST, LEARNS, SLIPS = 0.1, 0.1, 0.1
GUESSES, GUESSES_A_PROOF = 0.4, 0.1  # One of three buttons is a third, and pupils guess shrewdly.
MASTERED = 0.95
_LATELY = 6  # answers. A belief is looked for only when one of them fits it.
_SUREST = 0.99  # so that a miss long afterwards still counts
# In enough questions, luck gives any run of right answers. So the pupil's answers as a whole must
# once have been 20 times likelier from somebody who reasons than from a guesser. By Ville's
# inequality, at most one guesser in 20 ever gets there.
_ODDS_AGAINST_GUESSING, _REASONER_IS_RIGHT = 20, 0.75


@dataclass
class SkillRecord:
    known: float = KNOWN_AT_FIRST  # the chance that the pupil knows it
    most_known: float = KNOWN_AT_FIRST
    rights: list[bool] = field(default_factory=list)  # of the answers given on their own
    run: list[Answer] = field(default_factory=list)  # the right answers since the last miss
    is_mastered: bool = False
    was_mastered: bool = False
    reviews: int = 0  # right answers since it was mastered
    tasks: list[TrainingTask] = field(default_factory=list)
    last_place: int = -1  # of its latest task, among the tasks on all skills
    last_time: float = 0

    @property
    def fill(self) -> float:
        """How full its bar is on the pupil's map. It never goes down."""
        if self.was_mastered:
            return 1
        return min(0.9, (self.most_known - KNOWN_AT_FIRST) / (MASTERED - KNOWN_AT_FIRST))


class Mastery:
    """It is told of a pupil's work in the order in which it was done."""

    def __init__(self) -> None:
        self.skills = {skill: SkillRecord() for skill in SKILLS}
        self.tasks_done = 0
        self.answers: list[FirstAnswer] = []
        self.beliefs_found: list[Belief] = []  # at any time, also if they have faded since
        self.suspected: list[Belief] = []  # Each fits a wrong answer, and the latest is last.
        self._odds, self._judged, self._has_reasoned = 0.0, 0, False

    def holds(self, belief: Belief) -> bool:
        return belief in self.beliefs_found and not self.skills[belief].is_mastered

    def add_task(self, task: TrainingTask) -> None:
        skill = self.skills[task.skill]
        skill.tasks.append(task)
        skill.last_place, skill.last_time = self.tasks_done, task.tries[-1].time
        self.tasks_done += 1
        if first := task.first_answer():
            self._add_first_answer(first)
        if task.is_evidence:
            answer = task.last_answer.answer if task.last_answer else None
            guess = GUESSES_A_PROOF if task.is_proof else GUESSES
            self._weigh(task.is_right_at_once, GUESSES_A_PROOF if task.is_proof else 1 / 3)
            self._trace(skill, task.is_right_at_once, answer or (), guess)
            if task.is_catching:  # Even a believer gets the look-alikes right.
                skill.most_known = max(skill.most_known, skill.known)

    def add_lesson_answer(self, question: Question, answer: Answer, right: bool) -> None:
        first = first_answer(question, answer, right)
        self._add_first_answer(first)
        self._weigh(right, 1 / min(3, first.possible))
        for name in _skills_in(question):
            # A wrong answer that some other belief explains says nothing of this one.
            if right or name in first.fits or name not in BELIEFS:
                self._trace(skill := self.skills[name], right, answer, GUESSES)
                skill.most_known = max(skill.most_known, skill.known)

    def _add_first_answer(self, first: FirstAnswer) -> None:
        self.answers.append(first)
        self.suspected = [*(b for b in self.suspected if b not in first.fits), *first.fits]
        lately = {belief for one in self.answers[-_LATELY:] for belief in one.fits}
        if lately - set(self.beliefs_found):
            for belief in beliefs_held(self.answers):
                if belief not in self.beliefs_found:
                    self.beliefs_found.append(belief)
                    self.skills[belief].is_mastered = False

    def _weigh(self, right: bool, guess: float) -> None:
        """A pupil may begin to reason at any answer. The weights of those moments add up to 1."""
        self._judged += 1
        self._odds += 1 / (self._judged * (self._judged + 1))
        if right:
            self._odds *= _REASONER_IS_RIGHT / guess
        else:
            self._odds *= (1 - _REASONER_IS_RIGHT) / (1 - guess)
        self._odds = min(self._odds, _ODDS_AGAINST_GUESSING)
        self._has_reasoned |= self._odds == _ODDS_AGAINST_GUESSING

    def _trace(self, skill: SkillRecord, right: bool, answer: Answer, guess: float) -> None:
        if_known = skill.known * (1 - SLIPS if right else SLIPS)
        if_not = (1 - skill.known) * (guess if right else 1 - guess)
        known = if_known / (if_known + if_not)
        skill.known = min(_SUREST, known + (1 - known) * LEARNS)
        skill.rights.append(right)
        skill.run = [*skill.run, answer] if right else []
        skill.reviews = skill.reviews + 1 if skill.is_mastered and right else 0
        # One button pressed again and again shows nothing, however often it is right.
        is_varied = len(set(skill.run)) > 1
        skill.is_mastered = skill.known >= MASTERED and is_varied and self._has_reasoned
        skill.was_mastered |= skill.is_mastered


def mastery_of(rounds: Iterable[TrainingRound], results: Iterable[ExerciseResult]) -> Mastery:
    """Return what the training and the lessons show. The check-up is kept apart, as a measure."""
    work: list[tuple[float, TrainingTask | tuple[Question, Answer, bool]]] = []
    for one in rounds:
        if one.kind not in CHECK_UPS:
            work += [(task.tries[0].time, task) for task in one.tasks if is_finished(task)]
    for question, tried in first_tries(results):
        work.append((tried.time, (question, tried.answer or (), tried.verdict == "right")))
    mastery = Mastery()
    for _, done in sorted(work, key=lambda pair: pair[0]):
        if isinstance(done, TrainingTask):
            mastery.add_task(done)
        else:
            mastery.add_lesson_answer(*done)
    return mastery


def lesson_results(store: Store) -> list[ExerciseResult]:
    """Return the results that can show a skill. With no answers saved, no case is read."""
    exercises = all_exercises() if store.files("answers") else []
    return [result_of(store, exercise) for exercise in exercises if not exercise.task]


def is_finished(task: TrainingTask) -> bool:
    """A proof goes on after a wrong step. Any other task takes one answer."""
    endings = ("right", "solution") if task.is_proof else ("right", "wrong", "solution")
    return any(tried.verdict in endings for tried in task.tries)


@lru_cache(maxsize=512)
def _skills_in(question: Question) -> list[str]:
    """Return the beliefs that a lesson's question would catch, and the hardest rule it needs."""
    skills: list[str] = [belief for belief in BELIEFS if led_to(belief, question)]
    if isinstance(question, Claim) and (rule := hardest_rule(question)):
        skills.append(rule)
    return skills


def hardest_rule(claim: Claim) -> str | None:
    """Return the skill that settles the claim, or None if it is open or in the pupil's hand."""
    (verdict,) = claim.solve()
    if verdict == "open":
        return None
    steps = proof_of(claim.notes, claim.fact._replace(has=verdict == "has"))
    trained = [step for step in reversed(steps) if step.rule in SKILLS and step.level <= TOP]
    return max(trained, key=lambda step: step.level).rule if trained else None
