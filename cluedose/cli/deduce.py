"""`cluedose deduce FILE`: the table of who can have which card."""

import argparse
import json
import textwrap
from collections.abc import Iterator

from cluedose.cli.notes_file import add_file, knowledge_of, text_of, told_in_full
from cluedose.engine.deduction.clashes import find_clash
from cluedose.engine.deduction.cnf import dimacs
from cluedose.engine.deduction.deduce import may_fit
from cluedose.engine.deduction.envelopes import envelopes_left
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.reading import Understood, line_by_line, read
from cluedose.engine.notes.text import clipped
from cluedose.reports.terminal import text_table
from cluedose.words import percent, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    add_file(parser).add_argument(
        "--dimacs", action="store_true", help=say(lang, "deduce.help.dimacs")
    )
    parser.add_argument("--lines", action="store_true", help=say(lang, "deduce.help.lines"))


def run(args: argparse.Namespace) -> int:
    text = text_of(args.file)
    if args.lines:
        _print_lines(line_by_line(text), args.lang, args.json)
        read(text)  # A line in doubt has been shown, and is refused.
        return 0
    if args.dimacs:
        # A solver is also for notes that clash, or that are too much to count.
        print(dimacs(notes := read(text)))
        if not may_fit(notes):
            raise told_in_full(notes, find_clash(notes), text, args.lang)
        return 0
    known = knowledge_of(text, args.lang)
    if args.json:
        print(json.dumps(known.as_dict()))
    else:
        print(_table(known, args.lang), "", *_summary(known, args.lang), sep="\n")
    return 0


def _print_lines(lines: list[Understood], lang: str, as_json: bool) -> None:
    if as_json:
        rows = [line._asdict() | {"meaning": line.meaning.say(lang)} for line in lines]
        print(json.dumps({"lines": rows}))
        return
    for number, text, meaning, doubtful in lines:
        print(f"{number:>5}  {clipped(text.strip(), 200)}")
        print(f"{'!' if doubtful else '=':>8} {clipped(meaning.say(lang), 2000)}")


def _table(known: Knowledge, lang: str) -> str:
    deck, holders = known.notes.deck, known.notes.holders
    rows = [["", *(clipped(known.notes.label(name, lang), 16) for name in holders)]]
    for kind, cards in deck.kinds.items():
        rows.append([deck.kind_name(kind).say(lang, "many")])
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
