"""What follows from one version of the notes. Each part is worked out when first asked for."""

from bisect import bisect_left
from dataclasses import replace
from functools import cached_property

from cluedose.bots.simple import knowledge_of
from cluedose.engine.deduction.advice import Adviser, RatedSuggestion
from cluedose.engine.deduction.clashes import Clash, find_clash
from cluedose.engine.deduction.counting import TooHard, fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder, follows
from cluedose.engine.deduction.repairs import Repair, repairs
from cluedose.engine.notes.entries import FaceUp, Hand, Notes
from cluedose.errors import CluedoseError
from cluedose.words import Phrase


class Findings:
    """While lines clash, `notes` stops just before the first one that cannot be fitted in."""

    def __init__(self, notes: Notes, touched: int | None) -> None:
        self.all_notes = self.notes = notes
        self.touched = touched
        self.clash: Clash | None = None
        self.too_hard: Phrase | None = None
        try:
            if not knowledge_of(notes).deals:
                self.clash, self.notes = find_clash(notes), _longest_start(notes)
            self.deals = knowledge_of(self.notes).deals
        except TooHard as error:
            self.deals, self.too_hard = 0, error.phrase

    @property
    def known(self) -> Knowledge:
        if self.too_hard:  # or every question would try the count again
            raise CluedoseError(self.too_hard.key, **self.too_hard.slots)
        return knowledge_of(self.notes)

    @property
    def stops_before(self) -> int | None:
        return self.all_notes.lines[len(self.notes.lines)].number if self.clash else None

    @cached_property
    def repairs(self) -> list[Repair]:
        try:
            return repairs(self.all_notes, self.clash.lines) if self.clash else []
        except TooHard:
            return []

    @cached_property
    def certain(self) -> frozenset[Fact]:
        """All that is certain; or, past the work limit, as much as the ladder reaches."""
        return follows(self.notes, TOP) if self.too_hard else _certain(self.known)

    @cached_property
    def stated(self) -> frozenset[Fact]:
        """What anyone would put in the table straight from the lines, with no thinking."""
        ladder = Ladder(self.notes)
        facts = {fact for move in ladder.stated for fact in ladder.unpack(move.gives)}
        placed = [fact for fact in facts if fact.has]
        holders = self.notes.holders
        facts |= {
            Fact(f.card, other, False) for f in placed for other in holders if other != f.holder
        }
        return frozenset(facts)

    @cached_property
    def new(self) -> frozenset[Fact]:
        """What would not be certain without the line last written."""
        lines = self.notes.lines
        others = tuple(line for line in lines if line.number != self.touched)
        set_up = any(isinstance(x.entry, Hand | FaceUp) for x in lines if x.number == self.touched)
        if self.clash or self.too_hard or set_up:
            return frozenset()
        try:
            return self.certain - _certain(knowledge_of(replace(self.notes, lines=others)))
        except TooHard:
            return frozenset()

    @cached_property
    def rooms(self) -> list[RatedSuggestion]:
        """The best suggestion in each room, the best room first."""
        if self.clash:
            raise CluedoseError("notepad.advice.mend_first")
        return Adviser(self.known).rooms()


def _certain(known: Knowledge) -> frozenset[Fact]:
    return frozenset(
        Fact(card, holder, verdict == "has")
        for card in known.notes.deck.cards
        for holder in known.notes.holders
        if (verdict := known.verdict(card, holder)) != "open"
    )


def _longest_start(notes: Notes) -> Notes:
    def start(length: int) -> Notes:
        return replace(notes, lines=notes.lines[:length])

    too_long = bisect_left(range(len(notes.lines) + 1), True, key=lambda n: not fits(start(n)))
    return start(too_long - 1)
