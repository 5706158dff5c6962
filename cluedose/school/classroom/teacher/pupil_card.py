"""Beside the grid: one pupil's tries, and what the teacher can do for that pupil."""

from collections.abc import Mapping

from cluedose.pictures.page import button, tag, text
from cluedose.puzzles.puzzle import LEVELS
from cluedose.school.classroom.member import Member
from cluedose.school.classroom.tables import remove_pupil
from cluedose.school.classroom.teacher import views
from cluedose.school.classroom.teacher.frame import ClassScreen
from cluedose.widgets.parts import Choice, Option, Panel, TextField, box, show


class PupilCard:
    def __init__(self, screen: ClassScreen) -> None:
        self.member: Member | None = None
        self.column: object = ""  # an exercise's id, a level of puzzles, or "" for the overview
        self._screen, self._session = screen, screen.session
        self._step = ""  # or "rename", "move" or "remove", which ask before they act
        self._top = Panel("cd-pupil-top", screen.on(self._close))
        self._question, self._actions = Panel(), Choice(screen.on(self._act))
        self._name = screen.labelled(TextField(), "teacher.csv.name")
        self._name.on_msg(lambda *_: screen.do(self._act, "save"))
        self._work = Panel("cd-pupil-work", screen.on(self._show_column))
        parts = (self._top, self._question, self._name, self._actions, self._work)
        self.widget = box("cd-stack cd-pupil", *parts)

    def choose(self, member: Member | None, column: object) -> None:
        self.member, self.column, self._step = member, column, ""

    def paint(self, members: Mapping[Member, str]) -> None:
        if self.member not in members:
            self.member = None
        show(self.widget, self.member)
        if self.member is None:
            self._top.html = self._question.html = self._actions.html = self._work.html = ""
            return
        lang, label, step = self._screen.lang, members[self.member], self._step
        close = button(text(self._screen.say("teacher.pupil.close")), None)
        self._top.html = tag("h2", text(label)) + close
        self._question.html = step and views.words("p", f"pupil.asks.{step}", lang, name=label)
        show(self._name, step == "rename")
        self._actions.show(self._options(self.member, members))
        self._work.html = "" if step else self._work_html(self.member)

    def _options(self, member: Member, members: Mapping[Member, str]) -> list[Option]:
        steps = {
            "": ["lower"] * bool(member.hand) + ["rename", "move", "remove"] * (self.column == ""),
            "rename": ["save", "cancel"],
            "move": ["cancel"],
            "remove": ["cancel", "delete"],
        }
        options = [Option(a, self._screen.say(f"teacher.pupil.{a}")) for a in steps[self._step]]
        if self._step == "move":  # a new tablet has no work on it, so those come first
            others = [m for m in members if m is not member and self._session.online[m.tablet]]
            others.sort(key=lambda other: other.has_work)
            return [Option(other, members[other]) for other in others] + options
        return options

    def _work_html(self, member: Member) -> str:
        lang, exercises = self._screen.lang, self._session.exercises
        if chosen := [exercise for exercise in exercises if exercise.id == self.column]:
            return views.tries_html(member.progress.result(chosen[0]), lang)
        if isinstance(self.column, int) and self.column in LEVELS:
            return views.puzzles_html(member.progress, self.column, lang)
        return views.overview_html(member.progress, exercises, lang)

    def _close(self, _: object) -> None:
        self.member = None

    def _show_column(self, column: object) -> None:
        self.column = column

    def _act(self, action: Member | str) -> None:
        if (member := self.member) is None:
            return
        if isinstance(action, Member):
            self._session.move(member, action)
        elif action == "lower":
            self._session.raise_hand(member, False)
        elif action == "save":
            self._session.rename(member, self._name.value)
        elif action == "delete":
            remove_pupil(self._session, member)
        elif action == "rename":
            self._name.value = "" if self._session.names_hidden else member.name
        self._step = str(action) if action in ("rename", "move", "remove") else ""
