"""Games in which each bot has a process of its own, several games at a time."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from math import inf
from threading import Lock

from cluedose.errors import CluedoseError
from cluedose.matches import seats
from cluedose.matches.referee import PRINTS_KEPT, Fixture, MatchSettings, Referee, Report
from cluedose.pupil_code import processes
from cluedose.pupil_code.calls import CodeFault, Kept
from cluedose.pupil_code.child import is_left_running, pass_on_printing
from cluedose.pupil_code.processes import CodeProcess, Launcher, on_threads

_MOST_IDLE = 120  # forks that wait for their bot's next game


def reports(
    settings: MatchSettings, fixtures: Iterable[Fixture], cores: int, launcher: Launcher | None
) -> Generator[Report, None, None]:
    """How each game ended, in the order given. Closing this ends every process."""
    with ExitStack() as stack:
        launcher = launcher or stack.enter_context(closing(Launcher(seats.prepare)))
        games = stack.enter_context(closing(_Games(settings, launcher)))
        yield from on_threads(games.play, fixtures, cores, games.interrupt)


class _Games:
    def __init__(self, settings: MatchSettings, launcher: Launcher) -> None:
        self._settings, self._launcher = settings, launcher
        self._idle: dict[object, list[CodeProcess]] = defaultdict(list)
        self._open: set[CodeProcess] = set()
        self._interrupted = False
        self._lock = Lock()

    def play(self, fixture: Fixture) -> Report:
        if all(entrant.built_in for entrant in self._settings.entrants):
            return self._play_whole(fixture)
        printed: deque[str] = deque(maxlen=PRINTS_KEPT)
        with ExitStack() as stack:

            def process_for(number: int) -> CodeProcess:
                seat = fixture.seated.index(number)
                return stack.enter_context(self._process(number, seat, printed.append))

            report = Referee(self._settings, fixture, process_for, printed.append).run()
        return report | {"printed": "".join(printed)}

    def _play_whole(self, fixture: Fixture) -> Report:
        """Our own bots need no keeping apart, and are quicker without."""
        with self._process(0, 0, len) as process:
            try:
                return dict(process.call(_play_built_in, self._settings, fixture, seconds=inf))
            except CodeFault:
                raise CluedoseError("confined.no_process") from None

    @contextmanager
    def _process(
        self, number: int, seat: int, hear: Callable[[str], object]
    ) -> Iterator[CodeProcess]:
        entrant = self._settings.entrants[number]
        with self._lock:
            idle = self._idle[self._who_may_reuse(number, seat)]
            process = idle.pop() if idle else None
        if process is None or process.ended:  # the watchdog may have ended an idle one
            process = self._start(confined=entrant.program is not None)
        process.hear = hear
        try:
            yield process
        finally:
            is_spare = processes.CAN_FORK and len(self._open) > _MOST_IDLE
            if is_spare or (not entrant.built_in and _has_left_something_running(process)):
                with self._lock:
                    self._open.discard(process)
                process.close()
            else:
                idle.append(process)

    def _who_may_reuse(self, number: int, seat: int) -> object:
        """A bot plays each deal from every seat, so no process of its may see two of them.

        Without forks that many processes would not fit in a laptop's memory.
        """
        entrant = self._settings.entrants[number]
        if entrant.built_in:
            return "any built-in bot"
        return (number, seat) if entrant.program and processes.CAN_FORK else number

    def _start(self, confined: bool) -> CodeProcess:
        process = self._launcher.start(self._settings.lang, confined)
        with self._lock:
            self._open.add(process)
            if self._interrupted:
                raise CluedoseError("confined.no_process")
        if self._settings.aloud:
            process.call(pass_on_printing, seconds=inf)
        return process

    def interrupt(self) -> None:
        with self._lock:
            self._interrupted = True
            for process in self._open:
                process.stop(CodeFault("died"))

    def close(self) -> None:
        for process in self._open:
            process.close()


def _has_left_something_running(process: CodeProcess) -> bool:
    try:
        return bool(process.call(is_left_running, seconds=10))
    except CodeFault:
        return True


def _play_built_in(kept: Kept, settings: MatchSettings, fixture: Fixture) -> Report:
    told: list[str] = []
    report = Referee(settings, fixture, lambda _: None, told.append).run()
    return report | {"printed": "".join(told[-PRINTS_KEPT:])}
