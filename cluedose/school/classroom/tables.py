"""The addresses of the tables, where each player has a device of their own."""

import logging
import time
from collections.abc import Callable, Sequence
from threading import Timer
from typing import Any

from tornado.web import RequestHandler

from cluedose.errors import CluedoseError
from cluedose.game.screen import GameScreen
from cluedose.game.shared_parts import Addresses, Guest
from cluedose.game.shared_table import SharedTable
from cluedose.game.tables import Tables
from cluedose.pictures.markup import tag, text
from cluedose.school.classroom.channel import Channel
from cluedose.school.classroom.live_page import Output
from cluedose.school.classroom.pages import Page, cookie_of
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.store.files import Store
from cluedose.stories import is_murder
from cluedose.widgets.surroundings import surroundings
from cluedose.words import LANGUAGES, say

log = logging.getLogger("cluedose")
_WARNED_COOKIE = "cluedose-table"  # the table whose story the pupil has said yes to


def tables_of(session: ClassSession) -> Tables:
    """For `session.part`. Each class has its own, whose bots stop before the class is erased."""
    store = session.add_store(Store(session.folder / "tables", holds_unsaved=True))
    tables = Tables(store, _on_own_thread)

    def close_all() -> None:
        for table in tables:
            table.close(table.host)

    session.before_erasing.append(close_all)
    return tables


def remove_pupil(session: ClassSession, pupil: Pupil) -> None:
    """Delete the pupil's work, and take their name off their tables."""
    with session.lock:
        session.remove(pupil)
        for table in session.part(tables_of).of(pupil.id):
            table.forget(pupil.id, session.language or session.lang)


def tables_at(handler: RequestHandler) -> Tables:
    session: ClassSession = handler.settings["workplaces"].session
    return session.part(tables_of)


def table_at(handler: RequestHandler, code: str) -> SharedTable:
    table = tables_at(handler).find(code)
    locked = handler.settings["workplaces"].session.story
    if locked and not is_murder(locked) and is_murder(table.lobby.theme):
        raise CluedoseError("lobby.story_locked")
    return table


def table_address(code: str, lang: str, projector: bool = False) -> str:
    address = f"/{lang}/table/{code}"
    return f"{address}/projector" if projector else address


def _on_own_thread(seconds: float, action: Callable[[], object]) -> None:
    """A table's bots belong to no page, so they go on whoever leaves."""

    def guarded() -> None:
        try:
            action()
        except CluedoseError as error:
            log.warning("%s", error)

    timer = Timer(seconds, guarded)
    timer.daemon = True
    timer.start()


def reachable_address(used: str, addresses: Sequence[str]) -> str | None:
    """The classroom's address for other devices, also if this one has opened 127.0.0.1."""
    return used if used in addresses else next(iter(addresses), None)


class TableDoor(Page):
    """Where the front page's two forms lead: to open a table, and to join one by its code."""

    def get(self) -> None:
        if not (code := self.get_query_argument("code", "")):
            return self.ask_for_code()
        try:
            self.redirect(table_address(table_at(self, code).code, self.lang))
        except CluedoseError as error:
            self.ask_for_code(404, error)

    def post(self) -> None:
        if (cookie := cookie_of(self)) is None:  # as from another site's form
            return self.notice(400, "classroom.no_cookies")
        try:
            table = tables_at(self).open(self.settings["workplaces"].id_of(cookie), self.theme)
            self.redirect(table_address(table.code, self.lang), status=303)
        except CluedoseError as error:
            self.ask_for_code(503, error)

    def ask_for_code(self, status: int = 200, error: CluedoseError | None = None) -> None:
        self.set_status(status)
        trouble = error.say(self.lang) if error else ""
        self.render("join.html", title=say(self.lang, "together.join"), trouble=trouble)


class TablePage(TableDoor):
    SUPPORTED_METHODS = ("GET",)

    def get(self, code: str = "") -> None:
        try:
            table = table_at(self, code)
        except CluedoseError as error:
            return self.ask_for_code(404, error)
        if self.takes_place and not is_murder(self.theme) and is_murder(table.lobby.theme):
            if self.get_query_argument("anyway", ""):
                self.set_cookie(_WARNED_COOKIE, code, httponly=True, samesite="Lax")
                return self.redirect(self.request.path)
            if self.get_cookie(_WARNED_COOKIE) != code:
                title = say(self.lang, "together.other_story.title")
                self.render("other_story.html", title=title)
                return None
        self.show_screens(say(self.lang, "together.table", code=code))


class TableChannel(Channel):
    def outputs(self, path: str) -> list[Output]:
        first, code = self.request.path.split("/")[2], path
        lang = first if first in LANGUAGES else self.settings["lang"]
        try:
            table = table_at(self, code)
        except CluedoseError as error:  # it was put away while this page slept
            notice = tag("p", text(error.phrase, lang), "cd-page cd-loading")
            return [lambda: notice]
        places = (table_address(code, lang, projector) for projector in (False, True))
        used = f"{self.request.protocol}://{self.request.host}"
        server = reachable_address(used, self.settings["workplaces"].classes.addresses)
        addresses = Addresses(server, *places)

        def screen() -> GameScreen:
            pupil = self.page.workplace.pupil if self.page and self.takes_place else None
            device, name = (pupil.id, pupil.name) if pupil else (None, "")
            return GameScreen(surroundings(), lang, guest=Guest(table, device, addresses, name))

        return [screen]

    def write_message(self, message: Any, binary: bool = False) -> Any:
        """Somebody who follows a game is not idle, though they press nothing."""
        if self.page and message != "{}":  # the answer to a ping
            self.page.workplace.active = time.monotonic()
        return super().write_message(message, binary)


class TableProjectorPage(TablePage):
    takes_place = steered = False


class TableProjectorChannel(TableChannel):
    takes_place = False


_TABLE = rf"(?:/(?:{'|'.join(LANGUAGES)}))?/table"
ROUTES: list[Any] = [
    (rf"{_TABLE}/?", TableDoor),
    (rf"{_TABLE}/(\w+)", TablePage),
    (rf"{_TABLE}/(\w+)/projector", TableProjectorPage),
    (rf"/live{_TABLE}/(\w+)", TableChannel),
    (rf"/live{_TABLE}/(\w+)/projector", TableProjectorChannel),
]
