"""The classroom in Chromium, on a tablet."""

import pytest
from playwright.sync_api import expect

from cluedose.classroom.pages import served
from cluedose.engine.rules.cards import STANDARD
from cluedose.words import say
from tests.browser.harness import TABLET, Server, axe, new_page


@pytest.fixture(scope="module")
def classroom(browser):
    with Server("classroom", "--pupils", "1") as server:
        yield server


@pytest.fixture(scope="module")
def tablet(browser, classroom):
    """One pupil throughout. Anything fetched from outside the classroom fails the tests."""
    page = new_page(browser, TABLET, has_touch=True)
    outside = []
    page.context.route(
        lambda url: url.startswith("http") and not url.startswith(classroom.origin),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    yield page
    page.context.close()
    assert outside == []


def test_a_pupil_picks_swedish_and_the_cake_and_keeps_the_game_over_a_reload(classroom, tablet):
    cake = STANDARD.themed("cake")
    tablet.goto(classroom.address)
    tablet.get_by_role("link", name="Svenska").tap()
    tablet.get_by_role("link", name=cake.phrase("title").say("sv")).tap()
    expect(tablet.get_by_text(cake.phrase("story").say("sv"))).to_be_visible()
    assert axe(tablet, "body") == []
    tablet.get_by_role("link", name=say("sv", "classroom.play.title")).tap()
    expect(tablet.locator(".cd-story:visible")).to_have_text(cake.phrase("story").say("sv"))
    for seat in (1, 2):  # people, so that nothing moves on by itself
        tablet.locator(".cd-seat-row").nth(seat).locator("select").first.select_option(index=0)
    tablet.get_by_role("button", name=say("sv", "lobby.start")).tap()
    tablet.locator(".cd-do-lift").tap()
    hand = tablet.locator(".cd-hand:has(li)").inner_text()
    tablet.reload()
    tablet.locator(".cd-do-lift").tap()
    expect(tablet.locator(".cd-hand")).to_have_text(hand, use_inner_text=True)


def test_a_second_tab_takes_over_and_the_first_can_take_it_back(classroom, tablet):
    tablet.goto(classroom.origin + "/play.ipynb")
    tablet.locator(".cluedose").wait_for()
    second = tablet.context.new_page()
    second.goto(tablet.url)
    second.locator(".cluedose").wait_for()
    tablet.get_by_role("dialog").get_by_role("button").tap()
    expect(second.get_by_role("dialog")).to_contain_text(say("en", "classroom.paused.title"))
    expect(tablet.locator(".cluedose")).to_be_visible()
    second.close()


@pytest.mark.parametrize("path", [path for path in served() if path.startswith("sv/")])
def test_a_page_shows_its_screens_and_no_code_and_its_links_lead_on(classroom, tablet, path):
    tablet.goto(f"{classroom.origin}/{path}")
    tablet.locator(".cluedose button:visible").first.wait_for()
    assert "import " not in tablet.inner_text("body")
    assert tablet.evaluate("document.documentElement.scrollWidth <= innerWidth")
    links = tablet.evaluate("[...document.links].map(link => link.pathname.slice(1))")
    assert {*links} - {*served(), path} <= {"sv/start.ipynb", "sv/05-possible-worlds.ipynb"}
    tablet.get_by_role("link", name=say("sv", "classroom.to_front")).first.tap()
    expect(tablet.get_by_role("heading", name=say("sv", "classroom.learn"))).to_be_visible()


def test_the_waiting_page_opens_by_itself_when_a_place_is_free(browser, classroom, tablet):
    tablet.goto(classroom.origin + "/play.ipynb")
    late = new_page(browser, TABLET, dark=True)
    late.goto(tablet.url)
    expect(late.get_by_role("heading")).to_have_text(say("en", "classroom.full.title"))
    assert axe(late, "body") == []
    tablet.goto(classroom.origin)
    tablet.get_by_text(say("en", "classroom.afresh.title")).tap()
    tablet.get_by_role("button", name=say("en", "classroom.afresh.button")).tap()
    late.get_by_role("button", name=say("en", "lobby.start")).wait_for()
    late.context.close()
