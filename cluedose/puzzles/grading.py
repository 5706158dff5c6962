"""Checking a pupil's notepad: a mark can be true and still be a guess."""

from collections.abc import Iterable
from typing import Literal

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder, bits
from cluedose.engine.deduction.ladder.supposing import refutable

# right: the notepad shows why.   unproved: true, but a step on the way to it is missing.
# open: the clues do not settle it.   wrong: the clues rule it out.
Grade = Literal["right", "unproved", "open", "wrong"]


def graded(known: Knowledge, marks: Iterable[Fact], level: int) -> dict[Fact, Grade]:
    ladder, marks = Ladder(known.notes), list(marks)
    proved = _proved(ladder, ladder.pack(marks), supposing=level == TOP)

    def grade(mark: Fact) -> Grade:
        verdict = known.verdict(mark.card, mark.holder)
        if verdict == "open":
            return "open"
        if (verdict == "has") != mark.has:
            return "wrong"
        return "right" if ladder.pack([mark]) & proved else "unproved"

    return {mark: grade(mark) for mark in marks}


def _proved(ladder: Ladder, marks: int, supposing: bool) -> int:
    """The marks that each follow in one step from the clues and from other proved marks."""
    proved = 0
    while True:
        near = 0
        for inference in (*ladder.stated, *ladder.inferences(proved)):
            near |= inference.gives
        if supposing and not near & marks & ~proved:
            near |= sum(refutable(ladder, ladder.close(proved)))
        # Whoever has placed a card in their head may cross it out elsewhere.
        for holder, cards in enumerate(ladder.columns(near)[0]):
            for card in bits(cards):
                near |= ladder.others_lack(holder, card)
        if not near & marks & ~proved:
            return proved
        proved |= near & marks
