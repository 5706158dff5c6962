"""Each stage stays within its work, gives only what is true, and says what it left out."""

import pickle
from fractions import Fraction

import pytest

from cluedose import Contradiction, deduce
from cluedose.engine.deduction import clashes, counting
from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.deduction.clashes import contradiction, find_clash
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.envelopes import envelopes_left
from cluedose.engine.deduction.hints import next_hint
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.proofs import explain
from cluedose.engine.deduction.repairs import answer_or_card, every_repair, likeliest_repairs
from cluedose.engine.deduction.work import STAGE, TooHard, WorkLimit
from cluedose.engine.notes.entries import Accusation, written
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.chance import Chance
from cluedose.notepad.findings import Findings
from cluedose.words import LANGUAGES
from tests.engine.deduction import sat
from tests.engine.deduction.positions import (
    always_shown,
    deck_of,
    every_accusation,
    last_answer_denied,
    random_notes,
)
from tests.engine.deduction.test_clashes import mended

LIMITS = (0, 3_000, 30_000, 300_000, STAGE)


def none_spare(notes, lines):
    return all(sat.satisfiable(notes.only({*lines} - {line})) for line in lines)


def test_a_part_leaves_the_rest_for_later():
    work = WorkLimit(100)
    with pytest.raises(TooHard), work.part(1 / 4):
        work.spend(20)
        work.spend(20)
    assert work.left == 80


@pytest.mark.parametrize("seed", range(3))
def test_a_clash_is_found_where_the_deals_cannot_be_counted(seed):
    notes = always_shown(seed, 90, deck_of(10, 8, 12))
    with pytest.raises(Contradiction) as caught:
        deduce(notes.text())
    assert not sat.satisfiable(notes.only(caught.value.lines))
    assert none_spare(notes, caught.value.lines)
    assert Findings(notes, None).clash


def test_every_envelope_accused_is_found_and_told_within_one_stage():
    notes = every_accusation(0)
    clash = find_clash(notes)
    accused = [line.number for line in notes.lines if isinstance(line.entry, Accusation)]
    assert (list(clash.lines), clash.minimal) == (accused, True)
    assert "and 314 more cannot all be true. Every possible envelope" in clash.phrase.say()


def test_many_wrong_accusations_agree_with_a_sat_solver():
    answers = set()
    for seed in range(30):
        table = random_notes(seed, 3, 5, deck_of(3, 3, 4), seated=False)
        trios = Chance(seed).shuffled(table.deck.trios)[: 22 + seed // 2]
        notes = table.plus(*(Accusation("Ada", trio, False) for trio in trios))
        answers.add((fits(notes), sat.satisfiable(notes)))
    assert answers == {(True, True), (False, False)}


def test_a_clash_cut_short_still_clashes_and_python_gets_the_least():
    notes, kinds = always_shown(1, 60, deck_of(6, 6, 9)), set()
    for steps in LIMITS:
        clash = find_clash(notes, WorkLimit(steps))
        kinds.add(clash.minimal)
        assert not sat.satisfiable(notes.only(clash.lines))
        assert ("may have no part" in clash.phrase.say()) != clash.minimal
        error = pickle.loads(pickle.dumps(contradiction(notes, clash)))
        assert error.lines <= set(clash.lines) and none_spare(notes, error.lines)
    assert kinds == {True, False}


def test_raising_a_contradiction_looks_for_no_repairs(monkeypatch):
    asked = []
    monkeypatch.setattr(clashes, "every_repair", lambda *args: asked.append(args) or [])
    with pytest.raises(Contradiction) as caught:
        deduce("players: Ada, Bo\nAda has rope\nBo has rope")
    assert not asked
    assert caught.value.repairs == [] and len(asked) == 1


def test_repairs_cut_short_are_true_and_say_so():
    notes = last_answer_denied(0, 6, deck_of(4, 4, 6))
    lines = find_clash(notes).lines
    whole, told = likeliest_repairs(notes, lines, WorkLimit.unlimited()), set()
    assert all(sat.satisfiable(mended(notes, *fix[:2])) for fix in whole.found)
    for steps in (0, 20_000, 160_000, STAGE):
        some = likeliest_repairs(notes, lines, WorkLimit(steps))
        found, every = ({fix[:2] for fix in repairs.found} for repairs in (some, whole))
        assert found == every if some.complete else found <= every
        assert some == whole or all(some.left_out.say(lang) for lang in LANGUAGES)
        told.add(some.left_out and some.left_out.key)
    assert told == {"clash.repairs_left_out", "clash.order_estimated", None}


def test_the_likeliest_repair_comes_first_with_few_counts(monkeypatch):
    notes = last_answer_denied(0, 6, deck_of(4, 4, 6))
    lines, counts, tally = find_clash(notes).lines, [], counting.tally
    with monkeypatch.context() as patch:
        patch.setattr(counting, "tally", lambda *args: counts.append(args) or tally(*args))
        some = likeliest_repairs(notes, lines, WorkLimit(160_000), answer_or_card)
    assert some.complete and len(counts) < len(some.found) / 2
    assert (some.found[0].line, written(some.found[0].entry)) == every_repair(notes, lines)[0]


def test_a_large_deck_lists_its_envelopes_for_less_than_its_count():
    known = Knowledge(random_notes(0, 5, 6, deck_of(14, 14, 14)))
    work = WorkLimit()
    left, envelopes = envelopes_left(known, work), known.envelopes()
    assert left.exact and left.number == len(envelopes) > 500
    assert STAGE - work.left < 2 * known._tally.steps_to_count
    assert left.likeliest[0][1] == Fraction(max(envelopes.values()), known.deals)
    for card in known.cards:
        assert sum(n for trio, n in envelopes.items() if card in trio) == known.count(card)


def test_envelopes_cut_short_give_a_true_bound_and_never_hide_a_solution():
    known = Knowledge(random_notes(1, 4, 6))
    left = envelopes_left(known, WorkLimit(0))
    assert not left.exact and not left.likeliest and left.number >= len(known.envelopes())
    solved = deduce("players: Ada, Bo\nenvelope has red, rope, hall")
    assert envelopes_left(solved, WorkLimit(0)) == (1, [(("red", "rope", "hall"), 1)], True)


def test_a_proof_or_hint_cut_short_is_still_true_and_says_so():
    notes = random_notes(4, 4, 45, seated=False, few_passes=True)
    known, told = Knowledge(notes), set()
    cell = next(
        (card, holder)
        for card in known.cards
        for holder in known.holders
        if any(step.rule == "suppose" for step in known.explain(card, holder).steps)
    )
    fact = (*cell, known.verdict(*cell) == "has")
    for steps in LIMITS:
        proof = explain(known, *cell, work=WorkLimit(steps))
        hint = next_hint(known, [], [fact], work=WorkLimit(steps))
        assert sat.follows(notes.only(hint.proof.lines), [], hint.facts[0])
        told.add(cut := "The steps are left out" in str(proof))
        if cut:
            (step,) = proof.steps
            assert step.rule == "counted" and sat.follows(notes.only(step.lines), [], fact)
            assert "Stegen visas inte" in step.say("sv")
        else:
            assert proof == known.explain(*cell)
    assert told == {True, False}
    assert next_hint(known, work=WorkLimit(0)).proof.rule == "counted"


def test_an_open_question_that_is_dear_to_draw_gets_deals_that_were_looked_for(monkeypatch):
    known = Knowledge(random_notes(0, 5, 6, deck_of(14, 14, 14), extras=True))
    card = next(card for card in known.cards if known.verdict(card) == "open")
    monkeypatch.delattr(counting, "tally")
    there, elsewhere = explain(known, card, work=WorkLimit(50_000)).examples
    assert sat.deal_fits(known.notes, there) and sat.deal_fits(known.notes, elsewhere)
    assert card in there[ENVELOPE] and card not in elsewhere[ENVELOPE]


def test_advice_cut_short_rates_the_likeliest_rooms():
    known = Knowledge(random_notes(1, 4, 5))
    adviser = Adviser(known)
    every, some = adviser.rooms(), adviser.rooms(WorkLimit(60_000))
    assert adviser.rooms(WorkLimit()) == every
    assert 0 < len(some) < len(every) and all(room in every for room in some)
    assert max(known.count(room.cards[2]) for room in some) == max(
        map(known.count, known.notes.deck.rooms)
    )
