"""One person's notepad: the set-up, the notes that are open, and their saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from cluedose.engine.notes.entries import FaceUp, Hand
from cluedose.engine.notes.reading import decode, read
from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.seating import Seating
from cluedose.storage import LARGEST_FILE, Autosave, SaveFile, Store
from cluedose.words import Listing, Phrase

MOST_LISTED = 20


class NotepadSession:
    def __init__(self, store: Store, lang: str, theme: str) -> None:
        self._store, self._lang = store, lang
        self.notepad: OpenNotepad | None = None
        self.seating: Seating | None = Seating(STANDARD.themed(theme), lang)
        self.same_game = False  # the set-up is that of the open notepad, not of a new one
        self.covered = False
        self.earlier: list[tuple[str, Phrase]] = []  # the other saves, by name
        self._autosave: Autosave | None = None
        self._help_file = store.file("settings", "notepad-help", ".txt")

    def act(self, method: Callable[..., object], *args: object) -> None:
        """One of the open notepad's methods."""
        if self.notepad and not (self.seating or self.covered):
            with self._saving():
                method(self.notepad, *args)

    def seat(self, method: Callable[..., object], *args: object) -> None:
        """One of the set-up's methods."""
        if self.seating:
            method(self.seating, *args)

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
        self.covered = covered and not self.seating

    def set_up(self, same_game: bool) -> None:
        if self.notepad and not (self.seating or self.covered):
            self.seating = Seating.of(self.notepad.notes, self._lang, same_game)
            self.same_game = same_game
            self._list_earlier()

    def leave_set_up(self) -> None:
        if self.notepad:
            self.seating = None

    def finish_set_up(self) -> None:
        if self.seating and self.same_game and self.notepad:
            with self._saving():
                self.notepad.reseat(self.seating.notes())
                self.seating = None
        elif self.seating:
            self.begin(self.seating.notes().text())

    def begin(self, text: str) -> None:
        """A new or pasted game gets a file of its own, so that no other is lost."""
        self._open(self._store.new("notepads", ".txt"), text).save()

    def upload(self, data: bytes) -> None:
        try:
            autosave = self._open(self._store.new("notepads", ".txt"), _text_of(data))
        except CluedoseError as error:
            raise CluedoseError("notepad.cannot_upload", cause=error.phrase) from None
        autosave.save()

    def resume(self, name: str | None = None) -> None:
        """Open the notes of that name, or the latest."""
        files = self._store.files("notepads", ".txt")
        if file := next((file for file in files if name in (None, file.name)), None):
            try:
                self._open(file, _text_of(file.read() or b"")).mark_saved()
            except CluedoseError as error:
                self._list_earlier()
                raise CluedoseError("notepad.cannot_resume", cause=error.phrase) from None

    def _open(self, file: SaveFile, text: str) -> Autosave:
        self.notepad = notepad = OpenNotepad(text)
        with suppress(CluedoseError):
            notepad.choose_help((self._help_file.read() or b"").decode("ascii", "replace"))
        self.seating = None
        self._autosave = Autosave(
            file, lambda: notepad.journal.text, lambda data: notepad.rewrite(_text_of(data))
        )
        return self._autosave

    @contextmanager
    def _saving(self) -> Iterator[None]:
        assert self._autosave
        self._autosave.catch_up()
        yield
        self._autosave.save()

    def _list_earlier(self) -> None:
        current = self._autosave and self._autosave.file.name
        files = [file for file in self._store.files("notepads", ".txt") if file.name != current]
        self.earlier = [(file.name, _described(file)) for file in files[:MOST_LISTED]]


def _text_of(data: bytes) -> str:
    if len(data) > LARGEST_FILE:  # it has been cut short, and must not be taken for whole
        raise CluedoseError("notepad.too_big", most=LARGEST_FILE)
    return decode(data)


def _described(file: SaveFile) -> Phrase:
    when = f"{file.changed:%Y-%m-%d %H:%M}"
    try:
        notes = read(_text_of(file.read() or b""))
    except CluedoseError:
        return Phrase("notepad.setup.unreadable", when=when)
    players = Listing(name[:16] for name in notes.players)
    return Phrase("notepad.setup.saved", when=when, players=players, count=len(notes.lines))
