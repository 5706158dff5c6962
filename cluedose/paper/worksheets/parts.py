"""What a pupil's page is put together from. Each part returns where the next may begin."""

from collections.abc import Sequence

from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE, KINDS
from cluedose.paper.worksheets.paper import PaperPage, height, width
from cluedose.words import Phrase, say

INDENT, WRITING = 22, 21  # the second is the height of a line to write on
CLUE_SIZES = (13, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)
NOTEPAD_WIDE, SMALL_NOTEPAD_WIDE = 232, 196


def header(page: PaperPage, title: str, lang: str, right: float) -> float:
    x, y = page.left + 54, page.top - 6
    page.icon("glass", page.left + 22, y + 24, 44)
    page.line(x, y - 2, title, 21, bold=True, serif=True, within=right - x)
    blank(page, say(lang, "worksheets.sheet.name"), x, y + 34, right, 11)
    return y + 56


def blank(page: PaperPage, label: str, x: float, y: float, right: float, size: float = 10) -> None:
    """Some words, and after them a line to write on."""
    page.line(x, y, label, size)
    page.rule(x + width(label) * size + 5, y + size + 2, right, y + size + 2, 0.3)


def lines_to_write_on(page: PaperPage, y: float, bottom: float, inset: float = 0) -> None:
    while (y := y + WRITING) <= bottom:
        page.rule(page.left + inset, y, page.right - inset, y, 0.3)


def shaded(page: PaperPage, y: float, texts: Sequence[str], size: float = 9) -> float:
    wide = page.wide - 16
    page.shade(page.left, y, page.wide, sum(height(text, size, wide) for text in texts) + 10, 5)
    y += 4.5
    for text in texts:
        y = page.paragraph(page.left + 8, y, text, size, wide)
    return y + 11


def clue_list(
    page: PaperPage, clues: Sequence[str], y: float, room: float, wide: float, largest: float = 13
) -> float:
    """In the largest letters that there is room for."""
    wide -= INDENT
    for size in CLUE_SIZES[CLUE_SIZES.index(largest) :]:
        gap = size * 0.45
        if sum(height(clue, size, wide) + gap for clue in clues) - gap <= room:
            break
    for number, clue in enumerate(clues, 1):
        page.line(page.left + INDENT - 6, y, f"{number}.", size, bold=True, align="right")
        y = page.paragraph(page.left + INDENT, y, clue, size, wide) + gap
    return y - gap


def notepad(
    page: PaperPage, notes: Notes, lang: str, left: float, top: float, wide: float, room: float
) -> float:
    """An empty one. Where there is room, each kind of card has a heading."""
    deck, right, holders = notes.deck, left + wide, (*notes.players, ENVELOPE)
    head, band, names = 25, 13 if room > 260 else 0, wide * 0.48
    row = min(28, (room - head - band * len(KINDS)) / len(deck.cards))
    column = (wide - names) / len(holders)

    for index, holder in enumerate(holders):
        x = left + names + column * (index + 0.5)
        if holder == ENVELOPE:
            page.icon(ENVELOPE, x, top + 9, 16)
            below = Phrase("cards.envelope").say(lang, "label")
        elif not holder:  # a name for the pupil to fill in
            continue
        else:
            page.line(x, top + 2, holder, 10, bold=True, align="center", within=column - 3)
            key = "you" if holder == notes.me else "hand"
            below = say(lang, f"worksheets.sheet.{key}", size=notes.sizes[index])
        page.line(x, top + 15, below, 6.5, align="center", within=column - 3)
    for index, key in enumerate(("has", "lacks")):
        mark = say(lang, f"worksheets.sheet.{key}")
        page.line(left + 4, top + 2 + 10.5 * index, mark, 8, within=names - 8)

    y = top + head
    for kind, cards in deck.kinds.items():
        if band:
            page.shade(left, y, wide, band)
            page.line(left + 4, y + 1.3, deck.kind_name(kind).say(lang, "many"), 8, bold=True)
        page.rule(left, y, right, y, 1.1)
        y += band
        for card in cards:
            icon = min(row - 2.5, 20)
            page.rule(left, y, right, y)
            page.icon(card, left + 3 + icon / 2, y + row / 2, icon, deck.theme)
            label = deck.label(card, lang)
            page.line(left + icon + 6, y + row / 2 - 5.8, label, 9, within=names - icon - 9)
            y += row
    for index, holder in enumerate(holders):
        x = left + names + column * index
        page.rule(x, top, x, y, 1.1 if holder == ENVELOPE else 0.5)
    page.frame(left, top, wide, y - top)
    return y
