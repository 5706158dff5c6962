"""The shortest chain of moves to a fact, or to a clash."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from cluedose.engine.deduction.ladder import LEVEL, TOP, Inference, Ladder, bits
from cluedose.engine.deduction.ladder.clashes import clashes

CLASH = 0  # stands where a fact would, as the goal of a chain


def effort(move: Inference) -> int:
    """How much a move asks of its reader. "In one place only" is said in passing."""
    own = 1 if move.rule == "one_place" else 2 + LEVEL[move.rule] // 3 * 2
    return own + len(move.groups) // 3 + len(move.lines) // 2 + sum(map(effort, move.inside))


@dataclass
class Chains:
    """Facts, each with the move that reaches it most cheaply, as in Dijkstra's algorithm.

    A fact's `trail` has one bit for each unit of effort behind it, so that a move which two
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
        """Take the cheapest moves first, until the goal is reached or nothing is left."""
        ladder = self.ladder
        waiting = [move for move in ladder.stated if LEVEL[move.rule] <= level] + list(extra)
        prices: dict[int, int] = {}
        while CLASH not in self.reached_by and not (goal and not goal & ~self.known):
            waiting = [move for move in waiting if move.gives & ~self.known or not move.gives]
            ready = chain(
                clashes(ladder, self.known) if goal == CLASH else (),
                (move for move in waiting if not move.needs & ~self.known),
                ladder.moves(self.known, level),
            )
            ladder.work.spend(len(waiting))
            priced = []
            for move in ready:
                if move.needs not in prices:
                    prices[move.needs] = self._behind(move).bit_count()
                priced.append((prices[move.needs] + effort(move), move))
            if not priced:
                break
            lowest = min(price for price, _ in priced)
            for price, move in priced:
                if price == lowest:
                    self.take(move)
        return self

    def take(self, move: Inference) -> None:
        trail = self._behind(move) | (1 << effort(move)) - 1 << self.spent
        self.spent += effort(move)
        for fact in bits(move.gives & ~self.known) if move.gives else [CLASH]:
            self.reached_by.setdefault(fact, move)
            self.trail.setdefault(fact, trail)
        self.known |= move.gives

    def to(self, goals: Iterable[int], level: int = TOP) -> list[Inference]:
        """The moves behind the goals, each after those it needs and giving only what is used."""
        goals = list(goals)
        reached_by = self.reached_by | self._fewest_lines(self._walk(goals, self.reached_by), level)
        return self._walk(goals, reached_by)

    def _walk(self, goals: list[int], reached_by: dict[int, Inference]) -> list[Inference]:
        used: dict[Inference, int] = {}

        def visit(fact: int) -> None:
            if move := reached_by.get(fact):
                if move not in used:
                    # The longest branch first, so that short ones stand next to their use.
                    for need in sorted(
                        bits(move.needs), key=lambda need: -self.trail.get(need, 0).bit_count()
                    ):
                        visit(need)
                used[move] = used.get(move, 0) | fact

        for goal in goals:
            visit(goal)
        return [move._replace(gives=gives) for move, gives in used.items()]

    def _fewest_lines(self, moves: list[Inference], level: int) -> dict[int, Inference]:
        """Where several lines state a fact, take the one that states most of what is needed."""
        stated = [move for move in self.ladder.stated if LEVEL[move.rule] <= level]
        rules = {move.rule for move in stated}
        wanted = sum(move.gives for move in moves if move.rule in rules)
        chosen: dict[int, Inference] = {}
        while wanted:
            self.ladder.work.spend(len(stated))
            best = max(stated, key=lambda move: (move.gives & wanted).bit_count())
            chosen |= dict.fromkeys(bits(best.gives & wanted), best)
            wanted &= ~best.gives
        return chosen

    def _behind(self, move: Inference) -> int:
        trail = 0
        for fact in bits(move.needs):
            trail |= self.trail.get(fact, 0)
        return trail
