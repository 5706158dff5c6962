"""What follows from one version of the notes. Each part is worked out when first asked for."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from cluedose.bots.simple import knowledge_of
from cluedose.engine.deduction.advice import Adviser, RatedSuggestion
from cluedose.engine.deduction.clashes import Clash
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.deduce import clash_in
from cluedose.engine.deduction.envelopes import EnvelopesLeft, envelopes_left
from cluedose.engine.deduction.hints import Hint, next_hint
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder, follows
from cluedose.engine.deduction.proofs import Explanation, explain
from cluedose.engine.deduction.repairs import Repair, Repairs, likeliest_repairs
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import FaceUp, Hand, Notes
from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError
from cluedose.words import Phrase

_USUAL = len(STANDARD.cards)


class Findings:
    """While lines clash, `notes` stops just before the first one that cannot be fitted in.

    Every part has a limit on its work. A clash, a proof and a hint say in their own words what was
    left out. For the rest there are `repairs_left_out`, `envelopes.exact` and `rooms_left_out`.
    """

    def __init__(self, notes: Notes, touched: int | None) -> None:
        self.all_notes = self.notes = notes
        self.touched = touched
        self.clash: Clash | None = None
        self.too_hard: Phrase | None = None
        try:
            if clash := clash_in(knowledge_of(notes)):
                self.clash, self.notes = clash, _longest_start(notes)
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

    @property
    def repairs(self) -> list[Repair]:
        """Likeliest first. A repair changes who answered, who asked or one card."""
        return self._repairs.found

    @property
    def repairs_left_out(self) -> Phrase | None:
        return self._repairs.left_out

    @cached_property
    def _repairs(self) -> Repairs:
        return likeliest_repairs(
            self.all_notes, self.clash.lines if self.clash else (), WorkLimit()
        )

    @cached_property
    def envelopes(self) -> EnvelopesLeft:
        return envelopes_left(self.known, WorkLimit())

    def proof(self, card: str, holder: str) -> Explanation:
        return explain(self.known, card, holder, work=WorkLimit())

    def hint(self, marked: Iterable[Fact]) -> Hint | None:
        return next_hint(self.known, marked, work=WorkLimit())

    @cached_property
    def certain(self) -> frozenset[Fact]:
        """All that is certain; or, past the work limit, as much as the ladder reaches."""
        return follows(self.notes, TOP) if self.too_hard else _certain(self.known)

    @cached_property
    def stated(self) -> frozenset[Fact]:
        """What anyone would put in the table straight from the lines, with no thinking."""
        ladder = Ladder(self.notes)
        facts = {fact for inference in ladder.stated for fact in ladder.unpack(inference.gives)}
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
        before, large = replace(self.notes, lines=others), len(self.notes.deck.cards) > _USUAL
        if large and self.certain <= follows(before, TOP):  # spares a second count
            return frozenset()
        try:
            return self.certain - _certain(knowledge_of(before))
        except TooHard:
            return frozenset()

    @cached_property
    def rooms(self) -> list[RatedSuggestion]:
        """The best suggestion in each room, the best room first."""
        if self.clash:
            raise CluedoseError("notepad.advice.mend_first")
        return Adviser(self.known).rooms(WorkLimit())

    @property
    def rooms_left_out(self) -> Phrase | None:
        missing = len(self.notes.deck.rooms) - len(self.rooms)
        return Phrase("advice.rooms_left_out", count=missing) if missing else None


def _certain(known: Knowledge) -> frozenset[Fact]:
    return frozenset(
        Fact(card, holder, verdict == "has")
        for card in known.notes.deck.cards
        for holder in known.notes.holders
        if (verdict := known.verdict(card, holder)) != "open"
    )


def _longest_start(notes: Notes) -> Notes:
    """As many of the first lines as are seen to fit."""
    work = WorkLimit()

    def start(length: int) -> Notes:
        return replace(notes, lines=notes.lines[:length])

    def too_long(length: int) -> bool:
        try:
            return not fits(start(length), work)
        except TooHard:
            return True

    return start(bisect_left(range(1, len(notes.lines)), True, key=too_long))
