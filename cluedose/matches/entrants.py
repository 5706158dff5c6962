"""A bot on its way to another process, where it is made anew for every game."""

import linecache
import marshal
import random
import sys
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from operator import attrgetter
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from cluedose.bots.roster import bot
from cluedose.errors import CluedoseError
from cluedose.matches.seats import is_bot, name_of
from cluedose.pupil_code.calls import CodeFault
from cluedose.pupil_code.program import CompiledStatement, Program


@dataclass(frozen=True)
class Entrant:
    """A built-in bot, a `packed` class or object, or the `statements` that make one."""

    name: str
    built_in: str = ""
    packed: bytes = b""
    program: Program | None = None  # the file that it comes from; such a bot is confined
    statements: tuple[CompiledStatement, ...] = ()
    wanted: str = ""  # the name of its class, if that was given
    classes: tuple[str, ...] = ()  # those in the file, in the order that they are defined

    def line(self, fault: CodeFault) -> str:
        """The line of its code at fault. Only the process that entered it knows a notebook's."""
        if self.program:  # a confined bot may name any file, and gets none of them read
            return fault.code
        return fault.code or linecache.getline(fault.file, fault.line).strip()[:200]


def enter(given: object) -> Entrant:
    """From the name of a built-in bot, or a class or an object with `choose(view)`."""
    if isinstance(given, Entrant):
        return given
    if isinstance(given, str):
        bot(given)
        return Entrant(given, built_in=given)
    if not is_bot(given):
        raise CluedoseError("arena.not_a_bot", thing=repr(given)[:60])
    name, kind = name_of(given), given if isinstance(given, type) else type(given)
    with suppress(Exception):
        return Entrant(name, packed=_pack(given, _own_modules(kind)))
    try:  # its module holds something that cannot be copied, but the other process may import it
        return Entrant(name, packed=_pack(given, []))
    except Exception as error:
        raise CluedoseError("arena.cannot_copy", bot=name, cause=error) from None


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
        # After `from random import choice` a bot must use the other process's seeded generator,
        # not a copy of this process's unseeded one.
        generator = attrgetter("choice.__self__")
        for module in (random, np.random):
            if thing is generator(module):
                return generator, (module,)
        if isinstance(thing, CodeType):  # cloudpickle drops its file, and so a fault's line of code
            return marshal.loads, (marshal.dumps(thing),)
        reduced = super().reducer_override(thing)
        if isinstance(reduced, tuple) and reduced[0].__name__.startswith("_make_skeleton"):
            # With an id, a class would be reused as the last game left it, or the pupil's altered.
            make, (*parts, _class_id, extra), *rest = reduced
            return make, (*parts, None, extra), *rest
        return reduced
