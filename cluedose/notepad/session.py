"""One person's notepad: the set-up, the notes that are open, and their saves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cluedose.engine.notes.entries import FaceUp, Hand
from cluedose.engine.notes.reading import read
from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError
from cluedose.notepad import saves
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.pasted import text_of, with_box
from cluedose.notepad.renaming import Renaming
from cluedose.notepad.seating import Seating
from cluedose.store.files import SaveFile, Store
from cluedose.stories import is_murder
from cluedose.widgets.surroundings import theme_chosen_at
from cluedose.words import Phrase

MOST_LISTED = 20
# These mean the same whatever another window has written meanwhile.
_NEED_NO_LOOK: tuple[object, ...] = (
    OpenNotepad.tap,
    OpenNotepad.type,
    OpenNotepad.turn_to,
    OpenNotepad.why,
)
_NEED_NO_LOOK += (OpenNotepad.close_proof, OpenNotepad.choose_help, OpenNotepad.more_hint)


class NotepadSession:
    def __init__(self, store: Store, lang: str, theme: str, story_locked: bool = False) -> None:
        self._store, self._lang, self._theme = store, lang, theme
        self._no_murder = story_locked and not is_murder(theme)
        self.seating: Seating | None = Seating(STANDARD.themed(theme), lang)
        self.same_game = False  # the set-up is that of the open notepad, not of a new one
        self.renaming: Renaming | None = None  # what the changed set-up would do, to be agreed to
        self.earlier: list[tuple[str, Phrase]] = []  # one page of the saves, by name
        self.older = 0  # where the next page begins, if there is one
        self._saved: saves.SavedNotepad | None = None
        self._help_file = store.file("settings", "notepad-help", ".txt")

    @property
    def notepad(self) -> OpenNotepad | None:
        return self._saved.notepad if self._saved else None

    @property
    def covered(self) -> bool:
        return bool(self.notepad and self.notepad.hidden and not self.seating)

    # The open notepad

    def act(self, method: Callable[..., object], *args: object) -> None:
        """One of the open notepad's methods. Edits to the text that were not sent go in first."""
        if not self._saved or self.seating or self.covered:
            return
        notepad = self._saved.notepad
        blind = method in _NEED_NO_LOOK and notepad.unsent is None
        blind = blind and not (notepad.draft.editing or notepad.draft.before)
        if self._saved.catch_up() and not blind:
            raise CluedoseError("notepad.other_window")
        if not notepad.hidden:
            if notepad.unsent is not None:
                typed = notepad.unsent
                notepad.use_unsent()
                self._take_back_murder(typed)
                with suppress(CluedoseError):  # it is tried again, and told, below
                    self._saved.save()
            method(notepad, *args)
            self._take_back_murder()
            self._saved.save()

    def hold_text(self, text: str | None = None) -> None:
        """What stands in the long field, though its button has not been pressed."""
        if self.seating:
            self.seating.pasted = text or ""
        elif self._saved:
            self._saved.notepad.unsent = text
            self._saved.save_unfinished()

    def use_text(self, text: str) -> None:
        self.hold_text(text)
        self.act(OpenNotepad.turn_to, "clues")

    def select(self, number: int) -> None:
        if self.notepad and isinstance(self.notepad.journal.entry(number), Hand | FaceUp):
            self.set_up(same_game=True)
        else:
            self.act(OpenNotepad.select, number)

    def choose_help(self, level: str) -> None:
        self.act(OpenNotepad.choose_help, level)
        self._help_file.read()  # the last choice in any window stands
        self._help_file.write(level)

    def cover(self, covered: bool) -> None:
        if self._saved and not self.seating:
            self._saved.catch_up()
            self._saved.notepad.hidden = covered
            self._saved.save()

    def text_to_download(self) -> str:
        """With the edits that were not sent, even if they cannot be read."""
        assert self._saved
        self._saved.catch_up()
        notepad = self._saved.notepad
        return notepad.journal.text if notepad.unsent is None else notepad.unsent

    # The set-up

    def seat(self, method: Callable[..., object], *args: object) -> None:
        """One of the set-up's methods."""
        if self.seating:
            self.renaming = None
            method(self.seating, *args)

    def set_up(self, same_game: bool) -> None:
        self._settle()
        if self.notepad and not (self.seating or self.covered):
            notes = self.notepad.notes
            if not same_game and (self._theme != STANDARD.theme or self._story_is_newer()):
                notes = replace(notes, deck=notes.deck.themed(self._theme))
            self.seating, self.same_game = Seating.of(notes, self._lang, same_game), same_game

    def change_story(self, theme: str) -> None:
        """New notes get that story. Open ones are of a real box, so only a murder is put away."""
        self._settle()
        self._theme = theme
        if self.notepad and self.notepad.notes.deck.story.is_murder and not is_murder(theme):
            self._saved, self.same_game, self.renaming = None, False, None
            self.seating = Seating(STANDARD.themed(theme), self._lang)
        elif self.seating and not self.same_game:
            self.seating.change_story(theme)

    def leave_set_up(self) -> None:
        if self.notepad:
            self.seating = self.renaming = None

    def finish_set_up(self) -> None:
        if not self.seating:
            return
        if self.same_game and self._saved:
            self._saved.catch_up()
            self.renaming = Renaming(self._saved.notepad.notes, self.seating.notes())
            if not self.renaming.matters:
                self.rename()
        elif self.seating.pasted.strip():
            self.seating.open_page("paste")  # where a fault in it is mended
            self.begin(self.seating.pasted)
        else:
            self.begin(self.seating.notes().text())

    def pair(self, kind: str, old: str, new: str) -> None:
        if self.renaming:
            self.renaming.pair(kind, old, new)

    def rename(self) -> None:
        if self._saved and (renaming := self.renaming):
            self._saved.catch_up()
            if self._saved.notepad.notes != renaming.notes:
                self.renaming = None
                raise CluedoseError("notepad.other_window")
            self._saved.notepad.reseat(renaming)
            self.leave_set_up()
            self._saved.save()

    # The saves

    def begin(self, text: str) -> None:
        """A new or pasted game gets a file of its own, so that no other is lost."""
        self._open(self._new(text)).save()

    def upload(self, data: bytes) -> None:
        self._settle()
        try:
            saved = self._new(text_of(data))
        except CluedoseError as error:
            raise CluedoseError("notepad.cannot_upload", cause=error.phrase) from None
        self._open(saved).save()

    def resume(self, name: str | None = None) -> None:
        """Open the notes of that name, or the latest. Who chose the cake is not led to a murder."""
        if file := self._file(name):
            try:
                saved = saves.SavedNotepad(file)
            except CluedoseError as error:
                raise CluedoseError("notepad.cannot_resume", cause=error.phrase) from None
            if name or is_murder(self._theme) or not saved.notepad.notes.deck.story.is_murder:
                self._open(saved)

    def list_earlier(self, start: int = 0) -> None:
        files, end = saves.saved_notes(self._store), start + MOST_LISTED
        self.earlier = [(file.name, saves.described(file)) for file in files[start:end]]
        self.older = end if end < len(files) else 0
        self.seat(Seating.open_page, "earlier")

    def delete_saved(self, name: str) -> None:
        if self.seating and (file := self._file(name)):
            saves.delete(file)
            self.earlier = [row for row in self.earlier if row[0] != name]
            self.older = max(0, self.older - 1)
            if self._saved and self._saved.file.name == name:
                self._saved, self.same_game = None, False

    def _settle(self) -> None:
        """Before the notes are left, take in what another window or the text field holds."""
        if self._saved and self._saved.notepad.unsent is None:
            self._saved.catch_up()
        else:
            self.act(lambda _: None)

    def _story_is_newer(self) -> bool:
        """Whether a story was chosen on the start page after the open notes were last changed."""
        return self._saved is not None and theme_chosen_at(self._store) > self._saved.file.changed

    def _file(self, name: str | None) -> SaveFile | None:
        return next((f for f in saves.saved_notes(self._store) if name in (None, f.name)), None)

    def _new(self, text: str) -> saves.SavedNotepad:
        table = self.seating or (self.notepad and self.notepad.notes)
        assert table
        text = with_box(text, table.deck)
        read(text)  # New notes are refused if a line is in doubt.
        return saves.SavedNotepad(self._store.new("notepads", ".txt"), text)

    def _is_locked_out(self, saved: saves.SavedNotepad) -> bool:
        return self._no_murder and saved.notepad.notes.deck.story.is_murder

    def _take_back_murder(self, typed: str | None = None) -> None:
        """An edit or an undo can change the story. What was typed stays in its field."""
        if self._saved and self._is_locked_out(self._saved):
            notepad = self._open(saves.SavedNotepad(self._saved.file)).notepad
            if typed is not None:
                notepad.unsent = typed
                notepad.turn_to("text")
            raise CluedoseError("lobby.story_locked")

    def _open(self, saved: saves.SavedNotepad) -> saves.SavedNotepad:
        if self._is_locked_out(saved):
            raise CluedoseError("lobby.story_locked")
        with suppress(CluedoseError):
            saved.notepad.choose_help((self._help_file.read() or b"").decode("ascii", "replace"))
        self._saved, self.seating, self.renaming = saved, None, None
        return saved
