"""The notepad's screen: it switches between the set-up, the open notepad and its cover."""

from collections.abc import Callable
from datetime import datetime

from cluedose.errors import CluedoseError
from cluedose.pictures.page import icon_class, tag, text
from cluedose.rules.cards import STANDARD
from cluedose.rules.notes import FaceUp, Hand
from cluedose.screens.cardboard.desk import Desk
from cluedose.screens.cardboard.desk_panel import DeskPanel
from cluedose.screens.cardboard.keeping import Keeping
from cluedose.screens.cardboard.seating import Seating
from cluedose.screens.cardboard.seating_panel import SeatingPanel
from cluedose.screens.kit.frame import Screen, default_theme
from cluedose.screens.kit.parts import Menu, Option, Panel, Upload, box, show
from cluedose.words import Phrase


class NotepadScreen(Screen):
    def __init__(self, lang: str = "en") -> None:
        super().__init__("notepad", lang, "cd-cardboard")
        self._keeping = Keeping()
        self._desk: Desk | None = None
        self._seating: Seating | None = Seating(STANDARD.themed(default_theme()), lang)
        self._same_game = False  # the set-up is that of the open notepad, not of a new one
        self._covered = False
        self._earlier: list[tuple[str, Phrase]] = []

        def button(name: str, action: Callable[[], None], css: str = "") -> object:
            return self._button(f"notepad.do.{name}", action, f"cd-do-{name} {css}")

        def upload() -> object:
            return self._labelled(Upload(self._on(self._upload)), "notepad.do.upload")

        self._start = self._button("", self._begin, "cd-primary cd-do-start")
        self._back = button("back", self._leave_set_up)
        self._saved = self._labelled(
            Menu(self._on(self._resume), "cd-unlabelled cd-earlier"), "notepad.setup.earlier"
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
        self._desk_panel = DeskPanel(self, self._act, self._select, tools, files)
        cover = Panel()
        cover.html = tag("h1", text(self._say("notepad.covered")), icon_class("glass"))
        self._cover_box = box(
            "cd-stack cd-cover", cover, button("uncover", lambda: self._cover(False), "cd-next")
        )
        self._open(self._seating_panel.box, self._desk_panel.box, self._cover_box)
        self._do(self._resume, None)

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
            self._act(Desk.select, number)

    def _set_up(self, same_game: bool) -> None:
        if self._desk is not None and self._seating is None and not self._covered:
            self._seating = Seating.of(self._desk.notes, self._lang, same_game)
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
            self._download(name, self._desk.journal.text.encode())

    def _cover(self, covered: bool) -> None:
        self._covered = covered and self._seating is None

    def _paint(self) -> None:
        self._autosave()
        show(self._seating_panel.box, self._seating)
        show(self._desk_panel.box, not (self._seating or self._covered))
        show(self._cover_box, self._covered)
        if self._seating is not None:
            self._seating_panel.paint(self._seating, self._lang)
            self._start.description = self._say(
                f"notepad.do.{'apply' if self._same_game else 'start'}"
            )
            show(self._back, self._desk)
            listed = [("", Phrase("notepad.setup.earlier")), *self._earlier]
            self._saved.show([Option(name, words.say(self._lang)) for name, words in listed], "")
            show(self._saved, self._earlier)
        elif self._desk is not None:
            self._desk_panel.paint(self._desk, self._lang)

    def _autosave(self) -> None:
        try:
            if self._desk is not None and self._keeping.keep(self._desk):
                self._tell(Phrase("kit.forked"))
        except CluedoseError as error:  # a full disk must not stop the evening
            if not self._notice.html:
                self._tell(error.phrase)


def notepad(lang: str = "en") -> Screen:
    """A notepad to keep beside the cardboard game. It goes on with the latest notes, if any."""
    return NotepadScreen(lang)
