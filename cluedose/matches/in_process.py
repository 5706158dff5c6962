"""Games played in the caller's own process, for a Python that can start no other: a browser's."""

import random
import sys
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from math import inf
from threading import Lock
from typing import Any

import numpy as np

from cluedose.errors import CluedoseError
from cluedose.matches.loops import Overdue, watched
from cluedose.matches.referee import PRINTS_KEPT, Fixture, Orders, Printer, Referee, Report

_PLAYING = Lock()


def reports(orders: Orders, fixtures: Iterable[Fixture]) -> Generator[Report, None, None]:
    """How each game ended, just as the workers would tell it."""
    deadline = inf

    @contextmanager
    def alarm(_bot: int, _turn: int, seconds: float) -> Iterator[None]:
        nonlocal deadline
        deadline = due = time.monotonic() + seconds
        try:
            yield
        finally:
            deadline = inf
        if time.monotonic() > due:  # in a long call that could not be broken into
            raise Overdue

    referee = Referee(orders, alarm, passed_on=KeyboardInterrupt)
    for fixture in fixtures:
        printed: deque[str] = deque(maxlen=PRINTS_KEPT if orders.aloud else 0)
        printer = Printer(printed.append)
        own = any(orders.entrants[number].packed for number in fixture.seated)
        watch = watched(lambda: time.monotonic() > deadline) if own else nullcontext()
        with _as_in_a_worker(), redirect_stdout(printer), redirect_stderr(printer), watch:
            report = referee.run(fixture)
        yield report | {"seed": fixture.seed, "printed": "".join(printed)}


@contextmanager
def _as_in_a_worker() -> Iterator[None]:
    """Nobody answers input(), and the caller's random numbers go on as if nothing had happened."""
    if not _PLAYING.acquire(blocking=False):
        raise CluedoseError("arena.inside_a_match")
    builtins: Any = sys.modules["builtins"]
    before = random.getstate(), np.random.get_state(), builtins.input
    builtins.input = _no_input
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])
        builtins.input = before[2]
        _PLAYING.release()


def _no_input(*_: object) -> str:
    raise EOFError("EOF when reading a line")
