"""The teacher's screen: a bar that steers the class, above one of the tabs."""

from functools import partial

from cluedose.notebook_files import path_of
from cluedose.pictures.markup import button, tag, text
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.teacher.beliefs_tab import BeliefsTab
from cluedose.school.classroom.teacher.check_up_tab import CheckUpTab
from cluedose.school.classroom.teacher.claims import ClaimsPanel
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab, tabs_in
from cluedose.school.classroom.teacher.grid_tab import GridTab
from cluedose.school.classroom.teacher.handouts_tab import HandoutsTab
from cluedose.school.classroom.teacher.homework_tab import HomeworkTab
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.classroom.teacher.poll_tab import PollTab
from cluedose.school.classroom.teacher.settings_tab import SettingsTab
from cluedose.school.classroom.teacher.tables_tab import TablesTab
from cluedose.school.classroom.teacher.troubles import TroublePanel
from cluedose.widgets.parts import Menu, Option, Panel, box, show
from cluedose.widgets.surroundings import Surroundings

# Each is labelled by teacher.tabs.NAME.
TABS: dict[str, type[ClassTab]] = {
    "grid": GridTab,
    "tables": TablesTab,
    "beliefs": BeliefsTab,
    "check_up": CheckUpTab,
    "ask": PollTab,
    "handouts": HandoutsTab,
    "homework": HomeworkTab,
    "settings": SettingsTab,
}


class TeacherScreen(ClassScreen):
    def __init__(self, surroundings: Surroundings, classes: Classes, lang: str) -> None:
        super().__init__(surroundings, classes, classes.viewed, "teacher", lang, "cd-teacher")
        self.tab, self._class_id = next(iter(TABS)), classes.viewed_id
        self._tabs = self.choice(partial(setattr, self, "tab"), "cd-teacher-tabs cd-repeat")
        self._page_menu = self.labelled(
            Menu(self.on(lambda _: None), "cd-unlabelled"), "teacher.send"
        )
        self._page_menu.offer(self._destinations(), "")
        self._sending = self.choice(lambda action: action())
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
        steering = self._page_menu, self._sending, self._switches, projector
        self._steering = box("cd-row cd-steering", *steering)
        bar = box("cd-row cd-teacher-bar", self._tabs, self._steering)
        self._looking = self.panel("cd-notice cd-looking")
        self._claims = ClaimsPanel(self)
        self._troubles = TroublePanel(self)
        self._open(bar, self._looking, self._claims.box, self._troubles.box, body)

    def _destinations(self) -> list[Option]:
        options = [Option("", self.say("teacher.send"))]
        options.append(Option("start.ipynb", self.say("classroom.to_front")))
        for name in sorted(path for path in served() if "/" not in path):
            notebook = served()[path_of(name, self.lang)]
            number = f"{int(name[:2])}. " if notebook.is_lesson else ""
            options.append(Option(name, number + notebook.title(self.lang)))
        return options

    def _send_all(self) -> None:
        """Only a press sends anybody, since an arrow key in the menu also picks a page."""
        if page := self._page_menu.value:
            self.session.send_to(page)
            self._page_menu.offer(self._destinations(), "")

    def _switch(self, name: str) -> None:
        session, asking = self.session, self.session.part(Asking)
        if name == "pause":
            session.steering.pause(not session.steering.paused)
        elif name == "hide":
            session.hide_names(not session.names_hidden)
        elif asking.poll:
            asking.project(not asking.poll.projected)

    def _paint(self) -> None:
        session, pupils = self.session, self.session.pupils()
        labels = {name: self.say(f"teacher.tabs.{name}") for name in TABS}
        if hands := sum(bool(pupil.hand) for pupil in pupils):
            labels["grid"] += f" ✋{hands}"
        self._tabs.offer(map(Option, labels, labels.values()), {self.tab})
        if self._page_menu.value:
            self._sending.offer(
                [Option(self._send_all, self.say("teacher.send_now"), "cd-primary")]
            )
        else:
            undo = Option(session.steering.undo, self.say("teacher.undo_send"))
            self._sending.offer([undo] if session.steering.can_undo else [])
        on = {"pause": session.steering.paused, "hide": session.names_hidden}
        if poll := session.part(Asking).poll:
            on["join.show"] = not poll.projected
        switches = [Option(name, self.say(f"teacher.{name}")) for name in on]
        self._switches.offer(switches, {name for name in on if on[name]})
        self._paint_looking()
        self._claims.paint()
        self._troubles.paint()
        self._body.paint(self.tab)

    def _paint_looking(self) -> None:
        """Say so if the tablets are in another class than this one."""
        classes = self.classes
        is_open = self.session is classes.current
        show(self._looking, not is_open)
        show(self._page_menu, is_open)
        if not is_open:
            known = classes.names()
            names = {"name": known.get(self._class_id), "open": known[classes.open_id]}
            label = self.say("teacher.class.open", name=names["name"])
            opening = button(label, "open", partial(classes.open, self._class_id))
            self._looking.show(tag("p", self.say("teacher.class.looking", **names)) + opening)
