"""The move that a pupil is putting together in a proof: what is picked, and the cards laid out."""

from dataclasses import dataclass, field

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.marks import Cell, Flag, Spot, mark_of
from cluedose.lessons.questions.proof_moves import MoveKind, OwnProof, ProofMove


@dataclass
class ProofDraft:
    proof: OwnProof
    is_laying_out: bool = False
    clues: set[int] = field(default_factory=set)
    uses: set[Fact] = field(default_factory=set)
    box: Spot | None = None  # the empty one that is to be filled
    places: dict[str, str] = field(default_factory=dict)  # of the cards that are laid out

    def __post_init__(self) -> None:
        self._seen = OwnProof.blank(self.proof.ladder.notes).marks
        self.places |= {fact.card: fact.holder for fact in self._seen if fact.has}
        for deal in self.proof.deals[:1]:  # The second deal begins as the first one ended.
            self.places |= {card: holder for holder, cards in deal.items() for card in cards}

    def switch_way(self) -> None:
        self.is_laying_out = not self.is_laying_out

    def tap_clue(self, number: int) -> None:
        self.clues ^= {number}

    def tap_box(self, spot: Spot) -> None:
        card, holder = spot
        if self.is_laying_out:
            if not any(fact[:2] == spot for fact in self._seen):
                self.places[card] = holder
        elif marked := {fact for fact in self.proof.marks if fact[:2] == spot}:
            self.uses ^= marked
        else:
            self.box = None if spot == self.box else spot

    def move(self, kind: MoveKind, has: bool = True) -> ProofMove:
        if kind == "deal":
            places = sorted(Fact(card, holder, True) for card, holder in self.places.items())
            return ProofMove(kind, uses=tuple(places))
        gives = Fact(*self.box, has) if self.box and kind in ("step", "suppose") else None
        if kind in ("suppose", "back"):
            return ProofMove(kind, gives=gives)
        return ProofMove(kind, tuple(sorted(self.clues)), tuple(sorted(self.uses)), gives)

    def cells(self) -> dict[Spot, Cell]:
        seen = {(card, holder): Cell(mark_of(has), given=True) for card, holder, has in self._seen}
        if self.is_laying_out:
            return {spot: Cell("has") for spot in self.places.items()} | seen
        cells, proved = {}, set(self.proof.proved)
        for fact in self.proof.marks:
            flag: Flag = "hint" if fact in self.uses else "" if fact in proved else "unproved"
            spot = fact.card, fact.holder
            cells[spot] = Cell(mark_of(fact.has), given=spot in seen, flag=flag)
        return cells
