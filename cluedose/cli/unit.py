"""`cluedose unit --out FILE.pdf`: four periods on paper, with plans, sheets and keys."""

import argparse

from cluedose.cli.console import theme_argument
from cluedose.cli.pdf_file import add_pdf_options, add_sheet_options, printing_of, write_booklet
from cluedose.paper.unit import USUAL_THEME, whole_unit
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    add_pdf_options(parser)
    about = say(lang, "unit.help.theme")
    add("--theme", metavar="T", type=theme_argument(lang), default=USUAL_THEME, help=about)
    add_sheet_options(parser)


def run(args: argparse.Namespace) -> int:
    unit = whole_unit(printing_of(args), args.theme)
    write_booklet(unit, args)
    print(say(args.lang, "unit.written", pages=len(unit.pages), path=args.out))
    return 0
