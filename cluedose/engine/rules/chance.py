"""Seeded chance that gives the same numbers on every machine and Python version.

Saves and puzzle codes rest on these numbers, so they must never change.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_64_BITS = 2**64 - 1


class Chance:
    """SplitMix64, started from a hash of any numbers and words."""

    def __init__(self, *seed: int | str) -> None:
        text = "\n".join(map(str, seed)).encode("utf-8", "surrogatepass")
        self._state = int.from_bytes(sha256(text).digest()[:8], "big")

    def below(self, limit: int) -> int:
        """A whole number from 0 to limit - 1, each as likely, however large the limit is."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        bits = (limit - 1).bit_length()
        while True:
            value = 0
            for _ in range(0, bits, 64):
                value = value << 64 | self._next()
            value &= (1 << bits) - 1
            if value < limit:
                return value

    def share(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._next() >> 11) / 2**53

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile

    def _next(self) -> int:
        self._state = value = (self._state + 0x9E3779B97F4A7C15) & _64_BITS
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
        value = (value ^ value >> 27) * 0x94D049BB133111EB & _64_BITS
        return value ^ value >> 31
