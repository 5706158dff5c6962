"""A game's files: its notes, and beside them the steps to undo and whether it is hidden."""

import hashlib
import json
from dataclasses import dataclass

from cluedose.engine.notes.reading import Reading
from cluedose.errors import CluedoseError
from cluedose.notepad.journal import Splice
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.pasted import text_of
from cluedose.notepad.unfinished import UnfinishedFile
from cluedose.store.files import Autosave, SaveFile, Store
from cluedose.store.formats import Format, Unreadable
from cluedose.words import Listing, Phrase

_MOST_OF_STEPS = 400_000  # characters for each of undo and redo, so that the file can be read


@dataclass
class UndoFile:
    hidden: bool
    notes: str  # the checksum of the text that the steps belong to
    touched: int
    undo: list[Splice]
    redo: list[Splice]


UNDO = Format("cluedose-notepad-undo", UndoFile, "record")


def saved_notes(store: Store) -> list[SaveFile]:
    return store.files("notepads", ".txt")


def delete(file: SaveFile) -> None:
    UnfinishedFile(file).delete()
    _beside(file).delete()
    file.delete()


def described(file: SaveFile) -> Phrase:
    when = f"{file.changed:%Y-%m-%d %H:%M}"
    try:
        notes = Reading(text_of(file.read() or b"")).notes
    except CluedoseError:
        return Phrase("notepad.setup.unreadable", when=when)
    players = Listing(name[:16] for name in notes.players)
    story = notes.deck.story.teaser
    return Phrase(
        "notepad.setup.saved", when=when, story=story, players=players, count=len(notes.lines)
    )


class SavedNotepad:
    """An open notepad and its files. Given a `text`, it is a new one that is not yet written."""

    def __init__(self, file: SaveFile, text: str | None = None) -> None:
        self.file = file
        self.notepad = OpenNotepad(text_of(file.read() or b"") if text is None else text)
        self._notes = Autosave(
            file,
            lambda: self.notepad.journal.text,
            lambda data: self.notepad.take_up(text_of(data)),
        )
        self._steps = Autosave(_beside(file), self._dump_steps, self._load_steps)
        self._newer = False  # the steps are a later release's, and are left as they are
        if text is None:
            self._notes.mark_saved()
        if not self._steps.catch_up():
            self._steps.mark_saved()
        self._unfinished = UnfinishedFile(file)
        if text is None:
            self._unfinished.restore(self.notepad, self._checksum())

    def catch_up(self) -> bool:
        """Take up another window's work. True if the notes have changed."""
        changed = self._notes.catch_up()
        self._steps.catch_up()
        return changed

    def save(self) -> None:
        self._notes.save()
        self._steps.file.name = self.file.name  # should the notes have gone on in a copy
        if not self._newer:
            self._steps.save()
        self.save_unfinished()

    def save_unfinished(self) -> None:
        self._unfinished.save(self.notepad, self._checksum())

    def _checksum(self) -> str:
        return hashlib.sha256(self.notepad.journal.text.encode()).hexdigest()

    def _dump_steps(self) -> str:
        journal = self.notepad.journal
        undo, redo = _latest(journal.past), _latest(journal.future)
        steps = UndoFile(self.notepad.hidden, self._checksum(), journal.written, undo, redo)
        return UNDO.write(steps)

    def _load_steps(self, data: bytes) -> None:
        """A damaged file costs only the steps, and so do notes that were edited elsewhere."""
        self._newer = False
        try:
            steps = UNDO.read(data)
        except Unreadable as refusal:
            self._newer = refusal.reason == "newer"
            self._steps.file.mark_damaged()
            self.notepad.hidden = UNDO.rescue(data).get("hidden", self.notepad.hidden)
            return
        self.notepad.hidden = steps.hidden
        if steps.notes == self._checksum():
            self.notepad.restore(steps.undo, steps.redo, steps.touched)


def _beside(file: SaveFile) -> SaveFile:
    return file.store.file("notepad-undo", file.name)


def _latest(steps: list[Splice]) -> list[Splice]:
    while len(json.dumps(steps)) > _MOST_OF_STEPS:
        steps = steps[len(steps) // 4 + 1 :]
    return steps
