"""The parts of a screen. Each is built once and then updated, since closed widgets can leak."""

from collections.abc import Callable, Container, Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import ipywidgets
import traitlets
from anywidget import AnyWidget

from cluedose.pictures.page import icon_class
from cluedose.rules.cards import Deck
from cluedose.screens.kit.shelf import LARGEST_FILE

_shared: set[Any] = set()


def script(name: str) -> str:
    # As a string: given a path, anywidget would start a thread to watch the file.
    return (files("cluedose.screens.kit") / name).read_text(encoding="utf-8")


@cache
def shared(kind: Any) -> Any:
    """One widget of a kind for all screens. Every widget makes a page slower to open."""
    widget = kind()
    _shared.add(widget)
    return widget


def plain_button(**traits: Any) -> Any:
    return ipywidgets.Button(style=shared(ipywidgets.ButtonStyle), **traits)


def close_all(widget: Any) -> None:
    """Close a widget and its children, with the layouts and styles that `close` leaves behind."""
    if not isinstance(widget, ipywidgets.Widget) or widget in _shared:
        return
    looks = (getattr(widget, name, None) for name in ("layout", "style"))
    for part in (*getattr(widget, "children", ()), *looks):
        close_all(part)
    widget.close()


def box(css: str, *children: Any) -> Any:
    """A container laid out by its CSS classes, such as cd-row, cd-stack or cd-card."""
    return ipywidgets.Box(children, _dom_classes=css.split())


def show(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def restyle(widget: Any, css: str) -> None:
    """Set all of a widget's CSS classes in one message."""
    widget._dom_classes = css.split()


class Option(NamedTuple):
    value: Any
    label: str
    css: str = ""


def card_options(deck: Deck, cards: Iterable[str], lang: str) -> list[Option]:
    return [Option(card, deck.label(card, lang), icon_class(card, deck.theme)) for card in cards]


class Choice(ipywidgets.Box):  # type: ignore[misc]
    """A row of buttons to pick from. The controller, not the widget, knows what is chosen."""

    def __init__(self, on_pick: Callable[[Any], object], css: str = "") -> None:
        super().__init__(_dom_classes=["cd-choice", *css.split()])
        self._on_pick = on_pick
        self._options: list[Option] = []

    def show(self, options: Iterable[Option], chosen: Container[Any] | None = None) -> None:
        """With `chosen` the buttons are switches; without it they simply act."""
        self._options = list(options)
        missing = range(len(self.children), len(self._options))
        self.children += tuple(map(self._button, missing))
        for index, button in enumerate(self.children):
            used = index < len(self._options)
            # A spare button is wiped, so that no earlier seat's card stays in the page. It takes
            # a space to do it: given no label at all, ipywidgets keeps the old one.
            value, label, css = self._options[index] if used else Option(None, " ", "cd-spare")
            if used and chosen is not None:
                css += " cd-on" if value in chosen else " cd-off"
            with button.hold_sync():
                button.description = label
                restyle(button, css)
        show(self, self._options)

    def _button(self, index: int) -> Any:
        def clicked(_: object) -> None:
            if index < len(self._options):  # a late click can outlive its option
                self._on_pick(self._options[index].value)

        button = plain_button(layout=shared(ipywidgets.Layout))
        button.on_click(clicked)
        return button


class Menu(ipywidgets.Dropdown):  # type: ignore[misc]
    """A drop-down list that reports what a person picks, but not what `show` sets."""

    def __init__(self, on_pick: Callable[[Any], object], css: str = "") -> None:
        super().__init__(_dom_classes=css.split())
        self._showing = False
        self.observe(lambda change: self._showing or on_pick(change.new), "value")

    def show(self, options: Iterable[Option], chosen: Any) -> None:
        self._showing = True
        with self.hold_sync():
            self.options = [(option.label, option.value) for option in options]
            self.value = chosen
        self._showing = False


class Panel(AnyWidget):
    """HTML of ours. A click on an element with `data-pick` (JSON) goes to `on_pick`.

    The class cd-live has changes read aloud, and cd-scroll gives it a scroll bar of its own.
    """

    _esm = script("panel.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, css: str = "", on_pick: Callable[[Any], object] | None = None) -> None:
        super().__init__(_dom_classes=["cd-panel", *css.split()])
        if on_pick is not None:
            self.on_msg(lambda _, pick, __: on_pick(tuple(pick) if type(pick) is list else pick))


class Upload(AnyWidget):
    """A button that opens a file. At most one byte past the limit leaves the browser."""

    _esm = script("upload.js")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(LARGEST_FILE).tag(sync=True)

    def __init__(self, on_file: Callable[[bytes], object]) -> None:
        super().__init__()
        self.on_msg(lambda _, __, buffers: on_file(bytes(buffers[0]) if buffers else b""))
