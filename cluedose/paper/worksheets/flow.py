"""Text that runs on from page to page, under headings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cluedose.engine.deduction.proofs import in_words
from cluedose.engine.deduction.steps import Step
from cluedose.paper.worksheets.paper import BLACK, PaperPage, height
from cluedose.words import say

SIZE, GAP, INDENT, HEAD = 9, 2.5, 24, 30


class Item(NamedTuple):
    """A paragraph with its number in the margin, or else one `bold` line, or a gap if empty."""

    label: str
    text: str
    depth: int = 0
    colour: str = BLACK
    bold: bool = False


class Flow:
    def __init__(self, lang: str, paper: str) -> None:
        self.lang, self._paper = lang, paper
        self.pages = [PaperPage(paper)]
        self.y = self.page.top

    @property
    def page(self) -> PaperPage:
        return self.pages[-1]

    def turned(self, needed: float) -> bool:
        """Turn the page unless there is this much room left on it."""
        if self.y + needed <= self.page.bottom:
            return False
        self.pages.append(PaperPage(self._paper))
        self.y = self.page.top
        return True

    def section(self, title: str, beside: str, items: Sequence[Item], whole: bool = True) -> None:
        """A `whole` section is split only if no page could hold it."""
        high = HEAD + sum(map(self._height, items))
        self.turned(high if whole and high <= self.page.bottom - self.page.top else 130)
        self._head(title, beside)
        for item, following in pairwise([*items, Item("", "")]):
            # A bold line stays with the one before it and the one after.
            if self.turned(self._height(item) + 45 * following.bold + 26 * item.bold):
                self.page.running_head(say(self.lang, "worksheets.key.continued", title=title))
            self._item(item)
        self.y += 14

    def _head(self, title: str, beside: str) -> None:
        page, y = self.page, self.y
        page.shade(page.left, y, page.wide, 24, 4)
        page.line(page.left + 7, y + 5, title, 11, bold=True, within=190 if beside else page.wide)
        if beside:
            within = page.wide - 215
            page.line(page.right - 7, y + 5.5, beside, 10, serif=True, align="right", within=within)
        self.y += HEAD

    def _height(self, item: Item) -> float:
        if not item.text:
            return GAP * 2
        return height(item.text, SIZE, self.page.wide - _indent(item)) + GAP

    def _item(self, item: Item) -> None:
        page, x = self.page, self.page.left + _indent(item)
        y = self.y
        if item.label:
            page.line(x - 5, y, item.label, SIZE, colour=item.colour, align="right")
        if item.bold:
            page.line(x, y, item.text, SIZE, bold=True, within=page.right - x)
        elif item.text:
            page.paragraph(x, y, item.text, SIZE, page.right - x, item.colour)
        self.y += self._height(item)


def step_items(steps: Sequence[Step], lang: str, depth: int = 0) -> Iterator[Item]:
    for line in in_words(steps, lang):
        label, _, text = line.strip().partition(" ")
        yield Item(label, text, depth + label.count(".") - 1)


def _indent(item: Item) -> float:
    return INDENT + 24 * item.depth
