"""The house style: its stylesheets, and the CSS classes for pictures and switches."""

from functools import cache
from pathlib import Path

from cluedose.pictures.markup import Html, tag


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


def standalone(html: Html, lang: str = "en") -> str:
    """HTML that brings its own style, for an object that shows itself in a notebook."""
    css = "cd-page tex2jax_ignore mathjax_ignore"
    return str(tag("style", Html(styles("pictures"))) + tag("div", html, css, lang=lang))
