"""Proofs that pupils build, judged against a list of every deal."""

import random
from itertools import product

import pytest

from cluedose import CluedoseError
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.rules.cards import SMALL
from cluedose.lessons import case, deals, exercise
from cluedose.lessons.questions.proof_moves import OwnProof, ProofMove, laying_out, written
from cluedose.lessons.questions.proving import Finish, Prove
from cluedose.lessons.questions.script import notes_in, questions_in
from cluedose.puzzles.puzzle import puzzle
from cluedose.words import LANGUAGES
from tests import user

TABLE = """suspects: blue, red, green
weapons: candlestick, rope, wrench
rooms: kitchen, library, hall
players: Ada, Bo, Cy
me: Ada
hand: red, kitchen
"""
CHAIN = f"""{TABLE}Ada suggests green, rope, kitchen; Cy shows rope
Bo suggests red, wrench, kitchen; Cy shows
"""


def holds(fact, world):
    return (fact.card in world[fact.holder]) == fact.has


def every_fact(notes):
    return [Fact(*box) for box in product(notes.deck.cards, notes.holders, (True, False))]


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_every_claim_can_be_settled_and_only_the_true_ones_by_a_proof(level):
    supposed = 0
    for code in "abc":
        notes = puzzle(code, level, SMALL).notes
        worlds = deals(notes.text())
        for fact in set(every_fact(notes)) - set(OwnProof.blank(notes).marks):
            question = Prove(notes, fact)
            answer = question.solve()
            assert question.accepts(answer) and question.judge(answer).right, fact
            proof, _ = question.progress(answer)
            truths = {holds(fact, world) for world in worlds}
            assert len(proof.deals) == (0 if truths == {True} else len(truths))
            assert all({h: set(c) for h, c in deal.items()} in worlds for deal in proof.deals)
            supposed += any(move.startswith("suppose") for move in answer)
            assert Finish(notes, fact).judge(answer[-1:]).right
    assert supposed or level < 5


@pytest.mark.parametrize("seed", range(4))
def test_random_moves_are_accepted_only_if_true_of_every_deal_and_refused_with_a_deal(seed):
    chance, notes = random.Random(seed), puzzle(str(seed), 5, SMALL).notes
    question = Prove(notes, puzzle(str(seed), 5, SMALL).goal[0])
    worlds, good, verdicts = deals(notes.text()), (), set()
    for _ in range(250):
        proof, _ = question.progress(good)
        kind = chance.choice(["step"] * 12 + ["suppose", "clash", "clash", "back"])
        clues = tuple(line.number for line in notes.lines if chance.random() < 0.7)
        uses = tuple(mark for mark in proof.marks if chance.random() < 0.7)
        gives = chance.choice(every_fact(notes)) if kind in ("step", "suppose") else None
        answer = (*good, written(ProofMove(kind, clues, uses, gives), notes))
        if not question.accepts(answer):
            continue
        reply = question.judge(answer)
        verdicts.add((reply.right, reply.is_step))
        if reply.right is False:
            (deal,) = (example.deal for example in reply.examples)
            assert {h: set(c) for h, c in deal.items()} in deals(notes.only(clues).text())
            assert all(holds(fact, deal) for fact in uses) and not (gives and holds(gives, deal))
        proof, good = question.progress(answer)
        possible = [world for world in worlds if all(holds(f, world) for f in proof.supposed)]
        assert all(holds(mark, world) for mark in proof.marks for world in possible)
        assert all(holds(mark, world) for mark in proof.proved for world in worlds)
        good = () if reply.right else good
    assert verdicts >= {(False, False), (None, True), (None, False)}


def test_a_laid_out_deal_passes_just_when_it_fits_and_goes_against_the_claim():
    (question,) = questions_in(CHAIN + "? prove Bo has hall")
    fitting, passed = deals(CHAIN), 0
    for world in deals(TABLE):
        reply = question.judge((written(laying_out(world), question.notes),))
        assert reply.is_step == (world in fitting and "hall" not in world["Bo"])
        assert (reply.right is False) == (world not in fitting)
        passed += reply.is_step
    assert passed


def tap(screen, card, holder):
    (box,) = (c for c in user.controls(screen, "cd-box") if c.message == [card, holder])
    user.click(box)


def tap_clue(screen, number):
    user.click(next(c for c in user.controls(screen, "cd-lesson-case") if c.message == number))


def test_a_pupil_is_told_to_split_a_leap_and_goes_on_after_a_reload():
    text = CHAIN + "? prove candlestick"
    screen = exercise(text)
    for number in (1, 2, 3):
        tap_clue(screen, number)
    tap(screen, "candlestick", "envelope")
    user.press(screen, "✓ The candlestick is in the envelope.")
    assert "several steps at once" in user.words(screen)
    tap(screen, "hall", "Bo")
    user.press(screen, "✓ Bo has the hall.")
    assert "does not follow" in user.words(screen) and "cd-proof-deal" in user.html(screen)
    tap(screen, "wrench", "Cy")
    user.press(screen, "✓ Cy has the wrench.")
    screen = exercise(text)
    assert "Cy has the wrench. Two ruled out" in user.words(screen, "cd-lesson-case")
    tap_clue(screen, 2)
    tap(screen, "wrench", "envelope")
    tap(screen, "candlestick", "envelope")
    user.press(screen, "✓ The candlestick is in the envelope.")
    assert "That proves it" in user.words(screen) and screen.passed
    assert [tried.verdict for tried in screen.session.record.tries] == [
        *("remark", "wrong", "step", "right")
    ]


def test_what_cannot_be_known_takes_two_deals():
    screen = exercise(CHAIN + "? bevisa hallen", "sv")
    user.press(screen, "Det går inte att bevisa")
    user.press(screen, "Kolla")
    assert "Bo ska ha 2 kort, och du har lagt 0" in user.words(screen)
    for world in sorted(deals(CHAIN), key=lambda world: "hall" in world["envelope"]):
        assert not screen.passed
        for holder in ("Bo", "Cy", "envelope"):
            for card in world[holder]:
                tap(screen, card, holder)
        user.press(screen, "Kolla")
    assert screen.passed and "går det inte att veta" in user.words(screen)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_solution_of_each_proof_in_the_lesson_can_be_shown(lang):
    screen = exercise(case("your proofs"), lang)
    for number, question in enumerate(screen.session.questions):
        screen.do(screen.session.go_to, number)
        screen.do(screen.session.hint)
        screen.do(screen.session.give_up)
        assert question.is_done(screen.session.draft.proof)
    assert not screen.passed


@pytest.mark.parametrize("move", ["", "step", "step:9::5", "step:::999", "deal::1,2:", "clash:::"])
def test_a_move_that_no_screen_makes_is_no_answer(move):
    assert not Prove(notes_in(CHAIN), Fact("hall", "Bo", True)).accepts((move,))


def test_a_claim_in_plain_sight_is_refused_with_its_line():
    with pytest.raises(CluedoseError, match=r"9.*needs no proof"):
        exercise(CHAIN + "? prove Ada has red")
