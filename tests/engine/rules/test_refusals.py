"""What is not allowed is refused with a reason, and changes nothing."""

import numpy as np
import pytest

from cluedose import CluedoseError, Game, IllegalAction, Rules
from cluedose.engine.rules.actions import Accuse, End, Move, Passage, Roll, Show, Suggest
from cluedose.words import catalogue
from tests.engine.rules.games import SOLUTION, arrive, ask, now, play, staged


def rolled(pips, **places):
    return play(staged([pips], **places), Roll())


ROPE = Suggest("red", "rope", "kitchen")
CASES = {
    "over": (play(staged(), Accuse(*SOLUTION)), Roll()),
    "not_an_action": (staged(), "roll"),
    "show_first": (ask(staged(), "red", "rope", "hall"), End()),
    "not_held": (ask(staged(), "red", "rope", "hall"), Show("rope")),
    "not_asked_for": (ask(staged(), "red", "rope", "hall"), Show("green")),
    "nobody_asked": (staged(), Show("plum")),
    "move_first": (rolled(2), End()),
    "one_of_each": (staged(), Accuse("rope", "red", "hall")),
    "accuse_when": (arrive(staged(), "hall"), Accuse(*SOLUTION)),
    "once_a_turn": (ask(staged(), "plum", "rope", "kitchen"), ROPE),
    "not_in_a_room": (staged(), ROPE),
    "this_room": (arrive(staged(), "hall"), ROPE),
    "arrive_first": (staged(plum="kitchen"), ROPE),
    "already_moved": (arrive(staged(), "kitchen"), Passage()),
    "no_passage": (staged(plum="hall"), Passage()),
    "take_the_passage": (staged(plum="kitchen", blue=(1, 2)), Roll()),
    "accuse_where": (Game(["Ada", "Bo"], rules=Rules(accuse_in_room=True)), Accuse(*SOLUTION)),
    "roll_first": (staged(), Move((2, 1))),
    "must_move": (staged(), End()),
    "same_place": (rolled(6, plum="ballroom"), Move("ballroom")),
    "stairs": (rolled(1, plum=(3, 3)), Move((3, 4))),
    "whole_room": (rolled(1, plum=(1, 2)), Move((1, 1))),
    "nowhere": (rolled(1), Move("garden")),
    "square_taken": (rolled(1, plum=(2, 4)), Move((1, 4))),
    "door_blocked": (rolled(2, plum=(2, 2), blue=(1, 2)), Move("kitchen")),
    "way_blocked": (rolled(2, plum=(2, 2), blue=(2, 1)), Move((2, 0))),
    "too_far": (rolled(1), Move("hall")),
    "whole_roll": (rolled(2), Move((2, 1))),
}


@pytest.mark.parametrize("reason", CASES)
def test_an_illegal_action_says_why_and_changes_nothing(reason):
    game, action = CASES[reason]
    before = game.save(), now(game)
    with pytest.raises(IllegalAction) as refused:
        game.play(action)
    assert refused.value.phrase.key == f"refusal.{reason}"
    assert "None" not in refused.value.say("en") + refused.value.say("sv")
    assert (game.save(), now(game)) == before


def test_every_reason_has_a_case():
    reasons = {key.split(".")[1] for key in catalogue("en") if key.startswith("refusal.")}
    of_the_session = {"moved_on", "not_your_turn"}  # tested in tests/game
    assert reasons == {*CASES, "no_peeking", *of_the_session}


@pytest.mark.parametrize(
    "rubbish",
    [None, Roll, np.zeros(3), Move([2, 1]), Move({}), Show([]), Suggest([], None, 1)],
    ids=repr,
)
def test_rubbish_is_refused_in_every_phase(rubbish):
    for game, _ in CASES.values():
        with pytest.raises(IllegalAction):
            game.play(rubbish)


def test_a_square_made_of_numpy_numbers_is_saved_like_any_other():
    game = play(Game(["Ada", "Bo"], 1), Roll())
    square = next(move.to for move in now(game).legal_actions if isinstance(move.to, tuple))
    game.play(Move(tuple(np.array(square))))
    assert now(Game.load(game.save())).place == square


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (["Ada"], {}, "2 to 6 players"),
        (list("abcdefg"), {}, "2 to 6 players"),
        ("Ada", {}, "2 to 6 players"),
        (4, {}, "list of names"),
        (["Ada", " "], {}, "needs a name"),
        (["Ada", None], {}, "needs a name"),
        (["Ada", "x" * 300], {}, "too long"),
        (["Ada", "Envelope"], {}, "already means something"),
        (["Ada", "INGEN"], {}, "already means something"),
        (["Åsa", "a\u030asa"], {}, "Two players are called"),
        (["Ada", "Bo"], {"pawns": ["red"]}, "one pawn for each"),
        (["Ada", "Bo"], {"pawns": ["red", "red"]}, "have chosen Colonel Red"),
        (["Ada", "Bo"], {"pawns": ["red", "pink"]}, "no pawn called"),
        (["Ada", "Bo"], {"theme": "space"}, "space"),
    ],
)
def test_a_table_that_cannot_play_is_refused(players, options, words):
    with pytest.raises(CluedoseError, match=words):
        Game(players, **options)


def test_a_view_of_a_stranger_is_refused():
    with pytest.raises(CluedoseError, match="The players are Ada, Bo and Cy"):
        staged().view("Di")
