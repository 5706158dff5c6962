import random
from functools import cache
from statistics import mean

import pytest

from cluedose import Rules
from cluedose.bots.walking import turns_to
from cluedose.engine.rules.maps import manor


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("goals", [{"kitchen"}, {"study"}, {"ballroom", "conservatory"}])
def test_the_expected_turns_are_what_walking_by_them_takes_with_real_dice(goals, count):
    board, dice = manor(), random.Random(1)
    turns = turns_to(board, frozenset(goals), Rules(two_dice=count == 2).rolls)
    parked = set(board.starts.values())

    @cache
    def best_stop(place, pips):
        return min(board.routes(place, pips, parked), key=turns.get)

    def walk(place):
        if place in goals:
            return 0
        beyond = board.passages.get(place)
        if beyond and turns[beyond] + 1 == pytest.approx(turns[place], abs=1e-4):
            return 1 + walk(beyond)
        pips = sum(dice.randint(1, 6) for _ in range(count))
        return 1 + walk(best_stop(place, pips))

    for start in ("library", "hall", board.starts["blue"]):
        assert mean(walk(start) for _ in range(2000)) == pytest.approx(turns[start], abs=0.06)


def test_a_passage_or_a_doorstep_is_one_turn_away():
    turns = turns_to(manor(), frozenset({"kitchen"}), Rules().rolls)
    doorstep = manor().neighbours["kitchen"][0]
    assert (turns["kitchen"], turns["library"], turns[doorstep]) == (0, 1, 1)
