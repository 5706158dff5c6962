"""A handed-in script or notebook as an entrant. Its code runs only where the games are played."""

import ast
import marshal
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from types import ModuleType
from typing import Any

from cluedose.bots.simple import Bot
from cluedose.errors import CluedoseError
from cluedose.matches.entrants import Entrant, Unfit
from cluedose.matches.needed_code import CHAMPION, TopStatement, for_notebook, for_script
from cluedose.pupil_code.handed_in import SCRIPT, HandedIn, read_cells

_MODULE = "handed_in_bot"
_SECONDS_TO_IMPORT = 10
_MOST_CHARACTERS = 500_000


@dataclass(frozen=True, kw_only=True)
class FileEntrant(Entrant):
    """`packed` is its compiled code, which is run anew for every game."""

    path: str
    cells: tuple[str, ...]
    classes: tuple[str, ...]  # in the order that they are defined

    def unpack(self) -> Any:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)  # a dataclass looks itself up there
        module.__file__, names = self.path, vars(module)
        with _importing_from(os.path.dirname(self.path)), _base_class_kept():  # noqa: PTH120
            for code in marshal.loads(self.packed or b""):
                exec(code, names)
        if CHAMPION in names and not _is_bot(names[CHAMPION]):
            raise Unfit("tournament.champion_is_no_bot")
        for name in (CHAMPION, *reversed(self.classes)):
            if _is_bot(names.get(name)):
                return names[name]
        raise Unfit("tournament.no_bot")

    def seconds_to_unpack(self, patience: float) -> float:
        return max(patience, _SECONDS_TO_IMPORT)

    def line(self, file: str, number: int) -> str:
        for cell, source in enumerate(self.cells):
            if file == _file_name(cell):
                return "".join(source.split("\n")[number - 1 : number])
        return super().line(file, number)


def enter_file(one: HandedIn) -> FileEntrant:
    cells = [cell["source"] for cell in read_cells(one) if cell["cell_type"] == "code"]
    if sum(map(len, cells)) > _MOST_CHARACTERS:
        raise CluedoseError("tournament.long_code", most=_MOST_CHARACTERS)
    try:
        statements = for_script(cells[0]) if one.kind == SCRIPT else for_notebook(cells)
        codes = [_compiled(cells, *group) for group in groupby(statements, lambda s: s.cell)]
    except (ValueError, RuntimeError, MemoryError):  # zero bytes, or brackets or magics without end
        raise CluedoseError("tournament.not_python") from None
    classes = tuple(name for statement in statements for name in statement.classes)
    path, packed = str(one.path.resolve()), marshal.dumps(codes)
    return FileEntrant(one.name, packed, path=path, cells=tuple(cells), classes=classes)


def _compiled(cells: list[str], cell: int, statements: Iterator[TopStatement]) -> Any:
    body = []
    try:
        for statement in statements:
            if isinstance(statement.code, SyntaxError):
                raise statement.code
            body.append(statement.code)
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.Module(body, []), _file_name(cell), "exec", dont_inherit=True)
    except SyntaxError as error:
        line = error.lineno or 1
        code = "".join(cells[cell].split("\n")[line - 1 : line]).strip()[:200]
        raise CluedoseError("tournament.syntax", line=line, cause=error.msg, code=code) from None


def _file_name(cell: int) -> str:
    return f"<handed in, cell {cell + 1}>"


def _is_bot(thing: object) -> bool:
    return callable(getattr(thing, "choose", None))


@contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """A bot may import a file beside it, and must not get another pupil's of that name."""
    before, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.append(folder)
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        sys.path.remove(folder)
        for name in set(sys.modules) - before:
            inside = os.path.join(folder, name.partition(".")[0])  # noqa: PTH118
            if str(getattr(sys.modules[name], "__file__", "")).startswith(inside):
                del sys.modules[name]


@contextmanager
def _base_class_kept() -> Iterator[None]:
    """`Bot.show = ...` would change the habits of everybody's bots."""
    before = dict(vars(Bot))
    try:
        yield
    finally:
        changed = [key for key, value in vars(Bot).items() if value is not before.get(key)]
        for key in changed:
            setattr(Bot, key, before[key]) if key in before else delattr(Bot, key)
    if [key for key in changed if not key.startswith("__")]:
        raise Unfit("tournament.changes_bot")
