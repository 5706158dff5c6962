"""What every question has: something to ask, a way to judge, hints and a solution."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple, Self

from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact, Ladder
from cluedose.engine.deduction.ladder.prover import Prover, cut_short
from cluedose.engine.deduction.steps import Step, steps_of
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import Entry, Holding, Line, Notes
from cluedose.engine.notes.reading import find_card, read_entry
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deal, Deck, Trio
from cluedose.errors import CluedoseError
from cluedose.words import Phrase

Answer = tuple[str, ...]  # the keys of the options picked, the text typed, or the code written
Words = Phrase | str
LONGEST_TYPED = 40
LONGEST_PROGRAM = 6000  # characters of a pupil's code that are kept with one try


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
    tells: bool = False  # It gives the answer away, and so counts as the solution.


class ReplyTable(NamedTuple):
    """A truth table, a puzzle's squares or the like, with the boxes that matter picked out."""

    rows: Sequence[Sequence[Words]]
    lit: Set[tuple[int, int]] = frozenset()  # rows and columns, counted from 0
    has_heading: bool = False
    block: int = 0  # the side of a Sudoku's blocks


@dataclass(frozen=True)
class Reply:
    right: bool | None  # None when there was nothing to judge
    words: Sequence[Words] = ()
    examples: Sequence[Example] = ()
    proof: Sequence[Step] = ()
    envelopes: bool = False  # show which are left
    code: str = ""
    printed: str = ""  # by the pupil's own code
    is_step: bool = False  # a good move in a proof that is not finished
    table: ReplyTable | None = None


class Question:
    """`form` says how it is answered: by one option, one in each row, some, a number, and so on."""

    kind = ""  # It is part of the id, so it never changes.
    repeats = 0  # how often its exercise has asked the very same before
    form: Literal["one", "each", "some", "number", "formula", "proof", "code"] = "one"
    prompt: Phrase
    rows: Sequence[Sequence[AnswerOption]] = ()
    instead: AnswerOption | None = None  # one more answer, beside those in the rows
    steps: Sequence[Phrase] = ()  # somebody's reasoning, shown with the clues
    notes: Notes | None = None
    setting: Sequence[Phrase] = ()  # what is known, in a question that has no notes
    changed_clues: Sequence[int] = ()  # against the twin that was asked just before
    case = 0  # questions about the same case share a notepad
    notepad = False
    about_chance = False
    written = ""  # the pupil's code, if that is how it is answered
    longest_typed = LONGEST_TYPED
    has_solution = True  # A teacher's own model solution is not in the pupil's copy.

    @property
    def is_typed(self) -> bool:
        return self.form in ("number", "formula")

    @cached_property
    def id(self) -> str:
        """The name that answers are filed under."""
        return short_hash(f"{self.asked_for()}\n{self.repeats}")

    def asked_for(self) -> str:
        """Return the kind, the subject and the clues, without any wording.

        The language, the story, a card's label and a step's reason are all wording.
        """
        parts = [self.kind, *map(str, self.subject())]
        if self.notes:
            deck = replace(self.notes.deck, theme=STANDARD.theme, labels=())
            parts.append(replace(self.notes, deck=deck).text())
        return "\n".join(parts)

    def subject(self) -> Sequence[object]:
        """Return what tells this question from others of its kind about the same clues."""
        return ()

    def judge(self, answer: Answer) -> Reply:
        raise NotImplementedError

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        """Return the hints, the gentlest first, for a pupil whose notepad has these marks."""
        raise NotImplementedError

    def solve(self) -> Answer:
        """Return a right answer. Where one option is to be picked, the judge finds it."""
        return next((key,) for key, _, _ in self.rows[0] if self.judge((key,)).right)

    def solution(self) -> Reply:
        return self.judge(self.solve())

    def accepts(self, answer: Answer) -> bool:
        """Return whether this is an answer at all, be it right or wrong."""
        keys = [[option.key for option in row] for row in self.rows]
        if self.instead and answer == (self.instead.key,):
            return True
        match self.form:
            case "number" | "formula":
                return len(answer) == 1 and len(answer[0]) <= self.longest_typed
            case "code":
                return len(answer) == 1 and len(answer[0]) <= LONGEST_PROGRAM
            case "some":
                return bool(answer) and set(answer) <= set(keys[0])
            case _:
                whole = len(answer) == len(keys)
                return whole and all(key in row for key, row in zip(answer, keys, strict=True))


class AboutNotes(Question):
    """A question that a line of notes can ask. Its word there is `exercise.verb.KIND`."""

    notes: Notes

    def __init__(self, notes: Notes) -> None:
        self.notes, self.deck = notes, notes.deck

    @classmethod
    def from_words(cls, notes: Notes, words: str) -> Self:
        """Make the question from the words after its verb. By default there may be none."""
        if words:
            raise CluedoseError("exercise.script.nothing_more")
        return cls(notes)

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge(self.notes)

    def _first_step(self) -> list[Phrase]:
        """Return where to look and which rule to use, for a pupil who sees no way on."""
        return [stage.words for stage in self.hints(())[:2]]


class AboutFact(AboutNotes):
    """A question about one claim, such as "Bo has rope"."""

    def __init__(self, notes: Notes, fact: Fact) -> None:
        super().__init__(notes)
        self.fact = fact

    @classmethod
    def from_words(cls, notes: Notes, words: str) -> Self:
        return cls(notes, fact_in(words, notes))

    def subject(self) -> Sequence[object]:
        return self.fact


def short_hash(text: str) -> str:
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:20]


def fact_in(words: str, notes: Notes) -> Fact:
    """Read a claim as a line of notes. A card alone is said to be in the envelope."""
    try:
        return Fact(find_card(words.strip(), notes.deck), ENVELOPE, True)
    except CluedoseError:
        if len(words.split()) == 1:
            raise
    match read_entry(words, notes):
        case Holding(holder, (card,), has):
            return Fact(card, holder, has)
    raise CluedoseError("exercise.script.not_a_claim")


def cards_in(words: str, notes: Notes) -> tuple[str, ...]:
    return tuple(find_card(word.strip(), notes.deck) for word in words.split(","))


def numbered(notes: Notes) -> Notes:
    """Return the notes with their lines numbered from 1, as clues are."""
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
    """Return whether the fact follows from the notes, which it does if no deal is against it."""
    return not fits(notes.plus(stated(opposite(fact))))


@lru_cache(maxsize=512)  # a whole class asks for the same ones
def deal_where(notes: Notes, *more: Entry) -> Deal | None:
    known = Knowledge(notes.plus(*more))
    return known.sample() if known.deals else None


def example(notes: Notes, fact: Fact) -> list[Example]:
    """Return a deal that fits the notes and makes the fact true, if there is one."""
    deal = deal_where(notes, stated(fact))
    return [Example(deal, fact.card)] if deal else []


@lru_cache(maxsize=128)
def proof_of(notes: Notes, *facts: Fact) -> tuple[Step, ...]:
    """Return the steps to facts that follow. Past the work limit, each is proved by counting."""
    ladder = Ladder(notes, WorkLimit())
    goals = [ladder.pack([fact]) for fact in facts]
    try:
        chain = Prover(ladder).prove(goals)
    except TooHard:
        chain = [counted for goal in goals for counted in cut_short(ladder, goal)]
    return steps_of(ladder, chain, "clue")
