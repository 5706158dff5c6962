"""The shortest chain of inferences to a fact, or to a clash."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from cluedose.engine.deduction.ladder import LEVEL, TOP, Inference, Ladder, bits
from cluedose.engine.deduction.ladder.clashes import clashes

CLASH = 0  # stands where a fact would, as the goal of a chain


def effort(inference: Inference) -> int:
    """How much an inference asks of its reader. "In one place only" is said in passing."""
    own = 1 if inference.rule == "one_place" else 2 + LEVEL[inference.rule] // 3 * 2
    return (
        own
        + len(inference.groups) // 3
        + len(inference.lines) // 2
        + sum(map(effort, inference.inside))
    )


@dataclass
class Chains:
    """Facts, each with the inference that reaches it most cheaply, as in Dijkstra's algorithm.

    A fact's `trail` has one bit for each unit of effort behind it, so that an inference which two
    branches of a proof share is paid for once.
    """

    ladder: Ladder
    known: int = 0
    reached_by: dict[int, Inference] = field(default_factory=dict)
    trail: dict[int, int] = field(default_factory=dict)
    spent: int = 0

    def branch(self) -> "Chains":
        """A copy to suppose in. Its chains stop at the facts that are known by now."""
        return Chains(self.ladder, self.known, {}, dict(self.trail), self.spent)

    def grow(
        self, level: int = TOP, extra: Sequence[Inference] = (), goal: int | None = None
    ) -> "Chains":
        """Take the cheapest inferences first, until the goal is reached or nothing is left."""
        ladder = self.ladder
        waiting = [
            inference for inference in ladder.stated if LEVEL[inference.rule] <= level
        ] + list(extra)
        prices: dict[int, int] = {}
        while CLASH not in self.reached_by and not (goal and not goal & ~self.known):
            waiting = [
                inference
                for inference in waiting
                if inference.gives & ~self.known or not inference.gives
            ]
            ready = chain(
                clashes(ladder, self.known) if goal == CLASH else (),
                (inference for inference in waiting if not inference.needs & ~self.known),
                ladder.inferences(self.known, level),
            )
            ladder.work.spend(len(waiting))
            priced = []
            for inference in ready:
                if inference.needs not in prices:
                    prices[inference.needs] = self._behind(inference).bit_count()
                priced.append((prices[inference.needs] + effort(inference), inference))
            if not priced:
                break
            lowest = min(price for price, _ in priced)
            for price, inference in priced:
                if price == lowest:
                    self.take(inference)
        return self

    def take(self, inference: Inference) -> None:
        trail = self._behind(inference) | (1 << effort(inference)) - 1 << self.spent
        self.spent += effort(inference)
        for fact in bits(inference.gives & ~self.known) if inference.gives else [CLASH]:
            self.reached_by.setdefault(fact, inference)
            self.trail.setdefault(fact, trail)
        self.known |= inference.gives

    def to(self, goals: Iterable[int], level: int = TOP) -> list[Inference]:
        """The inferences behind the goals, each after those it needs, giving only what is used."""
        goals = list(goals)
        reached_by = self.reached_by | self._fewest_lines(self._walk(goals, self.reached_by), level)
        return self._walk(goals, reached_by)

    def _walk(self, goals: list[int], reached_by: dict[int, Inference]) -> list[Inference]:
        used: dict[Inference, int] = {}

        def visit(fact: int) -> None:
            if inference := reached_by.get(fact):
                if inference not in used:
                    # The longest branch first, so that short ones stand next to their use.
                    for need in sorted(
                        bits(inference.needs), key=lambda need: -self.trail.get(need, 0).bit_count()
                    ):
                        visit(need)
                used[inference] = used.get(inference, 0) | fact

        for goal in goals:
            visit(goal)
        return [inference._replace(gives=gives) for inference, gives in used.items()]

    def _fewest_lines(self, inferences: list[Inference], level: int) -> dict[int, Inference]:
        """Where several lines state a fact, take the one that states most of what is needed."""
        stated = [inference for inference in self.ladder.stated if LEVEL[inference.rule] <= level]
        rules = {inference.rule for inference in stated}
        wanted = sum(inference.gives for inference in inferences if inference.rule in rules)
        chosen: dict[int, Inference] = {}
        while wanted:
            self.ladder.work.spend(len(stated))
            best = max(stated, key=lambda inference: (inference.gives & wanted).bit_count())
            chosen |= dict.fromkeys(bits(best.gives & wanted), best)
            wanted &= ~best.gives
        return chosen

    def _behind(self, inference: Inference) -> int:
        trail = 0
        for fact in bits(inference.needs):
            trail |= self.trail.get(fact, 0)
        return trail
