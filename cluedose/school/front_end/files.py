"""The front end's scripts and styles, as the classroom serves them and the site ships them."""

from functools import cache
from importlib.resources import files

from cluedose.pictures.page import styles
from cluedose.widgets.parts import script


@cache
def front_end_script() -> str:
    """Return the module that draws a page. A transport imports it, or is written after it."""
    return "".join(_own_file(name) for name in ("views.js", "page.js"))


@cache
def front_end_style() -> str:
    return _own_file("views.css") + styles("pictures") + _own_file("page.css")


@cache
def opening_script() -> str:
    """Return what a page runs first, as a plain script at the top of its body."""
    return script("old_browsers.js") + _own_file("dark.js")


def _own_file(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")
