"""A half-entered turn and edits that are not yet taken in, kept for the next visit."""

from contextlib import suppress
from dataclasses import dataclass, field

from cluedose.engine.notes.entries import Shown
from cluedose.errors import CluedoseError
from cluedose.notepad.draft import UNSEEN, Draft
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.store.files import SaveFile
from cluedose.store.formats import LARGEST_FILE, Format, Unreadable


@dataclass
class Unfinished:
    notes: str  # the checksum of the text that this goes on from
    text: str | None
    mode: str
    who: str
    cards: list[str]
    answer: int | None  # its place among the answers that are offered
    shown: str | None
    editing: int | None
    before: int | None
    more: list[Shown] = field(default_factory=list)


UNFINISHED = Format("cluedose-notepad-unfinished", Unfinished, "record")


class UnfinishedFile:
    """It is read only when the notes are opened, since each open window has a turn of its own."""

    def __init__(self, notes_file: SaveFile) -> None:
        self._notes_file = notes_file
        self._written = ""

    def restore(self, notepad: OpenNotepad, checksum: str) -> None:
        try:
            data = self._file().read()
            work = UNFINISHED.read(data) if data else None
        except CluedoseError:  # The notes open without it.
            return
        if work is None or work.notes != checksum:
            return
        numbers = [line.number for line in notepad.notes.lines]
        draft = Draft.blank(notepad.notes, work.before if work.before in numbers else None)
        draft.editing = work.editing if work.editing in numbers else None
        draft.pick_mode(work.mode)
        draft.pick_who(work.who)
        for card in work.cards:
            draft.pick_card(card)
        for player, seen in work.more:
            draft.pick_answer(player)
            draft.pick_shown(seen or UNSEEN)
        if work.answer is not None and work.answer in range(len(draft.answers)):
            draft.pick_answer(draft.answers[work.answer])
        if work.shown is not None:
            draft.pick_shown(work.shown)
        notepad.draft, notepad.unsent = draft, work.text
        if work.text is not None:
            notepad.turn_to("text")
        self._written = _as_text(notepad, checksum)

    def save(self, notepad: OpenNotepad, checksum: str) -> None:
        """A disk that fails is told of when the entry is whole, and must not stop it before."""
        text = _as_text(notepad, checksum)
        if text == self._written or len(text) > LARGEST_FILE:
            return
        with suppress(CluedoseError):
            file = self._file()
            try:
                if data := file.read():
                    UNFINISHED.read(data)
            except Unreadable as refusal:
                if refusal.reason != "newer" and text:
                    file.mark_damaged()
                else:
                    return
            if text:
                file.write(text)
            else:
                file.delete()
            self._written = text

    def delete(self) -> None:
        self._file().delete()

    def _file(self) -> SaveFile:
        return self._notes_file.store.file("notepad-unfinished", self._notes_file.name)


def _as_text(notepad: OpenNotepad, checksum: str) -> str:
    """Returns what the file is to hold, or nothing if no work is under way."""
    draft = notepad.draft
    unsent = None if notepad.unsent == notepad.journal.text else notepad.unsent
    if not draft.begun and unsent is None:
        return ""
    answer = draft.answers.index(draft.answer) if draft.answer in draft.answers else None
    turn = draft.mode, draft.who, draft.cards, answer, draft.shown, draft.editing, draft.before
    return UNFINISHED.write(Unfinished(checksum, unsent, *turn, draft.more))
