"""The autosaves: a text file for each game, and the amount of help last chosen."""

from contextlib import suppress

from cluedose.engine.notes.reading import decode, read
from cluedose.errors import CluedoseError
from cluedose.notepad.session import HELP, NotepadSession
from cluedose.storage import LARGEST_FILE, SaveFile, Store
from cluedose.words import Listing, Phrase

MOST_LISTED = 20


class Keeping:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._slot: SaveFile | None = None
        self._written: str | None = None
        self._help_slot = store.file("settings", "notepad-help", ".txt")
        self._help = HELP[0]
        with suppress(CluedoseError):
            level = (self._help_slot.read() or b"").decode("ascii", "replace")
            self._help = level if level in HELP else HELP[0]

    def begin(self, text: str) -> NotepadSession:
        """A new or uploaded game gets a file of its own, so that no other is lost."""
        desk = NotepadSession(text, self._help)
        self._slot, self._written = self._store.new("notepads", ".txt"), None
        return desk

    def upload(self, file: bytes) -> NotepadSession:
        return self.begin(_text_of(file))

    def resume(self, name: str | None = None) -> NotepadSession | None:
        """The notepad of that name, or the latest."""
        for slot in self._store.files("notepads", ".txt"):
            if name in (None, slot.path.stem):
                desk = NotepadSession(_text_of(slot.read() or b""), self._help)
                # One that is picked from the list is saved again, which makes it the latest.
                self._slot, self._written = slot, None if name else desk.journal.text
                return desk
        return None

    def keep(self, desk: NotepadSession) -> bool:
        """Save what has changed. True if another window had taken over the file."""
        forked = False
        if self._slot is not None and desk.journal.text != self._written:
            forked = self._slot.write(desk.journal.text)
            self._written = desk.journal.text
        if desk.help != self._help:
            self._help = desk.help
            self._help_slot.read()  # the last choice in any window stands
            self._help_slot.write(desk.help)
        return forked

    def earlier(self) -> list[tuple[str, Phrase]]:
        """The other notepads by name, the latest first."""
        current = self._slot and self._slot.path
        slots = [slot for slot in self._store.files("notepads", ".txt") if slot.path != current][
            :MOST_LISTED
        ]
        return [(slot.path.stem, _described(slot)) for slot in slots]


def _text_of(file: bytes) -> str:
    if len(file) > LARGEST_FILE:  # it has been cut short, and must not be taken for whole
        raise CluedoseError("notepad.too_big", most=LARGEST_FILE)
    return decode(file)


def _described(slot: SaveFile) -> Phrase:
    when = f"{slot.changed:%Y-%m-%d %H:%M}"
    try:
        notes = read(_text_of(slot.read() or b""))
    except CluedoseError:
        return Phrase("notepad.setup.unreadable", when=when)
    players = Listing(name[:16] for name in notes.players)
    return Phrase("notepad.setup.saved", when=when, players=players, count=len(notes.lines))
