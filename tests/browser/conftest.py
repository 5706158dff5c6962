import pytest

from tests.browser.harness import CHROMIUM, Lab, chromium, faults


@pytest.fixture(scope="module")
def browser():
    """Ends with each module: while Playwright lives, every other test is inside its event loop."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH, and $CHROMIUM does not name it")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab_server(browser):
    with Lab(browser) as lab:
        yield lab


@pytest.fixture
def lab(lab_server):
    """The module's JupyterLab, with no kernel, no autosave and untouched notebooks."""
    yield lab_server
    lab_server.reset()


@pytest.fixture(autouse=True)
def no_screen_failed():
    faults.clear()
    yield
    assert not faults
