"""The socket by which every pupil's page follows the teacher. steering.js is the other end.

It takes no place, so the front page, and a page that rests or waits, are steered too.
"""

import json
from contextlib import suppress
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cluedose.school.classroom.pages import address_in, cookie_of, stamp_of
from cluedose.school.classroom.pupil import digest
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.workplaces import MOST_PAGES, Workplaces
from cluedose.words import LANGUAGES

_MOST_SOCKETS = 600


class SteeringSocket(WebSocketHandler):
    _session: ClassSession | None = None  # where it is counted
    _told: dict[str, Any] | None = None

    def prepare(self) -> None:
        self._workplaces: Workplaces = self.settings["workplaces"]
        if (cookie := cookie_of(self)) is None:
            raise HTTPError(403)
        self._cookie = cookie
        tabs = self._workplaces.session.online[digest(cookie)]
        if tabs > 2 * MOST_PAGES or len(self._workplaces.followers) >= _MOST_SOCKETS:
            raise HTTPError(503)

    def open(self, *_: str, **__: str) -> None:
        self._workplaces.followers.add(self.follow)
        self.follow()

    def follow(self) -> None:
        session = self._workplaces.session
        if session is not self._session:
            self._count_in(session)
        pupil = session.pupil_at(self._cookie)
        state = {
            "stamp": stamp_of(session, pupil),
            "name": pupil.name,
            "paused": session.paused,
            "hand": bool(pupil.hand),
        }
        asked = self.get_query_argument("lang", "")
        lang = session.language or (asked if asked in LANGUAGES else session.lang)
        go = (page := session.take_destination(pupil)) and address_in(page, lang)
        if state != self._told or go:
            self._told = state
            with suppress(WebSocketClosedError):
                sent = self.write_message(json.dumps(state | {"go": go}))
                sent.add_done_callback(lambda _: sent.cancelled() or sent.exception())

    def on_message(self, message: str | bytes) -> None:
        if message in ("hand up", "hand down"):
            session = self._workplaces.session
            session.raise_hand(session.pupil_at(self._cookie), message == "hand up")

    def on_close(self) -> None:
        self._workplaces.followers.discard(self.follow)
        self._count_in(None)

    def _count_in(self, session: ClassSession | None) -> None:
        if self._session:
            self._session.count_page(self._cookie, -1)
        if session:
            session.count_page(self._cookie, 1)
        self._session = session
