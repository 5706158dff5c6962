"""A proof that a pupil builds: its moves, where they lead, and what is wrong with a bad one.

A step may use any clues and marks, in any order, as long as one rule of the ladder is enough.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, cast, get_args

from cluedose.engine.deduction.clues import Clue, clues
from cluedose.engine.deduction.ladder import Fact, Inference, Ladder, bits
from cluedose.engine.deduction.ladder.clashes import impossible
from cluedose.engine.deduction.ladder.prover import Prover
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import Deal

# "back" gives up a supposition, and "deal" lays out all the cards.
MoveKind = Literal["step", "suppose", "clash", "back", "deal"]


class ProofMove(NamedTuple):
    kind: MoveKind
    clues: tuple[int, ...] = ()
    uses: tuple[Fact, ...] = ()  # For a deal, these say where each card lies.
    gives: Fact | None = None


def written(move: ProofMove, notes: Notes) -> str:
    """Return the move as it is saved, such as "step:2:-5,-8:11". A cross is a negative box."""

    def box(fact: Fact) -> str:
        row, column = notes.deck.cards.index(fact.card), notes.holders.index(fact.holder)
        number = row * len(notes.holders) + column + 1
        return str(number if fact.has else -number)

    numbers, uses = ",".join(map(str, move.clues)), ",".join(map(box, move.uses))
    return f"{move.kind}:{numbers}:{uses}:{box(move.gives) if move.gives else ''}"


def read_move(text: str, notes: Notes) -> ProofMove | None:
    """Return the move that `written` wrote, or None if the text is no move about these notes."""
    if not re.fullmatch(r"[a-z]+(:[-\d,]{0,2000}){3}", text, re.ASCII):
        return None
    kind, *parts = text.split(":")
    try:
        numbers, uses, gives = ([int(n) for n in part.split(",") if part] for part in parts)
    except ValueError:
        return None
    boxes = [(card, holder) for card in notes.deck.cards for holder in notes.holders]
    if (
        kind not in get_args(MoveKind)
        or len(gives) != (1 if kind in ("step", "suppose") else 0)
        or not set(numbers) <= {line.number for line in notes.lines}
        or not all(0 < abs(box) <= len(boxes) for box in (*uses, *gives))
    ):
        return None
    used, given = ([Fact(*boxes[abs(n) - 1], n > 0) for n in part] for part in (uses, gives))
    return ProofMove(cast(MoveKind, kind), tuple(numbers), tuple(used), next(iter(given), None))


class ProofLine(NamedTuple):
    move: ProofMove
    depth: int  # how many suppositions it stands under
    rule: str = ""
    proved: Fact | None = None  # A clash proves the opposite of what was supposed.


@dataclass(frozen=True)
class OwnProof:
    """The notepad after some good moves. Each open supposition has a layer of marks of its own."""

    ladder: Ladder
    layers: tuple[int, ...]
    supposed: tuple[Fact, ...] = ()
    lines: tuple[ProofLine, ...] = ()
    deals: tuple[Deal, ...] = ()

    @classmethod
    def blank(cls, notes: Notes) -> "OwnProof":
        """The cards that the pupil can see are marked from the start."""
        ladder, seen = Ladder(notes), 0
        for inference in ladder.stated:
            if inference.rule in ("hand", "face_up"):
                seen |= inference.gives
        return cls(ladder, (_crossed_out(ladder, seen),))

    @property
    def marks(self) -> tuple[Fact, ...]:
        return self.ladder.unpack(self.layers[-1])

    @property
    def proved(self) -> tuple[Fact, ...]:
        """The marks that rest on no supposition."""
        return self.ladder.unpack(self.layers[0])

    def allows(self, move: ProofMove) -> bool:
        """Return whether the move can be tried here, be it good or bad."""
        if move.kind == "deal":
            cards = [fact.card for fact in move.uses if fact.has]
            return len(set(cards)) == len(move.uses)
        if move.kind in ("clash", "back") and not self.supposed:
            return False
        empty = self.ladder.undecided(self.layers[-1])
        is_new = move.gives is None or bool(self.ladder.pack([move.gives]) & empty)
        return is_new and set(move.uses) <= set(self.marks)

    def rule_for(self, move: ProofMove) -> str | None:
        """Return the one rule that makes a step or a clash follow from what it uses, if any."""
        ladder = Ladder(self.ladder.notes.only(move.clues))
        goal = ladder.pack([move.gives] if move.gives else [])
        given = _crossed_out(ladder, ladder.pack(move.uses))
        for inference in ladder.stated:
            if goal & _crossed_out(ladder, inference.gives):
                return inference.rule
            given |= _crossed_out(ladder, inference.gives)
        if not goal and impossible(ladder, given):
            return "clash"
        for inference in ladder.inferences(given):
            after = _crossed_out(ladder, given | inference.gives)
            if goal & after or (not goal and impossible(ladder, after)):
                return inference.rule if goal else "clash"
        return None

    def after(self, move: ProofMove, rule: str = "") -> "OwnProof":
        """Return the proof with a move added, which the caller has found to be good."""
        ladder, (*outer, marks), supposed = self.ladder, self.layers, self.supposed
        if move.kind == "deal":
            return replace(self, deals=(*self.deals, deal_in(move, ladder.notes)))
        if move.kind == "back":
            start = max(n for n, line in enumerate(self.lines) if self._opens_innermost(line))
            return replace(self, layers=(*outer,), supposed=supposed[:-1], lines=self.lines[:start])
        fact = move.gives or supposed[-1]._replace(has=not supposed[-1].has)
        line = ProofLine(move, len(supposed), rule, fact)
        if move.kind == "suppose":
            outer, supposed = [*outer, marks], (*supposed, fact)
        elif move.kind == "clash":
            marks, supposed = outer.pop(), supposed[:-1]
        layers = (*outer, _crossed_out(ladder, marks | ladder.pack([fact])))
        return replace(self, layers=layers, supposed=supposed, lines=(*self.lines, line))

    def _opens_innermost(self, line: ProofLine) -> bool:
        return line.move.kind == "suppose" and line.depth == len(self.supposed) - 1


def _crossed_out(ladder: Ladder, marks: int) -> int:
    """As on every notepad here, a tick crosses out the rest of its row."""
    for holder, cards in enumerate(ladder.columns(marks)[0]):
        for card in bits(cards):
            marks |= ladder.others_lack(holder, card)
    return marks


def deal_in(move: ProofMove, notes: Notes) -> Deal:
    return {
        holder: tuple(fact.card for fact in move.uses if fact.holder == holder)
        for holder in notes.holders
    }


def laying_out(deal: Deal) -> ProofMove:
    places = (Fact(card, holder, True) for holder, cards in deal.items() for card in cards)
    return ProofMove("deal", uses=tuple(places))


def broken_clue(deal: Deal, notes: Notes) -> Clue | None:
    """Return the first clue that is false of the deal."""
    dealt = {card for cards in deal.values() for card in cards}
    for clue in clues(notes):
        hand = deal.get(clue.holder, set(notes.deck.cards) - dealt)  # The rest lie face up.
        held = [card in hand for card in clue.cards]
        holds = {"all": all(held), "none": not any(held), "some": any(held)}
        if not holds.get(clue.has, not all(held)):
            return clue
    return None


def our_moves(notes: Notes, claim: Fact) -> list[ProofMove] | None:
    """Return moves that prove a claim that follows, or None if only counting can show it."""
    proof = OwnProof.blank(notes)
    ladder = Ladder(notes, WorkLimit())
    goal = ladder.pack([claim])
    chain = Prover(ladder, proof.layers[0]).prove([goal])
    moves = []
    abandoned = 0  # how deep we are in a supposition that has already ended in its clash
    for move in _moves_in(ladder, chain, goal):
        if abandoned:
            abandoned += {"suppose": 1, "clash": -1}.get(move.kind, 0)
            continue
        if move.gives in proof.marks:
            continue
        if move.kind == "step" and move.gives and not proof.allows(move):
            against = move.gives._replace(has=not move.gives.has)
            move, abandoned = ProofMove("clash", move.clues, (*move.uses, against)), 1
        rule = "" if move.kind == "suppose" else proof.rule_for(move)
        if rule is None or not proof.allows(move):
            return None
        proof = proof.after(move, rule)
        moves.append(move)
    return moves if claim in proof.proved else None


def _moves_in(ladder: Ladder, chain: Sequence[Inference], wanted: int) -> Iterator[ProofMove]:
    """Yield a move for each box that the chain fills and that something later needs."""
    for inference in chain:
        wanted |= inference.needs
    for inference in chain:
        uses = ladder.unpack(inference.needs)
        if inference.rule == "suppose":
            yield from _moves_in(ladder, inference.inside, 0)
        elif inference.rule == "assume":
            yield ProofMove("suppose", gives=ladder.unpack(inference.gives)[0])
        elif inference.rule == "clash":
            yield ProofMove("clash", inference.lines, uses)
        else:
            for fact in ladder.unpack(inference.gives & wanted):
                yield ProofMove("step", inference.lines, uses, fact)
