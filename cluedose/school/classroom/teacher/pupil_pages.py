"""The addresses of a teacher's question and of a handout. They look like any lesson's."""

from functools import partial
from typing import Any

from cluedose.pictures.markup import tag
from cluedose.school.classroom.channel import Channel
from cluedose.school.classroom.live_page import Output
from cluedose.school.classroom.pages import Page, cookie_of
from cluedose.school.classroom.teacher.pupil_screens import from_the_teacher, screen_at
from cluedose.widgets.frame import Screen
from cluedose.words import LANGUAGES, say

_LANGUAGE, _PAGE = f"(?:{'|'.join(LANGUAGES)})", r"(?:ask|own)-\w+\.ipynb"


class GivenPage(Page):
    def get(self, page: str) -> None:
        title = from_the_teacher(self.session, self.lang).get(page)
        heading = [str(tag("h2", title))] if title and page.startswith("own-") else []
        self.show_screens(title or say(self.lang, "ask.title"), [*heading, None])


class GivenChannel(Channel):
    def outputs(self, path: str) -> list[Output]:
        lang, _, page = path.rpartition("/")
        return [partial(self._screen, page, lang or LANGUAGES[0])]

    def _screen(self, page: str, lang: str) -> Screen | str:
        session = self.settings["workplaces"].session
        return screen_at(page, session, session.pupil_at(cookie_of(self)), lang)


GIVEN_ROUTES: list[Any] = [
    (rf"/(?:{_LANGUAGE}/)?({_PAGE})", GivenPage),
    (rf"/live/((?:{_LANGUAGE}/)?{_PAGE})", GivenChannel),
]
