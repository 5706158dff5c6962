"""What each period of the unit is made of."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import chain
from typing import Any, cast

from cluedose.engine.notes.entries import Notes, Suggestion, quoted
from cluedose.engine.rules.cards import SMALL, Deck, Trio
from cluedose.lessons.beliefs import Belief
from cluedose.lessons.questions.base import Question
from cluedose.lessons.questions.script import questions_in
from cluedose.paper.cases import cases_of
from cluedose.paper.exercises import ExerciseSheet
from cluedose.paper.worksheets import Order
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import Phrase, say

VERSIONS = "AB"  # of the page of cases: one for each pupil in a pair
REASONS = {  # for the steps of the inspector's proofs
    "cy_showed": "cases.cy_showed",
    "cy_showed_nothing": "cases.cy_showed_nothing",
    "nobody_has": "cases.nobody_has",
    "full_hand": "unit.sheet.full_hand",
    "one_place": "cases.one_place",
}


@dataclass(frozen=True)
class Period:
    number: int
    lesson: int  # the one on screen that goes with it
    deck: Deck  # its nine cards
    minutes: Mapping[str, int]
    beliefs: Sequence[Belief]  # those to look for
    sheet: ExerciseSheet
    ticket: ExerciseSheet
    cases: Mapping[str, tuple[Puzzle, ...]]  # by version

    def words(self, key: str) -> Phrase:
        return Phrase(f"unit.period.{self.number}.{key}", **slots_of(self.deck))

    @property
    def parts(self) -> dict[str, dict[str, Question]]:
        """The questions of the sheet and of the ticket, by their letters."""
        return {"sheet": _lettered(self.sheet), "ticket": _lettered(self.ticket)}

    def solutions(self, version: str, lang: str) -> str:
        trios = (case.solution for case in self.cases[version])
        return "  /  ".join(", ".join(self.deck.label(c, lang) for c in trio) for trio in trios)


def periods(lang: str, theme: str) -> list[Period]:
    book = tomllib.loads((files(__package__) / "periods.toml").read_text(encoding="utf-8"))
    return [_period(n, entry, lang, theme) for n, entry in enumerate(book["period"], 1)]


def slots_of(deck: Deck) -> dict[str, object]:
    """Return what the unit's sentences may name: the story, the kinds, and suspect1 to room3."""
    slots: dict[str, object] = {"story": deck.story.opening, "kinds": deck.kind_names()}
    return slots | {slot: deck.name(card) for slot, card in _cards_by_slot(deck).items()}


def _period(number: int, entry: Mapping[str, Any], lang: str, theme: str) -> Period:
    deck = Deck(tuple(entry["suspects"]), tuple(entry["weapons"]), tuple(entry["rooms"]), theme)
    filled = {name: say(lang, key) for name, key in REASONS.items()}
    filled |= {slot: quoted(deck.label(card)) for slot, card in _cards_by_slot(deck).items()}
    *deck_lines, _players = Notes(deck, (), ()).heading()
    filled["cards"] = "\n".join([*deck_lines, "me: Ada"])
    sheet, ticket = (
        cases_of(questions_in(entry[part].format_map(filled))) for part in ("sheet", "ticket")
    )
    name = Phrase(f"unit.period.{number}.name")
    title = say(lang, "unit.title_of_period", number=number, name=name)
    remember = say(lang, f"unit.period.{number}.remember", **slots_of(deck))
    order = Order(
        entry["code"], entry["level"], len(VERSIONS), SMALL, per_sheet=2, vary_answers=True
    )
    cases = {}
    for version, puzzles in zip(VERSIONS, order.sheets(), strict=True):
        cases[version] = tuple(_with_cards(puzzle, deck) for puzzle in puzzles)
    return Period(
        number,
        entry["lesson"],
        deck,
        entry["minutes"],
        entry["beliefs"],
        ExerciseSheet(title, sheet, remark=remember),
        ExerciseSheet(say(lang, "unit.sheet.ticket", number=number), ticket),
        cases,
    )


def _cards_by_slot(deck: Deck) -> dict[str, str]:
    slots: dict[str, str] = {}
    for kind, cards in deck.kinds.items():
        slots |= {f"{kind}{number}": card for number, card in enumerate(cards, 1)}
    return slots


def _with_cards(puzzle: Puzzle, deck: Deck) -> Puzzle:
    """Return a puzzle of the 9-card deck with another nine cards in their places."""
    new = dict(zip(SMALL.cards, deck.cards, strict=True))
    lines = []
    for line in puzzle.notes.lines:
        changes: dict[str, Any] = {"cards": tuple(new[card] for card in line.entry.cards)}
        if isinstance(line.entry, Suggestion) and line.entry.shown:
            changes["shown"] = new[line.entry.shown]
        lines.append(replace(line, entry=replace(line.entry, **changes)))
    notes = replace(puzzle.notes, deck=deck, lines=tuple(lines))
    return replace(puzzle, notes=notes, solution=cast(Trio, tuple(map(new.get, puzzle.solution))))


def _lettered(sheet: ExerciseSheet) -> dict[str, Question]:
    questions = chain.from_iterable(case.questions for case in sheet.cases)
    pairs = zip(chain.from_iterable(sheet.labels()), questions, strict=True)
    return {label: question for label, question in pairs if isinstance(question, Question)}
