"""How long a puzzle takes to make, with its worked solution, at every level.

    python -m benchmarks.puzzles [--codes N]

Times are processor time. The peer drops spare turns from one game with CaDiCaL, which gives one
answer and no spare clue but leaves the level to chance.
"""

import argparse
from collections import Counter
from statistics import median

from benchmarks.measuring import report, seconds
from cluedose.engine.deduction.ladder import follows
from cluedose.engine.notes.entries import Accusation
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD
from cluedose.puzzles.puzzle import LEVELS, puzzle
from tests.engine.deduction.positions import random_game
from tests.engine.deduction.sat import satisfiable


def made(code, level, deck):
    return puzzle(code, level, deck).steps


def ours(deck, level, codes):
    times = [seconds(made, code, level, deck, tries=1) for code in codes]
    clues = [len(puzzle(code, level, deck).notes.lines) for code in codes[-50:]]
    what = (
        f"{len(deck.cards)} cards, level {level}, {min(clues)} to {max(clues)} clues: median, worst"
    )
    met = median(times) <= 1 and max(times) <= 5
    report(what, f"{median(times):.2f}, {max(times):.2f} s", "1 s, 5 s", met)


def thinned_by_cadical(seed, levels):
    notes, dealt = random_game(seed, players=3, turns=60)
    other = Accusation(notes.me, dealt[ENVELOPE], False)
    if satisfiable(notes.plus(other)):
        return
    for spare in notes.lines[1:]:
        fewer = notes.only(line.number for line in notes.lines if line is not spare)
        if not satisfiable(fewer.plus(other)):
            notes = fewer
    goal = {(card, ENVELOPE, True) for card in dealt[ENVELOPE]}
    levels[next((level for level in LEVELS if goal <= follows(notes, level)), LEVELS[-1])] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--codes", type=int, default=50, help="for each deck and level")
    codes = [f"bench-{number}" for number in range(parser.parse_args().codes)]
    print(f"{len(codes)} codes for each deck and level")
    for deck in (SMALL, STANDARD):
        for level in LEVELS:
            ours(deck, level, codes)
    levels = Counter()
    times = [seconds(thinned_by_cadical, code, levels, tries=1) for code in codes]
    report(
        "Peer: CaDiCaL, 21 cards, any level: median, worst",
        f"{median(times):.2f}, {max(times):.2f} s",
    )
    report(
        "  how many came out at levels 1 to 5", ", ".join(str(levels[level]) for level in LEVELS)
    )


if __name__ == "__main__":
    main()
