"""Python's half of the site's pages without code. `page/light.js` is the other half."""

import asyncio
import json
import logging
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable, Container, Sequence
from contextlib import suppress
from contextvars import Context
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.pictures.markup import tag, text
from cluedose.school.front_end.cells import CodeCell, output_for
from cluedose.school.front_end.comms import FILE_TYPES, RUNNING, Json, PageWidgets, host_widgets
from cluedose.school.site.browser import ChartWatcher, TellPage, surroundings_for, take_saves
from cluedose.store.files import Store, home
from cluedose.widgets.surroundings import CURRENT, Surroundings

log = logging.getLogger("cluedose")
Action = Callable[[], object]


@lru_cache(maxsize=32)
def asset_path(content: str, suffix: str) -> str:
    """Return where the site has this script or style, if it was in use when the site was built."""
    return f"cluedose/assets/{sha256(content.encode()).hexdigest()[:16]}{suffix}"


class LightPage:
    """One page's screens. They get the same ids when the site is built as in the browser."""

    def __init__(
        self,
        surroundings: Surroundings,
        lang: str,
        sources: Sequence[str],
        publish: Callable[[str, str], str],
    ) -> None:
        self.surroundings, self._lang, self._sources = surroundings, lang, sources
        self.widgets = PageWidgets(publish, self._new_id)
        self.built = 0  # cells
        self._building: int | None = None
        self._made: Counter[int | None] = Counter()  # widgets, by cell
        self._names: dict[str, Any] = {}
        self._outputs: dict[int, Json] = {}
        self.context = Context()
        self.context.run(CURRENT.set, surroundings)
        self.context.run(RUNNING.set, self.widgets)

    @property
    def is_whole(self) -> bool:
        return self.built == len(self._sources)

    def has_yet_to_build(self, widget_id: str) -> bool:
        cell = widget_id.partition(".")[0]
        return cell.isdigit() and int(cell) >= self.built and not self.is_whole

    def build(self, index: int) -> None:
        self._building, self.built = index, index + 1
        self._outputs[index] = {}  # what is left if it fails
        try:
            shown = CodeCell(self._sources[index], "page").run(self._names)
        except CluedoseError as error:
            shown = str(tag("p", text(error.phrase, self._lang), "cd-page cd-no-chart"))
        finally:
            self._building = None
        self._outputs[index] = output_for(shown)

    def take_changes(self) -> Json:
        outputs, self._outputs = self._outputs, {}
        return self.widgets.take_changes() | {"outputs": outputs}

    def close(self) -> None:
        self.context.run(self.surroundings.screens.retire_all)
        self.context.run(self.widgets.close)

    def _new_id(self, state: Json) -> str:
        """Its kind is part of it, so that no widget is ever taken for one of another kind."""
        self._made[self._building] += 1
        kind = zlib.crc32(str(state.get("_anywidget_id", state["_view_name"])).encode())
        cell = "later" if self._building is None else self._building
        return f"{cell}.{self._made[self._building]}.{kind:x}"


class LightPython:
    """It serves one page at a time. A tap goes before the cells that are still to be built.

    `assets` are the paths of those that the site has. `load_charts` fetches matplotlib, if the
    site has it.
    """

    def __init__(
        self,
        tell_page: TellPage,
        assets: Container[str],
        load_charts: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        self._tell_page, self._assets, self._load_charts = tell_page, assets, load_charts
        self._charts = ChartWatcher("site.charts_coming" if load_charts else "site.no_charts_here")
        self._waiting: asyncio.Queue[Json] = asyncio.Queue()
        self._page: LightPage | None = None
        self._number = 0  # the page's, so that nothing meant for one page reaches the next
        host_widgets()

    def hear(self, message: str) -> None:
        self._waiting.put_nowait(json.loads(message))

    async def serve(self) -> None:
        while True:
            await asyncio.sleep(0)  # The worker takes in the page's messages meanwhile.
            if self._page and not self._page.is_whole and self._waiting.empty():
                await self._do(self._page, partial(self._page.build, self._page.built))
            else:
                await self._take(await self._waiting.get())

    async def _take(self, message: Json) -> None:
        take_saves(message.get("saves", {}))
        if self._page and ("open" in message or "close" in message):
            self._page.close()
            self._page = None
        page = self._page if message.get("page") == self._number else None
        if "open" in message:
            self._open(**message["open"])
        elif page and "action" in message:
            await self._do(page, message["action"])
        elif page and "widget" in message:
            while page.has_yet_to_build(message["widget"]):
                await self._do(page, partial(page.build, page.built))
            await self._do(page, partial(page.widgets.receive, message), done=message["number"])
        elif "widget" in message:
            self._send({"done": message["number"]})

    def _open(self, page: int, link: dict[str, str], cells: list[str]) -> None:
        def later(seconds: float, action: Action) -> None:
            message = {"page": page, "action": action}
            asyncio.get_running_loop().call_later(seconds, self._waiting.put_nowait, message)

        surroundings = surroundings_for(link, Store(home()), self._tell_page)
        surroundings.later = later
        self._page = LightPage(surroundings, link["lang"], cells, self._publish)
        self._number = page

    async def _do(self, page: LightPage, action: Action, **more: object) -> None:
        """An import cannot wait for a download, so what needed matplotlib is done again after."""
        self._charts.are_wanted = False
        self._run(page, action)
        if self._charts.are_wanted and self._load_charts:
            self._send(page.take_changes())
            with suppress(Exception):  # The second try says so.
                await self._load_charts()
            self._charts.excuse = "site.charts_failed"
            self._run(page, action)
            self._charts.excuse = "site.charts_coming"
        self._send(page.take_changes() | {"live": page.is_whole} | more)

    def _run(self, page: LightPage, action: Action) -> None:
        try:
            page.context.run(action)
        except Exception:
            log.exception("A page failed")

    def _send(self, update: Json) -> None:
        self._tell_page(json.dumps({"update": update | {"page": self._number}}, default=list))

    def _publish(self, content: str, suffix: str) -> str:
        if (path := asset_path(content, suffix)) in self._assets:
            return path
        data = b64encode(content.encode()).decode()
        return f"data:{FILE_TYPES[suffix]};charset=utf-8;base64,{data}"
