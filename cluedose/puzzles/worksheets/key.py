"""The teacher's key: all answers at a glance, then each case reasoned out step by step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cluedose.engine.deduction.proofs import in_words
from cluedose.engine.rules.cards import KINDS
from cluedose.puzzles.puzzle import Puzzle
from cluedose.puzzles.worksheets.paper import BLACK, GREY, Document, PaperPage, height
from cluedose.puzzles.worksheets.sheet import about
from cluedose.words import Phrase, say

SIZE, ROW, GAP, INDENT = 9, 17, 2.5, 24
CASE_HEAD, PART_HEAD = 30, 17


class _Item(NamedTuple):
    label: str
    text: str
    depth: int = 0


class Key:
    """Pages that fill one after the other."""

    def __init__(self, title: str, lang: str, paper: str) -> None:
        self._title, self._lang, self._paper = title, lang, paper
        self._document = Document(title)
        self._number, self._y = 0, 0.0
        self._begin_page()

    def answers(self, cases: Sequence[Puzzle]) -> None:
        page, deck, lang = self._page, cases[0].notes.deck, self._lang
        page.line(page.left, page.top, self._title, 19, bold=True, serif=True, within=page.wide)
        idea = Phrase(f"puzzle.level.{cases[0].level}.idea")
        words = say(lang, "worksheets.key.about", idea=idea, **about(cases[0]))
        self._y = page.paragraph(page.left, page.top + 32, words, 10, page.wide) + 10
        heads = [deck.phrase(kind).say(lang, "label") for kind in KINDS]
        heads = [say(lang, "worksheets.sheet.code"), *heads, say(lang, "worksheets.key.pupil")]
        for index, case in enumerate(cases):
            if self._turned(ROW) or index == 0:
                self._row(heads, bold=True)
            self._row([case.code, *(deck.label(card, lang) for card in case.solution)])
        self._y += 18

    def reasoning(self, case: Puzzle) -> None:
        clues = [_Item(f"{n}.", clue.say(self._lang)) for n, clue in enumerate(case.clues, 1)]
        steps = list(_steps(case, self._lang))
        whole = CASE_HEAD + 2 * PART_HEAD + sum(map(self._height, clues + steps))
        fits_a_page = whole <= self._page.bottom - self._page.top
        self._turned(whole if fits_a_page else 200)
        deck = case.notes.deck
        self._head(case, deck.phrase("solved", **deck.names(case.solution)).say(self._lang))
        for part, items, colour in (("clues", clues, GREY), ("steps", steps, BLACK)):
            for index, item in enumerate(items):
                if self._turned(self._height(item) + (0 if index else PART_HEAD)):
                    self._head(case, say(self._lang, "worksheets.key.continued"))
                if index == 0:
                    words = say(self._lang, f"worksheets.key.{part}")
                    self._page.line(self._page.left, self._y + 2, words, SIZE, bold=True)
                    self._y += PART_HEAD
                self._item(item, colour)
        self._y += 14

    def finish(self) -> bytes:
        self._document.add(self._page)
        return self._document.finish()

    def _begin_page(self) -> None:
        self._page = page = PaperPage(self._paper)
        self._y = page.top
        self._number += 1
        footer = say(self._lang, "worksheets.key.footer", title=self._title, page=self._number)
        page.line(page.right, page.bottom + 6, footer, 8, colour=GREY, align="right")

    def _turned(self, needed: float) -> bool:
        """Turn the page unless there is this much room left on it."""
        if self._y + needed <= self._page.bottom:
            return False
        self._document.add(self._page)
        self._begin_page()
        return True

    def _row(self, cells: Sequence[str], bold: bool = False) -> None:
        page, wide = self._page, self._page.wide / 5
        if bold:
            page.shade(page.left, self._y, page.wide, ROW)
        for index, cell in enumerate(cells):
            x = page.left + 4 + wide * index
            page.line(x, self._y + 3, cell, SIZE, bold=bold or index == 0, within=wide - 8)
        self._y += ROW
        page.rule(page.left, self._y, page.right, self._y, 0.3)

    def _head(self, case: Puzzle, words: str) -> None:
        page, y = self._page, self._y
        page.shade(page.left, y, page.wide, 24, 4)
        page.line(page.left + 7, y + 4, case.code, 12, bold=True, within=130)
        within = page.wide - 155
        page.line(page.right - 7, y + 5.5, words, 10, serif=True, align="right", within=within)
        self._y += CASE_HEAD

    def _height(self, item: _Item) -> float:
        return height(item.text, SIZE, self._page.wide - _indent(item)) + GAP

    def _item(self, item: _Item, colour: str) -> None:
        page, x = self._page, self._page.left + _indent(item)
        page.line(x - 5, self._y, item.label, SIZE, colour=colour, align="right")
        self._y = page.paragraph(x, self._y, item.text, SIZE, page.right - x, colour) + GAP


def _indent(item: _Item) -> float:
    return INDENT + 32 * item.depth


def _steps(case: Puzzle, lang: str) -> Iterator[_Item]:
    for line in in_words(case.steps, lang):
        label, _, text = line.strip().partition(" ")
        yield _Item(label, text, depth=label.count(".") - 1)
