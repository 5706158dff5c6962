"""Which lesson a handed-in notebook is, and what it asks that the lesson does not."""

import ast
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache

from cluedose.engine.notes.entries import Notes
from cluedose.lessons.course import Exercise, Lesson, lessons
from cluedose.lessons.questions.script import notes_in
from cluedose.notebook_files import Cell, cells_of, path_of
from cluedose.pupil_code.program import NOT_PYTHON, python_in
from cluedose.words import LANGUAGES

_ASKING = ("exercise", "practice", "check", "try_on")  # the calls that ask something of the pupil
ASKS = re.compile(rf"\b({'|'.join(_ASKING)})\(")


def notes_of(exercise: Exercise) -> Notes | None:
    """Return what the lesson hands to `check`."""
    return notes_in(exercise.source()) if exercise.source() else None


@cache
def _own_lines(lang: str) -> dict[Lesson, set[str]]:
    """Return the lines of each lesson's text and code that no other lesson has."""
    lines = {lesson: _lines(cells_of(path_of(lesson.file, lang))) for lesson in lessons()}
    count = Counter(line for own in lines.values() for line in own)
    return {lesson: {line for line in own if count[line] == 1} for lesson, own in lines.items()}


def lessons_in(cells: Sequence[Cell], saved: Container[str], file: str) -> list[Lesson]:
    """The lesson that a notebook is most like, and any other that it holds half of.

    The file's name counts only when nothing in it tells.
    """
    lines = _lines(cells)
    defined = set(re.findall(r"^(?:def|class) +(\w+)", "\n".join(lines), re.MULTILINE))
    checked = set(re.findall(r"""check\(["'](\w+)""", "\n".join(lines)))

    def likeness(lesson: Lesson) -> int:
        signs = max(len(lines & _own_lines(lang)[lesson]) for lang in LANGUAGES)
        for one in lesson.exercises:
            signs += any(name in saved for name in (*one.files, *one.screen_names))
            signs += one.work in defined or one.task in checked
        return signs

    if any("try_on(" in line for line in lines):  # A teacher's own may share a few lines with ours.
        return lessons_half_in(cells)
    best = max(lessons(), key=likeness)
    if not likeness(best):
        return [lesson for lesson in lessons() if lesson.file.partition(".")[0] in file][:1]
    others = lessons_half_in(cells)
    return [lesson for lesson in lessons() if lesson is best or lesson in others]


def lessons_half_in(cells: Sequence[Cell]) -> list[Lesson]:
    """Return the lessons of which a notebook holds more than half, in some language."""
    lines = _lines(cells)

    def holds_half(lesson: Lesson) -> bool:
        in_each_language = (_own_lines(lang)[lesson] for lang in LANGUAGES)
        return any(2 * len(lines & own) > len(own) for own in in_each_language)

    return list(filter(holds_half, lessons()))


def other_exercises(
    code: Sequence[str], exercises: Sequence[Exercise], cells_with_other_checks: Container[int]
) -> Iterator[tuple[int, str]]:
    """Yield the cell and the code of each call that asks something which is not in the lesson."""
    known = set()
    for one in exercises:
        if one.key:
            known.add(("try_on", ""))
        elif one.task:
            known.add(("check", one.task))
        elif one.practice:
            known.add(("practice", one.practice))
        else:
            known |= {("exercise", text) for text in (one.case, *map(one.source, LANGUAGES))}
    for cell, source in enumerate(code):
        try:
            nodes = (
                list(ast.walk(python_in(source))) if re.search("|".join(_ASKING), source) else []
            )
        except NOT_PYTHON:
            continue
        for node in nodes:
            match node:
                case ast.Call(ast.Name(function) | ast.Attribute(attr=function)) if (
                    function in _ASKING
                ):
                    is_other_check = function == "check" and cell in cells_with_other_checks
                    is_own_function = any(f"def {function}(" in other for other in code)
                    asked = "" if function == "try_on" else _first_text(node)
                    is_unknown = (function, asked) not in known
                    if is_other_check or (is_unknown and not is_own_function):
                        yield cell, source.split("\n")[node.lineno - 1].strip()


def _first_text(tree: ast.AST) -> str:
    texts = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return str(min(texts, key=lambda n: (n.lineno, n.col_offset)).value) if texts else ""


def _lines(cells: Sequence[Cell]) -> set[str]:
    """Short lines, such as `return None`, stand in anybody's notebook."""
    lines = (line.strip() for cell in cells for line in cell["source"].splitlines())
    return {line for line in lines if len(line) >= 12 and not line.startswith(("import", "from"))}
