"""HTML: the one place where text is escaped on its way into a page, and the house style."""

from functools import cache
from html import escape
from importlib.resources import files

from cluedose.words import Phrase


def text(words: object, lang: str = "en") -> str:
    """Any words as HTML that stays text."""
    return escape(words.say(lang) if isinstance(words, Phrase) else str(words))


def tag(name: str, inner: str = "", css: str = "", /, **attributes: object) -> str:
    """An element around `inner`, which is HTML already. `aria_label` becomes aria-label."""
    pairs = {"class": css or None} | {key.replace("_", "-"): v for key, v in attributes.items()}
    written = "".join(f' {key}="{escape(str(v))}"' for key, v in pairs.items() if v is not None)
    return f"<{name}{written}>{inner}</{name}>"


def icon_class(name: str, theme: str = "manor") -> str:
    """The CSS class that puts a card's picture before an element's words."""
    return f"cd-icon-{theme}-" + "".join(char if char.isalnum() else "-" for char in name)


@cache
def styles(package: str) -> str:
    """Every stylesheet in a package and its folders, the shared ones first."""
    entries = [entry for entry in files(package).iterdir() if not entry.name.startswith("_")]
    entries.sort(key=lambda entry: (entry.name not in ("style.css", "kit"), entry.name))
    return "\n".join(
        styles(f"{package}.{entry.name}") if entry.is_dir() else entry.read_text(encoding="utf-8")
        for entry in entries
        if entry.is_dir() or entry.name.endswith(".css")
    )


def standalone(html: str, lang: str = "en") -> str:
    """HTML that brings its own style, for an object that shows itself in a notebook."""
    css = "cd-page tex2jax_ignore mathjax_ignore"
    return tag("style", styles("cluedose.pictures")) + tag("div", html, css, lang=lang)
