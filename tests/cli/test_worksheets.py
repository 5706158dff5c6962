import errno
import os
from pathlib import Path

import pytest
from pypdf import PdfReader

from cluedose.cli.main import main
from cluedose.paper.worksheets import ClassSet


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "klass 4 å").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def meanwhile(monkeypatch):
    """Skips the drawing. What is put in the list is called in its place."""
    calls = []

    def make(work):
        yield from (call() or 1 for call in calls)
        work.sheets, work.key = b"sheets", b"key"

    monkeypatch.setattr(ClassSet, "make", make)
    return calls


def run(*words):
    return main(["worksheets", "owl", "--level", "2", "--count", "2", "--out", "a.pdf", *words])


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_it_writes_a_sheet_for_each_pupil_and_a_key_beside_them(capsys):
    assert run("--small") == 0
    assert capsys.readouterr().out == "2 sheets are in a.pdf, and the key is in a-key.pdf.\n"
    sheets = PdfReader("a.pdf").pages
    assert [(round(p.mediabox.width), round(p.mediabox.height)) for p in sheets] == [(595, 842)] * 2
    assert "owl-2" in sheets[1].extract_text()
    assert "owl-2" in PdfReader("a-key.pdf").pages[0].extract_text()


def test_the_options_reach_the_order(monkeypatch, capsys):
    def make(work):
        work.sheets = f"{work.order.per_sheet} {work.order.vary_answers}".encode()
        yield 1

    monkeypatch.setattr(ClassSet, "make", make)
    assert (run(), files()["a.pdf"]) == (0, b"1 False")
    assert (run("--per-sheet", "2", "--vary-answers", "--force"), files()["a.pdf"]) == (
        0,
        b"2 True",
    )
    assert run("--per-sheet", "3", "--force") == 2
    assert "from 1 to 2 puzzles" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.pdf", "a-key.pdf"])
def test_neither_file_is_overwritten_unasked(name, meanwhile, capsys):
    Path(name).write_bytes(b"mine")
    meanwhile.append(lambda: pytest.fail("it should refuse before the work"))
    assert run() == 2
    assert f"{name} is already there" in capsys.readouterr().err
    assert files() == {name: b"mine"}


def test_nor_is_a_file_that_appears_during_the_work(meanwhile):
    meanwhile.append(lambda: Path("a-key.pdf").write_bytes(b"mine"))
    assert run() == 2
    assert files() == {"a-key.pdf": b"mine"}


def test_force_replaces_both(meanwhile):
    Path("a.pdf").write_bytes(b"mine")
    assert run("--force", "--lang", "sv") == 0
    assert files() == {"a.pdf": b"sheets", "a-facit.pdf": b"key"}


def test_a_full_disk_leaves_the_old_files_as_they_were(meanwhile, monkeypatch, capsys):
    Path("a.pdf").write_bytes(b"mine")
    created = []

    def write_until_full(descriptor):
        if created:
            raise OSError(errno.ENOSPC, "No space left on device")
        created.append(descriptor)

    monkeypatch.setattr(os, "fsync", write_until_full)
    assert run("--force") == 2
    assert "No space left" in capsys.readouterr().err
    assert created and files() == {"a.pdf": b"mine"}


@pytest.mark.parametrize(
    ("out", "cause"), [("a.txt", "end in .pdf"), (".", "end in .pdf"), ("no/a.pdf", "no folder")]
)
def test_a_bad_place_is_named(out, cause, capsys):
    assert run("--out", out) == 2
    assert cause in capsys.readouterr().err
    assert files() == {}


def test_progress_is_drawn_in_a_terminal(meanwhile, monkeypatch, capsys):
    meanwhile.append(lambda: 1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert run() == 0
    assert "] 0 of 2 sheets and solutions" in capsys.readouterr().err
