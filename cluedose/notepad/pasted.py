"""Notes that come from elsewhere, as a file or as pasted text."""

from collections.abc import Callable

from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.layout import split_heading, with_lists_gathered
from cluedose.engine.notes.reading import decode, lines_of, read
from cluedose.engine.rules.cards import KINDS, Deck
from cluedose.errors import CluedoseError, NotesError
from cluedose.store.files import LARGEST_FILE


def text_of(data: bytes) -> str:
    if len(data) > LARGEST_FILE:  # it has been cut short, and must not be taken for whole
        raise CluedoseError("notepad.too_big", most=LARGEST_FILE)
    return decode(data)


def with_box(text: str, deck: Deck, read: Callable[[str], object] = read) -> str:
    """Notes that list no cards are about the box in use, if they can be: its lines are put in.

    `read` raises NotesError for a text that is not to be taken.
    """
    box = Notes(deck, (), ()).heading()[:-1]  # all before the players
    lines = lines_of(text) if box else []
    keys = [split_heading(line)[0] for line in with_lists_gathered(text)] if box else []
    if "players" not in keys or any(f"{kind}s" in keys for kind in KINDS):
        return text
    box = [line for line in box if split_heading(line)[0] not in keys]
    try:
        read("\n".join(lines + box))  # last, so that a fault keeps its line number
    except NotesError as fault:
        try:
            read(text)
        except NotesError as other:
            raise max(fault, other, key=lambda error: error.line) from None
        return text
    at = keys.index("players")
    return "\n".join(lines[:at] + box + lines[at:]) + "\n"
