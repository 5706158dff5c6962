"""`cluedose exercise FILE --out FILE.pdf`: a teacher's own exercise on paper, and its key."""

import argparse

from cluedose.cli.console import theme_argument
from cluedose.cli.notes_file import text_of
from cluedose.cli.pdf_file import add_pdf_options, add_sheet_options, printing_of, write_booklet
from cluedose.paper.exercises import exercises_with_key, key_pages, own_exercise
from cluedose.stories import MANOR
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    add("file", metavar="FILE", help=say(lang, "paper.exercise.help.file"))
    add_pdf_options(parser)
    add("--title", default="", help=say(lang, "paper.exercise.help.title"))
    about = say(lang, "paper.exercise.help.theme")
    add("--theme", metavar="T", type=theme_argument(lang), default=MANOR, help=about)
    add_sheet_options(parser)


def run(args: argparse.Namespace) -> int:
    sheets = [own_exercise(text_of(args.file), args.title, args.theme, args.lang)]
    booklet = exercises_with_key(sheets, printing_of(args))
    write_booklet(booklet, args)
    page = len(booklet.pages) - len(key_pages(sheets, printing_of(args))) + 1
    print(say(args.lang, "paper.exercise.written", path=args.out, page=page))
    return 0
