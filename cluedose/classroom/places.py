"""The places in a classroom. Each is one kernel, which only ever serves one pupil."""

import asyncio
import hashlib
import os
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from voila.execute import VoilaExecutor

GRACE = 60  # seconds for which a pupil with no page open keeps a place that another waits for
_INSIDE = "from cluedose.cli.classroom import inside; inside."


class Place:
    def __init__(self, kernel: asyncio.Task[str], now: float) -> None:
        self.kernel = kernel  # gives the kernel's id once it is warm
        self.active = now
        self.given_up = False
        self.turning = asyncio.Lock()
        # A ticket stands for the kernel in one page. The next page gets another, so a page left
        # open in an old tab cannot come back and press buttons.
        self.ticket: str | None = None
        self.sockets: set[Any] = set()

    def dismiss_page(self) -> None:
        self.ticket = None
        while self.sockets:
            self.sockets.pop().close()


class Places:
    """At most `cap` kernels. Those that no pupil has yet are warmed, one at a time."""

    def __init__(
        self,
        kernels: Any,
        saves: Path,
        cap: int,
        idle: float,
        lang: str,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.kernels, self.saves, self.cap, self.idle, self.clock = kernels, saves, cap, idle, clock
        self.lang = lang  # the one to warm kernels for
        self._taken: dict[str, Place] = {}
        self._spare: deque[asyncio.Task[str]] = deque()
        self._seating = asyncio.Lock()
        self._starting = asyncio.Semaphore(os.cpu_count() or 1)

    async def seat(self, pupil: str) -> Place | None:
        """The pupil's own place, or a free one. None if the classroom is full."""
        async with self._seating:
            if pupil in self._taken and await self._over(self._taken[pupil]):
                await self._end(pupil)
            if pupil not in self._taken:
                for other in [name for name, place in self._taken.items() if place.given_up]:
                    await self._end(other)
                if len(self._taken) >= self.cap and not await self._end_one_that_was_left():
                    return None
                self._taken[pupil] = Place(await self._next_kernel(), self.clock())
            self._taken[pupil].active = self.clock()
            return self._taken[pupil]

    def holding(self, pupil: str | None, ticket: str) -> Place | None:
        place = self._taken.get(pupil or "")
        return place if place and place.ticket == ticket else None

    async def turn_page(
        self, pupil: str, place: Place, cells: list[NotebookNode], theme: str
    ) -> str:
        """Clear the pupil's last page, run these cells, and give the new page's ticket."""
        place.dismiss_page()
        # A hash, so that the name of a folder is no use as a cookie.
        home = self.saves / hashlib.sha256(pupil.encode()).hexdigest()[:24]
        clear = new_code_cell(f"{_INSIDE}begin_page({str(home)!r}, {theme!r})")
        built = new_code_cell(f"{_INSIDE}page_is_built()")
        await self._run(await place.kernel, [clear, *cells, built])
        place.active, place.ticket = self.clock(), str(uuid.uuid4())
        return place.ticket

    def give_up(self, pupil: str) -> None:
        """The place is ended the next time that they are tended."""
        if pupil in self._taken:
            self._taken[pupil].dismiss_page()
            self._taken[pupil].given_up = True

    async def tend(self) -> bool:
        """End the idle and the dead, and warm one more kernel. True if all are ready."""
        async with self._seating:
            for pupil, place in list(self._taken.items()):
                if await self._over(place):
                    await self._end(pupil)
            kernels = [*self._spare, *(place.kernel for place in self._taken.values())]
            warming = any(not kernel.done() for kernel in kernels)
            if not warming and len(kernels) < self.cap:
                self._spare.append(asyncio.create_task(self._warm()))
                return False
            return not warming

    async def close(self) -> None:
        starts = [*self._spare, *(place.kernel for place in self._taken.values())]
        for place in self._taken.values():
            place.dismiss_page()
        for start in starts:
            start.cancel()
        # A cancelled start may fail or be deaf. Neither is news, nor may keep the classroom open.
        await asyncio.wait([asyncio.gather(*starts, return_exceptions=True)], timeout=3)
        # Not `shutdown_all`, which raises if a kernel was cancelled just as it was launched.
        ends = [self.kernels.shutdown_kernel(k, now=True) for k in self.kernels.list_kernel_ids()]
        await asyncio.gather(*ends, return_exceptions=True)

    async def _next_kernel(self) -> asyncio.Task[str]:
        while self._spare:
            if await self._alive(kernel := self._spare.popleft()):
                return kernel
            await self._shut_down(kernel)
        return asyncio.create_task(self._warm())

    async def _warm(self) -> str:
        async with self._starting:
            kernel_id: str = await self.kernels.start_kernel(kernel_name="python3")
            try:
                await self._run(kernel_id, [new_code_cell(f"{_INSIDE}warm_up({self.lang!r})")])
            except Exception:
                await self.kernels.shutdown_kernel(kernel_id, now=True)
                raise
        return kernel_id

    async def _run(self, kernel_id: str, cells: list[NotebookNode]) -> None:
        notebook = new_notebook()
        notebook.cells = cells
        executor = VoilaExecutor(notebook, km=self.kernels.get_kernel(kernel_id), timeout=120)
        executor.iopub_timeout = 120  # after the usual 4 s, a busy server would drop the output
        executor.kc = executor.km.client()
        executor.kc.start_channels(stdin=False, hb=False, control=False)
        try:
            await executor.kc.wait_for_ready(timeout=120)
            for index, cell in enumerate(cells):
                await executor.execute_cell(cell, None, index, store_history=False)
        finally:
            executor.kc.stop_channels()

    async def _over(self, place: Place) -> bool:
        if place.turning.locked():
            return False
        idle = self.clock() - place.active > self.idle
        return idle or place.given_up or not await self._alive(place.kernel)

    async def _alive(self, kernel: asyncio.Task[str]) -> bool:
        if not kernel.done():
            return True
        return not kernel.exception() and await self.kernels.is_alive(kernel.result())

    async def _end_one_that_was_left(self) -> bool:
        for pupil, place in sorted(self._taken.items(), key=lambda item: item[1].active):
            away = not place.sockets and not place.turning.locked()
            if away and self.clock() - place.active > GRACE:
                await self._end(pupil)
                return True
        return False

    async def _end(self, pupil: str) -> None:
        place = self._taken.pop(pupil)
        place.dismiss_page()
        await self._shut_down(place.kernel)

    async def _shut_down(self, kernel: asyncio.Task[str]) -> None:
        with suppress(Exception):  # one that never started has been reported already
            await self.kernels.shutdown_kernel(await kernel, now=True)
