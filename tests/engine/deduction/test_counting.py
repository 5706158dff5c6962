"""The counter against brute force, a SAT solver, arithmetic and published answers."""

from collections import Counter
from math import factorial, prod

import pytest

from cluedose.engine.deduction import counting
from cluedose.engine.deduction.counting import card_by_card, hand_by_hand
from cluedose.engine.deduction.counting.card_by_card import CardByCard
from cluedose.engine.deduction.counting.hand_by_hand import HandByHand
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.rules.cards import ENVELOPE, SMALL
from cluedose.errors import CluedoseError
from tests.engine.deduction import sat
from tests.engine.deduction.positions import deck_of, random_notes, told_notes, with_slip


@pytest.fixture(
    params=["card by card", "with cards alike", "hand by hand", "hand by hand in blocks"]
)
def each_method(request, monkeypatch):
    def tally(position, work=None):
        if "card" in request.param or not position.open:
            return CardByCard(position, 10**9)
        return HandByHand(position)

    monkeypatch.setattr(counting, "tally", tally)
    if request.param.endswith("alike"):
        monkeypatch.setattr(card_by_card, "FEW_STEPS", 0)
    if request.param.endswith("blocks"):
        monkeypatch.setattr(hand_by_hand, "BLOCK", 6)
        monkeypatch.setattr(hand_by_hand, "MOST_CARDS_AT_ONCE", 8)


def small_positions():
    for seed in range(60):
        deck = (SMALL, deck_of(2, 3, 4), deck_of(1, 4, 4))[seed % 3]
        players, turns = 2 + seed % 4, 2 + seed % 7
        notes = random_notes(seed, players, turns, deck, seed % 5 < 2, seed % 7 < 3, extras=True)
        yield with_slip(notes, seed) if seed % 4 == 0 else notes
    for seed in range(18):
        notes = told_notes(seed, 2, 3 + seed % 6, SMALL, seed % 4 == 0, face_down=seed % 3)
        yield with_slip(notes, seed) if seed % 5 == 0 else notes


@pytest.fixture(scope="module")
def brute_force():
    return [(notes, list(sat.every_deal(notes))) for notes in small_positions()]


def table(known):
    notes = known.notes
    return {(c, h): known.count(c, h) for c in notes.deck.cards for h in notes.holders}


def test_every_count_agrees_with_brute_force(each_method, brute_force):
    assert {bool(deals) for _, deals in brute_force} == {True, False}
    for notes, deals in brute_force:
        known = Knowledge(notes)
        cells = Counter((c, holder) for deal in deals for holder in deal for c in deal[holder])
        assert known.deals == len(deals)
        assert Counter(table(known)) == cells
        assert known.envelopes() == Counter(deal[ENVELOPE] for deal in deals)
        assert counting.fits(notes) == bool(deals)


def test_each_deal_has_exactly_one_number(each_method, brute_force):
    for notes, deals in brute_force:
        if 0 < len(deals) < 400:
            holders = notes.holders
            expected = [
                [
                    next((seat for seat, h in enumerate(holders) if card in deal[h]), len(holders))
                    for card in notes.deck.cards
                ]
                for deal in deals
            ]
            numbered = Knowledge(notes)._numbered(range(len(deals))).tolist()
            assert sorted(numbered) == sorted(expected)


def test_samples_are_uniform():
    known = Knowledge(random_notes(3, 3, 2, SMALL))
    draws = 100 * known.deals
    seen = Counter(tuple(known.sample(seed).values()) for seed in range(draws))
    assert len(seen) == known.deals > 10
    chi_square = sum((count - 100) ** 2 / 100 for count in seen.values())
    assert chi_square < known.deals + 4 * (2 * known.deals) ** 0.5


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("seated", [True, False])
def test_the_full_deck_agrees_with_a_sat_solver(players, seated):
    for seed in range(6):
        notes = random_notes(
            seed, players, 4 + 7 * seed, seated=seated, few_passes=seed == 3, extras=True
        )
        known = Knowledge(notes)
        assert {cell: known.verdict(*cell) for cell in table(known)} == sat.verdicts(notes)
        assert sat.deal_fits(notes, known.sample(seed))
        assert sum(known.envelopes().values()) == known.deals


@pytest.mark.parametrize("seed", range(8))
def test_cards_face_down_and_one_of_agree_with_a_sat_solver(seed):
    notes = told_notes(seed, 2 + seed % 5, 10 + 5 * seed, seated=seed % 3, face_down=1 + seed % 4)
    known = Knowledge(notes)
    assert {cell: known.verdict(*cell) for cell in table(known)} == sat.verdicts(notes)
    assert sat.deal_fits(notes, known.sample(seed))


def test_fits_agrees_with_a_sat_solver():
    answers = Counter()
    for seed in range(200):
        notes = random_notes(
            seed, 2 + seed % 5, 10 + seed % 50, seated=seed % 3 > 0, few_passes=seed % 2
        )
        notes = with_slip(notes, seed)
        answers[counting.fits(notes), sat.satisfiable(notes)] += 1
    assert set(answers) == {(True, True), (False, False)}


def test_fits_counts_when_the_search_gives_up(monkeypatch, brute_force):
    monkeypatch.setattr(counting, "MOST_TRIES", 0)
    assert all(counting.fits(notes) == bool(deals) for notes, deals in brute_force)


@pytest.mark.parametrize("players", [4, 5, 6])
def test_both_methods_agree_on_the_full_deck(players):
    position = Knowledge(random_notes(1, players, 8, few_passes=True))._tally.position
    one, other = CardByCard(position, 10**9), HandByHand(position)
    assert one.deals == other.deals > 1000
    assert Counter(one.cells()) == Counter(other.cells())
    assert Counter(one.envelopes(WorkLimit())) == Counter(other.envelopes(WorkLimit()))


@pytest.mark.parametrize("kinds", [(6, 6, 9), (9, 9, 12), (10, 10, 13)])
def test_a_fresh_deal_has_the_number_that_arithmetic_gives(kinds):
    notes = random_notes(0, 6, 0, deck_of(*kinds), seated=False)
    known = Knowledge(notes)
    expected = prod(kinds) * factorial(sum(kinds) - 3) // prod(map(factorial, notes.sizes))
    assert known.deals == expected
    assert known.count("r0") * kinds[2] == expected
    assert sat.deal_fits(notes, known.sample(1))
    assert (expected > 2**64) == (sum(kinds) >= 30)


def test_a_position_past_the_work_limit_is_refused():
    notes = random_notes(0, 6, 60, deck_of(10, 10, 14), seated=False, few_passes=True)
    with pytest.raises(CluedoseError, match="too many deals to count"):
        Knowledge(notes).count("r0")
