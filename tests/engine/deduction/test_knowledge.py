"""The public face of the counter, from text."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from cluedose import CluedoseError, deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Holding

CASES = Path(__file__).parents[4] / "shared" / "cases"
OPENING = "players: Ada, Bo, Cy\nme: Ada\nhand: plum, blue, dagger, revolver, hall, dining room\n"


@pytest.mark.skipif(not CASES.is_dir(), reason="../shared/cases is absent")
def test_the_games_with_known_answers_match_cell_by_cell():
    cases = sorted(CASES.glob("*.txt"))
    assert cases
    for case in cases:
        known = deduce(case.read_text(encoding="utf-8"))
        expected = json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))
        holders, cards = known.notes.holders, known.notes.deck.cards
        table = {card: {holder: known.count(card, holder) for holder in holders} for card in cards}
        assert (known.deals, table) == (expected["deals"], expected["cards"]), case.name


def test_an_opening_hand():
    known = deduce(OPENING)
    assert known.deals == 4 * 4 * 7 * 924  # envelopes, times 6 of the 12 other cards for Bo
    assert known.probability("red", "envelope") == Fraction(1, 4)
    assert set(known.envelopes().values()) == {924}
    assert [known.verdict("plum", holder) for holder in ("Ada", "Bo")] == ["has", "lacks"]
    assert known.sample(1) == known.sample(1) != known.sample(2)


def test_everyday_names_are_understood():
    known = deduce(OPENING)
    assert known.count("Knife", "ada") == known.deals
    assert known.probability("överste Röd", "kuvertet") == Fraction(1, 4)


@pytest.mark.parametrize("cell", [("ropp", "Bo"), ("rope", "Bob"), (None, "Bo"), (["rope"], 3)])
def test_an_unknown_card_or_holder_is_refused(cell):
    for ask in ("count", "probability", "verdict", "explain"):
        with pytest.raises(CluedoseError):
            getattr(deduce(OPENING), ask)(*cell)


def test_notes_that_no_deal_fits_have_counts_but_no_chances():
    known = Knowledge(deduce(OPENING).notes.plus(Holding("Bo", ("plum",), True)))
    assert (known.deals, known.count("plum", "Bo"), known.envelopes()) == (0, 0, {})
    for ask in (known.probability, known.verdict, known.sample):
        with pytest.raises(CluedoseError, match="No deal fits"):
            ask("rope")
