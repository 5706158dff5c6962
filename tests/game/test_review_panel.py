"""The review's controller and widgets, without a browser."""

import re

import pytest

from cluedose import Game, bot
from cluedose.game.review import Review
from cluedose.game.review_chart import envelopes_chart
from cluedose.game.review_panel import LookBack, ReviewPanel
from cluedose.widgets.frame import Screen
from cluedose.words import LANGUAGES
from tests.bots.stories import RIGHT, round_to_ada, story, visit
from tests.engine.rules.games import SOLUTION, play, played_out


@pytest.fixture
def game():
    """Ada asks well on turn 1, asks in vain on turn 4, and solves the case on turn 7."""
    game = story()
    for question in (("red", "rope", "hall"), ("red", "dagger", "kitchen")):
        round_to_ada(visit(game, *question, "red"))
    return play(visit(game, *SOLUTION), RIGHT)


def opened(game, lang="en"):
    panel = ReviewPanel(Screen("play", lang, "cd-play"))
    panel.open(game, ())
    panel.paint(lang)
    return panel


def test_it_opens_on_the_deal_for_the_first_person_at_the_table(game):
    look = LookBack(game, ["Cy"])
    assert (look.turn, look.player) == (0, "Cy")


def test_stepping_stops_at_both_ends_and_stray_picks_are_ignored(game):
    look = LookBack(game)
    look.step(-1)
    assert look.turn == 0
    look.step(99)
    look.go_to("rope")
    look.choose("Nobody")
    assert (look.turn, look.player) == (7, "Ada")


def test_a_proof_is_shown_on_its_turn_and_only_for_a_player_who_could_know(game):
    look = LookBack(game)
    look.prove("dagger")
    assert look.proof is None
    look.prove("rope")
    assert (look.turn, look.proof.card, look.proof.verdict) == (7, "rope", "has")
    look.choose("Bo")
    look.prove("rope")
    assert look.proof is None


def test_a_turn_marks_the_cards_named_and_the_card_shown(game):
    panel = opened(game)
    panel.look.step(1)
    panel.paint("en")
    assert re.findall("<u>(.*?)</u>", panel._hands.html) == ["Rope", "Hall", "Named"]
    assert re.findall("<mark>(.*?)</mark>", panel._hands.html) == ["Colonel Red", "Shown"]


def test_the_wasteful_question_says_what_was_wrong_with_it(game):
    assert "already known to hold Colonel Red" in opened(game)._questions.html
    assert "någon annan hade överste Röd" in opened(game, "sv")._questions.html


def test_the_chart_has_each_players_envelopes_turn_by_turn(game):
    review = Review(game)
    steps = [line for line in envelopes_chart(review).lines if line.get_drawstyle() != "default"]
    assert [list(line.get_ydata()) for line in steps] == list(map(review.remaining, game.players))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_odd_names_are_shown_as_typed_on_every_turn_and_for_every_player(lang):
    names = ["<img src=x>", "$x^$"]
    panel = opened(played_out(Game(names, 1, theme="cake"), [bot("notepad")] * 2), lang)
    for turn in range(panel.look.last + 1):
        panel.look.choose(names[turn * 2 > panel.look.last])
        panel.look.go_to(turn)
        panel.paint(lang)
        page = panel._story.html + panel._hands.html + panel._verdict.html
        assert "&lt;img src=x&gt;" in page and "<img" not in page
