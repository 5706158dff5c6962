"""The training, on simulated pupils, and the time to make a question. Run it from the checkout.

    python -m benchmarks.training [PUPILS]

The pupils answer real questions, drawn from a bank that is made first. They say nothing about
children: they show what the tutor does with answers of certain kinds.
"""

import random
import statistics
import sys
import time
from dataclasses import replace
from functools import cache
from itertools import cycle

from pysat.solvers import Cadical195

from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.engine.rules.chance import Chance
from cluedose.lessons.beliefs import BELIEFS
from cluedose.lessons.record import Tried
from cluedose.training import tutor
from cluedose.training.cases import RECIPES
from cluedose.training.drills import pair
from cluedose.training.mastery import Mastery
from cluedose.training.rounds import TrainingRound, task_for
from cluedose.training.skills import CHANCE_SKILLS, PROOF_SKILLS, SKILLS

ID = "0" * 20


@cache
def bank(skill, size):
    """Return pairs of tasks, each task with its right answer."""
    chance, pairs = Chance("bank", skill), []
    for _ in range(size):
        both = pair(skill, SMALL, chance)
        tasks = (task_for(skill, one, twin=other) for one, other in (both, both[::-1]))
        pairs.append([(task, task.drill.question().solve()[0]) for task in tasks])
    return pairs


class Guesser:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def answer(self, task, right):
        if task.is_proof:  # Blind taps hardly ever make a proof.
            return right if self.random.random() < 0.02 else "wrong"
        return self.random.choice(task.buttons)


class ShrewdGuesser(Guesser):
    """Unlike the tutor's guesser, this one always rules out one of the wrong buttons."""

    def answer(self, task, right):
        if task.is_proof:
            return super().answer(task, right)
        return self.random.choice([right, next(key for key in task.buttons if key != right)])


class OneButton(Guesser):
    def __init__(self, seed):
        super().__init__(seed)
        self.place = seed % 3

    def answer(self, task, right):
        return super().answer(task, right) if task.is_proof else task.buttons[self.place]


class Believer(Guesser):
    """This pupil follows the belief, or else reasons rightly, but now and then presses blindly."""

    def __init__(self, seed, belief, blindly):
        super().__init__(seed)
        self.belief, self.blindly = belief, blindly

    def answer(self, task, right):
        if self.random.random() < self.blindly:
            return super().answer(task, right)
        return task.misleads.get(self.belief, right)


class Learner(Guesser):
    """This pupil knows some skills, and learns each of the others at a rate of its own.

    Help teaches no better than a plain question does, so the tutor gets no credit for it.
    """

    def __init__(self, seed, rate, gradually=False, forgets=0):
        super().__init__(seed)
        self.grasp = {skill: float(self.random.random() < 0.3) for skill in SKILLS}
        self.rates = {skill: rate * self.random.uniform(0.5, 1.5) for skill in SKILLS}
        self.gradually, self.forgets = gradually, forgets

    def answer(self, task, right):
        skill, draw = task.skill, self.random.random
        knows = draw() < self.grasp[skill] and draw() > 0.05
        if self.gradually:
            self.grasp[skill] += (1 - self.grasp[skill]) * self.rates[skill]
        elif draw() < self.rates[skill]:
            self.grasp[skill] = 1
        if draw() < self.forgets:
            self.grasp[self.random.choice(SKILLS)] = 0
        return right if knows else super().answer(task, right)


class Course:
    """One simulated pupil's way through rounds of training."""

    def __init__(self, pupil, focus="", bank_size=40):
        self.pupil, self.mastery, self._focus, self._size = pupil, Mastery(), focus, bank_size
        self._chance = Chance(pupil.random.getrandbits(32))
        self._round = TrainingRound("own", 0, focus)

    def ask(self, wanted=None):
        """Ask what the tutor picks, or what is `wanted`."""
        while not (wanted := wanted or tutor.choose(self.mastery, self._round, self._chance, 0)):
            self._round = TrainingRound("own", 0, self._focus)
        if wanted.skill in PROOF_SKILLS:
            task = replace(bank("shown", self._size)[0][0][0], skill=wanted.skill, twin=None)
            task, right = replace(task, buttons=()), str(self.mastery.tasks_done)
        elif wanted.help == "twin":
            task, right = replace(self._twin[0], twin=None), self._twin[1]
        else:
            both = self._chance.pick(bank(wanted.skill, self._size))
            (task, right), self._twin = both if wanted.is_catching else both[::-1]
        given = self.pupil.answer(task, right)
        tried = Tried(ID, (given,), "right" if given == right else "wrong", 0)
        if wanted.help == "example":
            tried = Tried(ID, None, "solution", 0)
        task = replace(task, help=wanted.help, is_catching=wanted.is_catching, tries=[tried])
        self._round.tasks.append(task)
        self.mastery.add_task(task)

    def stars(self):
        return [name for name, skill in self.mastery.skills.items() if skill.was_mastered]

    def after(self, questions):
        for _ in range(questions):
            self.ask()
        return self

    def questions_to_master_all(self, order=None):
        """With an `order` of skills, the tutor only keeps the score."""
        while len(self.stars()) < len(SKILLS):
            self.ask(order and tutor.NextTask(next(order), "", self._chance.below(2) == 0))
        return self.mastery.tasks_done


def share(outcomes):
    return f"{statistics.mean(map(float, outcomes)):.1%}"


def believers(pupils):
    for blindly in (0.1, 0.25):
        print(f"Believers who press blindly {blindly:.0%} of the time, found within 12 questions:")
        for title, on_it, beliefs in (
            ("in practice on the belief", True, BELIEFS),
            ("from the first question of all", False, set(BELIEFS) - set(CHANCE_SKILLS)),
        ):
            found, mistaken = [], []
            for seed, belief in zip(range(pupils), cycle(sorted(beliefs))):
                course = Course(Believer(seed, belief, blindly), belief if on_it else "").after(12)
                found.append(belief in course.mastery.beliefs_found)
                mistaken.append(bool(set(course.mastery.beliefs_found) - {belief}))
            print(f"  {title}: {share(found)}, and given another belief: {share(mistaken)}")


def guessers(pupils):
    print("Called master of any skill within 500 questions:")
    for kind in (Guesser, OneButton, ShrewdGuesser):
        print(
            f"  {kind.__name__}:",
            share(bool(Course(kind(n)).after(500).stars()) for n in range(pupils)),
        )


def knowing_all():
    needed = []
    for seed, skill in enumerate(SKILLS * 10):
        course = Course(Believer(seed, None, 0), skill)
        while not course.stars():
            course.ask()
        needed.append(course.mastery.tasks_done)
    print(f"A pupil who knows it all is through a skill in at most {max(needed)} questions.")


def learners(pupils):
    print("Mean questions until every skill is mastered: tutor, one of each in turn, six of each")
    for title, options in {
        "slow": {"rate": 0.05},
        "middling": {"rate": 0.15},
        "quick": {"rate": 0.3},
        "gradual": {"rate": 0.15, "gradually": True},
        "forgetful": {"rate": 0.15, "forgets": 0.01},
    }.items():
        means = []
        for block in (0, 1, 6):
            counts = []
            for seed in range(pupils):
                order = cycle([s for s in SKILLS for _ in range(block)]) if block else None
                counts.append(Course(Learner(seed, **options)).questions_to_master_all(order))
            means.append(statistics.mean(counts))
        print(f"  {title}:", *map(round, means), f"ratio {means[0] / min(means[1:]):.2f}")


def speed():
    """The peer is a SAT solver that only answers the finished question."""
    for deck in (SMALL, STANDARD):
        ours, peers, slowest = [], [], {}
        for skill in RECIPES:
            chance, times = Chance("speed", skill), []
            for _ in range(40):
                start = time.process_time()
                question = task_for(skill, pair(skill, deck, chance).catching).drill.question()
                times.append(time.process_time() - start)
                start = time.process_time()
                with Cadical195(bootstrap_with=question.known.clauses()) as solver:
                    solver.solve([1]), solver.solve([-1])
                peers.append(time.process_time() - start)
            ours += times
            slowest[skill] = statistics.quantiles(times, n=20)[-1]
        worst = max(slowest, key=slowest.get)
        ours, peers = (statistics.quantiles(times, n=20)[-1] * 1000 for times in (ours, peers))
        print(
            f"{len(deck.cards)} cards, 95th centile: {ours:.0f} ms to make a question and its twin "
            f"({worst}: {slowest[worst] * 1000:.0f} ms), {peers:.1f} ms for CaDiCaL to answer one"
        )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 400
    speed()
    knowing_all()
    believers(count)
    guessers(count)
    learners(count // 10)
