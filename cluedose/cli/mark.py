"""`cluedose mark DIR`: marks for a folder of lesson notebooks."""

import argparse
import errno
import json
import os
import sys
from contextlib import closing
from pathlib import Path

from cluedose.cli.console import whole_number
from cluedose.pupil_code.handed_in import NOTEBOOK, files_in
from cluedose.reports.spreadsheet import check_table_name, table_bytes
from cluedose.reports.terminal import with_progress
from cluedose.school.marking import tables
from cluedose.school.marking.marks import mark_all
from cluedose.school.marking.running import MATCH, PATIENCE
from cluedose.store.files import write_whole
from cluedose.words import Listing, say

MOST_NOTEBOOKS, MOST_PATIENCE, _MOST_NAMED = 1000, 3600, 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    parser.epilog = say(lang, "marking.rights")
    parser.add_argument("folder", metavar="DIR", type=Path, help=say(lang, "marking.help.folder"))
    parser.add_argument("--out", type=Path, metavar="FILE.csv", help=say(lang, "marking.help.out"))
    parser.add_argument("--json", action="store_true", help=say(lang, "marking.help.json"))
    parser.add_argument(
        "--patience",
        type=whole_number(1, MOST_PATIENCE, lang),
        default=PATIENCE,
        metavar="N",
        help=say(lang, "marking.help.patience", default=PATIENCE, times=MATCH),
    )


def run(args: argparse.Namespace) -> int:
    lang, out = args.lang, args.out and _writable(args.out.expanduser())
    files, others = files_in(args.folder.expanduser(), [NOTEBOOK], MOST_NOTEBOOKS)
    print(say(lang, "marking.rights"), file=sys.stderr)
    if others := [file for file in others if not file.lower().endswith(".csv")]:
        named = Listing([*others[:_MOST_NAMED], *["…"] * (len(others) > _MOST_NAMED)])
        print(say(lang, "marking.left_out", files=named), file=sys.stderr)
    with closing(mark_all(files, lang, args.patience)) as each:
        marked = list(with_progress(each, len(files), "marking.progress", lang))
    if args.json:
        print(json.dumps({"pupils": [one.as_dict() for one in marked]}))
    else:
        print(tables.report(marked, lang))
    if out:  # last, so that a file that is open in a spreadsheet does not cost the marks
        write_whole({out: table_bytes(tables.spreadsheet(marked, lang), out, lang)})
        print(say(lang, "marking.written", file=out), file=sys.stderr)
    return 0


def _writable(out: Path) -> Path:
    """Checked now, rather than after a whole class has been marked."""
    check_table_name(out)
    if not out.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(out))
    return out
