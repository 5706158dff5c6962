"""What was shipped is known apart from the notebooks' folder, and old copies are updated."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cluedose import notebook_files
from cluedose.cli import lab, notebooks
from cluedose.cli.main import main

RELEASED_START = Path(__file__).parent / "samples/start-483c220.ipynb"
ANSWERED = Path(__file__).parent / "samples/lesson-2-answers-v2.ipynb"


def edit(file, change):
    notebook = json.loads(file.read_bytes())
    change(notebook["cells"])
    file.write_text(json.dumps(notebook), encoding="utf-8")


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_the_committed_notebooks_are_those_that_the_sources_give():
    built = {name: notebook_files.original(name) for name in notebook_files.packaged()}
    stale = [name for name in built if (notebook_files.BUILT / name).read_bytes() != built[name]]
    assert [*stale, *notebook_files.unrecorded()] == [], "run python -m cluedose.notebook_files"


def test_building_writes_over_nobodys_work(tmp_path, monkeypatch):
    monkeypatch.setattr(notebook_files, "BUILT", tmp_path)
    monkeypatch.setattr(
        notebook_files, "RECORD", shutil.copy(notebook_files.RECORD, tmp_path / "r")
    )
    shutil.copy(RELEASED_START, tmp_path / "start.ipynb")
    shutil.copy(ANSWERED, answered := tmp_path / "02-crossing-out.ipynb")
    assert notebook_files.build() == [answered]
    assert answered.read_bytes() == ANSWERED.read_bytes()
    assert (tmp_path / "start.ipynb").read_bytes() == notebook_files.original("start.ipynb")


def test_a_checkout_is_played_in_copies_and_the_work_in_it_comes_along_once(tmp_path, monkeypatch):
    checkout, folder = tmp_path / "notebooks", tmp_path / "Cluedose"
    for place in (checkout, folder):
        notebooks.copy_to(place)
        edit(
            place / "06-good-questions.ipynb",
            lambda cells, text=place.name: cells[0].update(source=text),
        )
    edit(checkout / "sv/05-possible-worlds.ipynb", lambda cells: cells[0].update(source="mine"))
    shutil.copy(ANSWERED, checkout / "02-crossing-out.ipynb")
    (checkout / "my_bot.py").write_text("pass")
    monkeypatch.setattr(notebook_files, "BUILT", checkout)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    written, own = contents(checkout), (folder / "06-good-questions.ipynb").read_bytes()

    assert lab._notebook_folder(None, "en") == folder.resolve()
    now = contents(folder)
    for name in ("sv/05-possible-worlds.ipynb", "my_bot.py"):
        assert now[name] == written[name]
    (beside,) = folder.glob("06-good-questions-*.ipynb")
    assert beside.read_bytes() == written["06-good-questions.ipynb"]
    assert now["06-good-questions.ipynb"] == own and ANSWERED.read_bytes() in now.values()

    (folder / "my_bot.py").write_text("better")
    now = contents(folder)
    lab._notebook_folder(None, "en")
    assert (contents(folder), contents(checkout)) == (now, written)


def test_what_is_done_in_a_checkouts_folder_changes_nothing_that_is_handed_out(tmp_path):
    root = Path(notebook_files.__file__).parents[1]
    for name in ("cluedose", "notebooks"):
        shutil.copytree(root / name, tmp_path / name)
    shutil.copy(root / "pyproject.toml", tmp_path)
    tried = tmp_path / "notebooks"
    edit(tried / "05-possible-worlds.ipynb", lambda cells: cells[-2].update(source="my solution"))
    (tried / "06-good-questions.ipynb").write_text("{")
    shutil.copy(tried / "play.ipynb", tried / "01-handed-in.ipynb")

    def run(*words):
        return subprocess.check_output([sys.executable, "-m", "cluedose", *words], cwd=tmp_path)

    run("notebooks", "out")
    shipped = {name: notebook_files.original(name) for name in notebook_files.packaged()}
    assert contents(tmp_path / "out") == shipped
    (tmp_path / "class").mkdir()
    shutil.copy(root / "tests/samples/lesson-6-483c220.ipynb", tmp_path / "class")
    (pupil,) = json.loads(run("mark", "class", "--json"))["pupils"]
    assert [one["name"] for one in pupil["exercises"] if one["passed"]] == ["6-worst"]


@pytest.fixture
def folder(tmp_path):
    notebooks.copy_to(tmp_path)
    shutil.copy(RELEASED_START, tmp_path / "start.ipynb")
    return tmp_path


def test_untouched_copies_are_replaced_and_kept_and_changed_ones_are_left(folder, capsys):
    def as_stray_keys_left_it(cells):
        cells[:] = [cells[0] | {"source": ""}, cells[0] | {"cell_type": "markdown"}]

    edit(folder / "play.ipynb", as_stray_keys_left_it)
    edit(folder / "notepad.ipynb", lambda cells: cells[0].update(execution_count=1))
    edit(folder / "05-possible-worlds.ipynb", lambda cells: cells[-1].update(source="My notes"))
    (folder / "puzzles.ipynb").write_text("[1]")
    before = contents(folder)
    assert main(["notebooks", str(folder)]) == 0
    assert contents(folder) == before

    capsys.readouterr()
    assert main(["notebooks", str(folder), "--update"]) == 0
    [backup] = (folder / "backup").iterdir()
    replaced = ("play.ipynb", "start.ipynb")
    assert contents(backup) == {name: before[name] for name in replaced}
    for name, was in before.items():
        now = notebook_files.original(name) if name in replaced else was
        assert (folder / name).read_bytes() == now
    _, new, left = capsys.readouterr().out.splitlines()
    assert "play.ipynb and start.ipynb" in new and str(backup) in new
    assert "05-possible-worlds.ipynb and puzzles.ipynb" in left

    after = contents(folder)
    notebooks.update(folder, "en")
    assert contents(folder) == after


def test_a_copy_that_cannot_be_backed_up_stays(folder, capsys):
    (folder / "backup").write_text("mine")
    notebooks.update(folder, "en")
    assert (folder / "start.ipynb").read_bytes() == RELEASED_START.read_bytes()
    assert "start.ipynb could not be replaced" in capsys.readouterr().out
