"""Scripts and bookmarks made for 483c220 find the same flags, notebooks and pages."""

import re
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.browser.harness import Server
from tests.release.recorded import recorded

COMMANDS = recorded("commands")


def run(*words):
    command = [sys.executable, "-m", "cluedose", *words]
    return subprocess.check_output(command, encoding="utf-8", errors="replace", timeout=90)


def flags(command):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", run(*command.split()[1:], "--help")))


def notebooks(folder):
    run("notebooks", str(folder))
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*.ipynb")}


@pytest.mark.parametrize("command", COMMANDS["flags"])
def test_a_command_keeps_its_flags(command):
    assert flags(command) >= set(COMMANDS["flags"][command])


def test_the_notebooks_keep_their_names(tmp_path):
    assert notebooks(tmp_path) >= set(COMMANDS["notebooks"])


def test_the_classroom_keeps_its_addresses():
    tablet = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    with Server("classroom", "--pupils", "2") as classroom:
        for path in COMMANDS["pages"]:
            with tablet.open(classroom.origin + path, timeout=90) as page:
                assert page.status == 200, path
                page.read()
