"""The top rung: suppose something, and reach a clash. A supposition may hold others inside it."""

from collections.abc import Sequence
from typing import NamedTuple

from cluedose.engine.deduction.ladder import Inference, Ladder, bits
from cluedose.engine.deduction.ladder.chains import CLASH, Chains
from cluedose.engine.deduction.ladder.clashes import impossible


class Plan(NamedTuple):
    """Suppose this fact. Then, in order, the suppositions that are needed under it."""

    supposed: int
    under: Sequence["Plan"] = ()


class Planner:
    """Looks for nested suppositions, with a limit on the work and so on the proof's length."""

    def __init__(self, ladder: Ladder, tries: int) -> None:
        self.ladder = ladder
        self.tries = tries

    def refute(self, known: int) -> list[Plan] | None:
        ladder, plans = self.ladder, []
        while not impossible(ladder, known := ladder.spread(known)):
            supposed = self._most_telling(known)
            under = self.refute(known | supposed) if supposed else None
            if under is None:
                return None
            plans.append(Plan(supposed, under))
            known |= ladder.opposite(supposed)
        return plans

    def _most_telling(self, known: int) -> int:
        """The fact that settles most whether it is true or false, on its quicker side."""
        ladder, best, most = self.ladder, 0, 0
        everything = ladder.undecided(known).bit_count() ** 2
        for fact in bits(ladder.undecided(known)):
            other = ladder.opposite(fact)
            if other < fact or self.tries <= 0:
                break
            self.tries -= 1
            gains = []
            for side in (fact, other):
                after = ladder.spread(known | side)
                gains.append(
                    everything if impossible(ladder, after) else (after ^ known).bit_count()
                )
            if gains[0] * gains[1] > most:
                best, most = fact if gains[0] >= gains[1] else other, gains[0] * gains[1]
                if most == everything**2:
                    break
        return best if self.tries > 0 else 0


def suppose(chains: Chains, plan: Plan) -> Inference:
    """Carry out a plan: the inference that proves the opposite of what was supposed."""
    inner = chains.branch()
    inner.take(Inference("assume", plan.supposed))
    inside = to_clash(inner, plan.under)
    needs = made = 0
    for inference in inside:
        needs |= inference.needs
        made |= inference.gives
    lines = tuple(sorted({line for inference in inside for line in inference.lines}))
    proved = chains.ladder.opposite(plan.supposed)
    return Inference("suppose", proved, needs & ~made, lines, inside=tuple(inside))


def to_clash(chains: Chains, plans: Sequence[Plan]) -> list[Inference]:
    chains.grow(goal=CLASH)
    for plan in plans:
        if CLASH not in chains.reached_by:
            inference = suppose(chains, plan)
            if not any(inner.rule == "assume" for inner in inference.inside):
                for inner in inference.inside:  # the clash came without the supposition
                    chains.take(inner)
            else:
                chains.grow(extra=[inference], goal=CLASH)
    return chains.to([CLASH])


def refutable(ladder: Ladder, known: int) -> list[int]:
    """The facts whose opposite leads straight to a clash."""
    found, harmless = [], 0
    for fact in bits(ladder.undecided(known)):
        if not fact & harmless:
            after = ladder.spread(known | fact)
            if impossible(ladder, after):
                found.append(ladder.opposite(fact))
            else:
                harmless |= after  # what follows from a harmless supposition is harmless too
    return found
