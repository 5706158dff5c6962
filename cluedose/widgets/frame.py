"""The frame around every screen, and the one way to do each thing that all screens do.

| To | Use |
|---|---|
| Write HTML | `tag`, `text` and `join` in pictures/markup.py, and a panel's `show` |
| Route a press | Make the control together with its action. `Screen.do` runs it, and repaints. |
| Switch panels | `Pages` in parts.py |
| Ask "are you sure?" | `Screen.confirm` |
| Show an error | Raise `CluedoseError` |

`_paint` only reads the session. Whatever changes it is an action.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import traitlets
from anywidget import AnyWidget

from cluedose.errors import CluedoseError
from cluedose.pictures.markup import Press, button, tag, text
from cluedose.pictures.page import styles
from cluedose.widgets.icons import icon_styles
from cluedose.widgets.parts import Box, Button, Choice, Panel, Unstyled, Upload, close_all, script
from cluedose.widgets.surroundings import Surroundings, chosen_theme, theme_chosen_at
from cluedose.words import Phrase, catalogue, say

log = logging.getLogger("cluedose")  # the tests fail on any error that is logged here
_STYLED = (
    "pictures",
    "widgets",
    "notepad",
    "lessons",
    "puzzles",
    "paper",
    "game",
    "maker",
    "training",
)
_SCRIPT_WORDS = ("asleep", "asleep_temporary", "resume", "elsewhere", "go_on_here", "run_again")


class _PageScript(Unstyled, AnyWidget):
    """The part of a screen that runs in the page: see frame.js."""

    _esm = script("frame.js") + script("scroll_signs.js") + script("proof.js")
    # Each screen brings the styles: a page that joins a running kernel may lack its older widgets.
    _css = "\n".join(map(styles, _STYLED)) + icon_styles()
    lang = traitlets.Unicode("en").tag(sync=True)
    words = traitlets.Dict().tag(sync=True)
    screen_id = traitlets.Unicode().tag(sync=True)
    saved_output = traitlets.Dict().tag(sync=True)


class Screen(Box):
    """A top-level widget. A subclass builds its parts, calls `_open`, and paints in `_paint`.

    A page has one open screen of each name, so running a cell again retires the old one.
    """

    def __init__(self, surroundings: Surroundings, name: str, lang: str, css: str = "") -> None:
        catalogue(lang)
        super().__init__(
            _dom_classes=["cluedose", "tex2jax_ignore", "mathjax_ignore", *css.split()]
        )
        self.lang = lang
        self._retired = False
        self._saved_displays: list[Any] = []
        self._labels: list[tuple[Any, str]] = []
        self._script = _PageScript(_dom_classes=["cd-page-script"])
        self._script.on_msg(lambda *_: self._answer_page())
        self._notice = Panel("cd-notice cd-live")
        self._confirmation: Panel | None = None  # made when the first one is asked
        self.surroundings = surroundings
        self._theme_chosen_at = theme_chosen_at(surroundings.store)
        surroundings.screens.add(name, self)

    def _open(self, *parts: Any) -> None:
        self.children = (self._script, self._notice, *parts)
        self.do(lambda: None)

    def _paint(self) -> None:
        """Make the widgets show what the session says now."""
        raise NotImplementedError

    def _answer_page(self) -> None:
        """The page asks whether the kernel lives, at each click and when it comes back into view.

        The start page may have been used in another tab meanwhile.
        """
        self._script.send("here")
        chosen_at = theme_chosen_at(self.surroundings.store)
        if chosen_at != self._theme_chosen_at and not self.surroundings.story_locked:
            self._theme_chosen_at = chosen_at
            self.surroundings.theme = chosen_theme(self.surroundings.store)
            self.do(self._change_story, self.surroundings.theme, quietly=True)

    def _change_story(self, theme: str) -> None:
        """Follow a story that was chosen on the start page while this screen was open."""

    def say(self, key: str, /, **slots: object) -> str:
        return say(self.lang, key, **slots)

    def tell(self, words: Phrase | None) -> None:
        """A message at the top, until the next click."""
        self._notice.show("" if words is None else text(words, self.lang))

    def do(self, action: Callable[..., object], *args: object, quietly: bool = False) -> None:
        """Act, then repaint. Nothing that goes wrong is left to vanish into the log console."""
        if self._retired:
            return
        if not quietly:
            self.tell(None)
            if self._confirmation:
                self._confirmation.show("")
        for step in (partial(action, *args), self._repaint):
            try:
                step()
            except CluedoseError as error:
                self.tell(error.phrase)
            except Exception as error:
                log.exception("A screen failed")
                self.tell(Phrase("screen.our_fault", cause=type(error).__name__))

    def confirm(self, question: Phrase, yes: Phrase, no: Phrase, action: Press) -> None:
        """Ask before something that cannot be undone. Any press takes the question away."""
        if self._confirmation is None:
            self._confirmation = Panel("cd-confirm", self)
            self.children = (*self.children, self._confirmation)
        asked = question.say(self.lang)
        buttons = button(text(no, self.lang), "no", lambda: None, "jupyter-button cd-do-no")
        # The question is in the key, so that a late "yes" cannot answer the next one.
        buttons += button(text(yes, self.lang), asked, action, "jupyter-button cd-do-yes")
        inner = tag("p", asked) + tag("div", buttons, "cd-row")
        self._confirmation.show(tag("div", inner, role="alertdialog", aria_label=asked))

    def too_late(self) -> None:
        """A press on a button that has gone. With nobody else playing, that is a double tap."""

    def on(self, action: Callable[..., object]) -> Callable[..., None]:
        """Return a callback for a widget that is not ours to route, such as a menu or the board."""
        return lambda *args: self.do(action, *args)

    def panel(self, css: str = "") -> Panel:
        """Return a panel for HTML with buttons in it."""
        return Panel(css, self)

    def choice(self, on_pick: Callable[[Any], object], css: str = "") -> Choice:
        return Choice(on_pick, css, self)

    def button(self, key: str, action: Press, css: str = "") -> Any:
        """A button labelled from the catalogue; with no key, `_paint` sets the label."""
        widget = Button(_dom_classes=css.split())
        widget.on_click(lambda _: self.do(action))
        return self.labelled(widget, key) if key else widget

    def labelled(self, widget: Any, key: str) -> Any:
        """Keep the widget's label in the screen's language."""
        self._labels.append((widget, key))
        return widget

    def download(self, name: str, data: bytes, media_type: str = "text/plain") -> None:
        self._script.send({"name": name, "type": media_type}, buffers=[data])

    def _repaint(self) -> None:
        self._paint()
        self._script.lang = self.lang
        self._script.words = {key: self.say(f"screen.{key}") for key in _SCRIPT_WORDS}
        for widget, key in self._labels:
            setattr(widget, "label" if isinstance(widget, Upload) else "description", self.say(key))
        if self._saved_displays and (output := self._saved_output()) != self._script.saved_output:
            for handle in self._saved_displays:
                handle.update(output, raw=True)
            self._script.saved_output = output

    def _saved_output(self) -> dict[str, Any]:
        """What a saved notebook is to hold of this screen, by media type."""
        raise NotImplementedError

    def _display_with_saved_output(self, until_it_runs: str) -> None:
        """The widget, and then an output of its own: updating the widget's would redraw it."""
        from IPython.display import display

        display(self._repr_mimebundle_() | {"text/plain": until_it_runs}, raw=True)
        self._script.screen_id = self.model_id
        self._script.saved_output = output = self._saved_output()
        self._saved_displays.append(display(output, raw=True, display_id=True))

    def give_way(self) -> None:
        """Retire for a newer screen. A tab that still shows this one offers to go on there."""
        self._script.send("elsewhere")
        self.retire()

    def retire(self) -> None:
        """Stop and vanish. A subclass with a task or spare widgets extends this."""
        self._retired = True
        parts, self.children = self.children, ()
        for part in (*parts, self):
            close_all(part)
        self._labels.clear()

    def __repr__(self) -> str:
        # This text is stored in the notebook file, where no card may end up.
        return self.say("screen.not_running")
