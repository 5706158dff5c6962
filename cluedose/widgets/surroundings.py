"""What a screen is given: whose saves, which story, and the page that it stands on."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from cluedose.engine.rules.cards import STANDARD
from cluedose.errors import CluedoseError
from cluedose.store.files import SaveFile, Store, home
from cluedose.stories import is_theme, theme_from

if TYPE_CHECKING:
    from cluedose.widgets.frame import Screen


class OpenScreens:
    """The screens of one kernel, or of one page in the classroom, by name."""

    def __init__(self) -> None:
        self._named: dict[str, Screen] = {}

    def add(self, name: str, screen: "Screen") -> None:
        if name in self._named:
            self._named[name].give_way()
        self._named[name] = screen

    def repaint_all(self) -> None:
        """For when something that they show has changed outside them."""
        for screen in list(self._named.values()):
            screen.do(lambda: None, quietly=True)

    def retire_all(self) -> None:
        while self._named:
            self._named.popitem()[1].retire()


def _on_event_loop(seconds: float, action: Callable[[], object]) -> None:
    with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody to watch
        asyncio.get_running_loop().call_later(seconds, action)


class PuzzleLink(NamedTuple):
    code: str
    level: int = 1
    cards: int = 9


@dataclass
class Surroundings:
    """`later(seconds, action)` runs an action between the page's clicks, never beside one."""

    store: Store
    theme: str = STANDARD.theme
    later: Callable[[float, Callable[[], object]], None] = _on_event_loop
    screens: OpenScreens = field(default_factory=OpenScreens)
    solutions_withheld: Callable[[], bool] = bool  # by a teacher, at any moment
    story_locked: bool = False  # by a teacher: no other story is offered
    language_locked: bool = False
    has_teacher: bool = False  # whose page can take in what a pupil has made
    site_address: str = ""  # on the site, where a link for a friend leads
    puzzle_link: PuzzleLink | None = None  # the puzzle that the site's address asks for
    homework_link: str = ""  # the tasks that it asks for: see homework/assignment.py


# A notebook's cell cannot say whom it is run for, so the classroom and the site say it here.
CURRENT: ContextVar[Surroundings] = ContextVar("surroundings")
_IN_THIS_KERNEL = OpenScreens()


def current_surroundings() -> Surroundings:
    """For the public calls alone: those of the classroom's page, or else the user's own."""
    if surroundings := CURRENT.get(None):
        return surroundings
    store = Store(home())
    return Surroundings(store, chosen_theme(store), screens=_IN_THIS_KERNEL)


def fixed_theme() -> str | None:
    """The story that whoever started Jupyter has chosen. It goes before the start page's."""
    theme = os.environ.get("CLUEDOSE_THEME")
    return theme_from(theme) if theme else None


def remember_theme(store: Store, theme: str) -> None:
    file = _theme_file(store)
    file.read()  # the latest choice holds, whichever window made the one before
    file.write(theme)


def theme_chosen_at(store: Store) -> datetime:
    """When a story was last chosen on the start page, or `datetime.min` if none ever was."""
    return _theme_file(store).changed


def chosen_theme(store: Store) -> str:
    return fixed_theme() or _remembered_theme(store)


def _remembered_theme(store: Store) -> str:
    with suppress(CluedoseError):
        if is_theme(theme := (_theme_file(store).read() or b"").decode("ascii", "replace")):
            return theme
    return STANDARD.theme


def _theme_file(store: Store) -> SaveFile:
    return store.file("settings", "story", ".txt")
