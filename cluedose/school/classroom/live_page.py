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

from cluedose.school.classroom.assets import address_of
from cluedose.school.front_end.cells import output_for
from cluedose.school.front_end.comms import RUNNING, Json, PageWidgets
from cluedose.widgets.surroundings import CURRENT, Surroundings

if TYPE_CHECKING:
    from cluedose.school.classroom.workplaces import Workplace

log = logging.getLogger("cluedose")
Output = Callable[[], Widget | str]  # makes a screen, or HTML

_WORKERS = ThreadPoolExecutor(64)  # made as they are needed; a pupil never has more than one
# Threads share one interpreter, so each busy one slows the rest. Screens are therefore built one
# at a time: everybody's first screen comes first, and clicks stay quick. A slow one steps aside.
_BUILDING = asyncio.Lock()
_QUICK_BUILD = 0.1  # seconds
_tasks: set[asyncio.Task[None]] = set()  # asyncio itself holds a task only weakly


class LivePage:
    """Its methods are for the event loop, but `later` may be called from any thread.

    The code of one pupil's pages runs one action at a time, on worker threads. After each, the
    browser is sent all that has changed, as one message.
    """

    def __init__(self, workplace: "Workplace", path: str, theme: str) -> None:
        self.workplace, self.path = workplace, path
        self.name = secrets.token_hex(8)  # by which its browser asks for it again
        self.socket: WebSocketHandler | None = None
        self.dropped_at = time.monotonic()
        self.closed = False
        self.latest_number = 0  # of the browser's messages, so that none counts twice
        self.surroundings = Surroundings(workplace.store, theme, self.later, has_teacher=True)
        self._new_socket = False
        self._widgets = PageWidgets(address_of)
        self._outputs: dict[int, Json] = {}
        self._loop = asyncio.get_running_loop()
        self._context = contextvars.Context()
        self._context.run(CURRENT.set, self.surroundings)
        self._context.run(RUNNING.set, self._widgets)

    async def build(self, outputs: Sequence[Output]) -> None:
        def make(index: int) -> None:
            self._outputs[index] = {}  # what is left if it fails
            self._outputs[index] = output_for(outputs[index]())

        for index in range(len(outputs)):
            async with _BUILDING:
                making = start(self._run(partial(make, index)))
                await asyncio.wait([making], timeout=_QUICK_BUILD)
            await making

    def attach(self, socket: WebSocketHandler) -> None:
        """Give it a browser. That is sent all of the page, whatever it has had before."""
        if self.socket:
            self.socket.close()
        self.socket, self._new_socket = socket, True
        self.send({"page": self.name})
        start(self._run(lambda: None))

    def detach(self) -> None:
        self.socket, self.dropped_at = None, time.monotonic()

    async def receive(self, message: Json) -> None:
        await self._run(lambda: self._widgets.receive(message), done=message.get("number", True))

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        def begin() -> None:
            start(self._run(action))

        with suppress(RuntimeError):  # the classroom has closed
            self._loop.call_soon_threadsafe(self._loop.call_later, seconds, begin)

    def send(self, message: Json) -> None:
        self._write(json.dumps(message))

    def close(self, why: str = "paused") -> None:
        """Free it. A browser that still shows it is told `why`, a dialog in screens.html."""
        if not self.closed:
            self.closed = True
            self.workplace.pages.remove(self)
            if self.socket:
                self.socket.close(4000, why)
            self.detach()
            start(self._free())

    async def _free(self) -> None:
        async with self.workplace.turn:
            for step in (self.surroundings.screens.retire_all, self._widgets.close):
                await self._loop.run_in_executor(_WORKERS, self._context.run, self._guarded, step)

    async def _run(self, action: Callable[[], object], **more: object) -> None:
        def work(from_the_start: bool) -> str:
            before = len(self._outputs)
            self._guarded(action)
            if from_the_start:
                self._widgets.repeat_all()
            changes = self._widgets.take_changes() | more
            if from_the_start or len(self._outputs) > before:
                changes["outputs"] = self._outputs
            return json.dumps(changes, default=list, separators=(",", ":")) if changes else ""

        async with self.workplace.turn:
            if self.closed:
                return
            new_socket, self._new_socket = self._new_socket, False
            text = await self._loop.run_in_executor(_WORKERS, self._context.run, work, new_socket)
            # A socket that has come meanwhile could make no sense of this, and gets it all next.
            sent = self._write(text) if text and not self._new_socket else None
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
                # A pupil who drops is nothing strange, but asyncio would print the unread error.
                sent.add_done_callback(lambda _: sent.cancelled() or sent.exception())
                return sent
        return None


def start(work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task
