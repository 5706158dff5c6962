"""A line that says how far a long job has come, in a terminal, a notebook or a log."""

import sys
from time import monotonic

from cluedose.words import say

_WIDTH = 24


class Progress:
    def __init__(self, planned: int, lang: str, key: str = "arena.progress") -> None:
        self._planned, self._lang, self._key = planned, lang, key
        notebook = type(sys.stdout).__module__.startswith("ipykernel")
        self._out = sys.stdout if notebook else sys.stderr  # a notebook paints stderr red
        self._redraws = notebook or self._out.isatty()
        self._pause = 0.2 if self._redraws else 5
        self._due = 0.0 if self._redraws else monotonic() + self._pause
        self._line = ""

    def show(self, done: int) -> None:
        if monotonic() < self._due:
            return
        self._due = monotonic() + self._pause
        bar = ("#" * (_WIDTH * done // self._planned)).ljust(_WIDTH, "-")
        words = say(self._lang, self._key, done=done, planned=self._planned)
        self._line = f"[{bar}] {words}"
        self._write(f"\r{self._line}" if self._redraws else f"{self._line}\n")

    def clear(self) -> None:
        if self._redraws and self._line:
            self._write(f"\r{' ' * len(self._line)}\r")

    def _write(self, text: str) -> None:
        print(text, end="", file=self._out, flush=True)
