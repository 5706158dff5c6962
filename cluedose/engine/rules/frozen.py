"""A dict that cannot be changed, for what games share and what a view hands out."""

from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Frozen(dict[K, V]):
    """Unlike a MappingProxyType it can be copied, and so can a game or a view that holds one."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this belongs to the game and cannot be changed; dict(...) makes a copy")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Frozen, (dict(self),)
