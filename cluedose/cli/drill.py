"""`cluedose drill BELIEF`: fresh questions against one belief, or on one rule."""

import argparse
import json

from cluedose.cli.console import theme_argument, whole_number
from cluedose.cli.pdf_file import add_pdf_options, add_sheet_options, printing_of, write_booklet
from cluedose.engine.clue_words import tell_clue
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import AboutNotes
from cluedose.lessons.results import answer_words
from cluedose.paper.cases import who_plays
from cluedose.paper.exercises import exercises_with_key
from cluedose.paper.questions import said
from cluedose.paper.training import drill_sheet
from cluedose.stories import MANOR
from cluedose.training.cases import RECIPES
from cluedose.training.drills import Drill, drills
from cluedose.words import Listing, say

MOST_QUESTIONS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang, add = parser.get_default("lang"), parser.add_argument
    about = say(lang, "drill.help.skill", skills=", ".join(RECIPES))
    add("skill", metavar="BELIEF", choices=list(RECIPES), help=about)
    count = whole_number(1, MOST_QUESTIONS, lang)
    add("--count", type=count, default=10, metavar="N", help=say(lang, "drill.help.count"))
    add("--seed", default="1", metavar="S", help=say(lang, "drill.help.seed"))
    add("--small", action="store_true", help=say(lang, "puzzle.help.small"))
    about = say(lang, "puzzle.help.theme")
    add("--theme", metavar="T", type=theme_argument(lang), default=MANOR, help=about)
    add("--json", action="store_true", help=say(lang, "drill.help.json"))
    add_pdf_options(parser, is_required=False)
    add_sheet_options(parser)


def run(args: argparse.Namespace) -> int:
    lang, deck = args.lang, (SMALL if args.small else STANDARD).themed(args.theme)
    if args.json and args.out:
        raise CluedoseError("drill.json_or_out")
    if args.out:
        sheet = drill_sheet(args.skill, args.count, args.seed, deck, lang)
        write_booklet(exercises_with_key([sheet], printing_of(args)), args)
        print(say(lang, "drill.written", count=args.count, path=args.out))
        return 0
    found = drills(args.skill, args.count, args.seed, deck)
    if args.json:
        print(json.dumps({"questions": [_as_dict(drill, args.theme) for drill in found]}))
        return 0
    for kind, cards in deck.kinds.items():
        print(
            f"{deck.kind_name(kind).say(lang, 'many')}: {Listing(map(deck.name, cards)).say(lang)}"
        )
    questions = [drill.question(args.theme) for drill in found]
    for number, question in enumerate(questions, 1):
        _print_question(number, question, lang)
    print("\n" + say(lang, "drill.key"))
    for number, question in enumerate(questions, 1):
        print(f"{number:2}. {said(answer_words(question, question.solve()), lang)}")
    return 0


def _as_dict(drill: Drill, theme: str) -> dict[str, object]:
    question, (fact, *_) = drill.question(theme), drill.facts
    notes, (answer,) = question.notes.text(), question.solve()
    if drill.kind == "likelier":
        cards = [one.card for one in drill.facts]
        return {"notes": notes, "cards": cards, "likelier": answer if answer in cards else None}
    if drill.kind == "habit":
        return {"notes": notes, "card": fact.card, "with_habit": answer}
    return {"notes": notes, "card": fact.card, "holder": fact.holder, "verdict": answer}


def _print_question(number: int, question: AboutNotes, lang: str) -> None:
    notes = question.notes
    print(f"\n{number:2}.", *(sentence.say(lang) for sentence in who_plays(notes)))
    for line in notes.lines:
        print("    -", tell_clue(line.entry, notes).say(lang))
    print("   ", question.prompt.say(lang))
