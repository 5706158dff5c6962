import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

from cluedose import CluedoseError, deduce
from cluedose.engine.notes.entries import Accusation, Suggestion
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD
from cluedose.puzzles.puzzle import LEVELS, puzzle
from cluedose.words import LANGUAGES
from tests.engine.deduction.positions import deck_of
from tests.engine.deduction.sat import satisfiable, who_passed
from tests.engine.deduction.test_proofs import Judge

PINNED = Path(__file__).parents[1] / "samples" / "puzzle-codes.json"
DECKS = {9: SMALL, 21: STANDARD}
CASES = [
    (f"test {n}", level, deck) for deck in DECKS.values() for level in LEVELS for n in range(4)
]


def by_hand(notes, level, supposed=()):
    """The ladder again, written plainly: the facts that a level reaches, or None on a clash."""
    cards, players, holders = set(notes.deck.cards), notes.players, notes.holders
    has, lacks = {holder: set() for holder in holders}, {holder: set() for holder in holders}
    for card, holder, held in supposed:
        (has if held else lacks)[holder].add(card)
    hand, *turns = (line.entry for line in notes.lines)
    has[notes.me] |= set(hand.cards)
    lacks[notes.me] |= cards - set(hand.cards)
    asked = [turn for turn in turns if isinstance(turn, Suggestion)]
    for turn in asked:
        if turn.shown:
            has[turn.shower].add(turn.shown)
        for passer in who_passed(players, turn) if level >= 2 else ():
            lacks[passer] |= set(turn.cards)

    before = None
    while before != (before := [len(known) for known in (*has.values(), *lacks.values())]):
        for holder in holders:
            others = [other for other in holders if other != holder]
            lacks[holder] |= {card for other in others for card in has[other]}
            if level >= (2 if holder == ENVELOPE else 3):
                has[holder] |= cards.intersection(*(lacks[other] for other in others))
        for kind in map(set, notes.deck.kinds.values()):
            if len(left := kind - lacks[ENVELOPE]) <= 1:
                has[ENVELOPE] |= left or kind
            for card in kind & has[ENVELOPE] if level >= 2 else ():
                lacks[ENVELOPE] |= kind - {card}
        for player, size in zip(players, notes.sizes, strict=True):
            groups = [set(turn.cards) - lacks[player] for turn in asked if turn.shower == player]
            if level >= 3:
                has[player] |= {card for group in groups if len(group) == 1 for card in group}
            if level >= 4:
                room = size - len(has[player])
                if room < 0 or len(cards - lacks[player]) < size or not all(groups):
                    return None
                if len(cards - lacks[player]) == size:
                    has[player] |= cards - lacks[player]
                unmet = [group for group in groups if not group & has[player]]
                for family in combinations(unmet, size - min(size, len(has[player]))):
                    if len(used := set().union(*family)) == sum(map(len, family)):
                        lacks[player] |= cards - used - has[player]
        for turn in turns if level == 5 else ():
            if isinstance(turn, Accusation) and len(left := set(turn.cards) - has[ENVELOPE]) <= 1:
                lacks[ENVELOPE] |= left or set(turn.cards)
    return None if any(has[holder] & lacks[holder] for holder in holders) else has


def solves(case, level):
    notes = case.notes
    facts = [
        (card, holder, has)
        for card in notes.deck.cards
        for holder in notes.holders
        for has in (True, False)
    ]
    proved = [
        (card, holder, not has)
        for card, holder, has in (facts if level == 5 else ())
        if by_hand(notes, level, [(card, holder, has)]) is None
    ]
    return by_hand(notes, level, proved)[ENVELOPE] == set(case.solution)


@pytest.mark.parametrize(("code", "level", "deck"), CASES)
def test_one_answer_no_spare_clue_and_just_that_level(code, level, deck):
    case = puzzle(code, level, deck)
    notes, other = case.notes, Accusation("Bo", case.solution, False)
    numbers = {line.number for line in notes.lines}
    assert satisfiable(notes) and not satisfiable(notes.plus(other))
    assert all(satisfiable(notes.only(numbers - {number}).plus(other)) for number in numbers)
    assert solves(case, level) and (level == 1 or not solves(case, level - 1))
    assert len(numbers) <= (11 if deck is STANDARD else 6)
    assert list(deduce(notes.text()).envelopes()) == [case.solution]


@pytest.mark.parametrize(("code", "level", "deck"), CASES)
def test_the_turns_could_have_happened_and_the_solution_is_worked(code, level, deck):
    case = puzzle(code, level, deck)
    _, *turns = (line.entry for line in case.notes.lines)
    assert all(isinstance(turn, Suggestion) for turn in turns[:-1])
    for turn in turns:
        if isinstance(turn, Suggestion):
            assert bool(turn.shown) == (bool(turn.shower) and "Ada" in (turn.asker, turn.shower))
    assert max(step.level for step in case.steps) == level
    assert set(case.goal) <= {fact for step in case.steps for fact in step.facts}
    judge = Judge(case.notes)
    for index, step in enumerate(case.steps):
        judge.check_one(
            step, {fact for at in step.uses for fact in case.steps[at].facts}, case.steps[:index]
        )
    assert all(clue.say(lang).endswith(".") for clue in case.clues for lang in LANGUAGES)


@pytest.mark.parametrize("sample", json.loads(PINNED.read_text(encoding="utf-8")))
def test_a_code_gives_the_puzzle_that_it_always_gave(sample):
    case = puzzle(sample["code"], sample["level"], DECKS[sample["cards"]])
    assert case.notes.text().splitlines() == sample["notes"]
    assert list(case.solution) == sample["solution"]


def test_the_order_of_sets_plays_no_part():
    command = [sys.executable, "-m", "cluedose", "puzzle", "owl", "--level", "5", "--json"]
    for seed in "12":
        printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed})
        assert json.loads(printed)["notes"] == puzzle("owl", 5).notes.text()


def test_case_spacing_and_theme_change_nothing_but_names():
    assert puzzle("  RÄV\t7 ", 3) == puzzle("ra\u0308v 7", 3) != puzzle("rav 7", 3)
    manor, cake = puzzle("owl", 2), puzzle("owl", 2, STANDARD.themed("cake"))
    assert (cake.notes.lines, cake.solution) == (manor.notes.lines, manor.solution)
    assert list(map(str, cake.clues)) != list(map(str, manor.clues))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((" ", 1), "needs a code"),
        (("x" * 101, 1), "too long"),
        (("a\x00b", 1), "cannot be written"),
        (("owl", 0), "no level 0"),
        (("owl", True), "no level"),
        (("owl", 1, deck_of(2, 2, 2)), "9-card deck"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(CluedoseError, match=cause):
        puzzle(*arguments)
