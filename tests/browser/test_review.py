"""The coach and the review in Chromium."""

import pytest
from playwright.sync_api import expect

from cluedose import Game, bot
from tests.browser.harness import LAPTOP, TABLET, axe
from tests.browser.player import Player, upload
from tests.engine.rules.games import NAMES, played_out


def test_the_coach_picks_a_question_and_says_why(classroom):
    page = classroom.open_game()
    player = Player(page)
    player.start()
    player.until("suggest")
    expect(player.find(".cd-do-suggest")).to_be_disabled()
    player.act(".cd-do-coach")
    expect(player.find(".cd-tip")).to_contain_text("Ask about")
    expect(player.find(".cd-do-suggest")).to_be_enabled()
    assert axe(page) == []


@pytest.mark.parametrize(("lang", "size", "dark"), [("en", LAPTOP, False), ("sv", TABLET, True)])
@pytest.mark.slow
def test_a_finished_game_is_stepped_through_and_proved(classroom, lang, size, dark):
    game = played_out(Game(NAMES[:4], 2), [bot("logician")] * 4)
    page = classroom.open({"en": "", "sv": "sv/"}[lang] + "play.ipynb", size=size, dark=dark)
    player = Player(page)
    upload(page, game)
    player.act(".cd-do-review")
    chart = player.find(".cd-review-chart svg").bounding_box()
    cursor = player.page.locator(".cd-review-cursor")
    before = cursor.bounding_box()
    player.act(".cd-do-next")
    expect(player.find(".cd-review-story b")).to_contain_text(" 1:")
    after = cursor.bounding_box()
    assert chart["x"] < before["x"] < after["x"] and after["height"] > chart["height"] / 2
    assert axe(page) == []

    player.act(player.find(".cd-review-players button").get_by_text(game.winner))
    player.act(".cd-review-cards button")
    expect(player.find(".cd-review .cd-over-board")).to_contain_text(game.winner)
    player.press(".cd-review .cd-proof-begin")
    assert axe(page) == []
    player.press(".cd-do-done")
    expect(player.find(".cd-do-again")).to_be_visible()
