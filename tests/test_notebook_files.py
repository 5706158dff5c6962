"""What was shipped is known apart from the notebooks' folder, and old copies are updated."""

import json
import shutil
from pathlib import Path

import pytest

from cluedose import CluedoseError, notebook_files
from cluedose.cli import lab_extension, notebooks
from cluedose.cli.main import main
from cluedose.school.classroom.notebooks import ServedNotebook

RELEASED_START = Path(__file__).parent / "samples/start-483c220.ipynb"


def edit(file, change):
    notebook = json.loads(file.read_bytes())
    change(notebook["cells"])
    file.write_text(json.dumps(notebook), encoding="utf-8")


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_every_notebook_is_in_the_record():
    assert notebook_files.unrecorded() == [], "run python -m cluedose.notebook_files"


def test_what_is_put_into_a_checkouts_folder_is_not_taken_for_ours(tmp_path, monkeypatch):
    folder = shutil.copytree(notebook_files.PACKAGED, tmp_path / "notebooks")
    monkeypatch.setattr(notebook_files, "PACKAGED", folder)
    edit(folder / "play.ipynb", lambda cells: cells[0].update(source="stranger = True"))
    shutil.copy(folder / "play.ipynb", folder / "01-handed-in.ipynb")
    (folder / "puzzles.ipynb").write_text("{")
    lab_extension.write(tmp_path)
    written = (tmp_path / "cluedose/packaged.json").read_text(encoding="utf-8")
    assert "stranger" not in written and "handed-in" not in written
    originals = {found["path"]: found["cells"] for found in json.loads(written)["notebooks"]}
    assert originals["puzzles.ipynb"] is None
    assert originals["sv/play.ipynb"][0]["source"] in json.loads(written)["code"]
    edit(folder / "notepad.ipynb", lambda cells: cells[0].update(source="1 / 0"))
    with pytest.raises(CluedoseError, match="did not come with Cluedose"):
        ServedNotebook("notepad.ipynb").outputs()[0]()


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
        now = (notebook_files.PACKAGED / name).read_bytes() if name in replaced else was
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
