"""Limits on a pupil's code, kept from inside the process that runs it.

They count processor time, so a busy computer changes no verdict. Code that sleeps uses none, and
gets as many seconds of sleep.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import inf
from opcode import opmap
from threading import get_ident
from types import FrameType
from typing import Any

_LIBRARIES = frozenset({"cluedose", *sys.stdlib_module_names})
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass` begins no line in 3.11
_TOOL = 4  # of sys.monitoring's six, one that is not set aside for a debugger or the like


def longest_on_the_clock(seconds: float) -> float:
    """Past this, code that has not used its processor time is taken to be waiting."""
    return 60 + 30 * seconds


class Overdue(BaseException):
    """No Exception, so `except Exception` lets it by. After a bare `except` it is raised again."""

    def __init__(self, kind: str, seconds: float) -> None:
        self.kind, self.seconds = kind, seconds  # the kind is "stuck" or "waits"
        self.when_dropped: Callable[[], None] = lambda: None

    def __del__(self) -> None:
        self.when_dropped()


class Stopwatch:
    def __init__(self) -> None:
        self._seconds, self._began, self._used_before, self._slept = inf, 0.0, 0.0, 0.0

    @contextmanager
    def running(self, seconds: float) -> Iterator[None]:
        """Time one call. A loop in it is only broken into under `traced` or `watched`."""
        self._began, self._used_before = time.monotonic(), time.process_time()
        self._seconds, self._slept = seconds, 0.0
        try:
            with self._counting_sleep():
                yield
            if kind := self.passed_limit():  # in a long call that could not be broken into
                raise self.overdue(kind)
        finally:
            self._seconds = inf

    def passed_limit(self) -> str:
        """Return "stuck" or "waits" if a limit is passed. This is asked on every line."""
        if self._slept > self._seconds:
            return "waits"
        if (on_the_clock := time.monotonic() - self._began) < self._seconds:
            return ""
        if time.process_time() - self._used_before > self._seconds:
            return "stuck"
        return "waits" if on_the_clock > longest_on_the_clock(self._seconds) else ""

    def overdue(self, kind: str) -> Overdue:
        return Overdue(kind, self._seconds)

    @contextmanager
    def _counting_sleep(self) -> Iterator[None]:
        real_sleep, thread = time.sleep, get_ident()

        def sleep(seconds: float) -> None:
            if get_ident() == thread:
                self._slept += seconds
                if self._slept > self._seconds:
                    return  # the code is stopped on its next line
            real_sleep(seconds)

        # A notebook may have written `from time import sleep`.
        places = [vars(time), vars(sys.modules["__main__"])]
        places = [names for names in places if names.get("sleep") is real_sleep]
        for names in places:
            names["sleep"] = sleep
        try:
            yield
        finally:
            for names in places:
                names["sleep"] = real_sleep


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raise Overdue if the pupil's code inside needs more than this."""
    stopwatch = Stopwatch()
    with stopwatch.running(seconds), traced(stopwatch):
        yield


def is_pupils(frame: FrameType) -> bool:
    return _is_no_library(str(frame.f_globals.get("__name__")), frame.f_code.co_filename)


@lru_cache(maxsize=1024)
def _is_no_library(module: str, file: str) -> bool:
    is_installed = "site-packages" in file or "dist-packages" in file
    return module.partition(".")[0] not in _LIBRARIES and not is_installed


@contextmanager
def traced(stopwatch: Stopwatch) -> Iterator[None]:
    """Past the limit, raise Overdue on each line of a pupil's own that this thread runs."""
    before, running = sys.gettrace(), True

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if not is_pupils(frame):
                return None
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        elif event in ("line", "opcode") and (kind := stopwatch.passed_limit()):
            raise overdue_in(frame, kind)
        return watch

    def overdue_in(frame: FrameType, kind: str) -> Overdue:
        overdue = stopwatch.overdue(kind)
        overdue.when_dropped = lambda: watch_again(frame)
        return overdue

    def watch_again(frame: FrameType) -> None:
        if running:  # Python forgets a trace function that has raised
            frame.f_trace = watch
            sys.settrace(watch)

    sys.settrace(watch)
    try:
        yield
    finally:
        running = False
        sys.settrace(before)


if sys.version_info >= (3, 12):

    @contextmanager
    def watched(stopwatch: Stopwatch) -> Iterator[None]:
        """Like `traced`, but libraries keep their speed. For one thread at a time."""
        monitor, thread = sys.monitoring, get_ident()

        def watch(*_: object) -> object:
            if not is_pupils(sys._getframe(1)):
                return monitor.DISABLE
            if get_ident() == thread and (kind := stopwatch.passed_limit()):
                raise stopwatch.overdue(kind)
            return None

        monitor.use_tool_id(_TOOL, "cluedose")
        try:
            for event in (monitor.events.LINE, monitor.events.JUMP):  # a loop may have one line
                monitor.register_callback(_TOOL, event, watch)
            monitor.set_events(_TOOL, monitor.events.LINE | monitor.events.JUMP)
            yield
        finally:
            monitor.set_events(_TOOL, 0)
            monitor.free_tool_id(_TOOL)

else:
    watched = traced
