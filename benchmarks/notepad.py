"""The notepad: from an entry to the repainted page, and from a slip to its repairs.

    python -m benchmarks.notepad [--games N]

A repaint is timed inside Chromium, in real JupyterLab, from the tap that completes a turn to the
frame after the last change to the page. The peer is a bare ipywidgets button that sets a label.
Repairs are timed in processor time, from the text of the notes and with nothing cached.
"""

import argparse
from dataclasses import replace
from statistics import median

from benchmarks.measuring import repaint_ms, report, report_bare_button, seconds, usual_and_slow
from cluedose import Contradiction, deduce
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.repairs import other_answers, other_cards
from cluedose.engine.notes.entries import Line, written
from cluedose.engine.rules.chance import Chance
from tests.browser.harness import Lab, chromium
from tests.browser.note_taker import NoteTaker
from tests.engine.deduction.positions import random_notes

TURNS = 20


def entries(lab, notes):
    taker = NoteTaker(lab.open("notepad.ipynb").page, notes)
    taker.upload(notes.only([notes.lines[0].number]).text())
    times = []
    for line in notes.lines[1:]:
        *first, last = taker.taps(line.entry)
        for target in first:
            target.dispatch_event("click")
        taker.wait_until_ready_for(line.entry)
        taker.page.wait_for_timeout(60)
        times.append(repaint_ms(last, ".cd-cardboard", ".cd-history"))
    return times


def repaints():
    with chromium() as browser, Lab(browser) as lab:
        for players, who in ((4, "seated"), (6, "seated"), (6, "onlooker")):
            times = entries(lab, random_notes(0, players, TURNS, seated=who == "seated"))
            what = f"Entry to repaint, {players} players, {who}: median, 90th percentile"
            report(what, usual_and_slow(times), "150 ms", median(times) <= 150)
            lab.reset()
        report_bare_button(lab)


def repairs_of(text):
    try:
        deduce(text)
    except Contradiction as clash:
        return clash.repairs
    raise AssertionError("the notes fit")


def with_old_slip(notes, seed):
    """The notes with one slip, in who answered or in a card, and the line as it should be."""
    chance, line = Chance("old slip", seed), notes.lines[-1 - TURNS]
    slips = (
        other_answers(line.entry, notes) if seed % 8 < 4 else other_cards(line.entry, notes.deck)
    )
    # A card that was seen is not forgotten as well: that would be two slips.
    slip = chance.pick([x for x in slips if bool(x.shown) == bool(line.entry.shown)])
    lines = (Line(x.number, slip) if x is line else x for x in notes.lines)
    return replace(notes, lines=tuple(lines)), line


def slips(games, seated):
    times, places = [], []
    for seed in range(games):
        true = random_notes(seed, 3 + seed % 4, TURNS + 5, seated=seated)
        notes, line = with_old_slip(true, seed)
        if not fits(notes):
            times.append(seconds(repairs_of, notes.text(), tries=1))
            places.append(repairs_of(notes.text()).index((line.number, written(line.entry))))
    who = "seated" if seated else "onlooker"
    what = f"Repairs {TURNS} turns back, {who}, {len(times)} clashes: median, worst"
    report(what, f"{median(times) * 1000:.0f}, {max(times) * 1000:.0f} ms", "1 s", max(times) <= 1)
    first, in_view = (sum(place < top for place in places) for top in (1, 3))
    report("  the true line came first, among the first three", f"{first}, {in_view}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100, help="with a slip, of each kind")
    games = parser.parse_args().games
    for seated in (True, False):
        slips(games, seated)
    repaints()


if __name__ == "__main__":
    main()
