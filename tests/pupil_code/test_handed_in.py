"""Handed-in work, as a teacher really has it."""

import ast
import io
import json
import os
import zipfile

import pytest

from cluedose.errors import CluedoseError
from cluedose.pupil_code import handed_in
from cluedose.pupil_code.handed_in import NOTEBOOK, delivery_at, read_cells
from cluedose.pupil_code.program import python_in
from cluedose.pupil_code.pupil_names import newest, submissions, told_apart

BOOK = b'{"cells": []}'
L5 = "05-possible-worlds"


def folder_of(folder, *names, data=b"x = 1"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def opened(tmp_path, data):
    (tmp_path / "class.zip").write_bytes(data)
    return delivery_at(tmp_path / "class.zip")


def counted(delivery):
    found = told_apart(newest(submissions(delivery.work(99))))
    return {one.name: one.handed_in.file for one in found}


def test_litter_is_passed_over_and_files_of_one_name_are_told_apart(tmp_path):
    seen = ["7a/Bo.ipynb", "7b/Bo.ipynb", "cy.py", "cy.ipynb", "late/Di.B.PY", "ed.ipynb.json"]
    unseen = [".ipynb_checkpoints/cy-checkpoint.ipynb", "__MACOSX/cy.py", "._cy.py", "env/x.py"]
    folder_of(tmp_path, *seen, *unseen, "env/pyvenv.cfg", "A\u030asa\n.py", "fia.pdf")
    (tmp_path / "loop").symlink_to(tmp_path)
    names = ["7a/Bo", "7b/Bo", "cy.ipynb", "cy.py", "ed", "Di.B", "Åsa\ufffd"]
    assert list(counted(delivery_at(tmp_path))) == names


# For each pupil, the files from the oldest to the newest.
PLATFORMS = {
    "Moodle": {
        "Åsa Öberg": [f"Åsa Öberg_123_assignsubmission_file_/{L5}{n}.ipynb" for n in ("", " (1)")],
        "Bo Ek": ["Bo Ek_124_assignsubmission_file_mitt svar.ipynb"],
    },
    "Canvas": {
        "obergasa": [f"obergasa_12345_67890_{L5}.ipynb", f"obergasa_LATE_12345_67999_{L5}-1.ipynb"],
        "ekbo": ["ekbo_12346_67891_lesson.ipynb"],
    },
    "Google Classroom": {
        "Åsa Öberg": [f"Läxa/Åsa Öberg - {L5}.ipynb", f"Läxa/Åsa Öberg - {L5}(1).ipynb"],
        "Bo Ek": [f"Läxa/{L5} - Bo Ek.ipynb"],
    },
    "a title of the teacher's": {
        name: [f"{name} - Vecka 12.ipynb"] for name in ("Åsa", "Bo", "Cy")
    },
    "Teams": {
        "Åsa Öberg": [
            "7B/Working files/Åsa Öberg/Lektion 5/svar.ipynb",
            "7B/Submitted files/Åsa Öberg/Lektion 5/Version 2/svar.ipynb",
            "7B/Submitted files/Åsa Öberg/Lektion 5/Version 10/svar.ipynb",
        ],
        "Bo Ek": ["7B/Submitted files/Bo Ek/Lektion 5/Version 1/svar.ipynb"],
    },
    "a folder each": {
        "Åsa Öberg": [f"7B/Åsa Öberg/Lektion 5/Version {n}/{L5}.ipynb" for n in (1, 2)],
        "Bo Ek": ["7B/Bo Ek/mitt svar.ipynb"],
        "cy": ["7B/cy/lesson.json"],
        "Di": ["7B/Di/lesson.ipynb", "7B/Di/lesson.ipynb (1).txt"],
    },
    "by hand": {
        "Åsa": ["Åsa.ipynb", "Åsa v2.ipynb", "late/Åsa.ipynb"],
        "pupil 1": ["pupil 1.ipynb"],
        "pupil 2": ["pupil 2.ipynb"],
        "ed": ["Group A/ed.ipynb"],
        "flo": ["Group A/flo.ipynb"],
    },
    "no names": {name: [f"{name}.ipynb"] for name in (L5, f"{L5} (1)")},
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_pupil_is_named_and_the_newest_version_counts(tmp_path, platform):
    pupils = PLATFORMS[platform]
    files = {file: BOOK for versions in pupils.values() for file in versions[::-1]}
    litter = {f"__MACOSX/{file}": b"\0" for file in files}
    expected = {name: versions[-1] for name, versions in pupils.items()}
    assert counted(opened(tmp_path, zipped(files | litter))) == expected
    on_disk = folder_of(tmp_path / "unpacked", *files, data=BOOK)
    for file in files:
        os.utime(on_disk / file, (10**9, 10**9))
    assert counted(delivery_at(on_disk)) == expected


def test_a_later_date_goes_before_a_copys_number_and_namesakes_are_two(tmp_path):
    twins = [f"Bo Ek_{n}_assignsubmission_file/a.ipynb" for n in (1, 2)]
    folder_of(tmp_path, "Ada.ipynb", "Ada (1).ipynb", *twins)
    os.utime(tmp_path / "Ada (1).ipynb", (10**9, 10**9))
    assert sorted(counted(delivery_at(tmp_path)).values()) == ["Ada.ipynb", *twins]


def test_zips_inside_zips_and_names_from_a_mac_or_from_windows_are_read(tmp_path):
    inner = zipped({"work/lesson.json": BOOK})
    data = zipped({"Cy Lund.zip": inner, "XXsa/bot.py": "", "Ystlund\\bot.py": "", "Di.zip": "PK"})
    data = data.replace(b"XXsa", "Åsa".encode()).replace(b"Yst", "Öst".encode("cp437"))
    delivery = opened(tmp_path, data)
    assert sorted(counted(delivery)) == ["Cy Lund", "Di", "Åsa", "Östlund"]
    with pytest.raises(CluedoseError, match=r"Di\.zip is not a whole zip"):
        read_cells(next(one for one in delivery.files if one.file == "Di.zip"))


def test_no_path_in_a_zip_leads_out_of_it(tmp_path):
    paths = ["../../a.py", "/tmp/b.py", "C:\\c.py", "x/../../d.py"]
    delivery = opened(tmp_path, zipped(dict.fromkeys(paths, "1")))
    assert [one.file for one in delivery.files] == ["a.py", "C/c.py", "tmp/b.py", "x/d.py"]
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_a_zip_past_a_limit_is_refused_unread(tmp_path, monkeypatch):
    deep = zipped({"a.py": "1"})
    for _ in range(handed_in.DEEPEST_ZIP):
        deep = zipped({"in.zip": deep})
    with pytest.raises(CluedoseError, match="more than 3 deep"):
        opened(tmp_path, deep)
    monkeypatch.setattr(handed_in, "MOST_UNPACKED_MEGABYTES", 1)
    half = zipped({"a.py": bytes(600_000)})
    with pytest.raises(CluedoseError, match="more than 1 MB"):
        opened(tmp_path, zipped({"a.zip": half, "b.zip": half}))
    large, many = zipped({"a.py": bytes(2 * 10**6)}), zipped({f"{n}.py": "" for n in range(5001)})
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    for data, words in ((large, "1 MB"), (many, "5,000 files"), (b"PK", "not a whole zip")):
        with pytest.raises(CluedoseError, match=words):
            opened(tmp_path, data)


@pytest.mark.parametrize(
    ("names", "message"),
    [([], "no folder"), (["a.pdf"], "no notebook"), (["a.py", "b.py", "c.py"], "the limit is 2")],
)
def test_a_folder_that_cannot_be_used_is_refused(tmp_path, names, message):
    with pytest.raises(CluedoseError, match=message):
        delivery_at(folder_of(tmp_path / "class", *names)).work(2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_read_the_same_however_they_were_saved(tmp_path, encoding):
    lines = ["# Åsa\r\n", "x = 1"]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": lines}]}, ensure_ascii=False)
    folder_of(tmp_path, "a.py", data="".join(lines).encode(encoding))
    folder_of(tmp_path, "b", data=notebook.encode(encoding))
    cells = [{"cell_type": "code", "metadata": {}, "source": "# Åsa\nx = 1"}]
    script, book = delivery_at(tmp_path).work(2)
    assert (read_cells(script), read_cells(book), book.kind) == (cells, cells, NOTEBOOK)


@pytest.mark.parametrize("data", [b"", b'{"cells": [', b"[]", b'{"cells": [1]}', b"<html>\x81"])
def test_a_broken_notebook_is_named(tmp_path, data):
    [one] = delivery_at(folder_of(tmp_path, "bo.ipynb", data=data)).work(1)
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


def test_one_pupils_lessons_keep_her_name(tmp_path):
    lessons = L5, "02-crossing-out", "lesson 3"
    folder_of(tmp_path, *(f"Åsa Öberg - {lesson}.ipynb" for lesson in lessons))
    assert {one.name for one in submissions(delivery_at(tmp_path).files)} == {"Åsa Öberg"}
