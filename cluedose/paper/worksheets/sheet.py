"""One pupil's sheet: for each case its clues, an empty notepad and room to write why."""

from collections.abc import Iterator, Sequence

from cluedose.engine.rules.cards import ENVELOPE, KINDS, SMALL
from cluedose.paper.worksheets import parts
from cluedose.paper.worksheets.paper import GREY, PaperPage
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import Listing, Phrase, say

GUTTER = 18
ANSWER_HIGH = 116  # at the least; what the clues and the notepad leave is given to it
SHORT_ANSWER_HIGH = 92


def cases_on_a_page(cards: int) -> int:
    return 2 if cards == len(SMALL.cards) else 1


def sheet(cases: Sequence[Puzzle], lang: str, paper: str, title: str = "") -> Iterator[PaperPage]:
    """The pages for cases that have the same code."""
    most = cases_on_a_page(len(cases[0].notes.deck.cards))
    for first in range(0, len(cases), most):
        page, here = PaperPage(paper), cases[first : first + most]
        top = _header(page, here, lang, title or here[0].notes.deck.story.title.say(lang))
        if len(here) == 1:
            _whole_page(page, here[0], lang, top)
        else:
            _two_halves(page, here, lang, top)
        page.footer(_on_screen(here, lang))
        yield page


def about(case: Puzzle) -> dict[str, object]:
    """The slots that say which puzzle this is."""
    return {
        "code": case.code,
        "level": case.level,
        "name": Phrase(f"puzzle.level.{case.level}.name"),
        "idea": Phrase(f"puzzle.level.{case.level}.idea"),
        "cards": len(case.notes.deck.cards),
    }


def _on_screen(cases: Sequence[Puzzle], lang: str) -> str:
    slots = about(cases[0]) | {"level": Listing((case.level for case in cases), "or")}
    return say(lang, "worksheets.sheet.on_screen", **slots)


def _header(page: PaperPage, cases: Sequence[Puzzle], lang: str, title: str) -> float:
    case, y, wide = cases[0], page.top - 6, 140
    page.frame(page.right - wide, y, wide, 48, corner=6)
    x, within = page.right - wide / 2, wide - 12
    page.line(x, y + 3, say(lang, "worksheets.sheet.code"), 8, colour=GREY, align="center")
    page.line(x, y + 13, case.code, 15, bold=True, align="center", within=within)
    slots = about(case) | {"level": Listing(case.level for case in cases)}
    level = say(lang, "worksheets.sheet.level", **slots)
    page.line(x, y + 33, level, 9, align="center", within=within)
    return parts.header(page, title, lang, page.right - wide - 14)


def _rules(case: Puzzle, lang: str) -> str:
    return say(lang, "worksheets.sheet.rules", kinds=case.notes.deck.kind_names())


def _whole_page(page: PaperPage, case: Puzzle, lang: str, y: float) -> None:
    story = f"{case.notes.deck.story.opening.say(lang)} {case.intro.say(lang)}"
    y = page.paragraph(page.left, y + 4, story, 10.5, page.wide) + 7
    tip = say(lang, "worksheets.sheet.tip", **about(case))
    y = parts.shaded(page, y, [_rules(case, lang), tip]) + 4
    wide, left = parts.NOTEPAD_WIDE, page.right - parts.NOTEPAD_WIDE
    page.heading(page.left, y, say(lang, "worksheets.sheet.clues"))
    y = page.heading(left, y, say(lang, "worksheets.sheet.notepad"))
    room, clues = page.bottom - ANSWER_HIGH - y, [clue.say(lang) for clue in case.clues]
    clues_end = parts.clue_list(page, clues, y, room, page.wide - wide - GUTTER)
    notepad_end = parts.notepad(page, case.notes, lang, left, y, wide, room)
    _answer(page, lang, max(clues_end, notepad_end) + 10, page.bottom)


def _two_halves(page: PaperPage, cases: Sequence[Puzzle], lang: str, top: float) -> None:
    story = cases[0].notes.deck.story.opening.say(lang)
    top = parts.shaded(page, top, [f"{story} {_rules(cases[0], lang)}"], 8.5)
    half = (page.bottom - top + 8) / 2
    for case in cases:
        bottom = top + half - 8
        y = page.heading(page.left, top, say(lang, "worksheets.sheet.case", **about(case)), 12)
        words = f"{case.intro.say(lang)} {say(lang, 'worksheets.sheet.tip', **about(case))}"
        y = page.paragraph(page.left, y - 2, words, 9, page.wide) + 5
        clues, room = [clue.say(lang) for clue in case.clues], bottom - SHORT_ANSWER_HIGH - y - 6
        wide = parts.SMALL_NOTEPAD_WIDE
        parts.clue_list(page, clues, y, room, page.wide - wide - 12, largest=11)
        y = parts.notepad(page, case.notes, lang, page.right - wide, y, wide, room)
        _answer(page, lang, y + 6, bottom)
        top += half


def _answer(page: PaperPage, lang: str, top: float, bottom: float) -> None:
    page.frame(page.left, top, page.wide, bottom - top, corner=6)
    page.icon(ENVELOPE, page.left + 22, top + 16, 26)
    left, right = page.left + 42, page.right - 10
    third = (right - left + 8) / len(KINDS)
    for index, kind in enumerate(KINDS):
        x = left + third * index
        parts.blank(page, say(lang, f"worksheets.sheet.ask.{kind}"), x, top + 11, x + third - 8)
    parts.blank(page, say(lang, "worksheets.sheet.why"), page.left + 10, top + 32, right)
    parts.lines_to_write_on(page, top + 44, bottom - 4, inset=10)
