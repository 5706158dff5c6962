"""Worksheets for a class: a different puzzle for each pupil, and a separate key."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice

from cluedose.engine.rules.cards import STANDARD, Deck
from cluedose.errors import CluedoseError
from cluedose.paper.flow import Flow
from cluedose.paper.glossary import glossary
from cluedose.paper.keys import add_reasoned_puzzle
from cluedose.paper.page import Booklet, Document, PaperPage, Printing
from cluedose.paper.worksheets.key import add_answers
from cluedose.paper.worksheets.sheet import about, cases_on_a_page, sheet
from cluedose.pictures.lettering import printable
from cluedose.puzzles.puzzle import LEVELS, Puzzle, plain_code, puzzle
from cluedose.words import Listing, say

MOST_PUPILS = 200
LONGEST_CODE = 20  # a pupil must be able to read it off the sheet and type it
NEARBY = 8  # sheets: as far as the seat behind and to the side, in rows of seven


@dataclass(frozen=True)
class Order:
    """What a teacher asks for."""

    code: str
    level: int
    pupils: int
    deck: Deck = STANDARD
    printing: Printing = Printing()  # noqa: RUF009  # It is frozen.
    per_sheet: int = 1  # puzzles, each a level above the one before
    vary_answers: bool = False
    word_page: bool = False  # A page of the game's words comes after the sheets.

    def __post_init__(self) -> None:
        if len(self.code.strip()) > LONGEST_CODE:
            raise CluedoseError("puzzle.long_code", most=LONGEST_CODE)
        code = plain_code(self.code)
        if printable(code, bold=True) != code or printable(code) != code:
            raise CluedoseError("worksheets.unprintable")
        if not 1 <= self.pupils <= MOST_PUPILS:
            raise CluedoseError("worksheets.how_many", most=MOST_PUPILS)
        if not 1 <= self.per_sheet <= (most := most_per_sheet(self.level, len(self.deck.cards))):
            cards = len(self.deck.cards)
            raise CluedoseError("worksheets.per_sheet", count=most, level=self.level, cards=cards)

    def sheets(self) -> Iterator[tuple[Puzzle, ...]]:
        """The puzzles of CODE-1, CODE-2 and so on. A number that will not do is skipped."""
        return islice(self._different(), self.pupils)

    def _different(self) -> Iterator[tuple[Puzzle, ...]]:
        seen: set[frozenset[object]] = set()
        nearby: deque[list[Puzzle]] = deque(maxlen=NEARBY if self.vary_answers else 0)
        for number in count(1):
            cases: list[Puzzle] = []
            for place in range(self.per_sheet):
                case = puzzle(f"{plain_code(self.code)}-{number}", self.level + place, self.deck)
                if _clues(case) in seen or any(o[place].solution == case.solution for o in nearby):
                    break
                cases.append(case)
            else:
                seen.update(map(_clues, cases))
                nearby.append(cases)
                yield tuple(cases)


def most_per_sheet(level: int, cards: int) -> int:
    """A sheet has two sides, and the levels end."""
    return max(1, min(2 * cases_on_a_page(cards), LEVELS[-1] - level + 1))


def _clues(case: Puzzle) -> frozenset[object]:
    return frozenset(line.entry for line in case.notes.lines)


class ClassSet:
    """The two PDFs. They are made a page at a time, so that a screen can stay alive meanwhile."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self.sheets = self.key = b""
        self.steps = 2 * order.pupils if order.printing.reasons else order.pupils

    def make(self) -> Iterator[int]:
        """Yield how many of the `steps` are done. The PDFs are there when it has ended."""
        order, printing, lang = self.order, self.order.printing, self.order.printing.lang
        levels = Listing(range(order.level, order.level + order.per_sheet))
        slots = {"code": plain_code(order.code), "level": levels}
        document, sheets = Document(say(lang, "worksheets.sheet.title", **slots)), []
        for cases in order.sheets():
            pages = list(sheet(cases, printing))
            if printing.large and len(pages) % 2:  # No two pupils may share a leaf.
                pages.append(PaperPage(printing.paper))
            for page in pages:
                document.add(page)
            sheets.append(cases)
            yield len(sheets)
        for page in glossary(order.deck, printing) if order.word_page else ():
            document.add(page)
        finished = document.finish()

        title = say(lang, "worksheets.key.title", **slots)
        flow = Flow(printing)
        add_answers(flow, title, sheets)
        document, drawn = Document(title), 0
        for done, cases in enumerate(sheets, len(sheets) + 1):
            for case in cases if printing.reasons else ():
                add_reasoned_puzzle(flow, case, say(lang, "worksheets.key.case", **about(case)))
            is_last = done == 2 * order.pupils
            for page in flow.pages[drawn : None if is_last else -1]:
                drawn += 1
                page.footer(say(lang, "worksheets.key.footer", title=title, page=drawn))
                document.add(page)
            if printing.reasons:
                yield done
        self.sheets, self.key = finished, document.finish()


def case_with_key(case: Puzzle, lang: str, paper: str = "a4") -> bytes:
    """Return one PDF: the sheet to hand out, and the key on a page of its own."""
    printing, title = Printing(lang, paper), case.notes.deck.story.title.say(lang)
    flow = Flow(printing)
    add_reasoned_puzzle(flow, case, say(lang, "paper.key.title", title=title))
    return Booklet(title, [*sheet([case], printing), *flow.pages]).finished()


def key_name(stem: str, lang: str) -> str:
    """The key's file name, when that of the sheets is `stem` and ".pdf"."""
    return f"{stem}-{say(lang, 'worksheets.key.file')}.pdf"
