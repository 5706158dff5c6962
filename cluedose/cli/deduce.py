"""`cluedose deduce FILE`: the table of who can have which card."""

import argparse
import json
import textwrap
from collections.abc import Iterator

from cluedose.cli.notes_file import add_file, knowledge_of, text_of
from cluedose.engine.deduction.envelopes import envelopes_left
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.text import clipped
from cluedose.terminal import text_table
from cluedose.words import percent, say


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
    deck, left = known.notes.deck, envelopes_left(known, WorkLimit())
    yield say(lang, "deduce.deals", count=known.deals)
    if left.exact:
        key = "envelopes" if left.number == len(left.likeliest) else "many_envelopes"
    else:
        key = "envelopes_left_out"
    yield say(lang, f"deduce.{key}", count=left.number)
    for trio, chance in left.likeliest:
        names = ", ".join(clipped(deck.label(card, lang)) for card in trio)
        yield f"{percent(chance, lang):>7}  {names}"
    if known.deals > 1:
        yield "\n" + textwrap.fill(say(lang, "common.equally_likely"), 79)
