"""Do a tournament's intervals keep their 95%, and how many games does the pairing save?

    python -m benchmarks.pairing [ROUNDS]

Five bots play a long tournament once. Its shares are taken as the truth, and 2,000 short
tournaments are drawn from its rounds. The peer counts each game by itself, with Wilson's interval,
and tells two bots apart when their intervals do not overlap.
"""

import random
import sys
from itertools import islice
from statistics import fmean

from cluedose.bots.simple import Beginner, Logician, Notepad
from cluedose.matches.entrants import enter
from cluedose.matches.pairing import is_better, share_interval
from cluedose.matches.pool import GamePool
from cluedose.matches.referee import MatchSettings
from cluedose.matches.results import wilson
from cluedose.matches.schedule import schedule

SEATS = 3


class Bluffer(Logician):
    def suggest(self, view):
        suspect, weapon = super().suggest(view)
        own = [card for card in view.hand if card in view.deck.weapons]
        return suspect, own[0] if own and len(self.candidates(view)[1]) == 1 else weapon


class Secretive(Logician):
    def show(self, view):
        return next(card for card in view.suggestion if card in view.hand)


# In each field the first two are the same bot, and the third is a weaker one.
FIELDS = {
    "alike, as in a class": (Logician, Logician, Notepad, Bluffer, Secretive),
    "far apart": (Logician, Logician, Notepad, Notepad, Beginner),
}


def rounds_played(bots, count):
    rounds = [[0] * len(bots) for _ in range(count)]
    settings = MatchSettings(tuple(map(enter, bots)), 10, "en")
    fixtures = islice(schedule(len(bots), SEATS, 1), count * len(bots))
    for number, report in enumerate(GamePool(1, in_process=True).reports(settings, fixtures)):
        rounds[number // len(bots)][report["winner"]] += 1
    return rounds


def apart_unpaired(one, other):
    games = len(one) * SEATS
    return wilson(sum(one), games)[0] > wilson(sum(other), games)[1]


def measure(field, count):
    pool, chance = rounds_played(field, count), random.Random(1)
    truth = [fmean(wins) / SEATS for wins in zip(*pool, strict=True)]
    print(
        "Shares:", *(f"{one.__name__} {share:.1%}" for one, share in zip(field, truth, strict=True))
    )
    for games in (30, 60, 102, 300):
        rows = {"paired": [], "unpaired": []}
        for _ in range(2000):
            bots = list(zip(*chance.choices(pool, k=games // SEATS), strict=True))
            for name, rows_of in rows.items():
                is_paired = name == "paired"
                ends = [
                    share_interval(sum(w), games, w, SEATS) if is_paired else wilson(sum(w), games)
                    for w in bots
                ]
                apart = [
                    is_better(bots[a], bots[b], SEATS, len(field))
                    if is_paired
                    else apart_unpaired(bots[a], bots[b])
                    for a, b in ((0, 2), (0, 1), (1, 0))
                ]
                held = fmean(low <= p <= high for p, (low, high) in zip(truth, ends, strict=True))
                width = fmean(high - low for low, high in ends)
                rows_of.append((held, width, apart[0], apart[1] or apart[2]))
        for name, found in rows.items():
            held, width, real, false = map(fmean, zip(*found, strict=True))
            print(
                f"{games} games, {name}: holds {held:.1%}, {width:.1%} wide. "
                f"Logician above notepad {real:.1%}, one logician above the other {false:.1%}"
            )


if __name__ == "__main__":
    for title, bots in FIELDS.items():
        print(f"Bots that are {title}")
        measure(bots, int(sys.argv[1]) if sys.argv[1:] else 400)
