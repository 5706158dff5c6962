from math import prod

import pytest

from cluedose import CluedoseError, Game, bot, envelopes_left
from cluedose.engine.rules.actions import End
from cluedose.engine.rules.events import Showed
from cluedose.engine.rules.game import replay
from cluedose.engine.rules.view import notes_of
from cluedose.game.review import Review
from cluedose.words import LANGUAGES
from tests.bots.stories import RIGHT, round_to_ada, story, visit
from tests.engine.deduction.sat import satisfiable
from tests.engine.rules.games import NAMES, SOLUTION, WRONG, now, play, played_out


def verdict(game, player):
    found = Review(game).findings(player)
    assert len({found.verdict.say(lang) for lang in LANGUAGES}) == len(LANGUAGES)
    return found.verdict.key.removeprefix("review.verdict."), found.turn


def fitting(notes):
    """How many envelopes a SAT solver finds."""
    return sum(
        satisfiable(notes, [(card, "envelope", True) for card in trio])
        for trio in notes.deck.trios
        if not set(trio) & set(notes.lines[0].entry.cards)
    )


@pytest.fixture(scope="module")
def game():
    return played_out(Game(NAMES[:4], 2, equal_hands=True), [bot("notepad")] * 4)


def test_a_game_that_is_not_over_cannot_be_reviewed():
    with pytest.raises(CluedoseError):
        Review(story())


def test_every_turn_is_told_with_the_card_that_was_shown(game):
    turns = Review(game).turns
    assert len(turns) == 1 + game.view(None).turn
    for position, action in replay(game):
        view = position.view(None)
        if action and action.kind == "show":
            assert Showed(view.to_act, view.on_turn, action.card) in turns[view.turn].events
        if action == End():
            assert turns[view.turn].view.places == view.places
            assert turns[view.turn].view.on_turn == view.on_turn


def test_the_remaining_envelopes_are_those_that_a_sat_solver_finds_after_each_turn(game):
    remaining = Review(game).remaining("Bo")
    assert remaining == sorted(remaining, reverse=True)
    checked = set()
    for position, action in replay(game):
        view = position.view("Bo")
        if action == End() and view.turn % 7 == 0:
            assert remaining[view.turn] == fitting(notes_of(view))
            checked.add(remaining[view.turn])
    assert len(checked) > 2


def test_could_have_known_is_the_turn_on_which_a_logician_would_have_accused(game):
    review, first = Review(game), {}
    for position, action in replay(game):
        if action and bot("logician").choose(now(position)).kind == "accuse":
            first.setdefault(position.to_act, now(position).turn)
    assert first and min(first.values()) < game.view(None).turn
    for player, turn in first.items():
        found = review.findings(player)
        assert found.turn == turn
        assert {found.known.explain(card).verdict for card in review.dealt["envelope"]} == {"has"}


def test_an_accusation_as_soon_as_it_is_certain_is_praised():
    assert verdict(play(visit(story(), *SOLUTION), RIGHT), "Ada") == ("at_once", 1)


def test_a_late_accusation_is_told_when_it_could_have_come():
    game = play(round_to_ada(visit(story(), *SOLUTION)), RIGHT)
    assert verdict(game, "Ada") == ("could_have", 1)


def test_guesses_are_called_guesses_and_the_winning_one_teaches_the_others_nothing():
    game = play(story(), WRONG, RIGHT)
    assert verdict(game, "Ada") == ("unlucky", None)
    assert verdict(game, "Bo") == ("lucky", None)
    assert verdict(game, "Cy") == ("not_yet", None)
    # Cy holds one suspect, two weapons and three rooms. Ada's guess named one of the rooms.
    assert Review(game).remaining("Cy") == [5 * 4 * 6] * 3


def test_a_player_who_knew_but_whose_turn_never_came_is_told_so():
    game = story()
    play(visit(game, *SOLUTION), End())  # only Ada, or the envelope, can have these
    play(visit(game, *SOLUTION), RIGHT)
    assert verdict(game, "Cy") == ("too_late", 2)


def test_the_curve_of_envelopes_can_be_called_but_only_for_a_finished_game():
    game = Game(["Ada", "Bo"], 1, short=True)
    for wrong in (game, game.view("Ada")):
        with pytest.raises(CluedoseError, match=r"over|finished"):
            envelopes_left(wrong)
    kinds, hand = game.view(None).deck.kinds.values(), set(game.view("Ada").hand)
    curve = envelopes_left(played_out(game, [bot("logician")] * 2))["Ada"]
    assert curve[0] == prod(len(set(cards) - hand) for cards in kinds)
    assert len(curve) == game.view(None).turn + 1 and curve == sorted(curve, reverse=True)


def test_a_game_that_nobody_wins_can_be_reviewed():
    game = play(story(), WRONG, WRONG, WRONG)
    assert [turn.view.on_turn for turn in Review(game).turns[1:]] == ["Ada", "Bo", "Cy"]
    assert verdict(game, "Cy") == ("unlucky", None)


def test_asking_again_about_a_card_already_seen_is_the_question_to_improve():
    game = round_to_ada(visit(story(), "red", "rope", "hall", "red"))
    found = Review(play(visit(game, "red", "dagger", "kitchen", "red"), RIGHT)).findings("Ada")
    assert (found.best.turn, found.best.question.cards) == (1, ("red", "rope", "hall"))
    assert (found.to_improve.turn, found.to_improve.stale) == (4, ("red",))
    assert found.to_improve.question.bits == 0 < found.to_improve.best.bits
    assert found.to_improve.best.cards[2] == "kitchen"


def test_a_good_question_needs_no_improving_and_silence_is_not_judged():
    review = Review(play(visit(story(), *SOLUTION), RIGHT))
    assert review.findings("Ada").best.turn == 1
    assert review.findings("Ada").to_improve is None
    assert (review.findings("Bo").best, review.findings("Bo").to_improve) == (None, None)
