"""The next thing that a pupil can work out from their own marks, told in three stages."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import LEVEL, TOP, Fact, Inference, Ladder, bits
from cluedose.engine.deduction.ladder.prover import Prover, cut_short
from cluedose.engine.deduction.ladder.supposing import refutable
from cluedose.engine.deduction.steps import Sentences, Step, steps_of
from cluedose.engine.deduction.wording import Wording
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.words import Phrase


@dataclass(frozen=True)
class Hint:
    where: Phrase  # where to look
    rule: Phrase  # which rule to use
    step: Phrase  # the step itself
    proof: Step  # the same step, with its rule, its lines and any reasoning inside it

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self.proof.facts

    @property
    def stages(self) -> tuple[Phrase, Phrase, Phrase]:
        return self.where, self.rule, self.step


def next_hint(
    known: Knowledge,
    marked: Iterable[tuple[str, str, bool]] = (),
    goal: Iterable[tuple[str, str, bool]] | None = None,
    source: str = "line",
    work: WorkLimit | None = None,
) -> Hint | None:
    """The first step from the marks towards the goal's facts, or else the easiest step there is.

    Facts are (card, holder, has). A mark that the notes do not prove is not built on. There is no
    hint when all that is asked for, and can be proved, is marked. Past the `work`, the hint is
    a fact that was counted.
    """
    ladder, reach = Ladder(known.notes, work), 0
    with suppress(TooHard):
        reach = ladder.close()

    def proved(facts: Iterable[tuple[str, str, bool]]) -> int:
        # The ladder is asked first, to spare a first hint the wait for counting.
        return ladder.pack(
            fact
            for fact in map(Fact._make, facts)
            if ladder.pack([fact]) & reach
            or known.verdict(fact.card, fact.holder) == ("has" if fact.has else "lacks")
        )

    def unmarked() -> int:
        return proved(ladder.unpack(ladder.undecided(given)))

    given = proved(marked)
    asked_for = None if goal is None else proved(goal) & ~given
    try:
        if asked_for is None:
            inferences = _easiest(ladder, given) or _nearest(
                ladder, given, sum(refutable(ladder, given)) or unmarked()
            )
        else:
            inferences = _nearest(ladder, given, asked_for)
    except TooHard:
        wanted = unmarked() if asked_for is None else asked_for
        inferences = cut_short(ladder, next(bits(wanted))) if wanted else []
    if not inferences:
        return None
    step = steps_of(ladder, inferences, source)[0]
    where = _where(Wording(ladder, source), inferences[0], step)
    return Hint(where, Phrase(f"proof.hint.{step.case}"), Sentences(step.sentences), step)


def _nearest(ladder: Ladder, given: int, wanted: int) -> list[Inference]:
    """The chain to one of the facts: to one on the lowest rung, and of those the nearest."""
    if not wanted:
        return []
    prover = Prover(ladder, given)
    lowest = next((wanted & reach for reach in prover.reach.values() if wanted & reach), 0)
    chains = [prover.prove([fact]) for fact in list(bits(lowest)) or [next(bits(wanted))]]
    return min(chains, key=len)


def _easiest(ladder: Ladder, given: int) -> list[Inference]:
    ready = [inference for inference in ladder.stated if inference.gives & ~given] + list(
        ladder.inferences(given, TOP)
    )
    if not ready:
        return []
    inference = min(ready, key=lambda inference: LEVEL[inference.rule])
    inference = inference._replace(gives=inference.gives & ~given)
    placed = (
        after
        for after in ladder.inferences(given | inference.gives, 1)
        if after.rule == "one_place"
    )
    return [inference] + [
        after._replace(gives=after.gives & ~given & ~inference.gives)
        for after in placed
        if after.needs & inference.gives
    ]


def _where(words: Wording, inference: Inference, step: Step) -> Phrase:
    ladder = words.ladder
    if inference.rule == "suppose":
        (fact,) = ladder.unpack(inference.gives)
        return Phrase("proof.where.card", card=words.deck.name(fact.card))
    if inference.rule in ("last_of_kind", "one_of_each"):
        kind = words.deck.kind(step.facts[0].card)
        return Phrase("proof.where.kind", kind=words.deck.kind_name(kind))
    if inference.rule in ("one_place", "nobody_has", "one_place_left"):
        return Phrase("proof.where.card", card=words.names(inference.groups[0]))
    if LEVEL[inference.rule] == 4:
        holder = ladder.notes.name(ladder.notes.holders[inference.holder])
        return Phrase(
            "proof.where.pile" if words.is_pile(inference) else "proof.where.hand", who=holder
        )
    return Phrase("proof.where.lines", at=words.at(step.lines))
