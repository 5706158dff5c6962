"""The commands on the hardest kinds of legal notes.

    python -m benchmarks.slow_notes [FILE ...]

Each command is a process of its own. Its processor time includes starting Python, and its memory is
the peak resident size. It needs Linux or macOS.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import report, seconds
from cluedose.engine.deduction.clashes import find_clash
from cluedose.engine.deduction.repairs import likeliest_repairs
from cluedose.engine.deduction.work import WorkLimit
from tests.engine.deduction import positions

CUT_OFF = 10  # seconds
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


def kinds():
    """A name, the notes, and what to ask."""
    large = positions.random_notes(1, 6, 10, positions.deck_of(20, 20, 20))
    yield "table and envelopes, 60 cards", large, ["deduce"]
    yield "an open question, 60 cards", large, ["explain", "s0"]
    yield (
        "a clash, 30 cards",
        positions.always_shown(0, 90, positions.deck_of(10, 8, 12)),
        ["deduce"],
    )
    yield "every envelope accused", positions.every_accusation(0), ["deduce"]
    yield "repairs for an onlooker", positions.last_answer_denied(0), ["deduce"]


def measured(command):
    def cut_off():
        resource.setrlimit(resource.RLIMIT_CPU, (CUT_OFF, CUT_OFF))

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, preexec_fn=cut_off, **quiet) as process:
        _, status, used = os.wait4(process.pid, 0)
    ending = f"status {os.WEXITSTATUS(status)}" if os.WIFEXITED(status) else "cut off"
    taken, memory = used.ru_utime + used.ru_stime, used.ru_maxrss / MAXRSS_PER_MIB
    return f"{taken:.1f} s, {memory:.0f} MiB, {ending}", taken <= 3 and memory <= 500


def run_command(name, file, words):
    arguments = [words[0], file, *words[1:]]
    figure, met = measured([Path(sys.executable).with_name("cluedose"), *arguments])
    report(f"{words[0]}: {name}", figure, "3 s, 500 MiB", met)


def repairs_on_screen(notes):
    return likeliest_repairs(notes, find_clash(notes).lines, WorkLimit())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="notes to try instead")
    args = parser.parse_args()
    for file in args.files:
        run_command(file.name, file, ["deduce"])
    if args.files:
        return
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "notes.txt")
        for name, notes, words in kinds():
            file.write_text(notes.text(), encoding="utf-8")
            run_command(name, file, words)
    clashes = [positions.last_answer_denied(0, turns) for turns in (5, 10, 15, 20, 25, 35, 50)]
    slowest = max(seconds(repairs_on_screen, notes, tries=1) for notes in clashes)
    what = f"A clash and its likeliest repairs, slowest of {len(clashes)} onlookers"
    report(what, f"{slowest:.2f} s", "1 s", slowest <= 1)


if __name__ == "__main__":
    main()
