"""The plan of a proof: at most five sentences, each of which stands for a run of its steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cluedose.engine.deduction.ladder import Fact, Ladder
from cluedose.engine.deduction.steps import Step
from cluedose.engine.deduction.wording import Wording
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.words import Listing, Phrase

MOST_PARTS = 5
_MOST_CLAUSES, _MOST_CARDS = 2, 5  # A sentence that needs more only says whom it is about.
_READ_OFF = ("hand", "shown", "face_up", "told", "passed")  # rules that need no earlier step

# What makes an outline hard to follow, beside the square of each run's length.
# The split with the lowest sum is taken.
_COST_OF_PART, _COST_OF_CLAUSE, _COST_OF_CARD, _COST_OF_VAGUENESS = 4, 4, 1, 30


@dataclass(frozen=True)
class Part:
    """One sentence of an outline, and the indexes of the steps that it stands for."""

    sentence: Phrase
    steps: tuple[int, ...]

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        return {"text": self.sentence.say(lang), "steps": list(self.steps)}


def outline_of(steps: Sequence[Step], notes: Notes) -> tuple[Part, ...]:
    """Split the steps into runs whose results are quick to tell. The last step stands alone."""
    if not steps:
        return ()
    words, last = Wording(Ladder(notes.only(()))), len(steps) - 1

    @cache
    def results(start: int, stop: int) -> list[Fact]:
        return _results(steps[start:stop], steps[stop:])

    @cache
    def best_split(start: int, parts: int) -> tuple[int, tuple[range, ...]]:
        if start == last:
            return 0, ()
        splits: list[tuple[int, tuple[range, ...]]] = []
        for stop in range(start + 1 if parts > 1 else last, last + 1):
            cost, later = best_split(stop, parts - 1)
            cost += _cost(results(start, stop)) + (stop - start) ** 2
            splits.append((cost, (range(start, stop), *later)))
        return min(splits, key=lambda split: split[0])

    parts = []
    for run in best_split(0, MOST_PARTS - 1)[1]:
        found = results(run.start, run.stop)
        parts.append(Part(_on_the_way(words, steps, run, found), tuple(run)))
    return (*parts, Part(_conclusion(words, steps), (last,)))


def _results(run: Sequence[Step], later: Sequence[Step]) -> list[Fact]:
    """Return what a run of steps finds that matters afterwards, in the simplest way to put it."""
    needed = {fact for step in later for fact in step.needs}
    found = [fact for step in run for fact in step.facts]
    kept = [fact for fact in found if fact in needed or (fact.has and fact.holder == ENVELOPE)]
    # Saying where a card is also says where it is not.
    placed = {fact.card: fact for fact in found if fact.has}
    by_place = list(dict.fromkeys(placed.get(fact.card, fact) for fact in kept))
    return min(by_place, kept, key=_cost)


def _size(facts: Iterable[Fact]) -> tuple[int, int]:
    """Return how many clauses it takes to tell the facts, and how many cards those name."""
    cards: dict[tuple[str, bool], set[str]] = {}
    for fact in facts:
        cards.setdefault((fact.holder, fact.has), set()).add(fact.card)
    # Players who have or lack the same cards share a clause.
    clauses = {(who == ENVELOPE, has, frozenset(own)) for (who, has), own in cards.items()}
    return len(clauses), sum(len(own) for _, _, own in clauses)


def _is_too_much(facts: Sequence[Fact]) -> bool:
    clauses, cards = _size(facts)
    return not facts or clauses > _MOST_CLAUSES or cards > _MOST_CARDS


def _cost(facts: Sequence[Fact]) -> int:
    if _is_too_much(facts):
        return _COST_OF_PART + _COST_OF_VAGUENESS
    clauses, cards = _size(facts)
    return _COST_OF_PART + _COST_OF_CLAUSE * clauses + _COST_OF_CARD * cards


def _on_the_way(words: Wording, steps: Sequence[Step], run: range, facts: Sequence[Fact]) -> Phrase:
    when = Phrase("proof.outline.then" if run.start else "proof.outline.first")
    if _is_too_much(facts):
        return _gathering(words, when, facts or steps[run[-1]].facts)
    how = "see" if all(steps[at].rule in _READ_OFF for at in run) else "work_out"
    if steps[run[-1]].rule == "suppose":
        how = "suppose"
    return Phrase(f"proof.outline.{how}", when=when, claims=_clauses(words, facts))


def _gathering(words: Wording, when: Phrase, facts: Sequence[Fact]) -> Phrase:
    notes = words.ladder.notes
    holders = [holder for holder in notes.holders if any(f.holder == holder for f in facts)]
    if holders == [ENVELOPE] and not any(fact.has for fact in facts):
        return Phrase("proof.outline.rule_out", when=when, count=len(facts))
    names = (Phrase("proof.outline.you") if h == notes.me else notes.name(h) for h in holders)
    return Phrase("proof.outline.gather", when=when, holders=Listing(names))


def _conclusion(words: Wording, steps: Sequence[Step]) -> Phrase:
    step = steps[-1]
    if step.rule == "clash":
        return Phrase("proof.outline.clash")
    # The last step may place a card only to rule it out elsewhere, and then that is the point.
    facts = [fact for fact in step.facts if not fact.has] or step.facts
    how = "only" if len(steps) == 1 else "last"
    if step.rule in ("last_of_kind", "nobody_has", "suppose"):
        how = step.rule
    return Phrase(f"proof.outline.end.{how}", claims=_clauses(words, facts))


def _clauses(words: Wording, facts: Iterable[Fact]) -> Listing:
    return Listing(words.claims("that", words.ladder.pack(facts)))
