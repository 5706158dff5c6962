"""`cluedose worksheets CODE --level L --count N --out FILE.pdf`: sheets for a class, and a key."""

import argparse

from cluedose.cli.console import theme_argument, whole_number
from cluedose.cli.pdf_file import add_pdf_options, add_sheet_options, check_place, printing_of
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.paper.worksheets import MOST_PUPILS, ClassSet, Order, key_name
from cluedose.puzzles.puzzle import LEVELS
from cluedose.reports.terminal import with_progress
from cluedose.store.files import write_whole
from cluedose.stories import MANOR
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")

    def help_for(option: str) -> str:
        topic = "puzzle" if option in ("level", "small", "theme") else "worksheets"
        return say(lang, f"{topic}.help.{option}", most=MOST_PUPILS)

    level, count = whole_number(LEVELS[0], LEVELS[-1], lang), whole_number(1, MOST_PUPILS, lang)
    add = parser.add_argument
    add("code", metavar="CODE", help=help_for("code"))
    add("--level", type=level, default=1, metavar="1..5", help=help_for("level"))
    add("--count", type=count, default=30, metavar="N", help=help_for("count"))
    add_pdf_options(parser, "worksheets")
    add("--small", action="store_true", help=help_for("small"))
    add("--theme", metavar="T", type=theme_argument(lang), default=MANOR, help=help_for("theme"))
    add("--per-sheet", type=whole_number(1, 4, lang), default=1, metavar="N", help=help_for("per"))
    add("--vary-answers", action="store_true", help=help_for("vary"))
    add("--word-page", action="store_true", help=help_for("words"))
    add_sheet_options(parser)


def run(args: argparse.Namespace) -> int:
    deck = (SMALL if args.small else STANDARD).themed(args.theme)
    options = (printing_of(args), args.per_sheet, args.vary_answers, args.word_page)
    work = ClassSet(Order(args.code, args.level, args.count, deck, *options))
    check_place(args.out, args.force)
    sheets, key = args.out, args.out.with_name(key_name(args.out.stem, args.lang))
    check_place(key, args.force)  # before the wait, not after it
    for _ in with_progress(work.make(), work.steps, "worksheets.progress", args.lang):
        pass
    for path in (sheets, key):  # one may have appeared in the meantime
        check_place(path, args.force)
    write_whole({sheets: work.sheets, key: work.key})
    print(say(args.lang, "worksheets.written", count=args.count, sheets=sheets, key=key))
    return 0
