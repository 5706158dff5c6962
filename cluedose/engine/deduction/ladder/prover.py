"""Climbing the ladder no higher than a fact needs."""

from collections.abc import Sequence
from functools import lru_cache

from cluedose.engine.deduction.clashes import clashing_lines
from cluedose.engine.deduction.ladder import TOP, Inference, Ladder
from cluedose.engine.deduction.ladder.chains import Chains
from cluedose.engine.deduction.ladder.supposing import Plan, Planner, refutable, suppose, to_clash
from cluedose.engine.deduction.work import STAGE, WorkLimit
from cluedose.engine.notes.entries import Holding, Notes

_TRIES = 4000  # suppositions tried for one proof before it is left to counting


class Prover:
    """Chains of inferences from one set of notes, and from facts that need no proof."""

    def __init__(self, ladder: Ladder, given: int = 0) -> None:
        self.ladder = ladder
        self.given = given
        self.reach = {level: ladder.close(given, level) for level in range(1, TOP + 1)}
        self._chains: dict[int, Chains] = {}
        self._suppositions: dict[tuple[int, int], Inference] = {}
        self._refutable: dict[int, list[int]] = {}

    def prove(self, goals: Sequence[int]) -> list[Inference]:
        """The easiest, then shortest, chain to facts that the caller knows to be provable."""
        wanted = sum(goals)
        for level, reach in self.reach.items():
            if not wanted & ~reach:
                # A pass that states the fact outright beats any longer way round.
                level = max(level, 2) if self._passed(wanted) else level
                return self.chains(level).to(goals, level)
        return self._by_supposing(goals)

    def clash(self) -> list[Inference] | None:
        """A chain from notes that fit no deal to a clash, if the ladder finds one."""
        plans = Planner(self.ladder, _TRIES).refute(self.reach[TOP])
        return None if plans is None else to_clash(Chains(self.ladder, self.given), plans)

    def chains(self, level: int) -> Chains:
        if level not in self._chains:
            self._chains[level] = Chains(self.ladder, self.given).grow(level)
        return self._chains[level]

    def _passed(self, facts: int) -> bool:
        return any(
            inference.rule == "passed" and not facts & ~inference.gives
            for inference in self.ladder.stated
        )

    def _by_supposing(self, goals: Sequence[int]) -> list[Inference]:
        ladder, base = self.ladder, self.chains(TOP)
        chains = base.branch()
        chains.reached_by |= base.reached_by
        for goal in goals:
            while not goal & (known := chains.known):
                if known not in self._refutable:
                    self._refutable[known] = refutable(ladder, known)
                found = self._refutable[known]
                enough = [fact for fact in found if goal & ladder.spread(known | fact)]
                inferences = [self._supposition(chains, fact) for fact in enough or found]
                chains.grow(extra=inferences or [self._last_resort(chains, goal)])
        return chains.to(goals)

    def _supposition(self, chains: Chains, fact: int) -> Inference:
        key = (chains.known, fact)
        if key not in self._suppositions:
            self._suppositions[key] = suppose(chains, Plan(self.ladder.opposite(fact)))
        return self._suppositions[key]

    def _last_resort(self, chains: Chains, goal: int) -> Inference:
        ladder = self.ladder
        supposed = ladder.opposite(goal)
        under = Planner(ladder, _TRIES).refute(chains.known | supposed)
        if under is not None:
            return suppose(chains, Plan(supposed, under))
        return counted(ladder, goal, ladder.work)


def counted(ladder: Ladder, goal: int, work: WorkLimit) -> Inference:
    """The last resort, for a fact that counting proves. If the work lasts, no line is spare."""
    (fact,) = ladder.unpack(goal)
    denied = ladder.notes.plus(Holding(fact.holder, (fact.card,), not fact.has))
    lines, _ = clashing_lines(denied, work)
    return Inference("counted", goal, 0, tuple(at for at in lines if at != denied.lines[-1].number))


def cut_short(ladder: Ladder, goal: int) -> list[Inference]:
    """What stands for a proof when the work ran out before one was found."""
    return [counted(ladder, goal, WorkLimit(STAGE // 2))._replace(how="cut_short")]


@lru_cache(maxsize=4)
def prover_for(notes: Notes) -> Prover:
    """People ask "why?" of many cells in one position, and the proofs share most of their work."""
    return Prover(Ladder(notes))
