"""The classroom in Chromium, on a tablet."""

import pytest
from playwright.sync_api import expect

from cluedose.engine.rules.cards import STANDARD
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.workplaces import MOST_PAGES
from cluedose.words import say
from tests.browser.harness import PHONE, TABLET, Classroom, axe, new_page

LESSON = "03-silence.ipynb"
READY = "main[aria-busy=false] .cluedose[lang]"
FREE_BOX = "button.cd-box:not(.cd-given):visible"


@pytest.fixture
def tablet(browser, classroom):
    """A new pupil. A script's error, or anything fetched from elsewhere, fails the test."""
    page, wrong = new_page(browser, TABLET, has_touch=True), []
    page.on("pageerror", lambda error: wrong.append(error))
    page.on("request", lambda r: r.url.startswith((classroom.origin, "data:")) or wrong.append(r))
    yield page
    page.context.close()
    assert wrong == []


class Network:
    """Stands between a page and the classroom's websocket, and can be made to fail."""

    def __init__(self, page, up=True):
        self.up, self.silent, self.sockets = up, [], []
        page.route_web_socket("**/live/**", self._connect)

    def _connect(self, socket):
        if not self.up:
            return socket.close(code=4999)
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in self.silent or socket.send(message))
        self.sockets.append(socket)

    def cut(self):
        self.up = False
        self.sockets.pop().close(code=4999)


def test_a_pupil_picks_swedish_and_the_cake_and_finds_it_on_the_next_page(classroom, tablet):
    cake = STANDARD.themed("cake")
    tablet.goto(classroom.address)
    tablet.get_by_role("link", name="Svenska").tap()
    tablet.get_by_role("link", name="Den försvunna tårtan").tap()
    expect(tablet.get_by_text(cake.story.opening.say("sv"))).to_be_visible()
    assert axe(tablet, "body") == []
    tablet.get_by_role("link", name=say("sv", "classroom.play.title")).tap()
    expect(tablet.locator(".cd-do-theme.cd-on")).to_have_text(cake.story.title.say("sv"))
    tablet.locator(".cd-seat-row input").first.press_sequentially("Åsa <b>")
    tablet.get_by_role("button", name=say("sv", "lobby.start")).tap()
    hand = tablet.locator(".cd-hand:has(.cd-face)").inner_text()
    tablet.reload()
    expect(tablet.locator(".cd-hand")).to_have_text(hand, use_inner_text=True)
    expect(tablet.locator(".cluedose")).to_contain_text("Åsa <b>")
    tablet.go_back()
    tablet.go_forward()
    expect(tablet.locator(".cd-hand")).to_have_text(hand, use_inner_text=True)


@pytest.mark.slow
def test_each_page_fits_a_phone_and_its_links_lead_on(classroom, tablet):
    tablet.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    for path in (path for path in served() if path.startswith("sv/")):
        tablet.goto(f"{classroom.origin}/{path}")
        screen = tablet.wait_for_selector(READY).bounding_box()
        assert (screen["x"], screen["width"]) == (0, PHONE[0]), path
        assert tablet.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        links = tablet.evaluate("[...document.links].map(link => link.pathname.slice(1))")
        assert {*links} - {*served()} <= {"sv/who", "sv/start.ipynb", "sv/05-possible-worlds.ipynb"}
    tablet.get_by_role("link", name=say("sv", "classroom.to_front")).first.tap()
    expect(tablet.get_by_role("heading", name=say("sv", "classroom.learn"))).to_be_visible()


def test_a_tablet_that_loses_the_network_goes_on_by_itself_with_what_was_typed(classroom, tablet):
    network = Network(tablet)
    tablet.goto(classroom.origin + "/puzzles.ipynb")
    tablet.get_by_role("textbox").fill("otter")
    network.cut()
    expect(tablet.get_by_role("dialog")).to_contain_text(say("en", "classroom.lost.title"))
    assert axe(tablet, "dialog[open]") == []
    network.up = True
    expect(tablet.get_by_role("dialog")).to_have_count(0)
    tablet.get_by_role("textbox").press("Enter")
    expect(tablet.locator(".cd-case-heading")).to_contain_text("otter")


def test_taps_while_the_network_is_cut_arrive_once_when_it_is_back(classroom, tablet):
    network = Network(tablet)
    tablet.goto(f"{classroom.origin}/{LESSON}")
    tablet.wait_for_selector(READY)
    boxes = tablet.locator(FREE_BOX)
    network.cut()
    boxes.evaluate_all("boxes => boxes.slice(0, 4).forEach(box => box.click())")
    expect(tablet.get_by_role("dialog")).to_contain_text(say("en", "classroom.lost.waiting"))
    expect(boxes.first).to_have_text("")
    network.up = True
    for number in range(4):
        expect(boxes.nth(number)).to_have_text("✕")
    expect(tablet.get_by_text(say("en", "classroom.not_counted"))).to_be_hidden()


@pytest.mark.slow
def test_a_tablet_that_wakes_with_a_dead_socket_gets_a_new_one(classroom, tablet):
    network = Network(tablet)
    tablet.clock.install()
    tablet.goto(f"{classroom.origin}/{LESSON}")
    tablet.wait_for_selector(READY)
    network.silent += network.sockets
    tablet.locator(FREE_BOX).first.tap()  # which arrives, though its answer does not
    tablet.clock.run_for(11_000)
    expect(tablet.locator(FREE_BOX).first).to_have_text("✕")
    assert len(network.sockets) > 1


@pytest.mark.slow
def test_a_socket_that_never_opens_is_blamed_on_the_network(classroom, tablet):
    network = Network(tablet, up=False)
    tablet.goto(classroom.origin + "/sv/puzzles.ipynb")
    expect(tablet.get_by_role("dialog")).to_contain_text(say("sv", "classroom.blocked.text"))
    network.up = True
    tablet.wait_for_selector(READY)
    expect(tablet.get_by_role("dialog")).to_have_count(0)


@pytest.mark.slow
def test_one_tab_too_many_puts_the_first_to_rest_until_it_is_tapped(classroom, tablet):
    tablet.goto(f"{classroom.origin}/{LESSON}")
    tablet.locator(FREE_BOX).first.tap()
    expect(tablet.locator(FREE_BOX).first).to_have_text("✕")
    for _ in range(MOST_PAGES):
        other = tablet.context.new_page()
        other.goto(classroom.origin + "/puzzles.ipynb")
        other.wait_for_selector(READY)
    expect(tablet.get_by_role("dialog")).to_contain_text(say("en", "classroom.paused.title"))
    tablet.get_by_role("dialog").get_by_role("button").tap()
    tablet.locator(FREE_BOX).first.tap()
    expect(tablet.locator(FREE_BOX).first).to_have_text("✓")


@pytest.mark.slow
def test_a_page_outlives_a_restart_and_the_next_pupil_waits_for_its_place(browser, tmp_path):
    env = {"CLUEDOSE_HOME": str(tmp_path)}
    with Classroom(browser, env=env) as first:
        page = first.open(LESSON, size=TABLET)
        page.locator(FREE_BOX).last.click()
        expect(page.locator(FREE_BOX).last).to_have_text("✕")
    expect(page.get_by_role("dialog")).to_contain_text(say("en", "classroom.lost.title"))
    page.locator(FREE_BOX).last.evaluate("box => box.click()")
    scrolled = page.evaluate("scrollY")
    with Classroom(browser, "--pupils", "1", env=env, port=first.origin.rpartition(":")[2]):
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.wait_for_selector(READY)
        assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=100)
        expect(page.get_by_text(say("en", "classroom.not_counted"))).to_be_visible()
        page.get_by_role("button", name=say("en", "classroom.understood"), exact=True).click()
        page.locator(FREE_BOX).last.click()
        expect(page.locator(FREE_BOX).last).to_have_text("✓")

        late = new_page(browser, TABLET, dark=True)
        late.goto(first.origin + "/play.ipynb")
        expect(late.get_by_role("heading")).to_have_text(say("en", "classroom.full.title"))
        assert axe(late, "body") == []
        page.goto(first.origin)
        page.get_by_text(say("en", "classroom.who.not_you")).click()
        page.get_by_role("button", name=say("en", "classroom.who.new")).click()
        late.get_by_role("button", name=say("en", "lobby.start")).wait_for()
        late.context.close()
    first.reset()


_MEASURE = """(screen) => {
    screen.style.cssText = "width: 700px; flex: none; --cd-bars: 44px; --cd-height: 900px";
    screen.querySelector(".cd-own-screens")?.setAttribute("hidden", ""); // JupyterLab's alone
    const parts = screen.querySelectorAll(".lm-Widget, .widget-label, input, select, textarea");
    return [...parts].filter(part => part.offsetWidth > 1).map(part => {
        const {fontSize, color, backgroundColor, position} = getComputedStyle(part);
        const classes = [...part.classList].filter(css => /^(cd|widget|jupyter)-/.test(css));
        const looks = [part.tagName, ...classes.sort(), fontSize, color, backgroundColor, position];
        return [looks.join(" "), part.offsetWidth, part.offsetHeight];
    });
}"""


@pytest.mark.slow
def test_a_screen_is_drawn_as_jupyterlab_draws_it(classroom, lab):
    """views.js and views.css stand in for ipywidgets' front end. These have each of its widgets."""
    names = ("play", "notepad")
    cells = [f"from cluedose.screens import {name}\n{name}()" for name in names]
    theirs = lab.open_code(*cells, size=TABLET).page.locator(".cluedose[lang]")
    expect(theirs).to_have_count(len(names))
    for index, name in enumerate(names):
        ours = classroom.open(f"{name}.ipynb", size=TABLET).locator(".cluedose")
        drawn = ours.evaluate(_MEASURE)
        theirs.nth(index).scroll_into_view_if_needed()
        expect(theirs.nth(index)).to_have_text(ours.text_content())
        expected = theirs.nth(index).evaluate(_MEASURE)
        assert len(drawn) > 20
        assert drawn == [
            [looks, *(pytest.approx(n, abs=2) for n in size)] for looks, *size in expected
        ]
