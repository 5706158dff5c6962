"""The reasoner that a pupil builds in lesson 8, with a record of what it did.

A literal is the number of a box in the notepad, or minus it for a cross. These clauses say nothing
of hand sizes, which the pupil is to find out. `engine/deduction/cnf.py` has the whole rules.
"""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from itertools import combinations, count, groupby
from typing import Literal, NamedTuple

from cluedose.engine.deduction.clues import TABLE, clues_in
from cluedose.engine.deduction.cnf import variables
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Accusation, Hand, Line, Notes, Suggestion
from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import deal_where, stated
from cluedose.words import Listing, Phrase

MOST_SUPPOSITIONS = 1000


class Statement(NamedTuple):
    """How many of the boxes are ticked: none, some (at least one) or exactly one."""

    kind: Literal["none", "some", "one"]
    boxes: tuple[int, ...]
    rule: str  # on the ladder
    line: int = 0  # none, for a rule of the deal


class RuleClause(NamedTuple):
    literals: tuple[int, ...]
    rule: str
    line: int


class Forced(NamedTuple):
    literal: int
    clause: RuleClause


@dataclass
class SearchNode:
    supposed: int  # 0 where nothing is
    forced: list[Forced]
    clash: RuleClause | None
    below: list["SearchNode"] = field(default_factory=list)
    solution: set[int] | None = None  # found here or below


class Formula:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.number = {spot: n for spot, n in variables(notes).items() if spot[1] != TABLE}
        self._spot = {n: spot for spot, n in self.number.items()}
        told = [statement for line in notes.lines for statement in self._told(line)]
        self.statements = [*told, *self._rules()]
        self.clauses = [clause for said in self.statements for clause in self._clauses(said)]

    def _told(self, line: Line) -> Iterator[Statement]:
        notes, at, entry = self.notes, line.number, line.entry
        for holder, has, cards, _ in clues_in(line, notes):
            if holder == TABLE:
                everywhere = (self.number[card, who] for card in cards for who in notes.holders)
                yield Statement("none", tuple(everywhere), "face_up", at)
                continue
            boxes = tuple(self.number[card, holder] for card in cards)
            asked = isinstance(entry, Suggestion)
            if has == "none":
                yield Statement("none", boxes, "passed" if asked else "told", at)
            elif has == "some":
                yield Statement("some", boxes, "one_of_three" if asked else "one_of_three_told", at)
            elif isinstance(entry, Accusation) and not entry.right:
                yield Statement("some", tuple(-box for box in boxes), "wrong_accusation", at)
            else:
                rule = "hand" if isinstance(entry, Hand) else "shown" if asked else "told"
                yield from (Statement("some", (box,), rule, at) for box in boxes)
            if isinstance(entry, Hand):
                rest = (self.number[card, holder] for card in notes.deck.cards if card not in cards)
                yield Statement("none", tuple(rest), "hand", at)

    def _rules(self) -> Iterator[Statement]:
        notes, number = self.notes, self.number
        clues = (clue for line in notes.lines for clue in clues_in(line, notes))
        face_up = {card for clue in clues if clue.holder == TABLE for card in clue.cards}
        for card in notes.deck.cards:
            if card not in face_up:
                yield Statement("one", tuple(number[card, who] for who in notes.holders), "place")
        for kind in notes.deck.kinds.values():
            yield Statement("one", tuple(number[card, ENVELOPE] for card in kind), "kind")

    def _clauses(self, said: Statement) -> Iterator[RuleClause]:
        kind, boxes, rule, line = said
        if kind == "none":
            yield from (RuleClause((-box,), rule, line) for box in boxes)
        elif kind == "some":
            yield RuleClause(boxes, rule, line)
        else:
            last, only = _HALVES[rule]
            yield RuleClause(boxes, last, line)
            yield from (RuleClause((-a, -b), only, line) for a, b in combinations(boxes, 2))

    def propagate(self, facts: Set[int] = frozenset()) -> tuple[list[Forced], RuleClause | None]:
        """What the facts force, in order, and the clause that ends up false, if one does."""
        true, forced, before = set(facts), list[Forced](), -1
        while before < len(forced):
            before = len(forced)
            for clause in self.clauses:
                if true.isdisjoint(clause.literals):
                    left = [literal for literal in clause.literals if -literal not in true]
                    if not left:
                        return forced, clause
                    if len(left) == 1:
                        true.add(left[0])
                        forced.append(Forced(left[0], clause))
        return forced, None

    def steps(self) -> list[list[Forced]]:
        """The propagation as a person would tell it: one use of one rule at a time."""

        def use(forced: Forced) -> tuple[object, ...]:
            literal, (literals, rule, line) = forced
            if rule == "one_place_left" and self.fact(literal).holder == ENVELOPE:
                rule = "nobody_has"
            return rule, line or set(literals) - {literal}

        return [
            [Forced(literal, clause._replace(rule=str(key[0]))) for literal, clause in group]
            for key, group in groupby(self.propagate()[0], key=use)
        ]

    def search(
        self, facts: Set[int], supposed: int = 0, most: int = MOST_SUPPOSITIONS
    ) -> SearchNode:
        """DPLL: propagate, suppose the first open literal, and after a clash its opposite."""
        visited = count(1)

        def visit(true: set[int], literal: int) -> SearchNode:
            if next(visited) > most:
                raise CluedoseError("reasoner.too_large", most=most)
            true = true | {literal} - {0}
            node = SearchNode(literal, *self.propagate(true))
            if node.clash:
                return node
            true |= {forced.literal for forced in node.forced}
            undecided = (c.literals for c in self.clauses if true.isdisjoint(c.literals))
            guess = next((n for literals in undecided for n in literals if -n not in true), 0)
            node.solution = None if guess else true
            for branch in (guess, -guess):
                if node.solution is None:
                    node.below.append(visit(true, branch))
                    node.solution = node.below[-1].solution
            return node

        return visit(set(facts), supposed)

    def solution(self, facts: Set[int]) -> set[int] | None:
        return None if any(-fact in facts for fact in facts) else self.search(facts).solution

    def fact(self, literal: int) -> Fact:
        return Fact(*self._spot[abs(literal)], literal > 0)

    def deal(self, literals: Iterable[int]) -> Deal | None:
        """A real deal, hand sizes and all, in which the literals are true."""
        return deal_where(self.notes, *(stated(self.fact(n)) for n in sorted(literals)))

    def layout(self, true: Set[int]) -> Deal:
        """Where the ticks put the cards, whatever the rules say of that."""
        cards, holders = self.notes.deck.cards, self.notes.holders
        return {who: tuple(c for c in cards if self.number[c, who] in true) for who in holders}

    def words(self, literal: int) -> Phrase:
        card, holder, has = self.fact(literal)
        key = (("lacks", "has"), ("out", "in"))[holder == ENVELOPE][has]
        who, name = self.notes.name(holder), self.notes.deck.name(card)
        return Phrase(f"reasoner.literal.{key}", who=who, card=name)

    def literal_words(self, literal: int) -> Phrase:
        return Phrase("reasoner.in_words", numbers=literal, words=self.words(literal))

    def clause_words(self, literals: Iterable[int]) -> Phrase:
        numbers = list(literals)
        return Phrase(
            "reasoner.in_words", numbers=numbers, words=Listing(map(self.words, numbers), "or")
        )


# "Exactly one" is two rules on the ladder: at least one, and at most one.
_HALVES = {"place": ("one_place_left", "one_place"), "kind": ("last_of_kind", "one_of_each")}
