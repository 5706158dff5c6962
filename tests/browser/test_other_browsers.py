"""The classroom's pages in Firefox, in WebKit, and in Chromium made to be like older Safaris."""

import pytest
from playwright.sync_api import expect

from tests.browser.firefox import firefox as start_firefox
from tests.browser.harness import faults, new_page, wait_until
from tests.browser.old_browsers import AS_SAFARI_15, AS_SAFARI_16_2
from tests.browser.player import Player
from tests.browser.webkit import webkit
from tests.lessons.course import lesson

START = ".cd-lobby .cd-big"


@pytest.fixture
def firefox(tmp_path):
    with start_firefox(tmp_path) as tab:
        yield tab


@pytest.mark.slow
def test_three_turns_in_firefox(firefox, classroom_server):
    address = f"{classroom_server.origin}/play.ipynb"
    firefox.go(address)
    # In the order of preference. A suggestion is made of the first cards on offer.
    controls = [".cd-do-suggest:enabled", ".cd-pick-suspect:not(:has(.cd-on)) button"]
    controls += [".cd-pick-weapon:not(:has(.cd-on)) button", ".cd-to-show"]
    controls += [".cd-target", ".cd-do-end", ".cd-do-roll", START]
    controls = [".cd-animating .cd-prompt", *controls]  # A tap skips.
    pressed = []
    while pressed.count(".cd-do-roll") < 3:
        assert len(pressed) < 200, pressed
        control = wait_until(lambda: next(filter(firefox.find, controls), None))
        if element := firefox.find(control):
            firefox.click(element)
            pressed.append(control)
    assert ".cd-target" in pressed
    assert wait_until(lambda: firefox.find(".cd-target"))
    assert firefox.find(".cd-hand .cd-face")
    assert not firefox.find("#cd-too-old, .cd-notice:not(:empty)")
    assert firefox.errors == []


def test_safari_16_2_plays_and_an_older_browser_is_told_so(browser, classroom):
    page = new_page(browser)
    page.add_init_script(AS_SAFARI_16_2)
    page.goto(f"{classroom.origin}/play.ipynb")
    page.locator(START).click()
    player = Player(page)
    player.until("move")
    player.act(".cd-do-log")
    expect(page.locator(".cd-log p").first).to_be_visible()
    assert [*page.page_errors(), *faults] == []
    expect(page.locator("#cd-too-old")).to_have_count(0)

    page.add_init_script(AS_SAFARI_15)
    page.reload()
    for lang in ("en", "sv"):
        expect(page.locator(f"#cd-too-old [lang={lang}]")).to_contain_text("Safari 16.2")
    expect(page.locator("#cd-too-old")).to_be_in_viewport(ratio=1)
    page.context.close()


@pytest.mark.slow
def test_a_game_and_a_lesson_in_safaris_engine(classroom_server):
    with webkit() as safari:
        safari.play_a_game(f"{classroom_server.origin}/sv/play.ipynb")
        safari.solve_an_exercise(f"{classroom_server.origin}/{lesson(2)}", "en")
