"""The pupils' copy of a teacher's notebook: her exercises, without her solutions or answers."""

import ast
import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.course import lessons
from cluedose.lessons.questions.solver_tasks import HandSizes
from cluedose.notebook_files import cells_of, notebook_of, path_of, shipped
from cluedose.pupil_code.handed_in import Cell, code_in
from cluedose.school.marking.assignment import (
    Assignment,
    OwnAsking,
    in_cell,
    names_set_by,
    statements_in,
)
from cluedose.words import ENGLISH, LANGUAGES, Listing, Phrase

MOST_KEY_CHARACTERS = 50_000
_TEACHERS_TAGS = ("teacher", "solution")
_MARKER = re.compile(r"^([ \t]*)#+ *(BEGIN|END) SOLUTION\b.*", re.IGNORECASE | re.MULTILINE)


class CellStatement(NamedTuple):
    cell: int
    tree: ast.stmt


class PupilsNotebook:
    """`data` is the file. `notes` tell the teacher what was taken out, and what was left in."""

    def __init__(self, assignment: Assignment) -> None:
        self.notes: list[Phrase] = []
        self._cells, self._file = assignment.cells, assignment.lesson.file
        self._statements = [CellStatement(*one) for one in statements_in(self._cells)]
        self._new: dict[CellStatement, str] = {}  # An empty text removes the statement.
        for asked in assignment.asked:
            with in_cell(self._file, self._cells, asked.call.cell, asked.call.line):
                if asked.call.work:
                    self._take_out_solution(asked)
                if asked.pupils_key:
                    self._put_in_key(asked)
        self._take_out_helpers()
        with_notes = {one.call.cell for one in assignment.asked if not one.call.work}
        cells = [self._pupils_cell(n, n in with_notes) for n in range(len(self._cells))]
        self.data = notebook_of([cell for cell in cells if cell])
        self.notes.sort(key=lambda note: int(str(note.slots["cell"])))

    def _take_out_solution(self, asked: OwnAsking) -> None:
        name, cell = asked.call.work, asked.call.cell
        if not any(name in names_set_by(one.tree) for one in self._statements):
            raise CluedoseError("assignment.not_defined_here", name=name)
        ours = _shipped_definitions(asked, self._cells[cell])
        for one in self._statements:
            wanted = {name, *ours} if one.cell == cell else {name}
            if isinstance(one.tree, ast.Assert) and name in _names_used_by([one.tree]):
                self._new[one] = ""
            elif (found := wanted & names_set_by(one.tree)) and one not in self._new:
                own = min(found)
                if not _MARKER.search(self._text_of(one)):
                    self._new[one] = ours.get(own) or _stub(one.tree, own, asked.call.task)
                    if self._new[one] != self._text_of(one):
                        self._note("solution", one.cell, names=own)

    def _put_in_key(self, asked: OwnAsking) -> None:
        in_its_cell = (one for one in self._statements if one.cell == asked.call.cell)
        one = next(one for one in in_its_cell if asked.call.line <= (one.tree.end_lineno or 0))
        tree = deepcopy(one.tree)
        call = tree.value if isinstance(tree, ast.Expr | ast.Assign) else None
        if not (isinstance(call, ast.Call) and ast.unparse(call.func).endswith("try_on")):
            raise CluedoseError("assignment.own_line")
        if len(asked.pupils_key) > MOST_KEY_CHARACTERS:
            raise CluedoseError("assignment.key.too_large")
        call.args = [ast.Name(asked.call.work)]
        call.keywords = [ast.keyword("key", ast.Constant(asked.pupils_key))]
        if asked.call.lang != ENGLISH:
            call.keywords.insert(0, ast.keyword("lang", ast.Constant(asked.call.lang)))
        self._new[one] = ast.unparse(tree)

    def _take_out_helpers(self) -> None:
        """What only a solution uses goes too, if it is in the solution's cell. Others are named."""
        exercise_cells = {one.cell for one in self._new}
        while helpers := [one for one in self._helpers() if one.cell in exercise_cells]:
            for one in helpers:
                self._new[one] = ""
                self._note("helper", one.cell, names=Listing(sorted(names_set_by(one.tree))))
        for one in self._helpers():
            cell = self._cells[one.cell]
            is_hers = cell["source"] not in shipped().code
            if is_hers and not (_is_teachers(cell) or _MARKER.search(cell["source"])):
                self._note("left_in", one.cell, names=Listing(sorted(names_set_by(one.tree))))

    def _helpers(self) -> Iterator[CellStatement]:
        """Yield the definitions that were used by what is taken out, and by nothing that stays."""
        kept = [one for one in self._statements if one not in self._new]
        texts = (cell["source"] for cell in self._cells if cell["cell_type"] == "markdown")
        in_prose = re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", "\n".join(texts))))
        were_used = _names_used_by(one.tree for one in self._new)
        needed = {*in_prose, *_names_used_by(map(ast.parse, self._new.values()))}
        for one in kept:
            needed |= _names_used_by([one.tree]) - names_set_by(one.tree)
        for one in kept:
            names = names_set_by(one.tree)
            if names & were_used and not names & needed and not _MARKER.search(self._text_of(one)):
                yield one

    def _lines_of(self, one: CellStatement) -> slice:
        """Return its lines, with its decorators and the comments that end its body."""
        lines = self._cells[one.cell]["source"].split("\n")
        first = min(node.lineno for node in [one.tree, *getattr(one.tree, "decorator_list", [])])
        last = one.tree.end_lineno or first
        for number, line in enumerate(lines[last:], last + 1):
            if re.match(r"[ \t]+#", line):
                last = number
            elif line.strip():
                break
        return slice(first - 1, last)

    def _text_of(self, one: CellStatement) -> str:
        return "\n".join(self._cells[one.cell]["source"].split("\n")[self._lines_of(one)])

    def _pupils_cell(self, number: int, asks_from_notes: bool) -> Cell | None:
        cell = self._cells[number]
        if _is_teachers(cell):
            self._note("cell", number)
            return None
        lines = cell["source"].split("\n")
        own = [one for one in self._statements if one.cell == number]
        changed = [one for one in own if one in self._new]
        for one in reversed(changed):
            lines[self._lines_of(one)] = self._new[one].splitlines()
        source = "\n".join(lines)
        if changed:
            source = re.sub(r"\n{4,}", "\n\n\n", source).strip("\n")
        if marker := _MARKER.search(cell["source"]):
            line = cell["source"].count("\n", 0, marker.start()) + 1
            with in_cell(self._file, self._cells, number, line):
                source = _without_marked_parts(source, cell["cell_type"] == "code")
            self._note("marked", number)
        metadata = {key: value for key, value in cell["metadata"].items() if key != "execution"}
        if asks_from_notes and not changed:
            metadata["jupyter"] = {"source_hidden": True}
        copy = cell | {"source": source.splitlines(keepends=True), "metadata": metadata}
        if cell["cell_type"] == "code":
            copy |= {"outputs": [], "execution_count": None}
        return copy

    def _note(self, key: str, cell: int, **slots: object) -> None:
        self.notes.append(Phrase(f"assignment.taken.{key}", cell=cell + 1, **slots))


def _is_teachers(cell: Cell) -> bool:
    return any(tag in _TEACHERS_TAGS for tag in cell["metadata"].get("tags") or ())


def _names_used_by(trees: Iterable[ast.AST]) -> set[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _shipped_definitions(asked: OwnAsking, own_cell: Cell) -> dict[str, str]:
    """Return the unfinished code that our lesson has in this exercise's cell, by its names."""
    exercise, lang = asked.exercise, asked.call.lang
    for lesson in lessons():
        if lesson.name == exercise.lesson_name and own_cell.get("id") == exercise.cell:
            cells = cells_of(path_of(lesson.file, lang if lang in LANGUAGES else ENGLISH))
            cells = [cell for cell in cells if cell["id"] == exercise.cell]
            lines = code_in(cells)[0].split("\n")
            return {
                name: "\n".join(lines[tree.lineno - 1 : tree.end_lineno])
                for _, tree in statements_in(cells)
                for name in names_set_by(tree)
            }
    return {}


def _stub(tree: ast.stmt, name: str, task: str) -> str:
    """Return the definition with nothing but its first line and its docstring."""
    match deepcopy(tree):
        case ast.FunctionDef() | ast.ClassDef() as stub:
            docstring = stub.body[:1] if ast.get_docstring(stub) else []
            is_class = isinstance(stub, ast.ClassDef)
            stub.body = [*docstring, ast.Pass() if is_class else ast.Return(ast.Constant(...))]
            return ast.unparse(stub)
        case ast.Assign(value=ast.Lambda(args=arguments)):
            return f"def {name}({ast.unparse(arguments)}):\n    return ..."
    if task == HandSizes.name:
        return f'{name} = "..."'
    raise CluedoseError("assignment.not_defined_here", name=name)


def _without_marked_parts(source: str, is_code: bool) -> str:
    """Take out what stands between BEGIN SOLUTION and END SOLUTION, as nbgrader does."""
    markers = list(_MARKER.finditer(source))
    if [marker[2].upper() for marker in markers] != ["BEGIN", "END"] * (len(markers) // 2):
        raise CluedoseError("assignment.markers")
    for begin, end in reversed(list(zip(markers[::2], markers[1::2], strict=True))):
        indent, inside = begin[1], source[begin.end() : end.start()]
        if not (is_code and indent):
            gap = "..." if is_code else ""
        elif re.search(rf"(?m)^{indent}return\b", inside):
            gap = f"{indent}return ..."
        else:
            gap = f"{indent}raise NotImplementedError"
        source = source[: begin.start()] + gap + source[end.end() :]
    return source
