"""A saved game on the projector, such as a tournament's final, which the teacher steps through."""

from collections.abc import Callable

from cluedose.engine.rules.game import Game
from cluedose.game.replay import Replay, ReplayPanel
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.widgets.parts import Option, Upload, box


class Replaying:
    """A part of the class. The game is the teacher's own file, so it is kept only in memory."""

    def __init__(self, session: ClassSession) -> None:
        self.replay: Replay | None = None
        session.before_erasing.append(self.end)

    def end(self) -> None:
        self.replay = None


class ReplayControls(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._replaying = self.session.part(Replaying)
        upload = screen.labelled(Upload(screen.on(self._open)), "replay.open")
        self._steps = screen.choice(self._step, "cd-repeat")
        self.box = box("cd-row", upload, self._steps)

    def _open(self, data: bytes) -> None:
        self._replaying.replay = Replay(Game.load(data))
        self.session.changed()

    def _step(self, action: Callable[[], None]) -> None:
        action()
        self.session.changed()

    def paint(self) -> None:
        replay, end = (
            self._replaying.replay,
            Option(self._replaying.end, self.screen.say("replay.end")),
        )
        self._steps.offer([*replay.steps(self.screen.lang), end] if replay else [])


class ReplayView(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._panel = ReplayPanel()
        self.box = self._panel.box

    def paint(self) -> None:
        if replay := self.session.part(Replaying).replay:
            self._panel.paint(replay, self.screen.class_story, self.screen.lang)
