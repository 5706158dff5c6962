"""`cluedose explain FILE CARD [HOLDER]`: why a card is there, is not, or may be."""

import argparse
import json
from collections.abc import Iterable, Iterator

from cluedose.cli.notes_file import add_file, knowledge_of, quoting, text_of
from cluedose.engine.deduction.proofs import explain
from cluedose.engine.deduction.steps import Step
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.reading import find_card, find_holder
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    add_file(parser)
    parser.add_argument("card", metavar="CARD", help=say(lang, "deduce.help.card"))
    parser.add_argument(
        "holder",
        metavar="HOLDER",
        nargs="?",
        default=ENVELOPE,
        help=say(lang, "deduce.help.holder"),
    )


def run(args: argparse.Namespace) -> int:
    text = text_of(args.file)
    known = knowledge_of(text, args.lang)
    card, holder = find_card(args.card, known.notes.deck), find_holder(args.holder, known.notes)
    explanation = explain(known, card, holder, args.lang, work=WorkLimit())
    if args.json:
        print(json.dumps(explanation.as_dict()))
        return 0
    print(explanation)
    if cited := sorted(set(_cited(explanation.steps))):
        print("\n" + say(args.lang, "deduce.cited", count=len(cited)))
        print(quoting(text, cited, args.lang))
    return 0


def _cited(steps: Iterable[Step]) -> Iterator[int]:
    for step in steps:
        yield from step.lines
        yield from _cited(step.inside)
