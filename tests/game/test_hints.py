"""The coach, once a player could know the answer."""

import re
from dataclasses import replace

import pytest

from cluedose import Game
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.view import notes_of
from cluedose.game.controls import presses
from cluedose.game.hints import hints
from cluedose.game.proofs import proof_by_turns
from cluedose.game.settings import Settings
from cluedose.words import LANGUAGES
from tests.engine.deduction import sat
from tests.engine.rules.games import NAMES
from tests.game.playing import Window, until_known


def could_know(seed, phase, help="none"):
    game = until_known(Game(NAMES[: 3 + seed % 2], seed, short=seed % 3 > 0), phase)
    Settings(help={game.to_act: help}).store(game)
    seat = Window(game=game)
    seat.lift_curtain()
    return seat


def all_that_the_coach_says(seat):
    said = []
    while press := presses(seat, seat.accuse).get("hint" if said else "coach"):
        press()
        said.append(seat.tip.why)
    return said


def proved(view):
    verdicts = sat.verdicts(notes_of(view))
    return tuple(card for card in view.deck.cards if verdicts[card, ENVELOPE] == "has")


@pytest.mark.parametrize("phase", ["start", "arrived", "asked"])
@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_named_or_filled_in_until_the_answer_is_asked_for(seed, phase):
    seat = could_know(seed, phase)
    deck, picks = seat.view.deck, dict(seat.picks)
    said = all_that_the_coach_says(seat)
    assert said[0].say().startswith("You could know it now!") and len(said) > 1
    for lang in LANGUAGES:
        heard = " ".join(words.say(lang) for words in said).lower()
        assert [card for card in deck.cards if deck.name(card).say(lang).lower() in heard] == []
    seat.begin_accusation()
    assert seat.picks == picks
    seat.go_back()
    presses(seat, seat.accuse)["answer"]()
    assert all(deck.name(card).say() in seat.tip.why.say() for card in proved(seat.view))
    assert not {"coach", "hint", "answer"} & presses(seat, seat.accuse).keys()
    if phase != "arrived":
        seat.begin_accusation()
        assert tuple(seat.picks.values()) == proved(seat.view)


@pytest.mark.parametrize("seed", range(4))
def test_the_turns_that_the_hints_point_to_are_enough_to_prove_the_answer(seed):
    view = could_know(seed, "start").view
    told = " ".join(hint.say() for hint in hints(view, proved(view), {}))
    cited = set(map(int, re.findall(r"\d+", told)))
    turn, kept = 0, []
    for event in view.events:
        turn = getattr(event, "turn", turn)
        if turn in cited:
            kept.append(event)
    assert cited and proved(replace(view, events=tuple(kept))) == proved(view)


def test_the_hints_begin_from_the_players_own_notepad():
    _, only = all_that_the_coach_says(could_know(0, "start", "certain"))
    assert only.say().startswith("It is all in your notepad")
    seat = could_know(0, "start")
    suspect, weapon, _ = proved(seat.view)
    for card in (suspect, suspect, weapon):  # a tick, and a cross
        seat.tap((card, ENVELOPE))
    said = [words.say() for words in all_that_the_coach_says(seat)]
    assert said[1].startswith("Weapons: one of your marks")
    assert not any(words.startswith("Suspects") for words in said)


def test_past_the_work_limit_a_proof_says_what_is_left_out_and_the_coach_still_hints(monkeypatch):
    seat = could_know(0, "start")
    box = proved(seat.view)[0], ENVELOPE
    assert "left out" not in str(proof_by_turns(seat.view, *box, "en"))
    for module in ("proofs", "hints"):
        monkeypatch.setattr(f"cluedose.game.{module}.WorkLimit", lambda: WorkLimit(0))
    told = str(proof_by_turns(seat.view, *box, "en"))
    assert re.search(r"fits [^.]*turns? \d[^.]*was checked. The steps are left out", told)
    assert "every deal that fits" in all_that_the_coach_says(seat)[-1].say()


def test_there_is_no_answer_to_ask_for_before_it_can_be_known():
    seat = Window(game=Game(NAMES[:3], 1))
    seat.lift_curtain()
    (tip,) = all_that_the_coach_says(seat)
    seat.ask_for_answer()
    assert seat.tip.why is tip and "answer" not in presses(seat, seat.accuse)
