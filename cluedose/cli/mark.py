"""`cluedose mark PATH`: marks for the lesson notebooks in a folder or a zip file."""

import argparse
import json
import sys
from contextlib import closing
from pathlib import Path

from cluedose.cli.arena import need_empty_folder, need_folder_of
from cluedose.cli.console import whole_number
from cluedose.pupil_code.confinement import how_confined
from cluedose.pupil_code.handed_in import delivery_at
from cluedose.reports.spreadsheet import check_table_name, table_bytes
from cluedose.reports.terminal import with_progress
from cluedose.school.marking import tables
from cluedose.school.marking.assignment import read_assignment
from cluedose.school.marking.marks import Marking
from cluedose.school.marking.running import PATIENCE
from cluedose.store.files import write_whole
from cluedose.words import Listing, say

MOST_PATIENCE, _MOST_NAMED = 3600, 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")

    def about(name: str) -> str:
        return say(lang, f"marking.help.{name}", default=PATIENCE)

    def path(typed: str) -> Path:
        return Path(typed).expanduser()

    parser.add_argument("folder", metavar="PATH", type=path, help=about("folder"))
    own_copy = say(lang, "assignment.help.lesson")
    parser.add_argument("--lesson", type=path, metavar="FILE.ipynb", help=own_copy)
    parser.add_argument("--out", type=path, metavar="FILE.xlsx", help=about("out"))
    parser.add_argument("--feedback", type=path, metavar="FOLDER", help=about("feedback"))
    parser.add_argument("--json", action="store_true", help=about("json"))
    seconds = whole_number(1, MOST_PATIENCE, lang)
    parser.add_argument(
        "--patience", type=seconds, default=PATIENCE, metavar="N", help=about("patience")
    )


def run(args: argparse.Namespace) -> int:
    lang, out = args.lang, args.out
    if out:  # checked now, rather than after a whole class has been marked
        check_table_name(out)
        need_folder_of(out)
    need_empty_folder(args.feedback)
    delivery = delivery_at(args.folder)
    assignment = read_assignment(args.lesson, lang, args.patience) if args.lesson else None
    marking = Marking(delivery, lang, args.patience, assignment)
    print(how_confined().say(lang), file=sys.stderr)
    if others := [
        file for file in marking.left_out if not file.lower().endswith((".csv", ".xlsx"))
    ]:
        named = others if len(others) <= _MOST_NAMED else [*others[:_MOST_NAMED], "…"]
        print(say(lang, "marking.left_out", files=Listing(named)), file=sys.stderr)
    with closing(marking.marks()) as each:
        marked = list(with_progress(each, len(marking.submissions), "marking.progress", lang))
    if args.json:
        print(json.dumps({"pupils": [one.as_dict() for one in marked]}))
    else:
        print(tables.report(marked, lang))
    if args.feedback:
        from cluedose.school.marking.feedback import feedback_pages  # which is slow to import

        args.feedback.mkdir(exist_ok=True)
        for name, page in feedback_pages(marked, lang).items():
            write_whole({args.feedback / name: page})
        print(say(lang, "marking.written", file=args.feedback), file=sys.stderr)
    if out:  # last, so that a file that is open in a spreadsheet does not cost the marks
        rows = tables.spreadsheet(marked, lang, name_first=out.suffix.lower() == ".xlsx")
        write_whole({out: table_bytes(rows, out, lang)})
        print(say(lang, "marking.written", file=out), file=sys.stderr)
    return 0
