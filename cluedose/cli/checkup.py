"""`cluedose checkup --out FILE.pdf`: both forms of the check-up on paper, and their key."""

import argparse

from cluedose.cli.console import theme_argument
from cluedose.cli.pdf_file import add_pdf_options, write_booklet
from cluedose.paper.exercises import exercises_with_key
from cluedose.paper.page import Printing
from cluedose.paper.training import check_up_sheets
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    add_pdf_options(parser)
    about = say(lang, "check_up.help.theme")
    add("--theme", metavar="T", type=theme_argument(lang), default="cake", help=about)
    add("--large", action="store_true", help=say(lang, "paper.help.large"))


def run(args: argparse.Namespace) -> int:
    printing = Printing(args.lang, args.paper, args.large)
    write_booklet(exercises_with_key(check_up_sheets(args.theme, args.lang), printing), args)
    print(say(args.lang, "check_up.written", path=args.out))
    return 0
