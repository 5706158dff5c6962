import sys
from pathlib import Path

import pytest

from tests.browser.harness import CHROMIUM, Classroom, Lab, chromium, faults


@pytest.fixture(scope="module")
def browser():
    """Ends with each module: while Playwright lives, every other test is inside its event loop."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH, and $CHROMIUM does not name it")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab_server():
    with Lab(None) as lab:
        yield lab


@pytest.fixture
def lab(browser, lab_server):
    """The one JupyterLab, with no kernel, no autosave and untouched notebooks."""
    lab_server.browser = browser
    yield lab_server
    lab_server.reset()


@pytest.fixture(scope="session")
def classroom_server():
    command = [sys.executable, "-P", str(Path(__file__).with_name("quick_classroom.py"))]
    with Classroom(None, "--pupils", "200", command=command) as classroom:
        yield classroom


@pytest.fixture
def classroom(browser, classroom_server):
    """The one classroom. Its pages open several times faster than JupyterLab's."""
    classroom_server.browser = browser
    yield classroom_server
    classroom_server.reset()


@pytest.fixture(autouse=True)
def no_screen_failed():
    faults.clear()
    yield
    assert not faults
