"""Whether the start squares are equally good, and how much shorter the short game is.

    python -m benchmarks.manor [--games N] [--tables N]

The first rolls are worked out exactly. For the start squares, `notepad` bots take all the pawns,
shuffled among the seats. For the length, each table of bots of one kind plays both games.
"""

import argparse
from collections import Counter
from itertools import product
from math import hypot, sqrt
from statistics import mean, stdev

from tqdm import tqdm

from benchmarks.measuring import report
from cluedose import Game, bot
from cluedose.engine.rules.cards import game_deck
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.events import Began, Suggested
from cluedose.engine.rules.house_rules import DIE
from cluedose.engine.rules.maps import manor
from cluedose.matches.results import wilson

KINDS = ("beginner", "notepad", "logician", "master")


def first_roll(board, pawn):
    """The rolls that reach a room, and the rooms to choose among on average."""
    stops = (board.routes(board.starts[pawn], pips, set(board.starts.values())) for pips in DIE)
    rooms = [sum(isinstance(stop, str) for stop in each) for each in stops]
    return sum(map(bool, rooms)), sum(rooms) / len(DIE)


def played(kind, players, short, games):
    for seed in tqdm(range(games), leave=False, disable=None):
        pawns = Chance("pawns", seed).shuffled(game_deck(short).suspects)[:players]
        game, player = Game(pawns, seed, pawns=pawns, short=short), bot(kind, seed)
        while not game.over:
            game.play(player.choose(game.view(game.to_act)))
        yield game


def start_squares(short, games):
    pawns, wins, events = game_deck(short).suspects, Counter(), Counter()
    for game in played("notepad", len(pawns), short, games):
        wins[game.winner] += 1
        events.update(map(type, game.view(None).events))
    print(f"{games} {'short' if short else 'full'} games. A fair start wins {1 / len(pawns):.1%}.")
    for pawn in pawns:
        (rolls, rooms), (low, high) = first_roll(manor(short), pawn), wilson(wins[pawn], games)
        what = f"{pawn}: {rolls} of 6 first rolls reach a room, {rooms:.2f} rooms; wins"
        report(what, f"{wins[pawn] / games:.1%} ({low:.1%} to {high:.1%})")
    share = events[Suggested] / events[Began]
    report("Turns with a suggestion", f"{share:.0%}", "most", share > 0.5)


def length(kind, players, games):
    full, short = (
        [game.view(None).turn for game in played(kind, players, short, games)]
        for short in (False, True)
    )
    share = mean(short) / mean(full)
    error = 1.96 * share * hypot(*(stdev(turns) / mean(turns) for turns in (full, short)))
    what = f"{players} {kind} bots: {mean(short):.1f} turns against {mean(full):.1f}"
    report(what, f"{share:.0%} ± {error / sqrt(games):.0%}", "at most half", share <= 0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400, help="for the start squares")
    parser.add_argument("--tables", type=int, default=100, help="games of each length, per table")
    args = parser.parse_args()
    for short in (False, True):
        start_squares(short, args.games)
    for kind, players in product(KINDS, (2, 3, 4)):
        length(kind, players, args.tables)


if __name__ == "__main__":
    main()
