"""The server's half of one open page: its screens, and the running of their code."""

import asyncio
import contextvars
import json
import logging
import secrets
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from ipywidgets import Widget
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cluedose.classroom.comms import RUNNING, Json, PageWidgets
from cluedose.widgets.surroundings import CURRENT, Surroundings

if TYPE_CHECKING:
    from cluedose.classroom.pupils import Pupil

log = logging.getLogger("cluedose")
Output = Callable[[], Widget | str]  # makes a screen, or HTML

# Threads share one interpreter, so each busy one slows the rest. Pages are therefore built by one
# thread, a screen at a time: everybody's first screen comes first, and clicks never queue for it.
_BUILDER = ThreadPoolExecutor(1, "build")
_WORKERS = ThreadPoolExecutor(32, "click")
_tasks: set[asyncio.Task[None]] = set()  # asyncio itself holds a task only weakly


class LivePage:
    """Its methods are for the event loop, but `later` may be called from any thread.

    The code of one pupil's pages runs one action at a time, on worker threads. After each, the
    browser is sent all that has changed, as one message.
    """

    def __init__(self, pupil: "Pupil", path: str, theme: str) -> None:
        self.pupil, self.path = pupil, path
        self.name = secrets.token_hex(8)  # by which its browser asks for it again
        self.socket: WebSocketHandler | None = None
        self.dropped_at = time.monotonic()
        self.closed = False
        self.around = Surroundings(pupil.store, theme, self.later)
        self._widgets = PageWidgets()
        self._outputs: dict[int, Json] = {}
        self._loop = asyncio.get_running_loop()
        self._context = contextvars.Context()
        self._context.run(CURRENT.set, self.around)
        self._context.run(RUNNING.set, self._widgets)

    async def build(self, outputs: Sequence[Output]) -> None:
        def make(index: int) -> None:
            self._outputs[index] = {}  # what is left if it fails
            made = outputs[index]()
            shown = {"html": made} if isinstance(made, str) else {"widget": made.model_id}
            self._outputs[index] = shown

        for index in range(len(outputs)):
            await self._run(_BUILDER, partial(make, index), with_outputs=True)

    def attach(self, socket: WebSocketHandler) -> None:
        """Give it a browser. One that has had it before is sent all of it again."""
        if self.socket:
            self.socket.close()
        self.socket = socket
        self.send({"page": self.name})
        if self._outputs:
            start(self._run(_WORKERS, self._widgets.repeat_all, with_outputs=True))

    def detach(self) -> None:
        self.socket, self.dropped_at = None, time.monotonic()

    async def receive(self, message: Json) -> None:
        await self._run(_WORKERS, lambda: self._widgets.receive(message), done=True)

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def begin() -> None:
            start(self._run(_WORKERS, action))

        with suppress(RuntimeError):  # the classroom has closed
            self._loop.call_soon_threadsafe(self._loop.call_later, seconds, begin)

    def send(self, news: Json) -> None:
        self._write(json.dumps(news))

    def close(self, why: str = "paused") -> None:
        """Free it. A browser that still shows it is told `why`, a dialog in screens.html."""
        if not self.closed:
            self.closed = True
            self.pupil.pages.remove(self)
            if self.socket:
                self.socket.close(4000, why)
            self.detach()
            start(self._free())

    async def _free(self) -> None:
        async with self.pupil.turn:
            for step in (self.around.screens.retire_all, self._widgets.close):
                await self._loop.run_in_executor(_WORKERS, self._context.run, self._guarded, step)

    async def _run(
        self,
        threads: ThreadPoolExecutor,
        action: Callable[[], object],
        with_outputs: bool = False,
        **more: object,
    ) -> None:
        def work() -> str:
            if self.closed:  # while it waited for a thread
                return ""
            self._guarded(action)
            outputs = {"outputs": self._outputs} if with_outputs else {}
            news = self._widgets.news() | outputs | more
            return json.dumps(news, default=list, separators=(",", ":")) if news else ""

        async with self.pupil.turn:
            if self.closed:
                return
            text = await self._loop.run_in_executor(threads, self._context.run, work)
            sent = self._write(text) if text else None
        if sent:
            await asyncio.wait([sent])  # so a browser that does not read is not listened to

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Exception:
            log.exception("%s failed for a pupil", self.path)

    def _write(self, text: str) -> "asyncio.Future[None] | None":
        with suppress(WebSocketClosedError):
            if self.socket:
                sent = self.socket.write_message(text)
                # A pupil who drops is no news, but asyncio would print the unread error.
                sent.add_done_callback(lambda _: sent.cancelled() or sent.exception())
                return sent
        return None


def start(work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task
