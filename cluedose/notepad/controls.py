"""Buttons as HTML. A button's pick is the name of an action, and then its arguments."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from cluedose.engine.rules.cards import KINDS, Deck
from cluedose.pictures.page import button, switch, tag, text
from cluedose.widgets.parts import Option, Panel, box, card_options
from cluedose.words import Phrase

OnPick = Callable[[Any], None]


def said(element: str, key: str, lang: str, css: str = "", /, **slots: object) -> str:
    return tag(element, text(Phrase(f"notepad.{key}", **slots), lang), css)


def command(name: str, lang: str, *pick: object, css: str = "", enabled: object = True) -> str:
    """The button called `name` in the catalogue. With no pick, that is its action too."""
    label, css = text(Phrase(f"notepad.do.{name}"), lang), f"jupyter-button cd-do-{name} {css}"
    return button(label, pick or [name], css, disabled=None if enabled else "")


def switches(pick: Iterable[object], options: Iterable[Option], chosen: Container[object]) -> str:
    return "".join(
        button(text(label), [*pick, value], f"jupyter-button {css}{switch(value in chosen)}")
        for value, label, css in options
    )


class CardTiles:
    """The whole deck. Each kind is a panel, so that one tap's repaint cannot lose the next tap."""

    def __init__(self, on_pick: OnPick, action: str) -> None:
        self._action = action
        self._rows = {kind: Panel(f"cd-choice cd-deck-row cd-{kind}s", on_pick) for kind in KINDS}
        self.box = box("cd-stack cd-deck cd-next", *self._rows.values())

    def paint(
        self, deck: Deck, lang: str, chosen: Container[object], dim: Container[str] = ()
    ) -> None:
        for kind, row in self._rows.items():
            cards = card_options(deck, deck.kinds[kind], lang)
            options = [o._replace(css=o.css + " cd-taken" * (o.value in dim)) for o in cards]
            row.html = switches([self._action], options, chosen)
