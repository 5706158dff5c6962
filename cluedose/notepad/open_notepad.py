"""The notes of one game, being written and asked about. Every tap is one of the methods."""

from collections.abc import Callable
from dataclasses import replace

from cluedose.engine.deduction.advice import Showing, card_to_show
from cluedose.engine.deduction.hints import Hint
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.proofs import Explanation
from cluedose.engine.marks import Cell, Spot, known_cells
from cluedose.engine.notes.entries import Accusation, Holding, Notes, OneOf, Suggestion, written
from cluedose.engine.notes.layout import split_heading
from cluedose.engine.notes.reading import read_entry
from cluedose.engine.rules.cards import ENVELOPE, KINDS
from cluedose.errors import CluedoseError, NotesError
from cluedose.notepad.draft import Draft
from cluedose.notepad.findings import Findings
from cluedose.notepad.journal import Journal, Splice
from cluedose.notepad.pasted import with_box
from cluedose.notepad.renaming import Renaming

HELP = ("chances", "certain", "hints")
PAGES = ("clues", "advice", "text", "understood")  # of the middle part
PARTS = ("entry", "middle", "sheet")  # a phone shows one at a time


class OpenNotepad:
    def __init__(self, text: str, help: str = HELP[0]) -> None:
        self.journal = Journal(text)
        self.help = help
        self.hinted: frozenset[Fact] = frozenset()  # what the hints have put in the table
        self.hidden = False
        self.unsent: str | None = None  # the text as it stands in the field, if edited
        self._start_afresh()
        self.front = "middle" if self._alarm() else "entry"

    @property
    def notes(self) -> Notes:
        return self.journal.notes

    @property
    def over(self) -> bool:
        return any(isinstance(x.entry, Accusation) and x.entry.right for x in self.notes.lines)

    @property
    def solved(self) -> bool:
        found = [fact for fact in self.findings.certain if fact.has and fact.holder == ENVELOPE]
        return len(found) == len(KINDS) and self.help != "hints" and not self.journal.doubts

    def _alarm(self) -> set[object]:
        """The news that must not go unseen."""
        news = {"clash"} if self.findings.clash else {"solved"} if self.solved else set()
        return {*news, *(doubt.cause.say() for doubt in self.journal.doubts)}

    def _start_afresh(self) -> None:
        self.findings = Findings(self.notes, self.journal.touched)
        self.draft = Draft.blank(self.notes)
        self.proof: Explanation | None = None
        self.hint: Hint | None = None
        self.hint_stage = 0
        self.page = PAGES[0]  # where the news is

    # Writing

    def tap(self, pick: Callable[..., None], value: object) -> None:
        """One of the draft's `pick_` methods. A new entry is written as soon as it is whole."""
        pick(self.draft, value)
        waits = self.draft.editing or (self.draft.mode == "fact" and pick is not Draft.pick_answer)
        if not (waits or self.draft.takes_several):
            self.save()

    def save(self) -> None:
        if entry := self.draft.entry():
            self._put(written(entry, self.notes.deck))

    def type(self, line: str) -> None:
        if line.strip():
            if not split_heading(line)[0]:
                read_entry(line, self.notes)  # by itself, so that it cannot pass for a title
            self.journal.refuse_new_doubts(f"{self.journal.text.rstrip()}\n{line.strip()}")
            self._put(line.strip())

    def _put(self, line: str) -> None:
        draft, alarm = self.draft, self._alarm()
        if draft.editing:
            self.journal.change(draft.editing, line)
        else:
            self.journal.insert(line, draft.before)
        self._start_afresh()
        if draft.editing or draft.before or self._alarm() - alarm:
            self.front = "middle"

    def select(self, number: int) -> None:
        entry = self.journal.entry(number)
        if isinstance(entry, Suggestion | Accusation | Holding | OneOf):
            self.draft, self.front = Draft.of(self.notes, number, entry), "entry"

    def insert_before(self) -> None:
        if self.draft.editing:
            self.draft = Draft.blank(self.notes, before=self.draft.editing)

    def cancel(self) -> None:
        self.draft = Draft.blank(self.notes)

    def delete(self) -> None:
        if self.draft.editing:
            self.journal.delete(self.draft.editing)
            self._start_afresh()
            self.front = "middle"

    def mend(self, number: int, line: str) -> None:
        if (number, line) in [
            (fix.line, written(fix.entry, self.notes.deck)) for fix in self.findings.repairs
        ]:
            self.journal.change(number, line)
            self._start_afresh()

    def answer(self, number: int, answer: str) -> None:
        """Settle the first line in doubt, if it is still the one with this number."""
        doubts = self.journal.doubts
        texts = self.journal.answers(doubts[0]) if doubts and doubts[0].line == number else {}
        if answer in texts:
            self.take_up(texts[answer])

    def take_up(self, text: str) -> None:
        """Another text. A new turn that is half entered stays, if it is for the same table."""
        draft, heading = self.draft, self.notes.heading()
        self._after(lambda: self.journal.rewrite(text))
        if draft.begun and not (draft.editing or draft.before) and heading == self.notes.heading():
            self.draft = replace(draft, notes=self.notes)

    def use_unsent(self) -> None:
        if self.unsent not in (None, self.journal.text):
            try:
                check = self.journal.refuse_new_doubts
                text = with_box(self.unsent or "", self.notes.deck, check)
                check(text)
                self.take_up(text)
            except NotesError as error:
                self.turn_to("text")
                cause = error.phrase.slots["cause"]
                raise NotesError(error.line, "notepad.text.unread", cause=cause) from None
        self.unsent = None

    def restore(self, past: list[Splice], future: list[Splice], written: int) -> None:
        """The steps to undo and redo, as another window or an earlier visit left them."""
        journal = self.journal
        journal.past, journal.future, journal.written = past, future, written
        if journal.touched != self.findings.touched:
            self.findings = Findings(self.notes, journal.touched)

    def reseat(self, renaming: Renaming) -> None:
        self._after(lambda: self.journal.reseat(renaming.table, renaming.turns()))

    def undo(self) -> None:
        """Whoever taps Undo halfway through a turn means that turn, not the one before it."""
        if self.draft.begun:
            self.cancel()
        else:
            self._after(self.journal.undo)

    def redo(self) -> None:
        self._after(self.journal.redo)

    def _after(self, change: Callable[[], None]) -> None:
        alarm = self._alarm()
        change()
        self._start_afresh()
        if self._alarm() - alarm:
            self.front = "middle"

    # Asking

    def turn_to(self, page: str) -> None:
        """A page of the middle part, or one of the other parts."""
        if page in PAGES:
            self.page, self.front, self.proof = page, "middle", None
        elif page in PARTS:
            self.front, self.proof = page, None

    def close_proof(self) -> None:
        self.proof = None

    def choose_help(self, level: str) -> None:
        if level in HELP:
            self.help, self.hint, self.hint_stage = level, None, 0

    def cells(self) -> dict[Spot, Cell]:
        findings = self.findings
        if self.journal.doubts:
            return {}  # Every box might be for another game.
        if self.help == "hints":
            facts, lit = self._in_the_table(), self.hinted_now
        else:
            facts, lit = findings.certain, findings.new
        chances = self.help == "chances" and not findings.too_hard
        cells = known_cells(findings.known, chances=True) if chances else {}
        for fact in facts:
            cell = Cell("has" if fact.has else "lacks", given=True)
            cells[fact.card, fact.holder] = replace(cell, flag="new") if fact in lit else cell
        return cells

    def why(self, spot: Spot) -> None:
        """A tap on a box. A second tap puts the answer away."""
        card, holder = spot
        again = self.proof is not None and (self.proof.card, self.proof.holder) == (card, holder)
        if self.journal.doubts:
            self.turn_to("clues")
        elif card in self.notes.deck.cards and holder in self.notes.holders:
            self.proof = None if again else self.findings.proof(card, holder)

    def more_hint(self) -> None:
        """Where to look, which rule, and then the step, whose facts go into the table."""
        if self.hint is None or self.hint_stage == len(self.hint.stages):
            self.hint, self.hint_stage = self.findings.hint(self._in_the_table()), 0
        self.hint_stage += 1
        self.hinted |= self.hinted_now

    @property
    def hinted_now(self) -> frozenset[Fact]:
        told = self.hint is not None and self.hint_stage == len(self.hint.stages)
        return frozenset(self.hint.facts if told and self.hint else ())

    def _in_the_table(self) -> frozenset[Fact]:
        # A hint can rest on a line that has since been changed.
        return self.findings.stated | (self.hinted & self.findings.certain)

    def take_advice(self, room: str) -> None:
        """Fill in my best suggestion for this room, leaving only the answer to tap."""
        best = next((best for best in self.findings.rooms if best.cards[2] == room), None)
        if best and self.notes.me:
            self.draft = Draft(self.notes, self.notes.me, cards=list(best.cards))
            self.front = "entry"

    def showing(self) -> Showing | None:
        """Which card to show, should the suggestion being entered come round to me."""
        draft = self.draft
        if draft.mode != "suggestion" or draft.editing or self.notes.me in (None, draft.who):
            return None
        try:
            return card_to_show(self.findings.known, draft.who, draft.trio) if draft.trio else None
        except CluedoseError:  # past the work limit
            return None

    @property
    def starred(self) -> str | None:
        """The card to recommend among those that I am choosing from."""
        choosing = self.draft.answer == self.notes.me and self.help != "hints"
        return showing.card if choosing and (showing := self.showing()) else None
