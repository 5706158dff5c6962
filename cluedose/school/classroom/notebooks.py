"""The notebooks that the classroom shows. Their cells come from the package, and nowhere else."""

import ast
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import mistune
from ipywidgets import Widget

from cluedose import notebook_files
from cluedose.errors import CluedoseError
from cluedose.words import say

_NO_CODE = re.compile(r"(\w\w/)?(play|puzzles|notepad|0[1-4]-.+)\.ipynb")


class CodeCell:
    """Some imports, and then an expression whose value is shown."""

    def __init__(self, source: str, path: str) -> None:
        self._path, self._is_shipped = path, source in notebook_files.shipped().code
        *first, last = ast.parse(source).body
        assert isinstance(last, ast.Expr), f"a cell of {path} shows nothing"
        self._first = compile(ast.Module(first, []), path, "exec")
        self._last = compile(ast.Expression(last.value), path, "eval")

    def run(self, names: dict[str, Any]) -> Widget | str:
        """A widget, or else HTML."""
        if not self._is_shipped:  # in a checkout, anybody may have changed the file
            raise CluedoseError("command.notebooks.not_shipped", name=self._path)
        exec(self._first, names)
        shown = eval(self._last, names)
        return shown if isinstance(shown, Widget) else shown._repr_html_()


class ServedNotebook:
    def __init__(self, path: str) -> None:
        cells = notebook_files.cells_of(path)
        self.name = path.rpartition("/")[2].removesuffix(".ipynb")
        self.is_lesson = self.name[0].isdigit()
        self._text = "\n".join(cell["source"] for cell in cells if cell["cell_type"] != "code")
        self._code = [CodeCell(c["source"], path) for c in cells if c["cell_type"] == "code"]
        # The text as HTML, with None where a code cell's screen or picture goes.
        self.layout = [
            None if c["cell_type"] == "code" else str(mistune.html(c["source"])) for c in cells
        ]

    def title(self, lang: str) -> str:
        if not self.is_lesson:
            return say(lang, f"classroom.{self.name}.title")
        heading = re.search(r"^# (?:\w* ?\d+\W+)?(.+)", self._text, re.M)  # less "Lesson 1:"
        return heading[1] if heading else self.name

    def outputs(self) -> list[Callable[[], Widget | str]]:
        """What makes each code cell's output, for one page. They must be called in order."""
        names: dict[str, Any] = {}
        return [partial(cell.run, names) for cell in self._code]


@cache
def served() -> dict[str, ServedNotebook]:
    """Each notebook that needs no typing of code, by its path."""
    return {
        path: ServedNotebook(path) for path in filter(_NO_CODE.match, notebook_files.packaged())
    }
