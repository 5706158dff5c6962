"""A folder of handed-in work, as a teacher really has it."""

import ast
import json
import os
import subprocess
import sys

import pytest

from cluedose.errors import CluedoseError
from cluedose.matches.child_process import end_group
from cluedose.pupil_code.handed_in import NOTEBOOK, SCRIPT, files_in, python_in, read_cells

BOTH = (SCRIPT, NOTEBOOK)


def folder_of(folder, *names, data=b"x = 1"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def test_files_are_named_by_stem_and_by_more_only_where_two_share_one(tmp_path):
    seen = ["Ada/bot.ipynb", "Bo/bot.ipynb", "cy.py", "cy.ipynb", "late/Di.B.PY", "ed.ipynb.json"]
    unseen = [".ipynb_checkpoints/cy-checkpoint.ipynb", "__MACOSX/cy.py", "._cy.py", "env/x.py"]
    folder_of(tmp_path, *seen, *unseen, "env/pyvenv.cfg", "A\u030asa\n.py", "fia.pdf")
    (tmp_path / "loop").symlink_to(tmp_path)
    found, others = files_in(tmp_path, BOTH, 7)
    names = ["Ada/bot", "Bo/bot", "cy.ipynb", "cy.py", "ed", "Di.B", "Åsa\ufffd"]
    assert ([one.name for one in found], others) == (names, ["fia.pdf"])


@pytest.mark.parametrize(
    ("names", "message"),
    [([], "not a folder"), (["a.zip"], "Unpack"), (["a.py", "b.py", "c.py"], "the limit is 2")],
)
def test_a_folder_that_cannot_be_used_is_refused(tmp_path, names, message):
    with pytest.raises(CluedoseError, match=message):
        files_in(folder_of(tmp_path / "class", *names), BOTH, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_read_the_same_however_they_were_saved(tmp_path, encoding):
    lines = ["# Åsa\r\n", "x = 1"]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": lines}]}, ensure_ascii=False)
    folder_of(tmp_path, "a.py", data="".join(lines).encode(encoding))
    folder_of(tmp_path, "b.ipynb", data=notebook.encode(encoding))
    cells = [{"cell_type": "code", "metadata": {}, "source": "# Åsa\nx = 1"}]
    assert [read_cells(one) for one in files_in(tmp_path, BOTH, 2)[0]] == [cells, cells]


@pytest.mark.parametrize("data", [b"", b'{"cells": [', b"[]", b'{"cells": [1]}', b"<html>\x81"])
def test_a_broken_notebook_is_named(tmp_path, data):
    [one], _ = files_in(folder_of(tmp_path, "bo.ipynb", data=data), BOTH, 1)
    with pytest.raises(CluedoseError, match=r"bo\.ipynb is (empty|not a whole notebook)"):
        read_cells(one)


@pytest.mark.parametrize(
    "cell",
    [
        "%pip install x\n!echo it's\nn = 7\nBot?\n?Bot",
        "\n%%time\nn = 7",
        "%%writefile ada.py\n\nn = 7",
        "!ls\nif True:\n    %time n = 7",
        "!ls\nn = 1\nn = %time 3 + 4",
        '!ls\n\nn = len("""\n!hello""")',
        "!ls\nsize = 8\nn = (15\n%size)",
        "\n  if True:\n      n = 7\n  n += 0",
        "get_ipython().run_line_magic('matplotlib', 'inline')\n\nn = 7",
    ],
)
def test_what_only_jupyter_understands_is_passed_over_and_the_lines_keep_their_numbers(cell):
    tree, names = python_in(cell), {}
    exec(compile(tree, "cell", "exec"), names)
    assert names["n"] == 7
    assert 3 in (node.lineno for node in ast.walk(tree) if getattr(node, "id", "") == "n")


def test_broken_python_stays_broken_beside_a_magic():
    with pytest.raises(SyntaxError) as error:
        python_in("%%time\n!ls\nclass Champion(Bot)\n    pass")
    assert error.value.lineno == 3


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_is_ended_with_those_that_it_started():
    code = "import os, time; os.fork() and os._exit(0); print(flush=True); time.sleep(60)"
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        end_group(process)
        assert process.communicate(timeout=20)[0] == b""  # nobody holds the pipe any longer
