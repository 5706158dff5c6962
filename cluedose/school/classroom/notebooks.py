"""The notebooks that the classroom shows. Their cells come from the package, and nowhere else."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ipywidgets import Widget

from cluedose import notebook_files
from cluedose.lessons.course import lessons
from cluedose.school.front_end.cells import CodeCell, layout_of
from cluedose.words import LANGUAGES, catalogue, say

_ACTIVITIES = (
    "play.ipynb",
    "puzzles.ipynb",
    "notepad.ipynb",
    "maker.ipynb",
    "training.ipynb",
    "check-up-before.ipynb",
    "check-up-after.ipynb",
)


class ServedNotebook:
    def __init__(self, path: str) -> None:
        cells = notebook_files.cells_of(path)
        self.name = path.rpartition("/")[2].removesuffix(".ipynb")
        self.is_lesson = self.name[0].isdigit()
        self._code = [CodeCell(c["source"], path) for c in cells if c["cell_type"] == "code"]
        self.layout = layout_of(cells)

    def title(self, lang: str) -> str:
        if not self.is_lesson:
            return say(lang, f"classroom.{self.name}.title")
        return catalogue(lang, "notebooks")[f"{self.name}.title"]

    def outputs(self) -> list[Callable[[], Widget | str]]:
        """Return a function for each code cell of one page. They must be called in order."""
        names: dict[str, Any] = {}
        return [partial(cell.run, names) for cell in self._code]


@cache
def served() -> dict[str, ServedNotebook]:
    """Return each notebook that needs no typing of code, by its path."""
    names = [*(lesson.file for lesson in lessons() if not lesson.has_code), *sorted(_ACTIVITIES)]
    paths = [notebook_files.path_of(name, lang) for lang in LANGUAGES for name in names]
    return {path: ServedNotebook(path) for path in paths}
