"""Where the games of a match or a tournament are played, and the options that the two share."""

import os
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import ceil
from numbers import Integral
from threading import Lock
from typing import TYPE_CHECKING

from cluedose.bots.simple import Bot
from cluedose.errors import CluedoseError
from cluedose.matches.referee import PRINTS_KEPT, Fixture, MatchSettings, Referee, Report
from cluedose.pupil_code.calls import IN_A_CHILD
from cluedose.pupil_code.confinement import how_confined
from cluedose.pupil_code.limits import Stopwatch, watched
from cluedose.pupil_code.this_process import ThisProcess
from cluedose.words import Phrase

if TYPE_CHECKING:
    from cluedose.pupil_code.processes import Launcher

GAMES, SEED, PATIENCE = 100, 1, 10
LARGEST_SEED, MOST_CORES, MOST_PATIENCE = 2**64, 256, 3600
_PLAYING_HERE = Lock()


class GamePool:
    def __init__(
        self, cores: int | None, in_process: bool = False, launcher: "Launcher | None" = None
    ) -> None:
        if IN_A_CHILD in os.environ:
            raise CluedoseError("arena.inside_a_match")
        self._cores = all_cores() if cores is None else whole("cores", cores, 1, MOST_CORES)
        self._in_process, self._launcher = in_process or sys.platform == "emscripten", launcher

    def reports(
        self, settings: MatchSettings, fixtures: Iterable[Fixture]
    ) -> Generator[Report, None, None]:
        """How each game ended, in the order given. Closing this ends every process."""
        if self._in_process:
            return (_play_here(settings, fixture) for fixture in fixtures)
        from cluedose.matches import games_apart  # needs processes and threads

        return games_apart.reports(settings, fixtures, self._cores, self._launcher)

    def how_confined(self) -> Phrase:
        """One line on what code from a file can do here."""
        return Phrase("confined.not_at_all") if self._in_process else how_confined()


def _play_here(settings: MatchSettings, fixture: Fixture) -> Report:
    """Play in the caller's own process, for a Python that can start no other: a browser's."""
    printed: deque[str] = deque(maxlen=PRINTS_KEPT if settings.aloud else 0)
    stopwatch = Stopwatch()
    with _one_game_at_a_time(), ExitStack() as stack:

        def runner_for(number: int) -> ThisProcess | None:
            entrant = settings.entrants[number]
            if entrant.built_in:
                return None
            runner = ThisProcess(settings.lang, printed.append, stopwatch)
            if entrant.program and entrant.program.beside:
                stack.enter_context(runner.with_folder())
            return runner

        if not all(settings.entrants[number].built_in for number in fixture.seated):
            stack.enter_context(watched(stopwatch))
        report = Referee(settings, fixture, runner_for, printed.append).run()
    return report | {"printed": "".join(printed)}


@contextmanager
def _one_game_at_a_time() -> Iterator[None]:
    """A bot's `Bot.show = ...` is undone afterwards, or it would change every later bot."""
    if not _PLAYING_HERE.acquire(blocking=False):
        raise CluedoseError("arena.inside_a_match")
    habits = {name: habit for name, habit in vars(Bot).items() if callable(habit)}
    try:
        yield
    finally:
        for name, habit in habits.items():
            if vars(Bot).get(name) is not habit:
                setattr(Bot, name, habit)
        _PLAYING_HERE.release()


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
