"""How sure a tournament's shares and places are, given that all bots play the same deals.

In a round each bot has every seat of one deal, so a lucky seat helps all alike. What is left to
chance is measured by how much a bot's wins, or its lead over another, vary from round to round.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

from cluedose.matches.results import wilson

FEWEST_ROUNDS = 10  # With fewer, the variation cannot be measured, and each game counts by itself.
_RISK = 0.05


def share_interval(
    wins: int, games: int, by_round: Sequence[int], seats: int
) -> tuple[float, float]:
    """Return the 95% interval for a share: Wilson's, for as many unpaired games as would do."""
    if len(by_round) < FEWEST_ROUNDS or wins in (0, games):
        return wilson(wins, games)
    share = wins / games
    unpaired = seats * share * (1 - share)
    widening = _student(_RISK, len(by_round)) / _student(_RISK, None)
    worth = games * unpaired / _variance(by_round, unpaired) / widening**2
    return wilson(share * worth, worth)


def is_better(one: Sequence[int], other: Sequence[int], seats: int, bots: int) -> bool:
    """Return whether the first bot's wins by round beat the other's by more than luck.

    A bot is compared with all the others, so the risk is divided among those comparisons.
    """
    if len(one) < FEWEST_ROUNDS:
        games = len(one) * seats
        return wilson(sum(one), games)[0] > wilson(sum(other), games)[1]
    leads = [mine - theirs for mine, theirs in zip(one, other, strict=True)]
    error = sqrt(_variance(leads, fmean(one) + fmean(other)) / len(leads))
    return fmean(leads) > _student(_RISK / (bots - 1), len(leads)) * error


def _variance(values: Sequence[int], unpaired: float) -> float:
    """One round's worth of unpaired variance is mixed in, so that equal rounds prove nothing."""
    mean = fmean(values)
    return (sum((value - mean) ** 2 for value in values) + unpaired) / len(values)


def _student(risk: float, rounds: int | None) -> float:
    """Return Student's t for a two-sided risk, by Fisher's expansion. None gives the normal's."""
    z = NormalDist().inv_cdf(1 - risk / 2)
    if rounds is None:
        return z
    free = rounds - 1
    first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / free + second / free**2 + third / free**3
