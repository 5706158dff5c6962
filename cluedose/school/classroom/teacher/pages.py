"""The addresses that need a key. Each asks for it anew: no cookie stands in for it."""

import hmac
from typing import Any

from tornado.web import HTTPError, RequestHandler

from cluedose.reports.spreadsheet import csv_bytes
from cluedose.school.classroom.channel import Channel
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.live_page import Output
from cluedose.school.classroom.pages import Page
from cluedose.school.classroom.teacher.projector import ProjectorScreen
from cluedose.school.classroom.teacher.results_table import results_table
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.widgets.surroundings import current_surroundings
from cluedose.words import LANGUAGES, say


def _admit(request: RequestHandler, page: str) -> Classes:
    classes: Classes = request.settings["workplaces"].classes
    name, key = ("key", classes.key) if page == "teacher" else ("view", classes.view_key)
    if not hmac.compare_digest(request.get_query_argument(name, "").encode(), key.encode()):
        raise HTTPError(403)
    return classes


class KeyedPage(Page):
    takes_place = steered = False

    def get(self, page: str) -> None:
        _admit(self, page)
        title = say(self.lang, f"teacher.titles.{page}")
        self.render("teacher/keyed.html", title=title, layout=[None])


class KeyedChannel(Channel):
    takes_place = False

    def outputs(self, path: str) -> list[Output]:
        classes, lang = _admit(self, path), self.settings["lang"]
        if path == "teacher":
            return [lambda: TeacherScreen(current_surroundings(), classes, lang)]
        return [
            lambda: ProjectorScreen(
                current_surroundings(), classes, classes.current.language or lang
            )
        ]


class ResultsFile(KeyedPage):
    def get(self, page: str = "teacher") -> None:
        classes, asked = _admit(self, page), self.get_query_argument("lang", "")
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", 'attachment; filename="results.csv"')
        lang = asked if asked in LANGUAGES else self.lang
        self.finish(csv_bytes(results_table(classes.viewed, lang), lang))


TEACHER_ROUTES: list[Any] = [
    ("/(teacher|projector)", KeyedPage),
    ("/live/(teacher|projector)", KeyedChannel),
    (r"/teacher/results\.csv", ResultsFile),
]
