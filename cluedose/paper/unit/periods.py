"""What each period of the unit is made of."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from string import ascii_lowercase

from cluedose.engine.clue_words import tell_clue
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import SMALL
from cluedose.lessons.beliefs import Belief
from cluedose.lessons.questions import logic
from cluedose.lessons.questions.base import Answer, Question
from cluedose.lessons.questions.script import questions_in
from cluedose.paper.worksheets import Order
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import Phrase, say

DECK = SMALL.themed("cake")
VERSIONS = "AB"  # of the page of cases: one for each pupil in a pair

Lettered = Mapping[str, Question]


@dataclass(frozen=True)
class Period:
    number: int
    lesson: int  # the one on screen that goes with it
    minutes: Mapping[str, int]
    beliefs: Sequence[Belief]  # those to look for
    sheet: Lettered
    ticket: Lettered
    cases: Mapping[str, tuple[Puzzle, ...]]  # by version

    def words(self, key: str) -> Phrase:
        return Phrase(f"unit.period.{self.number}.{key}")

    @property
    def parts(self) -> Mapping[str, Lettered]:
        return {"sheet": self.sheet, "ticket": self.ticket}

    def title(self, lang: str) -> str:
        return say(lang, "unit.title_of_period", number=self.number, name=self.words("name"))


def periods(lang: str) -> list[Period]:
    book = tomllib.loads((files(__package__) / "periods.toml").read_text(encoding="utf-8"))
    parts = {key: say(lang, f"cases.{key}") for key in ("cy_showed_nothing", "nobody_has")}
    parts |= {"cards": book["cards"], "full_hand": say(lang, "unit.sheet.full_hand")}

    def lettered(text: str) -> Lettered:
        return dict(zip(ascii_lowercase, questions_in(text.format_map(parts)), strict=False))

    found = []
    for number, entry in enumerate(book["period"], 1):
        code, level = entry["code"], entry["level"]
        order = Order(code, level, len(VERSIONS), DECK, per_sheet=2, vary_answers=True)
        cases = dict(zip(VERSIONS, order.sheets(), strict=True))
        sheet, ticket = lettered(entry["sheet"]), lettered(entry["ticket"])
        found.append(
            Period(
                number, entry["lesson"], entry["minutes"], entry["beliefs"], sheet, ticket, cases
            )
        )
    return found


def prompt_on_paper(question: Question) -> Phrase:
    """Paper has no cards to tap, so "what is in the envelope?" is asked another way."""
    return Phrase("unit.sheet.solve") if isinstance(question, logic.Solve) else question.prompt


def boxes(question: Question, lang: str) -> dict[str, str]:
    """What can be ticked: each answer's key and words."""
    if isinstance(question, logic.Claim | logic.Solve):
        keys = ("has", "lacks", "open") if isinstance(question, logic.Claim) else ("has", "lacks")
        return {key: say(lang, f"unit.answer.{key}") for key in keys}
    return {key: said(label, lang) for row in question.rows for key, label, _ in row}


def as_ticked(question: Question, answer: Answer, lang: str) -> str:
    """The words of the boxes that give this answer on paper, or the number to write."""
    if isinstance(question, logic.Solve):
        answer = ("lacks",) if answer == ("open",) else ("has",)
    words = boxes(question, lang)
    return ", ".join(words.get(key, key) for key in answer)


def clues_in_words(notes: Notes, lang: str) -> list[str]:
    return [tell_clue(line.entry, notes).say(lang) for line in notes.lines]


def said(words: Phrase | str, lang: str) -> str:
    return words if isinstance(words, str) else words.say(lang)
