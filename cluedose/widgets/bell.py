"""A game's sounds, and its call: the screen glows, the tab's title changes and a phone buzzes."""

import traitlets
from anywidget import AnyWidget

from cluedose.widgets.parts import Unstyled, script


class Bell(Unstyled, AnyWidget):
    _esm = script("bell.js")
    call = traitlets.Unicode().tag(sync=True)  # what for, or nothing
    sound = traitlets.Bool().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["cd-hidden"])
