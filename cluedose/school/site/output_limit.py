"""Keeps a loop that prints from freezing the tab, where each write is a message to be drawn."""

import sys
import time
from collections.abc import Callable
from typing import Any

MOST_LETTERS = 30_000  # from one cell
MOST_DISPLAYS = 100
_SENT_AT_ONCE = 50  # writes; later ones are gathered
_GATHERING = 0.25  # seconds


class OutputLimit:
    """`excuse` gives the words that are printed where a cell's output is cut."""

    def __init__(self, excuse: Callable[[], str]) -> None:
        self._excuse = excuse
        self._gathered: dict[Any, str] = {}  # by stream
        self._sent_at = 0.0
        self._letters = self._writes = self._displays = 0
        self._is_cut = False

    def install(self, shell: Any) -> None:
        self._stdout, publish = sys.stdout, shell.display_pub.publish

        def publish_some(*args: Any, **options: Any) -> None:
            self._displays += 1
            if self._displays <= MOST_DISPLAYS or not self._is_in_cell:
                self._send()
                publish(*args, **options)
            else:
                self._cut()

        self._is_in_cell = False  # A screen updates its saved output at each answer, for ever.
        sys.stdout, sys.stderr = LimitedStream(sys.stdout, self), LimitedStream(sys.stderr, self)
        shell.display_pub.publish = publish_some
        shell.events.register("pre_run_cell", lambda _: self._count_anew(True))
        shell.events.register("post_run_cell", lambda _: self._count_anew(False))

    def write(self, stream: Any, words: str) -> None:
        if self._is_cut:
            return
        if words.startswith("\r"):  # A progress bar writes over itself.
            self._gathered[stream] = self._gathered.get(stream, "").partition("\r")[0]
        else:
            words = words[: MOST_LETTERS + 1 - self._letters]
            self._letters += len(words)
        self._writes += 1
        self._gathered[stream] = self._gathered.get(stream, "") + words
        if self._letters > MOST_LETTERS:
            self._cut()
        elif self._writes <= _SENT_AT_ONCE or time.monotonic() > self._sent_at + _GATHERING:
            self._send()

    def _cut(self) -> None:
        if not self._is_cut:
            self._send()
            self._stdout.write(f"\n{self._excuse()}\n")
            self._is_cut = True

    def _send(self) -> None:
        for stream, words in self._gathered.items():
            stream.write(words)
        self._gathered, self._sent_at = {}, time.monotonic()

    def _count_anew(self, is_in_cell: bool) -> None:
        self._send()
        self._letters = self._writes = self._displays = 0
        self._is_cut, self._is_in_cell = False, is_in_cell


class LimitedStream:
    def __init__(self, stream: Any, limit: OutputLimit) -> None:
        self._stream, self._limit = stream, limit

    def write(self, words: str) -> int:
        self._limit.write(self._stream, words)
        return len(words)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
