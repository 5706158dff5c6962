"""The parts that pages are put together from. Each function returns a part for a `Flow`."""

from collections.abc import Sequence

from cluedose.engine.rules.cards import KINDS, Deck
from cluedose.paper.flow import Part
from cluedose.paper.page import BLACK, GREY, PaperPage, height, width
from cluedose.words import say

SIZE = 10.5  # of what a pupil reads
INDENT = 22
WRITING = 21  # the height of a line to write on


def gap(high: float) -> Part:
    """A gap never turns the page."""
    return lambda page, y, wide: min(y + high, max(y, page.bottom))


def heading(text: str, size: float = 12) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        page.line(page.left, y, text, size, bold=True, serif=True, within=wide)
        return y + size * 1.55

    return draw


def paragraph(
    text: str,
    size: float = SIZE,
    label: str = "",
    indent: float = 0,
    colour: str = BLACK,
    bold: bool = False,
) -> Part:
    """The `label`, such as a number, stands to the left of the indented text."""

    def draw(page: PaperPage, y: float, wide: float) -> float:
        x = page.left + indent
        if label:
            page.line(x - 5, y, label, size, bold=True, align="right", within=indent - 5)
        return page.paragraph(x, y, text, size, wide - indent, colour=colour, bold=bold) + 2.5

    return draw


def shaded(text: str, size: float = 9.5) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        page.shade(page.left, y, wide, height(text, size, wide - 16) + 10, 5)
        return page.paragraph(page.left + 8, y + 4.5, text, size, wide - 16) + 12

    return draw


def table_row(label: str, text: str, size: float = 9.5, label_wide: float = 108) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        page.rule(page.left, y, page.left + wide, y, 0.3)
        label_end = page.paragraph(page.left, y + 3, label, size - 0.5, label_wide - 8, bold=True)
        text_end = page.paragraph(page.left + label_wide, y + 3, text, size, wide - label_wide)
        return max(label_end, text_end) + 4

    return draw


def title(text: str, subtitle: str) -> Part:
    """The top of a first page."""

    def draw(page: PaperPage, y: float, wide: float) -> float:
        page.icon("glass", page.left + 28, y + 26, 56)
        page.line(page.left + 68, y - 2, text, 25, bold=True, serif=True, within=wide - 68)
        return max(page.paragraph(page.left + 68, y + 34, subtitle, 12, wide - 68), y + 56) + 10

    return draw


def header(text: str, lang: str, pupil: str = "", corner: Sequence[str] = ()) -> Part:
    """The top of a pupil's sheet. A box in the `corner` holds a label, a code and a remark."""

    def draw(page: PaperPage, y: float, wide: float) -> float:
        x, right = page.left + 50, page.left + wide
        if corner:
            box_wide = min(140, wide / 3)
            page.frame(right - box_wide, y, box_wide, 44, corner=6)
            middle, within = right - box_wide / 2, box_wide - 12
            page.line(middle, y + 2, corner[0], 8, colour=GREY, align="center")
            page.line(middle, y + 11, corner[1], 15, bold=True, align="center", within=within)
            page.line(middle, y + 30, corner[2], 9, align="center", within=within)
            right -= box_wide + 12
        page.icon("glass", page.left + 21, y + 22, 42)
        page.line(x, y - 4, text, 20, bold=True, serif=True, within=right - x)
        name = say(lang, "paper.name")
        if pupil:
            page.line(x, y + 29, f"{name} {pupil}", 12, within=right - x)
        else:
            blank(page, name, x, y + 30, right, 11)
        return y + 52

    return draw


def blank(page: PaperPage, label: str, x: float, y: float, right: float, size: float = 10) -> None:
    """Write some words, and after them a line to write on."""
    page.line(x, y, label, size, within=0.7 * (right - x))
    start = x + min(width(label) * size, 0.7 * (right - x)) + 5
    page.rule(start, y + size + 2, right, y + size + 2, 0.3)


def line_to_write_on(label: str, indent: float = INDENT) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        blank(page, label, page.left + indent, y + 5, page.left + wide, 9.5)
        return y + WRITING

    return draw


def three_blanks(lang: str, indent: float = INDENT) -> Part:
    """Who, with what and where. In a narrow place each has a line of its own."""

    def draw(page: PaperPage, y: float, wide: float) -> float:
        across = len(KINDS) if wide > 400 else 1
        each = (wide - indent + 8) / across
        for index, kind in enumerate(KINDS):
            row, column = divmod(index, across)
            x = page.left + indent + each * column
            blank(page, say(lang, f"paper.ask.{kind}"), x, y + 5 + row * WRITING, x + each - 8)
        return y + WRITING * len(KINDS) / across + 2

    return draw


def tick_boxes(choices: Sequence[str], one_a_line: bool = False) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        left = x = page.left + INDENT
        right, end = page.left + wide, y
        for choice in choices:
            needed = 15 + width(choice) * SIZE
            if x > left and (one_a_line or x + needed > right):
                x, y = left, end
            page.frame(x, y + 2, 10, 10, width=0.8)
            end = page.paragraph(x + 15, y, choice, SIZE, right - x - 14) + 3
            x += needed + 14
        return end

    return draw


def captioned_card(
    page: PaperPage, deck: Deck, card: str, lang: str, x: float, y: float, wide: float, scale: float
) -> float:
    """Draw a card's picture with its name below, centred on `x`, and return where it ends."""
    page.icon(card, x, y + 12 * scale, 24 * scale, deck.theme)
    label = deck.label(card, lang)
    return page.paragraph(x, y + 24 * scale, label, 7.8 * scale, wide - 3, align="center")


def card_row(deck: Deck, lang: str) -> Part:
    """All the cards of a deck, nine to a row if there is room."""

    def draw(page: PaperPage, y: float, wide: float) -> float:
        across, end = min(9, int(wide // 52)), y
        for index, card in enumerate(deck.cards):
            if index % across == 0:
                y = end + 2
            x = page.left + wide / across * (index % across + 0.5)
            end = max(end, captioned_card(page, deck, card, lang, x, y, wide / across, 1))
        return end + 4

    return draw
