"""The socket by which every pupil's page follows the teacher. steering.js is the other end.

It takes no place, so the front page, and a page that rests or waits, are steered too.
"""

import json
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cluedose.school.classroom.pages import address_in, cookie_of, has_changed_hands, stamp_of
from cluedose.school.classroom.pupil import Pupil, digest
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.steering import TabMemory
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.classroom.workplaces import MOST_PAGES, Workplaces
from cluedose.words import LANGUAGES

_MOST_SOCKETS = 600


def state_for(
    session: ClassSession, pupil: Pupil, lang: str, tab: TabMemory, address: str
) -> dict[str, Any]:
    """Return all that a tab at this address needs to follow the teacher, whatever it has missed."""
    state: dict[str, Any] = {"stamp": stamp_of(session, pupil), "name": session.label_of(pupil)}
    if not pupil.confirmed:
        return state
    steering, asking = session.steering, session.part(Asking)
    tab, address = steering.lead(pupil.id, tab, address, partial(address_in, lang=lang))
    state |= {"tab": tab._asdict(), "address": address}
    state |= {"hand": bool(pupil.hand), "paused": steering.paused}
    if asking.poll:
        state |= {"question": address_in(asking.page, lang), "paused": asking.is_paused}
    return state


class SteeringSocket(WebSocketHandler):
    _session: ClassSession | None = None  # where it is counted
    _told: dict[str, Any] | None = None

    def prepare(self) -> None:
        self._workplaces: Workplaces = self.settings["workplaces"]
        if (cookie := cookie_of(self)) is None:
            raise HTTPError(403)
        self._cookie, told = cookie, self.get_query_argument
        self._tab = TabMemory(
            told("followed", None), told("followed_before", ""), told("came_from", "")
        )
        self._address = told("address", "")
        tabs = self._workplaces.session.online[digest(cookie)]
        if tabs > 2 * MOST_PAGES or len(self._workplaces.followers) >= _MOST_SOCKETS:
            raise HTTPError(503)

    def open(self, *_: str, **__: str) -> None:
        self._workplaces.followers.add(self.follow)
        self.follow()

    def follow(self) -> None:
        session = self._workplaces.session
        pupil = session.pupil_at(self._cookie)  # It must see the break before this page is counted.
        if session is not self._session:
            self._count_in(session)
        asked = self.get_query_argument("lang", "")
        lang = session.language or (asked if asked in LANGUAGES else session.lang)
        state = state_for(session, pupil, lang, self._tab, self._address)
        if state != self._told:
            if state.get("address") == self._address:  # It stays, so it will not connect anew.
                self._tab = TabMemory(**state["tab"])
            self._told = state
            with suppress(WebSocketClosedError):
                sent = self.write_message(json.dumps(state))
                sent.add_done_callback(lambda _: sent.cancelled() or sent.exception())

    def on_message(self, message: str | bytes) -> None:
        if message in ("hand up", "hand down") and not has_changed_hands(self):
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
