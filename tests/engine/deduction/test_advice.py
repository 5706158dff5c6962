"""Advice against a plain walk through every deal."""

from collections import Counter, defaultdict
from math import log2

import pytest

from cluedose.engine.deduction import advice
from cluedose.engine.deduction.advice import Adviser, card_to_show, shown_by_me
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Hand, Notes, Suggestion, clockwise_from
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD
from cluedose.errors import CluedoseError
from cluedose.words import LANGUAGES
from tests.engine.deduction import sat
from tests.engine.deduction.positions import deck_of, random_notes, told_notes


def outcomes(notes, deals, trio):
    """answer -> envelope -> chance"""
    found = defaultdict(Counter)
    for deal in deals:
        answers = [None]
        for rival in clockwise_from(notes.players, notes.me):
            if matching := [(rival, card) for card in trio if card in deal[rival]]:
                answers = matching
                break
        for answer in answers:
            found[answer][deal[ENVELOPE]] += 1 / len(answers) / len(deals)
    return found


def doubt(envelopes):
    chances = [weight / envelopes.total() for weight in envelopes.values()]
    return -sum(chance * log2(chance) for chance in chances)


def small_games():
    for seed in range(16):
        deck = (deck_of(3, 3, 4), SMALL)[seed % 2]
        notes = random_notes(seed, 2 + seed % 3, seed % 5, deck, extras=True)
        if seed == 5:  # somebody who has not written down their hand
            notes = notes.only(line.number for line in notes.lines[1:])
        yield notes, list(sat.every_deal(notes))
    for seed in range(4):
        notes = told_notes(seed, 2, seed, SMALL, face_down=1 + seed % 2)
        yield notes, list(sat.every_deal(notes))


def test_bits_and_answers_agree_with_brute_force():
    for notes, deals in small_games():
        adviser = Adviser(Knowledge(notes))
        assert adviser.exact
        before = doubt(Counter(deal[ENVELOPE] for deal in deals))
        for trio in notes.deck.trios:
            found, question = outcomes(notes, deals, trio), adviser.question(trio)
            after = sum(each.total() * doubt(each) for each in found.values())
            assert question.bits == pytest.approx(before - after, abs=1e-7)
            assert question.answers == pytest.approx({a: e.total() for a, e in found.items()})


def test_a_promise_to_learn_holds_for_every_answer():
    reasons = Counter()
    for notes, deals in small_games():
        known = Knowledge(notes)
        for trio in notes.deck.trios:
            why, found = advice.why_ask(known, trio), outcomes(notes, deals, trio)
            reasons[why.key] += 1
            assert all(why.say(lang) for lang in LANGUAGES)
            if "sure_to_learn" in why.key:
                named = [card for card in trio if known.verdict(card) == "open"]
                assert all(str(notes.deck.name(card)) in str(why) for card in named)
                for envelopes in found.values():
                    assert any(len({card in e for e in envelopes}) == 1 for card in named)
            elif why.key.endswith("nothing"):
                assert set(found) == {None}
    assert len(reasons) == 5


def test_the_estimate_is_close_to_trying_every_deal(monkeypatch):
    known = Knowledge(random_notes(2, 3, 1))
    estimate = Adviser(known)
    monkeypatch.setattr(advice, "DEALS_TRIED", known.deals)
    exact = Adviser(known)
    assert exact.exact and not estimate.exact
    assert abs(estimate.bits("hall") - exact.bits("hall")).max() < 0.05
    assert abs(estimate.chances("hall") - exact.chances("hall")).max() < 0.02


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("deck", [STANDARD, deck_of(9, 9, 12)])
def test_rooms_come_best_first(players, deck):
    adviser = Adviser(Knowledge(random_notes(1, players, 5, deck)))
    rooms = adviser.rooms()
    assert sorted(question.cards[2] for question in rooms) == sorted(deck.rooms)
    assert [room.bits for room in rooms] == sorted((room.bits for room in rooms), reverse=True)
    assert rooms[0].bits == max(adviser.question(trio).bits for trio in deck.trios) > 0


def test_an_onlooker_is_told_why_there_is_no_advice():
    with pytest.raises(CluedoseError, match="which player you are"):
        Adviser(Knowledge(random_notes(1, seated=False)))


def test_the_card_to_show_is_one_that_gives_least_away():
    hand = Hand(("plum", "blue", "dagger", "rope", "hall", "study"))
    notes = Notes(STANDARD, ("Ada", "Bo", "Cy"), (6, 6, 6), "Ada").plus(
        hand,
        Suggestion("Cy", ("red", "wrench", "hall"), "Ada", "hall"),
        Suggestion("Cy", ("red", "rope", "lounge"), "Ada", "rope"),
    )
    assert shown_by_me(notes) == {"Bo": (), "Cy": ("hall", "rope")}
    for asker, cards, card, reason in [
        ("Cy", ("plum", "dagger", "hall"), "hall", "again"),
        ("Bo", ("plum", "rope", "study"), "rope", "others_know"),
        ("Bo", ("red", "dagger", "study"), "dagger", "keep_room"),
        ("Bo", ("plum", "dagger", "lounge"), "plum", "any"),
        ("Bo", ("red", "wrench", "study"), "study", "only"),
    ]:
        showing = card_to_show(Knowledge(notes), asker, cards)
        assert (showing.card, showing.why.key) == (card, f"advice.show.{reason}")
        assert all(showing.why.say(lang) for lang in LANGUAGES)
    assert card_to_show(Knowledge(notes), "Bo", ("red", "wrench", "lounge")) is None
