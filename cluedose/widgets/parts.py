"""The parts of a screen. Each is built once and then updated: fewer widgets open faster."""

from collections.abc import Callable, Container, Iterable
from importlib.resources import files
from typing import Any, NamedTuple

import ipywidgets
import traitlets
from anywidget import AnyWidget

from cluedose.engine.rules.cards import Deck
from cluedose.pictures.page import button, icon_class, switch, text
from cluedose.store.files import LARGEST_FILE

_HIDDEN = "cd-hidden"
_WITH_TRAITS: dict[object, Any] = {}  # classes


def script(name: str) -> str:
    # As a string: given a path, anywidget would start a thread to watch the file.
    return (files("cluedose.widgets") / name).read_text(encoding="utf-8")


class Unstyled(traitlets.HasTraits):
    """Our CSS gives the looks, so a widget needs no layout and style: each is one more widget."""

    layout = traitlets.Any(None)
    style = traitlets.Any(None)

    def add_traits(self, **traits: Any) -> None:
        # anywidget calls this for every widget, and each call would make a class: most of its cost.
        key = (type(self), *((name, trait.default_value) for name, trait in traits.items()))
        if key not in _WITH_TRAITS:
            super().add_traits(**traits)
        self.__class__ = _WITH_TRAITS.setdefault(key, type(self))


class Box(Unstyled, ipywidgets.Box):  # type: ignore[misc]
    pass


class Button(Unstyled, ipywidgets.Button):  # type: ignore[misc]
    pass


class TextField(Unstyled, ipywidgets.Text):  # type: ignore[misc]
    pass


class TextArea(Unstyled, ipywidgets.Textarea):  # type: ignore[misc]
    pass


def close_all(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        close_all(child)
    widget.close()


def box(css: str, *children: Any) -> Any:
    """A container laid out by its CSS classes, such as cd-row, cd-stack or cd-card."""
    return Box(children, _dom_classes=css.split())


def show(widget: Any, visible: object) -> None:
    others = [css for css in widget._dom_classes if css != _HIDDEN]
    widget._dom_classes = others if visible else [*others, _HIDDEN]


def restyle(widget: Any, css: str) -> None:
    """Set all of a widget's CSS classes in one message."""
    widget._dom_classes = css.split() + [_HIDDEN] * (_HIDDEN in widget._dom_classes)


class Option(NamedTuple):
    value: Any
    label: str
    css: str = ""


def card_options(deck: Deck, cards: Iterable[str], lang: str) -> list[Option]:
    return [Option(card, deck.label(card, lang), icon_class(card, deck.theme)) for card in cards]


class Menu(Unstyled, ipywidgets.Dropdown):  # type: ignore[misc]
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


class Panel(Unstyled, AnyWidget):
    """HTML of ours. A click on an element with `data-pick` (JSON) goes to `on_pick`.

    The class cd-live has changes read aloud, and cd-scroll gives it a scroll bar of its own.
    With cd-reveal a change scrolls it into view, and with it any cd-in-view and cd-gist.
    """

    _esm = script("panel.js") + script("classes.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, css: str = "", on_pick: Callable[[Any], object] | None = None) -> None:
        super().__init__(_dom_classes=["cd-panel", *css.split()])
        if on_pick is not None:
            self.on_msg(lambda _, pick, __: on_pick(tuple(pick) if type(pick) is list else pick))


class Choice(Panel):
    """A row of buttons to pick from. The session, not the widget, knows what is chosen."""

    def __init__(self, on_pick: Callable[[Any], object], css: str = "") -> None:
        super().__init__(on_pick=self._picked)
        restyle(self, f"cd-choice {css}")
        self._on_pick = on_pick
        self._values: dict[tuple[int, str], Any] = {}

    def show(self, options: Iterable[Option], chosen: Container[Any] | None = None) -> None:
        """With `chosen` the buttons are switches; without it they simply act."""
        self._values, buttons = {}, []
        for index, (value, label, css) in enumerate(options):
            self._values[index, label] = value
            if chosen is not None:
                css += switch(value in chosen)
            buttons.append(button(text(label), (index, label), f"jupyter-button {css}"))
        self.html = "".join(buttons)

    def _picked(self, pick: Any) -> None:
        # Known by its label too, so that a late click cannot land on the next option in its place.
        if pick in list(self._values):
            self._on_pick(self._values[pick])


class Upload(Unstyled, AnyWidget):
    """A button that opens a file. At most one byte past the limit leaves the browser."""

    _esm = script("upload.js") + script("classes.js")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(LARGEST_FILE).tag(sync=True)
    multiple = traitlets.Bool(False).tag(sync=True)

    def __init__(self, on_file: Callable[..., object], multiple: bool = False) -> None:
        """`on_file` gets the bytes. With `multiple` it gets each file's bytes and name."""
        super().__init__(multiple=multiple)
        self.on_msg(lambda _, name, buffers: on_file(b"".join(buffers), *[str(name)] * multiple))
