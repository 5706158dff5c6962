"""The addresses of the tables, where each player has a device of their own."""

import time
from collections.abc import Sequence
from typing import Any

from tornado.web import RequestHandler

from cluedose.errors import CluedoseError
from cluedose.game.screen import GameScreen
from cluedose.game.shared_parts import Addresses, Guest
from cluedose.game.shared_table import SharedTable
from cluedose.pictures.markup import tag, text
from cluedose.school.classroom.channel import Channel
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.live_page import Output
from cluedose.school.classroom.pages import LANGUAGE_COOKIE, Page, cookie_of, has_changed_hands
from cluedose.school.classroom.session import ClassSession
from cluedose.screens import open_missed
from cluedose.stories import is_murder
from cluedose.widgets.surroundings import current_surroundings
from cluedose.words import LANGUAGES, say

_WARNED_COOKIE = "cluedose-table"  # the table whose story the pupil has said yes to


def tables_at(handler: RequestHandler) -> ClassTables:
    session: ClassSession = handler.settings["workplaces"].session
    return session.part(ClassTables)


def table_at(handler: RequestHandler, code: str) -> SharedTable:
    table = tables_at(handler).find(code)
    locked = handler.settings["workplaces"].session.story
    if locked and not is_murder(locked) and is_murder(table.lobby.theme):
        raise CluedoseError("lobby.story_locked")
    return table


def table_address(code: str, lang: str, projector: bool = False) -> str:
    address = f"/{lang}/table/{code}"
    return f"{address}/projector" if projector else address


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
        if has_changed_hands(self):
            return self.redirect(self.front, status=303)
        try:
            self.session.keep(pupil := self.session.pupil_at(cookie))
            table = tables_at(self).open(pupil.id, self.theme)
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
        chosen = self.get_cookie(LANGUAGE_COOKIE, "") if self.takes_place else ""
        if chosen in LANGUAGES and chosen != self.lang and not self.session.language:
            return self.redirect(table_address(table.code, chosen))  # The link was the host's.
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

        session, tables = self.settings["workplaces"].session, tables_at(self)

        def sat_down() -> None:
            tables.take_up_names(table)
            tables.follow_names()

        def screen() -> GameScreen:
            guest = Guest(table, None, addresses)
            if self.page and (pupil := self.page.workplace.pupil):
                name = session.label_of(pupil) if pupil.name else ""
                guest = Guest(table, pupil.id, addresses, name, sat_down)
            return GameScreen(current_surroundings(), lang, guest=guest, practice=open_missed)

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
