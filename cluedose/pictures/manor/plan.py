"""Where things stand on the drawing of any board. A square is one unit, and y grows downwards."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cluedose.engine.rules.board import SIDES, Board, Place, Square
from cluedose.engine.rules.cards import Deck

Point = tuple[float, float]

MARGIN = 0.3  # of lawn around the house
PAWN_SIZE, TOKEN_SIZE = 1.2, 0.84
SIGN_SQUARES = 5  # that a passage's sign may take


class Area(NamedTuple):
    x: float
    y: float
    wide: float
    high: float

    @property
    def middle(self) -> Point:
        return self.x + self.wide / 2, self.y + self.high / 2


class Spot(NamedTuple):
    """The middle of a piece, and its size."""

    x: float
    y: float
    size: float


@dataclass(frozen=True)
class RoomPlan:
    core: Area  # the rectangle that is furnished
    name: Area
    sign: Area | None  # where a secret passage says where it leads
    pawns: tuple[Spot, ...]
    tokens: tuple[Spot, ...]


def frame(board: Board) -> Area:
    rows, columns = board.size
    return Area(-MARGIN, -MARGIN, columns + 2 * MARGIN, rows + 2 * MARGIN)


@lru_cache(maxsize=8)
def room_plans(board: Board) -> Mapping[str, RoomPlan]:
    return {room: _plan(board, room) for room in board.rooms}


def places(board: Board) -> list[Place]:
    """All that can be pointed at, which is more than can be walked to."""
    return [*board.neighbours, *sorted(board.stairs)]


def middle(board: Board, place: Place) -> Point:
    if isinstance(place, str):
        return room_plans(board)[place].core.middle
    return place[1] + 0.5, place[0] + 0.5


def spots(board: Board, deck: Deck, pieces: Mapping[str, Place]) -> dict[str, Spot]:
    """Where each piece stands. Each has its own spot in a room, so none moves for another."""
    found = {}
    for piece, place in pieces.items():
        if not isinstance(place, str):
            x, y = middle(board, place)
            found[piece] = Spot(x, y - 0.1, PAWN_SIZE)
        elif piece in deck.suspects:
            found[piece] = room_plans(board)[place].pawns[deck.suspects.index(piece)]
        else:
            found[piece] = room_plans(board)[place].tokens[deck.weapons.index(piece)]
    return found


def trail(board: Board, route: Collection[Place]) -> list[Point]:
    """The line that a pawn walks: rooms are entered and left by their doors."""
    steps, points = list(route), []
    inside = {(door.room, door.outside): door.inside for door in board.doors}
    for index, place in enumerate(steps):
        if isinstance(place, str):
            beside = (*steps[max(index - 1, 0) : index], *steps[index + 1 : index + 2])
            doors = [inside.get((place, step)) for step in beside if not isinstance(step, str)]
            points += [middle(board, door) for door in doors if door] or [middle(board, place)]
        else:
            points.append(middle(board, place))
    return points


def outlines(squares: Collection[Square]) -> Iterator[list[Point]]:
    """The corners of each loop around these squares, clockwise."""
    onward: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for row, column in sorted(squares):
        corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]
        for side, (down, right) in enumerate(SIDES.values()):
            if (row + down, column + right) not in squares:
                onward.setdefault(corners[side], []).append(corners[(side + 1) % 4])
    for start in onward:
        loop = [start]
        while onward[loop[-1]]:
            loop.append(onward[loop[-1]].pop())
        if loop := loop[:-1]:
            around = zip([loop[-1], *loop], loop, [*loop[1:], start], strict=False)
            yield [here for last, here, then in around if last[0] != then[0] and last[1] != then[1]]


def core(squares: Collection[Square]) -> Area:
    """The rectangle among these squares that best holds a name and a row of pawns."""
    found = []
    for row, column in sorted(squares):
        wide, high = _run(squares, row, column, 1), 0
        while wide := min(wide, _run(squares, row + high, column, 1)):
            high += 1
            found.append(Area(column, row, wide, high))
    return max(found, key=lambda a: (min(a.wide, 6) ** 1.5 * min(a.high, 4), a.wide * a.high))


def _run(squares: Collection[Square], row: int, column: int, step: int) -> int:
    length = 0
    while (row, column + length * step) in squares:
        length += 1
    return length


def _plan(board: Board, room: str) -> RoomPlan:
    area = core(board.rooms[room])
    sign = _sign(board, board.rooms[room]) if room in board.passages else None
    top, bottom = area.y, area.y + area.high
    strip = min(1, area.high / 3)  # what a sign may take of the furnished part
    if sign and sign.y == top:
        sign, top = sign._replace(high=strip), top + 0.85 * strip
    elif sign and sign.y == bottom - 1:
        sign, bottom = sign._replace(y=bottom - strip, high=strip), bottom - 0.85 * strip
    from_above = any(door.room == room and door.outside[0] < area.y for door in board.doors)
    if from_above and area.high > 4:  # where there is room, the name keeps clear of the doormat
        top += 0.4
    scale = min(1, area.wide / 5, (bottom - top) / 3)
    x, y = area.middle[0], (top + 0.9 * scale + bottom) / 2
    count = len(board.starts)  # there are as many weapons as pawns
    step = min(area.wide * 0.948 / count, 1)
    across = [x + (index - (count - 1) / 2) * step for index in range(count)]
    return RoomPlan(
        core=area,
        name=Area(area.x, top + 0.16 * scale, area.wide, 0.72 * scale),
        sign=sign,
        pawns=tuple(Spot(at, y + 0.38 * scale, PAWN_SIZE * scale) for at in across),
        tokens=tuple(Spot(at, y - 0.58 * scale, TOKEN_SIZE * scale) for at in across),
    )


def _sign(board: Board, squares: Collection[Square]) -> Area:
    """In the room's top or bottom row, whichever is farther from the middle of the house."""
    rows, columns = board.size
    row, column = max(
        sorted(squares),
        key=lambda at: (abs(at[0] + 0.5 - rows / 2), abs(at[1] + 0.5 - columns / 2)),
    )
    step = 1 if (row, column + 1) in squares else -1
    wide = min(SIGN_SQUARES, _run(squares, row, column, step))
    return Area(column if step == 1 else column + 1 - wide, row, wide, 1)
