"""The lessons as tests use them: read, run in this process, and pressed as a pupil would."""

import ast
import linecache
import re
from functools import cache
from itertools import count

from cluedose.lessons import case
from cluedose.lessons.course import lessons
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.session import ExerciseSession
from cluedose.notebook_files import cells_of, in_language
from cluedose.store.files import Store
from tests import user

LESSONS = [name for name in in_language("en") if name[0].isdigit()]
_files = count()


def lesson(number):
    (file,) = (name for name in LESSONS if name.startswith(f"0{number}-"))
    return file


def cell(path, name):
    (found,) = (cell for cell in cells_of(path) if cell["id"] == name)
    return found["source"]


def code_cells(path):
    return [cell for cell in cells_of(path) if cell["cell_type"] == "code"]


def is_exercise(cell):
    return "exercise" in cell["metadata"].get("tags", ())


def run(source, names, shown=True):
    """Run a cell among the notebook's `names`, and return what it would show."""
    file = f"<cell {next(_files)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    names.setdefault("__name__", "__main__")
    exec(compile(tree, file, "exec"), names)
    return shown and last and eval(compile(ast.Expression(last.value), file, "eval"), names)


@cache
def names_in(path):
    """What a lesson's visible cells define. Its exercises are left out: nothing may need them."""
    names = {}
    for cell in code_cells(path):
        if not is_exercise(cell) and "jupyter" not in cell["metadata"]:
            run(cell["source"], names, shown=False)
    return names


@cache
def solved_in(path):
    """What a lesson defines for a pupil who has written every function as the model has it."""
    (exercises,) = (one.exercises for one in lessons() if path.endswith(one.file))
    models = {one.cell: one.questions()[0].model() for one in exercises if one.task}
    names = {}
    for cell in code_cells(path):
        if cell["id"] in models or "jupyter" not in cell["metadata"]:
            run(models.get(cell["id"], cell["source"]), names, shown=False)
    return names


def questions(name):
    return questions_in(case(name))


def cases_in(path):
    """The names of the cases that a lesson asks about."""
    return re.findall(r'exercise\(case\("(.+?)"', "".join(c["source"] for c in code_cells(path)))


def press(screen, *labels):
    for label in labels:
        user.press(screen, label)


def tap_box(screen, card, holder):
    (sheet,) = (w for w in user.widgets(screen) if 'button class="cd-box' in getattr(w, "html", ""))
    user.send(sheet, [card, holder])


def session_of(asked, folder, source="test"):
    return ExerciseSession(asked, Store(folder), source)
