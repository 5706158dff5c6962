from collections import Counter

import pytest

from cluedose import Game, bot
from cluedose.bots.coach import advise
from cluedose.engine.rules.actions import Accuse, End, Move, Roll, Suggest
from cluedose.engine.rules.view import notes_of
from cluedose.words import LANGUAGES
from tests.engine.deduction import sat
from tests.engine.rules.games import NAMES, SOLUTION, ask, now, put, staged, stroll


@pytest.fixture(scope="module")
def tips():
    """Ada does as the coach says, in games of every size."""
    given = []
    for seed in range(10):
        game, rival = Game(NAMES[: 2 + seed % 5], seed), bot("notepad", seed)
        while not game.over:
            view = now(game)
            assert view.turn < 200
            if view.player == "Ada":
                given.append((view, tip := advise(view)))
            game.play(tip.action if view.player == "Ada" else rival.choose(view))
    return given


def test_there_is_a_legal_tip_with_a_reason_for_every_kind_of_decision(tips):
    kinds = Counter(tip.action.kind for _, tip in tips)
    assert set(kinds) == {"roll", "move", "passage", "suggest", "show", "accuse", "end"}
    for view, tip in tips:
        assert tip.action in view.legal_actions
        assert len({tip.why.say(lang) for lang in LANGUAGES}) == len(LANGUAGES)


def test_it_says_to_accuse_exactly_when_the_case_is_proved(tips):
    for view, tip in tips:
        if view.phase == "asked" or tip.action.kind == "accuse":
            verdicts = sat.verdicts(notes_of(view))
            proved = tuple(c for c in view.deck.cards if verdicts[c, "envelope"] == "has")
            assert tip.action == (Accuse(*proved) if len(proved) == 3 else End())


def test_there_is_no_tip_for_a_seat_with_nothing_to_decide():
    game = staged()
    assert advise(game.view("Bo")) is None
    assert advise(game.view(None)) is None


def test_a_player_who_rolled_though_they_knew_is_led_to_an_accusation():
    game = ask(staged(rolls=[1] * 5), *SOLUTION)
    game.play(End())
    stroll(stroll(game))
    put(game, plum=now(game).board.neighbours["kitchen"][0])
    game.play(Roll())
    for action in (Move("kitchen"), Suggest("plum", "candlestick", "kitchen"), Accuse(*SOLUTION)):
        assert advise(now(game)).action == action
        game.play(action)
    assert game.winner == "Ada"


def test_it_says_why_it_sends_a_player_into_a_room_of_their_own():
    game = staged([1], plum=(1, 2))
    game.play(Roll())
    tip = advise(now(game))
    assert tip.action == Move("kitchen")
    assert "the kitchen yourself" in tip.why.say()
