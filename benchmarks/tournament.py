"""How long a class's tournament takes, beside the same bots' games in a plain loop.

    python -m benchmarks.tournament [--bots 30] [--games 100]

The bots are lesson 7's notebook with the final filled in, in the ways that pupils do it.
"""

import argparse
import json
import os
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import cluedose
from cluedose.matches.pool import all_cores
from cluedose.notebook_files import BUILT

LESSON = BUILT / "07-build-a-detective.ipynb"
TARGET = 120  # seconds for 30 bots and 100 games each, on two cores
PEER_SHARE = 7  # the plain loop plays one in so many of the games

LISTENS = """
    def crossed_out(self, view):
        known = cluedose.deduce(view.notes())
        return {card for card in view.deck.cards if known.count(card, "envelope") == 0}
"""
ASKS = [
    "",
    """
    def suggest(self, view):
        suspects, weapons, _ = self.candidates(view)
        return suspects[0], weapons[0]
""",
    """
    def suggest(self, view):
        known = cluedose.deduce(view.notes())
        kinds = view.deck.suspects, view.deck.weapons
        return [max(cards, key=lambda card: known.count(card, "envelope")) for cards in kinds]
""",
    """
    def suggest(self, view):
        suspects, weapons, _ = self.candidates(view)
        mine = [card for card in view.hand if card in view.deck.weapons]
        return self.pick(view, suspects), self.pick(view, len(weapons) == 1 and mine or weapons)
""",
]
SHOWS = [
    "",
    """
    def show(self, view):
        mine = [card for card in view.suggestion if card in view.hand]
        seen = [e.card for e in view.events if e.kind == "showed" and e.to == view.on_turn]
        return max(mine, key=seen.count)
""",
]
ACCUSES = [
    "",
    """
    def accuse(self, view):
        suspects, weapons, rooms = self.candidates(view)
        if len(suspects) * len(weapons) * len(rooms) <= 2:
            return suspects[0], weapons[0], rooms[0]
""",
]
CHAMPIONS = [f"class Champion(Bot):{LISTENS}{''.join(h)}" for h in product(ASKS, SHOWS, ACCUSES)]


def hand_in(folder, count):
    """Returns each pupil's class."""
    classes = {}
    for number in range(count):
        notebook, name = json.loads(LESSON.read_bytes()), f"pupil {number + 1}"
        source = CHAMPIONS[number % len(CHAMPIONS)]
        for cell in notebook["cells"]:
            if "".join(cell["source"]).startswith("class Champion"):
                cell["source"] = source + '\n\ncheck("final", Champion)'
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        exec(source, names := {"cluedose": cluedose, "Bot": cluedose.Bot})
        classes[name] = names["Champion"]
    return classes


def plain_loop(games, classes):
    for played in games:
        game = cluedose.Game(["Ada", "Bo", "Cy"], played.deal)
        kinds = (classes[name] for name in played.bots)
        bots = {seat: kind(played.number) for seat, kind in zip(game.players, kinds, strict=True)}
        while not game.over:
            game.play(bots[game.to_act].choose(game.view(game.to_act)))


def timed(work, *args, **options):
    """The result, the seconds on the clock, and those of the processor, children included."""
    start, used = time.perf_counter(), sum(os.times()[:4])
    result = work(*args, **options)
    return result, time.perf_counter() - start, sum(os.times()[:4]) - used


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        classes = hand_in(Path(folder), args.bots)
        result, *ours = timed(cluedose.tournament, folder, games=args.games, progress=False)
    assert not result.faults and len(result.bots) == args.bots
    sample = result.games[::PEER_SHARE]
    _, *peer = timed(plain_loop, sample, classes)
    print("| | Games | Clock | Processor | Processor per game |\n|---|---|---|---|---|")
    for what, games, (clock, processor) in (
        (f"Tournament of {args.bots} notebooks, on {all_cores()} cores", len(result.games), ours),
        (f"Peer: one in {PEER_SHARE} of its tables, in a plain loop", len(sample), peer),
    ):
        each = 1000 * processor / games
        print(f"| {what} | {games:,} | {clock:.0f} s | {processor:.0f} s | {each:.0f} ms |")
    if (args.bots, args.games) == (30, 100):
        print(f"\nTarget {TARGET} s on two cores: {'met' if ours[0] <= TARGET else 'MISSED'}")


if __name__ == "__main__":
    main()
