"""`cluedose puzzle CODE --level L`: the puzzle that goes with a code."""

import argparse
import json

from cluedose.cli.console import theme_argument, whole_number
from cluedose.engine.deduction.proofs import in_words
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.puzzles.puzzle import LEVELS, puzzle
from cluedose.stories import MANOR
from cluedose.words import Listing, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    parser.add_argument("code", metavar="CODE", help=say(lang, "puzzle.help.code"))
    level = whole_number(LEVELS[0], LEVELS[-1], lang)
    parser.add_argument(
        "--level", type=level, default=1, metavar="1..5", help=say(lang, "puzzle.help.level")
    )
    parser.add_argument("--small", action="store_true", help=say(lang, "puzzle.help.small"))
    parser.add_argument(
        "--theme",
        metavar="T",
        type=theme_argument(lang),
        default=MANOR,
        help=say(lang, "puzzle.help.theme"),
    )
    parser.add_argument("--solution", action="store_true", help=say(lang, "puzzle.help.solution"))
    parser.add_argument("--json", action="store_true", help=say(lang, "puzzle.help.json"))


def run(args: argparse.Namespace) -> int:
    lang, deck = args.lang, (SMALL if args.small else STANDARD).themed(args.theme)
    case = puzzle(args.code, args.level, deck)
    if args.json:
        print(json.dumps({"notes": case.notes.text(), "solution": case.solution}))
        return 0
    print(say(lang, "puzzle.heading", title=deck.story.title, code=case.code, level=case.level))
    print(deck.story.opening.say(lang), end="\n\n")
    for kind, cards in deck.kinds.items():
        print(
            f"{deck.kind_name(kind).say(lang, 'many')}: {Listing(map(deck.name, cards)).say(lang)}"
        )
    print("\n" + case.intro.say(lang))
    for number, clue in enumerate(case.clues, 1):
        print(f"{number:2}. {clue.say(lang)}")
    if args.solution:
        print("\n" + deck.story.solved(**deck.names(case.solution)).say(lang))
        print("\n".join(in_words(case.steps, lang)))
    return 0
