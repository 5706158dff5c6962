"""Reading notes, as the program writes them and as people type them.

Every word and mark on a line is accounted for, or the line is refused with its number and the
cause. Only titles and comments are skipped. A line that may mean something else is refused too.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cluedose.engine.notes.classic import classic_boxes_named
from cluedose.engine.notes.doubts import (
    Doubt,
    clue_doubts,
    clue_in_comment,
    comment_doubts,
    direction_doubts,
    title_doubts,
)
from cluedose.engine.notes.entries import Entry, FaceUp, Hand, Line, Notes, Suggestion, quoted
from cluedose.engine.notes.heading import Heading
from cluedose.engine.notes.layout import check_remarks, split_heading, with_lists_gathered
from cluedose.engine.notes.meaning import AnswerMissing
from cluedose.engine.notes.names import Names, cards_of, holders_of
from cluedose.engine.notes.retelling import both, heading_retold, retold
from cluedose.engine.notes.sentences import Sentence, clue_in
from cluedose.engine.notes.set_up_doubts import SetUpDoubts
from cluedose.engine.notes.shortcut import Shortcut
from cluedose.engine.notes.skipped import MOST_TITLE_LINES, is_mistyped
from cluedose.engine.notes.text import (
    MOST_BYTES,
    at_line,
    comment_in,
    decode,
    lines_of,
    unnumbered,
    without_comment,
    words_in,
)
from cluedose.engine.rules.cards import STANDARD, Deck
from cluedose.errors import CluedoseError, NotesError
from cluedose.words import Listing, Phrase

__all__ = ["MOST_BYTES", "decode", "find_card", "find_holder", "lines_of", "read", "read_entry"]


class Understood(NamedTuple):
    line: int
    text: str
    meaning: Phrase
    doubtful: bool = False  # it may mean something else


class Reading:
    """The notes in a text, and what became of each line. Raises NotesError.

    Lines in doubt are listed in `doubts`, so that saved notes can be opened. `read` refuses them.
    """

    def __init__(self, text: str) -> None:
        """Notes that list no cards are about ours, unless only the classic box can make sense."""
        self._typed = lines_of(text)
        faults = []
        for box in (STANDARD, *classic_boxes_named(text)):
            try:
                self._read_all(text, box)
                return
            except NotesError as fault:
                faults.append(fault)
        raise max(reversed(faults), key=lambda fault: fault.line)

    def _read_all(self, text: str, box: Deck) -> None:
        self._odd_clues: dict[int, int] = {}  # lines that needed the grammar, to their entry's line
        self.lines = with_lists_gathered(text)
        self._heading = heading = Heading(box)
        table, clues = heading.take_from(self.lines)
        self._table = table
        self._entries: dict[int, Entry] = {}
        self._titles: list[int] = []
        self._waiting: tuple[int, NotesError] | None = None  # a question without its answer
        shortcut = Shortcut(table)
        for number, line in clues:
            as_typed = line == self._typed[number - 1]
            if as_typed and not self._waiting and (entry := shortcut.entry(line)):
                self._entries[number] = entry
            elif without_comment(line).strip():
                self._read(number, line)
        if self._waiting:
            raise self._waiting[1]
        lines = tuple(Line(*entry) for entry in self._entries.items())
        try:
            notes = replace(table, sizes=heading.sizes(table, lines), lines=lines)
        except NotesError as error:
            raise self._with_likely_cause(error, replace(table, lines=lines)) from None
        self.doubts = sorted(self._doubts(notes), key=lambda doubt: doubt.line)
        self.notes = self._without_doubted_clues(notes)

    def _with_likely_cause(self, error: NotesError, notes: Notes) -> NotesError:
        """Hands that do not add up may be due to a word that was taken for a player."""
        for doubt in SetUpDoubts(self._heading, notes, self._typed, self.lines):
            cause = error.phrase.slots["cause"]
            return NotesError(doubt.line, "reading.both", first=doubt.cause, second=cause)
        return error

    def _read(self, number: int, line: str) -> None:
        if self._waiting and not words_in(unnumbered(line)):
            return None
        waiting, self._waiting = self._waiting, None
        if waiting and self._is_reply(line):
            return self._join(waiting[0], number)
        try:
            self._enter(number, line, number)
        except NotesError:
            last = next(reversed(self._entries), 0)
            turn = self._entries.get(last)
            if isinstance(turn, Suggestion) and turn.shower is None and self._is_reply(line):
                return self._join(last, number)  # "nobody showed", after all have passed
            on_top = number < self._heading.first_line and not (self._entries or waiting)
            if not on_top or self._titles[MOST_TITLE_LINES - 1 :] or is_mistyped(line, self._table):
                raise
            self._titles.append(number)
        if waiting:
            raise waiting[1]

    def _is_reply(self, line: str) -> bool:
        return clue_in(line[:300], self._table).fits("REPLY")

    def _join(self, first: int, number: int) -> None:
        """Move an answer up to its question. The comments stay where they are."""
        question, answer = self.lines[first - 1], self.lines[number - 1]
        reply = unnumbered(without_comment(answer)).strip()
        mark = " ->" if Sentence(reply, self._table).fits("holder") else ";"
        if mark != ";" and reply.endswith((":", "*")):  # Cy: or **Cy** heads the next turn
            raise NotesError(first, "reading.no_answer")
        turn = f"{without_comment(question).rstrip()}{mark} {reply}"
        self.lines[first - 1] = f"{turn} {comment_in(question)}".rstrip()
        self.lines[number - 1] = comment_in(answer)
        self._enter(first, turn, number)

    def _enter(self, number: int, line: str, last: int) -> None:
        with at_line(last):
            try:
                if entry := read_entry(line, self._table):
                    self._entries[number] = entry
                    self._odd_clues |= dict.fromkeys(self._typed_lines_of(number, last), number)
            except AnswerMissing as error:
                self._waiting = number, NotesError(last, error.phrase.key)
            except CluedoseError as error:  # Turn #3 Bo asks …
                if doubt := clue_in_comment(comment_in(line), self._table):
                    raise CluedoseError("reading.both", first=error.phrase, second=doubt) from None
                raise

    def _typed_lines_of(self, first: int, last: int) -> range:
        """Returns the numbers of an entry's lines, with those of a list that was moved up."""
        while last < len(self.lines) and self.lines[last] != self._typed[last]:
            if without_comment(self.lines[last]).strip():
                break
            last += 1
        return range(first, last + 1)

    def _doubts(self, notes: Notes) -> Iterator[Doubt]:
        yield from SetUpDoubts(self._heading, notes, self._typed, self.lines)
        first_clue = min(self._entries, default=len(self._typed) + 1)
        for number, line in enumerate(self._typed, 1):
            if number in self._titles:
                yield from title_doubts(number, line, notes)
            elif number in self._odd_clues:
                yield from clue_doubts(number, line, self._entries[self._odd_clues[number]])
            is_markdown = line.startswith("#") and without_comment(self.lines[number - 1])
            if comment_in(line) and not is_markdown:  # "## Players: …" has been read.
                yield from comment_doubts(number, line, notes)
                if number < first_clue:
                    yield from direction_doubts(number, line)

    def _without_doubted_clues(self, notes: Notes) -> Notes:
        """Nothing is deduced from a clue in doubt. The hand sizes rest on the set-up's cards."""
        doubted = set()
        for number, first in self._odd_clues.items() if self.doubts else ():
            entry = self._entries[first]
            in_doubt = any(clue_doubts(number, self._typed[number - 1], entry))
            if in_doubt and not isinstance(entry, Hand | FaceUp):
                doubted.add(first)
        return notes.only(self._entries.keys() - doubted) if doubted else notes

    def answered(self, doubt: Doubt, answer: str) -> str:
        """Returns the text with a doubt settled: as a "clue", a "remark", or the "set_up" read."""
        if answer != "set_up":
            lines = list(self._typed)
            lines[doubt.line - 1] = doubt.as_clue if answer == "clue" else doubt.as_remark
            return "\n".join(lines) + "\n"
        lines, notes = list(self.lines), self.notes
        at = self._heading.line_of("players") - 1
        seats = next(line for line in notes.heading() if line.startswith("players:"))
        lines[at] = f"{seats}  {comment_in(lines[at])}".rstrip()
        if notes.me is not None and "me" not in self._heading.keys.values():
            lines.insert(at + 1, f"me: {quoted(notes.me)}")
        return "\n".join(lines) + "\n"

    def line_by_line(self) -> Iterator[Understood]:
        doubts, first = {doubt.line: doubt.cause for doubt in self.doubts}, 0
        counted = {line.number for line in self.notes.lines}
        for number, (typed, line) in enumerate(zip(self._typed, self.lines, strict=True), 1):
            meaning = None
            if number in counted:
                first, meaning = number, retold(self._entries[number], self.notes)
            elif key := self._heading.keys.get(number):
                first, meaning = number, heading_retold(key, self.notes)
            elif words_in(typed) and not words_in(line):
                meaning = Phrase("reading.means.continued", first=first)
            if doubt := doubts.get(number):
                yield Understood(number, typed, both(meaning, doubt) if meaning else doubt, True)
            elif typed.strip():
                kind = "comment" if comment_in(line) else "layout"
                kind = "title" if number in self._titles else kind
                yield Understood(number, typed, meaning or Phrase(f"reading.means.{kind}"))


def read(text: str) -> Notes:
    """The notes in a text, each line keeping its number. Raises NotesError."""
    reading = Reading(text)
    if reading.doubts:
        raise reading.doubts[0].error()
    return reading.notes


def line_by_line(text: str) -> list[Understood]:
    """What each line that is not blank was taken to mean. Raises NotesError."""
    return list(Reading(text).line_by_line())


def whole_lines(text: str) -> list[str]:
    """The lines, with a list or a turn that runs over several moved to its first."""
    return Reading(text).lines


def read_entry(line: str, notes: Notes) -> Entry | None:
    """One more line for these notes. None for a blank line or a comment."""
    key, value = split_heading(line, notes.players)
    if key not in ("hand", "face_up"):
        return clue_in(line, notes).entry()
    label = line.removesuffix(value)
    check_remarks(label)
    named = {m.value for ms in Sentence(label, notes).matches for m in ms if m.symbol == "holder"}
    if "(" in label and named - {notes.me}:
        raise CluedoseError("reading.not_my_hand")
    return Sentence(value, notes).entry(key)


def find_card(word: str, deck: Deck) -> str:
    """The id of the card that a person means by this name."""
    if word in deck.cards:
        return word
    names = cards_of(deck)
    return _whole(word, names) or names.refuse(word, "unknown_card")


def need_id(word: object, deck: Deck) -> None:
    """Refuse the name on a card where code must have its id. Any other word is let through."""
    if isinstance(word, str) and word not in deck.cards and (card := _whole(word, cards_of(deck))):
        raise CluedoseError("mistake.card_name", card=card, name=word)


def find_holder(word: str, notes: Notes) -> str:
    """The player, or the envelope, that a person means by this name."""
    if word in notes.holders:
        return word
    names = holders_of(notes.players, notes.me, bool(notes.face_down))
    players = Listing(notes.players)
    return _whole(word, names) or names.refuse(word, "unknown_player", players=players)


def _whole(name: str, names: Names) -> str | None:
    words = words_in(name) if isinstance(name, str) else []
    after_the = words[1:] if words and words[0].bare == "the" else []
    return names.spelled(words) or names.spelled(after_the)
