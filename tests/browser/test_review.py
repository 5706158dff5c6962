"""The coach and the review in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from cluedose import Game, bot
from tests.browser.harness import LAPTOP, TABLET
from tests.browser.player import Player, quick_game
from tests.engine.rules.games import NAMES, played_out


def test_the_coach_picks_a_question_and_says_why(lab):
    notebook = lab.open_code(quick_game())
    player = Player(notebook.page)
    player.start()
    player.until("suggest")
    expect(player.find(".cd-do-suggest")).to_be_disabled()
    player.act(".cd-do-coach")
    expect(player.find(".cd-tip")).to_contain_text("Ask about")
    expect(player.find(".cd-do-suggest")).to_be_enabled()
    assert notebook.axe() == []


@pytest.mark.parametrize(("lang", "size", "dark"), [("en", LAPTOP, False), ("sv", TABLET, True)])
def test_a_finished_game_is_stepped_through_and_proved(lab, lang, size, dark):
    game = played_out(Game(NAMES[:4], 2), [bot("logician")] * 4)
    notebook = lab.open_code(quick_game(lang), size=size, dark=dark)
    player = Player(notebook.page)
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game.save().encode()}
    notebook.page.locator(".cd-lobby input[type=file]").set_input_files(file)
    player.act(".cd-do-review")
    chart = player.find(".cd-review-chart img").bounding_box()
    before = player.find(".cd-review-cursor").bounding_box()
    player.act(".cd-review-next")
    expect(player.find(".cd-review-story h3")).to_contain_text(" 1:")
    after = player.find(".cd-review-cursor").bounding_box()
    assert chart["x"] < before["x"] < after["x"] and after["height"] > chart["height"] / 2
    assert notebook.axe() == []

    player.act(player.find(".cd-review-players button").get_by_text(game.winner))
    player.act(".cd-review-cards button")
    expect(player.find(".cd-review .cd-over-board")).to_contain_text(game.winner)
    assert notebook.axe() == []
    player.press(".cd-review-close")
    expect(player.find(".cd-do-again")).to_be_visible()
