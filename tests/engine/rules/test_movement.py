"""The engine's moves against a brute force that reads the text map in its own way."""

import random
from itertools import product

import pytest

from cluedose.engine.rules.maps import manor, read_map
from tests.engine.rules.games import COTTAGE

ARROWS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}


class Floor:
    def __init__(self, text):
        lines = text.splitlines()
        rows = [line[1:] for line in lines if line.startswith("|")]
        self.signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        rooms = {line[0]: line[3:] for line in lines if line[1:2] == ":" and line[0].isalpha()}
        self.corridor = sorted(at for at, sign in self.signs.items() if sign in ".<>^v123456")
        self.doors = {
            (r, c): rooms[self.signs[r + ARROWS[sign][0], c + ARROWS[sign][1]]]
            for (r, c), sign in self.signs.items()
            if sign in ARROWS
        }
        self.places = self.corridor + sorted(rooms.values())
        pairs = product(self.places, repeat=2)
        self.steps = {(here, there) for here, there in pairs if self._is_a_step(here, there)}

    def _is_a_step(self, here, there):
        if isinstance(here, str) or isinstance(there, str):
            return self.doors.get(here) == there or self.doors.get(there) == here
        return abs(here[0] - there[0]) + abs(here[1] - there[1]) == 1

    def walks(self, walk, left, taken):
        yield walk
        for place in self.places if left else ():
            if (walk[-1], place) in self.steps and place not in walk and place not in taken:
                yield from self.walks((*walk, place), left - 1, taken)

    def legal(self, start, roll, taken):
        walks = list(self.walks((start,), roll, taken))[1:]
        longest = max(map(len, walks), default=0)
        return {walk for walk in walks if len(walk) == longest or isinstance(walk[-1], str)}


@pytest.mark.parametrize("text", [manor().text, COTTAGE], ids=["manor", "cottage"])
@pytest.mark.parametrize("pawns", [0, 5, 15])
def test_every_roll_from_every_place_ends_where_brute_force_says(text, pawns):
    board, floor, dice = read_map(text), Floor(text), random.Random(pawns)
    assert set(board.neighbours) == set(floor.places)
    for start, roll in product(floor.places, range(1, 7)):
        taken = set(dice.sample(floor.corridor, pawns))
        legal = floor.legal(start, roll, taken)
        routes = board.routes(start, roll, taken)
        assert set(routes) == {walk[-1] for walk in legal}
        assert all(route in legal and route[-1] == stop for stop, route in routes.items())
