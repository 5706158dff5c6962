"""The widgets of the set-up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.engine.rules.cards import KINDS, Deck
from cluedose.engine.rules.dealing import MOST_PLAYERS
from cluedose.notepad.controls import CardTiles, OnPick, command, said, switches
from cluedose.notepad.field import Field
from cluedose.notepad.renaming import PLAYER, Renaming
from cluedose.notepad.seating import PILES, Seating
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.page import button, icon_class, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, TextArea, TextField, Upload, box, restyle, show
from cluedose.words import Phrase, say

MOST_RETOLD = 200


class SeatingPanel:
    def __init__(self, screen: Screen, session: NotepadSession, on_pick: OnPick) -> None:
        self._session, lang = session, screen.lang
        self._seating: Seating | None = None  # the one whose texts are in the fields
        self._box: object = None  # and its lists of cards

        def field(kind: Any, method: Callable[..., None], key: object, css: str) -> Any:
            widget = kind(_dom_classes=css.split())
            typed = screen.on(partial(session.seat, method, key))
            widget.observe(lambda change: self._seating and typed(change.new), "value")
            return widget

        seats = range(MOST_PLAYERS)
        self._names = [field(TextField, Seating.name, seat, "cd-unlabelled") for seat in seats]
        for seat, name in enumerate(self._names, 1):
            name.description = name.placeholder = _word(lang, "player", seat=seat)
        self._seats = Panel("cd-hand-sizes", on_pick)
        self._title, heading = Panel("cd-seating-title"), Panel("cd-seats-title")
        heading.html = _heading("seats", lang)
        title = tag("h1", text(_word(lang, "title")), icon_class("glass"))
        self._title.html = title + said("p", "setup.about", lang)
        self._top, self._bottom = Panel("cd-page-top", on_pick), Panel("cd-page-end", on_pick)
        self._cards = CardTiles(on_pick, "pick_seen")
        self._lists = {kind: field(TextArea, Seating.type_box, kind, "cd-names") for kind in KINDS}
        self._count = Panel("cd-box-words cd-live")
        self._paste = Field(screen, "cd-all-text cd-pasted", session.begin, session.hold_text)
        self._paste.words = {
            "label": _word(lang, "paste.title"),
            "send": say(lang, "notepad.text.send"),
        }
        self._earlier = Panel("cd-earlier cd-scroll", on_pick)
        self._changes = Panel("cd-changes cd-scroll", on_pick)
        self._on_page = {
            self._changes: "changes",
            self._cards.box: "deal",
            box("cd-box-lists", *self._lists.values()): "box",
            self._count: "box",
            self._paste: "paste",
            self._earlier: "earlier",
        }
        self._end = Panel("cd-choice", on_pick)
        self._upload = screen.labelled(Upload(screen.on(session.upload)), "notepad.do.upload")
        self.box = box(
            "cd-seating",
            self._title,
            # The names come first in the page, so that Tab goes from one name to the next.
            box("cd-card cd-chairs", heading, *self._names, self._seats),
            box("cd-stack cd-card cd-seating-page", self._top, *self._on_page, self._bottom),
            box("cd-row cd-seating-end", self._end, self._upload),
        )

    def paint(self, lang: str) -> None:
        session, seating = self._session, self._session.seating
        assert seating
        if seating is not self._seating or seating.box is not self._box:
            self._fill(seating)
        deck, at = seating.deck, "changes" if session.renaming else seating.page
        page = "deal" if at == "seats" else at
        restyle(self.box, f"cd-seating cd-at-{at}")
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
        self._paste.text = seating.pasted
        self._earlier.html = _earlier(session, lang) if page == "earlier" else ""
        self._changes.html = _changes(session.renaming, lang) if session.renaming else ""
        self._bottom.html = _page_end(session, seating, page, lang)
        self._end.html = _ways_on(session, lang)
        show(self._upload, not session.same_game)

    def _fill(self, seating: Seating) -> None:
        """Only a new set-up is written into the fields: writing back would disturb the typing."""
        self._seating = None
        for field, name in zip(self._names, seating.names, strict=True):
            field.value = name
        for kind, field in self._lists.items():
            field.value = seating.box[kind]
        self._seating, self._box = seating, seating.box


def _word(lang: str, key: str, **slots: object) -> str:
    return say(lang, f"notepad.setup.{key}", **slots)


def _heading(page: str, lang: str) -> str:
    return said("h3", f"setup.{page}.title", lang) + said("p", f"setup.{page}.about", lang)


def _stepper(pick: list[object], count: str, labels: list[str], enabled: bool = True) -> str:
    fewer, more = (
        button(
            sign,
            [*pick, step],
            "jupyter-button cd-repeat",
            aria_label=label,
            disabled=None if enabled else "",
        )
        for sign, step, label in zip(("&minus;", "+"), (-1, 1), labels, strict=True)
    )
    return fewer + tag("span", text(count)) + more


def _seats(seating: Seating, lang: str) -> str:
    html, sizes = "", seating.sizes
    for seat in range(MOST_PLAYERS):
        labels = [_word(lang, key, seat=seat + 1) for key in ("fewer", "more")]
        size = _word(lang, "cards", count=sizes[seat]) if seat in sizes else ""
        me = switches(["sit"], [Option(seat, _word(lang, "me"), "cd-do-me")], [seating.me])
        html += _stepper(["resize", seat], size, labels, seat in sizes) + me
    watching = Option(None, _word(lang, "watching"), "cd-do-watch")
    return html + switches(["sit"], [watching], [seating.me])


def _piles(seating: Seating, lang: str) -> str:
    size = "?" if seating.me is None else seating.sizes.get(seating.me, "?")
    piles = [pile for pile in PILES if seating.me is not None or pile != "hand"]
    options = [Option(p, _word(lang, p, picked=len(seating.piles[p]), size=size)) for p in piles]
    return tag("div", switches(["pick_pile"], options, [seating.pile]), "cd-choice cd-tabs")


def _page_end(session: NotepadSession, seating: Seating, page: str, lang: str) -> str:
    close = command("close", lang, "open_page", "seats")
    if page == "deal":
        labels = [_word(lang, key) for key in ("fewer_down", "more_down")]
        count = _word(lang, "face_down", count=seating.face_down)
        face_down = tag("div", _stepper(["lay_face_down"], count, labels), "cd-face-down")
        return face_down + command("box", lang, "open_page", "box")
    if page == "box":
        return command("english", lang, "use_english_suspects") + command(
            "done", lang, "open_page", "deal"
        )
    if page == "earlier":
        return command("older", lang, "list_earlier", session.older) * bool(session.older) + close
    return command("cancel", lang, "cancel_paste") if page == "paste" else ""


def _ways_on(session: NotepadSession, lang: str) -> str:
    if renaming := session.renaming:
        agree = command("rename", lang, css="cd-primary", enabled=renaming.answered)
        return agree + command("reconsider", lang, "open_page", "seats")
    start = "apply" if session.same_game else "start"
    html = command("to_deal", lang, "open_page", "deal", css="cd-primary")
    html += command("to_seats", lang, "open_page", "seats")
    html += command(start, lang, "finish_set_up", css="cd-primary")
    html += command("back", lang, "leave_set_up") * bool(session.notepad)
    if not session.same_game:
        html += command("earlier", lang, "list_earlier")
        html += command("paste", lang, "open_page", "paste")
    return html


def _earlier(session: NotepadSession, lang: str) -> str:
    html = ""
    for name, words in session.earlier:
        sure = name == session.deleting
        html += button(text(words, lang), ["resume", name], "jupyter-button cd-do-resume")
        html += command("really_delete" if sure else "delete", lang, "delete_saved", name, sure)
    return html or said("p", "setup.none_earlier", lang)


def _changes(renaming: Renaming, lang: str) -> str:
    def label(kind: str, name: str, deck: Deck) -> str:
        return name if kind == PLAYER else deck.label(name, lang)

    def row(before: Phrase, after: Phrase, number: str = "") -> str:
        was = said("b", "changes.before", lang) + text(number) + text(before, lang)
        now = said("b", "changes.after", lang) + text(number) + text(after, lang)
        return tag("div", tag("div", was) + tag("div", now), "cd-change")

    html = ""
    for kind, old in renaming.questions:
        html += said("h3", "changes.which", lang, name=label(kind, old, renaming.notes.deck))
        names = [Option(new, label(kind, new, renaming.table.deck)) for new in renaming.new[kind]]
        chosen = [renaming.pairs[kind].get(old)]
        html += tag("div", switches(["pair", kind, old], names, chosen), "cd-choice")
    html += "".join(row(*change) for change in renaming.changes())
    retold = renaming.retold() if renaming.answered else []
    html += "".join(row(was, now, f"{line}. ") for line, was, now in retold[:MOST_RETOLD])
    left_out = len(retold) - MOST_RETOLD
    return html + said("p", "history.left_out", lang, count=left_out) * (left_out > 0)
