"""The lessons as tests use them: read, run in this process, and pressed as a pupil would."""

import ast
import linecache
import re
from functools import cache
from html import unescape
from itertools import count

import ipywidgets

from cluedose.cli.notebooks import cells_of, in_language
from cluedose.lessons import case
from cluedose.lessons.questions.script import questions_in
from cluedose.widgets.parts import Panel

LESSONS = [name for name in in_language("en") if name[0].isdigit()]
_files = count()


def lesson(number):
    return LESSONS[number - 1]


def cell(path, name):
    (found,) = (cell for cell in cells_of(path) if cell["id"] == name)
    return found["source"]


def code_cells(path):
    return [cell for cell in cells_of(path) if cell["cell_type"] == "code"]


def is_exercise(cell):
    return "exercise" in cell["metadata"].get("tags", ())


def run(source, names):
    """Run a cell among the notebook's `names`, and return what it would show."""
    file = f"<cell {next(_files)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    names.setdefault("__name__", "__main__")
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


@cache
def names_in(path):
    """What a lesson's visible cells define. Its exercises are left out: nothing may need them."""
    names = {}
    for cell in code_cells(path):
        if not is_exercise(cell) and "jupyter" not in cell["metadata"]:
            run(cell["source"], names)
    return names


def questions(name):
    return questions_in(case(name))


def cases_in(path):
    """The names of the cases that a lesson asks about."""
    return re.findall(r'exercise\(case\("(.+?)"', "".join(c["source"] for c in code_cells(path)))


def on_show(widget):
    """The widget and those inside it, less the hidden ones."""
    if widget.layout.display != "none" and "cd-spare" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from on_show(child)


def buttons(screen):
    return [w for w in on_show(screen) if isinstance(w, ipywidgets.Button) and not w.disabled]


def press(screen, *labels):
    for label in labels:
        (button,) = (button for button in buttons(screen) if button.description == label)
        button.click()


def tap_box(screen, card, holder):
    screen._sheet._handle_custom_msg([card, holder], [])


def html_of(screen):
    return "".join(part.html for part in on_show(screen) if isinstance(part, Panel))


def words_of(screen):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html_of(screen))).split())
