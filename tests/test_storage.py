import errno
import os

import pytest

from cluedose import CluedoseError
from cluedose.storage import Shelf


def test_two_windows_on_one_save_each_keep_their_own_copy():
    shelf = Shelf("games")
    first = shelf.new()
    first.write("shared")
    (second,) = shelf.slots()
    second.read()
    assert not first.write("first goes on")
    assert second.write("second goes on")
    assert not first.write("first again")
    assert {slot.read() for slot in shelf.slots()} == {b"first again", b"second goes on"}


def test_a_failed_write_leaves_the_old_save_whole_and_no_litter(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    slot = Shelf("games").new()
    slot.write("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CluedoseError, match="No space left"):
        slot.write("new")
    assert [path.read_text() for path in slot.path.parent.iterdir()] == ["old"]
