"""The frame around every screen: its style, its language, and what happens when things fail."""

import logging
import os
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import ipywidgets
import traitlets
from anywidget import AnyWidget

from cluedose.errors import CluedoseError
from cluedose.pictures.page import styles, text
from cluedose.rules.cards import STANDARD, THEMES
from cluedose.screens.kit.icons import icon_styles
from cluedose.screens.kit.parts import Panel, Upload, close_all, plain_button, script, shared
from cluedose.words import Phrase, catalogue, say

log = logging.getLogger("cluedose")  # the tests fail on any error that is logged here
_KEEPER_WORDS = ("asleep", "resume", "run_again")


def default_theme() -> str:
    theme = os.environ.get("CLUEDOSE_THEME")
    return theme if theme in THEMES else STANDARD.theme


class _Style(AnyWidget):
    _esm = "export default { render: ({ el }) => void (el.hidden = true) }"
    _css = styles("cluedose.pictures") + styles("cluedose.screens") + icon_styles()


class _Keeper(AnyWidget):
    _esm = script("frame.js")
    lang = traitlets.Unicode("en").tag(sync=True)
    words = traitlets.Dict().tag(sync=True)


class Screen(ipywidgets.Box):  # type: ignore[misc]
    """A top-level widget. A subclass builds its parts, calls `_open`, and paints in `_paint`.

    A kernel has one live screen of each name, so running a cell again retires the old one.
    """

    _live: ClassVar[dict[str, "Screen"]] = {}

    def __init__(self, name: str, lang: str, css: str = "") -> None:
        catalogue(lang)
        super().__init__(
            _dom_classes=["cluedose", "tex2jax_ignore", "mathjax_ignore", *css.split()]
        )
        self._lang = lang
        self._retired = False
        self._labels: list[tuple[Any, str]] = []
        self._keeper = _Keeper(_dom_classes=["cd-keeper"])
        self._keeper.on_msg(lambda keeper, *_: keeper.send("here"))
        self._notice = Panel("cd-notice cd-live")
        if name in self._live:
            self._live[name]._retire()
        self._live[name] = self

    def _open(self, *parts: Any) -> None:
        self.children = (shared(_Style), self._keeper, self._notice, *parts)
        self._do(lambda: None)

    def _paint(self) -> None:
        """Make the widgets show what the controller says now."""
        raise NotImplementedError

    def _say(self, key: str, /, **slots: object) -> str:
        return say(self._lang, key, **slots)

    def _tell(self, words: Phrase | None) -> None:
        """A message at the top, until the next click."""
        self._notice.html = "" if words is None else text(words, self._lang)

    def _do(self, action: Callable[..., object], *args: object, quietly: bool = False) -> None:
        """Act, then repaint. Nothing that goes wrong is left to vanish into the log console."""
        if self._retired:
            return
        if not quietly:
            self._tell(None)
        for step in (partial(action, *args), self._repaint):
            try:
                step()
            except CluedoseError as error:
                self._tell(error.phrase)
            except Exception as error:
                log.exception("A screen failed")
                self._tell(Phrase("kit.our_fault", cause=type(error).__name__))

    def _on(self, action: Callable[..., object]) -> Callable[..., None]:
        """A callback for a Choice, a Panel or an Upload."""
        return lambda *args: self._do(action, *args)

    def _button(self, key: str, action: Callable[[], object], css: str = "") -> Any:
        """A button labelled from the catalogue; with no key, `_paint` sets the label."""
        button = plain_button(_dom_classes=css.split())
        button.on_click(lambda _: self._do(action))
        return self._labelled(button, key) if key else button

    def _labelled(self, widget: Any, key: str) -> Any:
        """Keep the widget's label in the screen's language."""
        self._labels.append((widget, key))
        return widget

    def _download(self, name: str, data: bytes, media_type: str = "text/plain") -> None:
        self._keeper.send({"name": name, "type": media_type}, buffers=[data])

    def _repaint(self) -> None:
        self._paint()
        self._keeper.lang = self._lang
        self._keeper.words = {key: self._say(f"kit.{key}") for key in _KEEPER_WORDS}
        for widget, key in self._labels:
            setattr(
                widget, "label" if isinstance(widget, Upload) else "description", self._say(key)
            )

    def _retire(self) -> None:
        """Stop and vanish. A subclass with a task or spare widgets extends this."""
        self._retired = True
        parts, self.children = self.children, ()
        for part in (*parts, self):
            close_all(part)
        self._labels.clear()

    def __repr__(self) -> str:
        # This text is stored in the notebook file, where no card may end up.
        return self._say("kit.not_running")
