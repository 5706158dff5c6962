"""The addresses of a teacher's question and of a handout. They look like any lesson's."""

from functools import partial
from typing import Any

from cluedose.pictures.markup import tag
from cluedose.school.classroom.channel import Channel
from cluedose.school.classroom.live_page import Output
from cluedose.school.classroom.pages import Page
from cluedose.school.classroom.teacher.poll import Asking, is_question
from cluedose.school.classroom.teacher.pupil_screens import from_the_teacher, screen_at
from cluedose.widgets.frame import Screen
from cluedose.words import LANGUAGES, say

_LANGUAGE, _PAGE = f"(?:{'|'.join(LANGUAGES)})", r"(?:ask|own)-\w+\.ipynb"


class GivenPage(Page):
    def get(self, page: str) -> None:
        title = from_the_teacher(self.session, self.lang).get(page)
        if is_question(page):
            self.show_screens(say(self.lang, "ask.title"), template="question.html")
        elif title:
            self.show_screens(title, [str(tag("h2", title)), None])
        else:
            self.show_screens(say(self.lang, "handouts.from_teacher"))


class GivenChannel(Channel):
    def outputs(self, path: str) -> list[Output]:
        lang, _, page = path.rpartition("/")
        return [partial(self._screen, page, lang or LANGUAGES[0])]

    def refuses_presses(self) -> bool:
        if is_question(self.request.path):
            return bool(self.settings["workplaces"].session.part(Asking).is_paused)
        return super().refuses_presses()

    def _screen(self, page: str, lang: str) -> Screen | str:
        workplace = self.page and self.page.workplace
        assert workplace and workplace.session and workplace.pupil
        return screen_at(page, workplace.session, workplace.pupil, lang)


GIVEN_ROUTES: list[Any] = [
    (rf"/(?:{_LANGUAGE}/)?({_PAGE})", GivenPage),
    (rf"/live/((?:{_LANGUAGE}/)?{_PAGE})", GivenChannel),
]
