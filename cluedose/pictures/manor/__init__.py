"""The board as a picture: the house, and whatever stands or shines on it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.path import Path

from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import STANDARD, Deck
from cluedose.engine.rules.maps import manor
from cluedose.engine.rules.view import View
from cluedose.errors import CluedoseError
from cluedose.pictures import lettering
from cluedose.pictures.manor.floors import outline
from cluedose.pictures.manor.house import draw_house
from cluedose.pictures.manor.plan import frame, middle, places, spots, trail
from cluedose.pictures.palette import INK, RED, WHITE
from cluedose.pictures.shapes import Drawing, Shape, box, draw_icon

LIGHT = "#ffd23f"
INCHES = 7.5


def board(
    view: View | None = None,
    ax: Axes | None = None,
    lang: str = "en",
    *,
    lit: Iterable[Place] | None = None,
    route: Sequence[Place] = (),
    theme: str | None = None,
) -> Axes:
    """The board as this view sees it, or the manor before a game.

    `lit` places shine: by default, those that the view may move to. A `route` is drawn as a line.
    A place is a room's id, or the row and column of a corridor square.
    """
    house, deck = (view.board, view.deck) if view else (manor(), STANDARD)
    deck = deck.themed(theme or deck.theme)
    if lit is None:
        lit = [move.to for move in view.legal_actions if isinstance(move, Move)] if view else []
    lit = list(lit)
    for place in (*lit, *route):
        if place not in places(house):
            raise CluedoseError("board.no_such_place", place=repr(place))
    ax = ax or _new_axes(house)
    draw_house(ax, house, deck, lang)
    for place in lit:
        ax.add_artist(Drawing(_light(house, place), zorder=2.5))
        draw_icon(ax, "footprints", *middle(house, place), 0.6)
    if route:
        points = trail(house, route)
        shapes = [Shape(Path(points), "none", WHITE, 0.24), Shape(Path(points), "none", RED, 0.12)]
        shapes += (Shape(Path.circle(point, 0.15), RED, WHITE, 0.05) for point in points)
        ax.add_artist(Drawing(shapes, zorder=3))
    for piece, spot in spots(house, view.places if view else house.starts).items():
        draw_icon(ax, f"pawn-{piece}" if piece in deck.suspects else piece, *spot, deck.theme)
    return ax


@lru_cache(maxsize=8)
def house_svg(house: Board, deck: Deck, lang: str) -> str:
    """The empty house, filling `plan.frame` exactly."""
    ax = _new_axes(house)
    ax.figure.set_facecolor("none")
    draw_house(ax, house, deck, lang)
    # A tenth of a point is finer than the eye, and takes half the bytes. Letters need more.
    text = re.sub(r' d="[^"]*"', _rounded, lettering.svg(ax))
    return re.sub(r"\s+", " ", text)


def _rounded(path: re.Match[str]) -> str:
    return re.sub(r"-?\d+\.\d+", lambda number: f"{round(float(number[0]), 1):g}", path[0])


def _new_axes(house: Board) -> Axes:
    area = frame(house)
    scale = INCHES / max(area.wide, area.high)
    figure = lettering.bare_figure((area.wide * scale, area.high * scale))
    return figure.add_axes((0, 0, 1, 1), axes_class=lettering.PictureAxes)


def _light(house: Board, place: Place) -> list[Shape]:
    x, y = middle(house, place)
    shapes = [Shape(box(x - 0.42, y - 0.42, 0.84, 0.84, 0.17), LIGHT, INK, 0.05)]
    if isinstance(place, str):
        edge = outline(house.rooms[place])
        shapes += [Shape(edge, "none", INK, 0.3), Shape(edge, "none", LIGHT, 0.2)]
    return shapes
