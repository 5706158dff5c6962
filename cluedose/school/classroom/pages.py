"""The pages that a pupil sees: the front page, a notebook, and a notice when there is none."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.escape import url_escape
from tornado.httputil import url_concat
from tornado.web import HTTPError, RequestHandler

from cluedose import notebook_files
from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError
from cluedose.pictures.art import icon_svg
from cluedose.pictures.page import styles
from cluedose.school.classroom.assets import Handler, address_of, own_file
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.pupil import PICTURES, Pupil, digest
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.pupil_screens import from_the_teacher
from cluedose.school.front_end.files import front_end_script, front_end_style, opening_script
from cluedose.school.pupil_name import LONGEST_NAME
from cluedose.stories import THEMES, is_murder, story_of
from cluedose.widgets.surroundings import remember_theme
from cluedose.words import LANGUAGES, Phrase, language_name, say

COOKIE = "cluedose-pupil"
THEME_COOKIE = "cluedose-theme"
LANGUAGE_COOKIE = "cluedose-language"  # that the device last chose on the front page


def cookie_of(request: RequestHandler) -> str | None:
    cookie = request.get_cookie(COOKIE) or ""
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else None


def theme_of(request: RequestHandler) -> str:
    if locked := request.settings["workplaces"].session.story:  # It may be the teacher's own.
        return str(locked)
    chosen = request.get_cookie(THEME_COOKIE)
    return chosen if chosen in THEMES else str(request.settings["theme"])


def address_in(page: str, lang: str) -> str:
    """A notebook's address names any language but the first. Other addresses name every one."""
    is_notebook = page.endswith(".ipynb")
    return "/" + notebook_files.path_of(page, lang) if is_notebook else f"/{lang}/{page}"


def stamp_of(session: ClassSession, pupil: Pupil) -> str:
    """What a page was made for. When it changes, the page is loaded again."""
    return digest(ascii((str(session.folder), pupil.id, pupil.confirmed, session.locks)))


def is_current(session: ClassSession, cookie: str, stamp: str | None) -> bool:
    """Whether a page with this stamp is for the pupil and class that the tablet has now."""
    pupil = session.pupil_at(cookie)
    return pupil.confirmed and stamp in (None, stamp_of(session, pupil))


def has_changed_hands(request: RequestHandler) -> bool:
    session, stamp = request.settings["workplaces"].session, request.get_argument("stamp", None)
    return not is_current(session, cookie_of(request) or "", stamp)


def _assets() -> dict[str, str]:
    style = front_end_style() + styles("school/classroom/teacher") + own_file("classroom.css")
    return {
        "style": address_of(style, ".css"),
        "screens_script": address_of(front_end_script() + own_file("connection.js"), ".js"),
        "steering_script": address_of(own_file("steering.js"), ".js"),
        "script": opening_script() + own_file("classroom.js"),
    }


class Page(Handler):
    takes_place = True  # not the teacher's page or a projector's, which need no cookie either
    steered = True  # it follows the teacher's pause, locks and "send all to"
    needs_pupil = True  # A tablet that is not sure who is there asks that first.
    _enrolled: str | None = None

    def initialize(self) -> None:
        first = self.request.path.split("/")[1]
        unmarked = LANGUAGES[0] if self.request.path.endswith(".ipynb") else self.settings["lang"]
        self.lang: str = first if first in LANGUAGES else unmarked
        self.theme = theme_of(self)
        self.front = "/" + notebook_files.path_of("start.ipynb", self.lang)
        self.session: ClassSession = self.settings["workplaces"].session

    def prepare(self) -> None:
        locked = self.session.language
        if self.steered and self.request.method == "GET" and locked not in ("", self.lang):
            page = re.sub(f"^/(({'|'.join(LANGUAGES)})(/|$))?", "", self.request.path)
            self.redirect(address_in(page or "start.ipynb", locked))
        elif self.steered and self.needs_pupil and self.request.method == "GET":
            cookie = cookie_of(self)
            if cookie and not self.session.pupil_at(cookie).confirmed:
                self.redirect(url_concat(f"/{self.lang}/who", {"next": self.request.path}))

    def get_template_namespace(self) -> dict[str, Any]:
        cookie = cookie_of(self) or self._enrolled if self.steered else None
        pupil = self.session.pupil_at(cookie) if cookie else None
        return _assets() | {
            "url_escape": url_escape,
            "stamp": stamp_of(self.session, pupil) if pupil else "",
            "label": self.session.label_of(pupil) if pupil else "",
            "lang": self.lang,
            "say": partial(say, self.lang),
            "language_name": language_name,
            "icon": partial(icon_svg, theme=self.theme),
            "front": self.front,
            "who": f"/{self.lang}/who",
            "reload_to": self.request.path,
        }

    def enrol(self) -> str:
        cookie = self._enrolled = secrets.token_hex(16)
        self.set_cookie(COOKIE, cookie, expires_days=365, httponly=True, samesite="Lax")
        return cookie

    def notice(self, status: int, key: str, retry: bool = False) -> None:
        self.set_status(status)
        self.render("notice.html", title=say(self.lang, f"{key}.title"), key=key, retry=retry)

    def show_screens(
        self, title: str, layout: Sequence[str | None] = (None,), template: str = "screens.html"
    ) -> None:
        """HTML, with each None filled by the `Channel` at /live and then this page's address."""
        cookie = cookie_of(self)
        # A place goes only to a browser that has shown that it keeps cookies.
        if self.takes_place and cookie is None:
            if self.get_query_argument("again", ""):
                return self.notice(400, "classroom.no_cookies")
            self.enrol()
            return self.redirect(f"{self.request.path}?again=1")
        if self.takes_place and self.settings["workplaces"].seat(cookie) is None:
            return self.notice(503, "classroom.full", retry=True)
        self.render(template, title=title, layout=layout)

    def write_error(self, status_code: int, **_: Any) -> None:
        key = "refused" if status_code == 403 else "missing" if status_code < 500 else "failed"
        self.notice(status_code, f"classroom.{key}")


class Missing(Page):
    steered = False

    def prepare(self) -> None:
        raise HTTPError(404)


class FrontPage(Page):
    def get(self, fault: str = "") -> None:
        pupil = self.session.pupil_at(cookie_of(self) or self.enrol())
        has_chosen = bool(self.session.story) or self.get_cookie(THEME_COOKIE) in THEMES
        if (theme := self.get_query_argument("theme", "")) in THEMES and not self.session.story:
            self.theme, has_chosen = theme, True
            days = None if is_murder(theme) else 365  # a murder must not outlast --theme
            self.set_cookie(THEME_COOKIE, theme, expires_days=days, httponly=True, samesite="Lax")
            if pupil.store.folder.exists():  # it goes before the story of their latest game
                with suppress(CluedoseError):
                    remember_theme(pupil.store, theme)
        if self.request.path == self.front and not self.session.language:
            self.set_cookie(LANGUAGE_COOKIE, self.lang, expires_days=365, samesite="Lax")
        deck = STANDARD.themed(self.theme)
        # One who is about to choose the cake must not read of the murder on the way.
        tell_story = has_chosen or not is_murder(self.theme)
        lessons = [
            (f"/{path}", served()[path].title(self.lang))
            for path in notebook_files.in_language(self.lang)
            if path in served() and served()[path].is_lesson
        ]
        self.render(
            "front.html",
            title=say(self.lang, "classroom.to_front"),
            deck=deck,
            story=deck.story.opening.say(self.lang) if tell_story else "",
            themes={} if self.session.story else {one: story_of(one).teaser for one in THEMES},
            languages=() if self.session.language else LANGUAGES,
            pupil=pupil,
            secret=self._secret(pupil),
            others=any(other.name or other.has_work for other in self.session.pupils()),
            longest_name=LONGEST_NAME,
            fault=fault,
            progress=partial(self._progress, pupil),
            lessons=lessons,
            given=self._where_the_class_is() | from_the_teacher(self.session, self.lang),
            tables=self.settings["tables_at"](self).of(pupil.id),
            path_of=notebook_files.path_of,
        )

    def post(self) -> None:
        """A name is given, once. Without one, the tablet goes to a newcomer."""
        cookie, name = cookie_of(self), self.get_body_argument("name", None)
        if cookie is None:  # Another site's form comes without it.
            return self.redirect(self.request.path, status=303)
        try:
            if name is None:
                self.settings["workplaces"].dismiss(cookie)
                self.clear_cookie(THEME_COOKIE)
                self.session.start_afresh(cookie)
            pupil = self.session.pupil_at(cookie)
            if name is not None and not pupil.name and not has_changed_hands(self):
                if self.session.namesakes(name) and not self.get_body_argument("namesake", ""):
                    return self.redirect(
                        url_concat(f"/{self.lang}/who", {"name": name}), status=303
                    )
                self.session.rename(pupil, name)
        except CluedoseError as error:
            is_about_name = error.phrase.key.startswith("classroom.name.")
            words = error.phrase if is_about_name else Phrase("classroom.name.not_kept")
            self.set_status(400)
            return self.get(words.say(self.lang))
        self.redirect(self.request.path, status=303)

    def _secret(self, pupil: Pupil) -> list[tuple[str, str]]:
        """Return the pupil's secret pictures, each with its name."""
        names = say(self.lang, "classroom.who.pictures").split()
        numbers = self.session.secret_of(pupil) if pupil.name else []
        return [(PICTURES[number], names[number]) for number in numbers]

    def _where_the_class_is(self) -> dict[str, str]:
        """Return the page that the others have been sent to, with its title, for a latecomer."""
        doors = {}
        for pupil in self.session.pupils():
            sent = self.session.steering.destination_of(pupil.id)
            if sent and (path := notebook_files.path_of(sent.page, self.lang)) in served():
                doors[sent.page] = served()[path].title(self.lang)
        return doors

    def _progress(self, pupil: Pupil, lesson: int) -> str:
        needed = [one for one in self.session.exercises if one.lesson == lesson and not one.extra]
        if not (done := sum(pupil.progress.result(one).done for one in needed)):
            return ""
        key = "classroom.progress.all" if done == len(needed) else "classroom.progress.some"
        signs = "●" * done + "○" * (len(needed) - done)
        return f"{signs} {say(self.lang, key, done=done, count=len(needed))}"


class NotebookPage(Page):
    def get(self, path: str) -> None:
        if path not in served():
            raise HTTPError(404)
        self.show_screens(served()[path].title(self.lang), served()[path].layout)
