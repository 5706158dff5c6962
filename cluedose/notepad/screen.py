"""The notepad's screen: it switches between the set-up, the open notepad and its cover."""

from collections.abc import Callable
from datetime import datetime

from cluedose.engine.notes.entries import FaceUp, Hand
from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError
from cluedose.notepad.notes_panel import NotesPanel
from cluedose.notepad.saved import Keeping
from cluedose.notepad.seating import Seating
from cluedose.notepad.seating_panel import SeatingPanel
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, Upload, box, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class NotepadScreen(Screen):
    def __init__(self, around: Surroundings, lang: str = "en") -> None:
        super().__init__(around, "notepad", lang, "cd-cardboard")
        self._keeping = Keeping(around.store)
        self._desk: NotepadSession | None = None
        self._seating: Seating | None = Seating(STANDARD.themed(around.theme), lang)
        self._same_game = False  # the set-up is that of the open notepad, not of a new one
        self._covered = False
        self._earlier: list[tuple[str, Phrase]] = []

        def button(name: str, action: Callable[[], None], css: str = "") -> object:
            return self.button(f"notepad.do.{name}", action, f"cd-do-{name} {css}")

        def upload() -> object:
            return self.labelled(Upload(self.on(self._upload)), "notepad.do.upload")

        self._start = self.button("", self._begin, "cd-primary cd-do-start")
        self._back = button("back", self._leave_set_up)
        self._saved = self.labelled(
            Menu(self.on(self._resume), "cd-unlabelled cd-earlier"), "notepad.setup.earlier"
        )
        self._seating_panel = SeatingPanel(
            self, self._seat, self._paste, [self._start, self._back, upload(), self._saved]
        )
        tools = [
            button("setup", lambda: self._set_up(same_game=True)),
            button("new", lambda: self._set_up(same_game=False)),
            button("hide", lambda: self._cover(True), "cd-primary"),
        ]
        files = [button("download", self._download_notes), upload()]
        self._desk_panel = NotesPanel(self, self._act, self._select, tools, files)
        cover = Panel()
        cover.html = tag("h1", text(self.say("notepad.covered")), icon_class("glass"))
        self._cover_box = box(
            "cd-stack cd-cover", cover, button("uncover", lambda: self._cover(False), "cd-next")
        )
        self._open(self._seating_panel.box, self._desk_panel.box, self._cover_box)
        self.do(self._resume, None)

    def _seat(self, method: Callable[..., object], *args: object) -> None:
        if self._seating is not None:
            method(self._seating, *args)

    def _act(self, method: Callable[..., object], *args: object) -> None:
        if self._desk is not None and self._seating is None and not self._covered:
            method(self._desk, *args)

    def _select(self, number: int) -> None:
        if self._desk and isinstance(self._desk.journal.entry(number), Hand | FaceUp):
            self._set_up(same_game=True)
        else:
            self._act(NotepadSession.select, number)

    def _set_up(self, same_game: bool) -> None:
        if self._desk is not None and self._seating is None and not self._covered:
            self._seating = Seating.of(self._desk.notes, self.lang, same_game)
            self._same_game, self._earlier = same_game, self._keeping.earlier()

    def _leave_set_up(self) -> None:
        if self._desk is not None:
            self._seating = None

    def _begin(self) -> None:
        if self._seating is not None:
            table = self._seating.notes()
            if self._same_game and self._desk is not None:
                self._desk.reseat(table)
            else:
                self._desk = self._keeping.begin(table.text())
            self._seating = None

    def _resume(self, name: str | None) -> None:
        try:
            if name != "" and (desk := self._keeping.resume(name)):
                self._desk, self._seating = desk, None
        except CluedoseError as error:
            self._earlier = self._keeping.earlier()
            raise CluedoseError("notepad.cannot_resume", cause=error.phrase) from None

    def _upload(self, file: bytes) -> None:
        try:
            self._desk, self._seating = self._keeping.upload(file), None
        except CluedoseError as error:
            raise CluedoseError("notepad.cannot_upload", cause=error.phrase) from None

    def _paste(self, text: str) -> None:
        if self._seating is not None:
            self._desk, self._seating = self._keeping.begin(text), None

    def _download_notes(self) -> None:
        if self._desk is not None:
            name = f"cluedose-{datetime.now():%Y-%m-%d-%H%M}.txt"
            self.download(name, self._desk.journal.text.encode())

    def _cover(self, covered: bool) -> None:
        self._covered = covered and self._seating is None

    def _paint(self) -> None:
        self._autosave()
        show(self._seating_panel.box, self._seating)
        show(self._desk_panel.box, not (self._seating or self._covered))
        show(self._cover_box, self._covered)
        if self._seating is not None:
            self._seating_panel.paint(self._seating, self.lang)
            self._start.description = self.say(
                f"notepad.do.{'apply' if self._same_game else 'start'}"
            )
            show(self._back, self._desk)
            listed = [("", Phrase("notepad.setup.earlier")), *self._earlier]
            self._saved.show([Option(name, words.say(self.lang)) for name, words in listed], "")
            show(self._saved, self._earlier)
        elif self._desk is not None:
            self._desk_panel.paint(self._desk, self.lang)

    def _autosave(self) -> None:
        try:
            if self._desk is not None and self._keeping.keep(self._desk):
                self.tell(Phrase("screen.forked"))
        except CluedoseError as error:  # a full disk must not stop the evening
            if not self._notice.html:
                self.tell(error.phrase)
