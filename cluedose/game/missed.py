"""The deductions that a player could have made in a finished game, and showed that they had not."""

from collections.abc import Iterator, Mapping

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact, follows
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.game.review import Review

Deduction = tuple[Notes, Fact]  # what the player had seen by then, and what followed from it
OwnMarks = Mapping[str, Mapping[str, str]]  # by card and holder


def missed_by(player: str, review: Review, marks: OwnMarks) -> list[Deduction]:
    """Return each box once. `marks` are those of a notepad that the player kept without help."""
    found: dict[tuple[str, str], Deduction] = {}
    for notes, fact in _missed(player, review, marks):
        found.setdefault((fact.card, fact.holder), (notes, fact))
    return list(found.values())


def _missed(player: str, review: Review, marks: OwnMarks) -> Iterator[Deduction]:
    for notes, cards in review.accusations_by(player):
        known = Knowledge(notes)
        for card in cards:
            if known.verdict(card) == "lacks":
                yield notes, Fact(card, ENVELOPE, False)
    if notes_then := review.passed_up_by(player):
        yield from ((notes_then, Fact(card, ENVELOPE, True)) for card in review.dealt[ENVELOPE])
    for notes, stale in review.stale_questions_by(player):
        yield from ((notes, Fact(card, ENVELOPE, False)) for card in stale)
    if any(any(row.values()) for row in marks.values()):  # Others may have kept notes on paper.
        notes = review.notes_after(player, len(review.turns) - 2)
        for fact in sorted(follows(notes, 4) - follows(notes, 1)):
            if fact.has and marks.get(fact.card, {}).get(fact.holder) != "has":
                yield notes, fact
