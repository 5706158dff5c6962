"""The widgets of the set-up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.engine.notes.classic import ORCHID, WHITE
from cluedose.engine.notes.entries import MOST_AT_A_TABLE
from cluedose.engine.rules.cards import KINDS, Deck
from cluedose.notepad.controls import CardTiles, command, said
from cluedose.notepad.field import Field
from cluedose.notepad.renaming import PLAYER, Renaming
from cluedose.notepad.seating import PILES, Seating
from cluedose.notepad.session import NotepadSession
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import (
    Option,
    Panel,
    TextArea,
    TextField,
    Upload,
    box,
    option_buttons,
    restyle,
    show,
)
from cluedose.words import Phrase, say

MOST_RETOLD = 200


class SeatingPanel:
    def __init__(self, screen: Screen, session: NotepadSession) -> None:
        self._screen, self._session, lang = screen, session, screen.lang
        self._seating: Seating | None = None  # the one whose texts are in the fields
        self._box: object = None  # and its lists of cards

        def field(kind: Any, method: Callable[..., None], key: object, css: str) -> Any:
            widget = kind(_dom_classes=css.split())
            typed = screen.on(partial(session.seat, method, key))
            widget.observe(lambda change: self._seating and typed(change.new), "value")
            return widget

        seats = range(MOST_AT_A_TABLE)
        self._names = [field(TextField, Seating.name, seat, "cd-unlabelled") for seat in seats]
        for seat, name in enumerate(self._names, 1):
            name.description = name.placeholder = _word(lang, "player", seat=seat)
        self._seats = screen.panel("cd-hand-sizes")
        self._title, heading = Panel("cd-seating-title"), Panel("cd-seats-title")
        heading.show(_heading("seats", lang))
        title = tag("h1", text(_word(lang, "title")), icon_class("glass"))
        self._title.show(title + said("p", "setup.about", lang))
        self._top, self._bottom = screen.panel("cd-page-top"), screen.panel("cd-page-end")
        self._cards = CardTiles(screen, partial(session.seat, Seating.pick_seen))
        self._lists = {kind: field(TextArea, Seating.type_box, kind, "cd-names") for kind in KINDS}
        self._count = Panel("cd-box-words cd-live")
        self._paste = Field(screen, "cd-all-text cd-pasted", session.begin, session.hold_text)
        self._paste.words = {
            "label": _word(lang, "paste.title"),
            "send": say(lang, "notepad.text.send"),
        }
        self._earlier = screen.panel("cd-earlier cd-scroll")
        self._changes = screen.panel("cd-changes cd-scroll")
        self._on_page = {
            self._changes: "changes",
            self._cards.box: "deal",
            box("cd-box-lists", *self._lists.values()): "box",
            self._count: "box",
            self._paste: "paste",
            self._earlier: "earlier",
        }
        self._end = screen.panel("cd-choice")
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
        restyle(self.box, f"cd-seating cd-at-{at} cd-chairs-{seating.chairs}")
        for seat, name in enumerate(self._names):
            show(name, seat < seating.chairs)
        for widget, its_page in self._on_page.items():
            show(widget, its_page == page)
        self._seats.show(_seats(session, seating, lang))
        self._top.show(
            _heading(page, lang) + (_piles(session, seating, lang) if page == "deal" else "")
        )
        elsewhere = [c for pile in PILES if pile != seating.pile for c in seating.piles[pile]]
        self._cards.paint(deck, lang, seating.piles[seating.pile], dim=elsewhere)
        for kind, names in self._lists.items():
            names.description = deck.kind_name(kind).say(lang, "many")
        count = Phrase("notepad.setup.in_box", count=len(deck.cards))
        self._count.show(text(seating.box_fault or count, lang))
        self._paste.text = seating.pasted
        self._earlier.show(_earlier(self._screen, session, lang) if page == "earlier" else "")
        self._changes.show(_changes(session, session.renaming, lang) if session.renaming else "")
        self._bottom.show(_page_end(session, seating, page, lang))
        self._end.show(_ways_on(session, lang))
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


def _heading(page: str, lang: str) -> Html:
    return said("h3", f"setup.{page}.title", lang) + said("p", f"setup.{page}.about", lang)


def _stepper(
    name: str, change: Callable[[int], object] | None, count: str, labels: list[str]
) -> Html:
    def step(by: int, sign: str, label: str) -> Html:
        press = partial(change, by) if change else None
        return button(sign, [name, by], press, "jupyter-button cd-repeat", aria_label=label)

    return step(-1, "−", labels[0]) + tag("span", count) + step(1, "+", labels[1])


def _seats(session: NotepadSession, seating: Seating, lang: str) -> Html:
    def sit(seat: int | None, word: str, css: str) -> Html:
        option = Option(seat, _word(lang, word), css)
        return option_buttons([option], partial(session.seat, Seating.sit), [seating.me], str(seat))

    html, sizes = Html(), seating.sizes
    for seat in range(seating.chairs):
        labels = [_word(lang, key, seat=seat + 1) for key in ("fewer", "more")]
        size = _word(lang, "cards", count=sizes[seat]) if seat in sizes else ""
        resize = partial(session.seat, Seating.resize, seat) if seat in sizes else None
        html += _stepper(f"resize {seat}", resize, size, labels) + sit(seat, "me", "cd-do-me")
    last = sit(None, "watching", "cd-do-watch")
    if seating.chairs < MOST_AT_A_TABLE:
        press, label = partial(session.seat, Seating.add_chairs), _word(lang, "more_chairs")
        last += button("+4", "chairs", press, aria_label=label, title=label)
    return html + tag("div", last, "cd-last-chair")


def _piles(session: NotepadSession, seating: Seating, lang: str) -> Html:
    size = "?" if seating.me is None else seating.sizes.get(seating.me, "?")
    buttons = Html()
    for pile in PILES:
        if seating.me is not None or pile != "hand":
            label = _word(lang, pile, picked=len(seating.piles[pile]), size=size)
            press = partial(session.seat, Seating.pick_pile, pile)
            buttons += button(label, pile, press, "jupyter-button" + switch(pile == seating.pile))
    return tag("div", buttons, "cd-choice cd-tabs")


def _to_page(session: NotepadSession, name: str, page: str, lang: str, css: str = "") -> Html:
    return command(name, partial(session.seat, Seating.open_page, page), lang, css)


def _page_end(session: NotepadSession, seating: Seating, page: str, lang: str) -> Html:
    if page == "deal":
        labels = [_word(lang, key) for key in ("fewer_down", "more_down")]
        count = _word(lang, "face_down", count=seating.face_down)
        stepper = _stepper("down", partial(session.seat, Seating.lay_face_down), count, labels)
        return tag("div", stepper, "cd-face-down") + _to_page(session, "box", "box", lang)
    if page == "box":
        html = Html()
        for name, sixth in {"classic_white": WHITE, "classic_orchid": ORCHID}.items():
            html += command(name, partial(session.seat, Seating.use_classic_box, sixth), lang)
        press = partial(session.seat, Seating.switch_all_answer)
        css = "jupyter-button" + switch(seating.all_answer)
        html += button(_word(lang, "all_answer"), "all answer", press, css)
        return html + _to_page(session, "done", "deal", lang)
    if page == "earlier":
        older = command("older", partial(session.list_earlier, session.older), lang)
        return (older if session.older else "") + _to_page(session, "close", "seats", lang)
    if page == "paste":
        return command("cancel", partial(session.seat, Seating.cancel_paste), lang)
    return Html()


def _ways_on(session: NotepadSession, lang: str) -> Html:
    if renaming := session.renaming:
        agree = command("rename", session.rename if renaming.answered else None, lang, "cd-primary")
        return agree + _to_page(session, "reconsider", "seats", lang)
    html = _to_page(session, "to_deal", "deal", lang, "cd-primary")
    html += _to_page(session, "to_seats", "seats", lang)
    start = "apply" if session.same_game else "start"
    html += command(start, session.finish_set_up, lang, "cd-primary")
    if session.notepad:
        html += command("back", session.leave_set_up, lang)
    if not session.same_game:
        html += command("earlier", session.list_earlier, lang)
        html += _to_page(session, "paste", "paste", lang)
    return html


def _earlier(screen: Screen, session: NotepadSession, lang: str) -> Html:
    html = Html()
    for name, words in session.earlier:
        resume = partial(session.resume, name)
        html += button(text(words, lang), ["resume", name], resume, "jupyter-button cd-do-resume")
        question = Phrase("notepad.do.delete_question", notes=words)
        yes, no = Phrase("notepad.do.really_delete"), Phrase("common.keep")
        ask = partial(screen.confirm, question, yes, no, partial(session.delete_saved, name))
        html += command("delete", ask, lang, about=name)
    return html or said("p", "setup.none_earlier", lang)


def _changes(session: NotepadSession, renaming: Renaming, lang: str) -> Html:
    def label(kind: str, name: str, deck: Deck) -> str:
        return name if kind == PLAYER else deck.label(name, lang)

    def row(before: Phrase, after: Phrase, number: str = "") -> Html:
        was = said("b", "changes.before", lang) + text(number) + text(before, lang)
        now = said("b", "changes.after", lang) + text(number) + text(after, lang)
        return tag("div", tag("div", was) + tag("div", now), "cd-change")

    html = Html()
    for kind, old in renaming.questions:
        html += said("h3", "changes.which", lang, name=label(kind, old, renaming.notes.deck))
        names = [Option(new, label(kind, new, renaming.table.deck)) for new in renaming.new[kind]]
        chosen = [renaming.pairs[kind].get(old)]
        html += tag(
            "div",
            option_buttons(names, partial(session.pair, kind, old), chosen, f"{kind} {old}"),
            "cd-choice",
        )
    html += join(row(*change) for change in renaming.changes())
    retold = renaming.retold() if renaming.answered else []
    html += join((row(was, now, f"{line}. ") for line, was, now in retold[:MOST_RETOLD]))
    left_out = len(retold) - MOST_RETOLD
    return html + (said("p", "history.left_out", lang, count=left_out) if left_out > 0 else "")
