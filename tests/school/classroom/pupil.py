"""What a pupil's browser says to the classroom, without the browser: pages, cookies, a socket."""

import json
import re
import time
from base64 import b64encode
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import websocket

PATIENCE = 90
_PICKABLE = re.compile(r'<button([^>]*?) data-pick="([^"]*)"([^>]*)>(.*?)</button>', re.S)


class Closed(Exception):
    """The classroom has closed the page, for this reason."""


class ScriptedPupil:
    """One tab. Another with the same `cookies` is a second tab of the same browser."""

    def __init__(self, origin, cookies=None):
        self.origin = origin
        self.cookies = CookieJar() if cookies is None else cookies
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.socket = self.name = None
        self.widgets, self.outputs = {}, {}

    def ask(self, path, method="GET", data=None):
        """The status and the text of the answer."""
        request = Request(self.origin + path, data, method=method)
        try:
            answer = self._opener.open(request, None, PATIENCE)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode(errors="replace")

    def open(self, path, whole=True):
        """Load a page and wait for all its screens, or without `whole` for the first."""
        self.leave()
        status, self.page = self.ask(path)
        assert status == 200, self.page[-500:]
        self.connect(path)
        while not any("widget" in output for output in self.outputs.values()):
            self.hear()
        return self.wait_for_the_rest() if whole else self

    def wait_for_the_rest(self):
        while len(self.outputs) < self.page.count('class="cd-output"'):
            self.hear()
        return self

    def connect(self, path, name="", **options):
        self.widgets, self.outputs = {}, {}
        self.socket = websocket.create_connection(
            f"ws{self.origin[4:]}/live{path}{'&' if '?' in path else '?'}page={name}",
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies),
            timeout=PATIENCE,
            http_no_proxy=["*"],
            skip_utf8_validation=True,
            **options,
        )
        self.name = self.hear()["page"]

    def hear(self):
        kind, since = websocket.ABNF.OPCODE_PING, time.monotonic()
        while kind == websocket.ABNF.OPCODE_PING:  # which would put off the timeout for ever
            assert time.monotonic() - since < PATIENCE, "the page has nothing more to say"
            kind, data = self.socket.recv_data(control_frame=True)
        if kind == websocket.ABNF.OPCODE_CLOSE:
            raise Closed(data[2:].decode())
        news = json.loads(data)
        for widget, state in news.get("widgets", {}).items():
            if state is None:
                self.widgets.pop(widget, None)
            else:
                self.widgets.setdefault(widget, {}).update(state)
        self.outputs |= news.get("outputs", {})
        return news

    def catch_up(self):
        """Take in what the page has done by itself."""
        self.socket.send("ping")
        while self.hear():
            pass

    def send(self, message):
        """Send a widget's message, and return the answer."""
        self.socket.send(json.dumps(message))
        while "done" not in (news := self.hear()):
            pass
        return news

    def shown(self):
        """The widgets that are in view, as (id, state)."""

        def walk(widget):
            state = self.widgets[widget]
            if not {"cd-hidden", "cd-spare"} & set(state["_dom_classes"]):
                yield widget, state
                for child in state.get("children", ()):
                    yield from walk(child.removeprefix("IPY_MODEL_"))

        tops = [output["widget"] for output in self.outputs.values() if "widget" in output]
        return [pair for top in tops for pair in walk(top)]

    def buttons(self):
        """All that can be pressed, as {label: message}. A notepad's boxes begin with "box"."""
        found = {}
        for widget, state in self.shown():
            if state["_view_name"] == "ButtonView" and not state["disabled"]:
                found[state["description"]] = {"widget": widget, "content": {"event": "click"}}
            for before, pick, after, inner in _PICKABLE.findall(state.get("html", "")):
                label = " ".join(unescape(re.sub("<.*?>", " ", inner)).split())
                label = f"box {unescape(pick)}" if "cd-box" in before + after else label
                if "cd-given" not in before + after:
                    found[label] = {"widget": widget, "content": json.loads(unescape(pick))}
        return found

    def press(self, label):
        return self.send(self.buttons()[label])

    def having(self, trait):
        """The first widget in view that has this trait."""
        return next(widget for widget, state in self.shown() if trait in state)

    def upload(self, data):
        widget = next(w for w, state in self.shown() if {"label", "limit"} <= state.keys())
        return self.send(
            {"widget": widget, "content": "file", "buffers": [b64encode(data).decode()]}
        )

    def leave(self):
        """As when a tab is closed."""
        if self.socket:
            self.socket.close(1001)
            self.socket.shutdown()
            self.socket = None

    def drop(self):
        """As when the network goes."""
        self.socket.shutdown()
        self.socket = None
