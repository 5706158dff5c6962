"""How often one screen changes hands in a game of four people.

    python -m benchmarks.hand_overs [--games N]

Each plays as the `logician` bot would, and looks at their cards on every turn. A hand-over is a
lifting of the curtain.
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import report
from cluedose import Game, bot
from cluedose.game.seat import Seat
from cluedose.game.session import GameSession
from cluedose.game.settings import Settings
from cluedose.store.files import Store


def hand_overs(store, seed, auto_show):
    """How many there are in each turn of one game."""
    game, due, lifted = Game(["Ada", "Bo", "Cy", "Di"], seed), [], Counter()
    Settings(bot_seed=str(seed), auto_show=auto_show).store(game)
    session = GameSession(store.new("games"), lambda _, action: due.append(action), game)
    seat = Seat(session, session.people)
    session.listeners.append(seat.refresh)
    session.start()
    while not game.over:
        if due:
            due.pop()()
        elif seat.view.player is None:
            lifted[seat.view.turn] += 1
            seat.lift_curtain()
        else:
            seat.play(bot("logician", seed).choose(seat.view))
    return [lifted[turn] for turn in range(1, seat.view.turn + 1)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    seeds = range(parser.parse_args().games)
    with TemporaryDirectory() as folder:
        for who, auto_show in (("The program", True), ("Each player", False)):
            turns = [n for seed in seeds for n in hand_overs(Store(Path(folder)), seed, auto_show)]
            found = f"{sum(turns)} in {len(turns)} turns, at most {max(turns)} in one"
            report(f"{who} picks the card to show: hand-overs", found)
