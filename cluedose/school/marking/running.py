"""Runs a notebook's code in a process of its own, and ends it when it takes too long."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import psutil

from cluedose.matches.child_process import end_group, start
from cluedose.school.marking.course import Assignment
from cluedose.words import Phrase

PATIENCE = 20  # seconds for one statement or one check
MATCH, WHOLE = 15, 45  # times that, for a check that plays a match and for a whole notebook
MOST_STOPS = 8
MOST_GIGABYTES = 2
_TO_START = 60  # seconds: our own imports are not the pupil's fault
_LONGEST_NEWS = 100_000


@dataclass(frozen=True)
class Limits:
    patience: float = PATIENCE
    cores: int = 1  # for one notebook's match
    interrupted: Event = field(default_factory=Event)


class _Stopped(Exception):
    def __init__(self, why: Phrase) -> None:
        self.why = why


class CodeRun:
    """A step that hangs or kills the process is left out, and the notebook is run again."""

    def __init__(self, cells: list[str], lang: str, limits: Limits) -> None:
        self.verdicts: dict[str, tuple[bool | None, str]] = {}  # by assignment, with the reason
        self.stops: list[str] = []  # in the cells
        self.errors: list[str] = []
        self._cells, self._lang, self._limits = cells, lang, limits
        self._left_out: list[Any] = []
        self._step: Any = None  # a cell and a line, or an assignment's name
        self._ends = time.monotonic() + _TO_START + WHOLE * limits.patience

    def judge(self, assignments: Sequence[Assignment]) -> None:
        def waiting() -> list[Assignment]:
            return [one for one in assignments if one.name not in self.verdicts]

        while waiting() and len(self._left_out) < MOST_STOPS and not self._out_of_time():
            try:
                self._run_once(waiting())
            except _Stopped as stopped:
                if isinstance(self._step, str):
                    self.verdicts.setdefault(self._step, (False, stopped.why.say(self._lang)))
                else:
                    self._left_out.append(self._step)
                    self.stops.append(self._at(self._step, stopped.why))
                if self._step is None:
                    break
        for one in waiting():
            self.verdicts[one.name] = False, Phrase("marking.not_reached").say(self._lang)

    def _out_of_time(self) -> bool:
        return time.monotonic() > self._ends or self._limits.interrupted.is_set()

    def _at(self, step: Any, cause: object) -> str:
        if step is None:
            return Phrase("marking.no_process").say(self._lang)
        cell, line = step
        lines = self._cells[cell - 1].split("\n")
        code = lines[min(line, len(lines)) - 1].strip()[:60]
        return Phrase("marking.in_cell", cell=cell, code=code, cause=cause).say(self._lang)

    def _run_once(self, assignments: list[Assignment]) -> None:
        checks = [
            [one.name, one.calls[0].task, one.calls[0].work, [call.text for call in one.calls]]
            for one in assignments
        ]
        orders = {"cells": self._cells, "checks": checks, "left_out": self._left_out}
        self._step, self.errors, seconds = None, [], float(_TO_START)
        with _process(orders | {"lang": self._lang}, self._limits.cores) as (pid, lines):
            while assignments[-1].name not in self.verdicts:
                match self._next_news(pid, lines, seconds):
                    case {"step": step, **more}:
                        self._step = step
                        seconds = self._limits.patience * (MATCH if more.get("match") else 1)
                    case {"error": cause, "cell": cell, "line": line}:
                        self.errors.append(self._at((cell, line), cause))
                    case {"judged": name, "right": right, "words": words}:
                        self.verdicts[name] = right, words

    def _next_news(self, pid: int, lines: SimpleQueue[bytes], seconds: float) -> Any:
        ends = time.monotonic() + seconds
        while time.monotonic() < ends:
            if self._out_of_time():
                raise _Stopped(Phrase("marking.not_reached"))
            with suppress(Empty):
                try:
                    return json.loads(lines.get(timeout=0.1))
                except ValueError:  # the last line is empty
                    raise _Stopped(Phrase("marking.died")) from None
            with suppress(psutil.Error):
                if psutil.Process(pid).memory_info().rss > MOST_GIGABYTES * 10**9:
                    raise _Stopped(Phrase("marking.memory", most=MOST_GIGABYTES))
        raise _Stopped(Phrase("marking.too_slow", count=round(seconds)))


@contextmanager
def _process(orders: object, cores: int) -> Iterator[tuple[int, SimpleQueue[bytes]]]:
    """It works in an empty folder, and has saves of its own."""
    with TemporaryDirectory(prefix="cluedose-", ignore_cleanup_errors=True) as folder:
        settings = {"CLUEDOSE_HOME": folder, "CPU_LIMIT": str(cores)}
        process = start("cluedose.school.marking.inside", settings, folder)
        lines: SimpleQueue[bytes] = SimpleQueue()

        def talk() -> None:
            assert process.stdin and process.stdout
            with suppress(OSError), process.stdin, process.stdout:
                process.stdin.write(json.dumps(orders).encode() + b"\n")
                process.stdin.flush()
                while line := process.stdout.readline(_LONGEST_NEWS):
                    lines.put(line)
            lines.put(b"")

        Thread(target=talk, daemon=True).start()
        try:
            yield process.pid, lines
        finally:
            end_group(process)
