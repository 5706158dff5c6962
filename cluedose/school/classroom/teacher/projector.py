"""What the whole class sees. It has nothing to press."""

from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.qr import qr_svg
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab, tabs_in
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.classroom.teacher.poll_tab import PollView
from cluedose.school.classroom.teacher.replaying import Replaying, ReplayView
from cluedose.widgets.parts import Panel, box
from cluedose.widgets.surroundings import Surroundings


class JoinView(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._way_in, self._arrived = Panel("cd-way-in"), Panel("cd-arrived")
        self._addresses: list[str] | None = None  # those that the QR code was drawn for
        self.box = box("cd-arrival", self._way_in, self._arrived)

    def paint(self) -> None:
        if self._addresses != self.screen.classes.addresses:
            self._addresses = self.screen.classes.addresses
            self._way_in.show(self._way_in_html())
        here = [
            label for pupil, label in self.session.pupils().items() if self.session.is_here(pupil)
        ]
        heading = tag("h2", text(self.screen.say("teacher.join.here", count=len(here))))
        names = join(tag("li", text(label)) for label in here)
        self._arrived.show(heading + tag("ul", names, ("cd-many" if len(here) > 16 else "")))

    def _way_in_html(self) -> Html:
        say = self.screen.say
        if not self.screen.classes.addresses:
            return tag("h1", "Cluedose") + tag("p", text(say("teacher.join.private")))
        first, *others = self.screen.classes.addresses
        html = tag("h1", text(say("teacher.join.title")))
        html += tag("p", text(first.removeprefix("http://")), "cd-address")
        html += tag("div", qr_svg(first), "cd-arrival-code")
        plain = ", ".join(other.removeprefix("http://") for other in others)
        return html + (
            tag("p", text(say("teacher.join.others", addresses=plain))) if others else ""
        )


VIEWS: dict[str, type[ClassTab]] = {"join": JoinView, "ask": PollView, "replay": ReplayView}


class ProjectorScreen(ClassScreen):
    def __init__(self, surroundings: Surroundings, classes: Classes, lang: str) -> None:
        super().__init__(surroundings, classes, classes.current, "projector", lang, "cd-projector")
        body = box("cd-tab-box")
        self._views = tabs_in(body, self, VIEWS)
        self._open(body)

    def _paint(self) -> None:
        poll = self.session.part(Asking).poll
        if poll and poll.projected:
            self._views.paint("ask")
        else:
            self._views.paint("replay" if self.session.part(Replaying).replay else "join")
