"""The one way from a pupil's browser to a kernel: their own, and for widget messages only."""

import json
import re
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import HTTPError, RequestHandler

from cluedose.classroom.places import Place, Places

COOKIE = "cluedose-pupil"
PROTOCOL = "v1.kernel.websocket.jupyter.org"
FROM_BROWSER = {"comm_open", "comm_msg", "comm_close", "comm_info_request", "kernel_info_request"}
# Left out are a cell's source, tracebacks and printed text.
TO_BROWSER = {
    *("comm_open", "comm_msg", "comm_close", "comm_info_reply", "kernel_info_reply"),
    *("status", "display_data", "update_display_data", "clear_output"),
}


def pupil_of(request: RequestHandler) -> str | None:
    cookie = request.get_cookie(COOKIE) or ""
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else None


def _own_place(request: RequestHandler, ticket: str) -> Place:
    places: Places = request.settings["places"]
    place = places.holding(pupil_of(request), ticket)
    if place is None:
        raise HTTPError(404)
    return place


class KernelModel(RequestHandler):
    """Voilà's page asks for this before it connects."""

    def get(self, ticket: str) -> None:
        _own_place(self, ticket)
        self.finish({"id": ticket, "name": "python3", "execution_state": "idle"})


class Farewell(RequestHandler):
    """Voilà's page asks to end its kernel as it closes. We keep it for the pupil's next page."""

    def post(self, ticket: str) -> None:
        self.set_status(204)


class Channel(KernelWebsocketHandler):
    async def get(self, ticket: str) -> None:
        self.ticket, self.place = ticket, _own_place(self, ticket)
        if PROTOCOL not in self.request.headers.get("Sec-WebSocket-Protocol", ""):
            raise HTTPError(400)
        await super().get(self.place.kernel.result())  # type: ignore[no-untyped-call]

    async def open(self, kernel_id: str) -> None:
        for older in self.place.sockets:
            older.close()
        self.place.sockets.add(self)
        self.set_nodelay(True)  # a click is answered in many small messages
        await super().open(kernel_id)  # type: ignore[no-untyped-call]

    def on_message(self, message: str | bytes) -> None:
        if self.place.ticket == self.ticket and self.selected_subprotocol and _allowed(message):
            self.place.active = self.settings["places"].clock()
            super().on_message(message)  # type: ignore[no-untyped-call]

    def write_message(self, message: Any, binary: bool = False) -> Any:
        if isinstance(message, bytes) and _read(message)[1] in TO_BROWSER:
            return super().write_message(message, binary)
        return None

    def on_close(self) -> None:
        self.place.sockets.discard(self)
        self.place.active = self.settings["places"].clock()
        super().on_close()  # type: ignore[no-untyped-call]


def _read(message: bytes) -> tuple[str, str, bytes]:
    """The channel, the type and the content of a message."""
    channel, parts = deserialize_msg_from_ws_v1(message)
    return channel, json.loads(parts[0])["msg_type"], parts[3]


def _allowed(message: str | bytes) -> bool:
    # The first number says how many parts to read: it must not set the server counting for ever.
    if not isinstance(message, bytes) or int.from_bytes(message[:8], "little") > 100:
        return False
    try:
        channel, kind, content = _read(message)
        if kind == "comm_open" and json.loads(content)["target_name"] != "jupyter.widget.control":
            return False  # a page may ask for the kernel's widgets, but not make new ones there
        return channel == "shell" and kind in FROM_BROWSER
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
