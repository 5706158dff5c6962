"""The coach's hints for a player who could know the answer. None of them names a card."""

from collections.abc import Iterator, Mapping

from cluedose.bots.simple import knowledge_of
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.proofs import explain
from cluedose.engine.deduction.steps import Sentences, Step
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.marks import Cell, Spot
from cluedose.engine.rules.cards import ENVELOPE, Trio
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.notepad import turns_of_lines
from cluedose.words import Listing, Phrase


def hints(view: View, solution: Trio, cells: Mapping[Spot, Cell]) -> list[Phrase]:
    """Where to look and then which rules to use, for each kind that the notepad leaves open."""
    found = [hint for card in solution for hint in _towards(view, card, cells)]
    return found or [Phrase("coach.hint.in_notepad")]


def _towards(view: View, answer: str, cells: Mapping[Spot, Cell]) -> Iterator[Phrase]:
    def marked(fact: Fact) -> bool:
        cell = cells.get((fact.card, fact.holder))
        return cell is not None and cell.mark == ("has" if fact.has else "lacks")

    kind, notes = view.deck.kind(answer), notes_of(view)
    heading = view.deck.kind_name(kind)
    truth = [Fact(card, ENVELOPE, card == answer) for card in view.deck.kinds[kind]]
    if any(marked(fact._replace(has=not fact.has)) for fact in truth):
        yield Phrase("coach.hint.slip", kind=heading)
    elif marked(Fact(answer, ENVELOPE, True)) or all(f.has or marked(f) for f in truth):
        return
    *before, last = explain(knowledge_of(notes), answer, work=WorkLimit()).steps
    before = [step for step in before if not all(map(marked, step.facts))]
    lines = {line for step in (*before, last) for line in step.lines}
    if turns := sorted({turn for line, turn in turns_of_lines(view).items() if line in lines}):
        where = Phrase("play.cite.turn", count=len(turns), numbers=Listing(turns))
        yield Phrase("coach.hint.turns", kind=heading, turns=where)
    else:
        yield Phrase("coach.hint.rows", kind=heading)
    hardest = sorted(before, key=lambda step: step.level)[-1:]
    rules = dict.fromkeys(map(_rule, (*hardest, last)))
    yield Phrase("coach.hint.rules", kind=heading, rules=Sentences(list(rules)))


def _rule(step: Step) -> Phrase:
    # A puzzle's hint for supposing points at a card, which here may be the answer.
    return Phrase("coach.hint.suppose" if step.rule == "suppose" else f"proof.hint.{step.case}")
