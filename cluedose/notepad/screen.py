"""The notepad's screen: it switches between the set-up, the open notepad and its cover."""

from functools import partial

from cluedose.errors import CluedoseError
from cluedose.notepad.controls import command, said
from cluedose.notepad.notes_panel import NotesPanel
from cluedose.notepad.seating_panel import SeatingPanel
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.page import icon_class
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Pages
from cluedose.widgets.surroundings import Surroundings


class CoverPanel:
    def __init__(self, screen: Screen, session: NotepadSession) -> None:
        self.box = screen.panel("cd-cover")
        self._uncover = partial(session.cover, False)

    def paint(self, lang: str) -> None:
        heading = said("h1", "covered", lang, icon_class("glass"))
        self.box.show(heading + command("uncover", self._uncover, lang, "cd-next"))


class NotepadScreen(Screen):
    def __init__(self, surroundings: Surroundings, lang: str = "en") -> None:
        super().__init__(surroundings, "notepad", lang, "cd-cardboard")
        self.session = NotepadSession(
            surroundings.store, lang, surroundings.theme, surroundings.story_locked
        )
        kinds = {"cover": CoverPanel, "seating": SeatingPanel, "notes": NotesPanel}
        self._pages = Pages(
            self, {name: partial(kinds[name], self, self.session) for name in kinds}
        )
        try:
            self.session.resume()
        except CluedoseError as error:
            self._open()
            self.tell(error.phrase)
        else:
            self._open()

    def _change_story(self, theme: str) -> None:
        self.session.change_story(theme)

    def _paint(self) -> None:
        session = self.session
        name = "cover" if session.covered else "seating" if session.seating else "notes"
        self._pages.paint(name, self.lang)
