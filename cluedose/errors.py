"""The errors that Cluedose raises. Each can be said in any of its languages."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from cluedose.words import Phrase


class CluedoseError(Exception):
    """Something that a person did or typed cannot be used. `say(lang)` tells them why."""

    def __init__(self, key: str, /, **slots: object) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, **slots)

    def say(self, lang: str = "en") -> str:
        return self.phrase.say(lang)

    def __str__(self) -> str:
        return self.say()

    def __reduce__(self) -> tuple[Any, ...]:
        # The subclasses' arguments differ from `args`, so the default could not cross processes.
        return Exception.__new__, (type(self), *self.args), vars(self)

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message alone: the fault is in the input, not in our code."""
        return [f"{type(self).__name__}: {self}"]


class IllegalAction(CluedoseError):
    """The rules do not allow this now. The game is unchanged."""


class NotesError(CluedoseError):
    """The notes cannot be read. `line` is the number of the line at fault."""

    def __init__(self, line: int, key: str, /, **slots: object) -> None:
        super().__init__("common.on_line", line=line, cause=Phrase(key, **slots))
        self.line = line


class Contradiction(CluedoseError):
    """No deal fits the notes. Its `lines` and `repairs` are worked out when asked for."""

    def __init__(
        self,
        find_lines: Callable[[], Iterable[int]],
        find_repairs: Callable[[set[int]], list[tuple[int, str]]],
        key: str,
        /,
        **slots: object,
    ) -> None:
        super().__init__(key, **slots)
        self._find_lines, self._find_repairs = find_lines, find_repairs

    @cached_property
    def lines(self) -> set[int]:
        """Lines that clash, of which none can be left out."""
        return set(self._find_lines())

    @cached_property
    def repairs(self) -> list[tuple[int, str]]:
        """Every (line, new text) that makes all fit by one change, likeliest first."""
        return self._find_repairs(self.lines)
