"""The cards. They stand in the very middle of the paper, so that a back lies behind each front."""

from collections.abc import Iterator
from itertools import product

from matplotlib.path import Path

from cluedose.engine.rules.cards import Deck
from cluedose.paper.page import WHITE, PaperPage, Printing
from cluedose.pictures.manor.plan import Area
from cluedose.pictures.palette import GREEN
from cluedose.pictures.shapes import Shape
from cluedose.words import say

CARD_WIDE, CARD_HIGH = 126, 198  # 44 by 70 mm
COLUMNS, ROWS = 4, 3
BLEED = 12  # A back goes this far past the cut, since no printer turns a sheet exactly.
DIAMOND = 9  # It divides both sides of a card, so all the backs are alike.


def card_places(page: PaperPage) -> list[Area]:
    left = (page.size[0] - COLUMNS * CARD_WIDE) / 2
    top = (page.size[1] - ROWS * CARD_HIGH) / 2
    return [
        Area(left + column * CARD_WIDE, top + row * CARD_HIGH, CARD_WIDE, CARD_HIGH)
        for row, column in product(range(ROWS), range(COLUMNS))
    ]


def card_fronts(deck: Deck, printing: Printing) -> Iterator[PaperPage]:
    for first in range(0, len(deck.cards), COLUMNS * ROWS):
        page = PaperPage(printing.paper)
        for card, place in zip(deck.cards[first:], card_places(page), strict=False):
            _front(page, deck, card, place, printing.lang)
        page.footer(say(printing.lang, "box.cards.front"))
        yield page


def card_backs(printing: Printing) -> PaperPage:
    """The pattern is dark and busy, to hide the front. It has no edge that a cut could mark."""
    page = PaperPage(printing.paper)
    places = card_places(page)
    left, top = places[0].x, places[0].y
    wide, high = COLUMNS * CARD_WIDE, ROWS * CARD_HIGH
    page.shade(left - BLEED, top - BLEED, wide + 2 * BLEED, high + 2 * BLEED, colour=GREEN)
    patterned = Area(left - DIAMOND, top - DIAMOND, wide + 2 * DIAMOND, high + 2 * DIAMOND)
    page.shape(Shape(lattice(patterned), stroke="#9fc0b4", width=1.3))
    for place in places:
        page.shape(Shape(Path.circle(place.middle, 25), GREEN, WHITE, 1.5))
        page.icon("glass", *place.middle, 34)
    page.footer(say(printing.lang, "box.cards.back"))
    return page


def _front(page: PaperPage, deck: Deck, card: str, place: Area, lang: str) -> None:
    x, within = place.middle[0], place.wide - 16
    page.frame(*place, width=0.5)
    kind = deck.kind_name(deck.kind(card)).say(lang, "label")
    page.line(x, place.y + 12, kind, 10, align="center", within=within)
    page.icon(card, x, place.y + 82, 96, deck.theme)
    label = deck.label(card, lang)
    page.paragraph(x, place.y + 138, label, 12.5, within, bold=True, align="center")


def lattice(area: Area) -> Path:
    """Return slanting lines in both directions, which fill the area."""
    left, top, wide, high = area
    lines = []
    for offset in range(-int(high), int(wide), DIAMOND):
        start, end = max(0, -offset), min(high, wide - offset)
        down = [(offset + y, y) for y in (start, end)]
        lines.append(Path([(left + x, top + y) for x, y in down]))
        lines.append(Path([(left + wide - x, top + y) for x, y in down]))
    return Path.make_compound_path(*lines)
