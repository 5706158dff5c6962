"""The pages that a pupil sees: the front page, a notebook, and a notice when there is none."""

import re
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

from tornado.web import HTTPError, RequestHandler

from cluedose import notebook_files
from cluedose.classroom.assets import Handler, address_of, own_file
from cluedose.classroom.notebooks import served
from cluedose.engine.rules.cards import STANDARD, THEMES
from cluedose.pictures.art import icon_svg
from cluedose.pictures.page import styles
from cluedose.widgets.parts import script
from cluedose.words import LANGUAGES, say

COOKIE = "cluedose-pupil"
THEME_COOKIE = "cluedose-theme"
_FOR_OLD_BROWSERS = script("old_browsers.js")


def cookie_of(request: RequestHandler) -> str | None:
    cookie = request.get_cookie(COOKIE) or ""
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else None


def theme_of(request: RequestHandler) -> str:
    chosen = request.get_cookie(THEME_COOKIE)
    return chosen if chosen in THEMES else str(request.settings["theme"])


def _assets() -> dict[str, str]:
    style = own_file("views.css") + styles("pictures") + own_file("classroom.css")
    return {
        "style": address_of(style, ".css"),
        "screens_script": address_of(own_file("views.js") + own_file("connection.js"), ".js"),
        "script": _FOR_OLD_BROWSERS + own_file("classroom.js"),
    }


class Page(Handler):
    takes_place = True  # not the teacher's page or a projector's, which need no cookie either

    def initialize(self) -> None:
        first = self.request.path.split("/")[1]
        unmarked = LANGUAGES[0] if self.request.path.endswith(".ipynb") else self.settings["lang"]
        self.lang: str = first if first in LANGUAGES else unmarked
        self.theme = theme_of(self)

    def get_template_namespace(self) -> dict[str, Any]:
        return _assets() | {
            "lang": self.lang,
            "say": partial(say, self.lang),
            "icon": partial(icon_svg, theme=self.theme),
            "front": "/" + notebook_files.path_of("start.ipynb", self.lang),
        }

    def enrol(self) -> None:
        cookie = secrets.token_hex(16)
        self.set_cookie(COOKIE, cookie, expires_days=365, httponly=True, samesite="Lax")

    def notice(self, status: int, key: str, retry: bool = False) -> None:
        self.set_status(status)
        self.render("notice.html", title=say(self.lang, f"{key}.title"), key=key, retry=retry)

    def show_screens(self, title: str, layout: Sequence[str | None] = (None,)) -> None:
        """HTML, with each None filled by the `Channel` at /live and then this page's address."""
        cookie = cookie_of(self)
        # A place goes only to a browser that has shown that it keeps cookies.
        if self.takes_place and cookie is None:
            if self.get_query_argument("again", ""):
                return self.notice(400, "classroom.no_cookies")
            self.enrol()
            return self.redirect(f"{self.request.path}?again=1")
        if self.takes_place and self.settings["pupils"].seat(cookie) is None:
            return self.notice(503, "classroom.full", retry=True)
        self.render("screens.html", title=title, layout=layout)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.notice(status_code, "classroom.missing" if status_code < 500 else "classroom.failed")


class Missing(Page):
    def prepare(self) -> None:
        raise HTTPError(404)


class FrontPage(Page):
    def get(self) -> None:
        if cookie_of(self) is None:
            self.enrol()
        has_chosen = self.get_cookie(THEME_COOKIE) in THEMES
        if (theme := self.get_query_argument("theme", "")) in THEMES:
            self.theme, has_chosen = theme, True
            days = None if theme == STANDARD.theme else 365  # a murder must not outlast --theme
            self.set_cookie(THEME_COOKIE, theme, expires_days=days, httponly=True, samesite="Lax")
        deck = STANDARD.themed(self.theme)
        # One who is about to choose the cake must not read of the murder on the way.
        tell_story = has_chosen or self.theme != STANDARD.theme
        lessons = [
            (f"/{path}", served()[path].title(self.lang))
            for path in notebook_files.in_language(self.lang)
            if path in served() and served()[path].is_lesson
        ]
        self.render(
            "front.html",
            title=say(self.lang, "classroom.to_front"),
            deck=deck,
            story=deck.phrase("story").say(self.lang) if tell_story else "",
            themes=THEMES,
            languages=LANGUAGES,
            lessons=lessons,
            tables=self.settings["tables"].of(self.settings["pupils"].id_of(cookie_of(self) or "")),
            path_of=notebook_files.path_of,
        )

    def post(self) -> None:
        """A tablet that changes hands starts afresh."""
        if cookie := cookie_of(self):  # another site's form comes without the cookie
            self.settings["pupils"].dismiss(cookie)
            self.enrol()
            self.clear_cookie(THEME_COOKIE)
        self.redirect(self.request.path, status=303)


class NotebookPage(Page):
    def get(self, path: str) -> None:
        if path not in served():
            raise HTTPError(404)
        self.show_screens(served()[path].title(self.lang), served()[path].layout)
