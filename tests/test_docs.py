"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from cluedose.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
# The commands that serve pages until they are stopped have tests of their own.
COMMAND = re.compile(
    r"^cluedose (?:deduce|explain|arena|puzzle|drill|worksheets|exercise|notebooks) .*", re.M
)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def has_examples(page):
    return any(
        kind in ("python", "pycon") or COMMAND.search(code) for kind, _, code in blocks(page)
    )


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """In order, and sharing their names. A block with a file name after its language is saved."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for kind, file, code in blocks(page):
        if file:
            Path(file).write_text(code, encoding="utf-8")
        elif kind == "python":
            exec(compile(code, page.name, "exec"), names)
        elif kind == "pycon":
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs
        elif kind == "sh":
            for command in COMMAND.findall(code):
                assert main(shlex.split(command, comments=True)[1:]) == 0, command


def anchors(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere_and_the_readme_leads_here(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    assert page == PAGES[0] or f"({name_of(page)})" in PAGES[0].read_text(encoding="utf-8")
