import errno
import os
import time
from pathlib import Path

import pytest

from cluedose import CluedoseError
from cluedose.store.files import Autosave, Store, write_whole


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def saved(store, text, age=0):
    file = store.new("games")
    file.write(text)
    os.utime(file.path, (time.time() - age,) * 2)
    return file


class Window:
    """The least of sessions: its work is one word."""

    def __init__(self, file):
        self.word = (file.read() or b"").decode()
        self.autosave = Autosave(file, lambda: self.word, self.load)
        self.autosave.mark_saved()

    def load(self, data):
        if not data.isalpha():
            raise CluedoseError("save.damaged")
        self.word = data.decode()

    def add(self, letter):
        self.autosave.catch_up()
        self.word += letter
        self.autosave.save()


def test_two_windows_take_turns_on_one_file(store):
    name = saved(store, "a").name
    first, second = (Window(store.file("games", name)) for _ in range(2))
    for window, letter in zip((first, second, first), "bcd", strict=True):
        window.add(letter)
    assert [file.read() for file in store.files("games")] == [b"abcd"]


def test_looking_writes_nothing(store):
    file = saved(store, "a", age=1000)
    before = file.changed
    Window(file).add("")
    assert file.changed == before


def test_what_cannot_be_taken_up_is_left_as_it_is(store):
    file = saved(store, "a")
    window, path = Window(file), file.path
    path.write_text("version 2")
    with pytest.raises(CluedoseError, match=r"(?i)another"):
        window.add("b")
    window.add("c")
    assert [file.read() for file in store.files("games")] == [b"abc", b"version 2"]


def test_a_failed_write_leaves_the_old_save_whole_and_is_tried_again(store, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = saved(store, "a")
    window = Window(file)
    with monkeypatch.context() as patch, pytest.raises(CluedoseError, match="No space left"):
        patch.setattr(os, "fsync", full)
        window.add("b")
    assert [path.read_text() for path in file.path.parent.iterdir()] == ["a"]
    window.add("")
    assert file.path.read_text() == "ab"


def test_a_file_dated_in_the_future_is_listed_last(store):
    for text, age in (("old", 500), ("future", -(10**8)), ("new", 5)):
        saved(store, text, age)
    assert [file.read() for file in store.files("games")] == [b"new", b"old", b"future"]


def test_drafts_left_by_a_crash_are_cleared_but_not_one_being_written(store):
    folder = saved(store, "a").path.parent
    for name, age in (("stale", 10**4), ("future", -(10**8)), ("fresh", 1)):
        (folder / f"{name}.draft").write_text("half")
        os.utime(folder / f"{name}.draft", (time.time() - age,) * 2)
    assert len(store.files("games")) == 1
    assert [path.stem for path in folder.glob("*.draft")] == ["fresh"]


def test_listeners_hear_of_writes_and_deletions(store):
    heard = []
    store.listeners.append(lambda file: heard.append((file.kind, file.path.exists())))
    saved(store, "a").delete()
    assert heard == [("games", True), ("games", False)]


@pytest.mark.parametrize("error", [OSError("in use"), PermissionError(13, "in use", "a.draft")])
def test_a_failed_rename_gives_its_cause_and_names_the_users_file(store, monkeypatch, error):
    def refuse(*_):
        raise error

    path = saved(store, "a").path
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(CluedoseError, match=r"\(in use\)"):
        saved(store, "b")
    with pytest.raises(OSError) as refused:
        write_whole({path: b"b"})
    assert (refused.value.strerror, refused.value.filename) == ("in use", str(path))
    assert list(path.parent.iterdir()) == [path]
