"""The teacher's tab for pasting an exercise, looking at it, and handing it out."""

from functools import partial

from cluedose.engine.notes.reading import lines_of
from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError, NotesError
from cluedose.lessons.course import Exercise
from cluedose.lessons.questions.base import short_hash
from cluedose.lessons.questions.script import refuse_doubts
from cluedose.lessons.views import paragraphs
from cluedose.maker.session import HANDED_IN, story_handed_in
from cluedose.pictures.markup import Html, Press, button, join, tag, text
from cluedose.puzzles.made import exercise_text, is_case_code
from cluedose.puzzles.puzzle import puzzle
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.handouts import (
    LONGEST_HANDOUT,
    GivenText,
    Handouts,
    drafted,
    page_of,
)
from cluedose.school.classroom.teacher.poll_tab import ask_the_class
from cluedose.school.classroom.teacher.poll_views import preview_html
from cluedose.school.classroom.teacher.views import exercise_title
from cluedose.store.files import SaveFile
from cluedose.widgets.parts import TextArea, TextField, box
from cluedose.words import Phrase

_SAVE_AFTER = 2  # seconds, so that the draft is not written at every key


class HandoutsTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._handouts = self.session.part(Handouts)
        self._draft: Exercise | None = None  # what the preview shows
        self._title = screen.labelled(TextField(), "handouts.title")
        self._text = screen.labelled(TextArea(rows=13), "handouts.text")
        draft = self._handouts.draft or GivenText("", screen.say("handouts.example"))
        self._title.value, self._text.value = draft
        for typed_in in (self._title, self._text):
            typed_in.observe(self._keep_draft, "value")
        self._preview = screen.panel("cd-handout-preview cd-live cd-scroll")
        self._preview.show(tag("p", text(screen.say("handouts.how"))))
        self._given = screen.panel("cd-handouts")
        look = screen.button("handouts.preview", self._look)
        give = screen.button("handouts.hand_out", self._hand_out, "cd-primary")
        on_paper = screen.button("handouts.print", self._print)
        writing = self._text, box("cd-row", self._title, look, on_paper, give), self._given
        self.box = box("cd-halves cd-lesson cd-writing", box("cd-stack", *writing), self._preview)

    def _keep_draft(self, _: object) -> None:
        self._handouts.draft = GivenText(self._title.value, self._text.value[: 2 * LONGEST_HANDOUT])
        self.screen.surroundings.later(_SAVE_AFTER, self._handouts.save_draft)

    def _look(self) -> None:
        """Show each question with its answer, or else the mistake."""
        if is_case_code(typed := self._text.value.strip().lower()):
            self._text.value = self._made_case(typed)
        lang, source, self._draft = self.screen.lang, self._text.value, None
        try:
            draft = drafted(source)
            refuse_doubts(source)
            html = Html()
            for number, question in enumerate(draft.questions()):
                heading = tag("h3", text(self.screen.say("handouts.question", number=number + 1)))
                ask = self._button(
                    "ask.ask", number, partial(ask_the_class, self.screen, draft, number)
                )
                html += tag("section", heading + preview_html(question, lang) + ask, "cd-card")
            self._draft = draft
        except CluedoseError as error:
            html = paragraphs([error.phrase], lang, "cd-notice")
            if isinstance(error, NotesError):
                quoted = lines_of(source)[error.line - 1 : error.line]
                html += join(tag("pre", line) for line in quoted)
        self._preview.show(html)

    def _made_case(self, code: str, own_story: str = "") -> str:
        """Return a made case as an exercise. A story that is locked goes before its own."""
        theme = self.session.story or own_story or self.screen.surroundings.theme
        return exercise_text(puzzle(code, 1, STANDARD.themed(theme)).notes)

    def _open_made_case(self, file: SaveFile) -> None:
        self._open("", self._made_case(file.name, story_handed_in(file)))

    def _print(self) -> None:
        from cluedose.paper import exercises  # It draws with matplotlib.

        self._look()
        if self._draft:
            lang, theme = self.screen.lang, self.screen.class_story
            sheet = exercises.own_exercise(self._text.value, self._title.value, theme, lang)
            self.screen.download_sheets("cluedose", [sheet], lang)

    def _hand_out(self) -> None:
        self._look()
        if self._draft:
            self._handouts.hand_out(self._title.value, self._text.value)
            self._title.value = ""

    def _open(self, title: str, source: str) -> None:
        """Make an exercise the draft. Typing that is kept nowhere else is not lost unasked."""

        def replace_draft() -> None:
            self._title.value, self._text.value = title, source
            self._look()

        kept = [one.text for one in self._handouts.given]
        kept += [one.text for one in self._handouts.taken_back]
        if self._text.value.rstrip() in ("", self.screen.say("handouts.example"), *kept):
            replace_draft()
        else:
            question, yes = Phrase("handouts.replace.sure"), Phrase("handouts.replace.yes")
            self.screen.confirm(question, yes, Phrase("common.keep"), replace_draft)

    def paint(self) -> None:
        html, offered = Html(), self._handouts.offered()
        for one in self._handouts.given:
            title = one.title if isinstance(one.title, str) else ""
            row = tag("b", exercise_title(one, self.screen.lang))
            if one in offered:
                send = partial(self.session.send_to, page_of(one))
                row += self._button("handouts.send", one.id, send)
            row += self._button("handouts.open", one.id, partial(self._open, title, one.text))
            row += self._button(
                "handouts.take_back", one.id, partial(self._handouts.take_back, one)
            )
            html += tag("p", row)
        for item in self._handouts.taken_back:
            name = item.title or self.screen.say("handouts.no_title")
            row = tag("span", self.screen.say("handouts.taken_back", name=name))
            about = short_hash(item.text)
            row += self._button("handouts.give_again", about, partial(self._handouts.give, *item))
            html += tag("p", row + self._button("handouts.open", about, partial(self._open, *item)))
        self._given.show(html + self._made_cases_html())

    def _made_cases_html(self) -> Html:
        """The cases that pupils have made and handed in. Opening one makes it the draft."""
        html = Html()
        for pupil, name in self.session.pupils().items():
            for file in pupil.store.files(HANDED_IN, ".txt"):
                title = self.screen.say("handouts.made_by", name=name)
                press = partial(self._open_made_case, file)
                html += tag("p", tag("b", title) + self._button("handouts.open", file.name, press))
        return html

    def _button(self, words: str, about: object, press: Press) -> Html:
        return button(self.screen.say(words), [words, about], press)
