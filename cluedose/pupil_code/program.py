"""A handed-in file's code, compiled here and run elsewhere, a statement at a time."""

import __future__

import ast
import importlib
import linecache
import marshal
import re
import shutil
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import NamedTuple

from cluedose.errors import CluedoseError
from cluedose.pupil_code.calls import Kept

MOST_CHARACTERS = 500_000
# What Python raises for zero bytes, or for brackets or magics without end.
NOT_PYTHON = (SyntaxError, ValueError, RuntimeError, MemoryError)

_MAGIC_AROUND_PYTHON = re.compile(
    r"^([ \t]*(?:\w+ *= *)?)(?:%%(?:time|capture|prun|writefile.*\.py)\b.*|%time +)", re.MULTILINE
)
# As IPython writes one in Python, also in a notebook that is exported as a script.
_LINE_MAGIC = re.compile(r"^([ \t]*)get_ipython\(\)\.(run_line_magic|system)\(.*\)$", re.MULTILINE)
_COMPILING = RLock()


class CompiledStatement(NamedTuple):
    cell: int  # counted from 0
    line: int
    compiled: bytes


@dataclass(frozen=True)
class Program:
    file_name: str
    cells: tuple[str, ...]
    beside: Mapping[str, bytes]  # the files that it gets in its folder, by their paths there

    def __post_init__(self) -> None:
        if sum(map(len, self.cells)) > MOST_CHARACTERS:
            raise CluedoseError("handed_in.long_code", most=MOST_CHARACTERS)

    def line(self, cell: int, number: int) -> str:
        return "".join(self.cells[cell].split("\n")[number - 1 : number]).strip()[:200]


def cell_file(cell: int) -> str:
    """What a traceback calls a cell."""
    return f"<cell {cell + 1}>"


@contextmanager
def without_warnings() -> Iterator[None]:
    """Python's warnings about a pupil's code are not for the teacher's terminal."""
    with _COMPILING, warnings.catch_warnings(action="ignore"):
        yield


def python_in(source: str) -> ast.Module:
    """A cell or a script as Jupyter reads it, less its magics. The lines keep their numbers."""
    with without_warnings():
        with suppress(SyntaxError):
            return ast.parse(_LINE_MAGIC.sub(r"\1pass", source))
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        source = _MAGIC_AROUND_PYTHON.sub(r"\1", source)
        blank = source[: len(source) - len(source.lstrip())].count("\n")  # which IPython drops
        code = "\n" * blank + TransformerManager().transform_cell(source)
        return ast.parse(_LINE_MAGIC.sub(r"\1pass", code))


def compiled(cells: Sequence[str], cell: int, trees: Iterable[ast.stmt]) -> list[CompiledStatement]:
    """Each by itself, so that one that fails or is refused need cost no more."""
    is_postponed = any("from __future__ import annotations" in source for source in cells)
    flags = __future__.annotations.compiler_flag if is_postponed else 0
    statements = []
    with without_warnings():
        for tree in trees:
            code = compile(ast.Module([tree], []), cell_file(cell), "exec", flags, True)
            statements.append(CompiledStatement(cell, tree.lineno, marshal.dumps(code)))
    return statements


# These two are called where the pupil's code runs.


def open_program(kept: Kept, program: Program, module_name: str) -> None:
    """Make an empty module for the statements, and a folder with only the program's files."""
    if folder := kept.get("folder"):
        _clear(folder)
    module = sys.modules[module_name] = ModuleType(module_name)  # a dataclass looks itself up there
    kept["names"] = vars(module)
    module.__file__ = str(Path(kept.get("folder", ""), program.file_name))
    for path, data in program.beside.items():
        file = Path(kept["folder"], path)
        with suppress(OSError):  # a name that this system does not allow
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    if program.beside:
        importlib.invalidate_caches()
    for cell, source in enumerate(program.cells):
        linecache.cache[cell_file(cell)] = len(source), None, source.splitlines(True), ""


def _clear(folder: str) -> None:
    """Remove what an earlier game has left, and forget the modules that came from there."""
    paths = list(Path(folder).iterdir())
    modules = {path.stem for path in paths}
    for name in list(sys.modules) if paths else ():
        if name.partition(".")[0] in modules and _comes_from(folder, name):
            del sys.modules[name]
    for path in paths:
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _comes_from(folder: str, module: str) -> bool:
    return str(getattr(sys.modules[module], "__file__", "")).startswith(folder)


def run_statement(kept: Kept, statement: CompiledStatement) -> None:
    exec(marshal.loads(statement.compiled), kept["names"])
