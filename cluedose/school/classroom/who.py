"""The page that asks who is at the tablet, and gives pupils their own work back."""

import re

from cluedose.errors import CluedoseError
from cluedose.school.classroom.pages import THEME_COOKIE, Page, cookie_of
from cluedose.school.classroom.pupil import PICTURES, Pupil
from cluedose.words import say


class WhoPage(Page):
    """A pupil taps their name and then their secret pictures, or else waits for the teacher."""

    needs_pupil = False

    def get(self, fault: str = "") -> None:
        cookie = cookie_of(self) or self.enrol()
        session, typed = self.session, self.get_argument("name", "")
        user, chosen = session.pupil_at(cookie), self._chosen()
        labels = session.pupils()
        offered = [pupil for pupil in labels if pupil.name or pupil.recorded or pupil.has_work]
        if typed:
            offered = session.namesakes(typed)
        offered.sort(key=lambda pupil: pupil is not user)
        names = say(self.lang, "classroom.who.pictures").split()
        self.render(
            "who.html",
            title=say(self.lang, "classroom.who.title"),
            labels=labels,
            offered=offered,
            user=user,
            chosen=chosen,
            typed=typed,
            needs_secret=lambda pupil: session.needs_secret(cookie, pupil),
            pictures=list(zip(PICTURES, names, strict=True)),
            fault=fault,
            reload_to=self._next(),
        )

    def post(self) -> None:
        if (cookie := cookie_of(self)) is None:  # as from another site's form
            return self.notice(400, "classroom.no_cookies")
        chosen, before = self._chosen(), self.session.pupil_at(cookie)
        picked = self.get_body_arguments("picture")
        try:
            if chosen is None or self.get_body_argument("ask", ""):
                self.session.ask_to_be_let_in(cookie, chosen)
            else:
                pictures = [number for number in range(len(PICTURES)) if str(number) in picked]
                self.session.come_back(cookie, chosen, pictures)
        except CluedoseError as error:
            self.set_status(400)
            return self.get(error.say(self.lang))
        if chosen is not before:
            self.clear_cookie(THEME_COOKIE)
        self.redirect(self._next(), status=303)

    def _chosen(self) -> Pupil | None:
        wanted = self.get_argument("pupil", "")
        return next((pupil for pupil in self.session.pupils() if pupil.id == wanted), None)

    def _next(self) -> str:
        """Return the page of ours that the tablet was on its way to."""
        wanted = self.get_argument("next", "")
        return wanted if re.fullmatch(r"(/[\w.-]+)+", wanted, re.ASCII) else self.front
