"""The worker processes, and handing them games."""

import json
import pickle
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Lock, local

from cluedose.errors import CluedoseError
from cluedose.matches.child_process import end_group, start
from cluedose.matches.referee import PRINTS_KEPT, Fixture, Orders, Report
from cluedose.matches.venue import INSIDE_A_WORKER

_GAMES_AHEAD = 8  # for each worker, so that one long game does not leave the others idle


def reports(
    orders: Orders, fixtures: Iterable[Fixture], cores: int
) -> Generator[Report, None, None]:
    """How each game ended, in the order given. Closing this ends every process."""
    workers = _Workers(orders)
    threads = ThreadPoolExecutor(cores, "cluedose-arena")
    waiting: deque[Future[Report]] = deque()
    try:
        for fixture in fixtures:
            waiting.append(threads.submit(workers.play, fixture))
            if len(waiting) > cores * _GAMES_AHEAD:
                yield _result(waiting.popleft())
        yield from map(_result, waiting)
    finally:
        workers.end()
        threads.shutdown(cancel_futures=True)
        workers.close_pipes()


def _result(future: Future[Report]) -> Report:
    while not future.done():
        wait([future], timeout=0.2)  # an endless wait would be deaf to Ctrl-C on Windows
    return future.result()


class _Workers:
    """One worker for each thread that asks, replaced whenever a bot has been the end of it."""

    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._mine = local()
        self._workers: set[_Worker] = set()
        self._ended = False
        self._lock = Lock()

    def play(self, fixture: Fixture) -> Report:
        worker = getattr(self._mine, "worker", None) or self._start_worker()
        report = worker.ask(fixture)
        self._mine.worker = worker
        if not report["done"] or report["spoilt"]:
            self._mine.worker = None
            with self._lock:
                self._workers.remove(worker)
                worker.end()
            worker.close_pipes()
        return report | {"seed": fixture.seed}

    def _start_worker(self) -> "_Worker":
        with self._lock:
            if self._ended:
                raise CluedoseError("arena.no_worker")
            worker = _Worker()
            self._workers.add(worker)
        if not worker.ask((sys.path, self._orders))["done"]:
            raise CluedoseError("arena.no_worker")
        return worker

    def end(self) -> None:
        with self._lock:
            self._ended = True
            for worker in self._workers:
                worker.end()

    def close_pipes(self) -> None:
        for worker in self._workers:
            worker.close_pipes()


class _Worker:
    def __init__(self) -> None:
        self._process = start("cluedose.matches.referee_process", {INSIDE_A_WORKER: "1"})
        assert self._process.stdin and self._process.stdout
        self._requests, self._reports = self._process.stdin, self._process.stdout

    def ask(self, request: object) -> Report:
        """The answer, or else the last that was heard before the process ended."""
        heard: Report = {"done": False, "fault": "died", "bot": None, "turn": 0}
        printed: deque[str] = deque(maxlen=PRINTS_KEPT)
        for news in self._news(request):
            if "printed" in news:
                printed.append(news["printed"])
            else:
                heard = news if "done" in news else heard | news
        return heard | {"printed": "".join(printed)}

    def _news(self, request: object) -> Iterator[Report]:
        with suppress(OSError):
            self._requests.write(pickle.dumps(request))
            self._requests.flush()
            for line in self._reports:
                if line.startswith(b"Timeout"):  # the referee's alarm
                    yield {"fault": "stuck"}
                    return
                if line.startswith(b"{"):
                    with suppress(ValueError):  # cut off in the middle
                        news = json.loads(line)
                        yield news
                        if "done" in news:
                            return

    def end(self) -> None:
        if self._process.returncode is None:  # once it is waited for, its id may be another's
            end_group(self._process)

    def close_pipes(self) -> None:
        self._reports.close()
        with suppress(OSError):
            self._requests.close()
