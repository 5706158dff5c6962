"""The classroom's pages in Firefox, in WebKit, and in Chromium made to be like older Safaris."""

import json
import re
import shutil
import subprocess
from itertools import count

import pytest
import websocket
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PATIENCE, faults, new_page, wait_until
from tests.browser.old_browsers import AS_SAFARI_15, AS_SAFARI_16_2
from tests.browser.player import Player
from tests.browser.webkit import webkit
from tests.lessons.course import lesson

FIREFOX = shutil.which("firefox-esr")
START = ".cd-lobby .cd-big"


class Firefox:
    """As much of WebDriver BiDi, which Firefox speaks with no driver, as a few turns need."""

    def __init__(self, address):
        self._socket = websocket.create_connection(
            f"{address}/session", PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        self._numbers, self.errors = count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.tab = self.ask("browsingContext.getTree")["contexts"][0]["context"]
        size = dict(zip(("width", "height"), LAPTOP, strict=True))
        self.ask("browsingContext.setViewport", context=self.tab, viewport=size)

    def ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            if answer["params"].get("level") == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, code):
        target = {"context": self.tab}
        found = self.ask("script.evaluate", expression=code, target=target, awaitPromise=True)
        return found["result"]

    def find(self, selector):
        """The first element on show that matches, or None."""
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{every}.find(e => e.getClientRects().length)").get("sharedId")

    def click(self, element):
        origin = {"type": "element", "element": {"sharedId": element}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps += [{"type": "pause", "duration": 600}]  # or the next would be a double click
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.tab, actions=[mouse])


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        pytest.skip("firefox-esr is not on PATH")
    log = tmp_path / "log"
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            yield Firefox(wait_until(lambda: re.search(r"(ws://\S+)\s", log.read_text()))[1])
        finally:
            process.terminate()


@pytest.mark.slow
def test_three_turns_in_firefox(firefox, classroom_server):
    address = f"{classroom_server.origin}/play.ipynb"
    firefox.ask("browsingContext.navigate", context=firefox.tab, url=address, wait="complete")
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
