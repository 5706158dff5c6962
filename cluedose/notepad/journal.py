"""The notes as text, which is all that the notepad knows of a game, with undo and redo."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from cluedose.engine.notes.doubts import Doubt
from cluedose.engine.notes.entries import Entry, FaceUp, Hand, Line, Notes, written
from cluedose.engine.notes.layout import split_heading
from cluedose.engine.notes.reading import Reading, Understood, lines_of, read_entry, whole_lines
from cluedose.engine.notes.text import comment_in
from cluedose.errors import CluedoseError
from cluedose.store.files import LARGEST_FILE

MOST_UNDOS = 500


class Splice(NamedTuple):
    """A step to another version of the text: `lines` take the place of those from start to end."""

    start: int
    end: int
    lines: list[str]
    written: int  # the line that was written to make that version, or 0


class Journal:
    """The text can always be read, though it may clash. A change that cannot be is refused."""

    def __init__(self, text: str) -> None:
        self._reading, self.text, self.written = _checked(text), text, 0
        self._understood: list[Understood] | None = None
        self.past: list[Splice] = []
        self.future: list[Splice] = []

    @property
    def notes(self) -> Notes:
        return self._reading.notes

    @property
    def touched(self) -> int | None:
        """The line last written, or else the last line."""
        return self.written or max((line.number for line in self.notes.lines), default=None)

    @property
    def understood(self) -> list[Understood]:
        self._understood = self._understood or list(self._reading.line_by_line())
        return self._understood

    @property
    def doubts(self) -> list[Doubt]:
        """The lines to ask about. Saved notes may have them, and a deleted line may leave one."""
        return self._reading.doubts

    def answers(self, doubt: Doubt) -> dict[str, str]:
        """Returns the answers that settle a doubt, each with the text that it gives."""
        offered = {"clue": doubt.as_clue, "remark": doubt.as_remark, "set_up": doubt.of_set_up}
        texts = {}
        for answer in filter(offered.get, offered):
            text = self._reading.answered(doubt, answer)
            with suppress(CluedoseError):
                if len(_checked(text).doubts) < len(self.doubts):
                    texts[answer] = text
        return texts

    def refuse_new_doubts(self, text: str) -> None:
        """What is being typed can be put plainly at once."""
        old = {doubt.cause.say() for doubt in self.doubts}
        for doubt in Reading(text).doubts:
            if doubt.cause.say() not in old:
                raise doubt.error()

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
        lines = whole_lines(self.text)
        del lines[number - 1]
        self._write(lines)

    def reseat(self, table: Notes, turns: Sequence[Line]) -> None:
        """Put in another set-up, and the turns as they are to read under it."""
        entries = {line.number: line.entry for line in turns}
        lines, heading = [], lines_of(table.text())
        for number, line in enumerate(whole_lines(self.text), 1):
            if entry := entries.get(number):
                same = _reads_as(line, table) == entry
                lines.append(line if same else _with_comment(written(entry, table.deck), line))
            elif split_heading(line, self.notes.players)[0] or isinstance(
                self.entry(number), Hand | FaceUp
            ):
                lines += heading
                heading = []
                if comment := comment_in(line):
                    lines.append(comment)
            else:
                lines.append(line)
        self._write(lines)

    def rewrite(self, text: str, written: int = 0) -> None:
        if text != self.text:
            self.past = [*self.past[1 - MOST_UNDOS :], self._go_to(text, written)]
            self.future = []

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, towards: list[Splice], away: list[Splice]) -> None:
        if towards:
            step, lines = towards.pop(), self.text.split("\n")
            lines[step.start : step.end] = step.lines
            away.append(self._go_to("\n".join(lines), step.written))

    def _go_to(self, text: str, written: int) -> Splice:
        """Take up another text, and return the step back."""
        self._reading = _checked(text)
        old, new = self.text.split("\n"), text.split("\n")
        start = _alike(old, new)
        tail = _alike(old[start:][::-1], new[start:][::-1])
        back = Splice(start, len(new) - tail, old[start : len(old) - tail], self.written)
        self.text, self.written, self._understood = text, written, None
        return back

    def _write(self, lines: list[str], written: int = 0) -> None:
        self.rewrite("\n".join(lines) + "\n", written)


def _alike(old: list[str], new: list[str]) -> int:
    """How many lines the two begin with in common."""
    return sum(takewhile(bool, map(eq, old, new)))


def _checked(text: str) -> Reading:
    """The notes in a text that can also be saved and shown."""
    reading = Reading(text)
    notes = reading.notes
    try:
        size = len(text.encode())
        "".join((*notes.players, *notes.deck.cards)).encode()
    except UnicodeEncodeError:  # half an emoji
        raise CluedoseError("reading.not_text") from None
    if size > LARGEST_FILE:
        raise CluedoseError("notepad.too_big", most=LARGEST_FILE)
    return reading


def _with_comment(line: str, old: str) -> str:
    return line if comment_in(line) or not comment_in(old) else f"{line}  {comment_in(old)}"


def _reads_as(line: str, table: Notes) -> Entry | None:
    try:
        return read_entry(line, table)
    except CluedoseError:
        return None
