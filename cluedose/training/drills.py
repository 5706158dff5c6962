"""Fresh questions on one skill, in contrasting pairs.

One of a pair catches a pupil who lacks the skill. Its twin differs in one clue, and has another
answer. So half of a set catch, and no button is right in more than half.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple, cast

from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Verdict
from cluedose.engine.deduction.ladder import LEVEL, Fact, Ladder
from cluedose.engine.deduction.ladder.clashes import impossible
from cluedose.engine.notes.entries import Accusation, Entry, Line, Notes, Suggestion
from cluedose.engine.rules.cards import SMALL, Deck, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError
from cluedose.lessons.beliefs import BELIEFS, wrong_answers
from cluedose.lessons.questions.base import AboutNotes, Answer
from cluedose.lessons.questions.chances import Habit, Likelier
from cluedose.lessons.questions.logic import Claim
from cluedose.lessons.questions.proving import Finish, Prove
from cluedose.lessons.questions.script import notes_in
from cluedose.stories import MANOR
from cluedose.training.cases import RECIPES, DeadEnd, ShortCase

DrillKind = Literal["claim", "likelier", "habit", "prove", "finish"]
_KINDS: dict[str, DrillKind] = {"equally_likely": "likelier", "count_is_chance": "habit"}
_PROVED_WITH = ("last_of_kind", "one_of_each", "one_of_three", "one_place_left", "full_hand")
_LEFT_OPEN_BY = ("clears_all", "nobody_showed", "never_asked", "no_bluff")
_MOST_TWINS_TRIED = 12  # for one case, before another is dealt


@dataclass(frozen=True)
class Drill:
    """A question as it is saved. It is in no story and no language, and is told in any."""

    notes: str
    kind: DrillKind
    facts: tuple[Fact, ...]  # the claim, or a fact for each of the two cards to compare

    def question(self, theme: str = MANOR) -> AboutNotes:
        notes = notes_in(self.notes)
        return _question(replace(notes, deck=notes.deck.themed(theme)), self.kind, self.facts)


def drill_of(notes: Notes, kind: DrillKind, *facts: Fact) -> Drill:
    return Drill(replace(notes, deck=notes.deck.themed(MANOR)).text(), kind, facts)


class Pair(NamedTuple):
    catching: Drill
    twin: Drill


def drills(skill: str, count: int, seed: int | str, deck: Deck = SMALL) -> list[Drill]:
    """Return so many questions, no two alike. The two of a pair follow each other.

    >>> [one.question().solve() for one in drills("never_asked", 2, seed=1)]
    [('open',), ('has',)]
    """
    chance, found = Chance("drill", skill, seed, len(deck.cards)), list[Drill]()
    while len(found) < count:
        both = pair(skill, deck, chance)
        if not set(both) & set(found):
            found += chance.shuffled(both) if count - len(found) > 1 else [both.catching]
    return found


def pair(skill: str, deck: Deck, chance: Chance) -> Pair:
    while True:
        with suppress(DeadEnd):
            return _pair(skill, ShortCase(skill, deck.themed(MANOR), chance))


def proof_drill(skill: str, chance: Chance, has_gap: bool) -> Drill:
    """Return a claim to prove in a few steps, or one that takes two deals to settle."""
    while True:
        other = chance.pick(_PROVED_WITH if skill == "prove" else _LEFT_OPEN_BY)
        found = pair(other, SMALL, chance).catching
        (verdict,) = (claim := found.question()).solve()
        fact = found.facts[0]._replace(has=verdict != "lacks")
        is_open = verdict == "open"
        if is_open == (skill == "two_ways") and 2 <= len(Prove(claim.notes, fact).our_moves) <= 4:
            return Drill(found.notes, "finish" if has_gap else "prove", (fact,))


def needs_rule(notes: Notes, fact: Fact, rule: str) -> bool:
    """Return whether the rule settles the box, and the other rules up to its level do not."""
    ladder, level = Ladder(notes), LEVEL[rule]
    either = ladder.pack([fact._replace(has=True), fact._replace(has=False)])
    known = 0
    for inference in ladder.stated:
        if inference.rule != rule and LEVEL[inference.rule] <= level:
            known |= inference.gives
    while new := [one for one in ladder.inferences(known, level) if one.rule != rule]:
        for inference in new:
            known |= inference.gives
    if either & known:
        return False
    if rule == "suppose":
        return impossible(ladder, ladder.spread(known | ladder.pack([fact])))
    return bool(either & ladder.close(level=level))


def _question(notes: Notes, kind: DrillKind, facts: tuple[Fact, ...]) -> AboutNotes:
    if kind == "likelier":
        return Likelier(notes, facts[0].card, facts[1].card)
    if kind == "habit":
        return Habit(notes, facts[0].card)
    return {"claim": Claim, "prove": Prove, "finish": Finish}[kind](notes, facts[0])


def _pair(skill: str, case: ShortCase) -> Pair:
    kind, facts = _KINDS.get(skill, "claim"), [RECIPES[skill](case)]
    if kind == "likelier":
        facts.append(facts[0]._replace(card=case.pick(case.of_its_kind(facts[0].card))))
        facts = case.chance.shuffled(facts)
    wanted_turns = 2 if len(case.deck.cards) > len(SMALL.cards) else 1 + case.chance.below(2)
    if len(case.turns) < wanted_turns:
        case.add_aside()
    notes, asked = case.notes(), tuple(facts)
    question = _asked_of(notes, kind, asked)
    if not (question and case.turns and _catches(skill, question, facts[0])):
        raise DeadEnd
    answer = question.solve()
    twins = _promising(_twins(notes, case.chance), kind, facts[0], answer, case.chance)
    for twin in islice(twins, _MOST_TWINS_TRIED):
        other = _asked_of(twin, kind, asked) if fits(twin) else None
        if other and other.solve() != answer and not _catches(skill, other, facts[0]):
            return Pair(drill_of(notes, kind, *asked), drill_of(twin, kind, *asked))
    raise DeadEnd


def _asked_of(notes: Notes, kind: DrillKind, facts: tuple[Fact, ...]) -> AboutNotes | None:
    with suppress(CluedoseError):  # A question about a habit needs a card that was seen.
        return _question(notes, kind, facts)
    return None


def _catches(skill: str, question: AboutNotes, fact: Fact) -> bool:
    if skill in BELIEFS:
        return bool(wrong_answers(skill, question))
    return needs_rule(question.notes, fact, skill)


def _promising(
    twins: Iterable[Notes], kind: DrillKind, fact: Fact, answer: Answer, chance: Chance
) -> Iterator[Notes]:
    """Yield the twins that are worth a count, by the ladder, which is much quicker.

    Either of the two other answers may be the one wanted, so that all three buttons are in play.
    """
    wanted = chance.pick([one for one in ("has", "lacks", "open") if (one,) != answer])
    second_best = []
    for twin in twins:
        last = twin.lines[-1].entry
        if kind == "habit":  # A habit tells nothing new of a card that the player is known to lack.
            shower = last.shower if isinstance(last, Suggestion) else None
            if shower and _by_ladder(twin, fact._replace(holder=shower)) == "lacks":
                yield twin
        elif (verdict := _by_ladder(twin, fact)) == wanted:
            yield twin
        elif verdict and (verdict,) != answer:
            second_best.append(twin)
    yield from second_best


def _by_ladder(notes: Notes, fact: Fact) -> Verdict | None:
    """Return what the rules say of the fact's box, or None if they find a clash in the notes."""
    ladder = Ladder(notes)
    known, box = ladder.close(), ladder.pack([fact])
    if impossible(ladder, known):
        return None
    return "has" if box & known else "lacks" if ladder.opposite(box) & known else "open"


def _twins(notes: Notes, chance: Chance) -> Iterator[Notes]:
    """Yield the notes with one turn changed: first in who asks or shows, and then in one card."""
    for changes in (_other_players, _other_cards):
        changed = [(line, new) for line in notes.lines for new in changes(line.entry, notes)]
        entries = [line.entry for line in notes.lines]
        for old, entry in chance.shuffled(changed):
            if entry not in entries:
                lines = (Line(old.number, entry) if line is old else line for line in notes.lines)
                yield replace(notes, lines=tuple(lines))


def _other_players(entry: Entry, notes: Notes) -> Iterator[Entry]:
    if not isinstance(entry, Suggestion):
        return
    seats = [(asker, entry.shower) for asker in notes.players]
    seats += [(entry.asker, shower) for shower in (*notes.players, None)]
    for asker, shower in dict.fromkeys(seats):
        is_seen = shower and notes.me in (asker, shower)
        for shown in entry.cards if is_seen else [None]:
            is_one_change = asker == entry.asker or None in (shown, entry.shown)
            if asker != shower and (is_one_change or shown == entry.shown):
                yield Suggestion(asker, entry.cards, shower, shown)


def _other_cards(entry: Entry, notes: Notes) -> Iterator[Entry]:
    if not isinstance(entry, Suggestion | Accusation):
        return
    for old, kind in zip(entry.cards, notes.deck.kinds.values(), strict=True):
        for new in kind:
            cards = cast(Trio, tuple(new if card == old else card for card in entry.cards))
            if isinstance(entry, Suggestion) and entry.shown == old:
                yield replace(entry, cards=cards, shown=new)
            else:
                yield replace(entry, cards=cards)
