"""Each room's floor: a colour, and a pattern that is laid square by square."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from matplotlib.path import Path

from cluedose.engine.rules.board import Square
from cluedose.pictures.manor.plan import Point, outlines
from cluedose.pictures.shapes import Shape

Pattern = tuple[tuple[Point, ...], ...]  # lines within one square; those that close are filled

PLANKS: Pattern = (((0, 0), (1, 0)), ((0, 0.5), (1, 0.5)), ((0.2, 0), (0.2, 0.5)))
BOARDS: Pattern = tuple(((x, 0), (x, 1)) for x in (0, 0.33, 0.67))
CHEVRONS: Pattern = tuple(((0, y + 0.4), (0.5, y), (1, y + 0.4)) for y in (0.05, 0.55))
LATTICE: Pattern = (((0, 0), (1, 1)), ((0, 1), (1, 0)))
TILES: Pattern = (((0, 1), (0, 0), (1, 0)),)
DIAMONDS: Pattern = (((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)),)
CHECKS: Pattern = tuple(
    ((at, at), (at + 0.5, at), (at + 0.5, at + 0.5), (at, at + 0.5), (at, at)) for at in (0, 0.5)
)
SPRIGS: Pattern = tuple(
    ((at, at - 0.1), (at + 0.07, at), (at, at + 0.1), (at - 0.07, at), (at, at - 0.1))
    for at in (0.25, 0.75)
)


class Floor(NamedTuple):
    colour: str
    pattern_colour: str
    pattern: Pattern


FLOORS = {
    "library": Floor("#c08a54", "#a06c3b", PLANKS),
    "study": Floor("#a9bccb", "#8ea5b8", BOARDS),
    "lounge": Floor("#e8b4b4", "#d48f97", SPRIGS),
    "conservatory": Floor("#bfdfb4", "#98c493", LATTICE),
    "ballroom": Floor("#ecc777", "#d2a552", CHEVRONS),
    "dining room": Floor("#d99a6c", "#bf7d50", BOARDS),
    "billiard room": Floor("#a78cb5", "#8d6fa0", SPRIGS),
    "kitchen": Floor("#f2f5f2", "#c0dbec", CHECKS),
    "hall": Floor("#e9e5dc", "#c2beb4", DIAMONDS),
    "stairs": Floor("#27504a", "#2f5c55", DIAMONDS),
    "corridor": Floor("#f8efd9", "#cdb88e", TILES),
}


def floor(kind: str, squares: Collection[Square]) -> Iterator[Shape]:
    colour, pattern_colour, pattern = FLOORS[kind]
    yield Shape(outline(squares), colour)
    lines = Path.make_compound_path(
        *(
            Path([(column + x, row + y) for x, y in line])
            for row, column in sorted(squares)
            for line in pattern
        )
    )
    if pattern[0][0] == pattern[0][-1]:
        yield Shape(lines, fill=pattern_colour)
    else:
        yield Shape(lines, stroke=pattern_colour, width=0.035)


def outline(squares: Collection[Square]) -> Path:
    loops = (Path([*loop, loop[0]], closed=True) for loop in outlines(squares))
    return Path.make_compound_path(*loops)
