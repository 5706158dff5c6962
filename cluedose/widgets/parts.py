"""The parts of a screen. Each is built once and then updated: fewer widgets open faster."""

import json
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

import ipywidgets
import traitlets
from anywidget import AnyWidget

from cluedose.engine.rules.cards import Deck
from cluedose.pictures.markup import Html, Press, button, join
from cluedose.pictures.page import icon_class, switch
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
    hidden = [_HIDDEN] if _HIDDEN in widget._dom_classes else []
    widget._dom_classes = css.split() + hidden


class Option(NamedTuple):
    value: Any
    label: str
    css: str = ""


def card_options(deck: Deck, cards: Iterable[str], lang: str) -> list[Option]:
    return [Option(card, deck.label(card, lang), icon_class(card, deck.theme)) for card in cards]


class Menu(Unstyled, ipywidgets.Dropdown):  # type: ignore[misc]
    """A drop-down list that reports what a person picks, but not what `offer` sets."""

    def __init__(self, on_pick: Callable[[Any], object], css: str = "") -> None:
        super().__init__(_dom_classes=css.split())
        self._showing = False
        self.observe(lambda change: self._showing or on_pick(change.new), "value")

    def offer(self, options: Iterable[Option], chosen: Any) -> None:
        self._showing = True
        with self.hold_sync():
            self.options = [(option.label, option.value) for option in options]
            self.value = chosen
        self._showing = False


class Presser(Protocol):
    """What a panel needs of its screen."""

    def do(self, action: Press, /, *, quietly: bool = False) -> None: ...

    def too_late(self) -> None: ...


class Panel(Unstyled, AnyWidget):
    """HTML of ours. One with buttons needs its `screen`, which carries out the presses.

    The class cd-live has changes read aloud, and cd-scroll gives it a scroll bar of its own.
    With cd-reveal a change scrolls it into view, and with it any cd-in-view and cd-gist.
    With cd-waits a change is shown only when the game's animation has ended.
    """

    _esm = script("panel.js") + script("classes.js")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, css: str = "", screen: Presser | None = None) -> None:
        super().__init__(_dom_classes=["cd-panel", *css.split()])
        self._screen = screen
        self._presses: dict[str, Press] = {}
        self.on_msg(lambda _, key, __: self._pressed(key))

    def show(self, content: Html | str) -> None:
        """Show this in place of what was there. Only its buttons can now be pressed."""
        html = join([content])
        assert self._screen is not None or not html.presses, "a panel with buttons needs its screen"
        self._presses, self.html = dict(html.presses), html.markup

    def _pressed(self, key: object) -> None:
        if self._screen is None:
            return
        if press := self._presses.get(json.dumps(key)):
            self._screen.do(press)
        else:
            self._screen.do(self._screen.too_late, quietly=True)


def option_buttons(
    options: Iterable[Option],
    on_pick: Callable[[Any], object],
    chosen: Container[Any] | None = None,
    name: str = "",
) -> Html:
    """Return a button for each option. With `chosen` they are switches; without it they act.

    A panel with several such rows gives each a `name`.
    """
    buttons = []
    for number, (value, label, css) in enumerate(options):
        if chosen is not None:
            css += switch(value in chosen)
        # Its label is in the key, so that a late press cannot land on another option in its place.
        key = [name, number, label]
        buttons.append(button(label, key, partial(on_pick, value), f"jupyter-button {css}"))
    return join(buttons)


class Choice(Panel):
    """A row of buttons to pick from. The session, not the widget, knows what is chosen."""

    def __init__(self, on_pick: Callable[[Any], object], css: str, screen: Presser) -> None:
        super().__init__(screen=screen)
        restyle(self, f"cd-choice {css}")
        self._on_pick = on_pick

    def offer(self, options: Iterable[Option], chosen: Container[Any] | None = None) -> None:
        self.show(option_buttons(options, self._on_pick, chosen))


class Pages:
    """Parts of a screen that take turns in one container. Each is built when it is first shown.

    A page is any object with a `box`, its widget, and a method `paint`.
    """

    def __init__(self, container: Any, builders: Mapping[str, Callable[[], Any]]) -> None:
        self._container, self._builders = container, builders
        self.built: dict[str, Any] = {}

    def paint(self, name: str, *sources: object) -> None:
        """Paint that page from the sources, and hide the others."""
        if name not in self.built:
            self.built[name] = self._builders[name]()
            self._container.children = (*self._container.children, self.built[name].box)
        self.built[name].paint(*sources)
        for other, page in self.built.items():  # last, or a half-painted page would flash by
            show(page.box, other == name)


class Upload(Unstyled, AnyWidget):
    """A button that opens a file. At most one byte past the limit leaves the browser."""

    _esm = script("upload.js") + script("classes.js")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(LARGEST_FILE).tag(sync=True)
    multiple = traitlets.Bool(False).tag(sync=True)

    def __init__(self, on_file: Callable[..., object], multiple: bool = False) -> None:
        """`on_file` gets the bytes. With `multiple` it gets each file's bytes and name."""
        super().__init__(multiple=multiple)

        def receive(_: object, name: object, buffers: list[bytes]) -> None:
            if multiple:
                on_file(b"".join(buffers), str(name))
            else:
                on_file(b"".join(buffers))

        self.on_msg(receive)
