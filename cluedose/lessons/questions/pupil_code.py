"""Running a pupil's own code, which may be unfinished, crash or never end."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from itertools import count
from types import FrameType
from typing import Any

from cluedose.lessons.questions.base import Reply
from cluedose.words import Phrase

PATIENCE = 5  # seconds of computing


class Stop(BaseException):
    """Ends a check early. It is no Exception, so that a pupil's `except` does not swallow it."""

    def __init__(self, key: str, right: bool | None = False, **slots: object) -> None:
        self.reply = Reply(right, [Phrase(f"exercise.code.{key}", **slots)])


def crash_words(error: BaseException) -> Phrase:
    """What went wrong in a pupil's code, and on which of their lines."""
    error_path = error.__traceback__
    steps = zip(traceback.extract_tb(error_path), traceback.walk_tb(error_path), strict=True)
    theirs = [step for step, (frame, _) in steps if _is_the_pupils(frame) and step.line]
    cause = f"{type(error).__name__}: {error}"[:200]
    if theirs:
        return Phrase("exercise.code.crashed_on", cause=cause, line=theirs[-1].line)
    return Phrase("exercise.code.crashed", cause=cause)


@contextmanager
def patience() -> Iterator[None]:
    """Stop a loop that does not end, and hush a print that would come thousands of times."""
    deadline, before = time.process_time() + PATIENCE, sys.gettrace()
    lines = count(1)

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if event == "call" and not _is_the_pupils(frame):
            return None
        if next(lines) % 100 == 0 and time.process_time() > deadline:
            raise Stop("endless", seconds=PATIENCE)
        return watch

    with redirect_stdout(StringIO()):
        sys.settrace(watch)
        try:
            yield
        finally:
            sys.settrace(before)


def _is_the_pupils(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "__main__"  # where a notebook's cells run


def given(value: Any, kind: Any, wanted: str) -> Any:
    if value is None or value is ...:
        raise Stop("unfinished", None)
    if not isinstance(value, kind):
        raise Stop(wanted, thing=short(value))
    return value


def short(thing: object) -> str:
    return repr(thing)[:60]
