"""The board across several sheets, with strips to glue and marks that meet."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from matplotlib.path import Path

from cluedose.engine.rules.board import Board
from cluedose.engine.rules.cards import Deck
from cluedose.paper.page import BLACK, WHITE, PaperPage, Printing
from cluedose.pictures.manor.house import draw_house
from cluedose.pictures.manor.plan import Area, Point, frame
from cluedose.pictures.shapes import Shape
from cluedose.words import say

GLUE = 18  # the width of the strip that the next sheet is laid on
MARK = 5


class BoardTile(NamedTuple):
    part: Area  # of the board, in squares
    place: Area  # on the paper
    row: int
    column: int


def board_sheets(board: Board, deck: Deck, printing: Printing) -> list[PaperPage]:
    """The whole game takes four sheets lying down, and the short one two standing up."""
    rows, columns = (1, 2) if deck.short else (2, 2)
    new_page = partial(PaperPage, printing.paper, landscape=not deck.short)
    draw = partial(draw_house, board=board, deck=deck, lang=printing.lang)
    pages = []
    for number, tile in enumerate(tiles(frame(board), new_page(), rows, columns), 1):
        page, (x, y, wide, high) = new_page(), tile.place
        page.backdrop(draw, tile.part, tile.place)
        if tile.column < columns - 1:
            page.shade(x + wide, y, GLUE, high)
            _seam(page, (x + wide, y), (x + wide, y + high), number + 1, (GLUE / 2 + 2, 0))
        if tile.row < rows - 1:
            page.shade(x, y + high, wide, GLUE)
            _seam(page, (x, y + high), (x + wide, y + high), number + columns, (0, GLUE / 2 + 2))
        if tile.column:
            _seam(page, (x, y), (x, y + high), "✂", (-GLUE / 2 - 2, 0))
        if tile.row:
            _seam(page, (x, y), (x + wide, y), "✂", (0, -GLUE / 2 - 2))
        row = "only" if rows == 1 else ("top", "bottom")[tile.row]
        place = say(printing.lang, f"box.board.{row}.{('left', 'right')[tile.column]}")
        page.footer(say(printing.lang, "box.board.sheet", number=number, place=place))
        pages.append(page)
    return pages


def tiles(whole: Area, page: PaperPage, rows: int, columns: int) -> Iterator[BoardTile]:
    """Yield equal parts of the board, each as large as the page holds."""
    wide, high = whole.wide / columns, whole.high / rows
    square = min((page.wide - GLUE / 2) / wide, (page.high - GLUE) / high)
    for row, column in product(range(rows), range(columns)):
        part = Area(whole.x + column * wide, whole.y + row * high, wide, high)
        yield BoardTile(part, Area(page.left, page.top, wide * square, high * square), row, column)


def _seam(page: PaperPage, start: Point, end: Point, sign: object, outside: Point) -> None:
    """Draw a ring across the edge near each end. Its halves meet when the sheets lie right.

    No line is drawn along the edge, since it would look like the side of a square.
    """
    (x, y), (to_x, to_y) = start, end
    for share in (0.04, 0.96):
        middle = x + share * (to_x - x), y + share * (to_y - y)
        page.shape(Shape(Path.circle(middle, MARK), WHITE, BLACK, 0.8))
        page.rule(middle[0] - MARK, middle[1], middle[0] + MARK, middle[1], 0.6)
        page.rule(middle[0], middle[1] - MARK, middle[0], middle[1] + MARK, 0.6)
    for share in (0.25, 0.75):
        at = x + share * (to_x - x) + outside[0], y + share * (to_y - y) + outside[1] - 8
        page.line(*at, str(sign), 11, bold=True, align="center")
