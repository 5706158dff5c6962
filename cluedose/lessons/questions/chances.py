"""Questions about how likely something is, and what a suggestion or a match is worth."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Self, cast

from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.deduction.clues import Clue, clues_in
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Entry, Holding, Notes, Suggestion
from cluedose.engine.notes.reading import find_card
from cluedose.engine.rules.cards import ENVELOPE, Trio
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import (
    AboutFact,
    AboutNotes,
    Answer,
    AnswerOption,
    Example,
    HintStage,
    Question,
    Reply,
    card_option,
    card_rows,
    cards_in,
    deal_where,
    example,
    fact_words,
    opposite,
    options,
    staged,
    stated,
    trio_words,
)
from cluedose.lessons.questions.numbers import Figure, read_share
from cluedose.matches.results import wilson
from cluedose.words import Listing, Phrase


class ChanceQuestion(AboutFact):
    """What share of the deals makes this true?"""

    kind = "chance"
    form = "number"
    about_chance = True

    def __init__(self, notes: Notes, fact: Fact) -> None:
        super().__init__(notes, fact)
        self.prompt = Phrase("exercise.chance.ask", fact=fact_words(self.deck, fact))

    def judge(self, answer: Answer) -> Reply:
        said, slack = read_share(answer[0]) or (None, Fraction(0))
        if said is None or said > 1:
            return Reply(None, [Phrase("exercise.chance.unreadable")])
        share = _share(self.known, self.fact)
        if abs(said - share) <= slack:
            return Reply(True, [_counted(self.known, self.fact)])
        words = [Phrase(f"exercise.chance.{'higher' if share > said else 'lower'}")]
        if self.notes.lines and abs(said - _share(_before(self.notes), self.fact)) <= slack:
            words.insert(0, Phrase("exercise.chance.as_before"))
        overlooked = self.fact if share > said else opposite(self.fact)
        return Reply(False, words, example(self.notes, overlooked))

    def solve(self) -> Answer:
        return (str(_share(self.known, self.fact)),)

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged("exercise.chance", deals=self.known.deals)


class Change(AboutFact):
    """Does the last clue make this less likely, more likely, or neither?"""

    kind = "change"
    about_chance = True
    topic = "exercise.change"

    def __init__(self, notes: Notes, fact: Fact) -> None:
        super().__init__(notes, fact)
        if not notes.lines:
            raise CluedoseError("exercise.script.needs_a_clue")
        self.before, self.after = _before(notes), self.known
        self.prompt = Phrase(
            "exercise.change.ask", fact=fact_words(self.deck, fact), number=len(notes.lines)
        )
        self.rows = [options("exercise.change", "lower", "same", "higher")]

    def judge(self, answer: Answer) -> Reply:
        old, new = _share(self.before, self.fact), _share(self.after, self.fact)
        if answer == ("same" if new == old else "higher" if new > old else "lower",):
            went = Phrase(f"{self.topic}.went", old=Figure(old), new=Figure(new))
            return Reply(True, [went, _counted(self.after, self.fact)])
        if answer == ("lower",) and new == old:
            return Reply(False, [Phrase("exercise.change.still")], example(self.notes, self.fact))
        gone = opposite(self.fact) if new > old else self.fact
        deals = _struck_out(self.after.notes, gone, Phrase(f"{self.topic}.deal"))
        return Reply(False, [Phrase(f"{self.topic}.think")], deals)

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged(self.topic, card=self.deck.name(self.fact.card))


class Habit(Change):
    """The one who showed would have shown another card if they could. Is the count still true?"""

    kind = "habit"
    topic = "exercise.habit"

    def __init__(self, notes: Notes, card: str) -> None:
        super().__init__(notes, Fact(card, ENVELOPE, True))
        last = notes.lines[-1].entry
        if not (
            isinstance(last, Suggestion)
            and last.shower
            and last.shown
            and card in set(last.cards) - {last.shown}
            and self.known.verdict(card, last.shower) != "has"
        ):
            raise CluedoseError("exercise.script.needs_a_show")
        self.before = self.known
        self.after = Knowledge(notes.plus(Holding(last.shower, (card,), False)))
        names = {"card": self.deck.name(card), "shown": self.deck.name(last.shown)}
        counted = Figure(self.known.probability(card))
        self.prompt = Phrase("exercise.habit.ask", who=last.shower, counted=counted, **names)

    @classmethod
    def from_words(cls, notes: Notes, words: str) -> Self:
        return cls(notes, find_card(words, notes.deck))


class Likelier(AboutNotes):
    """Which of two cards is more often in the envelope?"""

    kind = "likelier"
    about_chance = True

    def __init__(self, notes: Notes, first: str, second: str) -> None:
        super().__init__(notes)
        self.cards = first, second
        self.prompt = Phrase("exercise.likelier.ask")
        picks = [card_option(self.deck, card) for card in self.cards]
        self.rows = [[*picks, AnswerOption("=", Phrase("exercise.likelier.same"))]]

    @classmethod
    def from_words(cls, notes: Notes, words: str) -> Self:
        cards = cards_in(words, notes)
        if len(cards) != 2 or cards[0] == cards[1]:
            raise CluedoseError("exercise.script.two_cards")
        return cls(notes, *cards)

    def subject(self) -> Sequence[object]:
        return sorted(self.cards)

    def judge(self, answer: Answer) -> Reply:
        low, high = sorted(self.cards, key=self.known.count)
        if answer == ("=" if self.known.count(low) == self.known.count(high) else high,):
            facts = (Fact(card, ENVELOPE, True) for card in self.cards)
            return Reply(True, [_counted(self.known, fact) for fact in facts])
        if self.known.count(low) == self.known.count(high):
            return Reply(False, [Phrase("exercise.likelier.look_again")])
        deals = _struck_out(self.notes, Fact(low, ENVELOPE, True), Phrase("exercise.change.deal"))
        return Reply(False, [Phrase("exercise.likelier.think")], deals)

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged("exercise.likelier")


class Best(AboutNotes):
    """Which suggestion teaches most: of those given, or of all?"""

    kind = "best"
    about_chance = notepad = True

    def __init__(self, notes: Notes, trios: Sequence[Trio]) -> None:
        super().__init__(notes)
        self.adviser = Adviser(self.known)
        self.trios = trios or self.deck.trios
        self.form = "one" if trios else "each"
        self.prompt = Phrase("exercise.best.ask")
        listed = [AnswerOption(str(n), trio_words(self.deck, trio)) for n, trio in enumerate(trios)]
        self.rows = [listed] if trios else card_rows(self.deck)

    @classmethod
    def from_words(cls, notes: Notes, words: str) -> Self:
        trios = [cards_in(part, notes) for part in words.split(";") if part.strip()]
        if not set(trios) <= set(notes.deck.trios):
            raise CluedoseError("refusal.one_of_each", kinds=notes.deck.kind_names())
        return cls(notes, cast(list[Trio], trios))

    def subject(self) -> Sequence[object]:
        return [", ".join(trio) for trio in self.trios] if self.form == "one" else ()

    @cached_property
    def bits(self) -> dict[Trio, float]:
        return {trio: self.adviser.question(trio).bits for trio in self.trios}

    def judge(self, answer: Answer) -> Reply:
        trio = self.trios[int(answer[0])] if self.form == "one" else cast(Trio, answer)
        close_enough = 1e-6 if self.adviser.exact else 0.02  # or an estimate could decide
        why = self.adviser.question(trio).why
        if self.bits[trio] < max(self.bits.values()) - close_enough:
            return Reply(False, [self._worth(trio), why, Phrase("exercise.best.better")])
        others = [other for other in self.trios if other != trio] if self.form == "one" else []
        return Reply(True, [self._worth(trio), why, *map(self._worth, others)])

    def solve(self) -> Answer:
        best = max(self.trios, key=self.bits.__getitem__)
        return (str(self.trios.index(best)),) if self.form == "one" else best

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        doubtful = (card for card in self.deck.cards if self.known.verdict(card) == "open")
        return staged("exercise.best", cards=Listing(map(self.deck.name, doubtful)))

    def _worth(self, trio: Trio) -> Phrase:
        key = "exercise.best.worth" if self.adviser.exact else "exercise.best.worth_about"
        bits = Figure(self.bits[trio], 2, share=False)
        return Phrase(key, trio=trio_words(self.deck, trio), bits=bits)


class Luck(Question):
    """Could a bot that is no better than its rival have won so often?"""

    kind = "luck"

    def __init__(self, wins: int, games: int) -> None:
        self.wins, self.games = wins, games
        self.low, self.high = wilson(wins, games)
        self.prompt = Phrase("exercise.luck.ask", wins=wins, games=games)
        self.rows = [options("exercise.luck", "better", "open", "worse")]

    def subject(self) -> Sequence[object]:
        return self.wins, self.games

    def judge(self, answer: Answer) -> Reply:
        verdict = "better" if self.low > 0.5 else "worse" if self.high < 0.5 else "open"
        ends = {"low": Figure(self.low), "high": Figure(self.high)}
        words = Phrase(f"exercise.luck.{'inside' if verdict == 'open' else 'outside'}", **ends)
        return Reply(answer == (verdict,), [words])

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged("exercise.luck")


KINDS = (ChanceQuestion, Change, Habit, Likelier, Best)


def _before(notes: Notes) -> Knowledge:
    return Knowledge(notes.only(line.number for line in notes.lines[:-1]))


def _share(known: Knowledge, fact: Fact) -> Fraction:
    share = known.probability(fact.card, fact.holder)
    return share if fact.has else 1 - share


def _counted(known: Knowledge, fact: Fact) -> Phrase:
    share = _share(known, fact)
    return Phrase(
        "exercise.chance.counted",
        fact=fact_words(known.notes.deck, fact),
        some=int(share * known.deals),
        deals=known.deals,
        fraction=share,
        share=Figure(share),
    )


def _struck_out(notes: Notes, fact: Fact, caption: Phrase) -> list[Example]:
    """Return a deal in which the fact holds, and which fitted until the last clue came."""
    for clue in (clue for line in notes.lines[-1:] for clue in clues_in(line, notes)):
        for denial in _denials(clue):
            if deal := deal_where(_before(notes).notes, stated(fact), denial):
                return [Example(deal, fact.card, caption)]
    return []


def _denials(clue: Clue) -> list[Entry]:
    """Return each way in which a clue could be false."""
    if clue.has in ("some", "not all"):
        return [Holding(clue.holder, clue.cards, clue.has == "not all")]
    if not clue.holder:  # face-up cards: no line can say that they are not
        return []
    return [Holding(clue.holder, (card,), clue.has == "none") for card in clue.cards]
