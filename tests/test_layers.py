"""The direction of imports, and the names that programs may rely on."""

import ast
import re
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ACTIVITIES = ["game", "puzzles", "notepad", "lessons"]
LAYERS = ["words", "errors", "store", "engine", "reports", "notebook_files", "bots", "pupil_code"]
LAYERS += ["matches", "pictures", "widgets", *ACTIVITIES, "paper", "screens", "school", "cli"]
FIRST_USER = {"matplotlib": "pictures", "ipywidgets": "widgets", "anywidget": "widgets"}
SHOWS_ITSELF = {"_repr_html_", "draw", "plot"}
PUBLIC = {
    "cluedose": "Accuse Bot CluedoseError Contradiction End Explanation Game IllegalAction "
    "Knowledge Match Move NotesError Passage Roll Rules Show Suggest Tip Tournament View "
    "advise arena bot deduce envelopes_left tournament",
    "cluedose.pictures": "board",
    "cluedose.lessons": "bars case check deals exercise explore knobs picture practice "
    "propagation search_tree statements suppose",
    "cluedose.screens": "homework notepad play puzzles story worksheets",
}


def imports(node):
    """Every module that is imported when the code runs, except by an object that shows itself."""
    match node:
        case ast.FunctionDef(name=name) if name in SHOWS_ITSELF:
            return
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import(names=names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module=module, names=names):
            yield from (f"{module}.{alias.name}" for alias in names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child)


def imported_by(layer):
    files = [*(ROOT / "cluedose" / layer).rglob("*.py"), *(ROOT / "cluedose").glob(f"{layer}.py")]
    assert files
    return {name for file in files for name in imports(ast.parse(file.read_bytes()))}


def layer_of(name):
    package, _, rest = name.partition(".")
    return rest.partition(".")[0] if package == "cluedose" else FIRST_USER.get(package, LAYERS[0])


def test_every_module_is_in_a_layer():
    found = {path.stem for path in (ROOT / "cluedose").iterdir() if path.name[0] not in "_."}
    assert found == {*LAYERS, "py", "shipped", "notebooks"}  # py.typed and shipped.jsonl


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = {*LAYERS[: LAYERS.index(layer) + 1], "errors"}  # words refuses an unknown language
    if layer in ACTIVITIES:
        allowed -= set(ACTIVITIES) - {layer}
    if layer == "screens":
        allowed.add("school")  # It opens the homework's screen.
    assert {name for name in imported_by(layer) if layer_of(name) not in allowed} == set()


@pytest.mark.parametrize("part", ["engine/notes", "engine/deduction"])
def test_the_reasoner_knows_neither_the_board_nor_the_game(part):
    secret = re.compile(r"cluedose\.engine\.rules\.(board|maps|game|setup|saves|view)\b")
    assert not list(filter(secret.match, imported_by(part)))


def test_the_engine_touches_no_files():
    packages = {name.partition(".")[0] for name in imported_by("engine")}
    assert not packages & {"os", "pathlib", "shutil", "tempfile", "subprocess"}
    from_store = [name for name in imported_by("engine") if name.startswith("cluedose.store.")]
    assert {name.split(".")[2] for name in from_store} == {"formats"}


@pytest.mark.parametrize("module", ["cluedose", *(f"cluedose.{a}.session" for a in ACTIVITIES)])
def test_neither_the_package_nor_a_session_loads_plots_or_widgets(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert module in loaded.split()
    assert not FIRST_USER.keys() & set(loaded.split())


def test_no_two_classes_share_a_name():
    trees = (ast.parse(file.read_bytes()) for file in (ROOT / "cluedose").rglob("*.py"))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("module", PUBLIC)
def test_the_public_names_are_those_that_were_promised_and_each_is_in_the_docs(module):
    names = import_module(module).__all__
    assert sorted(names) == PUBLIC[module].split()
    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [name for name in names if not re.search(rf"`{name}[`(]", docs)] == []
