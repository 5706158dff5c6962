"""The tasks in which a pupil writes a SAT solver, proves things with it and finds its limit.

An answer is judged by what it says of the clauses, so any method and any order will do.
"""

from collections.abc import Iterator, Set
from itertools import combinations, product

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Answer, Example, Reply, example, opposite, proof_of
from cluedose.lessons.questions.propositions import Formula
from cluedose.lessons.questions.pupil_code import given, short
from cluedose.lessons.questions.script import notes_in
from cluedose.lessons.questions.tasks import Task
from cluedose.words import Listing, Phrase, say

Clauses = list[list[int]]


class _BuildsOnOthers(Task):
    course_case: str

    def _try(self) -> Reply | None:
        """Easier notes than the lesson's own must not let a wrong function through."""
        from cluedose.lessons import case  # which imports this module

        notes, own = self._case(), notes_in(case(self.course_case))
        reply = self._try_on(notes)
        if (reply is None or reply.right) and notes != own:
            self.notes = own
            if (second := self._try_on(own)) and not second.right:
                return second
            self.notes = notes
        return reply

    def _try_on(self, notes: Notes) -> Reply | None:
        raise NotImplementedError


class _OnClauses(_BuildsOnOthers):
    """A function of clauses and facts, which returns more facts, or None for a clash."""

    course_case = "whispers"

    def _try_on(self, notes: Notes) -> Reply | None:
        formula = Formula(notes)
        clauses = [list(clause.literals) for clause in formula.clauses]
        for facts, order in product(_suppositions(formula), (1, -1)):
            said = self._answer([clause[::order] for clause in clauses[::order]], facts)
            if wrong := self._fault(formula, facts, said):
                started = Listing(formula.literal_words(fact) for fact in sorted(facts))
                key = f"reasoner.{'given' if facts else 'given_nothing'}"
                call = Phrase(key, facts=started, count=len(facts))
                return Reply(False, [call, *wrong.words], wrong.examples)
        return None

    def _answer(self, clauses: Clauses, facts: Set[int]) -> set[int] | None:
        boxes = {abs(literal) for clause in clauses for literal in clause}
        said = self._call([list(clause) for clause in clauses], set(facts))
        if said is None:
            return None
        is_set = isinstance(given(said, object, ""), Set | list | tuple)
        if not (is_set and all(type(n) is int and abs(n) in boxes for n in said)):
            raise CluedoseError("reasoner.not_facts", thing=short(said))
        return set(said)

    def _fault(self, formula: Formula, facts: Set[int], said: set[int] | None) -> Reply | None:
        if said is None:
            fits = _example(formula, facts)
            return Reply(False, [Phrase(f"{self.topic}.no_clash")], fits) if fits else None
        if lost := facts - said:
            return Reply(False, [Phrase("reasoner.lost", fact=formula.literal_words(min(lost)))])
        if both := [n for n in sorted(said) if n > 0 and -n in said]:
            clash = Phrase("reasoner.both", box=both[0], fact=formula.words(both[0]))
            return Reply(False, [clash, Phrase(f"{self.topic}.both")])
        return self._fault_in(formula, facts, said)

    def _fault_in(self, formula: Formula, facts: Set[int], said: set[int]) -> Reply | None:
        raise NotImplementedError


class Propagate(_OnClauses):
    """All that it adds must follow, and no clause may be left with one literal or none."""

    name = "propagate"

    def _fault_in(self, formula: Formula, facts: Set[int], said: set[int]) -> Reply | None:
        forced = {step.literal for step in formula.propagate(facts)[0]}
        for literal in sorted(said - facts - forced, key=abs):
            if fits := _example(formula, {*facts, -literal}):
                fact, card = formula.literal_words(literal), formula.fact(literal).card
                words = Phrase("tasks.propagate.too_much", fact=fact)
                return Reply(False, [words], [fits[0]._replace(card=card)])
        more, clash = formula.propagate(said)
        if more:
            literal, (literals, *_) = more[0]
            clause, fact = formula.clause_words(literals), formula.literal_words(literal)
            return Reply(False, [Phrase("tasks.propagate.too_little", clause=clause, fact=fact)])
        if clash:
            words = Phrase("tasks.propagate.clash", clause=formula.clause_words(clash.literals))
            return Reply(False, [words], [_laid_out(formula, said)])
        return None


class Dpll(_OnClauses):
    """It must make every clause true whenever that can be done."""

    name = "solve"

    def _try(self) -> Reply | None:
        return super()._try() or self._without_backing_up()

    def _fault_in(self, formula: Formula, facts: Set[int], said: set[int]) -> Reply | None:
        for literals, *_ in formula.clauses:
            if said.isdisjoint(literals):
                state = "false" if all(-literal in said for literal in literals) else "open"
                words = Phrase(f"tasks.solve.{state}", clause=formula.clause_words(literals))
                return Reply(False, [words], [_laid_out(formula, said)])
        return None

    def _without_backing_up(self) -> Reply | None:
        """Lucky guesses can get through a case, but not through all of these eight."""
        rows = list(product((1, -1), (2, -2), (3, -3)))
        for only in rows:
            clauses = [[-literal for literal in row] for row in rows if row != only]
            if (said := self._answer(clauses, set())) != set(only):
                words = Phrase("tasks.solve.small", clauses=clauses, said=said, only=set(only))
                return Reply(False, [words])
        return None


class Refutation(_BuildsOnOthers):
    """A function that says whether some notes prove a literal."""

    name, course_case = "refutation", "long night"

    def _try_on(self, whole: Notes) -> Reply | None:
        # In a solved case all that is possible is also certain, so half of it is tried first.
        for notes in (whole.only(range(len(whole.lines) // 2 + 1)), whole):
            self.notes, formula, known = notes, Formula(notes), Knowledge(notes)
            asked = [formula.number[card, ENVELOPE] for card in notes.deck.cards]
            if notes is not whole:
                open_boxes = [n for n in asked if known.verdict(*formula.fact(n)[:2]) == "open"]
                asked = [literal for box in open_boxes[:1] for literal in (box, -box)]
            for literal in asked:
                fact, words = formula.fact(literal), formula.literal_words(literal)
                against = example(notes, opposite(fact))
                if (proved := self._proves(notes.text(), literal)) and against:
                    return Reply(False, [Phrase("tasks.refutation.too_much", fact=words)], against)
                if not (proved or against):
                    told = Phrase("tasks.refutation.too_little", fact=words)
                    return Reply(False, [told], proof=proof_of(notes, fact))
        found = [whole.deck.name(card) for card in known.cards if known.verdict(card) == "has"]
        return Reply(True, [Phrase("tasks.refutation.right", cards=Listing(found))])

    def _proves(self, notes: str, literal: int) -> bool:
        said = given(self._call(notes, literal), object, "")
        if not isinstance(said, bool):
            raise CluedoseError("tasks.refutation.not_a_verdict", thing=short(said))
        return bool(said)


class HandSizes(Task):
    """Not a function but notes: a card must be in the envelope, and only hand sizes show it."""

    name = "hand_sizes"

    def judge(self, answer: Answer) -> Reply:
        return self._verdict()  # notes may well call a card by its name

    def _begin(self) -> None:
        self.notes = None

    def model(self) -> str:
        return say(
            self.work.lang, "tasks.hand_sizes.model"
        ).strip()  # notes are in the pupil's language

    def _try(self) -> Reply:
        if not isinstance(text := self.work.value(), str):
            return Reply(False, [Phrase("tasks.hand_sizes.not_notes", thing=short(text))])
        if "..." in text.split():
            return Reply(None, [Phrase("tasks.hand_sizes.unfinished")])
        self.notes = notes = notes_in(text)
        formula, known = Formula(notes), Knowledge(notes)
        certain = [card for card in known.cards if known.verdict(card) == "has"]
        for card in certain:
            box = formula.number[card, ENVELOPE]
            if solution := formula.solution({-box}):
                layout = formula.layout(solution)
                sizes = Listing(f"{who} {len(layout[who])}" for who in notes.players)
                words = Phrase("tasks.hand_sizes.right", card=notes.deck.name(card), sizes=sizes)
                allowed = Example(layout, card, Phrase("reasoner.allowed"))
                return Reply(True, [words], [allowed], proof_of(notes, formula.fact(box)))
        if certain:
            cards = Listing(map(notes.deck.name, certain))
            return Reply(False, [Phrase("tasks.hand_sizes.too_easy", cards=cards)])
        return Reply(False, [Phrase("tasks.hand_sizes.too_little")], envelopes=True)


SOLVER_TASKS = (Propagate, Dpll, Refutation, HandSizes)


def _suppositions(formula: Formula) -> Iterator[set[int]]:
    """No fact, each answer to each open box of the envelope, and the pairs of ticks that clash."""
    settled = {abs(forced.literal) for forced in formula.propagate()[0]}
    column = (formula.number[card, ENVELOPE] for card in formula.notes.deck.cards)
    boxes = [box for box in column if box not in settled]
    yield set()
    yield from ({literal} for box in boxes for literal in (box, -box))
    yield from (pair for pair in map(set, combinations(boxes, 2)) if formula.propagate(pair)[1])


def _example(formula: Formula, facts: Set[int]) -> list[Example]:
    """A real deal with these facts, or else a way to make the clauses true, if there is one."""
    if (solution := formula.solution(facts)) is None:
        return []
    if deal := formula.deal(facts):
        return [Example(deal)]
    return [Example(formula.layout(solution), caption=Phrase("reasoner.allowed"))]


def _laid_out(formula: Formula, said: Set[int]) -> Example:
    return Example(formula.layout(said), caption=Phrase("reasoner.your_ticks"))
