"""Who plays whom in a tournament.

The bots stand in a ring. A round has one deal, and one pattern of seats that is moved along the
ring a step at a time. So in each round every bot gets every seat once, with the same cards and dice
as all the others. The patterns are chosen so that any two bots meet about equally often.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, permutations

from cluedose.engine.rules.chance import Chance
from cluedose.matches.referee import MOST_GAMES, Fixture

_TRIES_FOR_EACH_BOT = 10  # of a round's pattern


def schedule(bots: int, seats: int, seed: int) -> Iterator[Fixture]:
    """Round after round of `bots` games each, without end. Games are numbered from 1."""
    chance = Chance(seed, "tournament")
    ring = chance.shuffled(range(bots))
    met: Counter[int] = Counter()  # how often the bots that stand so far apart have met
    followed: Counter[int] = Counter()  # and sat next, which is to be asked first

    def wear(pattern: list[int]) -> tuple[int, int]:
        meetings, neighbours = _steps(pattern, bots)
        return _growth(met, meetings), _growth(followed, neighbours)

    for deal in count():
        tries = (_pattern(chance, bots, seats) for _ in range(_TRIES_FOR_EACH_BOT * bots))
        pattern = min(tries, key=wear)
        for counter, steps in zip((met, followed), _steps(pattern, bots), strict=True):
            counter.update(steps)
        for shift in range(bots):
            seated = tuple(ring[(place + shift) % bots] for place in pattern)
            number = deal * bots + shift + 1
            yield Fixture(
                seed * MOST_GAMES + number, f"tournament {seed} {deal}", seated, is_paired=True
            )


def _pattern(chance: Chance, bots: int, seats: int) -> list[int]:
    others = list(range(1, bots))
    return [0, *(others.pop(chance.below(len(others))) for _ in range(seats - 1))]


def _steps(pattern: list[int], bots: int) -> tuple[list[int], list[int]]:
    """How far it is along the ring between any two seats, and from each seat to the next."""
    between = [(b - a) % bots for a, b in permutations(pattern, 2)]
    return between, [(b - pattern[seat - 1]) % bots for seat, b in enumerate(pattern)]


def _growth(counts: Counter[int], steps: list[int]) -> int:
    """Of the sum of the counts' squares, which is least when they are even."""
    return sum(2 * counts[step] + steps.count(step) for step in steps)
