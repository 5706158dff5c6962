"""A bot on its way to another process, where it is made anew for every game."""

import inspect
import linecache
import random
import sys
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from operator import attrgetter
from types import ModuleType
from typing import Any

import cloudpickle
import numpy as np

from cluedose.bots.roster import bot
from cluedose.errors import CluedoseError


class Unfit(CluedoseError):
    """The code ran, but gave no bot that can be let in."""


@dataclass(frozen=True)
class Entrant:
    name: str
    packed: bytes | None = None  # None for a built-in bot
    built_in: str = ""

    def unpack(self) -> Any:
        """A copy of the class or the bot, as it was when the match began."""
        return type(bot(self.built_in)) if self.packed is None else cloudpickle.loads(self.packed)

    def seconds_to_unpack(self, patience: float) -> float:
        return 60  # a bot's imports may be slow

    def line(self, file: str, number: int) -> str:
        """A line of its code. Only the process that entered it knows a notebook's cells."""
        return linecache.getline(file, number)


def enter(given: object) -> Entrant:
    """From the name of a built-in bot, or a class or an object with `choose(view)`."""
    if isinstance(given, str):
        bot(given)
        return Entrant(given, built_in=given)
    if not callable(getattr(given, "choose", None)):
        raise CluedoseError("arena.not_a_bot", thing=repr(given)[:60])
    kind = given if isinstance(given, type) else type(given)
    name = getattr(given, "name", None)
    name = name if isinstance(name, str) and name.strip() else kind.__name__
    with suppress(Exception):
        return Entrant(name, _pack(given, _own_modules(kind)))
    try:  # its module holds something that cannot be copied, but the worker may import it
        return Entrant(name, _pack(given, []))
    except Exception as error:
        raise CluedoseError("arena.cannot_copy", bot=name, cause=error) from None


def made(unpacked: Any, seed: int) -> Any:
    """The bot itself. A class gets the seed if it asks for one."""
    if not isinstance(unpacked, type):
        return unpacked
    return unpacked(seed=seed) if "seed" in inspect.signature(unpacked).parameters else unpacked()


def _own_modules(kind: type) -> list[ModuleType]:
    """Copied rather than imported, so that their variables too begin afresh in every game."""
    not_own = {"cluedose", *sys.stdlib_module_names, *cloudpickle.list_registry_pickle_by_value()}
    names = {base.__module__ for base in kind.__mro__}.intersection(sys.modules)
    return [sys.modules[name] for name in names if not not_own & {name, name.split(".")[0]}]


def _pack(given: object, modules: list[ModuleType]) -> bytes:
    packed = BytesIO()
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Packer(packed).dump(given)
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return packed.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: object) -> Any:
        # After `from random import choice` a bot must use the worker's seeded generator,
        # not a copy of this process's unseeded one.
        generator = attrgetter("choice.__self__")
        for module in (random, np.random):
            if thing is generator(module):
                return generator, (module,)
        reduced = super().reducer_override(thing)
        if isinstance(reduced, tuple) and reduced[0].__name__.startswith("_make_skeleton"):
            # With an id, a class would be reused as the last game left it, or the pupil's altered.
            make, (*parts, _class_id, extra), *rest = reduced
            return make, (*parts, None, extra), *rest
        return reduced
