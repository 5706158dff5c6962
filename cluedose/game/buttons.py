"""HTML with buttons in it, as one widget."""

from collections.abc import Callable
from typing import Any

from cluedose.pictures.page import button
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel

Press = Callable[[], object]


class ButtonPanel(Panel):
    """Make the buttons with `button`, then `show` the HTML. Only those on show can be pressed."""

    def __init__(self, screen: Screen, css: str = "") -> None:
        super().__init__(css, screen.on(self._pressed))
        self.stamp: object = ""  # a press made under another stamp comes too late
        self._too_late = screen.too_late
        self._made: dict[str, Press] = {}
        self._on_show: dict[str, Press] = {}

    def button(
        self, name: str, inner: str, press: Press | None, css: str = "", **attributes: object
    ) -> str:
        """`name` tells it from the others. With no `press` it is disabled."""
        key = f"{self.stamp}/{name}"
        if press is not None:
            self._made[key] = press
        css = f"jupyter-button cd-do-{name.split(':')[0]} {css}"
        return button(inner, key, css, disabled=None if press else "", **attributes)

    def show(self, html: str) -> None:
        self._on_show, self._made, self.html = self._made, {}, html

    def _pressed(self, key: Any) -> None:
        if isinstance(key, str) and key in self._on_show:
            self._on_show[key]()
        else:
            self._too_late()
