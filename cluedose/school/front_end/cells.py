"""A notebook that shows no code, as a page: its text is HTML, and each code cell fills a slot."""

import ast
from collections.abc import Iterable, Mapping
from typing import Any

from ipywidgets import Widget


class CodeCell:
    """Some imports, and then an expression whose value is shown."""

    def __init__(self, source: str, path: str) -> None:
        *first, last = ast.parse(source).body
        assert isinstance(last, ast.Expr), f"a cell of {path} shows nothing"
        self._first = compile(ast.Module(first, []), path, "exec")
        self._last = compile(ast.Expression(last.value), path, "eval")

    def run(self, names: dict[str, Any]) -> Widget | str:
        """Return what the cell shows: a widget, or else HTML."""
        exec(self._first, names)
        shown = eval(self._last, names)
        return shown if isinstance(shown, Widget) else shown._repr_html_()


def layout_of(cells: Iterable[Mapping[str, Any]]) -> list[str | None]:
    """Return the text as HTML, with None where a code cell's screen or picture goes."""
    import mistune  # The site's browser lacks it, and is given the HTML.

    return [None if c["cell_type"] == "code" else str(mistune.html(c["source"])) for c in cells]


def output_for(shown: Widget | str) -> dict[str, str]:
    """Return what page.js fills a slot from."""
    return {"html": shown} if isinstance(shown, str) else {"widget": shown.model_id}
