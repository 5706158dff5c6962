"""One pupil's sheet of puzzles: for each its clues, an empty notepad and room to write why."""

from collections.abc import Iterator, Sequence
from functools import partial

from cluedose.engine.rules.cards import SMALL
from cluedose.paper import parts
from cluedose.paper.cases import add_clues
from cluedose.paper.flow import Flow, Part, one_page
from cluedose.paper.page import PaperPage, Printing
from cluedose.puzzles.made import is_case_code
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import Listing, Phrase, say

MOST_EXTRA_LINES = 4


def cases_on_a_page(cards: int) -> int:
    return 2 if cards == len(SMALL.cards) else 1


def sheet(cases: Sequence[Puzzle], printing: Printing, title: str = "") -> Iterator[PaperPage]:
    """Yield the pages for cases that have the same code. A `title` takes the code's place."""
    lang = printing.lang
    most = 1 if printing.large else cases_on_a_page(len(cases[0].notes.deck.cards))
    for first in range(0, len(cases), most):
        here = cases[first : first + most]
        pages = one_page(printing, partial(_fill, cases=here, title=title))
        if not title:
            key = "made_on_screen" if is_case_code(here[0].code) else "on_screen"
            slots = about(here[0]) | {"level": Listing((case.level for case in here), "or")}
            pages[-1].footer(say(lang, f"worksheets.sheet.{key}", **slots))
        yield from pages


def about(case: Puzzle) -> dict[str, object]:
    """Return the slots that say which puzzle this is."""
    return {
        "code": case.code,
        "level": case.level,
        "name": Phrase(f"puzzle.level.{case.level}.name"),
        "idea": Phrase(f"puzzle.level.{case.level}.idea"),
        "cards": len(case.notes.deck.cards),
    }


def _fill(flow: Flow, cases: Sequence[Puzzle], title: str) -> None:
    lang, first, deck = flow.lang, cases[0], cases[0].notes.deck
    corner = []
    if not title and not is_case_code(first.code):  # A made case's code is too long for the box.
        slots = about(first) | {"level": Listing(case.level for case in cases)}
        level = say(lang, "worksheets.sheet.level", **slots)
        corner = [say(lang, "worksheets.sheet.code"), first.code, level]
    flow.title = title or first.code
    flow.add(parts.header(title or deck.story.title.say(lang), lang, corner=corner))
    rules = say(lang, "worksheets.sheet.rules", kinds=deck.kind_names())
    story = parts.shaded(f"{deck.story.opening.say(lang)} {rules}", 9)
    if not flow.printing.large:
        flow.add(story)
    extra_lines = min(int(flow.spare / len(cases) / parts.WRITING), MOST_EXTRA_LINES)
    for case in cases:
        heading = parts.heading(say(lang, "worksheets.sheet.case", **about(case)))
        tip = say(lang, "worksheets.sheet.tip", **about(case))
        add_clues(flow, case.notes, case.notes.lines, heading, tip)
        flow.go_below()
        flow.add(_answer_box(lang, 1 + extra_lines))
        flow.add(parts.gap(8))
    if flow.printing.large:  # It comes last, to leave the notepad room on the page of its clues.
        flow.add(story)


def _answer_box(lang: str, lines: int) -> Part:
    def draw(page: PaperPage, top: float, wide: float) -> float:
        y = parts.three_blanks(lang, indent=8)(page, top + 6, wide - 8)
        why = say(lang, "worksheets.sheet.why")
        y = page.paragraph(page.left + 8, y + 2, why, 9.5, wide - 16) - 4
        for _ in range(lines):
            y += parts.WRITING
            page.rule(page.left + 8, y, page.left + wide - 8, y, 0.3)
        page.frame(page.left, top + 2, wide, y + 4 - top, corner=6)
        return y + 6

    return draw
