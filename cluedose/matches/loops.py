"""Stops a pupil's loop from inside the process that runs it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from opcode import opmap
from threading import get_ident
from types import FrameType
from typing import Any

_LIBRARIES = frozenset({"cluedose", *sys.stdlib_module_names})
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass` begins no line in 3.11
_TOOL = 4  # of sys.monitoring's six, one that is not set aside for a debugger or the like


class Overdue(BaseException):
    """No Exception, so `except Exception` lets it by. After a bare `except` it is raised again."""

    def __init__(self, when_dropped: Callable[[], None] = lambda: None) -> None:
        self._when_dropped = when_dropped

    def __del__(self) -> None:
        self._when_dropped()


def _outside_libraries(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in _LIBRARIES


@contextmanager
def traced(
    is_late: Callable[[], bool], is_own: Callable[[FrameType], bool] = _outside_libraries
) -> Iterator[None]:
    """While it `is_late`, raise Overdue on each line of a pupil's own that this thread runs."""
    before, running = sys.gettrace(), True

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if not is_own(frame):
                return None
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        elif event in ("line", "opcode") and is_late():
            raise Overdue(lambda: watch_again(frame))
        return watch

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
    def watched(is_late: Callable[[], bool]) -> Iterator[None]:
        """Like `traced`, but libraries keep their speed. For one thread at a time."""
        monitor, thread = sys.monitoring, get_ident()

        def watch(*_: object) -> object:
            if not _outside_libraries(sys._getframe(1)):
                return monitor.DISABLE
            if get_ident() == thread and is_late():
                raise Overdue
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
