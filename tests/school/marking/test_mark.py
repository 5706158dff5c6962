"""`cluedose mark`, on folders of notebooks."""

import csv
import json
import shutil
from pathlib import Path

import psutil
import pytest

from cluedose.cli.main import main
from cluedose.lessons import case
from cluedose.lessons.course import lessons
from cluedose.lessons.questions.task_list import TASKS, task
from cluedose.notebook_files import cells_of, path_of
from cluedose.pupil_code.confinement import how_confined
from cluedose.school.marking.course import lessons_in
from cluedose.words import LANGUAGES, say
from tests.lessons.course import LESSONS, code_cells, is_exercise, names_in, run
from tests.school.marking.pupils import (
    PupilsCopy,
    look,
    miss,
    solve_the_rest,
    start_over,
    with_model_solutions,
)

SAMPLES = Path(__file__).parents[2] / "samples"
PASSES = 'not deal["Bo"] & {"red", "rope", "kitchen"}'
SHOWS = 'deal["Cy"] & {"red", "rope", "kitchen"}'
WORST = "max(len(envelopes_in(pile)) for pile in piles(question).values())"


@pytest.fixture
def mark(tmp_path, capsys):
    def mark(*flags):
        assert main(["mark", str(tmp_path), "--json", *flags]) == 0
        printed = capsys.readouterr()
        assert how_confined().say("sv" if "sv" in flags else "en") in printed.err
        return {pupil["file"]: pupil for pupil in json.loads(printed.out)["pupils"]}

    return mark


def passed(pupil):
    return {one["name"] for one in pupil["exercises"] if one["passed"] is True}


def of(pupil, name, key="reason"):
    return next(one[key] for one in pupil["exercises"] if one["name"] == name)


def test_every_exercise_of_every_lesson_is_marked_and_each_lesson_is_known_by_its_contents():
    assert [lesson.file for lesson in lessons()] == LESSONS
    for lesson in lessons():
        tagged = [cell for cell in code_cells(lesson.file) if is_exercise(cell)]
        assert [one.cell for one in lesson.exercises] == [cell["id"] for cell in tagged]
        for one, cell in zip(lesson.exercises, tagged, strict=True):
            asked = {name: lambda *given: given for name in ("check", "exercise", "practice")}
            names = names_in(lesson.file) | {"case": case, one.work: "work"} | asked
            given = run(cell["source"].splitlines()[-1], names)
            if one.task:
                assert one.task in TASKS
                assert given == (one.task, "work", one.source())[: 3 if one.source() else 2]
            else:
                assert given == (one.practice or one.source(),)
        for lang in LANGUAGES:
            cells = cells_of(path_of(lesson.file, lang))
            code = [cell for cell in cells if cell["cell_type"] == "code"]
            for kept in (cells[::-1], code):
                assert lessons_in(kept, {}, LESSONS[0]) == [lesson]
    assert lessons_in(cells_of(LESSONS[1]) + cells_of(LESSONS[4]), {}, "") == [*lessons()[1:5:3]]
    assert lessons_in(cells_of("play.ipynb"), {}, "Ada.ipynb") == []


@pytest.mark.parametrize(
    "steps, outcome",
    [
        ([solve_the_rest], "right"),
        ([solve_the_rest, lambda session: session.go_to(0), miss], "right"),  # out of curiosity
        ([miss, solve_the_rest], "missed"),
        ([look, start_over, solve_the_rest], "solution"),
        ([lambda session: session.hint(), solve_the_rest], "right"),
        (
            [look, lambda session: session.answer(session.question.solve()), solve_the_rest],
            "solution",
        ),
        ([miss], "wrong"),
        ([solve_the_rest, start_over], "right"),
        ([], "untouched"),
    ],
)
def test_the_mark_agrees_with_the_pupils_screen(steps, outcome, tmp_path, mark):
    copy = PupilsCopy(2)
    screen = copy.answer("first", *steps)
    copy.save(tmp_path / "Ada.ipynb")
    ada = mark()["Ada.ipynb"]
    assert of(ada, "2-first", "outcome") == outcome
    assert passed(ada) == ({"2-first"} if screen.passed else set())


def test_answers_in_either_language_are_judged_and_not_their_saved_verdicts(
    tmp_path, mark, cluedose_home
):
    for lang in LANGUAGES:
        copy = PupilsCopy(1, lang)
        copy.answer("walking", miss, solve_the_rest)
        copy.cells += PupilsCopy(4, lang).cells
        copy.answer("slips", solve_the_rest)
        copy.answer("table", miss, lambda session: solve_the_rest(session, 1))
        text = copy.save(tmp_path / f"{lang}.ipynb").read_text(encoding="utf-8")
        shutil.rmtree(cluedose_home)
    (tmp_path / "forged.ipynb").write_text(text.replace('"wrong"', '"right"'), "utf-8")
    (tmp_path / "newer.ipynb").write_text(text.replace('"version": 3', '"version": 4'), "utf-8")
    (tmp_path / "damaged.ipynb").write_text(text.replace('"tries": [', '"tries": [7, '), "utf-8")
    marks = mark()
    for name in ("en", "sv", "forged"):
        assert passed(marks[f"{name}.ipynb"]) == {"1-walking", "4-slips"}
    for name in ("newer", "damaged"):
        assert passed(marks[f"{name}.ipynb"]) == set()
        assert of(marks[f"{name}.ipynb"], "4-slips") == say("en", f"saved.{name}")


def test_code_is_judged_by_the_packaged_lesson_whatever_else_the_notebook_does(tmp_path, mark):
    ada = PupilsCopy(5, "sv").write("pass", PASSES).write("show", SHOWS)
    ada.cell("pass")["source"] = "%%time\n" + ada.cell("pass")["source"].replace("bo_passes", "own")
    ada.cell("show")["source"] = ada.cell("show")["source"].partition("check(")[0]
    ada.add("%matplotlib inline\n!pip install nothing\nprint('{}\\n' * 99999)\ninput()\nexit()", 0)
    ada.add("def broken(:", 0)
    # Her own check line passes anything, and her own notes leave it nothing to drop.
    ada.write("harder", "True").add(
        "notes += 'Bo has red\\n'\ncheck('filter', bo_was_wrong, notes)"
    )
    ada.save(tmp_path / "07-build-a-detective.ipynb")
    bo = PupilsCopy(6).write("worst", WORST).add("worlds = worlds[:3]")
    bo.save(tmp_path / "Bo.ipynb")
    cy = PupilsCopy(6).write("worst", WORST)
    cy.cells.reverse()
    cy.save(tmp_path / "Cy.ipynb")
    marks = mark()
    ada = marks["07-build-a-detective.ipynb"]
    assert passed(ada) == {"5-pass", "5-show"}
    assert of(ada, "5-harder") == say("en", "tasks.filter.keeps")
    assert "Cell 1, at “def broken(:”: SyntaxError" in ada["remarks"][0]
    assert passed(marks["Bo.ipynb"]) == passed(marks["Cy.ipynb"]) == {"6-worst"}


def test_exercises_that_build_on_each_other_are_marked(tmp_path, mark):
    ada = with_model_solutions(8, "sv")
    # The lesson's own function is left as it was, and a new try has another name.
    ada.cell("harder")["source"] = ada.cell("harder")["source"].replace("at_most(", "mine(")
    ada.cell("harder")["source"] = ada.cell("harder")["source"].replace(", at_most", ", mine")
    ada.add("def at_most(size, boxes):\n    return ...", 0)
    # A mended function that she has not checked again.
    ada.add(ada.cell("show")["source"].partition("check(")[0])
    ada.cell("show")["source"] = ada.cell("show")["source"].replace("[boxes]", "[]")
    ada.save(tmp_path / "Ada.ipynb")
    code = {one.reported_as for one in lessons()[7].exercises if one.task}
    assert passed(mark("--lang", "sv")["Ada.ipynb"]) == code >= {"8-solve", "8-sizes"}


def test_the_new_lessons_are_marked_beside_lesson_8(tmp_path, mark):
    logic = with_model_solutions("8b", "sv")
    logic.answer("write", lambda session: session.answer(("rope och kitchen",)), solve_the_rest)
    logic.save(tmp_path / "Ada - 08b-if-then.ipynb")
    with_model_solutions(9).save(tmp_path / "Ada - 09-another-world.ipynb")
    PupilsCopy(8).save(tmp_path / "Ada - 08-teach-the-computer.ipynb")
    eight, logic, nine = mark().values()
    assert {one["name"] for one in (eight, logic, nine)} == {"Ada"}
    assert (passed(logic), of(logic, "8b-write", "outcome")) == (
        {"8b-write", "8b-resolve"},
        "missed",
    )
    assert passed(nine) == {"9-solver", "9-sudoku", "9-only", "9-mines", "9-guests"}
    assert logic["remarks"] == [] and of(logic, "8b-write", "label") == "8b.2"


def test_what_hangs_or_dies_costs_only_itself_and_leaves_no_process(tmp_path, mark):
    before = set(psutil.Process().children())  # Other tests' servers may be running.
    folder = tmp_path / "7b"
    folder.mkdir()
    cy = PupilsCopy(7)
    cy.cells = [cy.cell(name) for name in ("imports", "sleuth", "secretive")]
    cy.write("sleuth", "__import__('os')._exit(0)")
    cy.cell("secretive")["source"] = task("showing", None).model()
    cy.add("while True:\n    __import__('time').sleep(99)", 1).add("sum(iter(int, 1))")
    cy.save(folder / "Cy.ipynb")
    (folder / "cut.ipynb").write_text('{"cells": [')
    (folder / "other.ipynb").write_text('{"cells": []}')
    marks = mark("--patience", "1")
    cy = marks["7b/Cy.ipynb"]
    assert passed(cy) == {"7-secretive"}
    assert of(cy, "7-sleuth") == "The code ended Python."
    assert of(cy, "7-final") == "The notebook does not define Champion."
    assert cy["remarks"][0] == "Cell 2, at “while True:”: Stopped after waiting for one second."
    assert cy["remarks"][1] == "Cell 5, at “sum(iter(int, 1))”: Stopped after one second."
    assert "not a whole notebook" in marks["7b/cut.ipynb"]["remarks"][0]
    assert marks["7b/other.ipynb"]["remarks"] == [say("en", "marking.no_lesson")]
    assert set(psutil.Process().children()) <= before


def test_notebooks_that_earlier_releases_saved_are_marked(tmp_path, mark):
    for name in ("lesson-6-483c220.ipynb", "lesson-2-answers-v2.ipynb"):
        shutil.copy(SAMPLES / name, tmp_path)
    marks = mark()
    assert passed(marks["lesson-6-483c220.ipynb"]) == {"6-worst"}
    remarks = [say("en", "marking.older_copy", label="6.5"), say("en", "marking.no_answers")]
    assert marks["lesson-6-483c220.ipynb"]["remarks"] == remarks
    assert of(marks["lesson-6-483c220.ipynb"], "6-entropy", "outcome") == "untouched"
    assert passed(marks["lesson-2-answers-v2.ipynb"]) == {"2-count"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_table_is_printed_and_written_for_a_spreadsheet(lang, tmp_path, capsys):
    asa = PupilsCopy(2)
    asa.answer("count", solve_the_rest)
    asa.answer("first", miss)
    asa.save(tmp_path / "=Åsa.ipynb")
    PupilsCopy(3).save(tmp_path / "Bo.ipynb")
    (tmp_path / "Cy.pdf").touch()
    out = tmp_path / "marks.csv"
    assert main(["mark", str(tmp_path), "--out", str(out), "--lang", lang]) == 0
    printed = capsys.readouterr()
    assert "=Åsa ✕ ★ – – – 1/5" in " ".join(printed.out.split())
    assert "Cy.pdf" in printed.err
    with out.open(encoding="utf-8-sig", newline="") as file:
        heads, asa, bo = csv.reader(file, delimiter={"en": ",", "sv": ";"}[lang])
    assert heads[2] == "2.1 " + say(lang, "course.title.strawberry")
    assert asa[:-2] == ["'=Åsa.ipynb", "1", "0", "1", "0", "0", "0", *[""] * 6]
    assert say(lang, "marking.questions.working", count=1, numbers=1) in asa[-2]
    assert bo[:-2] == ["Bo.ipynb", "0", *[""] * 5, *["0"] * 6] and bo[-1] == "Bo"


@pytest.mark.parametrize(
    "words, told",
    [
        (["nowhere"], "no folder or file"),
        ([".", "--out", "Ada.ipynb"], "ends in .xlsx"),
        ([".", "--out", "nowhere/marks.csv"], "marks.csv"),
    ],
)
def test_a_bad_command_is_refused_before_anything_runs(words, told, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    before = PupilsCopy(2).save(tmp_path / "Ada.ipynb").read_bytes()
    assert main(["mark", *words]) == 2
    printed = capsys.readouterr()
    assert told in printed.err
    assert (printed.out, (tmp_path / "Ada.ipynb").read_bytes()) == ("", before)
