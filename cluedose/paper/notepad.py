"""An empty notepad to fill in with a pencil."""

from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Deck
from cluedose.paper.flow import LARGE_PRINT, Flow
from cluedose.paper.page import PaperPage, Printing, width
from cluedose.pictures.manor.plan import Area
from cluedose.words import say

HEAD, BAND, ROW = 25, 12, 15
NAMES_WIDE, COLUMN = 94, 24
NARROWEST_BESIDE = 290  # what the clues need, to stand beside the notepad


def add_beside(flow: Flow, notes: Notes) -> bool:
    """Put the notepad at the right of what comes next, and return whether there was room."""
    page, wide, high = flow.page, _usual_width(notes), _usual_height(notes)
    if page.wide - wide < NARROWEST_BESIDE or high > page.high:
        return False
    if flow.y + high > page.bottom:
        flow.turn()
    draw_notepad(flow.page, notes, flow.lang, Area(page.right - wide, flow.y, wide, high))
    flow.beside(wide, flow.y + high + 4)
    return True


def add_below(flow: Flow, notes: Notes) -> None:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        high = min(_usual_height(notes), page.high - 12)
        wide = min(wide, 1.5 * _usual_width(notes))
        draw_notepad(page, notes, flow.lang, Area(page.left, y + 4, wide, high))
        return y + high + 10

    flow.add(draw)


def page_of_notepads(deck: Deck, players: int, printing: Printing) -> PaperPage:
    """Return notepads for a game with cards, where the players' names are left to fill in."""
    page, notes = PaperPage(printing.paper), Notes(deck, ("",) * players, (0,) * players)
    rows, columns = (3 if len(deck.cards) < 15 else 2), 2
    if printing.large:
        page, rows, columns = PaperPage(printing.paper, LARGE_PRINT), 2, 1
    wide, high = (page.wide + 16) / columns, (page.high + 16) / rows
    for row in range(rows):
        for column in range(columns):
            area = Area(page.left + wide * column, page.top + high * row, wide - 16, high - 16)
            draw_notepad(page, notes, printing.lang, area)
    return page


def draw_notepad(page: PaperPage, notes: Notes, lang: str, area: Area) -> None:
    deck, (left, top, wide, high) = notes.deck, area
    band = BAND if _has_bands(notes) else 0
    names = max(NAMES_WIDE, wide - len(notes.holders) * _column_width(notes) * 1.2)
    row = (high - HEAD - band * len(KINDS)) / len(deck.cards)
    column = (wide - names) / len(notes.holders)
    for index, key in enumerate(("has", "lacks")):
        mark = say(lang, f"paper.notepad.{key}")
        page.line(left + 4, top + 2 + 10.5 * index, mark, 8, within=names - 8)
    y = top + HEAD
    for kind, cards in deck.kinds.items():
        if band:
            page.shade(left, y, wide, band)
            many = deck.kind_name(kind).say(lang, "many")
            page.line(left + 4, y + 1, many, 8, bold=True, within=names - 8)
        page.rule(left, y, left + wide, y, 1.1)
        y += band
        for card in cards:
            icon, size = min(row - 2, 20), min(9, 0.7 * row)
            page.rule(left, y, left + wide, y)
            page.icon(card, left + 2 + icon / 2, y + row / 2, icon, deck.theme)
            label, within = deck.label(card, lang), names - icon - 7
            page.line(left + icon + 5, y + row / 2 - 0.65 * size, label, size, within=within)
            y += row
    for index, holder in enumerate(notes.holders):
        x = left + names + column * index
        page.rule(x, top, x, y, 1.1 if holder == ENVELOPE else 0.5)
        _column_head(page, notes, holder, lang, Area(x, top, column, HEAD))
    page.frame(*area)


def _column_head(page: PaperPage, notes: Notes, holder: str, lang: str, area: Area) -> None:
    x, within = area.middle[0], area.wide - 3
    if holder == ENVELOPE:
        page.icon(ENVELOPE, x, area.middle[1], min(within, 22))
    elif holder:
        name = notes.label(holder, lang)
        page.line(x, area.y + 2, name, 10, bold=True, align="center", within=within)
        size = dict(zip(notes.players, notes.sizes, strict=True)).get(holder, notes.face_down)
        below = say(lang, "paper.notepad.hand", count=size)
        if holder == notes.me:
            below = say(lang, "paper.notepad.you")
        page.line(x, area.y + 15, below, 6.5, align="center", within=within)


def _has_bands(notes: Notes) -> bool:
    """A long notepad has a heading for each kind of card."""
    return len(notes.deck.cards) > 15


def _column_width(notes: Notes) -> float:
    longest = max(width(player, bold=True) for player in notes.players)
    return min(max(COLUMN, 7 * longest + 3), 2 * COLUMN)


def _usual_width(notes: Notes) -> float:
    return NAMES_WIDE + _column_width(notes) * max(len(notes.holders), 4)


def _usual_height(notes: Notes) -> float:
    bands = BAND * len(KINDS) if _has_bands(notes) else 0
    return HEAD + bands + ROW * len(notes.deck.cards)
