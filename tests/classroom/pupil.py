"""What a pupil's browser says to the classroom, without the browser: pages, cookies, a socket."""

import json
import re
import uuid
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

PATIENCE = 240


class Pupil:
    def __init__(self, origin):
        self.origin = origin
        self.cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.socket = None
        self.widgets = {}  # id: state
        self.heard = []  # the type of every message from the kernel

    def ask(self, path, method="GET", data=None):
        """The status and the text of the answer."""
        try:
            answer = self._opener.open(
                Request(self.origin + path, data, method=method), None, PATIENCE
            )
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode(errors="replace")

    def open(self, path):
        """Load a page, connect to its kernel and fetch its widgets, as Voilà's front end does."""
        status, self.page = self.ask(path)
        assert status == 200, self.page[-500:]
        assert '"model_id"' in self.page, "the page has no screen"
        self.ticket = re.search(r'"kernelId": "(.+?)"', self.page)[1]
        self.connect(self.ticket)
        control = str(uuid.uuid4())
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening, metadata={"version": "1.0.0"})
        self.widgets = {}
        self.tell(control, {"method": "request_states"})
        return self

    def connect(self, ticket):
        self.socket = websocket.create_connection(
            f"ws{self.origin[4:]}/api/kernels/{ticket}/channels?session_id={uuid.uuid4()}",
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            timeout=PATIENCE,
            http_no_proxy=["*"],
        )

    def send(self, kind, content, channel="shell", metadata=None):
        header = {"msg_id": str(uuid.uuid4()), "msg_type": kind, "session": "s", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self.socket.send_binary(serialize_msg_to_ws_v1(parts, channel))
        return header["msg_id"]

    def tell(self, widget, data):
        """Send a widget's message, and listen until the kernel is done with it."""
        self.finish(self.send("comm_msg", {"comm_id": widget, "data": data}))

    def finish(self, sent):
        while True:
            parts = deserialize_msg_from_ws_v1(self.socket.recv())[1]
            header, parent, _, content = map(json.loads, parts[:4])
            self.heard.append(header["msg_type"])
            data = content.get("data", {})
            for widget, model in data.get("states", {}).items():
                self.widgets[widget] = model["state"]
            if "state" in data:
                self.widgets.setdefault(content["comm_id"], {}).update(data["state"])
            if parent.get("msg_id") == sent and content.get("execution_state") == "idle":
                return

    def shown(self):
        """The widgets that are in view, as (id, state)."""

        def walk(widget):
            state = self.widgets[widget]
            layout = self.widgets.get(state.get("layout", "").removeprefix("IPY_MODEL_"), {})
            if layout.get("display") != "none" and "cd-spare" not in state["_dom_classes"]:
                yield widget, state
                for child in state.get("children", ()):
                    yield from walk(child.removeprefix("IPY_MODEL_"))

        return [pair for top in re.findall(r'"model_id": "(\w+)"', self.page) for pair in walk(top)]

    def buttons(self):
        """The buttons that can be pressed, as {label: id}."""
        return {
            state["description"]: widget
            for widget, state in self.shown()
            if state["_model_name"] == "ButtonModel" and not state["disabled"]
        }

    def press(self, label):
        self.tell(self.buttons()[label], {"method": "custom", "content": {"event": "click"}})

    def leave(self):
        if self.socket:
            self.socket.close()
