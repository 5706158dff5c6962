"""A panel whose buttons are known by name and by the moment that they were made for."""

from cluedose.pictures.markup import Html, Press, button
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel


class ButtonPanel(Panel):
    def __init__(self, screen: Screen, css: str = "") -> None:
        super().__init__(css, screen)
        self.stamp: object = ""  # a press made under another stamp comes too late

    def button(
        self, name: str, inner: Html | str, press: Press | None, css: str = "", **attributes: object
    ) -> Html:
        css = f"jupyter-button cd-do-{name.split(':')[0]} {css}"
        return button(inner, f"{self.stamp}/{name}", press, css, **attributes)
