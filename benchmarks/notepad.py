"""The notepad: from an entry to the repainted page, and from a slip to its repairs.

    python -m benchmarks.notepad [--games N]

A repaint is timed inside Chromium, in real JupyterLab, from the tap that completes a turn to the
frame after the last change to the page. The peer is a bare ipywidgets button that sets a label.
The screen's repairs are timed in processor time, from the text of the notes.
"""

import argparse
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import repaint_ms, report, report_bare_button, seconds, usual_and_slow
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.repairs import other_answers, other_cards
from cluedose.engine.notes.entries import Line, written
from cluedose.engine.rules.chance import Chance
from cluedose.notepad.draft import Draft
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.screen import NotepadScreen
from cluedose.store.files import Store
from cluedose.widgets.surroundings import Surroundings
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
            report(what, usual_and_slow(times))
            lab.reset()
        report_bare_button(lab)


def repairs_of(text):
    return [(repair.line, repair.entry) for repair in OpenNotepad(text).findings.repairs]


def with_old_slip(notes, seed):
    """The notes with a slip in who answered, who asked or a card, and the line as it should be."""
    chance, line = Chance("old slip", seed), notes.lines[-1 - TURNS]
    askers = [
        player for player in notes.players if player not in (line.entry.asker, line.entry.shower)
    ]
    slips = chance.pick(
        [
            other_answers(line.entry, notes),
            other_cards(line.entry, notes.deck),
            [replace(line.entry, asker=asker) for asker in askers],
        ]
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
            offered, true = repairs_of(notes.text()), (line.number, line.entry)
            places.append(offered.index(true) if true in offered else inf)
    who = "seated" if seated else "onlooker"
    what = f"Repairs {TURNS} turns back, {who}, {len(times)} clashes: median, worst"
    report(what, f"{median(times) * 1000:.0f}, {max(times) * 1000:.0f} ms")
    counts = (str(sum(place < top for place in places)) for top in (1, 3, inf))
    report("  the true line came first, in the first three, at all", ", ".join(counts))


def in_python():
    """What a tap costs the server, with the autosave."""
    notes, cards, turns = random_notes(0, 4, TURNS), [], []
    with TemporaryDirectory() as folder:
        screen = NotepadScreen(Surroundings(Store(Path(folder))))
        act = partial(screen.do, screen.session.act)
        screen.do(screen.session.begin, notes.only([notes.lines[0].number]).text())
        for entry in (line.entry for line in notes.lines[1:]):
            cards.append(1000 * seconds(act, OpenNotepad.tap, Draft.pick_card, "hall", tries=1))
            turns.append(1000 * seconds(act, OpenNotepad.type, written(entry), tries=1))
    report("A tap on a card, in Python: median, 90th centile", usual_and_slow(cards, decimals=1))
    report("A turn that is noted, in Python: median, 90th centile", usual_and_slow(turns))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=60, help="with a slip, of each kind")
    games = parser.parse_args().games
    in_python()
    for seated in (True, False):
        slips(games, seated)
    repaints()


if __name__ == "__main__":
    main()
