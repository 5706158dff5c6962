"""The house style: its stylesheets, and the CSS classes for pictures and switches."""

from functools import cache
from pathlib import Path

from cluedose.pictures import art
from cluedose.pictures.markup import Html, tag
from cluedose.stories import MANOR


def switch(on: object) -> str:
    """The CSS class to add to a button that is on or off."""
    return " cd-on" if on else " cd-off"


def icon_class(name: str, theme: str = MANOR) -> str:
    """The CSS classes that put a card's picture before an element's words."""
    if (picture := art.picture_of(name, theme)) is None:
        return f"{icon_class(art.blank_of(name))} {initial_class(art.initial_of(name, theme))}"
    theme, name = picture
    return f"cd-icon-{theme}-" + "".join(char if char.isalnum() else "-" for char in name)


def initial_class(letter: str) -> str:
    return f"cd-initial-{ord(letter)}"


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
