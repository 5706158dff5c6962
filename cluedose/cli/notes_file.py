"""What `deduce` and `explain` share: a file of notes, and telling where it clashes."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from cluedose.engine.deduction.clashes import Clash, contradiction
from cluedose.engine.deduction.deduce import clash_in
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.repairs import Repairs, answer_or_card, likeliest_repairs
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Notes, written
from cluedose.engine.notes.reading import MOST_BYTES, decode, read, whole_lines
from cluedose.engine.notes.text import clipped
from cluedose.errors import CluedoseError, Contradiction
from cluedose.words import Phrase, say

MOST_REPAIRS = 3
MOST_QUOTED = 60


def add_file(parser: argparse.ArgumentParser) -> "argparse._MutuallyExclusiveGroup":
    """Returns the choice of formats, to which a command may add."""
    lang = parser.get_default("lang")
    parser.add_argument("file", metavar="FILE", help=say(lang, "deduce.help.file"))
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=say(lang, "deduce.help.json"))
    return formats


def text_of(file: str) -> str:
    """Reads one byte past the limit and no more, so that an endless file is refused at once."""
    if file != "-":
        with Path(file).open("rb") as stream:
            return decode(stream.read(MOST_BYTES + 1))
    if sys.stdin is None:
        raise CluedoseError("deduce.no_input")
    return decode(sys.stdin.buffer.read(MOST_BYTES + 1))


def knowledge_of(text: str, lang: str) -> Knowledge:
    """Like `deduce`, but a clash also quotes its lines and the likeliest repairs."""
    known = Knowledge(read(text))
    if clash := clash_in(known):
        raise told_in_full(known.notes, clash, text, lang)
    return known


def told_in_full(notes: Notes, clash: Clash, text: str, lang: str) -> Contradiction:
    repairs = likeliest_repairs(notes, clash.lines, WorkLimit(), answer_or_card)
    told = "\n\n".join([quoting(text, clash.lines, lang), *_telling(repairs, notes, lang)])
    error = contradiction(notes, clash)
    error.phrase = Phrase("deduce.clash", clash=clash.phrase, told=told)
    return error


def quoting(text: str, numbers: Sequence[int], lang: str) -> str:
    """The lines with these numbers, as they were written, each turn whole."""
    lines = whole_lines(text)
    rows = [_row(number, lines[number - 1]) for number in numbers[:MOST_QUOTED]]
    if more := len(numbers) - len(rows):
        rows.append(" " * 7 + say(lang, "deduce.more_lines", count=more))
    return "\n".join(rows)


def _telling(repairs: Repairs, notes: Notes, lang: str) -> Iterator[str]:
    if best := repairs.found[:MOST_REPAIRS]:
        key = "repairs" if best == repairs.found else "likeliest_repairs"
        yield say(lang, f"deduce.{key}", count=len(repairs.found))
        yield "\n".join(_row(repair.line, written(repair.entry, notes.deck)) for repair in best)
    if repairs.left_out:
        yield repairs.left_out.say(lang)


def _row(number: int, line: str) -> str:
    return f"{number:>5}  {clipped(line.strip(), 200)}"
