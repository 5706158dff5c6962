"""What Python does beside running cells, in a lesson with code. `page/kernel_worker.js` starts it.

One Python serves each notebook that is opened in a tab, since starting another takes seconds.
"""

import json
import re
import sys
from collections.abc import Awaitable, Callable
from typing import Any

from IPython.display import HTML, display
from ipywidgets import Widget

from cluedose.pictures.markup import tag, text
from cluedose.school.site.browser import (
    ChartsMissing,
    ChartWatcher,
    TellPage,
    surroundings_for,
    take_saves,
)
from cluedose.school.site.output_limit import OutputLimit
from cluedose.store.files import Store, home
from cluedose.widgets.surroundings import CURRENT
from cluedose.words import LANGUAGES, say

_DRAWS = re.compile(r"\b(plot|bars|knobs|board|worksheets)\(|\bpicture\((?!case\()")


class SiteKernel:
    """`load_charts` fetches matplotlib, if the site has it."""

    def __init__(
        self,
        shell: Any,
        tell_page: TellPage,
        load_charts: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        self._shell, self._tell_page, self._load_charts = shell, tell_page, load_charts
        self._lang = LANGUAGES[0]
        self._charts = ChartWatcher("site.charts_late" if load_charts else "site.no_charts_here")
        shell.Completer.use_jedi = False  # it would add a tenth to the download
        shell.set_custom_exc((ChartsMissing,), self._say_no_chart)

    def limit_output(self) -> None:
        OutputLimit(lambda: say(self._lang, "site.too_much_output")).install(self._shell)

    def hear(self, message: str) -> None:
        """The page hands over saves, and may say that another notebook is about to open."""
        heard = json.loads(message)
        take_saves(heard.get("saves", {}))
        if "link" in heard:
            self._begin(heard["link"])

    def _begin(self, link: dict[str, str]) -> None:
        """Forget the last notebook's screens and names."""
        self._lang = link["lang"]
        if last := CURRENT.get(None):
            last.screens.retire_all()
        Widget.close_all()
        self._shell.reset(new_session=True)
        CURRENT.set(surroundings_for(link, Store(home()), self._tell_page))

    async def before_cell(self, lines: list[str]) -> list[str]:
        """An import cannot wait for a download, so it is made before a cell that draws."""
        if self._load_charts and (self._charts.are_wanted or _DRAWS.search("".join(lines))):
            self._charts.are_wanted = False
            if "matplotlib" not in sys.modules:
                await self._load_charts()
        return lines

    def _say_no_chart(self, _: Any, __: Any, error: ChartsMissing, *___: Any, **____: Any) -> None:
        display(HTML(str(tag("p", text(error.phrase, self._lang), "cd-no-chart"))))
