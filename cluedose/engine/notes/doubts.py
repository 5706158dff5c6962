"""Lines that fit the grammar, but may well mean something else than they would be read as.

New notes with such a line are refused. Saved notes are opened all the same, and the notepad asks.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cluedose.engine.notes.entries import Entry, Holding, Notes
from cluedose.engine.notes.names import keywords, word_is
from cluedose.engine.notes.skipped import looks_like_a_clue
from cluedose.engine.notes.text import clipped, comment_in, unnumbered, without_comment, words_in
from cluedose.errors import NotesError
from cluedose.words import Phrase

REMARK = "# note: "
EMPTY_BOX = re.compile(r"\[[\s_?-]*\]|\(\s*\)")
_IN_BRACKETS = re.compile(r"\s*\([^()]*\)[\s.]*")


class Doubt(NamedTuple):
    """A line in doubt, and how it could be written to settle it either way."""

    line: int
    cause: Phrase
    as_clue: str = ""
    as_remark: str = ""
    of_set_up: bool = False  # hand sizes on the line of players settle it

    def error(self) -> NotesError:
        return NotesError(self.line, self.cause.key, **self.cause.slots)


def title_doubts(number: int, line: str, table: Notes) -> Iterator[Doubt]:
    if looks_like_a_clue(line, table, is_title=True):
        cause = Phrase("reading.doubt.title", text=clipped(line.strip(), 60))
        yield Doubt(number, cause, as_remark=REMARK + line.strip())


def has_odd_comment(line: str) -> bool:
    """A "#" and a space start a comment. But "#1" may number a turn, and "//" may part two."""
    comment = comment_in(line)
    if comment.startswith("//"):
        return bool(without_comment(line).strip())
    said = comment[1:].strip()
    is_numbered = any(map(str.isdigit, said.removesuffix(unnumbered(said))))
    return bool(said) and (is_numbered or not comment[1].isspace())


def comment_doubts(number: int, line: str, table: Notes) -> Iterator[Doubt]:
    if not has_odd_comment(line):
        return
    comment, before = comment_in(line), without_comment(line)
    if cause := clue_in_comment(comment, table):
        said = comment.lstrip("#/").strip()
        as_clue = before + said
        if comment.startswith("//"):
            as_clue = f"{before.rstrip()}\n{said}"
        yield Doubt(number, cause, as_clue, before + REMARK + said)


def clue_in_comment(comment: str, table: Notes) -> Phrase | None:
    """Returns what to tell the writer, if the comment looks like a clue."""
    if not (comment and looks_like_a_clue(comment, table, is_title=False)):
        return None
    mark = "#" if comment[0] == "#" else "//"
    return Phrase("reading.doubt.comment", text=clipped(comment, 60), mark=mark)


def direction_doubts(number: int, line: str) -> Iterator[Doubt]:
    """A comment by the players that says "anticlockwise" would turn every pass round."""
    comment = comment_in(line)
    said = comment.lstrip("#/").strip()
    if ":" not in said and mentions(said, "backwards") and not mentions(said, "not"):
        cause = Phrase("reading.doubt.direction", text=clipped(comment, 60))
        yield Doubt(number, cause, as_remark=without_comment(line) + REMARK + said)


def clue_doubts(number: int, line: str, entry: Entry) -> Iterator[Doubt]:
    """An empty box, brackets round it all or a footnote's star may mean "not" or "maybe"."""
    clue, comment = without_comment(line), comment_in(line)
    said, remark = unnumbered(clue).strip(), REMARK + line.strip()
    unquoted = re.sub(r'"[^"]*"', "", clue)
    if box := EMPTY_BOX.search(unquoted):
        cause = Phrase("reading.doubt.box", text=clipped(clue.strip(), 60))
        yield Doubt(number, cause, clue.replace(box[0], "", 1) + comment, remark)
    elif _IN_BRACKETS.fullmatch(said):
        cause = Phrase("reading.doubt.mark", text=clipped(said, 60), mark="( )")
        yield Doubt(number, cause, f"{said.strip('().')} {comment}".rstrip(), remark)
    elif unquoted.count("*") == 1 and re.search(r"\w\*", unquoted):
        cause = Phrase("reading.doubt.mark", text=clipped(said, 60), mark="*")
        yield Doubt(number, cause, clue.replace("*", "") + comment, remark)
    elif isinstance(entry, Holding) and entry.has and " got " in said and _only_got(said):
        cause = Phrase("reading.doubt.got", text=clipped(said, 60))
        yield Doubt(number, cause, line.replace(" got ", " had ", 1), remark)


def _only_got(clue: str) -> bool:
    """ "I got the rope" may mean that I was shown it. "I've got the rope" does not."""
    first, second, *_ = words_in(clue)
    return word_is(first, "myself") and first.bare != "ive" and second.bare == "got"


def mentions(text: str, *keys: str) -> bool:
    """Returns whether the text has any of the catalogue's spellings for these keys."""
    words = words_in(text[:300])
    return any(keywords(*keys).match(words, at)[0] for at in range(len(words)))
