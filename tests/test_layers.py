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
LAYERS = ["words", "errors", "store", "stories", "engine", "reports", "notebook_files", "bots"]
LAYERS += ["pupil_code"]
LAYERS += [
    "matches",
    "pictures",
    "widgets",
    *ACTIVITIES,
    "training",
    "paper",
    "maker",
    "screens",
    "school",
    "cli",
]
FIRST_USER = {"matplotlib": "pictures", "ipywidgets": "widgets", "anywidget": "widgets"}
SHOWS_ITSELF = {"_repr_html_", "draw", "plot"}
PUBLIC = {
    "cluedose": "Accuse Bot CluedoseError Contradiction End Explanation Game IllegalAction "
    "Knowledge Match Move NotesError Passage Roll Rules Show Suggest Tip Tournament View "
    "advise arena bot deduce envelopes_left tournament",
    "cluedose.pictures": "board",
    "cluedose.lessons": "bars case check deals engine_code exercise explore grid knobs my_code "
    "picture practice propagation race search_tree statements suppose try_on",
    "cluedose.screens": "check_up homework maker notepad play puzzles replay "
    "story training worksheets",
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


ENGINE_AT_WORK = """
import sys, cluedose
from pathlib import Path
package, touched = Path(cluedose.__file__).parent, []
def hear(event, details):
    if event == "open" and isinstance(details[0], str | Path):
        is_ours = Path(details[0]).is_relative_to(package)
        is_python = Path(details[0]).suffix in (".py", ".pyc") or ".pyc." in str(details[0])
        if not is_python and not (is_ours and "w" not in str(details[1])):
            touched.append(str(details[0]))
    elif event.startswith(("subprocess.", "socket.", "os.remove", "shutil.")):
        touched.append(event)
sys.addaudithook(hear)
game = cluedose.Game(["Ada", "Bo", "Cy"], 1)
while not game.over:
    game.play(cluedose.bot("logician").choose(game.view(game.to_act)))
cluedose.deduce(cluedose.Game.load(game.save()).view("Ada").notes()).explain("rope")
print(touched)
open(sys.executable, "rb")
print(len(touched))
"""


def test_the_engine_touches_no_files_but_the_packages_own():
    """The last two lines of the script show that a touched file would be noticed."""
    done = subprocess.run([sys.executable, "-c", ENGINE_AT_WORK], capture_output=True, text=True)
    assert done.stdout.split() == ["[]", "1"], done.stderr
    from_store = [name for name in imported_by("engine") if name.startswith("cluedose.store.")]
    assert {name.split(".")[2] for name in from_store} == {"formats", "decoding"}


@pytest.mark.parametrize("module", ["cluedose", *(f"cluedose.{a}.session" for a in ACTIVITIES)])
def test_neither_the_package_nor_a_session_loads_plots_or_widgets(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert module in loaded.split()
    assert not FIRST_USER.keys() & set(loaded.split())


def test_no_two_classes_share_a_name_and_no_two_functions_a_body():
    found = Counter()
    for file in (ROOT / "cluedose").rglob("*.py"):
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                found[node.name] += 1
            elif isinstance(node, ast.FunctionDef):
                body = node.body[1:] if ast.get_docstring(node) else node.body
                code = "\n".join(map(ast.unparse, body))
                if len(code) > 80:
                    found[code] += 1
    assert [name for name, count in found.items() if count > 1] == []


@pytest.mark.parametrize("module", PUBLIC)
def test_the_public_names_are_those_that_were_promised_and_each_is_in_the_docs(module):
    names = import_module(module).__all__
    assert sorted(names) == PUBLIC[module].split()
    assert [name for name in names if not callable(getattr(import_module(module), name))] == []
    reference = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    (row,) = re.findall(rf"^\| `{module}` \|(.*)", reference, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", row)) == sorted(names)


def test_a_lesson_without_code_loads_neither_the_bots_nor_the_arena():
    code = "import sys, cluedose.lessons as l; l.exercise(l.case('a pass')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "cluedose.lessons.exercise_screen" in loaded.split()
    unwanted = {"cloudpickle", "cluedose.bots", "cluedose.matches.match", "cluedose.pupil_code"}
    assert not unwanted & set(loaded.split())
