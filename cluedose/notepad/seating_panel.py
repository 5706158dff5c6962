"""The widgets of the set-up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.engine.rules.cards import KINDS
from cluedose.engine.rules.dealing import MOST_PLAYERS
from cluedose.notepad.controls import CardTiles, OnPick, button, command, said, switches
from cluedose.notepad.field import Field
from cluedose.notepad.seating import PILES, Seating
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, TextArea, TextField, Upload, box, show
from cluedose.words import Phrase, say


class SeatingPanel:
    def __init__(self, screen: Screen, session: NotepadSession, on_pick: OnPick) -> None:
        self._session, lang = session, screen.lang
        self._seating: Seating | None = None  # the one whose texts are in the fields

        def field(kind: Any, method: Callable[..., None], key: object, css: str) -> Any:
            widget = kind(_dom_classes=css.split())
            typed = screen.on(partial(session.seat, method, key))
            widget.observe(lambda change: self._seating and typed(change.new), "value")
            return widget

        seats = range(MOST_PLAYERS)
        self._names = [field(TextField, Seating.name, seat, "cd-unlabelled") for seat in seats]
        for seat, name in enumerate(self._names, 1):
            name.description = name.placeholder = _word(lang, "player", seat=seat)
        self._seats = Panel("cd-seats", on_pick)
        self._title, heading = Panel("cd-seating-title"), Panel("cd-seats-title")
        heading.html = _heading("seats", lang)
        title = tag("h1", text(_word(lang, "title")), icon_class("glass"))
        self._title.html = title + said("p", "setup.about", lang)
        self._top, self._bottom = Panel("cd-page-top", on_pick), Panel("cd-page-end", on_pick)
        self._cards = CardTiles(on_pick, "pick_seen")
        self._lists = {kind: field(TextArea, Seating.type_box, kind, "cd-names") for kind in KINDS}
        self._count = Panel("cd-box-words cd-live")
        self._paste = Field(screen, session.begin, "cd-all-text cd-pasted", long=True)
        self._paste.words = {
            "label": _word(lang, "paste.title"),
            "send": say(lang, "notepad.text.send"),
        }
        self._earlier = Panel("cd-earlier cd-scroll", on_pick)
        self._on_page = {
            self._cards.box: "deal",
            box("cd-box-lists", *self._lists.values()): "box",
            self._count: "box",
            self._paste: "paste",
            self._earlier: "earlier",
        }
        self._end = Panel("cd-choice", on_pick)
        upload = screen.labelled(Upload(screen.on(session.upload)), "notepad.do.upload")
        self.box = box(
            "cd-seating",
            self._title,
            # The names come first in the page, so that Tab goes from one name to the next.
            box("cd-card cd-chairs", heading, *self._names, self._seats),
            box("cd-stack cd-card cd-seating-page", self._top, *self._on_page, self._bottom),
            box("cd-row cd-seating-end", self._end, upload),
        )

    def paint(self, lang: str) -> None:
        session, seating = self._session, self._session.seating
        assert seating
        if seating is not self._seating:
            self._fill(seating)
        deck, page = seating.deck, seating.page
        for widget, its_page in self._on_page.items():
            show(widget, its_page == page)
        self._seats.html = _seats(seating, lang)
        self._top.html = _heading(page, lang) + (_piles(seating, lang) if page == "deal" else "")
        elsewhere = [c for pile in PILES if pile != seating.pile for c in seating.piles[pile]]
        self._cards.paint(deck, lang, seating.piles[seating.pile], dim=elsewhere)
        for kind, names in self._lists.items():
            names.description = deck.phrase(kind).say(lang, "many")
        count = Phrase("notepad.setup.in_box", count=len(deck.cards))
        self._count.html = text(seating.box_fault or count, lang)
        self._earlier.html = "".join(
            button(text(words, lang), ["resume", name], "jupyter-button")
            for name, words in session.earlier
        )
        leave = ["open_page", "box" if page == "deal" else "deal"]
        label = text(_word(lang, f"{page}.leave"))
        self._bottom.html = button(label, leave, "jupyter-button cd-do-box")
        start = "apply" if session.same_game else "start"
        self._end.html = (
            command(start, lang, "finish_set_up", css="cd-primary")
            + command("back", lang, "leave_set_up") * bool(session.notepad)
            + command("earlier", lang, "open_page", "earlier") * bool(session.earlier)
            + command("paste", lang, "open_page", "paste")
        )

    def _fill(self, seating: Seating) -> None:
        """Only a new set-up is written into the fields: writing back would disturb the typing."""
        self._seating = None
        for field, name in zip(self._names, seating.names, strict=True):
            field.value = name
        for kind, field in self._lists.items():
            field.value = seating.box[kind]
        self._seating = seating


def _word(lang: str, key: str, **slots: object) -> str:
    return say(lang, f"notepad.setup.{key}", **slots)


def _heading(page: str, lang: str) -> str:
    return said("h3", f"setup.{page}.title", lang) + said("p", f"setup.{page}.about", lang)


def _seats(seating: Seating, lang: str) -> str:
    html, sizes = "", seating.sizes
    for seat in range(MOST_PLAYERS):
        fewer, more = (
            button(
                sign,
                ["resize", seat, step],
                "jupyter-button cd-repeat",
                aria_label=_word(lang, key, seat=seat + 1),
                disabled=None if seat in sizes else "",
            )
            for sign, step, key in (("&minus;", -1, "fewer"), ("+", 1, "more"))
        )
        size = text(_word(lang, "cards", count=sizes[seat])) if seat in sizes else ""
        me = switches(["sit"], [Option(seat, _word(lang, "me"), "cd-do-me")], [seating.me])
        html += fewer + tag("span", size) + more + me
    watching = Option(None, _word(lang, "watching"), "cd-do-watch")
    return html + switches(["sit"], [watching], [seating.me])


def _piles(seating: Seating, lang: str) -> str:
    size = "?" if seating.me is None else seating.sizes.get(seating.me, "?")
    piles = [pile for pile in PILES if seating.me is not None or pile != "hand"]
    options = [Option(p, _word(lang, p, picked=len(seating.piles[p]), size=size)) for p in piles]
    return tag("div", switches(["pick_pile"], options, [seating.pile]), "cd-choice cd-tabs")
