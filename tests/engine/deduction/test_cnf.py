"""The clauses that are handed out, solved by CaDiCaL and compared with brute force."""

import pytest
from pysat.solvers import Cadical153

from cluedose import CluedoseError, deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.rules.cards import SMALL
from tests.engine.deduction.positions import random_notes, told_notes, with_slip
from tests.engine.deduction.sat import every_deal


def solutions(known):
    """The deal of every solution. One that helper variables allow in two ways comes twice."""
    with Cadical153(bootstrap_with=known.clauses()) as solver:
        for model in solver.enum_models():
            yield {
                holder: tuple(card for card in known.cards if known.variable(card, holder) in model)
                for holder in known.holders
            }


@pytest.mark.parametrize("seed", range(24))
def test_each_deal_that_fits_is_exactly_one_solution(seed):
    if seed % 2:
        notes = told_notes(seed, 2, 7, SMALL, seed % 4 == 1, face_down=seed % 3)
    else:
        notes = random_notes(seed, 2 + seed % 3, 6, SMALL, seated=seed % 4, extras=True)
    notes = with_slip(notes, seed) if seed % 5 == 0 else notes
    assert sorted(map(str, solutions(Knowledge(notes)))) == sorted(map(str, every_deal(notes)))


@pytest.mark.parametrize("players", range(2, 7))
def test_the_solver_agrees_with_the_table_on_the_full_deck(players):
    known = Knowledge(random_notes(players, players, 20, extras=True))
    with Cadical153(bootstrap_with=known.clauses()) as solver:
        for card, counts in known.as_dict()["cards"].items():
            for holder, count in counts.items():
                box = known.variable(card, holder)
                assert solver.solve([box]) == (count > 0)
                assert solver.solve([-box]) == (count < known.deals)


def test_variables_take_everyday_names_and_refuse_others():
    known = deduce("players: Ada, Bo")
    assert known.variable("Knife", "bo") == known.variable("dagger", "Bo")
    with pytest.raises(CluedoseError, match="rpoe"):
        known.variable("rpoe")


def test_changing_what_was_handed_out_changes_nothing():
    known = deduce("players: Ada, Bo")
    known.as_dict()["cards"]["rope"]["Bo"] = 0
    known.clauses()[0].clear()
    assert known.count("rope", "Bo") and all(known.clauses())
