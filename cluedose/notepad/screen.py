"""The notepad's screen: it switches between the set-up, the open notepad and its cover."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.notepad.controls import command
from cluedose.notepad.draft import Draft
from cluedose.notepad.notes_panel import NotesPanel
from cluedose.notepad.open_notepad import OpenNotepad
from cluedose.notepad.seating import Seating
from cluedose.notepad.seating_panel import SeatingPanel
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, show
from cluedose.widgets.surroundings import Surroundings

# What the buttons can ask for, by name.
_OF_SESSION = "select cover hold_text set_up leave_set_up finish_set_up pair rename resume"
_OF_SESSION += " list_earlier delete_saved"
_OF_SEATING = "resize sit pick_pile pick_seen lay_face_down open_page cancel_paste"
_OF_SEATING += " use_english_suspects"
_OF_NOTEPAD = "save insert_before delete cancel mend undo redo turn_to why close_proof more_hint"
_OF_NOTEPAD += " take_advice answer"
_OF_DRAFT = "pick_mode pick_who pick_card pick_answer pick_shown"


class NotepadScreen(Screen):
    def __init__(self, around: Surroundings, lang: str = "en") -> None:
        super().__init__(around, "notepad", lang, "cd-cardboard")
        self.session = session = NotepadSession(
            around.store, lang, around.theme, around.story_locked
        )
        self._actions: dict[str, Callable[..., None]] = {"download": self._download_notes}
        groups: list[tuple[str, type, Callable[..., None]]] = [
            (_OF_SESSION, NotepadSession, lambda method, *args: method(session, *args)),
            (_OF_SEATING, Seating, session.seat),
            (_OF_NOTEPAD, OpenNotepad, session.act),
            (_OF_DRAFT, Draft, partial(session.act, OpenNotepad.tap)),
        ]
        for names, owner, through in groups:
            self._actions |= {n: partial(through, getattr(owner, n)) for n in names.split()}
        self._on_pick = self.on(lambda pick: self._actions[pick[0]](*pick[1:]))
        self._panels: dict[type, Any] = {}  # each is built when it is first shown
        self._cover = Panel("cd-cover", self._on_pick)
        self._cover.html = tag("h1", text(self.say("notepad.covered")), icon_class("glass"))
        self._cover.html += command("uncover", lang, "cover", False, css="cd-next")
        try:
            session.resume()
        except CluedoseError as error:
            self._open(self._cover)
            self.tell(error.phrase)
        else:
            self._open(self._cover)

    def _download_notes(self) -> None:
        if self.session.notepad and not self.session.covered:
            name = f"cluedose-{datetime.now():%Y-%m-%d-%H%M}.txt"
            self.download(name, self.session.text_to_download().encode(errors="replace"))

    def _change_story(self, theme: str) -> None:
        self.session.change_story(theme)

    def _paint(self) -> None:
        session = self.session
        wanted = None if session.covered else SeatingPanel if session.seating else NotesPanel
        if wanted and wanted not in self._panels:
            self._panels[wanted] = wanted(self, session, self._on_pick)
            self.children += (self._panels[wanted].box,)
        show(self._cover, session.covered)
        for kind, panel in self._panels.items():
            show(panel.box, kind is wanted)
            if kind is wanted:
                panel.paint(self.lang)
