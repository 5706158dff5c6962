"""`cluedose deduce FILE`: the table of who can have which card."""

import argparse
import json
import textwrap
from collections.abc import Iterator
from fractions import Fraction

from cluedose.cli.notes_file import add_file, knowledge_of, text_of
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.text import clipped
from cluedose.terminal import text_table
from cluedose.words import percent, say

MOST_ENVELOPES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)


def run(args: argparse.Namespace) -> int:
    known = knowledge_of(text_of(args.file), args.lang)
    notes = known.notes
    if args.json:
        cards = {
            card: {holder: known.count(card, holder) for holder in notes.holders}
            for card in notes.deck.cards
        }
        print(json.dumps({"deals": known.deals, "cards": cards}))
    else:
        print(_table(known, args.lang), "", *_summary(known, args.lang), sep="\n")
    return 0


def _table(known: Knowledge, lang: str) -> str:
    deck, holders = known.notes.deck, known.notes.holders
    rows = [["", *(clipped(known.notes.label(name, lang), 16) for name in holders)]]
    for kind, cards in deck.kinds.items():
        rows.append([deck.phrase(kind).say(lang, "many")])
        for card in cards:
            cells = [_cell(known, card, holder, lang) for holder in holders]
            rows.append(["  " + clipped(deck.label(card, lang), 30), *cells])
    return text_table(rows)


def _cell(known: Knowledge, card: str, holder: str, lang: str) -> str:
    verdict = known.verdict(card, holder)
    if verdict == "open":
        return percent(known.probability(card, holder), lang)
    return say(lang, f"deduce.{verdict}")


def _summary(known: Knowledge, lang: str) -> Iterator[str]:
    deck, envelopes = known.notes.deck, known.envelopes()
    yield say(lang, "deduce.deals", count=known.deals)
    key = "deduce.envelopes" if len(envelopes) <= MOST_ENVELOPES else "deduce.many_envelopes"
    yield say(lang, key, count=len(envelopes))
    for trio in sorted(envelopes, key=lambda trio: -envelopes[trio])[:MOST_ENVELOPES]:
        share = percent(Fraction(envelopes[trio], known.deals), lang)
        yield f"{share:>7}  " + ", ".join(clipped(deck.label(card, lang)) for card in trio)
    if known.deals > 1:
        yield "\n" + textwrap.fill(say(lang, "common.equally_likely"), 79)
