"""Safari's engine, as WebKitGTK has it. Playwright cannot drive it, so this speaks WebDriver."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError, URLError
from urllib.request import Request

import pytest

from tests.browser.harness import LYING_TABLET, PATIENCE, fetch, wait_until
from tests.lessons.course import cases_in, lesson, questions

# In the order of preference. The player suggests the first cards on offer, and then accuses them.
CONTROLS = [
    ".cd-animating .cd-prompt",  # A tap skips.
    ".cd-do-rush",
    ".cd-do-yes",
    ".cd-do-go_on:enabled",
    ".cd-do-suggest:enabled",
    ".cd-tray .cd-faces:not(:has(.cd-on)) button",
    ".cd-to-show",
    ".cd-do-accuse",
    ".cd-target:not([data-place*=','])",
    ".cd-target",
    ".cd-do-roll",
    ".cd-do-end",
]
NEXT = ".cd-exercise .cd-primary.cd-next"
_FIND = """const [selectors, words] = arguments;
for (const selector of selectors) {
    const found = [...document.querySelectorAll(selector)].find(
        e => e.getClientRects().length && (!words || e.textContent.trim() === words));
    if (found) return [selector, found];
}"""
_FREE_POINT = """const [target] = arguments, box = target.getBoundingClientRect();
for (const across of [0.5, 0.3, 0.7, 0.15, 0.85]) for (const down of [0.5, 0.3, 0.7]) {
    const x = Math.round(box.x + across * box.width), y = Math.round(box.y + down * box.height);
    if (target.contains(document.elementFromPoint(x, y))) return {x, y};
}"""


class WebKit:
    def __init__(self, address):
        self._address = address
        self._address += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=LYING_TABLET[0], height=LYING_TABLET[1] + 80)

    def _ask(self, path, **body):
        request = Request(self._address + path, json.dumps(body).encode())
        with fetch(request, timeout=PATIENCE) as answer:
            return json.load(answer)["value"]

    def find(self, *selectors, words=""):
        """The first of the selectors that has an element on show, and that element."""
        while True:
            try:
                return self._ask("/execute/sync", script=_FIND, args=[selectors, words])
            except HTTPError as error:
                if json.load(error)["value"]["error"] != "stale element reference":
                    raise

    def press(self, *selectors, words=""):
        """Wait for one of them, click it, and return which it was."""

        def try_once():
            with suppress(HTTPError):  # it was redrawn, or is still covered
                if found := self.find(*selectors, words=words):
                    return self._click(*found)

        time.sleep(0.5)  # or it is the second click of a double click
        return wait_until(try_once, 2 * PATIENCE)

    def _click(self, selector, element):
        """WebDriver's own click aims only at the middle, where a piece may stand in a room."""
        if not selector.startswith(".cd-target"):
            self._ask(f"/element/{next(iter(element.values()))}/click")
        elif point := self._ask("/execute/sync", script=_FREE_POINT, args=[element]):
            steps = [{"type": "pointerMove", **point}]
            steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            self._ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        return selector

    def play_a_game(self, address):
        """A short game to its ending, with a suggestion and an accusation of the player's own."""
        self._ask("/url", url=address)
        self.press(".cd-do-short")
        wait_until(lambda: self.find(".cd-do-short.cd-on"))
        self.press(".cd-do-start")
        for control in (".cd-do-menu", ".cd-do-pace:last-child", ".cd-do-close"):
            self.press(control)
        pressed = []
        while not self.find(".cd-do-again"):
            assert len(pressed) < 400, pressed
            has_asked = ".cd-do-suggest:enabled" in pressed
            controls = [one for one in CONTROLS if has_asked or one != ".cd-do-accuse"]
            pressed.append(self.press(*controls, ".cd-ending"))
        assert self.find(".cd-ending .cd-face") and self.find(".cd-strip-turn")
        assert not self.find("#cd-too-old")

    def solve_an_exercise(self, address, lang):
        """The first of lesson 2. It is still solved when the page is opened again."""
        self._ask("/url", url=address)
        for number, question in enumerate(questions(cases_in(lesson(2))[0]), 1):
            if number > 1:
                self.press(NEXT)
                wait_until(lambda: not self.find(NEXT))
            options = {option.key: option for row in question.rows for option in row}
            for key in question.solve():
                self.press(".cd-answers button", words=options[key].label.say(lang))
            if question.form != "one":
                self.press(".cd-exercise .cd-primary")
        wait_until(lambda: self.find(".cd-all-solved"))
        self._ask("/refresh")
        wait_until(lambda: self.find(".cd-all-solved"), 2 * PATIENCE)


@contextmanager
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKitWebDriver or xvfb-run is not on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_up():
        with suppress(URLError), fetch(f"http://127.0.0.1:{port}/status", timeout=PATIENCE):
            return True

    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24"]
    command += ["dbus-run-session", "WebKitWebDriver", f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # there is no graphics card
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as driver:
        try:
            wait_until(is_up)
            yield WebKit(f"http://127.0.0.1:{port}/session")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
