"""What both of the site's Pythons do: take the page's saves and link, and notice a lack of charts.

Python's files are only in memory. The page is told of each save, keeps it, and hands it back.
"""

import json
import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.store.files import SaveFile, Store, home
from cluedose.stories import is_theme
from cluedose.widgets.surroundings import PuzzleLink, Surroundings, chosen_theme

TellPage = Callable[[str], object]  # It is given JSON.
_FOR_DRAWING = ("matplotlib", "fontTools")


class ChartsMissing(CluedoseError, ModuleNotFoundError):
    """matplotlib cannot be imported. A cell says so, and does not count as failed."""


class ChartWatcher:
    """Python asks it last about a module that it has not found. `excuse` is a key of the words."""

    def __init__(self, excuse: str) -> None:
        self.excuse, self.are_wanted = excuse, False
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: object) -> None:
        if name in _FOR_DRAWING:
            self.are_wanted = True
            raise ChartsMissing(self.excuse)


def take_saves(saves: Mapping[str, Any]) -> None:
    for name, saved in saves.items():
        path = home() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if saved is None:
            path.unlink(missing_ok=True)
        else:
            path.write_bytes(saved["text"].encode("utf-8", "replace"))
            os.utime(path, (saved["date"] / 1000,) * 2)


def surroundings_for(link: Mapping[str, str], store: Store, tell_page: TellPage) -> Surroundings:
    """Return what the screens of a page are given. `link` is as page/link.js reads it."""
    story = link.get("story", "")
    os.environ["CLUEDOSE_THEME"] = story if is_theme(story) else ""
    if story and not is_theme(story):
        tell_page(json.dumps({"badStory": True}))
    store.listeners.append(partial(_tell_of_save, tell_page))
    surroundings = Surroundings(store, chosen_theme(store), site_address=link.get("site", ""))
    surroundings.homework_link = link.get("homework", "")
    if "puzzle" in link:
        numbers = {key: int(link[key]) for key in ("level", "cards") if key in link}
        surroundings.puzzle_link = PuzzleLink(link["puzzle"], **numbers)
    if "skill" in link:
        from cluedose.training.rounds import give_round  # Only this page loads the training.

        give_round(store, link["skill"])
    return surroundings


def _tell_of_save(tell_page: TellPage, file: SaveFile) -> None:
    saved = file.path.read_bytes().decode("utf-8") if file.path.exists() else None
    name = file.path.relative_to(file.store.folder).as_posix()
    tell_page(json.dumps({"save": {"name": name, "text": saved}}))
