"""The whole exact table from text, against CaDiCaL and Ganak.

    python -m benchmarks.deduce [--games N] [--ganak-cells N]

Times are processor time, and the best of three for all but Ganak. The peers get the notes already
read, and their time includes writing the clauses.
"""

import argparse
import multiprocessing
import time
import tracemalloc
from importlib.util import find_spec
from statistics import median

from benchmarks.measuring import report, seconds
from cluedose import CluedoseError, deduce
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.chance import Chance
from tests.engine.deduction import sat
from tests.engine.deduction.positions import deck_of, random_notes

TURNS = (0, 3, 6, 10, 15, 20, 27, 35, 45)
USUAL_LENGTH = 30
GANAK_SECONDS = 1.5


def table(text):
    known = deduce(text)
    notes = known.notes
    return {(c, h): known.count(c, h) for c in notes.deck.cards for h in notes.holders}


def positions(games, players=range(3, 7), **options):
    return [
        random_notes(f"{game} {turns}", count, turns, **options)
        for game in range(games)
        for count in players
        for turns in TURNS
    ]


def against_cadical(games):
    seated = positions(games)
    ours, theirs = [], []
    for notes in seated:
        ours.append(seconds(table, notes.text()))
        theirs.append(seconds(sat.verdicts, notes))
    ratio = median(ours) / median(theirs)
    report(f"Exact table, median of {len(seated)} seated positions", f"{median(ours) * 1e3:.2f} ms")
    report("CaDiCaL, yes/no/maybe only, reusing its models", f"{median(theirs) * 1e3:.2f} ms")
    report("Ours over CaDiCaL's", f"{ratio:.2f}", "at most 0.5", ratio <= 0.5)


def slowest(games, **options):
    kinds = [positions(games, range(2, 7), few_passes=few, **options) for few in (False, True)]
    texts = [notes.text() for kind in kinds for notes in kind]
    timed = sorted((seconds(table, text, tries=1), text) for text in texts)
    return len(texts), max((seconds(table, text), text) for _, text in timed[-3:])


def worst_cases(games):
    count, (time_taken, _) = slowest(games)
    what = f"Slowest of {count} seated, half with few passes"
    report(what, f"{time_taken * 1e3:.0f} ms", "50 ms", time_taken <= 0.05)
    count, (time_taken, text) = slowest(max(1, games // 4), seated=False)
    what = f"Slowest of {count} onlookers, half with few passes"
    report(what, f"{time_taken * 1e3:.0f} ms", "1 s", time_taken <= 1)
    tracemalloc.start()
    table(text)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    report("  memory allocated for it", f"{peak:.0f} MiB", "300 MiB", peak <= 300)


def long_notes(games):
    usual, long = (
        median(
            seconds(table, random_notes(game, players, turns).text())
            for game in range(games)
            for players in range(3, 7)
        )
        for turns in (USUAL_LENGTH, 10 * USUAL_LENGTH)
    )
    what = f"{10 * USUAL_LENGTH} suggestions over {USUAL_LENGTH}, at the median"
    report(what, f"{long / usual:.1f}", "at most 10", long <= 10 * usual)


def large_deck(games):
    times, refused = [], 0
    for notes in positions(games, range(2, 7), deck=deck_of(9, 9, 12)):
        try:
            times.append(seconds(table, notes.text(), tries=1))
        except CluedoseError:
            refused += 1
    report(f"30 cards, seated: refused of {len(times) + refused}", refused, "none", not refused)
    report("  median and slowest", f"{median(times) * 1e3:.0f}, {max(times) * 1e3:.0f} ms")


def ganak_cell(notes, cell, pipe):
    from pyganak import Counter

    pipe.send("ready")
    start = time.process_time()
    formula, counter = sat.Formula(notes), Counter()
    counter.add_clauses([*formula.clauses, [formula.var[cell]]])
    counter.set_sampling_set(list(formula.var.values()))
    pipe.send((counter.count(), time.process_time() - start))


def ganak_seconds(notes, cell, expected):
    """Ganak cannot be interrupted, so it runs in a process of its own. None if it was cut off."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=ganak_cell, args=(notes, cell, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        if not ours.poll(GANAK_SECONDS):
            return None
        count, time_taken = ours.recv()
    finally:
        process.kill()
        process.join()
    assert count == expected, f"Ganak counts {count} for {cell}, not {expected}"
    return time_taken


def against_ganak(cells):
    """Ganak is charged only for the open cells, as if a SAT solver had found the rest for free."""
    chance, ratios, cut_off = Chance("ganak"), [], 0
    for notes in positions(1):
        counts, deals = table(notes.text()), deduce(notes.text()).deals
        if doubtful := [cell for cell, count in counts.items() if 0 < count < deals]:
            sample = chance.shuffled(doubtful)[:cells]
            times = [ganak_seconds(notes, cell, counts[cell]) for cell in sample]
            cut_off += times.count(None)
            each = sum(GANAK_SECONDS if t is None else t for t in times) / len(times)
            ratios.append(each * len(doubtful) / seconds(table, notes.text()))
    what = f"Ganak over ours, median of {len(ratios)} tables"
    report(what, f"{median(ratios):,.0f}", "at least 100", median(ratios) >= 100)
    report("  the lowest", f"{min(ratios):,.0f}")
    print(
        f"  Ganak was timed on {cells} open cell(s) of each table, times the number of open cells."
    )
    print(f"  {cut_off} counts were cut off at {GANAK_SECONDS} s; the others agreed with ours.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=8, help="for each size of table and length")
    parser.add_argument("--ganak-cells", type=int, default=1, help="0 leaves Ganak out")
    args = parser.parse_args()
    print(f"Games of random suggestions on {len(STANDARD.cards)} cards, after {TURNS} turns")
    against_cadical(args.games)
    worst_cases(args.games)
    long_notes(args.games)
    large_deck(args.games)
    if not find_spec("pyganak"):
        print("Ganak is not installed: it is in the dependency group 'bench'.")
    elif args.ganak_cells:
        against_ganak(args.ganak_cells)


if __name__ == "__main__":
    main()
