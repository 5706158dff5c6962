"""The two cells in docs/teachers/marking.md, from the teacher's source to nbgrader's grades."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from cluedose.words import say
from tests.test_docs import ROOT, blocks

RIGHT = 'return any(card in deal["Cy"] for card in ("red", "rope", "hall"))'
HANDED_IN = {"ada": RIGHT, "bo": 'return "red" in deal["Cy"]', "cy": "raise NotImplementedError()"}


@pytest.mark.nbgrader
def test_nbgrader_gives_the_points_for_right_work_only(tmp_path):
    command = Path(os.environ.get("CLUEDOSE_COMMAND", sys.executable)).with_name("nbgrader")

    def nbgrader(*words):
        own = {name: str(tmp_path / "jupyter") for name in ("JUPYTER_DATA_DIR", "IPYTHONDIR")}
        own["PATH"] = f"{command.parent}{os.pathsep}{os.environ['PATH']}"  # it calls alembic
        subprocess.run([command, *words], cwd=tmp_path, env=os.environ | own, check=True)

    def write(notebook, *folders):
        tmp_path.joinpath(*folders).mkdir(parents=True)
        nbformat.write(notebook, tmp_path.joinpath(*folders, "clues.ipynb"))

    def cell(code, **kind):
        shared = {"schema_version": 3, "task": False}
        return nbformat.v4.new_code_cell(code, metadata={"nbgrader": shared | kind})

    answer, test = (
        code for kind, _, code in blocks(ROOT / "docs/teachers/marking.md") if kind == "python"
    )
    cells = [
        cell(answer, grade_id="answer", solution=True, grade=False, locked=False),
        cell(test, grade_id="test", solution=False, grade=True, locked=True, points=2),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), "source", "one")
    nbgrader("generate_assignment", "one")
    for pupil, code in HANDED_IN.items():
        notebook = nbformat.read(tmp_path / "release/one/clues.ipynb", as_version=4)
        answer = notebook.cells[0]
        assert "raise NotImplementedError()" in answer.source
        answer.source = answer.source.replace("raise NotImplementedError()", code)
        write(notebook, "submitted", pupil, "one")
    nbgrader("autograde", "one", "--Execute.timeout=300")
    nbgrader("export")
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"ada": 2, "bo": 0, "cy": 0}
    graded = nbformat.read(tmp_path / "autograded/bo/one/clues.ipynb", as_version=4)
    assert say("en", "tasks.filter.drops") in graded.cells[1].outputs[0].evalue
