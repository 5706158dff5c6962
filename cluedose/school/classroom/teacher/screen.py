"""The teacher's screen: a bar that steers the class, above one of the tabs."""

from functools import partial

from cluedose.notebook_files import path_of
from cluedose.pictures.markup import tag, text
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.teacher.beliefs_tab import BeliefsTab
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab, tabs_in
from cluedose.school.classroom.teacher.grid_tab import GridTab
from cluedose.school.classroom.teacher.handouts_tab import HandoutsTab
from cluedose.school.classroom.teacher.homework_tab import HomeworkTab
from cluedose.school.classroom.teacher.poll_tab import PollTab
from cluedose.school.classroom.teacher.projector import VIEWS
from cluedose.school.classroom.teacher.settings_tab import SettingsTab
from cluedose.school.classroom.teacher.tables_tab import TablesTab
from cluedose.school.classroom.teacher.troubles import TroublePanel
from cluedose.widgets.parts import Menu, Option, Panel, box
from cluedose.widgets.surroundings import Surroundings

# Each is labelled by teacher.tabs.NAME.
TABS: dict[str, type[ClassTab]] = {
    "grid": GridTab,
    "tables": TablesTab,
    "beliefs": BeliefsTab,
    "ask": PollTab,
    "handouts": HandoutsTab,
    "homework": HomeworkTab,
    "settings": SettingsTab,
}


class TeacherScreen(ClassScreen):
    def __init__(self, around: Surroundings, classes: Classes, lang: str) -> None:
        super().__init__(around, classes, "teacher", lang, "cd-teacher")
        self.tab = next(iter(TABS))
        self._tabs = self.choice(partial(setattr, self, "tab"), "cd-teacher-tabs cd-repeat")
        self._page_menu = self.labelled(
            Menu(self.on(self._send_to), "cd-unlabelled"), "teacher.send"
        )
        self._switches = self.choice(self._switch)
        projector = Panel()
        projector.show(
            tag(
                "a",
                text(self.say("teacher.projector")),
                "jupyter-button",
                href=f"/projector?view={classes.view_key}",
                target="_blank",
                rel="noopener noreferrer",
            )
        )
        body = box("cd-tab-box")
        self._body = tabs_in(body, self, TABS)
        bar = box("cd-row cd-teacher-bar", self._tabs, self._page_menu, self._switches, projector)
        self._pages = self._destinations()
        self._troubles = TroublePanel(self)
        self._open(bar, self._troubles.box, body)

    def _destinations(self) -> list[Option]:
        options = [Option("", self.say("teacher.send"))]
        options.append(Option("start.ipynb", self.say("classroom.to_front")))
        for name in sorted(path for path in served() if "/" not in path):
            notebook = served()[path_of(name, self.lang)]
            number = f"{int(name[:2])}. " if notebook.is_lesson else ""
            options.append(Option(name, number + notebook.title(self.lang)))
        return options

    def _send_to(self, page: str) -> None:
        if page:
            self.session.send_to(page)

    def _switch(self, name: str) -> None:
        if name == "pause":
            self.session.pause(not self.session.paused)
        elif name == "hide":
            self.session.hide_names(not self.session.names_hidden)
        else:
            self.session.project(name)

    def _paint(self) -> None:
        session, pupils = self.session, self.session.pupils()
        labels = {name: self.say(f"teacher.tabs.{name}") for name in TABS}
        if hands := sum(bool(pupil.hand) for pupil in pupils):
            labels["grid"] += f" ✋{hands}"
        self._tabs.offer(map(Option, labels, labels.values()), {self.tab})
        if self._page_menu.value != "":
            self._page_menu.offer(self._pages, "")
        on = {"pause": session.paused, "hide": session.names_hidden}
        switches = [Option(name, self.say(f"teacher.{name}")) for name in on]
        if session.projected != (first := next(iter(VIEWS))):
            switches.append(Option(first, self.say("teacher.join.show")))
        self._switches.offer(switches, {name for name in on if on[name]})
        self._troubles.paint()
        self._body.paint(self.tab)
