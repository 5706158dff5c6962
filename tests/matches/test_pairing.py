"""The paired intervals and places, on simulated rounds whose truth is known."""

import random
from itertools import islice
from statistics import fmean

import pytest

from cluedose.matches.entrants import enter
from cluedose.matches.pairing import _student, is_better, share_interval
from cluedose.matches.referee import MatchSettings, Referee
from cluedose.matches.results import wilson
from cluedose.matches.schedule import schedule


def rounds(chance, count, share, luck):
    """In a share `luck` of the deals one seat wins whoever has it."""
    by_skill = (sum(chance.random() < share for _ in range(3)) for _ in range(count))
    return [1 if chance.random() < luck else wins for wins in by_skill]


@pytest.mark.parametrize(("share", "luck"), [(1 / 3, 0), (0.5, 0.5), (0.1, 0.2), (0.6, 0)])
@pytest.mark.parametrize("count", [10, 34])
def test_the_interval_holds_the_true_share_and_is_narrower_where_the_deal_decides(
    share, luck, count
):
    chance, truth, held, widths = random.Random(1), luck / 3 + (1 - luck) * share, [], []
    for _ in range(1500):
        wins = rounds(chance, count, share, luck)
        low, high = share_interval(sum(wins), 3 * count, wins, 3)
        plain_low, plain_high = wilson(sum(wins), 3 * count)
        held.append(low <= truth <= high)
        widths.append((high - low) / (plain_high - plain_low))
    assert fmean(held) >= 0.935
    assert fmean(widths) < 0.9 or luck < 0.5 or count == 10


def test_among_equal_bots_one_is_seldom_said_to_be_worse_and_a_weak_one_mostly_is():
    chance, wronged, found = random.Random(2), [], []
    for _ in range(400):
        one, *others = (rounds(chance, 34, 1 / 3, 0.3) for _ in range(10))
        wronged.append(any(is_better(other, one, 3, 10) for other in others))
        found.append(is_better(one, rounds(chance, 34, 0.02, 0.3), 3, 10))
    assert fmean(wronged) <= 0.05 and fmean(found) >= 0.8
    assert not is_better([1] * 10, [1] * 10, 3, 2)


@pytest.mark.parametrize(("risk", "free", "published"), [(0.05, 9, 2.262), (0.002, 30, 3.385)])
def test_students_t_is_that_of_the_tables(risk, free, published):
    assert _student(risk, free + 1) == pytest.approx(published, abs=0.002)


def test_equal_bots_play_the_same_game_all_through_a_round():
    settings = MatchSettings(tuple(enter("notepad") for _ in range(4)), 10, "en")
    fixtures = islice(schedule(4, 3, 1), 8)
    games = [
        tuple(Referee(settings, one, lambda _: None, print).run()["moves"]) for one in fixtures
    ]
    assert len(set(games[:4])) == len(set(games[4:])) == 1 and games[0] != games[4]
