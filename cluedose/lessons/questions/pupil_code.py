"""Running a pupil's own code, which may be unfinished, crash or never end."""

import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import StringIO
from itertools import count, islice
from types import CodeType, FrameType, FunctionType
from typing import Any

from cluedose.engine.notes.reading import need_id
from cluedose.engine.rules.cards import Deck
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Reply
from cluedose.matches.loops import Overdue, traced
from cluedose.words import Phrase

PATIENCE = 5  # seconds of computing
MOST_LINES, LONGEST_PRINT = 8, 2000


class Stop(BaseException):
    """Ends a check early. It is no Exception, so that a pupil's `except` does not swallow it."""

    def __init__(self, key: str, right: bool | None = False, **slots: object) -> None:
        self.reply = Reply(right, [Phrase(f"exercise.code.{key}", **slots)])


def crash_words(error: BaseException) -> Phrase:
    """What went wrong in a pupil's code, and on which of their lines."""
    if isinstance(error, RecursionError):  # the line on which Python gave up is seldom the cause
        return Phrase("exercise.code.recursion")
    error_path = error.__traceback__
    steps = zip(traceback.extract_tb(error_path), traceback.walk_tb(error_path), strict=True)
    theirs = [step for step, (frame, _) in steps if _is_the_pupils(frame) and step.line]
    cause = f"{type(error).__name__}: {error}"[:200]
    if theirs:
        return Phrase("exercise.code.crashed_on", cause=cause, line=theirs[-1].line)
    return Phrase("exercise.code.crashed", cause=cause)


class Printed(StringIO):
    """The last lines that were printed. A check may call a function thousands of times."""

    tail = ""

    def write(self, text: str) -> int:
        self.tail = (self.tail + text)[-LONGEST_PRINT:]
        return len(text)

    def lines(self) -> str:
        return "\n".join(self.tail.splitlines()[-MOST_LINES:])


@contextmanager
def patience() -> Iterator[None]:
    """Stop a loop that does not end."""
    deadline, lines, late = time.process_time() + PATIENCE, count(1), False

    def is_late() -> bool:
        nonlocal late
        late = late or (next(lines) % 100 == 0 and time.process_time() > deadline)
        return late

    try:
        with traced(is_late, _is_the_pupils):
            yield
    except Overdue:
        raise Stop("endless", seconds=PATIENCE) from None


def _is_the_pupils(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "__main__"  # where a notebook's cells run


def given(value: Any, kind: Any, wanted: str) -> Any:
    if value is None or value is ...:
        raise Stop("no_return" if value is None else "unfinished", None)
    if not isinstance(value, kind):
        raise Stop(wanted, thing=short(value))
    return value


def card_names_in(work: object, deck: Deck) -> list[Phrase]:
    """A word for the first card that a function or class calls by its name and not its id."""
    for constant in _constants(work):
        try:
            need_id(constant, deck)
        except CluedoseError as error:
            return [error.phrase]
    return []


def _constants(thing: object) -> Iterator[object]:
    """What is written out in the code, and in the notebook's lists and sets that it names."""
    parts: Iterable[object] = ()
    match thing:
        case str():
            yield thing
        case type():
            parts = (part for part in vars(thing).values() if isinstance(part, FunctionType))
        case FunctionType(__code__=code, __globals__=names):
            named = (names.get(name) for name in code.co_names)
            parts = code, *(part for part in named if isinstance(part, str | tuple | list | set))
        case CodeType(co_consts=parts):
            pass
        case tuple() | list() | set() | frozenset():
            parts = (part for part in islice(thing, 100) if not isinstance(part, list))
    for part in parts:
        yield from _constants(part)


def short(thing: object, longest: int = 60) -> str:
    return written if len(written := repr(thing)) <= longest else written[:longest] + "…"
