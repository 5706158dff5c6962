"""The shape of the course, its twins, and what Run All leaves on the page."""

import ast
import random
import re
from itertools import pairwise
from statistics import median

import nbformat
import pytest

from cluedose.lessons.course import lessons
from cluedose.lessons.exercise_screen import ExerciseScreen
from cluedose.notebook_files import BUILT, cells_of, original, packaged, path_of
from cluedose.widgets.frame import Screen
from cluedose.words import LANGUAGES, say
from tests.lessons.course import LESSONS, code_cells, is_exercise, run
from tests.user import html, words

EVERY = [path_of(name, lang) for name in LESSONS for lang in LANGUAGES]


def links(path):
    text = "\n".join(cell["source"] for cell in cells_of(path) if cell["cell_type"] == "markdown")
    return re.findall(r'(?:\]\(|href=")(?!attachment:)([^)"]+)', text)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_start_page_lists_the_lessons_and_each_leads_to_the_next(lang):
    assert len(LESSONS) == 10  # Lesson 8 has two parts.
    assert [link for link in links(path_of("start.ipynb", lang)) if link[0] == "0"] == LESSONS
    for this, following in pairwise(LESSONS):
        assert following in links(path_of(this, lang))


@pytest.mark.parametrize("path", [*EVERY, "start.ipynb", "sv/start.ipynb"])
def test_every_link_is_relative_and_leads_to_a_packaged_notebook(path):
    targets = {((BUILT / path).parent / link).resolve() for link in links(path)}
    assert targets and targets <= {BUILT / name for name in packaged()}


@pytest.mark.parametrize("path", EVERY)
def test_a_lesson_has_short_cells_and_exercises(path):
    nbformat.validate(nbformat.reads(original(path), as_version=4))
    code = code_cells(path)
    texts = [cell["source"] for cell in cells_of(path) if cell["cell_type"] == "markdown"]
    assert median(len(cell["source"].splitlines()) for cell in code) <= 4
    assert median(len(text.split()) for text in texts) <= 80
    asking = [cell for cell in code if re.search(r"\b(exercise|practice|check)\(", cell["source"])]
    assert asking == list(filter(is_exercise, code))
    assert len(asking) >= 3
    if path.removeprefix("sv/") in LESSONS[:4]:
        assert all(cell["metadata"]["jupyter"]["source_hidden"] for cell in code)
        assert not any("`" in text for text in texts)
        # The only guard in a Jupyter that runs without our extension.
        assert all(cell["metadata"]["editable"] is False for cell in cells_of(path))


def skeleton(cell):
    """A cell less its language: code without its strings, or text with only its markup."""
    if cell["cell_type"] == "markdown":
        return re.findall(r"^#+|^- |<details|[\w-]+\.ipynb", cell["source"], re.MULTILINE)
    tree = ast.parse(cell["source"])
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            node.keywords = [keyword for keyword in node.keywords if keyword.arg != "lang"]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.unparse(tree), re.findall(r'(?:case|practice|check)\("(.+?)"', cell["source"])


@pytest.mark.parametrize("name", LESSONS)
def test_the_twins_have_the_same_cells(name):
    for english, swedish in zip(cells_of(name), cells_of(f"sv/{name}"), strict=True):
        assert (english["id"], english["metadata"]) == (swedish["id"], swedish["metadata"])
        assert skeleton(english) == skeleton(swedish)
        if english["cell_type"] == "markdown":
            assert english["source"] != swedish["source"]


@pytest.mark.parametrize("name", LESSONS)
def test_every_call_that_speaks_is_asked_for_swedish(name):
    speaking = {"arena", "bars", "check", "deals", "exercise", "explore", "knobs", "picture"}
    speaking |= {"practice", "propagation", "search_tree", "engine_code", "grid", "my_code", "race"}
    for cell in code_cells(f"sv/{name}"):
        for call in ast.walk(ast.parse(cell["source"])):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in speaking:
                assert "lang='sv'" in map(ast.unparse, call.keywords), cell["id"]


@pytest.mark.parametrize("name", LESSONS)
def test_run_all_gives_nothing_away_and_cells_can_run_again_in_any_order(name):
    names, cells = {}, code_cells(f"sv/{name}")

    def shown(cell):
        result = run(cell["source"], names)
        if isinstance(result, ExerciseScreen):
            assert "cd-reply-right" not in html(result)
            assert result.session.page.reply is None or result.session.page.reply.right is None
        if isinstance(result, Screen):
            assert not html(result, "cd-notice")
            assert say("sv", "exercise.code.crashed", cause="")[:16] not in words(result)
            return words(result)
        return result if isinstance(result, int | float | tuple | dict) else type(result)

    first = {cell["id"]: shown(cell) for cell in cells}
    random.Random(1).shuffle(cells)
    assert {cell["id"]: shown(cell) for cell in cells} == first


def test_the_harder_exercise_comes_after_what_was_learned():
    for path in LESSONS:
        names = [cell["id"] for cell in cells_of(path)]
        assert names[-3:] == ["learned", "harder", "onward"]


def test_a_case_with_sentences_in_it_is_asked_for_in_the_lessons_language():
    for lesson in lessons():
        for one in lesson.exercises:
            if one.source("sv") != one.source():
                calls = [cell["source"] for cell in code_cells(f"sv/{lesson.file}")]
                assert f'case("{one.case}", lang="sv")' in "".join(calls)
