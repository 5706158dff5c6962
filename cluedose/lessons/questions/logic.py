"""Questions about what is certain. A wrong claim meets a deal that fits and makes it false."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import cast

from cluedose.engine.deduction.hints import next_hint
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Accusation, Holding, Notes
from cluedose.engine.rules.cards import ENVELOPE, Trio
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import (
    AboutFact,
    AboutNotes,
    Answer,
    AnswerOption,
    Example,
    HintStage,
    Reply,
    card_rows,
    deal_where,
    example,
    fact_words,
    opposite,
    options,
    proof_of,
    proves,
    staged,
)
from cluedose.words import Listing, Phrase


class Claim(AboutFact):
    """Has, hasn't or can't know? It is what a line without a verb asks."""

    kind = "claim"
    notepad = True

    def __init__(self, notes: Notes, fact: Fact) -> None:
        super().__init__(notes, fact._replace(has=True))
        topic = "exercise.claim." + ("envelope" if fact.holder == ENVELOPE else "player")
        self.prompt = Phrase(f"{topic}.ask", who=fact.holder, card=self.deck.name(fact.card))
        self.rows = [options(topic, "has", "lacks", "open")]

    def judge(self, answer: Answer) -> Reply:
        verdict = self.known.verdict(self.fact.card, self.fact.holder)
        if answer == ("open",):
            if verdict != "open":
                return Reply(False, [Phrase("exercise.claim.can_be_known"), *self._first_step()])
            both = example(self.notes, self.fact) + example(self.notes, opposite(self.fact))
            return Reply(True, [Phrase("exercise.claim.open")], _pair(both))
        claim = self.fact._replace(has=answer == ("has",))
        if answer == (verdict,):
            return Reply(True, proof=proof_of(self.notes, claim))
        against = Phrase("exercise.claim.against")
        return Reply(False, [against], example(self.notes, opposite(claim)))

    def solve(self) -> Answer:
        return (self.known.verdict(self.fact.card, self.fact.holder),)

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        if self.known.verdict(self.fact.card, self.fact.holder) == "open":
            return staged("exercise.claim", card=self.deck.name(self.fact.card))
        return hints_towards(self.known, marks, [self.fact, opposite(self.fact)], answer_size=1)


class Why(AboutFact):
    """Which clues prove it, with none to spare?"""

    kind = "why"
    form = "some"
    notepad = True

    def __init__(self, notes: Notes, fact: Fact) -> None:
        super().__init__(notes, fact)
        if not proves(notes, fact) or proves(notes.only(()), fact):
            raise CluedoseError("exercise.script.not_proved")
        self.prompt = Phrase("exercise.why.ask", fact=fact_words(self.deck, fact))
        numbers = (line.number for line in notes.lines)
        self.rows = [[AnswerOption(str(n), Phrase("exercise.why.clue", number=n)) for n in numbers]]

    def judge(self, answer: Answer) -> Reply:
        picked = set(map(int, answer))
        if not self._is_enough(picked):
            against = example(self.notes.only(picked), opposite(self.fact))
            fits = against[0]._replace(caption=Phrase("exercise.deal.fits_picked"))
            return Reply(False, [Phrase("exercise.why.too_few")], [fits])
        for number in sorted(picked):
            if self._is_enough(picked - {number}):
                return Reply(None, [Phrase("exercise.why.spare", number=number)])
        return Reply(True, proof=proof_of(self.notes.only(picked), self.fact))

    def solve(self) -> Answer:
        return self._needed

    @cached_property
    def _needed(self) -> Answer:
        needed = {number for step in proof_of(self.notes, self.fact) for number in step.lines}
        for number in sorted(needed):
            if self._is_enough(needed - {number}):
                needed.remove(number)
        return tuple(map(str, sorted(needed)))

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        needed = self.solve()
        how_many, first_clue = staged("exercise.why", count=len(needed), number=needed[-1])
        return [how_many, first_clue._replace(tells=len(needed) == 1)]

    def _is_enough(self, numbers: Iterable[int]) -> bool:
        return proves(self.notes.only(numbers), self.fact)


class Solve(AboutNotes):
    """What is in the envelope, if that can be known yet?"""

    kind = "solve"
    form = "each"
    notepad = True
    instead = AnswerOption("open", Phrase("exercise.solve.not_yet"))

    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.prompt = Phrase("exercise.solve.ask")
        self.rows = card_rows(self.deck)

    def judge(self, answer: Answer) -> Reply:
        left = list(self.known.envelopes())
        if answer == ("open",):
            if len(left) == 1:
                return Reply(False, [Phrase("exercise.solve.can_be_known"), *self._first_step()])
            deals = (deal_where(self.notes, Holding(ENVELOPE, trio, True)) for trio in left[:2])
            words = Phrase("exercise.solve.open", count=len(left))
            return Reply(True, [words], _pair([Example(deal) for deal in deals if deal]))
        trio = cast(Trio, answer)
        if left == [trio]:
            solved = Phrase("exercise.solve.found", **self.deck.names(trio))
            return Reply(True, [solved], proof=proof_of(self.notes, *_inside(trio)))
        other = deal_where(self.notes, Accusation(self.notes.players[0], trio, right=False))
        examples = [Example(other, tells_all=len(left) == 1)] if other else []
        if trio in left:
            return Reply(False, [Phrase("exercise.solve.only_a_guess")], examples)
        for fact in map(opposite, _inside(trio)):
            if self.known.verdict(fact.card) == "lacks":
                words = fact_words(self.deck, fact)
                return Reply(False, [words], examples, proof_of(self.notes, fact))
        return Reply(False, [Phrase("exercise.solve.not_together")], examples)

    def solve(self) -> Answer:
        trio, *others = self.known.envelopes()
        return ("open",) if others else trio

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        if (answer := self.solve()) == ("open",):
            return staged("exercise.solve")
        return hints_towards(self.known, marks, _inside(answer), answer_size=3)


class Slip(AboutNotes):
    """Which is the first step of somebody's proof that does not follow?"""

    kind = "step"
    notepad = True

    def __init__(self, notes: Notes, steps: Sequence[tuple[Fact, str]]) -> None:
        super().__init__(notes)
        self.facts = [fact for fact, _ in steps]
        self.steps = [
            Phrase("exercise.slip.step", reason=reason, fact=fact_words(self.deck, fact))
            for fact, reason in steps
        ]
        self.prompt = Phrase("exercise.slip.ask")
        numbers = range(1, len(steps) + 1)
        picks = [AnswerOption(str(n), Phrase("exercise.slip.pick", number=n)) for n in numbers]
        self.rows = [[*picks, *options("exercise.slip", "none")]]

    def subject(self) -> Sequence[object]:
        return [part for fact in self.facts for part in fact]

    def judge(self, answer: Answer) -> Reply:
        against = (example(self.notes, opposite(fact)) for fact in self.facts)
        slip, examples = next(((n, ex) for n, ex in enumerate(against, 1) if ex), (None, []))
        if answer == ("none",):
            if slip is None:
                return Reply(True, proof=proof_of(self.notes, self.facts[-1]))
            return Reply(False, [Phrase("exercise.slip.there_is_one")], examples)
        number = int(answer[0])
        fact = self.facts[number - 1]
        if number == slip:
            return Reply(True, [Phrase("exercise.slip.found")], examples)
        if slip is not None and number > slip:
            return Reply(False, [Phrase("exercise.slip.earlier")], examples)
        return Reply(False, [Phrase("exercise.slip.sound")], proof=proof_of(self.notes, fact))

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        (key,) = self.solve()
        middle = len(self.facts) if key == "none" else max(int(key), 2)
        suspects = Listing(range(max(1, middle - 1), min(middle, len(self.facts)) + 1))
        return staged("exercise.slip", numbers=suspects)


KINDS = (Why, Solve)


def _pair(examples: Sequence[Example]) -> list[Example]:
    first, second = examples
    return [first, second._replace(caption=Phrase("exercise.deal.fits_too"))]


def _inside(cards: Iterable[str]) -> list[Fact]:
    return [Fact(card, ENVELOPE, True) for card in cards]


def hints_towards(
    known: Knowledge, marks: Iterable[Fact], goal: Sequence[Fact], answer_size: int
) -> list[HintStage]:
    """Return the hints for the next step. The answer is `answer_size` of the facts in `goal`."""
    marks = list(marks)
    hint = next_hint(known, marks, goal, "clue", WorkLimit())
    if hint is None:
        return [HintStage(Phrase("exercise.in_notepad"))]
    found = set(goal) & set(hint.facts)
    tells = bool(found) and len(found | (set(goal) & set(marks))) >= answer_size
    return [HintStage(hint.where), HintStage(hint.rule), HintStage(hint.step, hint.facts, tells)]
