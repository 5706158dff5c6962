"""Whether the start squares are equally good, and how often a turn ends in a room.

    python -m benchmarks.manor [--games N]

The first rolls are worked out exactly. The games are played by six `notepad` bots, with the pawns
shuffled among the seats.
"""

import argparse
from collections import Counter

from benchmarks.measuring import report
from cluedose import Game, bot
from cluedose.bots.arena.results import wilson
from cluedose.bots.walking import DIE
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.events import Began, Suggested
from cluedose.engine.rules.maps import manor


def first_roll(pawn):
    """The rolls that reach a room, and the rooms to choose among on average."""
    board = manor()
    stops = (board.routes(board.starts[pawn], pips, set(board.starts.values())) for pips in DIE)
    rooms = [sum(isinstance(stop, str) for stop in each) for each in stops]
    return sum(map(bool, rooms)), sum(rooms) / len(DIE)


def played(seed):
    pawns = Chance("pawns", seed).shuffled(STANDARD.suspects)
    game, player = Game(pawns, seed, pawns=pawns), bot("notepad", seed)
    while not game.over:
        game.play(player.choose(game.view(game.to_act)))
    return game


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=3000)
    games, wins, events = parser.parse_args().games, Counter(), Counter()
    for game in map(played, range(games)):
        wins[game.winner] += 1
        events.update(map(type, game.view(None).events))
    print(f"{games} games. A fair start wins {1 / len(STANDARD.suspects):.1%}.")
    for pawn in STANDARD.suspects:
        (rolls, rooms), (low, high) = first_roll(pawn), wilson(wins[pawn], games)
        what = f"{pawn}: {rolls} of 6 first rolls reach a room, {rooms:.2f} rooms; wins"
        report(what, f"{wins[pawn] / games:.1%} ({low:.1%} to {high:.1%})")
    share = events[Suggested] / events[Began]
    report("Turns with a suggestion", f"{share:.0%}", "most", share > 0.5)


if __name__ == "__main__":
    main()
