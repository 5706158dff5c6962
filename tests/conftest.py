import pytest


@pytest.fixture(autouse=True)
def cluedose_home(tmp_path_factory, monkeypatch):
    """Each test begins with no autosaves. The folder is not inside the test's `tmp_path`."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CLUEDOSE_HOME", str(home))
    return home
