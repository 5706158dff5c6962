"""What `check` is worth in an `assert`, and what a notebook keeps of an exercise."""

import json
import shutil

import pytest

from cluedose.lessons import check, exercise
from cluedose.lessons.answers_from_elsewhere import are_from_elsewhere, bring_here
from cluedose.lessons.saved_answers import MEDIA_TYPE
from cluedose.words import say
from tests.lessons.course import press
from tests.school.marking.pupils import PupilsCopy, look, miss, solve_the_rest

NOTES = """suspects: blue, red, green
weapons: candlestick, rope, wrench
rooms: kitchen, library, hall
players: Ada, Bo, Cy
Bo has rope
"""


@pytest.mark.parametrize(
    "work, verdict",
    [
        (lambda deal: "rope" in deal["Bo"], "right"),
        (lambda deal: True, "wrong"),
        (lambda deal: 1 / 0, "wrong"),
        (lambda deal: ..., "untouched"),
    ],
)
def test_a_check_is_true_only_for_right_work_and_says_so_in_words(work, verdict):
    result = check("filter", work, NOTES)
    assert result.passed is bool(result) is (verdict == "right")
    told = str(result)
    assert say("en", f"saved.code.{verdict}") in told
    if not result:
        press(result, "Show the solution")
        assert (result.passed, str(result)) == (False, told)


def test_the_answers_are_told_as_text_and_the_solution_is_not():
    screen = exercise(NOTES + "? Bo has rope\n? envelopes\n? rope")
    press(screen, "✕ Hasn’t", "✓ Has", "Next question")
    screen.session.answer(("<i>5",))
    press(screen, "Show the solution")
    output = screen._saved_output()
    assert output["text/plain"].splitlines() == [
        "Your answers: 1 of 3 solved.",
        "1. Does Bo have the rope?",
        "   Wrong: ✕ Hasn’t",
        "   Right: ✓ Has",
        "2. " + say("en", "exercise.envelopes.ask"),
        "   Neither right nor wrong: <i>5",
        "   Looked at the solution.",
        "3. Is the rope in the envelope?",
        "   No answer.",
    ]
    assert "&lt;i&gt;5" in output["text/html"]
    assert "<i>" not in output["text/html"]
    assert not screen


def test_answers_from_another_computer_are_told_from_ours_and_can_be_brought_here(cluedose_home):
    at_school = PupilsCopy(2).answer("first", miss, solve_the_rest)
    found = json.dumps([at_school._saved_output()[MEDIA_TYPE]])
    assert not are_from_elsewhere(found)
    shutil.rmtree(cluedose_home)
    assert are_from_elsewhere(found)
    bring_here(found)
    assert repr(PupilsCopy(2).answer("first")) == repr(at_school)
    assert not are_from_elsewhere(found)
    assert {file.parent.name for file in cluedose_home.rglob("*.json")} == {"answers"}


def test_in_another_jupyter_each_notebook_keeps_its_own_answers(
    cluedose_home, tmp_path, monkeypatch
):
    said = {}
    for pupil, steps in {"ada": (miss, solve_the_rest), "bo": (look,)}.items():
        copy = PupilsCopy(2)
        said[pupil] = repr(copy.answer("first", *steps))
        copy.save(tmp_path / f"{pupil}.ipynb")
        shutil.rmtree(cluedose_home)
    blank = repr(PupilsCopy(2).answer("first"))
    for pupil in ("ada", "bo", "ada"):
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / f"{pupil}.ipynb"))
        assert repr(PupilsCopy(2).answer("first")) == said[pupil] != blank
    monkeypatch.setenv("CLUEDOSE_ASKS_WHOSE_ANSWERS", "1")
    assert repr(PupilsCopy(2).answer("first")) == blank  # the teacher's own are untouched


def test_a_notebook_cannot_name_the_file_that_its_answers_are_brought_to(cluedose_home):
    saved = PupilsCopy(2).answer("first", look)._saved_output()[MEDIA_TYPE]
    before = set(cluedose_home.rglob("*"))
    bring_here(json.dumps([saved | {"exercise": "../games/x"}, 7, {"tries": None}]))
    assert set(cluedose_home.rglob("*")) == before
