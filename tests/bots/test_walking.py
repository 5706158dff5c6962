import random
from statistics import mean

import pytest

from cluedose.bots.walking import turns_to
from cluedose.engine.rules.maps import manor


@pytest.mark.parametrize("goals", [{"kitchen"}, {"study"}, {"ballroom", "conservatory"}])
def test_the_expected_turns_are_what_walking_by_them_takes_with_a_real_die(goals):
    board, dice = manor(), random.Random(1)
    turns = turns_to(board, frozenset(goals))
    parked = set(board.starts.values())

    def walk(place):
        if place in goals:
            return 0
        beyond = board.passages.get(place)
        if beyond and turns[beyond] + 1 == pytest.approx(turns[place], abs=1e-4):
            return 1 + walk(beyond)
        return 1 + walk(min(board.routes(place, dice.randint(1, 6), parked), key=turns.get))

    for start in ("library", "hall", board.starts["blue"]):
        assert mean(walk(start) for _ in range(500)) == pytest.approx(turns[start], abs=0.15)


def test_a_passage_or_a_doorstep_is_one_turn_away():
    turns = turns_to(manor(), frozenset({"kitchen"}))
    doorstep = manor().neighbours["kitchen"][0]
    assert (turns["kitchen"], turns["library"], turns[doorstep]) == (0, 1, 1)
