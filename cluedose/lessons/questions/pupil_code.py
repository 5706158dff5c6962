"""A pupil's work as a task sees it: something to ask, which may be unfinished, crash or never end.

On screen the work is in this process, and in `cluedose mark` in a confined one. The same functions
run beside it in both, with the same limit, and the task judges the plain values that they return.
"""

import linecache
import random
from collections.abc import Callable, Iterable, Iterator
from io import StringIO
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from cluedose.engine.notes.reading import need_id
from cluedose.engine.rules.cards import Deck
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import LONGEST_PROGRAM, Reply, Words
from cluedose.matches.entrants import Entrant, enter
from cluedose.matches.pool import GamePool
from cluedose.pupil_code.calls import (
    MOST_GIGABYTES,
    CodeFault,
    CodeRunner,
    Kept,
    from_plain,
    to_plain,
)
from cluedose.pupil_code.limits import limited
from cluedose.pupil_code.this_process import ThisProcess
from cluedose.words import Phrase

PATIENCE: float = 5  # seconds of processor time for one call
MOST_LINES, LONGEST_PRINT = 8, 2000


class Stop(BaseException):
    """Ends a check early, with its verdict."""

    def __init__(self, key: str, right: bool | None = False, **slots: object) -> None:
        self.reply = Reply(right, [Phrase(f"exercise.code.{key}", **slots)])


class Printed(StringIO):
    """The last lines that were printed. A check may call a function thousands of times."""

    tail = ""

    def write(self, text: str) -> int:
        self.tail = (self.tail + text)[-LONGEST_PRINT:]
        return len(text)

    def lines(self) -> str:
        return "\n".join(self.tail.splitlines()[-MOST_LINES:])


class PupilWork:
    """A function, a bot or some notes. Where it runs, it is `kept["work"]`."""

    runner: CodeRunner
    name = ""
    is_on_screen = False
    is_borrowed = False  # it is the very class that another exercise has checked

    def __init__(self, lang: str) -> None:
        self.lang, self.printed = lang, Printed()

    def run(self, function: Callable[..., Any], *args: object) -> Any:
        """Return `function(kept, *args)`, called beside the work and within the limit."""
        # The process is ended only if the code cannot be broken into.
        return self.runner.call(_limited, PATIENCE, function, args, seconds=2 * PATIENCE + 1)

    def call(self, *args: object) -> Any:
        """What the pupil's function returns for these arguments, as a plain value."""
        return from_plain(self.run(_call, args))

    def value(self) -> Any:
        """The work itself as a plain value. A function or a class is only described."""
        return from_plain(self.run(_value))

    def begin(self) -> bool:
        """Get ready to be judged, and say whether the work can be called."""
        self.printed.tail = ""
        return bool(self.run(_begin))

    def card_names(self, deck: Deck) -> list[str]:
        """A word for the first card that the code calls by its name and not its id."""
        try:
            return [str(words)[:500] for words in self.run(_card_names, deck)[:1]]
        except (CodeFault, TypeError, LookupError):
            return []

    def for_a_match(self) -> tuple[Entrant, GamePool]:
        raise NotImplementedError


class WorkOnScreen(PupilWork):
    is_on_screen = True

    def __init__(self, work: object, lang: str, is_borrowed: bool = False) -> None:
        super().__init__(lang)
        self._work, self.is_borrowed = work, is_borrowed
        self.name = str(getattr(work, "__name__", ""))
        self.runner = here = ThisProcess(lang, self.printed.write)
        here.kept["work"] = work

    def for_a_match(self) -> tuple[Entrant, GamePool]:
        return enter(self._work), GamePool(None)


def code_of(work: object, checking_cell: str) -> str:
    """Return the text of the cells that define the work, and of the one that checks it."""
    parts = vars(work).values() if isinstance(work, type) else [work]
    cells = [part.__code__.co_filename for part in parts if isinstance(part, FunctionType)]
    texts = ["".join(linecache.getlines(cell)).strip() for cell in [*cells, checking_cell]]
    return "\n\n".join(filter(None, dict.fromkeys(texts)))[:LONGEST_PROGRAM]


def fault_reply(fault: CodeFault) -> Phrase | str:
    """What went wrong in a pupil's code, and on which of their lines."""
    if fault.kind in ("told", "illegal", "refused"):
        return fault.cause
    if fault.kind == "raised":
        key = "crashed_on" if fault.code else "crashed"
        return Phrase(f"exercise.code.{key}", cause=fault.cause, line=fault.code)
    return Phrase(f"exercise.code.{fault.kind}", seconds=f"{PATIENCE:g}", most=MOST_GIGABYTES)


def met_dots(fault: CodeFault) -> bool:
    """Return whether the code stumbled on the dots that an unfinished exercise returns."""
    return "ellipsis" in fault.cause


def why_not_shown(trouble: CodeFault | Stop | CluedoseError) -> Words:
    """Return what a chart or a picture says when the pupil's code that it runs gives no answer."""
    if isinstance(trouble, CluedoseError):
        return trouble.phrase
    if isinstance(trouble, CodeFault):
        return Phrase("exercise.code.needed_here") if met_dots(trouble) else fault_reply(trouble)
    (words,) = trouble.reply.words
    is_unfinished = words == Phrase("exercise.code.unfinished")
    return Phrase("exercise.code.needed_here") if is_unfinished else words


def _limited(kept: Kept, seconds: float, function: Callable[..., Any], args: Iterable[Any]) -> Any:
    with limited(seconds):
        return function(kept, *args)


def _call(kept: Kept, args: Iterable[object]) -> Any:
    return to_plain(kept["work"](*args))


def _value(kept: Kept) -> Any:
    return to_plain(kept["work"])


def _begin(kept: Kept) -> bool:
    random.seed(0)  # code that guesses gets the same verdict every time
    return callable(kept["work"])


def _card_names(kept: Kept, deck: Deck) -> list[str]:
    for constant in _constants(kept["work"]):
        try:
            need_id(constant, deck)
        except CluedoseError as error:
            return [error.say(kept["lang"])]
    return []


def given(value: Any, kind: Any, wanted: str) -> Any:
    if value is None or value is ...:
        raise Stop("no_return" if value is None else "unfinished", None)
    if not isinstance(value, kind):
        raise Stop(wanted, thing=short(value))
    return value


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
