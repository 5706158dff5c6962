"""What there is to mark, as the packaged lessons ask it, and which lesson a notebook is."""

import ast
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cluedose.engine.notes.entries import Notes
from cluedose.lessons.questions.base import Question
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.questions.script import notes_in, questions_in
from cluedose.lessons.session import file_name
from cluedose.notebook_files import Cell, cells_of, in_language, path_of
from cluedose.pupil_code.program import NOT_PYTHON, python_in
from cluedose.words import LANGUAGES

# The parameters of each call that asks something of the pupil.
_ASKING = {"exercise": ["notes"], "practice": ["part"], "check": ["name", "work", "notes"]}


@dataclass(frozen=True)
class Call:
    """One such call in a cell that is tagged `exercise`."""

    cell: str  # its id
    heading: str  # such as "Exercise 2: Write a pass"
    function: str
    text: str  # the notes, or the part of the practice game
    task: str = ""
    work: str = ""  # the name of what is handed to `check`
    named: str = ""  # the first text in the call: its case, its part or its task


@dataclass(frozen=True)
class Assignment:
    name: str  # such as "5-pass"
    label: str  # such as "5.2", or "5+" for the quick ones
    calls: tuple[Call, ...]  # in each language

    def call(self, lang: str) -> Call:
        return self.calls[LANGUAGES.index(lang)]

    @property
    def is_code(self) -> bool:
        return self.calls[0].function == "check"

    def title(self, lang: str) -> str:
        return self.call(lang).heading.split(": ", 1)[-1]

    def notes(self) -> list[Notes | None]:
        """What the lesson hands to `check`, in each language."""
        return [notes_in(call.text) if call.text else None for call in self.calls]

    def saved_as(self) -> dict[str, Call]:
        """The names that its answers have in a notebook."""
        return {
            file_name("practice " * (call.function == "practice") + call.text): call
            for call in self.calls
        }


def questions_of(call: Call) -> Sequence[Question]:
    return scenes_of(call.text) if call.function == "practice" else questions_in(call.text)


@dataclass(frozen=True)
class Lesson:
    number: int
    file: str
    assignments: tuple[Assignment, ...]
    lines: frozenset[str]  # of its text and code in any language, that no other lesson has


@cache
def lessons() -> tuple[Lesson, ...]:
    books = {
        file: [cells_of(path_of(file, lang)) for lang in LANGUAGES]
        for file in in_language(LANGUAGES[0])
        if file[0].isdigit()
    }
    lines = {file: set().union(*map(_lines, twins)) for file, twins in books.items()}
    count = Counter(line for own in lines.values() for line in own)
    found = []
    for file, twins in books.items():
        number = int(file.partition("-")[0])
        own = frozenset(line for line in lines[file] if count[line] == 1)
        found.append(Lesson(number, file, tuple(_assignments(number, twins)), own))
    return tuple(found)


def lessons_in(cells: Sequence[Cell], saved: Container[str], file: str) -> list[Lesson]:
    """The lesson that a notebook is most like, and any other that it holds half of.

    The file's name counts only when nothing in it tells.
    """
    lines = _lines(cells)
    defined = set(re.findall(r"^(?:def|class) +(\w+)", "\n".join(lines), re.MULTILINE))

    checked = set(re.findall(r"""check\(["'](\w+)""", "\n".join(lines)))

    def likeness(lesson: Lesson) -> int:
        answered = (name in saved for one in lesson.assignments for name in one.saved_as())
        calls = (one.calls[0] for one in lesson.assignments)
        written = (call.work in defined or call.task in checked for call in calls)
        return len(lines & lesson.lines) + sum(answered) + sum(written)

    best = max(lessons(), key=likeness)
    if not likeness(best):
        return [lesson for lesson in lessons() if lesson.file.partition(".")[0] in file][:1]
    return [
        lesson
        for lesson in lessons()
        if lesson is best or 2 * len(lines & lesson.lines) * len(LANGUAGES) > len(lesson.lines)
    ]


def other_exercises(
    code: Sequence[str], assignments: Sequence[Assignment], cells_with_other_checks: Container[int]
) -> Iterator[tuple[int, str]]:
    """The cell and the code of each call that asks something which is not in the lesson."""
    known = {(call.function, call.named) for one in assignments for call in one.calls}
    known |= {(call.function, call.text) for one in assignments for call in one.calls}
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
                    is_unknown = (function, _first_text(node)) not in known
                    if is_other_check or (is_unknown and not is_own_function):
                        yield cell, source.split("\n")[node.lineno - 1].strip()


def _first_text(tree: ast.AST) -> str:
    texts = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    return str(min(texts, key=lambda n: (n.lineno, n.col_offset)).value) if texts else ""


def _lines(cells: Sequence[Cell]) -> set[str]:
    """Short lines, such as `return None`, stand in anybody's notebook."""
    lines = (line.strip() for cell in cells for line in cell["source"].splitlines())
    return {line for line in lines if len(line) >= 12 and not line.startswith(("import", "from"))}


def _assignments(lesson: int, twins: list[list[Cell]]) -> Iterator[Assignment]:
    seen: Counter[str] = Counter()

    def unique(word: str) -> str:
        seen[word] += 1
        return word if seen[word] == 1 else f"{word}-{seen[word]}"

    for calls in zip(*map(_calls, twins), strict=True):
        number = re.match(r"\w+ (\d+):", calls[0].heading)
        label = f"{lesson}.{number[1]}" if number else f"{lesson}+"
        yield Assignment(unique(f"{lesson}-{calls[0].cell}"), unique(label), calls)


def _calls(cells: list[Cell]) -> Iterator[Call]:
    heading, above = "", list[ast.stmt]()
    for cell in cells:
        if cell["cell_type"] != "code":
            heading = [heading, *re.findall(r"^## (.+)", cell["source"], re.MULTILINE)][-1]
            continue
        for statement in ast.parse(cell["source"]).body:
            match statement:
                case ast.Expr(ast.Call(ast.Name(function), in_order, named)) if (
                    function in _ASKING and "exercise" in cell["metadata"].get("tags", ())
                ):
                    given = dict(zip(_ASKING[function], in_order, strict=False))
                    given |= {str(keyword.arg): keyword.value for keyword in named}
                    work = ast.unparse(given.pop("work")) if "work" in given else ""
                    values = {key: _value(node, above) for key, node in given.items()}
                    text = values.get("notes", values.get("part", ""))
                    task = values.get("name", "")
                    yield Call(
                        cell["id"], heading, function, text, task, work, _first_text(statement)
                    )
            above.append(statement)


def _value(node: ast.expr, above: list[ast.stmt]) -> Any:
    """An expression in a packaged lesson. Of the code above it, only what it needs is run."""
    needed, wanted = [], _names(node, ast.Load)
    for statement in reversed(above):
        if defined := _defined(statement) & wanted:
            needed.append(statement)
            wanted = wanted - defined | _names(statement, ast.Load)
    names: dict[str, Any] = {}
    exec(compile(ast.Module(needed[::-1], []), "<lesson>", "exec"), names)
    return eval(compile(ast.Expression(node), "<lesson>", "eval"), names)


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Import(names) | ast.ImportFrom(names=names):
            return {alias.asname or alias.name for alias in names}
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Assign(targets):
            return {name for target in targets for name in _names(target, ast.Store)}
    return set()


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
