"""The coach and the review in Chromium."""

import pytest
from playwright.sync_api import expect

from cluedose import Game, bot
from tests.browser.harness import LAPTOP, TABLET, axe
from tests.browser.player import Player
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
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game.save().encode()}
    page.locator(".cd-lobby input[type=file]").set_input_files(file)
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
    assert axe(page) == []
    player.press(".cd-do-done")
    expect(player.find(".cd-do-again")).to_be_visible()


# What can be seen of the ending so many milliseconds into it.
_SEEN_AT = """time => {
    for (const animation of document.getAnimations()) animation.currentTime = time;
    const all = part => [...document.querySelectorAll(`.cd-ending ${part}`)];
    const open = card => getComputedStyle(card, "::after").content === "none"
        || getComputedStyle(card, "::after").visibility === "hidden";
    const unrolled = line => getComputedStyle(line).clipPath === "none";
    return [all(".cd-face").filter(open).length, ...all(":is(.cd-confession, h2)").map(unrolled)];
}"""


def test_the_envelope_opens_card_by_card_or_at_once_with_reduced_motion(classroom):
    game = played_out(Game(NAMES[:3], 2, short=True), [bot("logician")] * 3)
    page = classroom.open("play.ipynb")
    page.add_style_tag(content="*, ::after { animation-play-state: paused !important; }")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game.save().encode()}
    page.locator(".cd-lobby input[type=file]").set_input_files(file)
    page.locator(".cd-at-over .cd-ending").wait_for()
    seen = [page.evaluate(_SEEN_AT, time) for time in (0, 1000, 1800, 2600, 3400, 4000)]
    assert seen == [*([n, False, False] for n in range(4)), [3, True, False], [3, True, True]]
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(_SEEN_AT, 0) == [3, True, True]
    assert page.evaluate("document.getAnimations().length") == 0
    assert axe(page) == []
