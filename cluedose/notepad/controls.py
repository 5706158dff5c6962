"""What the notepad's panels share: its words, its buttons and the deck to pick from."""

from collections.abc import Callable, Container

from cluedose.engine.rules.cards import KINDS, Deck
from cluedose.pictures.markup import Html, Press, button, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import box, card_options
from cluedose.words import Phrase


def said(element: str, key: str, lang: str, css: str = "", /, **slots: object) -> Html:
    return tag(element, text(Phrase(f"notepad.{key}", **slots), lang), css)


def command(name: str, press: Press | None, lang: str, css: str = "", about: object = "") -> Html:
    """Return the button called `name` in the catalogue. `about` tells several of them apart."""
    label = text(Phrase(f"notepad.do.{name}"), lang)
    return button(label, [name, about], press, f"jupyter-button cd-do-{name} {css}")


class CardTiles:
    """The whole deck. Each kind is a panel, so that one tap's repaint cannot lose the next tap."""

    def __init__(self, screen: Screen, on_pick: Callable[[str], object]) -> None:
        self._rows = {kind: screen.choice(on_pick, f"cd-deck-row cd-{kind}s") for kind in KINDS}
        self.box = box("cd-stack cd-deck cd-next", *self._rows.values())

    def paint(
        self, deck: Deck, lang: str, chosen: Container[object], dim: Container[str] = ()
    ) -> None:
        for kind, row in self._rows.items():
            options = []
            for option in card_options(deck, deck.kinds[kind], lang):
                is_dim = option.value in dim
                options.append(option._replace(css=f"{option.css} cd-taken") if is_dim else option)
            row.offer(options, chosen)
