"""Writes the pages without code: their text, and their screens as a newcomer would see them.

`page/light.js` shows those screens while Python loads. Each lists the saves that it has read, so
that it is never shown to somebody who has one of them.
"""

import json
import os
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import comm

from cluedose import notebook_files
from cluedose.school.front_end.cells import layout_of
from cluedose.school.front_end.comms import Json, PageComm
from cluedose.school.homework.assignment_list import blank_rows
from cluedose.school.site.browser import surroundings_for
from cluedose.school.site.light import LightPage, asset_path
from cluedose.store.files import SaveFile, Store
from cluedose.stories import THEMES
from cluedose.widgets.surroundings import remember_theme
from cluedose.words import ENGLISH, LANGUAGES, catalogue, say

# The site's own pages, which no notebook has: the module and the call of each of their screens.
_OWN_PAGES = {
    "homework": [("assignment_list", "assignment_list"), ("assignment_list", "hand_in_screen")],
    "set-homework": [("assignment_form", "assignment_form")],
}
_STORY_FILE = "settings/story.txt"  # Every screen reads it, so there is a page for each story.


class PageSource(NamedTuple):
    title: str
    layout: list[str | None]
    cells: list[str]
    pictures: dict[str, bytes]  # by path


class WatchedStore(Store):
    """An empty store that notes how the name of each save that is looked for begins."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.looked_for: set[str] = set()

    def file(self, kind: str, name: str, suffix: str = ".json") -> SaveFile:
        self.looked_for.add(f"{kind}/{name}{suffix}")
        return super().file(kind, name, suffix)

    def new(self, kind: str, suffix: str = ".json") -> SaveFile:
        self.looked_for.add(f"{kind}/")
        return super().new(kind, suffix)

    def files(self, kind: str, suffix: str = ".json") -> list[SaveFile]:
        self.looked_for.add(f"{kind}/")
        return super().files(kind, suffix)


def light_pages() -> list[str]:
    paths = [
        p for p in notebook_files.in_language(ENGLISH) if p in notebook_files.shipped().no_code
    ]
    return [*(path.removesuffix(".ipynb") for path in paths), *_OWN_PAGES]


def source_of(page: str, lang: str) -> PageSource:
    if page in _OWN_PAGES:
        title = say(lang, f"homework.{page}.title")
        calls = [
            f"from cluedose.school.homework.{module} import {call}\n{call}({lang!r})"
            for module, call in _OWN_PAGES[page]
        ]
        heading = {"cell_type": "markdown", "source": f"# {title}\n\n"}
        heading["source"] += say(lang, f"homework.{page}.about")
        return PageSource(title, [*layout_of([heading]), *(None for _ in calls)], calls, {})
    cells = notebook_files.cells_of(notebook_files.path_of(f"{page}.ipynb", lang))
    pictures = {}
    for cell in cells:
        for name, picture in cell.get("attachments", {}).items():
            pictures[f"cluedose/assets/{name}"] = b64decode(picture["image/png"])
        cell["source"] = cell["source"].replace("(attachment:", "(cluedose/assets/")
    if page == "start":
        cells.append({"cell_type": "markdown", "source": say(lang, "site.for_teachers", lang=lang)})
    titles = catalogue(lang, "notebooks"), catalogue(lang)
    title = titles[0].get(f"{page}.title") or titles[1].get(f"classroom.{page}.title", page)
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    return PageSource(title, layout_of(cells), code, pictures)


def write_pages(site: Path, folder: Path) -> list[str]:
    """Write them into a folder of the site. Return the paths of the scripts and styles in use."""
    assets: dict[str, str] = {}
    for lang in LANGUAGES:
        for page in light_pages():
            source = source_of(page, lang)
            described: Json = {
                "title": source.title,
                "layout": source.layout,
                "cells": source.cells,
            }
            if page == "homework":
                described["rows"] = blank_rows(lang)
            write_json(folder / lang / f"{page}.json", described)
            for path, data in source.pictures.items():
                _write(site / path, data)
            for variant, story, link in _variants(page, lang):
                is_late = page == "worksheets"  # It must first fetch matplotlib.
                screens = [] if is_late else early_screens(source.cells, story, link, assets)
                if page == "homework":  # The list follows the link.
                    del screens[0]
                write_json(folder / lang / f"{page}.{variant}.json", screens)
    for path, content in assets.items():
        _write(site / path, content.encode())
    return sorted(assets)


def _variants(page: str, lang: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Only the start page shows whether a story was chosen by the pupil or by the link."""
    for story in THEMES:
        yield story, story, {"lang": lang}
        if page == "start":
            yield f"only-{story}", story, {"lang": lang, "story": story}


def early_screens(
    cells: list[str], story: str, link: dict[str, str], assets: dict[str, str]
) -> list[Json]:
    """Return an update for each cell, as Python sends it. The files it names go into `assets`."""

    def publish(content: str, suffix: str) -> str:
        assets[asset_path(content, suffix)] = content
        return asset_path(content, suffix)

    with _as_in_the_browser() as store:
        remember_theme(store, story)
        page = LightPage(surroundings_for(link, store, len), link["lang"], cells, publish)
        screens = []
        for index in range(len(cells)):
            store.looked_for.clear()
            page.context.run(page.build, index)
            reads = sorted(store.looked_for - {_STORY_FILE})
            screens.append(page.take_changes() | {"reads": reads, "messages": []})
        page.close()
    return [{"widgets": {}} | screen for screen in screens]


@contextmanager
def _as_in_the_browser() -> Iterator[WatchedStore]:
    """Widgets belong to a page, and nothing of this computer's user is read or changed."""
    with (
        TemporaryDirectory(prefix="cluedose-") as folder,
        patch.dict(os.environ, CLUEDOSE_HOME=folder, CLUEDOSE_ASKS_WHOSE_ANSWERS="1"),
        patch.object(comm, "create_comm", PageComm),
    ):
        yield WatchedStore(Path(folder))


def write_json(path: Path, data: Any) -> None:
    _write(path, json.dumps(data, ensure_ascii=False, default=list).encode())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
