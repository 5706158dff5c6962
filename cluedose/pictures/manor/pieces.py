"""What stands or shines on the house: lit places, a route, pawns and weapons."""

from collections.abc import Iterable, Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.path import Path

from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import Deck
from cluedose.pictures.manor.floors import outline
from cluedose.pictures.manor.plan import middle, spots, trail
from cluedose.pictures.palette import INK, RED, WHITE
from cluedose.pictures.shapes import Drawing, Shape, box, draw_icon

LIGHT = "#ffd23f"


def draw_lights(ax: Axes, house: Board, lit: Iterable[Place]) -> None:
    for place in lit:
        ax.add_artist(Drawing(_light(house, place), zorder=2.5))
        draw_icon(ax, "footprints", *middle(house, place), 0.6)


def draw_route(ax: Axes, house: Board, route: Sequence[Place]) -> None:
    points = trail(house, route)
    shapes = [Shape(Path(points), "none", WHITE, 0.24), Shape(Path(points), "none", RED, 0.12)]
    shapes += (Shape(Path.circle(point, 0.15), RED, WHITE, 0.05) for point in points)
    ax.add_artist(Drawing(shapes, zorder=3))


def draw_pieces(ax: Axes, house: Board, deck: Deck, places: Mapping[str, Place]) -> None:
    for piece, spot in spots(house, deck, places).items():
        draw_icon(ax, f"pawn-{piece}" if piece in deck.suspects else piece, *spot, deck.theme)


def _light(house: Board, place: Place) -> list[Shape]:
    x, y = middle(house, place)
    shapes = [Shape(box(x - 0.42, y - 0.42, 0.84, 0.84, 0.17), LIGHT, INK, 0.05)]
    if isinstance(place, str):
        edge = outline(house.rooms[place])
        shapes += [Shape(edge, "none", INK, 0.3), Shape(edge, "none", LIGHT, 0.2)]
    return shapes
