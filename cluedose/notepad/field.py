"""A field for a line of notes, or for all of them."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget

from cluedose.errors import CluedoseError, NotesError
from cluedose.store.files import LARGEST_FILE
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Unstyled, script


class Field(Unstyled, AnyWidget):
    """ipywidgets' own fields cannot tell Enter from a tap elsewhere, and can lag behind."""

    _esm = (files(__package__) / "field.js").read_text(encoding="utf-8") + script("classes.js")
    long = traitlets.Bool().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)
    limit = traitlets.Int(LARGEST_FILE).tag(sync=True)

    def __init__(
        self,
        screen: Screen,
        css: str,
        take: Callable[[str], object],
        hold: Callable[[str], object] | None = None,
    ) -> None:
        """With `hold` it is long, and tells what stands in it at a pause and when it is left."""
        super().__init__(long=hold is not None, _dom_classes=["cd-field", *css.split()])
        self._take, self._hold = take, hold
        self.on_msg(lambda _, message, __: screen.do(self._receive, message))

    def _receive(self, message: dict[str, str]) -> None:
        if self._hold and "unsent" in message:
            self._hold(message["unsent"])
            return
        answer: dict[str, Any] = {"taken": False}
        try:
            self._take(message["text"])
            answer["taken"] = True
        except NotesError as error:
            answer["line"] = error.line
            raise
        except CluedoseError as error:
            answer["taken"] = error.phrase.key == "screen.cannot_save"  # it is in the notes
            raise
        finally:
            self.send(answer)
