"""What `deduce` and `explain` share: a file of notes, and telling where it clashes."""

import argparse
import sys
from pathlib import Path

from cluedose.engine.deduction.deduce import deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.reading import MOST_BYTES, decode, lines_of
from cluedose.engine.notes.text import clipped
from cluedose.errors import CluedoseError, Contradiction
from cluedose.words import Phrase, say

MOST_REPAIRS = 3


def add_file(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    parser.add_argument("file", metavar="FILE", help=say(lang, "deduce.help.file"))
    parser.add_argument("--json", action="store_true", help=say(lang, "deduce.help.json"))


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
    try:
        return deduce(text)
    except Contradiction as clash:
        lines = lines_of(text)
        told = quoting([(number, lines[number - 1]) for number in sorted(clash.lines)])
        if best := clash.repairs[:MOST_REPAIRS]:
            key = "deduce.repairs" if best == clash.repairs else "deduce.likeliest_repairs"
            told += f"\n\n{say(lang, key, count=len(clash.repairs))}\n\n{quoting(best)}"
        clash.phrase = Phrase("deduce.clash", clash=clash.phrase, told=told)
        raise


def quoting(lines: list[tuple[int, str]]) -> str:
    return "\n".join(f"{number:>5}  {clipped(text.strip(), 200)}" for number, text in lines)
