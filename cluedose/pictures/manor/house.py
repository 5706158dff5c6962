"""The empty manor: garden, floors, furniture, walls, doors and names."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import count, product, takewhile
from math import atan2
from xml.etree.ElementTree import Element

from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from cluedose.engine.rules.board import SIDES, Board, Square
from cluedose.engine.rules.cards import Deck
from cluedose.pictures import art, lettering
from cluedose.pictures.manor.floors import floor, outline
from cluedose.pictures.manor.own_rooms import BELOW_THE_NAME, PICTURE_SHARE
from cluedose.pictures.manor.plan import Area, Point, core, frame, middle, room_plans
from cluedose.pictures.palette import BRASS, INK, PAPER, PAWNS, RED, WHITE
from cluedose.pictures.shapes import Caption, Drawing, Shape, box, extent, icon_shapes, shapes_of
from cluedose.stories import THEMES, story_of
from cluedose.words import say

LAWN, WALL, GLASS, GOLD = "#6da35a", "#4a2c1a", "#bfe3f5", "#f3d27a"
UNIT = 0.1  # of art_rooms.svg, in squares
INCHES = 7.5


def new_axes(board: Board) -> Axes:
    """Axes that fill a figure of the house's shape."""
    area = frame(board)
    scale = INCHES / max(area.wide, area.high)
    figure = lettering.bare_figure((area.wide * scale, area.high * scale))
    return figure.add_axes((0, 0, 1, 1), axes_class=lettering.PictureAxes)


def compact_svg(ax: Axes) -> str:
    ax.figure.set_facecolor("none")  # the page shows behind the lawn's round corners
    # A tenth of a point is finer than the eye, and takes half the bytes. Letters need more.
    return re.sub(r"\s+", " ", re.sub(r' d="[^"]*"', _rounded, lettering.svg(ax)))


def _rounded(path: re.Match[str]) -> str:
    return re.sub(r"-?\d+\.\d+", lambda number: f"{round(float(number[0]), 1):g}", path[0])


def draw_house(ax: Axes, board: Board, deck: Deck, lang: str) -> None:
    draw_bare_house(ax, board, deck.story.stairs)
    ax.add_artist(Drawing(_furnishings(board, deck.theme)))
    for room, plan in room_plans(board).items():
        _name_plate(ax, plan.name, deck.label(room, lang))
        if plan.sign:
            leads = say(lang, "board.passage", room=deck.name(board.passages[room]))
            to_the_left = plan.sign.middle[0] < frame(board).middle[0]
            _passage_sign(ax, plan.sign, leads, to_the_left)


def draw_bare_house(ax: Axes, board: Board, at_the_stairs: str) -> None:
    """Draw all but what a story puts in the rooms."""
    area = frame(board)
    ax.set(xlim=(area.x, area.x + area.wide), ylim=(area.y + area.high, area.y), aspect="equal")
    ax.set_axis_off()
    ax.add_artist(Drawing(_house(board, at_the_stairs)))
    stairs = core(board.stairs)
    x, y = stairs.middle
    scale = min(stairs.wide / (4.3 if _is_square(stairs) else 6), stairs.high / 4)
    height = min(0.5 * scale, stairs.wide / 11)
    ax.add_artist(Caption(x, y - 1.45 * scale, "C L U E D O S E", height, color=GOLD))


@lru_cache(maxsize=4)
def _house(board: Board, at_the_stairs: str) -> tuple[Shape, ...]:
    house = board.corridors.union(board.stairs, *board.rooms.values())
    shapes = [*_garden(board, house), *floor("corridor", board.corridors), *_starts(board)]
    parts = {**board.rooms, "stairs": board.stairs}
    for name, squares in parts.items():
        shapes += floor(name, squares)
        shapes.append(Shape(outline(squares), stroke=INK, width=0.34, opacity=0.1))
    stairs = core(board.stairs)
    shape = "square-stairs" if _is_square(stairs) else "stairs"
    shapes += _furniture(f"{at_the_stairs}-{shape}", stairs)
    shapes += (Shape(outline(squares), stroke=WALL, width=0.15) for squares in parts.values())
    shapes += _outer_wall(house)
    for door in board.doors:
        (x, y), (inner_x, inner_y) = middle(board, door.outside), middle(board, door.inside)
        between = (x + inner_x) / 2, (y + inner_y) / 2
        shapes += _put(art.sheet("rooms")["door"], between, facing=(inner_x - x, inner_y - y))
    return tuple(shapes)


@lru_cache(maxsize=4)
def _furnishings(board: Board, theme: str) -> tuple[Shape, ...]:
    shapes: list[Shape] = []
    for room, squares in board.rooms.items():
        # We have furniture only for the manor's rooms. Any other has its picture on the floor.
        picture, area = story_of(theme).pictures.get(room, "").replace(" ", "-"), core(squares)
        if theme in THEMES and f"{picture}-0" in art.sheet("rooms"):
            shapes += _furniture(picture, area)
            shapes += _odd_corners(board, room, picture)
        else:
            x, y = area.middle
            shapes += icon_shapes(
                room, x, y + BELOW_THE_NAME, PICTURE_SHARE * min(area.wide, area.high), theme
            )
    return tuple(shapes)


def _garden(board: Board, house: Collection[Square]) -> Iterator[Shape]:
    yield Shape(box(*frame(board), corner=0.3), LAWN)
    rows, columns = board.size
    plants = _series("garden")
    outdoors = (square for square in product(range(rows), range(columns)) if square not in house)
    for index, (row, column) in enumerate(outdoors):
        if any((row + down, column + right) in house for down, right in SIDES.values()):
            yield from _put(plants[index % len(plants)], middle(board, (row, column)))


def _starts(board: Board) -> Iterator[Shape]:
    for pawn, (row, column) in board.starts.items():
        colours = PAWNS[pawn]
        yield Shape(box(column + 0.12, row + 0.12, 0.76, 0.76, 0.14), colours.colour, INK, 0.03)
        for shape in _put(art.sheet("icons")[f"_{pawn}"], (column + 0.5, row + 0.5), scale=0.028):
            yield shape._replace(fill=colours.on_colour)


def _furniture(name: str, area: Area) -> Iterator[Shape]:
    drawing = art.sheet("rooms")[name]
    wide, high = map(float, drawing[0].attrib["data-size"].split())
    scale = min(area.wide / wide, area.high / high, 1.3 * UNIT)
    for piece in _pieces(drawing):
        x, y = extent(piece).get_points().mean(axis=0)
        to = area.x + x / wide * area.wide, area.y + y / high * area.high
        move = Affine2D().translate(-x, -y).scale(scale).translate(*to)
        yield from (shape.moved(move) for shape in piece)


@lru_cache(maxsize=16)
def _pieces(drawing: Element) -> list[tuple[Shape, ...]]:
    pieces = []
    for child in drawing[0]:
        with_pen = Element("g", drawing.attrib)
        with_pen.append(child)
        pieces.append(shapes_of(with_pen))
    return pieces


def _odd_corners(board: Board, room: str, furniture: str) -> Iterator[Shape]:
    """Something against the wall of each square that the room's main furniture does not reach."""
    plan, squares = room_plans(board)[room], board.rooms[room]
    pieces = _series(furniture)
    doorways = {door.inside for door in board.doors}
    free = (
        square
        for square in sorted(squares - doorways)
        if not any(area and _covers(area, square) for area in (plan.core, plan.sign))
    )
    for index, (row, column) in enumerate(free):
        walls = [
            (right, down)
            for down, right in SIDES.values()
            if (row + down, column + right) not in squares
            and (row - down, column - right) in squares
        ]
        walls.sort(key=lambda way: not _covers(plan.core, (row - way[1], column - way[0])))
        if walls:
            yield from _put(pieces[index % len(pieces)], middle(board, (row, column)), walls[0])


def _outer_wall(house: Collection[Square]) -> Iterator[Shape]:
    """Falu red with white window frames, as a Swedish manor should be."""
    yield Shape(outline(house), stroke=INK, width=0.27)
    yield Shape(outline(house), stroke=RED, width=0.21)
    windows = []
    for (row, column), (down, right) in product(sorted(house), SIDES.values()):
        along = [(row + right * step, column + down * step) for step in (-1, 0, 1)]
        straight = all(at in house and (at[0] + down, at[1] + right) not in house for at in along)
        if straight and (column if down else row) % 2:
            wide, high = (0.6, 0.15) if down else (0.15, 0.6)
            x, y = column + (1 + right - wide) / 2, row + (1 + down - high) / 2
            windows.append(box(x, y, wide, high))
    if windows:
        yield Shape(Path.make_compound_path(*windows), GLASS, WHITE, 0.05)


def _name_plate(ax: Axes, area: Area, name: str) -> None:
    length = lettering.width(name, serif=True, bold=True)
    height = min(0.62 * area.high, 0.8 * area.wide / length)
    wide, (x, y) = length * height + area.high / 2, area.middle
    plate = box(x - wide / 2, area.y, wide, area.high, area.high / 4)
    ax.add_artist(Drawing([Shape(plate, PAPER, WALL, 0.04)]))
    ax.add_artist(Caption(x, y, name, height, color=INK))


def _passage_sign(ax: Axes, area: Area, text: str, to_the_left: bool) -> None:
    length = lettering.width(text, bold=True)
    scale = min(area.high, area.wide / 3)
    height = min(0.34 * scale, (area.wide - 1.2 * scale) / length)
    wide, gap = length * height + 0.78 * scale, 0.21 * scale
    left = area.x + (gap if to_the_left else area.wide - wide - gap)
    x, y = left + wide / 2, area.middle[1]
    plate = Shape(box(left, y - 0.3 * scale, wide, 0.6 * scale, 0.1 * scale), INK, BRASS, 0.03)
    steps = _put(art.sheet("rooms")["trapdoor"], (left + 0.3 * scale, y), scale=UNIT * scale)
    ax.add_artist(Drawing([plate, *steps]))
    ax.add_artist(Caption(x + 0.23 * scale, y, text, height, color=GOLD, family=lettering.SANS))


def _series(name: str) -> list[Element]:
    drawings = art.sheet("rooms")
    names = takewhile(drawings.__contains__, (f"{name}-{number}" for number in count()))
    return [drawings[name] for name in names]


def _put(drawing: Element, at: Point, facing: Point = (0, -1), scale: float = UNIT) -> list[Shape]:
    """A drawing made around the origin, turned so that its top points the way of `facing`."""
    move = Affine2D().scale(scale).rotate(atan2(facing[0], -facing[1])).translate(*at)
    return [shape.moved(move) for shape in shapes_of(drawing)]


def _is_square(area: Area) -> bool:
    return area.wide <= area.high


def _covers(area: Area, square: Square) -> bool:
    return area.x <= square[1] < area.x + area.wide and area.y <= square[0] < area.y + area.high
