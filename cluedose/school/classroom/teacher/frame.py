"""A screen that follows a class, and shows one of several tabs."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.session import ClassSession
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Pages
from cluedose.widgets.surroundings import Surroundings

if TYPE_CHECKING:
    from cluedose.paper.exercises import ExerciseSheet

_GATHER = 0.25  # seconds in which a whole class's presses make one repaint
_TICK = 15  # seconds; a pupil comes to seem stuck by doing nothing


class ClassScreen(Screen):
    """It is repainted soon after each change in the class. Another class gets a new screen."""

    tab: str  # the one in view, on the teacher's screen

    def __init__(
        self,
        surroundings: Surroundings,
        classes: Classes,
        session: ClassSession,
        name: str,
        lang: str,
        css: str = "",
    ) -> None:
        super().__init__(surroundings, name, lang, css)
        self.classes, self.session = classes, session
        self._due = False
        self.session.listeners.append(self._hear)
        surroundings.later(_TICK, self._tick)

    @property
    def class_story(self) -> str:
        """The story that the class is locked to, or else the teacher's own."""
        return self.session.story or self.surroundings.theme

    @property
    def class_language(self) -> str:
        return self.session.language or self.session.lang

    def download_sheets(self, name: str, sheets: "Sequence[ExerciseSheet]", lang: str) -> None:
        """Give the teacher the sheets and their key as NAME.pdf."""
        from cluedose.paper.exercises import Printing, exercises_with_key  # They load matplotlib.

        pdf = exercises_with_key(sheets, Printing(lang)).finished()
        self.download(f"{name}.pdf", pdf, "application/pdf")

    def retire(self) -> None:
        if not self._retired:
            self.session.listeners.remove(self._hear)
        super().retire()

    def _hear(self) -> None:
        if not self._due:
            self._due = True
            self.surroundings.later(_GATHER, self._refresh)

    def _refresh(self) -> None:
        self._due = False
        self.do(lambda: None, quietly=True)

    def _tick(self) -> None:
        self._hear()
        self.surroundings.later(_TICK, self._tick)


class ClassTab:
    """A part of the teacher's screen or the projector's. It is built when it is first shown."""

    box: Any

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.session: ClassSession = screen.session

    def paint(self) -> None:
        """Called only while it is in view, up to four times a second."""
        raise NotImplementedError


def tabs_in(container: Any, screen: ClassScreen, kinds: Mapping[str, type[ClassTab]]) -> Pages:
    return Pages(container, {name: partial(kind, screen) for name, kind in kinds.items()})
