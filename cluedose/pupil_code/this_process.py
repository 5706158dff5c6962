"""Calls to a pupil's code in the caller's own process: on screen, and in a browser.

Nothing is confined here. The code is the user's own, or the browser confines it all.
"""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import numpy as np

from cluedose.pupil_code.calls import Kept, Printer, attempt, value_in
from cluedose.pupil_code.limits import Stopwatch


class ThisProcess:
    """The code gets what a process of its own would give it: its own chance, output and folder."""

    def __init__(
        self, lang: str, hear: Callable[[str], object], stopwatch: Stopwatch | None = None
    ) -> None:
        """Without a `stopwatch`, the functions that are called must limit themselves."""
        self.kept: Kept = {"lang": lang}
        self.spent = 0.0
        self._printer, self._stopwatch = Printer(hear), stopwatch
        self._chance = random.getstate(), np.random.get_state()
        self._modules: dict[str, ModuleType] = {}

    def call(self, function: Callable[..., Any], *args: object, seconds: float) -> Any:
        def timed(kept: Kept, *args: object) -> Any:
            if self._stopwatch is None:
                return function(kept, *args)
            with self._stopwatch.running(seconds):
                return function(kept, *args)

        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(self._printer))
            stack.enter_context(redirect_stderr(self._printer))
            stack.enter_context(self._own_chance_and_no_input())
            if "folder" in self.kept:
                stack.enter_context(self._in_own_folder())
            reply = attempt(timed, self.kept, args, passed_on=KeyboardInterrupt)
        self.spent += reply["spent"]
        return value_in(reply)

    @contextmanager
    def with_folder(self) -> Iterator[None]:
        with TemporaryDirectory(prefix="cluedose-") as self.kept["folder"]:
            yield

    @contextmanager
    def _own_chance_and_no_input(self) -> Iterator[None]:
        builtins: Any = sys.modules["builtins"]
        real_input, builtins.input = builtins.input, _no_input
        self._swap_chance()
        try:
            yield
        finally:
            self._swap_chance()
            builtins.input = real_input

    def _swap_chance(self) -> None:
        python, numpy = self._chance
        self._chance = random.getstate(), np.random.get_state()
        random.setstate(python)
        np.random.set_state(numpy)

    @contextmanager
    def _in_own_folder(self) -> Iterator[None]:
        """A bot may import a file beside it, and must not get another pupil's of that name."""
        folder, before = self.kept["folder"], set(sys.modules)
        sys.modules.update(self._modules)
        sys.path.append(folder)
        try:
            with chdir(folder):
                yield
        finally:
            sys.path.remove(folder)
            for name in set(sys.modules) - before:
                if str(getattr(sys.modules[name], "__file__", "")).startswith(folder):
                    self._modules[name] = sys.modules.pop(name)


def _no_input(*_: object) -> str:
    raise EOFError("EOF when reading a line")
