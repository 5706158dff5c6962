"""Reading notes, as the program writes them and as people type them.

A line is read or refused with its number and the cause. None is skipped, and none is guessed at.
"""

from dataclasses import replace
from typing import NamedTuple

from cluedose.engine.notes.canonical import Canonical
from cluedose.engine.notes.entries import Entry, FaceUp, Hand, Line, Notes
from cluedose.engine.notes.heading import Heading
from cluedose.engine.notes.layout import split_heading, whole_lines
from cluedose.engine.notes.names import Names, cards_of, holders_of
from cluedose.engine.notes.retelling import heading_retold, retold
from cluedose.engine.notes.sentences import Sentence
from cluedose.engine.notes.text import MOST_BYTES, at_line, comment_in, decode, lines_of, words_in
from cluedose.engine.notes.titles import MOST_TITLE_LINES, is_title
from cluedose.engine.rules.cards import Deck
from cluedose.errors import CluedoseError
from cluedose.words import Listing, Phrase

__all__ = ["MOST_BYTES", "decode", "find_card", "find_holder", "lines_of", "read", "read_entry"]


def read(text: str) -> Notes:
    """The notes in a text, each line keeping its number. Raises NotesError."""
    heading, rest = Heading(), []
    for number, line in enumerate(whole_lines(text), 1):
        if line and not heading.take(number, line):
            rest.append((number, line))
    table = heading.table(rest)
    canonical = Canonical(table)
    lines: list[Line] = []
    titles = 0
    for number, line in rest:
        entry = canonical.read(line.strip())
        if entry is None:
            try:
                with at_line(number):
                    entry = _typed(line, table)
            except CluedoseError:
                on_top = number < heading.first_line and not lines and titles < MOST_TITLE_LINES
                if not (on_top and is_title(line, table)):
                    raise
                titles += 1
        if entry is not None:
            lines.append(Line(number, entry))
    return replace(table, sizes=heading.sizes(table, lines), lines=tuple(lines))


class Understood(NamedTuple):
    line: int
    text: str
    meaning: Phrase
    doubtful: bool = False  # something is skipped that looks like a clue


def line_by_line(text: str) -> list[Understood]:
    """What each line that is not blank was taken to mean. Raises NotesError."""
    notes, told = read(text), []
    entries, cards = {line.number: line.entry for line in notes.lines}, cards_of(notes.deck)
    for number, line in enumerate(whole_lines(text), 1):
        if number in entries:
            told.append(Understood(number, line, retold(entries[number], notes)))
        elif key := split_heading(line)[0]:
            told.append(Understood(number, line, heading_retold(key, notes)))
        elif line.strip():
            kind, words = "comment" if comment_in(line) else "title", words_in(line.strip("#/ "))
            doubtful = any(cards.nearest(word.text, 1) for word in words)
            key = f"reading.{'doubt' if doubtful else 'means'}.{kind}"
            told.append(Understood(number, line, Phrase(key, text=line, mark="#"), doubtful))
    return told


def read_entry(line: str, notes: Notes) -> Entry | None:
    """One more line for these notes. None for a blank line or a comment."""
    return Canonical(notes).read(line) or _typed(line, notes)


def _typed(line: str, table: Notes) -> Entry | None:
    key, value = split_heading(line)
    if key == "hand":
        return Hand(Sentence(value, table).listed_once())
    if key == "face_up":
        return FaceUp(Sentence(value, table).listed_once())
    sentence = Sentence(line, table)
    return sentence.entry() if sentence.words else None


def find_card(word: str, deck: Deck) -> str:
    """The id of the card that a person means by this name."""
    if word in deck.cards:
        return word
    names = cards_of(deck)
    return _whole(word, names) or names.refuse(word, "reading.unknown_card")


def need_id(word: object, deck: Deck) -> None:
    """Refuse the name on a card where code must have its id. Any other word is let through."""
    if isinstance(word, str) and word not in deck.cards and (card := _whole(word, cards_of(deck))):
        raise CluedoseError("mistake.card_name", card=card, name=word)


def find_holder(word: str, notes: Notes) -> str:
    """The player, or the envelope, that a person means by this name."""
    if word in notes.holders:
        return word
    names = holders_of(notes.players, notes.me)
    players = Listing(notes.players)
    return _whole(word, names) or names.refuse(word, "reading.unknown_player", players=players)


def _whole(name: str, names: Names) -> str | None:
    words = words_in(name) if isinstance(name, str) else []
    for start in (0, 1) if words and words[0].bare == "the" else (0,):
        found, end = names.match(words, start)
        if end == len(words):
            return found
    return None
