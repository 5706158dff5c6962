"""`cluedose unit --out FILE.pdf`: four periods on paper, with plans, sheets and keys."""

import argparse
from pathlib import Path

from cluedose.cli.worksheets import check_place
from cluedose.paper.unit import Unit
from cluedose.paper.worksheets.paper import PAPERS
from cluedose.reports.terminal import with_progress
from cluedose.store.files import write_whole
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    add("--out", type=Path, required=True, metavar="FILE.pdf", help=say(lang, "unit.help.out"))
    paper = say(lang, "worksheets.help.paper")
    add("--paper", type=str.lower, choices=list(PAPERS), default="a4", help=paper)
    add("--force", action="store_true", help=say(lang, "unit.help.force"))


def run(args: argparse.Namespace) -> int:
    check_place(args.out, args.force)
    unit = Unit(args.lang, args.paper)
    for _ in with_progress(unit.make(), len(unit.pages), "unit.progress", args.lang):
        pass
    check_place(args.out, args.force)  # it may have appeared in the meantime
    write_whole({args.out: unit.pdf})
    print(say(args.lang, "unit.written", pages=len(unit.pages), path=args.out))
    return 0
