"""Values that go to a pupil's function and come back whole: with dicts, fractions and any nesting.

They travel as JSON, like the rougher ones of `pupil_code.calls`, so nothing is ever unpickled.

>>> from_exact(to_exact({"rope": (Fraction(1, 3), {2})}))
{'rope': (Fraction(1, 3), {2})}
>>> comparable([0.1 + 0.2, {2, 1}]) == comparable((Fraction(3, 10), {1, 2.0}))
True
"""

from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from itertools import count
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np

from cluedose.errors import CluedoseError
from cluedose.pupil_code.calls import Kept, OtherValue

MOST_PARTS, _DEEPEST, _MOST_BITS = 100_000, 30, 10_000
_COLLECTIONS: dict[str, Callable[[Any], object]] = {
    kind.__name__: kind for kind in (list, tuple, set, frozenset, dict)
}
# Numbers such as 1/1024 lie just where rounding could go either way. This moves them off it.
_OFF_THE_EDGE = 1.000_000_137_035_999


def to_exact(value: object) -> Any:
    """Return the value as JSON. Any iterator becomes a list, and any other object its `repr`."""
    parts = count(1)

    def written(part: Any, depth: int) -> Any:
        is_huge = isinstance(part, int) and part.bit_length() > _MOST_BITS
        if next(parts) > MOST_PARTS or depth > _DEEPEST or is_huge:
            raise CluedoseError("exercise.code.too_large")
        if isinstance(part, bool | np.bool_):
            return bool(part)
        if part is None or isinstance(part, str):
            return part
        if isinstance(part, Integral):
            return int(part)
        if isinstance(part, Fraction):
            return {"fraction": [written(number, depth) for number in part.as_integer_ratio()]}
        if isinstance(part, Real):
            return float(part)
        if part is ...:
            return {"dots": []}
        if not isinstance(part, Iterable) or isinstance(part, bytes):
            return {"other": repr(part)[:1000]}
        items = part.items() if isinstance(part, Mapping) else part
        return {_kind_of(part): [written(item, depth + 1) for item in items]}

    return written(value, 0)


def _kind_of(collection: object) -> str:
    kinds = {"dict": Mapping, "frozenset": frozenset, "set": Set, "tuple": tuple}
    return next((name for name, kind in kinds.items() if isinstance(collection, kind)), "list")


def from_exact(stored: Any) -> Any:
    """Return the value that `to_exact` was given. Other data raises one of `formats.DAMAGE`."""
    if not isinstance(stored, dict):
        return stored
    ((kind, content),) = stored.items()
    if kind == "dots":
        return ...
    if kind == "other":
        return OtherValue(str(content))
    items = [from_exact(item) for item in content]
    if kind == "fraction":
        return Fraction(int(items[0]), int(items[1]) or 1)
    return _COLLECTIONS[kind](items)


def call_exactly(kept: Kept, arguments: Any) -> Any:
    """Runs beside the work. Return what it returns, and the arguments as it has left them."""
    given = from_exact(arguments)
    return [to_exact(kept["work"](*given)), to_exact(given)]


def comparable(value: Any) -> str:
    """Return a text that is the same for answers that count as the same.

    A tuple counts as a list, and numbers that are not whole agree to nine digits.
    """
    if isinstance(value, Fraction):
        value = round(value) if abs(value) > 10**15 else float(value)
    if isinstance(value, float) and isfinite(value):
        is_whole = abs(value - round(value)) < 1e-12 * max(1, abs(value))
        return str(round(value)) if is_whole else f"{value * _OFF_THE_EDGE:.8e}"
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, dict):
        return "dict" + comparable(set(map(comparable, value.items())))
    if isinstance(value, Set):
        return "{" + ",".join(sorted(map(comparable, value))) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(comparable, value)) + "]"
    return repr(value)
