"""What every question has: something to ask, a way to judge, hints and a solution."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact, Ladder
from cluedose.engine.deduction.ladder.prover import Prover, cut_short
from cluedose.engine.deduction.steps import Step, steps_of
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import Entry, Holding, Line, Notes
from cluedose.engine.rules.cards import ENVELOPE, Deal, Deck, Trio
from cluedose.words import Phrase

Answer = tuple[str, ...]  # the keys of the options picked, or the text typed
Words = Phrase | str
LONGEST_TYPED = 40


class AnswerOption(NamedTuple):
    key: str
    label: Words
    card: str | None = None  # whose picture it wears


class Example(NamedTuple):
    """A deal to look at, with one card picked out."""

    deal: Deal
    card: str | None = None
    caption: Phrase = Phrase("exercise.deal.fits")
    tells_all: bool = False  # it would give the solution away, so it comes folded up


class HintStage(NamedTuple):
    words: Phrase
    marks: tuple[Fact, ...] = ()  # what it has worked out for the notepad


@dataclass(frozen=True)
class Reply:
    right: bool | None  # None when there was nothing to judge
    words: Sequence[Words] = ()
    examples: Sequence[Example] = ()
    proof: Sequence[Step] = ()
    envelopes: bool = False  # show which are left
    code: str = ""
    printed: str = ""  # by the pupil's own code


class Question:
    """`form` says how it is answered: by one option, one in each row, some, a number, or code."""

    form: Literal["one", "each", "some", "number", "code"] = "one"
    prompt: Phrase
    rows: Sequence[Sequence[AnswerOption]] = ()
    instead: AnswerOption | None = None  # one more answer, beside those in the rows
    steps: Sequence[Phrase] = ()  # somebody's reasoning, shown with the clues
    notes: Notes | None = None
    case = 0  # questions about the same case share a notepad
    notepad = False
    about_chance = False

    def judge(self, answer: Answer) -> Reply:
        raise NotImplementedError

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        """From a nudge to nearly all, for a pupil whose notepad has these marks."""
        raise NotImplementedError

    def solve(self) -> Answer:
        """A right answer. Where one option is to be picked, the judge finds it."""
        return next((key,) for key, _, _ in self.rows[0] if self.judge((key,)).right)

    def solution(self) -> Reply:
        return self.judge(self.solve())

    def accepts(self, answer: Answer) -> bool:
        """Whether this is an answer at all, be it right or wrong."""
        keys = [[option.key for option in row] for row in self.rows]
        if self.instead and answer == (self.instead.key,):
            return True
        match self.form:
            case "number":
                return len(answer) == 1 and len(answer[0]) <= LONGEST_TYPED
            case "some":
                return bool(answer) and set(answer) <= set(keys[0])
            case _:
                whole = len(answer) == len(keys)
                return whole and all(key in row for key, row in zip(answer, keys, strict=True))


class AboutNotes(Question):
    notes: Notes

    def __init__(self, notes: Notes) -> None:
        self.notes, self.deck = notes, notes.deck

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge(self.notes)

    def _first_step(self) -> list[Phrase]:
        """Where to look and which rule to use, for one who thinks that nothing can be known."""
        return [stage.words for stage in self.hints(())[:2]]


def numbered(notes: Notes) -> Notes:
    """The same notes with their lines numbered from 1, as clues are."""
    entries = (line.entry for line in notes.lines)
    return replace(notes, lines=tuple(Line(*pair) for pair in enumerate(entries, 1)))


def options(topic: str, *keys: str) -> list[AnswerOption]:
    return [AnswerOption(key, Phrase(f"{topic}.{key}")) for key in keys]


def card_rows(deck: Deck) -> list[list[AnswerOption]]:
    return [[card_option(deck, card) for card in cards] for cards in deck.kinds.values()]


def card_option(deck: Deck, card: str) -> AnswerOption:
    return AnswerOption(card, Phrase("exercise.card", card=deck.name(card)), card)


def trio_words(deck: Deck, trio: Trio) -> Phrase:
    return Phrase("exercise.trio", **deck.names(trio))


def fact_words(deck: Deck, fact: Fact) -> Phrase:
    sides = ("out", "in") if fact.holder == ENVELOPE else ("lacks", "has")
    key = f"proof.plain.{sides[fact.has]}"
    return Phrase(key, who=fact.holder, cards=deck.name(fact.card), count=1)


def staged(topic: str, **slots: object) -> list[HintStage]:
    return [HintStage(Phrase(f"{topic}.hint_{stage}", **slots)) for stage in (1, 2)]


def stated(fact: Fact) -> Holding:
    return Holding(fact.holder, (fact.card,), fact.has)


def opposite(fact: Fact) -> Fact:
    return fact._replace(has=not fact.has)


def proves(notes: Notes, fact: Fact) -> bool:
    """Looking for one deal against it is far less work than drawing an example."""
    return not fits(notes.plus(stated(opposite(fact))))


@lru_cache(maxsize=512)  # a whole class asks for the same ones
def deal_where(notes: Notes, *more: Entry) -> Deal | None:
    known = Knowledge(notes.plus(*more))
    return known.sample() if known.deals else None


def example(notes: Notes, fact: Fact) -> list[Example]:
    """A deal that fits the notes and makes the fact true, if there is one."""
    deal = deal_where(notes, stated(fact))
    return [Example(deal, fact.card)] if deal else []


@lru_cache(maxsize=128)
def proof_of(notes: Notes, *facts: Fact) -> tuple[Step, ...]:
    """The steps to facts that are known to follow. Past the work limit, each is only counted."""
    ladder = Ladder(notes, WorkLimit())
    goals = [ladder.pack([fact]) for fact in facts]
    try:
        chain = Prover(ladder).prove(goals)
    except TooHard:
        chain = [counted for goal in goals for counted in cut_short(ladder, goal)]
    return steps_of(ladder, chain, "clue")
