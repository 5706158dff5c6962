"""Gives each page its own widgets. The one file that leans on how ipywidgets talks to a browser.

A widget speaks through a comm, which it gets from `comm.create_comm`. Here that is a `PageComm`,
which belongs to the page whose code is running. A browser's message is looked up among its own
page's comms, never in ipywidgets' registry, which holds everyone's.
"""

import json
import logging
import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import comm

Json = dict[str, Any]

# The widgets that views.js can draw, each with the one trait that a browser may set, and its type.
VIEWS: dict[str, tuple[str, type] | None] = {
    "AnyView": None,
    "BoxView": None,
    "ButtonView": None,
    "DropdownView": ("index", int),
    "TextView": ("value", str),
    "TextareaView": ("value", str),
}
# Large, and the same for everyone. They are sent as addresses, which a browser fetches once.
_FILES = {"_esm": ".js", "_css": ".css", "house": ".json"}
FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".json": "application/json"}
_UNUSED = ("_model_", "_view_module", "_view_count", "_anywidget_id", "layout", "style")


class PageWidgets:
    """One page's widgets, and what has happened to them since the browser was last told.

    `publish` is given a text and its suffix, and returns an address that the browser can load it
    from. `new_id` names a widget from its first state.
    """

    def __init__(
        self,
        publish: Callable[[str, str], str],
        new_id: Callable[[Json], str] = lambda _: secrets.token_hex(6),
    ) -> None:
        self.publish, self.new_id = publish, new_id
        self.comms: dict[str, PageComm] = {}
        self.changed: dict[str, Json | None] = {}  # None for one that is closed
        self.messages: list[Json] = []

    def take_changes(self) -> Json:
        changes = {"widgets": self.changed, "messages": self.messages}
        self.changed, self.messages = {}, []
        return {key: value for key, value in changes.items() if value}

    def repeat_all(self) -> None:
        """For a browser that may have missed something."""
        self.changed |= {name: dict(one.state) for name, one in self.comms.items()}

    def receive(self, message: Json) -> None:
        """Pass on a press or a field's new value. Anything else is dropped."""
        target = self.comms.get(str(message.get("widget")))
        if target is None:  # closed while the message was on its way
            return
        if "content" in message:
            try:
                buffers = [memoryview(b64decode(part)) for part in message.get("buffers", ())]
            except (TypeError, ValueError):
                return
            data = {"method": "custom", "content": message["content"]}
            target.handle({"content": {"data": data}, "buffers": buffers})
        elif field := VIEWS[target.state["_view_name"]]:
            trait, kind = field
            if type(value := message.get("value")) is kind:
                target.state[trait] = value
                if message.get("again"):  # The browser has just been sent the value before it.
                    self.changed[target.comm_id] = {trait: value}
                data = {"method": "update", "state": {trait: value}}
                target.handle({"content": {"data": data}})

    def close(self) -> None:
        for one in list(self.comms.values()):
            one.handle.__self__.close()  # type: ignore[attr-defined]
        self.take_changes()


RUNNING: ContextVar[PageWidgets] = ContextVar("page_widgets")


class PageComm:
    handle: Callable[[Json], None]  # a method of the widget

    def __init__(self, data: Json, **_: object) -> None:
        if (view := data["state"]["_view_name"]) not in VIEWS:
            raise TypeError(f"views.js cannot draw a {view}: use cluedose.widgets.parts")
        self._page = RUNNING.get()
        self.comm_id = self._page.new_id(data["state"])
        self.state: Json = {}
        self._page.comms[self.comm_id] = self
        self._update(data["state"])

    def on_msg(self, callback: Callable[[Json], None]) -> None:
        self.handle = callback

    def send(self, data: Json, buffers: list[bytes] | None = None) -> None:
        if data["method"] == "update":
            self._update(data["state"])
        elif data["method"] == "custom":
            parts = [b64encode(part).decode() for part in buffers or ()]
            message = {"widget": self.comm_id, "content": data["content"], "buffers": parts}
            self._page.messages.append(message)

    def close(self) -> None:
        del self._page.comms[self.comm_id]
        self._page.changed[self.comm_id] = None

    def _update(self, state: Json) -> None:
        state = {
            key: self._publish(value, _FILES[key]) if key in _FILES else value
            for key, value in state.items()
            if not key.startswith(_UNUSED)
        }
        self.state |= state
        self._page.changed[self.comm_id] = (self._page.changed.get(self.comm_id) or {}) | state

    def _publish(self, value: Any, suffix: str) -> str:
        return self._page.publish(json.dumps(value) if suffix == ".json" else value, suffix)


def _without_traceback(record: logging.LogRecord) -> bool:
    record.exc_info = None
    return True


def host_widgets() -> None:
    """From now on, every widget made in this process belongs to a page."""
    # ipywidgets logs here when a message makes no sense to a widget. One line will do.
    logging.getLogger("traitlets").addFilter(_without_traceback)
    comm.create_comm = PageComm  # type: ignore[assignment]
