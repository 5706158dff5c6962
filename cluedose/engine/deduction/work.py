"""Limits on work, so that no notes can keep a command or a screen busy for long.

Work is counted and not timed, so the same notes get the same answer on every computer. The unit is
one step of counting card by card. Everything else is priced in steps that take about as long.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from cluedose.errors import CluedoseError

STAGE = 3_000_000  # steps for one stage: the envelopes, a clash, its repairs, a proof or advice


class TooHard(CluedoseError):
    """The notes are past a work limit."""


class WorkLimit:
    """The steps that one stage has left.

    >>> work = WorkLimit(10)
    >>> work.spend(7)
    >>> work.left
    3
    """

    def __init__(self, steps: float = STAGE) -> None:
        self.left = steps

    @classmethod
    def unlimited(cls) -> "WorkLimit":
        return cls(inf)

    def spend(self, steps: int) -> None:
        """Pay in advance. What cannot be paid for raises TooHard, and costs nothing."""
        if steps > self.left:
            raise TooHard("counting.out_of_work")
        self.left -= steps

    @contextmanager
    def part(self, share: float) -> Iterator[None]:
        """Let a block spend no more than this share of what is left."""
        put_by = 0 if self.left == inf else int(self.left * (1 - share))
        self.left -= put_by
        try:
            yield
        finally:
            self.left += put_by
