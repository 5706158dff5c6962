"""A puzzle on squared paper, filled in by a function of the pupil's. A tap hides a clue."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.lessons.questions.pupil_code import Stop, WorkOnScreen, given, why_not_shown
from cluedose.lessons.solver_calls import as_defined_now
from cluedose.lessons.views import block_edges, paragraphs
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pupil_code.calls import CodeFault
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase

LARGEST_GRID = 12

GridSquare = tuple[int, int]  # its row and its column, counted from 1


def squares_in(puzzle: str) -> dict[GridSquare, int | None]:
    """Read rows of digits, with a dot for each square that has none.

    >>> squares_in("1 .")
    {(1, 1): 1, (1, 2): None}
    """
    rows = ["".join(line.split()) for line in puzzle.splitlines() if line.strip()]
    is_readable = all(re.fullmatch(f"[0-9.]{{1,{LARGEST_GRID}}}", row) for row in rows)
    if not is_readable or len(set(map(len, rows))) != 1 or len(rows) > LARGEST_GRID:
        raise CluedoseError("reasoner.grid.unreadable", most=LARGEST_GRID)
    return {
        (row, column): None if sign == "." else int(sign)
        for row, signs in enumerate(rows, 1)
        for column, sign in enumerate(signs, 1)
    }


class GridScreen(Screen):
    def __init__(
        self,
        surroundings: Surroundings,
        puzzle: str,
        fill: Callable[..., Any] | None,
        block: int,
        lang: str,
    ) -> None:
        self._squares = squares_in(puzzle)
        name = f"grid {getattr(fill, '__name__', '')} {puzzle}"
        super().__init__(surroundings, name, lang, "cd-lesson")
        self._fill, self._block = fill, block
        self._hidden: set[GridSquare] = set()
        self._filled: Mapping[Any, Any] = {}
        self._told = Html()
        self._grid, self._answer = self.panel("cd-repeat"), Panel("cd-grow cd-live")
        self._ask_the_function()
        self._open(box("cd-row cd-puzzle-row", self._grid, self._answer))

    def _switch(self, square: GridSquare) -> None:
        self._hidden ^= {square}
        self._ask_the_function()

    def _ask_the_function(self) -> None:
        if self._fill is None:
            return
        fill = as_defined_now(self._fill)
        work = WorkOnScreen(fill, self.lang)
        shown = self._squares | dict.fromkeys(self._hidden)
        try:
            self._filled = given(work.run(lambda _: fill(shown)), Mapping, "a_dict")
            if repr(...) in work.printed.tail:
                raise Stop("unfinished", None)
            printed = paragraphs(work.printed.lines().splitlines(), self.lang, "cd-verdict")
            self._told = printed + paragraphs([Phrase("reasoner.grid.how")], self.lang)
        except (CodeFault, Stop) as trouble:
            self._filled, self._told = {}, paragraphs([why_not_shown(trouble)], self.lang)

    def _paint(self) -> None:
        rows: dict[int, list[Html]] = {}
        for row, column in self._squares:
            edges = block_edges(row - 1, column - 1, self._block)
            rows.setdefault(row, []).append(tag("td", self._square_html((row, column)), edges))
        table = join(tag("tr", join(squares)) for squares in rows.values())
        self._grid.show(tag("table", table, "cd-figures cd-squares"))
        self._answer.show(self._told)

    def _square_html(self, square: GridSquare) -> Html:
        clue, filled = self._squares[square], str(self._filled.get(square, ""))[:4]
        if clue is None:
            return tag("i", text(filled))
        if self._fill is None:
            return tag("b", text(clue))
        is_hidden = square in self._hidden
        key = "reasoner.grid.put_back" if is_hidden else "reasoner.grid.hide"
        label = self.say(key, digit=clue, row=square[0], column=square[1])
        inner = tag("i", text(filled)) if is_hidden else tag("b", text(clue))
        css = "jupyter-button cd-hidden-clue" if is_hidden else "jupyter-button"
        return button(inner, square, partial(self._switch, square), css, aria_label=label)
