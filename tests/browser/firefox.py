"""Debian's Firefox, which Playwright cannot drive."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest
import websocket

from tests.browser.harness import LAPTOP, PATIENCE, wait_until

FIREFOX = shutil.which("firefox-esr")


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

    def go(self, address):
        self.ask("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, code):
        target = {"context": self.tab}
        found = self.ask("script.evaluate", expression=code, target=target, awaitPromise=True)
        return found["result"]

    def find(self, selector):
        """The first element on show that matches, or None."""
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{every}.find(e => e.getClientRects().length)").get("sharedId")

    def click(self, element):
        self.ask(
            "script.callFunction",
            functionDeclaration="e => e.scrollIntoView({block: 'center'})",
            arguments=[{"sharedId": element}],
            target={"context": self.tab},
            awaitPromise=False,
        )
        origin = {"type": "element", "element": {"sharedId": element}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps += [{"type": "pause", "duration": 600}]  # or the next would be a double click
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.tab, actions=[mouse])


@contextmanager
def firefox(folder):
    if not FIREFOX:
        pytest.skip("firefox-esr is not on PATH")
    log = folder / "log"
    command = [FIREFOX, "--headless", "--profile", folder, "--remote-debugging-port=0"]
    with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            yield Firefox(wait_until(lambda: re.search(r"(ws://\S+)\s", log.read_text()))[1])
        finally:
            process.terminate()
