"""What the site's Python does beside running cells. `page/python.js` starts it.

One Python serves each notebook that is opened in a tab, since starting another takes seconds.
Its files are only in memory: the page is told of each save, keeps it, and hands it back.
"""

import json
import os
import re
import sys
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import Any

from IPython.display import HTML, display
from ipywidgets import Widget

from cluedose.errors import CluedoseError
from cluedose.pictures.markup import tag, text
from cluedose.store.files import SaveFile, home
from cluedose.stories import is_theme
from cluedose.widgets.surroundings import CURRENT, PuzzleLink, current_surroundings
from cluedose.words import LANGUAGES

_DRAWS = re.compile(r"\b(plot|bars|knobs|board|worksheets|maker)\(|\bpicture\((?!case\()")
_FOR_DRAWING = ("matplotlib", "fontTools")


class ChartsMissing(CluedoseError, ModuleNotFoundError):
    """matplotlib cannot be imported. A cell says so, and does not count as failed."""


class SiteKernel:
    """`tell_page` is given JSON. `load_charts` fetches matplotlib, if the site has it."""

    def __init__(
        self,
        shell: Any,
        tell_page: Callable[[str], object],
        load_charts: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        self._shell, self._tell_page, self._load_charts = shell, tell_page, load_charts
        self._lang = LANGUAGES[0]
        self._charts_wanted = False
        shell.Completer.use_jedi = False  # it would add a tenth to the download
        shell.set_custom_exc((ChartsMissing,), self._say_no_chart)
        sys.meta_path.append(self)

    def hear(self, message: str) -> None:
        """The page hands over saves, and may say that another notebook is about to open."""
        heard = json.loads(message)
        for name, saved in heard.get("saves", {}).items():
            path = home() / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if saved is None:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(saved["text"].encode("utf-8", "replace"))
                os.utime(path, (saved["date"] / 1000,) * 2)
        if "link" in heard:
            self._begin(heard["link"])

    def _begin(self, link: dict[str, str]) -> None:
        """Forget the last notebook's screens and names."""
        self._lang = link["lang"]
        story = link.get("story", "")
        os.environ["CLUEDOSE_THEME"] = story if is_theme(story) else ""
        if story and not is_theme(story):
            self._tell_page(json.dumps({"badStory": True}))
        surroundings = Context().run(
            current_surroundings
        )  # made anew, as the story may have been changed
        surroundings.screens.retire_all()
        Widget.close_all()
        self._shell.reset(new_session=True)
        surroundings.site_address = link.get("site", "")
        surroundings.store.listeners.append(self._saved)
        if "puzzle" in link:
            numbers = {key: int(link[key]) for key in ("level", "cards") if key in link}
            surroundings.puzzle_link = PuzzleLink(link["puzzle"], **numbers)
        CURRENT.set(surroundings)

    def _saved(self, file: SaveFile) -> None:
        saved = file.path.read_bytes().decode("utf-8") if file.path.exists() else None
        self._tell_page(
            json.dumps({"name": file.path.relative_to(home()).as_posix(), "text": saved})
        )

    async def before_cell(self, lines: list[str]) -> list[str]:
        """An import cannot wait for a download, so it is made before a cell that draws."""
        if self._load_charts and (self._charts_wanted or _DRAWS.search("".join(lines))):
            self._charts_wanted = False
            if "matplotlib" not in sys.modules:
                await self._load_charts()
        return lines

    def find_spec(self, name: str, *_: object) -> None:
        """Python asks here last, about a module that it has not found."""
        if name in _FOR_DRAWING:
            self._charts_wanted = True
            raise ChartsMissing("site.charts_late" if self._load_charts else "site.no_charts_here")

    def _say_no_chart(self, _: Any, __: Any, error: ChartsMissing, *___: Any, **____: Any) -> None:
        display(HTML(str(tag("p", text(error.phrase, self._lang), "cd-no-chart"))))
