"""One sheet with the pawns, their markers, the weapons, a die and the envelope.

A whole line is cut, a dashed one is folded, and the pale flaps take glue.
"""

from cluedose.engine.rules.cards import ENVELOPE, Deck
from cluedose.paper.box.cards import CARD_HIGH, CARD_WIDE, lattice
from cluedose.paper.page import PALE, WHITE, PaperPage, Printing
from cluedose.pictures.manor.plan import Area, Point
from cluedose.pictures.palette import GREEN, PAWNS
from cluedose.pictures.shapes import Shape
from cluedose.words import say

PAWN_WIDE, PAWN_FACE, PAWN_FOOT = 52, 68, 36
MARKER_HIGH, TOKEN = 74, 64
DIE, DIE_TAB = 48, 10
# The faces by column and row, unfolded. Those that end up opposite add up to seven.
DIE_FACES = {(1, 0): 1, (1, 1): 2, (1, 2): 6, (1, 3): 5, (0, 1): 3, (2, 1): 4}
_UP, _RIGHT, _DOWN, _LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)
_DIE_TABS = {(0, 1): (_UP, _LEFT, _DOWN), (2, 1): (_UP, _RIGHT, _DOWN), (1, 3): (_DOWN,)}


def pieces(deck: Deck, printing: Printing) -> PaperPage:
    page, lang = PaperPage(printing.paper), printing.lang

    def heading(x: float, y: float, text: str, within: float = 160) -> float:
        page.line(x, y, text, 11, bold=True, serif=True, within=within)
        return y + 19

    y = heading(page.left, page.top, say(lang, "box.pieces.pawns"))
    for index, suspect in enumerate(deck.suspects):
        _pawn(page, deck, suspect, lang, page.left + index * PAWN_WIDE, y)
    die_left = page.right - 3 * DIE - DIE_TAB
    heading(die_left, page.top, say(lang, "box.pieces.die"), 150)
    _die(page, die_left, y)

    y = heading(page.left, y + 2 * (PAWN_FACE + PAWN_FOOT) + 14, say(lang, "box.pieces.markers"))
    for index, suspect in enumerate(deck.suspects):
        _marker(page, deck, suspect, lang, page.left + index * page.wide / 6, y, page.wide / 6)

    top = y + MARKER_HIGH + 14
    y = heading(page.left, top, say(lang, "cards.envelope.label"))
    _envelope(page, lang, page.left, y)
    left = page.right - 2 * TOKEN
    heading(left, top, deck.kind_name("weapon").say(lang, "many"), 2 * TOKEN)
    for index, weapon in enumerate(deck.weapons):
        row, column = divmod(index, 2)
        x, token_top = left + column * TOKEN, y + row * (TOKEN + 8)
        page.frame(x, token_top, TOKEN, TOKEN + 8)
        page.icon(weapon, x + TOKEN / 2, token_top + 23, 40, deck.theme)
        label = deck.label(weapon, lang)
        page.paragraph(x + TOKEN / 2, token_top + 44, label, 7, TOKEN - 4, align="center")
    page.footer(say(lang, "box.pieces.lines"))
    return page


def _pawn(page: PaperPage, deck: Deck, suspect: str, lang: str, x: float, top: float) -> None:
    """It folds into a tent, with one foot glued under the other. Its shape tells it in grey."""
    middle, ridge = x + PAWN_WIDE / 2, top + PAWN_FOOT + PAWN_FACE
    page.shade(x, top, PAWN_WIDE, PAWN_FOOT)
    page.line(middle, top + 12, say(lang, "box.pieces.glue"), 8, align="center")
    page.shade(
        x + 2, ridge - PAWN_FACE + 2, PAWN_WIDE - 4, 2 * PAWN_FACE - 4, 0, PAWNS[suspect].colour
    )
    for way, turn in ((1, 0), (-1, 180)):
        page.icon(suspect, middle, ridge + way * 21, 36, deck.theme, turn)
        page.icon(f"pawn-{suspect}", middle, ridge + way * 52, 28, turn=turn)
    for y in (ridge - PAWN_FACE, ridge, ridge + PAWN_FACE):
        page.dashes(x, y, x + PAWN_WIDE, y)
    label = deck.label(suspect, lang)
    page.paragraph(middle, ridge + PAWN_FACE + 4, label, 7, PAWN_WIDE - 4, align="center")
    page.frame(x, top, PAWN_WIDE, 2 * (PAWN_FACE + PAWN_FOOT))


def _marker(
    page: PaperPage, deck: Deck, suspect: str, lang: str, x: float, y: float, wide: float
) -> None:
    page.shade(x, y, wide, 46, colour=PAWNS[suspect].colour)
    page.icon(suspect, x + wide / 2 - 18, y + 23, 38, deck.theme)
    page.icon(f"pawn-{suspect}", x + wide / 2 + 21, y + 23, 38)
    label = deck.label(suspect, lang)
    page.paragraph(x + wide / 2, y + 49, label, 8, wide - 6, align="center")
    page.frame(x, y, wide, MARKER_HIGH)


def _die(page: PaperPage, left: float, top: float) -> None:
    for (column, row), pips in DIE_FACES.items():
        x, y = left + column * DIE, top + row * DIE
        page.icon(f"die-{pips}", x + DIE / 2, y + DIE / 2, DIE - 4)
        corners = [(x, y), (x + DIE, y), (x + DIE, y + DIE), (x, y + DIE), (x, y)]
        for side, way in enumerate((_UP, _RIGHT, _DOWN, _LEFT)):
            start, end = corners[side], corners[side + 1]
            if way in _DIE_TABS.get((column, row), ()):
                _tab(page, start, end, DIE_TAB)
            elif (column + way[0], row + way[1]) not in DIE_FACES:
                page.rule(*start, *end, 1.1)
            elif way in (_RIGHT, _DOWN):  # The face beyond leaves this fold to us.
                page.dashes(*start, *end)


def _envelope(page: PaperPage, lang: str, left: float, top: float) -> None:
    """The back is at the left and folds behind the front. The pattern hides the cards inside."""
    wide, high, flap = CARD_WIDE + 16, CARD_HIGH + 12, 40
    top += flap
    fold, right, bottom = left + wide, left + 2 * wide, top + high
    for x in (left, fold):
        page.shape(Shape(lattice(Area(x + 8, top + 6, CARD_WIDE, CARD_HIGH)), "none", GREEN, 2))
    page.outline([(fold, top), (left, top), (left, bottom), (fold, bottom)])
    page.dashes(fold, top, fold, bottom)
    _tab(page, (fold, top), (right, top), flap, "none")
    _tab(page, (right, top), (right, bottom), 20)
    _tab(page, (right, bottom), (fold, bottom), 20)
    middle = fold + wide / 2
    page.shade(middle - 52, top + 55, 104, 96, 8, WHITE)
    page.icon(ENVELOPE, middle, top + 92, 64)
    secret = say(lang, "box.pieces.secret")
    page.line(middle, top + 126, secret, 13, bold=True, serif=True, align="center", within=94)


def _tab(page: PaperPage, start: Point, end: Point, deep: float, fill: str = PALE) -> None:
    """Draw a flap outside an edge that runs clockwise."""
    (x, y), (to_x, to_y) = start, end
    length = abs(to_x - x) + abs(to_y - y)
    along_x, along_y = deep * (to_x - x) / length, deep * (to_y - y) / length
    first = x + along_x + along_y, y + along_y - along_x
    second = to_x - along_x + along_y, to_y - along_y - along_x
    page.outline([start, first, second, end], fill)
    page.dashes(*start, *end)
