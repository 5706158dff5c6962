"""Where the teacher opens the files that pupils have handed in."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from cluedose.errors import CluedoseError
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.standings import table_html
from cluedose.pupil_code.confinement import how_confined
from cluedose.reports.spreadsheet import XLSX_TYPE, xlsx_bytes
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.inbox import Inbox
from cluedose.school.classroom.teacher.lesson_inbox import LARGEST_UPLOAD, LessonInbox
from cluedose.school.homework.file import Homework
from cluedose.school.marking import tables
from cluedose.school.marking.feedback import feedback_pages
from cluedose.widgets.parts import Option, Panel, Upload, box, show


class HomeworkTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._inbox = self.session.part(Inbox)
        self._lessons = self.session.part(LessonInbox)
        self._asked: Homework | None = None
        about = Panel()
        about.show(self._words("p", "about") + self._words("p", "about_lessons"))
        upload = Upload(screen.on(self._receive), multiple=True)
        upload.limit = LARGEST_UPLOAD
        screen.labelled(upload, "homework.inbox.open")
        self._question, self._receipts = Panel("cd-prompt cd-live"), Panel("cd-receipts")
        self._pupils, self._answers = (screen.choice(self._answer) for _ in range(2))
        self._asking = box("cd-stack cd-card", self._question, self._pupils, self._answers)
        files = box("cd-stack cd-card", about, upload, self._receipts)
        self._marks, self._downloads = Panel("cd-marks"), screen.choice(self._download)
        self._marking = box("cd-stack cd-card", self._marks, self._downloads)
        # The question first, or on a phone each receipt would push it further down.
        self.box = box("cd-stack", box("cd-settings", self._asking, files), self._marking)

    def paint(self) -> None:
        inbox, pupils = self._inbox, self.session.pupils()
        self._receipts.show(self._receipts_html(pupils))
        self._paint_marks()
        self._asked = asked = next(iter(inbox.waiting), None)
        show(self._asking, asked)
        if asked is None:
            return
        hidden = self.session.names_hidden
        show(self._pupils, not hidden)
        show(self._answers, not hidden)
        self._question.show(self._words("span", "hidden" if hidden else "whose", name=asked.name))
        namesakes = inbox.namesakes(asked)
        self._pupils.offer(
            Option(pupil, pupils[pupil], ("cd-primary" if pupil in namesakes else ""))
            for pupil in inbox.candidates(asked)
            if pupil in pupils
        )
        answers = ["new", "drop", *(["by_names"] if len(inbox.waiting) > 1 else [])]
        self._answers.offer(
            Option(one, self.screen.say(f"homework.inbox.{one}", count=len(inbox.waiting)))
            for one in answers
        )

    def _receive(self, data: bytes, file_name: str) -> None:
        try:
            if not self._lessons.receive(data, file_name, self.screen.lang):
                self._inbox.receive(data, file_name)
        except CluedoseError as error:
            self._inbox.refuse(file_name, error)

    def _paint_marks(self) -> None:
        marked, waiting, lang = self._lessons.marked, self._lessons.waiting, self.screen.lang
        show(self._marking, bool(marked or waiting))

        def words(key: str, css: str = "", **slots: object) -> Html:
            return tag("p", text(self.screen.say(key, **slots)), css)

        html = words("homework.lessons.waiting", "cd-live", count=waiting) if waiting else ""
        if self.session.names_hidden:
            html += words("homework.lessons.hidden")
        elif marked:
            for rows in tables.lesson_tables(marked, lang):
                table = table_html(rows)
                html += tag(
                    "div", table, "cd-marks-table", tabindex=0, role="group", aria_label=rows[0][0]
                )
            html += words("marking.signs", "cd-small cd-marks-signs", **tables.SIGNS)
            for one in marked:
                if reasons := join(tag("p", text(why)) for why in tables.reasons_of(one)):
                    html += tag("details", tag("summary", text(one.file)) + reasons)
            html += words("homework.lessons.kept", "cd-small")
            html += tag("p", text(how_confined(), lang), "cd-small")
        self._marks.show(html)
        kinds = ("xlsx", "feedback") if marked else ()
        self._downloads.offer(Option(k, self.screen.say(f"homework.lessons.{k}")) for k in kinds)

    def _download(self, kind: str) -> None:
        marked, lang = self._lessons.marked, self.screen.lang
        if kind == "xlsx":
            rows = tables.spreadsheet(marked, lang, name_first=True)
            self.screen.download("marks.xlsx", xlsx_bytes(rows), XLSX_TYPE)
            return
        with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, page in feedback_pages(marked, lang).items():
                archive.writestr(name, page)
        self.screen.download("feedback.zip", data.getvalue(), "application/zip")

    def _answer(self, answer: Pupil | str) -> None:
        if answer == "by_names":
            self._inbox.go_by_names()
        elif self._asked and answer == "drop":
            self._inbox.drop(self._asked)
        elif self._asked:
            self._inbox.settle(self._asked, answer if isinstance(answer, Pupil) else None)

    def _receipts_html(self, pupils: Mapping[Pupil, str]) -> Html:
        rows = Html()
        name: str | None
        for about, told in self._inbox.receipts:
            if isinstance(about, str):  # a refused file, whose name may hold the pupil's
                name, css = "…" if self.session.names_hidden else about, "cd-notice"
            else:
                name, css = pupils.get(about), ""
            if name is not None:
                words = join((text(one, self.screen.lang) for one in told), " ")
                rows += tag("p", tag("b", name) + ": " + words, css)
        return rows

    def _words(self, element: str, key: str, **slots: object) -> Html:
        return tag(element, text(self.screen.say(f"homework.inbox.{key}", **slots)))
