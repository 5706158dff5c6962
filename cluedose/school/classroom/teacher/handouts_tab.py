"""The teacher's tab for pasting an exercise, looking at it, and handing it out."""

from cluedose.engine.notes.reading import lines_of
from cluedose.errors import CluedoseError, NotesError
from cluedose.lessons.questions.script import refuse_doubts
from cluedose.lessons.results import Exercise
from cluedose.lessons.views import paragraphs
from cluedose.pictures.page import button, tag, text
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.handouts import Handouts, drafted, page_of
from cluedose.school.classroom.teacher.poll_tab import ask_the_class
from cluedose.school.classroom.teacher.poll_views import preview_html
from cluedose.school.classroom.teacher.views import exercise_title
from cluedose.widgets.parts import Panel, TextArea, TextField, box


class HandoutsTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._handouts = self.session.part(Handouts)
        self._draft: Exercise | None = None  # what the preview shows
        self._title = screen.labelled(TextField(), "handouts.title")
        self._text = screen.labelled(TextArea(rows=13, continuous_update=False), "handouts.text")
        self._text.value = screen.say("handouts.example")
        self._preview = Panel("cd-handout-preview cd-live cd-scroll", screen.on(self._ask))
        self._preview.html = tag("p", text(screen.say("handouts.how")))
        self._given = Panel("cd-handouts", screen.on(self._pick))
        look = screen.button("handouts.preview", self._look)
        give = screen.button("handouts.hand_out", self._hand_out, "cd-primary")
        writing = self._text, box("cd-row", self._title, look, give), self._given
        self.widget = box(
            "cd-halves cd-lesson cd-writing", box("cd-stack", *writing), self._preview
        )

    def _look(self) -> None:
        """Show each question with its answer, or else the mistake."""
        lang, source, self._draft = self.screen.lang, self._text.value, None
        try:
            draft = drafted(source)
            refuse_doubts(source)
            html = ""
            for number, question in enumerate(draft.questions()):
                heading = tag("h3", text(self.screen.say("handouts.question", number=number + 1)))
                ask = self._button("ask.ask", number)
                html += tag("section", heading + preview_html(question, lang) + ask, "cd-card")
            self._draft, self._preview.html = draft, html
        except CluedoseError as error:
            self._preview.html = paragraphs([error.phrase], lang, "cd-notice")
            if isinstance(error, NotesError):
                quoted = lines_of(source)[error.line - 1 : error.line]
                self._preview.html += "".join(tag("pre", text(line)) for line in quoted)

    def _hand_out(self) -> None:
        self._look()
        if self._draft:
            self._handouts.hand_out(self._title.value, self._text.value)

    def _ask(self, number: int) -> None:
        if self._draft and number in range(len(self._draft.questions())):
            ask_the_class(self.screen, self._draft, number)

    def _pick(self, pick: object) -> None:
        for exercise in self._handouts.given:
            if pick == ("send", exercise.id):
                self.session.send_to(page_of(exercise))
            elif pick == ("take_back", exercise.id):
                self._handouts.take_back(exercise)
            if pick in (("open", exercise.id), ("take_back", exercise.id)):  # so nothing is lost
                self._text.value = exercise.sources[0]
                self._title.value = exercise.title if isinstance(exercise.title, str) else ""
                self._look()

    def paint(self) -> None:
        html, offered = "", self._handouts.offered()
        for one in self._handouts.given:
            actions = ["send"] * (one in offered) + ["open", "take_back"]
            buttons = (self._button(f"handouts.{action}", [action, one.id]) for action in actions)
            html += tag(
                "p", tag("b", text(exercise_title(one, self.screen.lang))) + "".join(buttons)
            )
        self._given.html = html

    def _button(self, key: str, pick: object) -> str:
        return button(text(self.screen.say(key)), pick)
