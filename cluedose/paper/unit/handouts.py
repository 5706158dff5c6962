"""The pages to photocopy: the cards, notepads, and each period's sheet and exit tickets."""

from itertools import groupby, product

from cluedose.engine.notes.entries import Notes
from cluedose.lessons.questions import logic
from cluedose.lessons.questions.base import Question
from cluedose.paper.unit.periods import (
    DECK,
    Lettered,
    Period,
    boxes,
    clues_in_words,
    prompt_on_paper,
)
from cluedose.paper.worksheets import parts
from cluedose.paper.worksheets.paper import GREY, PaperPage
from cluedose.puzzles.puzzle import intro_to
from cluedose.words import say

TICKETS = 3  # on a page
QUESTIONS_HIGH, QUESTION_HIGH = 132, 44


def cards(lang: str, paper: str) -> PaperPage:
    page = PaperPage(paper)
    wide, high = page.wide / 3, (page.bottom - page.top) / 3
    for row, (kind, of_kind) in enumerate(DECK.kinds.items()):
        for column, card in enumerate(of_kind):
            x, y = page.left + wide * (column + 0.5), page.top + high * row
            page.frame(x - wide / 2, y, wide, high)
            page.line(x, y + 16, DECK.kind_name(kind).say(lang, "label"), 11, align="center")
            page.icon(card, x, y + high / 2 - 6, 120, DECK.theme)
            label = DECK.label(card, lang)
            page.line(x, y + high - 48, label, 17, bold=True, align="center", within=wide - 20)
    return page


def notepads(lang: str, paper: str) -> PaperPage:
    """For playing with the cards, so the players' names are left to fill in."""
    page = PaperPage(paper)
    wide, high = page.wide / 2, (page.bottom - page.top) / 3
    for row, column in product(range(3), range(2)):
        x, y = page.left + wide * column + 8, page.top + high * row + 8
        parts.notepad(page, Notes(DECK, ("",) * 3, (2,) * 3), lang, x, y, wide - 16, high - 16)
    return page


def question_sheet(period: Period, lang: str, paper: str) -> PaperPage:
    page = PaperPage(paper)
    top = parts.header(page, period.title(lang), lang, page.right)
    top = parts.shaded(page, top, [period.words("remember").say(lang)], 9.5)
    half = (page.bottom - top) / 2
    cases = groupby(period.sheet.items(), lambda pair: pair[1].case)
    for number, (_, pairs) in enumerate(cases, 1):
        questions = dict(pairs)
        notes, below = _notes(questions), top + half - QUESTIONS_HIGH
        y = page.heading(page.left, top, say(lang, "unit.sheet.case", number=number), 12)
        wide = page.wide - parts.SMALL_NOTEPAD_WIDE - 12
        y = page.paragraph(page.left, y, intro_to(notes).say(lang), 9.5, wide) + 6
        parts.clue_list(page, clues_in_words(notes, lang), y, below - y - 6, wide, largest=11)
        left = page.right - parts.SMALL_NOTEPAD_WIDE
        parts.notepad(page, notes, lang, left, top + 2, page.right - left, below - top - 10)
        _questions(page, questions, lang, below, top + half)
        top += half
    return page


def tickets(period: Period, lang: str, paper: str) -> PaperPage:
    page, notes = PaperPage(paper), _notes(period.ticket)
    high = (page.bottom - page.top + 10) / TICKETS
    for index in range(TICKETS):
        top = page.top + high * index
        if index:
            page.line(page.left - 14, top - 14.5, "✂", 10, colour=GREY)
            page.rule(page.left, top - 8, page.right, top - 8, 1)
        y = page.heading(page.left, top, say(lang, "unit.sheet.ticket", number=period.number))
        parts.blank(page, say(lang, "worksheets.sheet.name"), page.left + 220, top + 3, page.right)
        y = page.paragraph(page.left, y, intro_to(notes).say(lang), 8.5, page.wide) + 3
        wide = page.wide / len(DECK.cards)
        for place, card in enumerate(DECK.cards):
            x = page.left + wide * (place + 0.5)
            page.icon(card, x, y + 11, 22, DECK.theme)
            page.line(x, y + 22, DECK.label(card, lang), 7.5, align="center", within=wide - 4)
        y, below = y + 38, top + high - 10 - QUESTION_HIGH * len(period.ticket)
        y = parts.clue_list(page, clues_in_words(notes, lang), y, below - y - 5, page.wide, 11)
        _questions(page, period.ticket, lang, y + 6, top + high - 10)
    return page


def _notes(questions: Lettered) -> Notes:
    notes = next(iter(questions.values())).notes
    assert notes is not None
    return notes


def _questions(page: PaperPage, questions: Lettered, lang: str, y: float, bottom: float) -> None:
    each = (bottom - y) / len(questions)
    for letter, question in questions.items():
        page.line(page.left, y, f"{letter})", 10.5, bold=True)
        parts.lines_to_write_on(page, _question(page, question, lang, y), y + each - 12)
        y += each


def _question(page: PaperPage, question: Question, lang: str, y: float) -> float:
    x, prompt = page.left + parts.INDENT, prompt_on_paper(question).say(lang)
    ticks = "    ".join(f"☐ {words}" for words in boxes(question, lang).values())
    if question.form == "number":
        parts.blank(page, prompt, x, y, page.right - 120, 10.5)
    elif isinstance(question, logic.Claim | logic.Solve):
        page.line(x, y, prompt, 10.5)
        page.line(page.right, y, ticks, 10.5, align="right")
    else:
        if question.steps:
            prompt = say(lang, "unit.sheet.butler", question=prompt)
        page.line(x, y, prompt, 10.5, within=page.right - x)
        for number, step in enumerate(question.steps, 1):
            y += 17
            words = say(lang, "unit.sheet.step", number=number, step=step)
            page.line(x + 10, y, words, 10.5, serif=True, within=page.right - x - 10)
        y += 20
        page.line(x, y, ticks, 10.5)
    if question.form != "some":  # where the clues are picked, they are the reason
        parts.blank(page, say(lang, "unit.sheet.because"), x, y + 22, page.right, 9.5)
    return y + 33.5
