"""From bytes to lines, and from a line to its words."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cluedose.engine.rules.dealing import plain_name
from cluedose.errors import CluedoseError, NotesError
from cluedose.store.decoding import decoded

MOST_CHARACTERS = 1_000_000
MOST_BYTES = 4 * MOST_CHARACTERS
MOST_LINES = 10_000
LONGEST_LINE = 20_000  # six of the longest names, every letter escaped

QUOTED = r'"(?:[^"\\]|\\.)*"'
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# These marks part words. Any other is a word of its own, which the grammar must account for.
DASH = r"\-‐-―−"
_GAP = rf"\s,;.:!()\[\]|=>*`…→⇒➔➜➡•·◦▪‣●{DASH}\ufeff\u200b\x1a"
_TOKEN = re.compile(
    rf'(?P<quoted>{QUOTED}|[“”„«»][^“”„«»"]*[“”«»"])|(?P<comment>#|//)'
    r"|!(?=[\w=])|(?<![\w!?)])!(?=\s*[\w(])"  # in front of a word, ! means "not"
    rf'|[?/&+"]|(?!\ufe0f)[^{_GAP}?/&+"#]+'
)
_NUMBERING = re.compile(
    r"[\s\ufeff|*+>•·◦▪‣●\-‐-―]*"
    r"(?:(?:turn|round|tur|runda|omg[åa]ng|drag)\s*(?=\d)|kl\.?\s*(?=\d+[.:]\d))?"
    r"(?:[(\[]?\d{1,5}(?:(?:[.:]\d{1,2}){1,2}(?: ?[ap]m\b)?)?(?:[.):\]]|\b)"
    r"|\(?[a-z]\)(?=\s)|\[[ x]\])?",
    re.IGNORECASE,
)


class Word(NamedTuple):
    text: str  # as typed, or what stood between the quotes
    plain: str  # without case
    bare: str  # without accents and apostrophes too
    quoted: bool
    gap: str  # the spaces and punctuation before it

    @property
    def after_comma(self) -> bool:
        return "," in self.gap or ";" in self.gap


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if len(data) > MOST_BYTES:
        raise NotesError(1, "reading.too_big", most=MOST_CHARACTERS)
    if (text := decoded(data)) is None:
        raise NotesError(1, "reading.not_text")
    return text


def lines_of(text: str) -> list[str]:
    """The lines, whatever ends them. Notes past the size limits are refused."""
    if not isinstance(text, str):
        raise NotesError(1, "reading.not_text")
    if len(text) > MOST_CHARACTERS:
        raise NotesError(1, "reading.too_big", most=MOST_CHARACTERS)
    text = text.removeprefix("\ufeff")
    lines = text.split("\n") if text.isascii() and "\r" not in text else _LINE_END.split(text)
    if not lines[-1]:
        lines.pop()
    if len(lines) > MOST_LINES:
        raise NotesError(MOST_LINES + 1, "reading.too_many_lines", most=MOST_LINES)
    if len(text) > LONGEST_LINE:
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_LINE:
                raise NotesError(number, "reading.long_line", most=LONGEST_LINE)
    return lines


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Whatever is refused inside is refused as this line of the notes."""
    try:
        yield
    except CluedoseError as error:
        raise NotesError(number, error.phrase.key, **error.phrase.slots) from None


def unnumbered(line: str) -> str:
    """The line without the bullet, number or time of day in front of it."""
    return _NUMBERING.sub("", line, count=1)


def words_in(text: str) -> list[Word]:
    """The words up to any comment."""
    words, end = [], 0
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            break
        word = unquoted(token[0]) if token["quoted"] else token[0]
        gap, end = text[end : token.start()], token.end()
        words.append(Word(word, plain_name(word), bare(word), bool(token["quoted"]), gap))
    return words


def closed(words: list[Word]) -> list[Word]:
    """The same words, if every quotation mark among them is closed."""
    if any(word.text == '"' and not word.quoted for word in words):
        raise CluedoseError("reading.open_quote")
    return words


def items_in(words: list[Word]) -> list[list[Word]]:
    """The words of a list, parted at its commas."""
    items: list[list[Word]] = []
    for word in words:
        if not items or word.after_comma or "\t" in word.gap or "|" in word.gap:
            items.append([])
        items[-1].append(word)
    return items


def comment_in(line: str) -> str:
    """The comment at the end of a line, with its mark."""
    if "#" not in line and "//" not in line:
        return ""
    return next((line[token.start() :] for token in _TOKEN.finditer(line) if token["comment"]), "")


def without_comment(line: str) -> str:
    return line.removesuffix(comment_in(line))


def as_typed(words: list[Word]) -> str:
    """The stretch of the line that these words cover."""
    return "".join((word.gap if place else "") + word.text for place, word in enumerate(words))


def unquoted(name: str) -> str:
    if name[0] != '"':
        return name[1:-1] if name[0] in "“”„«»" else name
    try:
        return str(json.loads(name, strict=False))
    except ValueError:  # a backslash that escapes nothing is just a backslash
        return name[1:-1]


def bare(word: str) -> str:
    """Letters and digits that are the same however the word was typed: köket, KOKET."""
    if word.isascii() and word.isalnum():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ø", "o").replace("æ", "a"))
    # Of the combining marks, those of class 1 strike a letter out.
    return "".join(c for c in letters if unicodedata.combining(c) < 2 and c not in " '’‘´._-\xad")


def clipped(text: str, most: int = 40) -> str:
    """A user's text, short and printable enough to quote in a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:most])
    return shown + "…" if len(text) > most else shown
