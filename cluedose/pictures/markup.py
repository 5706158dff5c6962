"""HTML in which every string is text unless it is marked as markup, so that forgetting is safe.

>>> print(tag("p", "Ada <3 " + tag("b", "Bo"), "cd-small"))
<p class="cd-small">Ada &lt;3 <b>Bo</b></p>

A button is made together with what a press on it does, and the HTML carries that along to the
panel that shows it. MarkupSafe and htpy cannot, which is why this is ours.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape

from cluedose.words import Phrase

Press = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Html:
    """`Html(markup)` trusts the string. It is for drawings of our own, never for a user's text."""

    markup: str = ""
    presses: tuple[tuple[str, Press], ...] = ()  # each under its button's key

    def __add__(self, other: "Html | str") -> "Html":
        return join([self, other])

    def __radd__(self, other: str) -> "Html":
        return join([other, self])

    def doing(self, press: Press) -> "Html":
        """Return the same markup with buttons that do this, for a button that is drawn once."""
        return Html(self.markup, tuple((key, press) for key, _ in self.presses))

    def __bool__(self) -> bool:
        return bool(self.markup)

    def __str__(self) -> str:
        return self.markup

    def __format__(self, _: str) -> str:
        raise TypeError("an f-string would turn this markup into text: use + or join")


def text(words: object, lang: str = "en") -> Html:
    """Return a phrase in the language, or anything else as it is written."""
    return Html(escape(words.say(lang) if isinstance(words, Phrase) else str(words)))


def join(parts: Iterable[Html | str], between: Html | str = "") -> Html:
    pieces = [_as_html(part) for part in parts]
    markup = _as_html(between).markup.join(piece.markup for piece in pieces)
    return Html(markup, tuple(press for piece in pieces for press in piece.presses))


def tag(name: str, inner: Html | str = "", css: str = "", /, **attributes: object) -> Html:
    """Return an element. `aria_label` becomes aria-label, and an attribute of None is left out."""
    written = f' class="{escape(css)}"' if css else ""
    for attribute, value in attributes.items():
        if value is not None:
            written += f' {attribute.replace("_", "-")}="{escape(str(value))}"'
    if name in ("br", "img"):  # These have no end tag.
        return Html(f"<{name}{written}>")
    inner = _as_html(inner)
    return Html(f"<{name}{written}>{inner.markup}</{name}>", inner.presses)


def button(
    inner: Html | str,
    key: object,
    press: Press | None,
    css: str = "jupyter-button",
    **attributes: object,
) -> Html:
    """Return a button, which is disabled if it has no `press`.

    `key` tells it from the panel's other buttons, and can be anything that JSON can hold. The page
    sends only the key, so a late press counts only if a button with that key is still on show.
    """
    pick = json.dumps(key)
    element = tag(
        "button", inner, css, data_pick=pick, disabled=None if press else "", **attributes
    )
    return Html(element.markup, ((pick, press),) if press else ())


def _as_html(content: Html | str) -> Html:
    return content if isinstance(content, Html) else Html(escape(content))
