"""Worksheets for a class: a different puzzle for each pupil, and a separate key."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice

from cluedose.engine.rules.cards import STANDARD, Deck
from cluedose.errors import CluedoseError
from cluedose.pictures.lettering import printable
from cluedose.puzzles.puzzle import Puzzle, plain_code, puzzle
from cluedose.puzzles.worksheets.key import Key
from cluedose.puzzles.worksheets.paper import PAPERS, Document
from cluedose.puzzles.worksheets.sheet import sheet
from cluedose.words import Listing, say

MOST_PUPILS = 200
LONGEST_CODE = 20  # a pupil must be able to read it off the sheet and type it


@dataclass(frozen=True)
class Order:
    """What a teacher asks for."""

    code: str
    level: int
    pupils: int
    deck: Deck = STANDARD
    lang: str = "en"
    paper: str = "a4"

    def __post_init__(self) -> None:
        if len(self.code.strip()) > LONGEST_CODE:
            raise CluedoseError("puzzle.long_code", most=LONGEST_CODE)
        code = plain_code(self.code)
        if printable(code, bold=True) != code or printable(code) != code:
            raise CluedoseError("worksheets.unprintable")
        if not 1 <= self.pupils <= MOST_PUPILS:
            raise CluedoseError("worksheets.how_many", most=MOST_PUPILS)
        if self.paper not in PAPERS:
            raise CluedoseError("worksheets.no_such_paper", known=Listing(PAPERS, "or"))

    def puzzles(self) -> Iterator[Puzzle]:
        """Those of CODE-1, CODE-2 and so on. A number is skipped if it repeats an earlier one."""
        return islice(self._different(), self.pupils)

    def _different(self) -> Iterator[Puzzle]:
        seen = set()
        for number in count(1):
            case = puzzle(f"{plain_code(self.code)}-{number}", self.level, self.deck)
            clues = frozenset(line.entry for line in case.notes.lines)
            if clues not in seen:
                seen.add(clues)
                yield case


class ClassSet:
    """The two PDFs. They are made a page at a time, so that a screen can stay alive meanwhile."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self.sheets = self.key = b""
        self.steps = 2 * order.pupils

    def make(self) -> Iterator[int]:
        """Yields how many of the `steps` are done. The PDFs are there when it has ended."""
        order, lang = self.order, self.order.lang
        slots = {"code": plain_code(order.code), "level": order.level}
        sheets = Document(say(lang, "worksheets.sheet.title", **slots))
        cases = []
        for case in order.puzzles():
            sheets.add(sheet(case, lang, order.paper))
            cases.append(case)
            yield len(cases)
        finished = sheets.finish()
        key = Key(say(lang, "worksheets.key.title", **slots), lang, order.paper)
        key.answers(cases)
        for done, case in enumerate(cases, len(cases) + 1):
            key.reasoning(case)
            yield done
        self.sheets, self.key = finished, key.finish()


def key_name(stem: str, lang: str) -> str:
    """The key's file name, when that of the sheets is `stem` and ".pdf"."""
    return f"{stem}-{say(lang, 'worksheets.key.file')}.pdf"
