"""The manor as places and steps between them, and where a roll can take a pawn."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cluedose.engine.rules.frozen import Frozen

Square = tuple[int, int]  # row and column, from the top left
Place = Square | str  # a corridor square or a room
Route = tuple[Place, ...]  # from where the pawn stands to where it stops

SIDES = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}


@dataclass(frozen=True)
class Door:
    """The gap between two squares: crossed, never stood on."""

    room: str
    outside: Square
    inside: Square


@dataclass(frozen=True)
class Board:
    text: str = field(repr=False)  # the map that all the rest was read from
    rooms: Mapping[str, frozenset[Square]] = field(compare=False, repr=False)
    corridors: frozenset[Square] = field(compare=False, repr=False)
    stairs: frozenset[Square] = field(compare=False, repr=False)
    doors: tuple[Door, ...] = field(compare=False, repr=False)
    starts: Mapping[str, Square] = field(compare=False, repr=False)
    passages: Mapping[str, str] = field(compare=False, repr=False)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Rows and columns."""
        squares = self.corridors.union(self.stairs, *self.rooms.values())
        return max(row for row, _ in squares) + 1, max(column for _, column in squares) + 1

    @cached_property
    def neighbours(self) -> Mapping[Place, tuple[Place, ...]]:
        """What is one step from each place. A whole room is one step."""
        beside: dict[Place, tuple[Place, ...]] = dict.fromkeys(self.rooms, ())
        for row, column in sorted(self.corridors):
            around = ((row + down, column + right) for down, right in SIDES.values())
            beside[row, column] = tuple(square for square in around if square in self.corridors)
        for door in self.doors:
            beside[door.room] += (door.outside,)
            beside[door.outside] += (door.room,)
        return Frozen(beside)

    def steps_from(self, start: Place, taken: Collection[Place] = ()) -> dict[Place, int]:
        """The fewest steps to each place that can be walked to, nearest first."""
        steps, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            for there in self.neighbours[here]:
                if there not in steps and there not in taken:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def nearest_room(self, start: Place) -> str:
        return next(place for place in self.steps_from(start) if isinstance(place, str))

    def routes(self, start: Place, roll: int, taken: Collection[Place] = ()) -> dict[Place, Route]:
        """A route to each place where this roll may end, when pawns stand on `taken` squares."""
        stops: dict[Place, Route] = {}
        farthest: list[Route] = []
        walking: list[Route] = [(start,)]
        for _ in range(roll):
            walking = [
                (*route, there)
                for route in walking
                for there in self.neighbours[route[-1]]
                if there not in route and there not in taken
            ]
            farthest = walking or farthest  # a roll that cannot be used in full: as far as it goes
            for route in walking:
                if isinstance(route[-1], str):
                    stops.setdefault(route[-1], route)
        for route in farthest:
            stops.setdefault(route[-1], route)
        return stops
