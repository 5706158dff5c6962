"""What learners get wrong, and what a pupil who thinks so would answer.

Most false beliefs are a way of misreading a clue. The engine then reasons on from the misreading.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, get_args

from cluedose.engine.deduction.clues import clues
from cluedose.engine.deduction.deduce import may_fit
from cluedose.engine.deduction.knowledge import Knowledge, Verdict
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.work import TooHard
from cluedose.engine.marks import mark_of
from cluedose.engine.notes.entries import Holding, Notes, OneOf, Suggestion, clockwise_from
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.lessons import case
from cluedose.lessons.questions.base import Answer, Question
from cluedose.lessons.questions.chances import ChanceQuestion, Change, Habit, Likelier
from cluedose.lessons.questions.logic import Claim, Slip, Solve
from cluedose.lessons.questions.numbers import Envelopes, read_count, read_share
from cluedose.words import Listing, Phrase

# Their words are in beliefs.toml, and their cases in cases.toml.
Belief = Literal[
    "clears_all",
    "nobody_showed",
    "empty_pass",
    "equally_likely",
    "never_asked",
    "no_bluff",
    "count_is_chance",
    "guess_is_proof",
]
BELIEFS: tuple[Belief, ...] = get_args(Belief)


def belief_words(belief: Belief) -> Phrase:
    """Return the belief in words, such as "a shown card clears all three"."""
    return Phrase(f"beliefs.{belief}.thinks")


def question_to_ask(belief: Belief) -> Phrase:
    return Phrase(f"beliefs.{belief}.ask")


def case_to_project(belief: Belief) -> str:
    """Return a case with one question, which a pupil with the belief gets wrong."""
    return case("belief " + belief.replace("_", " "))


def fitting(question: Question, answer: Answer) -> list[Belief]:
    """Return the beliefs that lead to this wrong answer."""
    return [b for b in BELIEFS if any(_same(question, answer, a) for a in led_to(b, question))]


def diagnosis_words(question: Question, answer: Answer) -> Phrase:
    """Return what the teacher reads beside a wrong answer: which beliefs fit it, if any."""
    found = fitting(question, answer)
    key = "fits" if len(found) == 1 else "fits_several" if found else "fits_none"
    each = (Phrase("beliefs.that", belief=belief_words(belief)) for belief in found)
    return Phrase(f"beliefs.{key}", beliefs=Listing(each, "or"))


def wrong_answers(belief: Belief, question: Question) -> tuple[Answer, ...]:
    """Return the wrong answers that the belief leads to. For most questions there are none."""
    if question.notes is None:
        return ()
    try:
        answers = list(_answers(belief, question, _Believer(belief, question.notes)))
    except TooHard:  # a misread case can be harder to count than the true one
        return ()
    return tuple(answer for answer in answers if answer != _right(question))


led_to = lru_cache(maxsize=2048)(wrong_answers)  # for the questions that a whole class shares


@lru_cache(maxsize=512)
def _right(question: Question) -> Answer:
    return question.solve()


def _answers(belief: Belief, question: Question, pupil: "_Believer") -> Iterator[Answer]:
    match question:
        case Claim(fact=fact):
            yield (pupil.verdict(fact),)
        case Slip(facts=facts):
            doubted = (str(n) for n, fact in enumerate(facts, 1) if not pupil.accepts(fact))
            yield (next(doubted, "none"),)
        case Solve():
            left: list[Answer] = [*pupil.known.envelopes()]
            named: list[Answer] = [h.cards for h in pupil.jumps if h.has and len(h.cards) == 3]
            if named or len(left) == 1 or belief == "guess_is_proof":
                yield from named or left
            else:
                yield ("open",)
        case Envelopes():
            yield (str(len(pupil.known.envelopes())),)
        case ChanceQuestion(fact=fact):
            yield (str(pupil.chance(fact)),)
        case Habit():
            if belief == "count_is_chance":
                yield ("same",)
        case Change(fact=fact):
            old, new = _Believer(belief, question.before.notes).chance(fact), pupil.chance(fact)
            yield ("same" if new == old else "higher" if new > old else "lower",)
        case Likelier(cards=(first, second)):
            one, other = (pupil.chance(Fact(card, ENVELOPE, True)) for card in (first, second))
            yield ("=" if one == other else first if one > other else second,)


def _same(question: Question, given: Answer, expected: Answer) -> bool:
    if isinstance(question, ChanceQuestion):
        said = read_share(given[0])
        return said is not None and abs(said[0] - Fraction(expected[0])) <= said[1]
    if isinstance(question, Envelopes):
        return read_count(given[0]) == int(expected[0])
    return given == expected


class _Believer:
    """A pupil who has one false belief, and otherwise reasons perfectly."""

    def __init__(self, belief: Belief, notes: Notes) -> None:
        self._belief = belief
        self.jumps = list(_jumps(belief, notes))
        notes = _without_passes(notes) if belief == "empty_pass" else notes
        for jump in reversed(self.jumps):  # of two that clash, the later is fresh in mind
            for card in jump.cards:
                if may_fit(more := notes.plus(replace(jump, cards=(card,)))):
                    notes = more
        self.known = _knowledge(notes)

    def verdict(self, fact: Fact) -> Verdict:
        for jump in reversed(self.jumps):
            if jump.holder == fact.holder and fact.card in jump.cards:
                return "has" if jump.has else "lacks"
        verdict = self.known.verdict(fact.card, fact.holder)
        return "has" if verdict == "open" and self._belief == "guess_is_proof" else verdict

    def accepts(self, fact: Fact) -> bool:
        if self._belief == "guess_is_proof":
            return self.known.verdict(fact.card, fact.holder) != mark_of(not fact.has)
        return self.verdict(fact) == mark_of(fact.has)

    def chance(self, fact: Fact) -> Fraction:
        known, (card, holder, has) = self.known, fact
        share = known.probability(card, holder)
        if self._belief == "equally_likely" and 0 < share < 1:
            kind = next(cards for cards in known.notes.deck.kinds.values() if card in cards)
            cards, places = (kind, [holder]) if holder == ENVELOPE else ([card], known.holders)
            share = Fraction(1, sum(bool(known.count(c, p)) for c in cards for p in places))
        return share if has else 1 - share


_knowledge = lru_cache(maxsize=16)(Knowledge)  # most beliefs leave most notes as they are


def _jumps(belief: Belief, notes: Notes) -> Iterator[Holding]:
    """Yield the conclusions that the pupil jumps to. Nobody doubts a card that they have seen."""
    seen = {card for clue in clues(notes) if clue.has == "all" for card in clue.cards}
    for turn in (line.entry for line in notes.lines if isinstance(line.entry, Suggestion)):
        after = clockwise_from(notes.players, turn.asker)[len(notes.passers(turn)) + 1 :]
        holders = {
            "clears_all": [ENVELOPE] if turn.shower else [],
            "nobody_showed": [] if turn.shower else [ENVELOPE],
            "never_asked": after,
            "no_bluff": [turn.asker],
        }
        cards = tuple(card for card in turn.cards if card not in seen)
        for holder in holders.get(belief, ()):
            if cards and holder != notes.me:
                yield Holding(holder, cards, belief == "nobody_showed")


def _without_passes(notes: Notes) -> Notes:
    lines = []
    for line in notes.lines:
        match line.entry:
            case Suggestion(_, cards, str(shower), shown):
                told = Holding(shower, (shown,), True) if shown else OneOf(shower, cards)
                lines.append(replace(line, entry=told))
            case Suggestion():
                pass
            case _:
                lines.append(line)
    return replace(notes, lines=tuple(lines))
