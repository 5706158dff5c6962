"""The widgets of the set-up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cluedose.engine.rules.cards import KINDS
from cluedose.engine.rules.dealing import MOST_PLAYERS
from cluedose.notepad.entry_panel import CardTiles
from cluedose.notepad.field import Field
from cluedose.notepad.seating import PILES, Seating
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import (
    Choice,
    Menu,
    Option,
    Panel,
    TextArea,
    TextField,
    box,
    restyle,
    show,
)
from cluedose.words import Phrase, say


class SeatingPanel:
    def __init__(
        self,
        screen: Screen,
        act: Callable[..., None],
        paste: Callable[[str], None],
        buttons: Sequence[Any],
    ) -> None:
        self._seating: Seating | None = None  # the one whose texts are in the fields
        self._leaf = "deal"  # what is open beside the players

        def field(kind: Any, method: Callable[..., None], key: object, css: str) -> Any:
            widget = kind(_dom_classes=css.split())
            typed = screen.on(partial(act, method, key))
            widget.observe(lambda change: self._seating and typed(change.new), "value")
            return widget

        seats = range(MOST_PLAYERS)
        self._names = [
            field(TextField, Seating.name, seat, "cd-unlabelled cd-grow") for seat in seats
        ]
        self._sizes = [
            Menu(screen.on(partial(act, Seating.size, seat)), "cd-unlabelled") for seat in seats
        ]
        self._me = {
            seat: screen.button(
                "notepad.setup.watching" if seat is None else "notepad.setup.me",
                partial(act, Seating.sit, seat),
            )
            for seat in (*seats, None)
        }
        # The names come first in the page, so that Tab goes from one name to the next.
        chairs = box("cd-chairs", *self._names, *self._sizes, *(self._me[seat] for seat in seats))
        self._piles = Choice(screen.on(partial(act, Seating.pick_pile)), "cd-tabs cd-piles")
        self._cards = CardTiles(screen.on(partial(act, Seating.pick_card)))
        self._own = screen.button("", partial(self._turn_to, "box"), "cd-do-box")
        self._paste = Field(screen, paste, "cd-all-text cd-pasted", long=True)
        to_paste = screen.button("notepad.do.paste", partial(self._turn_to, "paste"), "cd-do-paste")
        self._lists = {kind: field(TextArea, Seating.type_box, kind, "cd-names") for kind in KINDS}
        self._words = {
            name: Panel(f"cd-{name}-words") for name in ("title", "seats", "cards", "box")
        }
        self._words["box"].add_class("cd-live")
        lists = box("cd-box-lists", *self._lists.values())
        self._leaves = {
            "deal": box("cd-stack", self._piles, self._cards.box),
            "box": box("cd-stack", lists, self._words["box"]),
            "paste": self._paste,
        }
        self.box = box(
            "cd-seating",
            self._words["title"],
            box("cd-stack cd-card", self._words["seats"], chairs, self._me[None]),
            box("cd-stack cd-card", self._words["cards"], *self._leaves.values(), self._own),
            box("cd-row cd-seating-end", *buttons, to_paste),
        )

    def _turn_to(self, leaf: str) -> None:
        self._leaf = leaf if self._leaf not in (leaf, "paste") else "deal"

    def paint(self, seating: Seating, lang: str) -> None:
        def said(key: str, **slots: object) -> str:
            return say(lang, f"notepad.setup.{key}", **slots)

        if seating is not self._seating:
            self._fill(seating)
        sizes, deck = seating.sizes, seating.deck
        counts = range(min(1, *sizes.values(), 1), max(seating.dealt, *sizes.values(), 1) + 1)
        options = [Option(count, said("cards", count=count)) for count in counts]
        for seat, (name, menu) in enumerate(zip(self._names, self._sizes, strict=True)):
            name.description = name.placeholder = said("player", seat=seat + 1)
            menu.description = said("size", seat=seat + 1)
            menu.show(options if seat in sizes else [], sizes.get(seat))
            menu.disabled = seat not in sizes
        for chair, button in self._me.items():
            css = "cd-do-watch" if chair is None else "cd-do-me"
            restyle(button, f"{css} {'cd-on' if chair == seating.me else 'cd-off'}")

        mine = {"size": sizes.get(seating.me, "?")} if seating.me is not None else {}
        piles = [pile for pile in PILES if mine or pile != "hand"]
        labels = [
            Option(pile, said(pile, picked=len(seating.piles[pile]), **mine)) for pile in piles
        ]
        self._piles.show(labels, [seating.pile])
        elsewhere = [card for pile in piles if pile != seating.pile for card in seating.piles[pile]]
        self._cards.paint(deck, lang, seating.piles[seating.pile], dim=elsewhere)
        for kind, names in self._lists.items():
            names.description = deck.phrase(kind).say(lang, "many")
        for name, leaf in self._leaves.items():
            show(leaf, name == self._leaf)
        self._own.description = said(f"{self._leaf}.leave")
        self._paste.words = {"label": said("paste.title"), "send": say(lang, "notepad.text.send")}

        def heading(key: str) -> str:
            return tag("h3", text(said(f"{key}.title"))) + tag("p", text(said(f"{key}.about")))

        title = tag("h1", text(said("title")), icon_class("glass"))
        self._words["title"].html = title + tag("p", text(said("about")))
        self._words["seats"].html = heading("seats")
        self._words["cards"].html = heading(self._leaf)
        count = Phrase("notepad.setup.in_box", count=len(deck.cards))
        self._words["box"].html = text(seating.box_fault or count, lang)

    def _fill(self, seating: Seating) -> None:
        """Only a new set-up is written into the fields: writing back would disturb the typing."""
        self._seating, self._leaf = None, "deal"
        for field, name in zip(self._names, seating.names, strict=True):
            field.value = name
        for kind, field in self._lists.items():
            field.value = seating.box[kind]
        self._seating = seating
