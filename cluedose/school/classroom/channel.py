"""The websocket between a browser and its page. connection.js is the other end."""

import asyncio
import json
import time

from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler

from cluedose.school.classroom.live_page import LivePage, Output, start
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.pages import cookie_of, has_changed_hands, theme_of

_MOST_WAITING = 32  # messages; a browser that sends more is not read until they are done
_LEFT = (1000, 1001)  # the codes with which a browser closes a page on purpose


class Channel(WebSocketHandler):
    """Tornado refuses other sites' pages. A subclass with its own `outputs` shows other screens."""

    page: LivePage | None = None
    takes_place = True  # as in its `Page`

    def outputs(self, path: str) -> list[Output]:
        if path not in served():
            raise HTTPError(404)
        return served()[path].outputs()

    def refuses_presses(self) -> bool:
        return bool(self.settings["workplaces"].session.steering.paused)

    def prepare(self) -> None:
        self._outputs = self.outputs(*self.path_args)
        if self.takes_place and cookie_of(self) is None:
            raise HTTPError(403)

    def open(self, *_: str, **__: str) -> None:
        path, asked = self.request.path.removeprefix("/live"), self.get_query_argument("page", "")
        workplaces = self.settings["workplaces"]
        if not self.takes_place:
            workplace = workplaces.onlooker(path)
        elif has_changed_hands(self):
            return self.close(4000, "changed")
        else:
            workplace = workplaces.seat(cookie_of(self))
        if workplace is None:
            return self.close(4000, "full")
        self.set_nodelay(True)
        self._room = asyncio.Semaphore(_MOST_WAITING)
        self.page = next((p for p in workplace.pages if (p.name, p.path) == (asked, path)), None)
        if self.page is None:
            self.page = workplace.open(path, theme_of(self))
            start(self.page.build(self._outputs))
        self.page.attach(self)

    async def on_message(self, message: str | bytes) -> None:
        if self.page is None or self.page.socket is not self:
            return
        if message == "ping":  # answered here, however long the page's own work takes
            return self.page.send({})
        try:
            parsed = json.loads(message)
        except (ValueError, RecursionError):
            return
        if not isinstance(parsed, dict):
            return
        page, number = self.page, parsed.get("number", True)
        if type(number) is int:
            if number <= page.latest_number:  # It came before, and only the answer was lost.
                return page.send({"done": number})
            page.latest_number = number
        if self.takes_place:
            workplaces = self.settings["workplaces"]
            if not workplaces.is_at(page.workplace, cookie_of(self)) or self.refuses_presses():
                return page.send({"done": number, "dropped": True})
            workplaces.session.keep(page.workplace.pupil)
        page.workplace.active = time.monotonic()
        await self._room.acquire()
        start(page.receive(parsed)).add_done_callback(lambda _: self._room.release())

    def on_close(self) -> None:
        if self.page and self.page.socket is self:
            self.page.detach()
            self.page.workplace.active = time.monotonic()
            if self.close_code in _LEFT:
                start(self._close_when_done(self.page))

    async def _close_when_done(self, page: LivePage) -> None:
        """The last press before a reload still counts."""
        async with page.workplace.turn:
            page.close()
