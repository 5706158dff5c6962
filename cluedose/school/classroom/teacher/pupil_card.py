"""Beside the grid: one pupil's tries, and what the teacher can do for that pupil."""

from collections.abc import Mapping
from functools import partial

from cluedose.pictures.markup import Html, button, tag, text
from cluedose.puzzles.puzzle import LEVELS
from cluedose.school.classroom.pupil import PICTURES, Pupil
from cluedose.school.classroom.teacher import views
from cluedose.school.classroom.teacher.frame import ClassScreen
from cluedose.widgets.parts import Option, Panel, TextField, box, show
from cluedose.words import Phrase


class PupilCard:
    def __init__(self, screen: ClassScreen) -> None:
        self.pupil: Pupil | None = None
        self.column: object = ""  # an exercise's id, a level of puzzles, or "" for the overview
        self._screen, self._session = screen, screen.session
        self._step = ""  # or "rename" or "move", which need an answer first
        self._top = screen.panel("cd-pupil-top")
        self._question, self._actions = Panel(), screen.choice(self._act)
        self._name = screen.labelled(TextField(), "teacher.csv.name")
        self._name.on_msg(lambda *_: screen.do(self._act, "save"))
        self._work = screen.panel("cd-pupil-work")
        parts = (self._top, self._question, self._name, self._actions, self._work)
        self.box = box("cd-stack cd-pupil", *parts)

    def choose(self, pupil: Pupil | None, column: object) -> None:
        self.pupil, self.column, self._step = pupil, column, ""

    def paint(self, pupils: Mapping[Pupil, str]) -> None:
        if self.pupil not in pupils:
            self.pupil = None
        show(self.box, self.pupil)
        if self.pupil is None:
            for part in (self._top, self._question, self._actions, self._work):
                part.show("")
            return
        lang, label, step = self._screen.lang, pupils[self.pupil], self._step
        close = button(text(self._screen.say("teacher.pupil.close")), "close", self._close)
        self._top.show(tag("h2", text(label)) + close)
        self._question.show(step and views.words("p", f"pupil.asks.{step}", lang, name=label))
        show(self._name, step == "rename")
        self._actions.offer(self._options(self.pupil, pupils))
        self._work.show("" if step else self._work_html(self.pupil))

    def _options(self, pupil: Pupil, pupils: Mapping[Pupil, str]) -> list[Option]:
        steps = {
            "": (["lower"] if pupil.hand else [])
            + (["rename", "move", "remove"] if self.column == "" else []),
            "rename": ["save", "cancel"],
            "move": ["cancel"],
        }
        options = [Option(a, self._screen.say(f"teacher.pupil.{a}")) for a in steps[self._step]]
        if self._step == "move":  # a new tablet has no work on it, so those come first
            others = [m for m in pupils if m is not pupil and self._session.is_here(m)]
            others.sort(key=lambda other: other.has_work)
            return [Option(other, pupils[other]) for other in others] + options
        return options

    def _work_html(self, pupil: Pupil) -> Html:
        lang, exercises = self._screen.lang, self._session.columns()
        if chosen := [exercise for exercise in exercises if exercise.id == self.column]:
            return views.tries_html(pupil.progress.result(chosen[0]), lang)
        if isinstance(self.column, int) and self.column in LEVELS:
            return views.puzzles_html(pupil.progress, self.column, lang)
        html = views.overview_html(pupil.progress, exercises, self._show_column, lang)
        if pupil.secret:
            pictures = tag("p", " ".join(PICTURES[number] for number in pupil.secret))
            html += tag("details", views.words("summary", "pupil.secret", lang) + pictures)
        return html

    def _close(self) -> None:
        self.pupil = None

    def _show_column(self, column: object) -> None:
        self.column = column

    def _act(self, action: Pupil | str) -> None:
        if (pupil := self.pupil) is None:
            return
        if isinstance(action, Pupil):
            self._session.move(pupil, action)
        elif action == "lower":
            self._session.raise_hand(pupil, False)
        elif action == "save":
            self._session.rename(pupil, self._name.value)
        elif action == "remove":
            question = Phrase("teacher.pupil.asks.remove", name=self._session.pupils()[pupil])
            yes, no = Phrase("teacher.pupil.delete"), Phrase("teacher.pupil.cancel")
            self._screen.confirm(question, yes, no, partial(self._session.remove, pupil))
        elif action == "rename":
            self._name.value = "" if self._session.names_hidden else pupil.name
        self._step = str(action) if action in ("rename", "move") else ""
