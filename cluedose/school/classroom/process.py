"""What Python itself must be told when many people share one process."""

import asyncio
import select
import selectors
import sys
import time
from collections.abc import Coroutine
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import Any

_OPEN_FILES = 4096
_MOST_IN_ONE_SELECT = 512  # sockets, in Python for Windows
_BETWEEN_ROUNDS = 0.005  # seconds
_LONGEST_WAIT = 0.5  # seconds; Windows lets Ctrl-C through only between two waits


def run_loop(work: Coroutine[Any, Any, None]) -> None:
    """Do as `asyncio.run` does, with a loop that takes any number of sockets on Windows too."""
    selector = BatchSelector() if sys.platform == "win32" else None
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner:
        runner.run(work)


class BatchSelector(selectors.SelectSelector):
    """Asks `select` about a batch of sockets at a time.

    On Windows, Tornado waits with `select` under either of asyncio's loops, and one socket too
    many stops the whole server. Each tablet has two, and up to six more while a page loads.
    """

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys = list(self.get_map().values())
        wait = _LONGEST_WAIT if timeout is None else max(0, min(timeout, _LONGEST_WAIT))
        if len(keys) <= _MOST_IN_ONE_SELECT:
            return _ready(keys, wait)
        ready = []
        for start in range(0, len(keys), _MOST_IN_ONE_SELECT):
            ready += _ready(keys[start : start + _MOST_IN_ONE_SELECT], 0)
        if not ready:  # The loop asks again.
            time.sleep(min(wait, _BETWEEN_ROUNDS))
        return ready


def _ready(
    keys: list[selectors.SelectorKey], wait: float
) -> list[tuple[selectors.SelectorKey, int]]:
    readers = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writers = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    readable, writable, failed = map(set, select.select(readers, writers, writers, wait))
    ready = []
    for key in keys:
        events = selectors.EVENT_READ if key.fd in readable else 0
        if key.fd in writable or key.fd in failed:
            events |= selectors.EVENT_WRITE
        if events:
            ready.append((key, events))
    return ready


def prepare_process() -> None:
    # How long a thread that has a click to answer waits for one that is busy with a proof.
    sys.setswitchinterval(0.001)
    unlock_cached_properties()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # past the hard limit. A page takes one, so a class still fits.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))


def unlock_cached_properties() -> None:
    """Until Python 3.12 all objects of a class share a lock, so one pupil's count held up all."""
    if sys.version_info < (3, 12):
        unlocked = property(lambda _: nullcontext(), lambda *_: None)
        cached_property.lock = unlocked  # type: ignore[attr-defined]
