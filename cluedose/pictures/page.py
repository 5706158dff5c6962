"""HTML: the one place where text is escaped on its way into a page, and the house style."""

import json
from functools import cache
from html import escape
from pathlib import Path

from cluedose.words import Phrase


def text(words: object, lang: str = "en") -> str:
    """Any words as HTML that stays text."""
    return escape(words.say(lang) if isinstance(words, Phrase) else str(words))


def tag(name: str, inner: str = "", css: str = "", /, **attributes: object) -> str:
    """An element around `inner`, which is HTML already. `aria_label` becomes aria-label."""
    pairs = {"class": css or None} | {key.replace("_", "-"): v for key, v in attributes.items()}
    written = "".join(f' {key}="{escape(str(v))}"' for key, v in pairs.items() if v is not None)
    return f"<{name}{written}>{inner}</{name}>"


def button(inner: str, pick: object, css: str = "jupyter-button", **attributes: object) -> str:
    """A tap on it hands `pick` to the Panel that shows it."""
    return tag("button", inner, css, data_pick=json.dumps(pick), **attributes)


def switch(on: object) -> str:
    """The CSS class to add to a button that is on or off."""
    return " cd-on" if on else " cd-off"


def icon_class(name: str, theme: str = "manor") -> str:
    """The CSS class that puts a card's picture before an element's words."""
    return f"cd-icon-{theme}-" + "".join(char if char.isalnum() else "-" for char in name)


@cache
def styles(folder: str) -> str:
    """Every stylesheet in one of the package's folders and below it, the shared one first."""
    sheets = (Path(__file__).parent.parent / folder).rglob("*.css")
    ordered = sorted(sheets, key=lambda sheet: (sheet.stem not in ("style", folder), sheet))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in ordered)


def standalone(html: str, lang: str = "en") -> str:
    """HTML that brings its own style, for an object that shows itself in a notebook."""
    css = "cd-page tex2jax_ignore mathjax_ignore"
    return tag("style", styles("pictures")) + tag("div", html, css, lang=lang)
