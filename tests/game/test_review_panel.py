"""The review's controller and widgets, without a browser."""

import re

import pytest

from cluedose import Game, bot
from cluedose.game.review import LookBack, Review
from cluedose.game.review_panel import chart_html
from cluedose.game.screen import GameScreen
from cluedose.widgets.surroundings import current_surroundings
from cluedose.words import LANGUAGES, catalogue
from tests.bots.stories import RIGHT, round_to_ada, story, visit
from tests.engine.rules.games import SOLUTION, play, played_out
from tests.user import controls, html, labels, press, words


@pytest.fixture
def game():
    """Ada asks well on turn 1, asks in vain on turn 4, and solves the case on turn 7."""
    game = story()
    for question in (("red", "rope", "hall"), ("red", "dagger", "kitchen")):
        round_to_ada(visit(game, *question, "red"))
    return play(visit(game, *SOLUTION), RIGHT)


def opened(game, lang="en"):
    screen = GameScreen(current_surroundings(), lang)
    screen.do(screen.table.begin, game, lang)
    press(screen, css="cd-do-review")
    return screen


def test_it_opens_on_the_deal_for_the_first_person_at_the_table(game):
    look = LookBack(game, ["Cy"])
    assert (look.turn, look.player) == (0, "Cy")


def test_stepping_stops_at_both_ends_and_stray_picks_are_ignored(game):
    look = LookBack(game)
    look.go_to(-1)
    assert look.turn == 0
    look.go_to(99)
    look.choose("Nobody")
    assert (look.turn, look.player) == (7, "Ada")


def test_a_proof_is_shown_on_its_turn_and_only_for_a_player_who_could_know(game):
    screen = opened(game)
    assert labels(screen, "cd-do-card") == [game.view(None).deck.label(c) for c in SOLUTION]
    press(screen, "Rope")
    assert "Turn 7 of 7" in words(screen)
    assert "The rope is in the envelope" in words(screen, "cd-over-board")
    press(screen, "Bo")
    assert not words(screen, "cd-over-board") and not controls(screen, "cd-do-card")


@pytest.mark.parametrize(("lang", "wrong"), [("en", "you|your|lines?"), ("sv", "du|din|dina|rad")])
def test_the_review_speaks_of_players_by_name_and_of_turns(lang, wrong):
    game = played_out(Game(["Ada", "Bo", "Cy", "Di"], 2, equal_hands=True), [bot("logician")] * 4)
    screen = opened(game, lang)
    press(screen, game.winner)
    for card in labels(screen, "cd-do-card"):
        press(screen, card, "cd-do-card")
        said = words(screen, "cd-over-board") + words(screen, "cd-review-questions")
        assert re.findall(rf"(?i)\b(?:{wrong})\b", said) == []
    assert "cd-proof-steps" in html(screen)


def test_every_reason_of_the_adviser_can_be_told_of_anybody():
    def keys(prefix):
        return {key.removeprefix(prefix) for key in catalogue("en") if key.startswith(prefix)}

    assert keys("advice.ask.") == keys("review.why.")


def test_a_turn_marks_the_cards_named_and_the_card_shown(game):
    screen = opened(game)
    press(screen, "Next")
    hands = html(screen, "cd-review-hands")
    assert re.findall("<u>(.*?)</u>", hands) == ["Rope", "Hall", "Named"]
    assert re.findall("<mark>(.*?)</mark>", hands) == ["Colonel Red", "Shown"]


def test_a_weak_question_is_met_with_a_better_one_for_that_room(game):
    said = words(opened(game), "cd-review-questions").partition("A question to try next time")[2]
    better, _, asked = said.partition("Ada asked about")
    assert "in the kitchen" in better and "Colonel Red" not in better
    assert "others held Colonel Red" in asked
    assert "någon annan hade överste Röd" in words(opened(game, "sv"))


def test_the_chart_has_each_players_envelopes_turn_by_turn(game):
    review = Review(game)
    chart = str(chart_html(review, "en", "Ada", 0))
    one, _, _, _, hundred, _ = map(int, re.findall(r'grid" d="M\d+ (\d+)', chart))
    lines = dict(re.findall(r'<title>(\w+)</title><path class="cd-chart-edge" d="(.*?)"', chart))
    for player in game.players:
        heights = map(int, re.findall(r"[ V](\d+)", lines[player]))
        read_off = [100 ** ((one - height) / (one - hundred)) for height in heights]
        assert read_off == pytest.approx(review.remaining(player), rel=0.05)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_odd_names_are_shown_as_typed_on_every_turn_and_for_every_player(lang):
    names = ["<img src=x>", "$x^$"]
    screen = opened(played_out(Game(names, 1, theme="cake"), [bot("notepad")] * 2), lang)
    while controls(screen, "cd-do-next"):
        names.reverse()
        press(screen, names[0])
        press(screen, css="cd-do-next")
        assert "&lt;img src=x&gt;" in html(screen) and "<img" not in html(screen)
