"""Keeps every test, and every kernel that nbval starts, away from the user's own saves."""

import os
import tempfile

import pytest

# nbval runs the English lessons in a kernel. tests/lessons/test_notebooks.py runs their twins
# in its own process, which is quick enough for every run.
collect_ignore_glob = ["notebooks/*/0*.ipynb", "tests/samples/*"]


def pytest_configure(config):
    scratch = tempfile.TemporaryDirectory(prefix="cluedose-tests-", ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    patch.setenv("CLUEDOSE_HOME", scratch.name)
    patch.delenv("CLUEDOSE_THEME", raising=False)
    # The tests start hundreds of interpreters. Each would spend seconds compiling the same files.
    patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    config.add_cleanup(scratch.cleanup)
    config.add_cleanup(patch.undo)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each notebook starts a kernel, so only the first page does in every run."""
    for item in items:
        if item.path.suffix == ".ipynb" and not item.path.match("notebooks/start.ipynb"):
            item.add_marker("slow")


def _fail_a_skip_in_ci(report):
    """CI has all that the tests need, except perhaps the cases that lie outside the project."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        reason = str(report.longrepr[-1])
        if "shared/cases" not in reason:
            report.outcome = "failed"
            report.longrepr = f"In CI a skip is a failure. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))
