"""The question in which the pupil builds the proof, or lays out cards that refute the claim."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Self

from cluedose.engine.clue_words import tell_clue
from cluedose.engine.deduction.clues import sizes
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.steps import rule_name
from cluedose.engine.deduction.work import TooHard
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import (
    AboutFact,
    Answer,
    Example,
    HintStage,
    Reply,
    deal_where,
    fact_words,
    opposite,
    proves,
    staged,
    stated,
)
from cluedose.lessons.questions.logic import hints_towards
from cluedose.lessons.questions.proof_moves import (
    OwnProof,
    ProofMove,
    broken_clue,
    deal_in,
    laying_out,
    our_moves,
    read_move,
    written,
)
from cluedose.words import Phrase

MOST_MOVES = 80
_MOST_OF_OURS = 30


class Prove(AboutFact):
    """An answer is the pupil's good moves so far, and then the one to judge."""

    kind = "prove"
    form = "proof"
    notepad = True

    def __init__(self, notes: Notes, fact: Fact) -> None:
        super().__init__(notes, fact)
        self.prompt = Phrase(f"proving.ask.{self.kind}", fact=fact_words(self.deck, fact))

    @classmethod
    def from_words(cls, notes: Notes, words: str) -> Self:
        question = super().from_words(notes, words)
        if question.fact in OwnProof.blank(notes).marks:
            raise CluedoseError("proving.script.in_plain_sight")
        if not 0 < len(question.our_moves) <= _MOST_OF_OURS:
            raise CluedoseError("proving.script.too_long", most=_MOST_OF_OURS)
        return question

    @cached_property
    def our_moves(self) -> list[ProofMove]:
        """One way to answer. It is empty if the claim can only be proved by counting."""
        if proves(self.notes, self.fact):
            with suppress(TooHard):
                return our_moves(self.notes, self.fact) or []
            return []
        deals = (deal_where(self.notes, stated(f)) for f in (opposite(self.fact), self.fact))
        return [laying_out(deal) for deal in deals if deal]

    @property
    def given(self) -> list[ProofMove]:
        """The moves that are made for the pupil."""
        return []

    def accepts(self, answer: Answer) -> bool:
        if not 0 < len(answer) <= MOST_MOVES:
            return False
        proof, good = self.progress(answer[:-1])
        move = read_move(answer[-1], self.notes)
        is_next = good == answer[:-1] and not self.is_done(proof)
        return is_next and move is not None and proof.allows(move)

    def progress(self, answer: Answer) -> tuple[OwnProof, Answer]:
        """Return the proof that the answer's good moves make, and those moves."""
        return _progress(self, answer)

    def is_done(self, proof: OwnProof) -> bool:
        if proof.deals and proves(self.notes, opposite(self.fact)):
            return True
        return len(proof.deals) == 2 or self.fact in proof.proved

    def judge(self, answer: Answer) -> Reply:
        before, _ = self.progress(answer[:-1])
        move = read_move(answer[-1], self.notes)
        assert move is not None
        if fault := self.fault_in(move, before):
            return fault
        proof, _ = self.progress(answer)
        fact = fact_words(self.deck, self.fact)
        if move.kind == "deal":
            key = "open" if len(proof.deals) == 2 else "false" if self.is_done(proof) else "first"
            words = Phrase(f"proving.laid.{key}", fact=fact)
        elif self.is_done(proof):
            words = Phrase("proving.proved", fact=fact)
        elif move.kind == "step":
            words = Phrase("proving.good.step", rule=rule_name(proof.lines[-1].rule))
        else:
            words = Phrase(f"proving.good.{move.kind}")
        return Reply(True, [words]) if self.is_done(proof) else Reply(None, [words], is_step=True)

    def fault_in(self, move: ProofMove, proof: OwnProof) -> Reply | None:
        """Return what the pupil is told of a move that is not good."""
        if move.kind == "deal":
            return self._fault_in_deal(deal_in(move, self.notes), is_first=not proof.deals)
        if move.kind in ("suppose", "back") or proof.rule_for(move):
            return None
        if not (move.clues or move.uses):
            return Reply(None, [Phrase("proving.bad.nothing_picked")])
        denied = [*move.uses, *([opposite(move.gives)] if move.gives else [])]
        if not (deal := deal_where(self.notes.only(move.clues), *map(stated, denied))):
            return Reply(None, [Phrase("proving.bad.leap")])
        # A deal that fits everything says more than one that only fits what was picked.
        whole = deal_where(self.notes, *map(stated, (*proof.marks, *denied)))
        key = "does_not_follow" if whole else "too_few"
        caption = Phrase("exercise.deal.fits" if whole else "proving.fits_picked")
        card = move.gives.card if move.gives else None
        words = Phrase(f"proving.bad.{key}.{move.kind}")
        return Reply(False, [words], [Example(whole or deal, card, caption)])

    def _fault_in_deal(self, deal: Deal, is_first: bool) -> Reply | None:
        notes, size_of = self.notes, sizes(self.notes)
        for holder, cards in deal.items():
            kinds = {self.deck.kind(card) for card in cards}
            if holder == ENVELOPE and not len(cards) == len(kinds) == size_of[holder]:
                return Reply(None, [Phrase("proving.bad.envelope")])
            if len(cards) != size_of[holder]:
                slots = {"who": notes.name(holder), "count": size_of[holder], "laid": len(cards)}
                return Reply(None, [Phrase("proving.bad.hand", **slots)])
        if clue := broken_clue(deal, notes):
            (line,) = notes.only([clue.line]).lines
            told = tell_clue(line.entry, notes)
            return Reply(False, [Phrase("proving.bad.clue", number=line.number), told])
        is_true = (self.fact.card in deal[self.fact.holder]) == self.fact.has
        if is_true == is_first:
            key = "still_true" if is_first else "still_false"
            return Reply(
                None, [Phrase(f"proving.bad.{key}", fact=fact_words(self.deck, self.fact))]
            )
        return None

    def move_words(self, text: str) -> Phrase:
        """Return a saved move as the teacher reads it."""
        move = read_move(text, self.notes) or ProofMove("back")
        fact = fact_words(self.deck, move.gives) if move.gives else ""
        return Phrase(f"proving.move.{move.kind}", fact=fact)

    def solve(self) -> Answer:
        return tuple(written(move, self.notes) for move in self.our_moves[len(self.given) :])

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        if not proves(self.notes, self.fact):
            return staged("proving", card=self.deck.name(self.fact.card))
        # The pupil makes the step, so no hint marks it.
        stages = hints_towards(self.known, marks, [self.fact], answer_size=1)
        return [stage._replace(marks=()) for stage in stages]


class Finish(Prove):
    """The same, with only the last move left to make."""

    kind = "finish"

    @property
    def given(self) -> list[ProofMove]:
        return self.our_moves[:-1]


KINDS = (Prove, Finish)


@lru_cache(maxsize=512)
def _progress(question: Prove, answer: Answer) -> tuple[OwnProof, Answer]:
    if not answer:
        proof = OwnProof.blank(question.notes)
        for move in question.given:
            proof = _with_move(proof, move)
        return proof, ()
    proof, good = _progress(question, answer[:-1])
    last = read_move(answer[-1], question.notes)
    if good != answer[:-1] or not last or not proof.allows(last) or question.fault_in(last, proof):
        return proof, good
    return _with_move(proof, last), answer


def _with_move(proof: OwnProof, move: ProofMove) -> OwnProof:
    rule = proof.rule_for(move) if move.kind in ("step", "clash") else ""
    return proof.after(move, rule or "")
