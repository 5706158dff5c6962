"""`cluedose box --out FILE.pdf`: the whole game, to print and cut out."""

import argparse

from cluedose.cli.console import theme_argument
from cluedose.cli.pdf_file import add_pdf_options, write_booklet
from cluedose.engine.rules.cards import game_deck
from cluedose.paper.box import whole_box
from cluedose.paper.page import Printing
from cluedose.stories import MANOR
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    add_pdf_options(parser)
    about = say(lang, "puzzle.help.theme")
    add("--theme", metavar="T", type=theme_argument(lang), default=MANOR, help=about)
    add("--short", action="store_true", help=say(lang, "box.help.short"))


def run(args: argparse.Namespace) -> int:
    box = whole_box(game_deck(args.short, args.theme), Printing(args.lang, args.paper))
    write_booklet(box, args)
    print(say(args.lang, "box.written", pages=len(box.pages), path=args.out))
    return 0
