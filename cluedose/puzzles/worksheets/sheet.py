"""One pupil's page: the case, its clues, an empty notepad and room for the answer."""

from cluedose.engine.rules.cards import ENVELOPE, KINDS
from cluedose.puzzles.puzzle import Puzzle
from cluedose.puzzles.worksheets.paper import GREY, LEADING, PaperPage, height
from cluedose.words import Phrase, say

NOTEPAD_WIDE, GUTTER, INDENT = 232, 18, 22
ANSWER_HIGH = 116  # at the least; what the clues and the notepad leave is given to it
CLUE_SIZES = (13, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)


def sheet(case: Puzzle, lang: str, paper: str) -> PaperPage:
    page = PaperPage(paper)
    top = _introduction(page, case, lang, _header(page, case, lang))
    room = page.bottom - ANSWER_HIGH - top
    clues_end = _clues(page, case, lang, top, room)
    notepad_end = _notepad(page, case, lang, top, room)
    _answer(page, case, lang, max(clues_end, notepad_end) + 10)
    footer = say(lang, "worksheets.sheet.on_screen", **about(case))
    page.line(page.left, page.bottom + 4, footer, 8, colour=GREY, within=page.wide)
    return page


def about(case: Puzzle) -> dict[str, object]:
    """The slots that say which puzzle this is."""
    return {
        "code": case.code,
        "level": case.level,
        "name": Phrase(f"puzzle.level.{case.level}.name"),
        "cards": len(case.notes.deck.cards),
    }


def _header(page: PaperPage, case: Puzzle, lang: str) -> float:
    x, y, wide = page.left + 54, page.top - 6, 140
    page.icon("glass", page.left + 22, y + 24, 44)
    title = case.notes.deck.phrase("title").say(lang)
    page.line(x, y - 2, title, 21, bold=True, serif=True, within=page.right - wide - x - 12)
    page.line(x, y + 34, say(lang, "worksheets.sheet.name"), 11)
    page.rule(x + 40, y + 47, page.right - wide - 14, y + 47)
    page.frame(page.right - wide, y, wide, 48, corner=6)
    x, within = page.right - wide / 2, wide - 12
    page.line(x, y + 3, say(lang, "worksheets.sheet.code"), 8, colour=GREY, align="center")
    page.line(x, y + 13, case.code, 15, bold=True, align="center", within=within)
    level = say(lang, "worksheets.sheet.level", **about(case))
    page.line(x, y + 33, level, 9, align="center", within=within)
    return y + 60


def _introduction(page: PaperPage, case: Puzzle, lang: str, y: float) -> float:
    story = f"{case.notes.deck.phrase('story').say(lang)} {case.intro.say(lang)}"
    y = page.paragraph(page.left, y, story, 10.5, page.wide) + 7
    idea = Phrase(f"puzzle.level.{case.level}.idea")
    tip = say(lang, "worksheets.sheet.tip", idea=idea)
    rules = say(lang, "worksheets.sheet.rules", weapon=case.notes.deck.phrase("weapon"))
    wide = page.wide - 16
    page.shade(page.left, y, page.wide, height(rules, 9, wide) + height(tip, 9, wide) + 10, 5)
    y = page.paragraph(page.left + 8, y + 4.5, rules, 9, wide)
    return page.paragraph(page.left + 8, y, tip, 9, wide) + 15


def _clues(page: PaperPage, case: Puzzle, lang: str, top: float, room: float) -> float:
    y = page.heading(page.left, top, say(lang, "worksheets.sheet.clues"))
    clues = [clue.say(lang) for clue in case.clues]
    wide = page.wide - NOTEPAD_WIDE - GUTTER - INDENT
    for size in CLUE_SIZES:
        gap = size * 0.6
        if y + sum(height(clue, size, wide) + gap for clue in clues) - gap <= top + room:
            break
    for number, clue in enumerate(clues, 1):
        page.line(page.left + INDENT - 6, y, f"{number}.", size, bold=True, align="right")
        y = page.paragraph(page.left + INDENT, y, clue, size, wide) + gap
    return y - gap


def _notepad(page: PaperPage, case: Puzzle, lang: str, top: float, room: float) -> float:
    deck, left = case.notes.deck, page.right - NOTEPAD_WIDE
    holders = (*case.notes.players, ENVELOPE)
    first = page.heading(left, top, say(lang, "worksheets.sheet.notepad"))
    marks = say(lang, "worksheets.sheet.marks")
    head, band, names = 26, 13, 112
    row = min(28, (top + room - first - head - band * len(KINDS) - 14) / len(deck.cards))
    column = (NOTEPAD_WIDE - names) / len(holders)

    for index, holder in enumerate(holders):
        x = left + names + column * (index + 0.5)
        if holder == ENVELOPE:
            page.icon(ENVELOPE, x, first + 9.5, 17)
            below = Phrase("cards.envelope").say(lang, "label")
        else:
            page.line(x, first + 3, holder, 10, bold=True, align="center")
            size = case.notes.sizes[index]
            key = "you" if holder == case.notes.me else "hand"
            below = say(lang, f"worksheets.sheet.{key}", size=size)
        page.line(x, first + 16, below, 6.5, align="center", within=column - 3)

    y = first + head
    for kind, cards in deck.kinds.items():
        page.shade(left, y, NOTEPAD_WIDE, band)
        page.rule(left, y, page.right, y, 1)
        page.line(left + 4, y + 1.3, deck.phrase(kind).say(lang, "many"), 8, bold=True)
        y += band
        for card in cards:
            icon = min(row - 2.5, 20)
            page.rule(left, y, page.right, y)
            page.icon(card, left + 3 + icon / 2, y + row / 2, icon, deck.theme)
            label = deck.label(card, lang)
            page.line(left + icon + 6, y + row / 2 - 5.8, label, 9, within=names - icon - 9)
            y += row
    for index, holder in enumerate(holders):
        x = left + names + column * index
        page.rule(x, first, x, y, 1.1 if holder == ENVELOPE else 0.5)
    page.frame(left, first, NOTEPAD_WIDE, y - first)
    page.line(page.right, y + 3, marks, 8.5, align="right")
    return y + 14


def _answer(page: PaperPage, case: Puzzle, lang: str, top: float) -> None:
    page.frame(page.left, top, page.wide, page.bottom - top, corner=6)
    page.icon(ENVELOPE, page.left + 30, top + 24, 40)
    left, right = page.left + 60, page.right - 10
    third = (right - left + 12) / len(KINDS)
    for index, kind in enumerate(KINDS):
        x = left + third * index
        page.line(x, top + 6, say(lang, f"worksheets.sheet.ask.{kind}"), 10, bold=True, serif=True)
        page.rule(x, top + 40, x + third - 12, top + 40)
    page.line(page.left + 10, top + 47, say(lang, "worksheets.sheet.why"), 10)
    y = top + 47 + 10 * LEADING + 19
    while y < page.bottom - 6:
        page.rule(page.left + 10, y, right, y, 0.3)
        y += 23
