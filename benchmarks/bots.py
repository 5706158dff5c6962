"""How the master does against rivals who ask in different ways, and how honest it is.

    python -m benchmarks.bots [rivals] [tables] [others] [--games N] [--seed S]

With no part named it runs them all, in one process. All but `rivals` play a fifth of the games.
"""

import argparse
import time
from statistics import fmean, quantiles
from typing import NamedTuple

from cluedose import Game
from cluedose.bots.master import Master
from cluedose.bots.simple import Notepad
from cluedose.matches.referee import MOST_TURNS, SEATS
from cluedose.matches.results import wilson
from tests.bots.rivals import KEPT_OUT, TUNED_ON, HalfOwn, Honest, SameOwn

SEED = 2027  # the master was tuned on other deals
FAIRLY_SURE = 0.7, 0.9
COLUMNS = (
    "Games",
    "Wins",
    "Accuses wrongly",
    "Guesses: said, right (number)",
    "At 70–90%: said, right (number)",
    "99th percentile",
)


class Outcome(NamedTuple):
    times: list[float]  # of each decision, in milliseconds
    beliefs: list[tuple[float, bool]]  # whenever it could accuse: its best guess's chance and truth
    accused: bool


def one_game(master, rivals, number, seed, short=False):
    """The master has each seat of a deal in turn. The game is left when it accuses."""
    seats = SEATS[: len(rivals) + 1]
    deal, seat = divmod(number, len(seats))
    game = Game(seats, f"benchmark {seed} {deal}", short=short)
    kinds = [*rivals[:seat], master, *rivals[seat:]]
    bots = {name: kind(f"{number} {name}") for name, kind in zip(seats, kinds, strict=True)}
    times, beliefs = [], []
    while not game.over and (view := game.view(game.to_act)).turn < MOST_TURNS:
        start = time.process_time()
        action = bots[view.player].choose(view)
        if view.player == seats[seat]:
            times.append(1000 * (time.process_time() - start))
            if view.options("accuse"):
                trio, chance = bots[view.player].hunches(view).likeliest()
                beliefs.append((chance, trio == game._setup.dealt["envelope"]))
            if action.kind == "accuse":
                return Outcome(times, beliefs, True)
        game.play(action)
    return Outcome(times, beliefs, False)


def play(master, rivals, games, seed, short=False):
    return summary([one_game(master, rivals, number, seed, short) for number in range(games)])


def summary(outcomes):
    games = len(outcomes)
    accusations = [each.beliefs[-1] for each in outcomes if each.accused]
    beliefs = [belief for each in outcomes for belief in each.beliefs]
    wins = sum(right for _, right in accusations)
    low, high = wilson(wins, games)
    return (
        f"{games:,}",
        f"{wins / games:.1%} ({100 * low:.0f}-{100 * high:.0f})",
        f"{(len(accusations) - wins) / games:.1%}",
        honesty([each for each in accusations if each[0] < 1]),
        honesty([each for each in beliefs if FAIRLY_SURE[0] <= each[0] < FAIRLY_SURE[1]]),
        f"{quantiles([ms for each in outcomes for ms in each.times], n=100)[-1]:.0f} ms",
    )


def honesty(beliefs):
    """The mean chance that the master gave its best guess, and how often that was right."""
    if not beliefs:
        return "none"
    said, right = map(fmean, zip(*beliefs, strict=True))
    return f"{said:.0%}, {right:.0%} ({len(beliefs)})"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def rivals(games, seed):
    for kind in (*TUNED_ON, *KEPT_OUT):
        row(kind.name + " †" * (kind in KEPT_OUT), *play(Master, [kind] * 3, games, seed))


def tables(games, seed):
    mixed = [HalfOwn, Honest, SameOwn, *KEPT_OUT]
    for short, sizes in ((True, (2, 3, 4)), (False, (2, 3, 5, 6))):
        for players in sizes:
            name = f"{players} players" + ", short game" * short
            row(name, *play(Master, mixed[: players - 1], games // 5, seed, short))


class Wanderer(HalfOwn):
    def goals(self, view):
        rooms = self.candidates(view)[2]
        return view.deck.rooms if len(rooms) > 2 else rooms


def others(games, seed):
    """Rivals who do not walk or deduce as the master expects."""
    for kind in (Notepad, Wanderer):
        row(kind.__name__, *play(Master, [kind] * 3, games // 5, seed))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rivals, tables, others)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    if set(args.parts) - set(parts) or args.games < 5:
        parser.error(f"choose among {', '.join(parts)}, and at least five games")
    for name in args.parts or parts:
        row(name, *COLUMNS)
        parts[name](args.games, args.seed)
