"""The notes as text, which is all that the notepad knows of a game, with undo and redo."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cluedose.engine.notes.entries import Entry, Notes, written
from cluedose.engine.notes.layout import split_heading, whole_lines
from cluedose.engine.notes.reading import lines_of, read, read_entry
from cluedose.engine.notes.text import comment_in
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.errors import CluedoseError
from cluedose.storage import LARGEST_FILE

MOST_UNDOS = 500


class Version(NamedTuple):
    text: str
    touched: int | None = None  # the line that was written to make it


class Journal:
    """The text can always be read, though it may clash. A change that cannot be is refused."""

    def __init__(self, text: str) -> None:
        self.notes = _checked(text)
        self._now = Version(text)
        self._past: deque[Version] = deque(maxlen=MOST_UNDOS)
        self._future: deque[Version] = deque()

    @property
    def text(self) -> str:
        return self._now.text

    @property
    def touched(self) -> int | None:
        """The line last written, or else the last line."""
        return self._now.touched or max((line.number for line in self.notes.lines), default=None)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def entry(self, number: int) -> Entry | None:
        return next((line.entry for line in self.notes.lines if line.number == number), None)

    def insert(self, line: str, before: int | None = None) -> None:
        lines = lines_of(self.text)
        number = before or len(lines) + 1
        lines.insert(number - 1, line)
        self._write(lines, number)

    def change(self, number: int, line: str) -> None:
        lines = whole_lines(self.text)
        lines[number - 1] = _with_comment(line, lines[number - 1])
        self._write(lines, number)

    def delete(self, number: int) -> None:
        lines = lines_of(self.text)
        del lines[number - 1]
        self._write(lines)

    def reseat(self, table: Notes, players: Mapping[str, str], cards: Mapping[str, str]) -> None:
        """Put in another set-up, and carry each clue over to the players' and cards' new names."""
        entries = {line.number: line.entry for line in self.notes.lines}
        lines, heading = [], lines_of(table.text())
        for number, line in enumerate(whole_lines(self.text), 1):
            if split_heading(line)[0]:
                lines += heading
                heading = []
                if comment := comment_in(line):
                    lines.append(comment)
            elif number in entries:
                entry = _renamed(entries[number], number, players, cards)
                same = _reads_as(line, table) == entry
                lines.append(line if same else _with_comment(written(entry), line))
            else:
                lines.append(line)
        self._write(lines)

    def rewrite(self, text: str, touched: int | None = None) -> None:
        if text != self.text:
            self.notes = _checked(text)
            self._past.append(self._now)
            self._now = Version(text, touched)
            self._future.clear()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, towards: deque[Version], away: deque[Version]) -> None:
        if towards:
            away.append(self._now)
            self._now = towards.pop()
            self.notes = read(self.text)

    def _write(self, lines: list[str], touched: int | None = None) -> None:
        self.rewrite("\n".join(lines) + "\n", touched)


def _checked(text: str) -> Notes:
    """The notes in a text that can also be saved and shown."""
    notes = read(text)
    try:
        size = len(text.encode())
        "".join((*notes.players, *notes.deck.cards)).encode()
    except UnicodeEncodeError:  # half an emoji
        raise CluedoseError("reading.not_text") from None
    if size > LARGEST_FILE:
        raise CluedoseError("notepad.too_big", most=LARGEST_FILE)
    return notes


def _with_comment(line: str, old: str) -> str:
    return line if comment_in(line) or not comment_in(old) else f"{line}  {comment_in(old)}"


def _reads_as(line: str, table: Notes) -> Entry | None:
    try:
        return read_entry(line, table)
    except CluedoseError:
        return None


def _renamed(
    entry: Entry, number: int, players: Mapping[str, str], cards: Mapping[str, str]
) -> Entry:
    holders = {**players, ENVELOPE: ENVELOPE}
    changes: dict[str, Any] = {}
    try:
        for field, old in vars(entry).items():
            if field == "cards":
                changes[field] = tuple(cards[card] for card in old)
            elif isinstance(old, str):
                changes[field] = (cards if field == "shown" else holders)[old]
    except KeyError as gone:
        raise CluedoseError("notepad.setup.in_use", name=gone.args[0], line=number) from None
    return replace(entry, **changes)
