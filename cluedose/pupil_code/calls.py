"""A call to a pupil's code, and what comes back: a plain value, or a fault.

The caller names a function of ours. It runs beside the pupil's code, and its first argument is a
dict that is kept there between calls. What it returns travels as JSON, so no object of the pupil's
ever reaches the one who judges.
"""

import io
import time
import traceback
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import Any, Protocol

import numpy as np

from cluedose.errors import CluedoseError, IllegalAction
from cluedose.pupil_code.confinement import Refused
from cluedose.pupil_code.limits import Overdue, is_pupils

Kept = dict[str, Any]

IN_A_CHILD = "CLUEDOSE_PUPIL_CODE"  # an environment variable, set in the processes that we start
MOST_GIGABYTES: float = 2
_LONGEST_TEXT, _MOST_ITEMS, _DEEPEST = 100_000, 5000, 2
_COLLECTIONS: Mapping[str, Callable[[Any], object]] = {"set": set, "tuple": tuple, "list": list}


class CodeRunner(Protocol):
    spent: float  # seconds of processor time, in all calls so far

    def call(self, function: Callable[..., Any], *args: object, seconds: float) -> Any:
        """Return `function(kept, *args)`, or raise CodeFault."""


@dataclass
class CodeFault(Exception):
    """The code gave no answer. The kind says why:

    raised, recursion     it ran into an error
    told, illegal         Cluedose raised the error, and the cause is a whole sentence
    refused               it tried what confined code may not do
    stuck, waits, memory  it passed a limit
    died                  it ended its process
    """

    kind: str
    cause: str = ""
    seconds: float = 0  # the limit that it passed
    file: str = ""  # this and the rest give the last place in the pupil's own code
    line: int = 0
    function: str = ""
    code: str = ""


def attempt(
    function: Callable[..., Any], kept: Kept, args: Iterable[object], passed_on: Any = ()
) -> dict[str, Any]:
    """Make a call beside the pupil's code. Errors that are `passed_on` are not the pupil's."""
    began = time.process_time()
    try:
        reply = {"value": function(kept, *args)}
    except passed_on:
        raise
    except BaseException as error:  # a pupil may call exit()
        reply = {"fault": vars(fault_of(error, kept["lang"]))}
    return reply | {"spent": time.process_time() - began}


def value_in(reply: Mapping[str, Any]) -> Any:
    """The value in what `attempt` returned. A pupil's code may have written any of it."""
    if "value" in reply:
        return reply["value"]
    match reply.get("fault"):
        case {"kind": str(kind), "seconds": int() | float() as seconds, "line": int(line), **texts}:
            cause, file, function, code = (
                _printable(str(texts.get(name, ""))[:500])
                for name in ("cause", "file", "function", "code")
            )
            if kind in ("raised", "recursion", "told", "illegal", "refused", "stuck", "waits"):
                raise CodeFault(kind, cause, seconds, file, line, function, code)
    raise CodeFault("died")


def _printable(text: str) -> str:
    """A terminal obeys control characters."""
    return "".join(c if c.isprintable() or c == "\xa0" else " " for c in text)


def fault_of(error: BaseException, lang: str) -> CodeFault:
    if isinstance(error, Overdue):
        return CodeFault(error.kind, seconds=error.seconds)
    if isinstance(error, CluedoseError):
        kind = "illegal" if isinstance(error, IllegalAction) else "told"
        fault = CodeFault(kind, error.say(lang))
    elif isinstance(error, Refused):
        fault = CodeFault("refused", str(error))
    else:
        kind = "recursion" if isinstance(error, RecursionError) else "raised"
        try:
            words = str(error.msg if isinstance(error, SyntaxError) else error)
        except Exception:  # an error of the pupil's own making
            words = ""
        fault = CodeFault(kind, f"{type(error).__name__}: {words}".removesuffix(": ")[:300])
    theirs = [step for step in traceback.walk_tb(error.__traceback__) if is_pupils(step[0])]
    for place in traceback.StackSummary.extract(iter(theirs[-1:])):
        fault.file, fault.line, fault.function = place.filename, place.lineno or 0, place.name
        fault.code = (place.line or "")[:200]
    return fault


class Printer(io.StringIO):
    """Stands in for the standard output, and passes on what is printed."""

    def __init__(self, hear: Callable[[str], object]) -> None:
        super().__init__()
        self._hear = hear

    def write(self, text: str) -> int:
        self._hear(text[:2000])
        return len(text)


@dataclass(frozen=True)
class OtherValue:
    """Stands for a returned object that is no plain value. It equals nothing that is asked for."""

    written: str

    def __repr__(self) -> str:
        return self.written


def to_plain(value: Any, depth: int = 0) -> Any:
    """What a pupil's function returned, fit for JSON. Any iterator is read as a list."""
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str(value)[:_LONGEST_TEXT]
    if isinstance(value, Integral) and abs(int(value)) < 2**64:
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if value is ...:
        return {"dots": None}
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes) and depth < _DEEPEST:
        kind = "set" if isinstance(value, Set) else "tuple" if isinstance(value, tuple) else "list"
        return {kind: [to_plain(item, depth + 1) for item in islice(value, _MOST_ITEMS)]}
    return {"other": repr(value)[:200]}


def from_plain(plain: Any) -> Any:
    if not isinstance(plain, dict):
        return plain
    ((kind, content),) = plain.items()
    if kind == "dots":
        return ...
    if kind == "other":
        return OtherValue(str(content))
    items = [from_plain(item) for item in content]
    if kind == "set":
        items = [_hashable(item) for item in items]
    return _COLLECTIONS[kind](items)


def _hashable(item: object) -> object:
    if isinstance(item, set):
        return frozenset(item)
    return tuple(item) if isinstance(item, list) else item
