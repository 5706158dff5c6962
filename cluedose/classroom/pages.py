"""The pages that a pupil sees: the front page, a notebook, and a notice when there is none."""

import json
import re
import secrets
import sys
from functools import cache, partial
from importlib.resources import files
from typing import Any

from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode
from tornado.web import HTTPError, RequestHandler

from cluedose import notebook_files
from cluedose.classroom.channel import COOKIE, pupil_of
from cluedose.engine.rules.cards import STANDARD, THEMES
from cluedose.pictures.art import icon_svg
from cluedose.pictures.page import styles
from cluedose.words import LANGUAGES, say

THEME_COOKIE = "cluedose-theme"
_NO_CODE = re.compile(r"(\w\w/)?(play|puzzles|notepad|0[1-4]-.+)\.ipynb")


@cache
def served() -> dict[str, list[dict[str, Any]]]:
    """The cells of each notebook that needs no typing of code. They come from the package only."""
    return {
        path: notebook_files.cells_of(path)
        for path in filter(_NO_CODE.match, notebook_files.packaged())
    }


def _title(path: str, lang: str) -> str:
    name = path.rpartition("/")[2].removesuffix(".ipynb")
    if not name[0].isdigit():
        return say(lang, f"classroom.{name}.title")
    text = "\n".join(cell["source"] for cell in served()[path] if cell["cell_type"] == "markdown")
    heading = re.search(r"^# (?:\w* ?\d+\W+)?(.+)", text, re.MULTILINE)  # less "Lesson 1:"
    return heading[1] if heading else name


@cache
def _own_file(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


class Page(RequestHandler):
    def initialize(self) -> None:
        first = self.request.path.split("/")[1]
        unmarked = LANGUAGES[0] if self.request.path.endswith(".ipynb") else self.settings["lang"]
        self.lang: str = first if first in LANGUAGES else unmarked
        chosen = self.get_cookie(THEME_COOKIE)
        self.theme: str = chosen if chosen in THEMES else self.settings["theme"]

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")

    def get_template_namespace(self) -> dict[str, Any]:
        return {
            "lang": self.lang,
            "say": partial(say, self.lang),
            "icon": partial(icon_svg, theme=self.theme),
            "front": "/" + notebook_files.path_of("start.ipynb", self.lang),
            "assets": self.settings["assets"].url,
            "style": styles("pictures") + _own_file("classroom.css"),
            "script": _own_file("classroom.js"),
        }

    def enrol(self) -> None:
        cookie = secrets.token_hex(16)
        self.set_cookie(COOKIE, cookie, expires_days=365, httponly=True, samesite="Lax")

    def notice(self, status: int, key: str, retry: bool = False) -> None:
        self.set_status(status)
        self.render("notice.html", title=say(self.lang, f"{key}.title"), key=key, retry=retry)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.notice(status_code, "classroom.missing" if status_code < 500 else "classroom.failed")


class Missing(Page):
    def prepare(self) -> None:
        raise HTTPError(404)


class Front(Page):
    def get(self, folder: str | None) -> None:
        if folder not in (None, *LANGUAGES):
            raise HTTPError(404)
        if pupil_of(self) is None:
            self.enrol()
        if (theme := self.get_query_argument("theme", "")) in THEMES:
            self.theme = theme
            self.set_cookie(THEME_COOKIE, theme, httponly=True, samesite="Lax")
        lessons = [
            (f"/{path}", _title(path, self.lang))
            for path in notebook_files.in_language(self.lang)
            if path in served() and path.rpartition("/")[2][0].isdigit()
        ]
        self.render(
            "front.html",
            title=STANDARD.themed(self.theme).phrase("title").say(self.lang),
            deck=STANDARD.themed(self.theme),
            decks=[STANDARD.themed(theme) for theme in THEMES],
            languages=LANGUAGES,
            lessons=lessons,
            path_of=notebook_files.path_of,
        )

    def post(self, folder: str | None) -> None:
        """A tablet that changes hands starts afresh."""
        if pupil := pupil_of(self):  # another site's form comes without the cookie
            self.settings["places"].give_up(pupil)
            self.enrol()
        self.redirect(self.request.path, status=303)


class Notebook(Page):
    gone = False

    async def get(self, path: str) -> None:
        if path not in served():
            raise HTTPError(404)
        pupil = pupil_of(self)
        if pupil is None:  # a place goes only to a browser that has shown that it keeps cookies
            if self.get_query_argument("again", ""):
                return self.notice(400, "classroom.no_cookies")
            self.enrol()
            return self.redirect(f"/{path}?again=1")
        places = self.settings["places"]
        place = await places.seat(pupil)
        if place is None:
            return self.notice(503, "classroom.full", retry=True)

        async with place.turning:
            if self.gone:  # a double tap asks twice
                return None
            # The top of the page goes first: the browser fetches scripts while the cells run.
            self.write(self.render_string("opening.html", title=_title(path, self.lang)))
            self.flush()
            cells = [_fresh(cell) for cell in served()[path]]
            try:
                code = [cell for cell in cells if not isinstance(cell, str)]
                ticket = await places.turn_page(pupil, place, code, self.theme)
            except Exception as error:
                print(
                    say(self.settings["lang"], "classroom.fault", page=path), error, file=sys.stderr
                )
                places.give_up(pupil)
                ticket = None
        config = self.settings["page_config"] | {"kernelId": ticket}
        self.finish(self.render_string("cells.html", cells=cells, config=config, data=_data))

    def on_connection_close(self) -> None:
        self.gone = True


def _fresh(cell: dict[str, Any]) -> NotebookNode | str:
    """A code cell to run, or a text cell as HTML."""
    if cell["cell_type"] == "code":
        return NotebookNode(cell_type="code", source=cell["source"], metadata={}, outputs=[])
    return _html(cell["source"])


_html = cache(markdown2html_mistune)


def _data(value: object) -> str:
    """JSON that is safe inside a script element."""
    return json.dumps(value).replace("<", "\\u003c")
