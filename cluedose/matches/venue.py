"""Where the games of a match or a tournament are played, and the options that the two share."""

import os
import sys
from collections.abc import Generator, Iterable
from contextlib import suppress
from math import ceil
from numbers import Integral

from cluedose.errors import CluedoseError
from cluedose.matches import in_process
from cluedose.matches.referee import Fixture, Orders, Report

GAMES, SEED, PATIENCE = 100, 1, 10
LARGEST_SEED, MOST_CORES, MOST_PATIENCE = 2**64, 256, 3600
INSIDE_A_WORKER = "CLUEDOSE_ARENA_WORKER"


class Venue:
    def __init__(self, cores: int | None, in_process: bool = False) -> None:
        if INSIDE_A_WORKER in os.environ:
            raise CluedoseError("arena.inside_a_match")
        self._cores = all_cores() if cores is None else whole("cores", cores, 1, MOST_CORES)
        self._in_process = in_process or sys.platform == "emscripten"

    def reports(self, orders: Orders, fixtures: Iterable[Fixture]) -> Generator[Report, None, None]:
        """How each game ended, in the order given. Closing this ends every process."""
        if self._in_process:
            return in_process.reports(orders, fixtures)
        from cluedose.matches import workers  # needs processes and threads

        return workers.reports(orders, fixtures, self._cores)


def all_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(KeyError, ValueError):  # JupyterHub and Binder give a share of a large machine
        return max(1, min(usable or 1, ceil(float(os.environ["CPU_LIMIT"]))))
    return usable or 1


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise CluedoseError("arena.range", name=name, low=low, high=high)
    return int(value)


def seconds(patience: object) -> float:
    if not isinstance(patience, int | float) or not 0.01 <= patience <= MOST_PATIENCE:
        raise CluedoseError("arena.patience", most=MOST_PATIENCE)
    return float(patience)
