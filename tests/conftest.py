import logging
from logging.handlers import BufferingHandler

import pytest


@pytest.fixture(autouse=True)
def cluedose_home(tmp_path_factory, monkeypatch):
    """Each test begins with no autosaves. The folder is not inside the test's `tmp_path`."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CLUEDOSE_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def screen_faults():
    """A screen shows an exception in a callback and logs it. Here that fails the test.

    A test that provokes one on purpose takes it out of this list.
    """
    handler = BufferingHandler(capacity=10**6)
    handler.setLevel(logging.ERROR)
    logging.getLogger("cluedose").addHandler(handler)
    yield handler.buffer
    logging.getLogger("cluedose").removeHandler(handler)
    assert not handler.buffer, "\n".join(map(handler.format, handler.buffer))
