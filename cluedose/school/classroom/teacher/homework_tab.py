"""Where the teacher opens the files that pupils have handed in."""

from collections.abc import Mapping

from cluedose.pictures.page import tag, text
from cluedose.school.classroom.member import Member
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.inbox import Inbox
from cluedose.school.homework.file import Homework
from cluedose.widgets.parts import Choice, Option, Panel, Upload, box, show


class HomeworkTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._inbox = self.session.part(Inbox)
        self._asked: Homework | None = None
        about = Panel()
        about.html = self._words("p", "about")
        upload = Upload(screen.on(self._inbox.receive), multiple=True)
        screen.labelled(upload, "homework.inbox.open")
        self._question, self._receipts = Panel("cd-prompt cd-live"), Panel("cd-receipts")
        self._pupils, self._answers = (Choice(screen.on(self._answer)) for _ in range(2))
        self._asking = box("cd-stack cd-card", self._question, self._pupils, self._answers)
        files = box("cd-stack cd-card", about, upload, self._receipts)
        # The question first, or on a phone each receipt would push it further down.
        self.widget = box("cd-settings", self._asking, files)

    def paint(self) -> None:
        inbox, members = self._inbox, self.session.members()
        self._receipts.html = self._receipts_html(members)
        self._asked = asked = next(iter(inbox.waiting), None)
        show(self._asking, asked)
        if asked is None:
            return
        hidden = self.session.names_hidden
        show(self._pupils, not hidden)
        show(self._answers, not hidden)
        self._question.html = self._words("span", "hidden" if hidden else "whose", name=asked.name)
        namesakes = inbox.namesakes(asked)
        self._pupils.show(
            Option(member, members[member], "cd-primary" * (member in namesakes))
            for member in inbox.candidates(asked)
            if member in members
        )
        answers = ["new", "drop", *["by_names"] * (len(inbox.waiting) > 1)]
        self._answers.show(
            Option(one, self.screen.say(f"homework.inbox.{one}", count=len(inbox.waiting)))
            for one in answers
        )

    def _answer(self, answer: Member | str) -> None:
        if answer == "by_names":
            self._inbox.go_by_names()
        elif self._asked and answer == "drop":
            self._inbox.drop(self._asked)
        elif self._asked:
            self._inbox.settle(self._asked, answer if isinstance(answer, Member) else None)

    def _receipts_html(self, members: Mapping[Member, str]) -> str:
        rows = ""
        name: str | None
        for about, told in self._inbox.receipts:
            if isinstance(about, str):  # a refused file, whose name may hold the pupil's
                name, css = "…" if self.session.names_hidden else about, "cd-notice"
            else:
                name, css = members.get(about), ""
            if name is not None:
                words = " ".join(text(one, self.screen.lang) for one in told)
                rows += tag("p", f"{tag('b', text(name))}: {words}", css)
        return rows

    def _words(self, element: str, key: str, **slots: object) -> str:
        return tag(element, text(self.screen.say(f"homework.inbox.{key}", **slots)))
