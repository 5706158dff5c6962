"""Reading notes, as the program writes them and as people type them.

Every word and mark on a line is accounted for, or the line is refused with its number and the
cause. Only titles and comments are skipped, and `warnings` names those that look like clues.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cluedose.engine.notes.entries import Entry, Line, Notes, Suggestion
from cluedose.engine.notes.heading import Heading
from cluedose.engine.notes.layout import check_remarks, split_heading, with_lists_gathered
from cluedose.engine.notes.meaning import AnswerMissing
from cluedose.engine.notes.names import Names, cards_of, holders_of, keywords
from cluedose.engine.notes.retelling import both, heading_retold, retold
from cluedose.engine.notes.sentences import Sentence, clue_in
from cluedose.engine.notes.shortcut import Shortcut
from cluedose.engine.notes.skipped import MOST_TITLE_LINES, is_mistyped, looks_like_a_clue
from cluedose.engine.notes.text import (
    MOST_BYTES,
    at_line,
    clipped,
    comment_in,
    decode,
    lines_of,
    unnumbered,
    without_comment,
    words_in,
)
from cluedose.engine.rules.cards import Deck
from cluedose.errors import CluedoseError, NotesError
from cluedose.words import Listing, Phrase

__all__ = ["MOST_BYTES", "decode", "find_card", "find_holder", "lines_of", "read", "read_entry"]


class Understood(NamedTuple):
    line: int
    text: str
    meaning: Phrase
    doubtful: bool = False  # it was read, but perhaps not as it was meant


class Reading:
    """The notes in a text, and what became of each line. Raises NotesError."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.lines = with_lists_gathered(text)
        self._heading = heading = Heading()
        table, clues = heading.take_from(self.lines)
        self._table = table
        self._entries: dict[int, Entry] = {}
        self._titles: list[int] = []
        self._waiting: tuple[int, NotesError] | None = None  # a question without its answer
        shortcut = Shortcut(table)
        for number, line in clues:
            if not self._waiting and (entry := shortcut.entry(line)):
                self._entries[number] = entry
            elif without_comment(line).strip():
                self._read(number, line)
        if self._waiting:
            raise self._waiting[1]
        lines = tuple(Line(*entry) for entry in self._entries.items())
        self.notes = replace(table, sizes=heading.sizes(table, lines), lines=lines)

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
            except AnswerMissing as error:
                self._waiting = number, NotesError(last, error.phrase.key)
            except CluedoseError as error:  # Turn #3 Bo asks …
                if doubt := self._doubt_of(comment_in(line)):
                    raise CluedoseError("reading.both", first=error.phrase, second=doubt) from None
                raise

    def warnings(self) -> list[Phrase]:
        return [Phrase("common.on_line", line=line, cause=doubt) for line, doubt in self._doubts()]

    def _doubts(self) -> Iterator[tuple[int, Phrase]]:
        """The lines that were read, but perhaps not as they were meant."""
        yield from self._odd_players()
        if not self._heading.has_sizes:
            yield from self._merged_players()
        for number, line in enumerate(self.lines, 1):
            comment = comment_in(line)
            if number in self._titles and looks_like_a_clue(line, self.notes, is_title=True):
                yield number, Phrase("reading.doubt.title", text=clipped(line.strip(), 60))
            elif comment and (doubt := self._doubt_of(comment)):
                yield number, doubt

    def _doubt_of(self, comment: str) -> Phrase | None:
        if not (comment and looks_like_a_clue(comment, self._table, is_title=False)):
            return None
        mark = "#" if comment[0] == "#" else "//"
        return Phrase("reading.doubt.comment", text=clipped(comment, 60), mark=mark)

    def _odd_players(self) -> Iterator[tuple[int, Phrase]]:
        """A word of the notes among the names, as in "Ada, Bo, clockwise", may be no player."""
        odd = keywords("section", "face_down", "next", "not", "backwards", "aside", "watching")
        for player in self.notes.players:
            if (" " in player or not self._heading.has_sizes) and not self._is_quoted(player):
                words = words_in(player)
                if any(odd.match(words, at)[0] for at in range(len(words))):
                    doubt = Phrase("reading.doubt.no_player", text=clipped(player))
                    yield self._heading.line_of("players"), doubt

    def _merged_players(self) -> Iterator[tuple[int, Phrase]]:
        """The name "Bo Cy" may lack a comma if the clues speak of just Bo or Cy."""
        number = self._heading.line_of("players")
        if all(" " in player for player in self.notes.players):
            return
        for player in self.notes.players:
            others = "" if self._is_quoted(player) else self._text.replace(player, "")
            parts = re.findall(r"[^\W\d]{2,}", player) if " " in player else []
            if parts[1:] and re.search(rf"\b({'|'.join(parts)})\b", others):
                yield number, Phrase("reading.doubt.one_player", text=clipped(player))

    def _is_quoted(self, player: str) -> bool:
        seats = self.lines[self._heading.line_of("players") - 1]
        return any(word.quoted and word.text == player for word in words_in(seats))

    def line_by_line(self) -> Iterator[Understood]:
        doubts, first = dict(self._doubts()), 0
        for number, (typed, line) in enumerate(
            zip(lines_of(self._text), self.lines, strict=True), 1
        ):
            meaning = None
            if number in self._entries:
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
    return Reading(text).notes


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
