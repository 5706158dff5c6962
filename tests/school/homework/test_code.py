"""A pupil's code is in the record, in the homework, on the teacher's page and in the marks."""

import json

import pytest

from cluedose.lessons.course import grid_exercises, lessons
from cluedose.lessons.results import result_of
from cluedose.notebook_files import path_of
from cluedose.pupil_code.handed_in import delivery_at
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.inbox import Inbox
from cluedose.school.classroom.teacher.results_table import results_table
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.school.homework.file import read_homework
from cluedose.school.homework.session import HomeworkSession
from cluedose.school.homework.unchecked_code import LESSON_CODE
from cluedose.school.marking.marks import Marking
from cluedose.store.files import Store, home
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import LANGUAGES
from tests import user
from tests.lessons.course import cell, names_in, run
from tests.school.marking.pupils import PupilsCopy, solve_the_rest

EIGHT = lessons()[7]
PASS = next(one for one in EIGHT.exercises if one.id == "pass-clauses")
WRONG, RIGHT = "[[-box for box in boxes]] # <b>Åsa", "[[-box] for box in boxes]"


def check(code="...", lang="en"):
    source = cell(path_of(EIGHT.file, lang), PASS.cell).replace("...", code)
    return run(f"from cluedose.lessons import check\n{source}", {})


def verdicts(store):
    return [tried.verdict for tried in result_of(store, PASS).tries]


def test_each_new_try_and_hint_is_kept_and_running_it_again_adds_nothing():
    check()
    assert list(home().iterdir()) == []
    user.press(check(WRONG), "Hint")
    check(WRONG)
    assert check(RIGHT, "sv") and check(RIGHT, "sv")
    assert verdicts(Store(home())) == ["wrong", "hint", "right"]
    assert result_of(Store(home()), PASS).state == "missed"


def test_what_nbgrader_runs_is_nobodys_work_here(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert check(RIGHT)
    assert list(home().iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_task_is_filed_where_the_course_looks_and_an_untouched_one_saves_nothing(lang):
    for lesson in lessons()[4:]:
        path = path_of(lesson.file, lang)
        names = dict(names_in(path))
        for one in lesson.exercises:
            if one.task:
                assert (run(cell(path, one.cell), names).session.question.id,) == one.question_ids
    assert list(home().glob("answers/*")) == []


def test_one_file_takes_answers_and_code_to_the_teacher(tmp_path):
    PupilsCopy(8).answer("by-hand", solve_the_rest)
    check(WRONG)
    check(RIGHT)
    data = (homework := HomeworkSession(Store(home()))).hand_in("Åsa").encode()
    assert "2 exercises" in str(homework.told[0])

    session = Classes(tmp_path, "en").current
    assert session.columns() == grid_exercises()
    for _ in range(2):
        session.part(Inbox).receive(data, "homework.json")
    classes = Classes(tmp_path, "en")  # a week later
    assert classes.current.columns() == [*grid_exercises(), *EIGHT.exercises]
    row = dict(zip(*results_table(classes.current, "en"), strict=True))
    title = f"8.2 {PASS.title}"
    assert (row["Exercises done"], row["Wrong answers"]) == (2, 1)
    assert row[title] == "Right after misses"
    screen = TeacherScreen(Surroundings(Store(tmp_path / "teacher")), classes, "en")
    user.send(user.controls(screen, "cd-grid-name")[0].widget, PASS.id)
    assert WRONG in user.words(screen, "cd-pupil") and RIGHT in user.words(screen, "cd-pupil")
    user.press(screen, "Misconceptions")


def test_code_is_offered_again_on_another_computer(tmp_path, monkeypatch):
    check(WRONG)
    data = HomeworkSession(Store(home())).hand_in("Åsa").encode()
    monkeypatch.setenv("CLUEDOSE_HOME", str(tmp_path))
    assert WRONG not in user.words(check())
    HomeworkSession(Store(tmp_path)).upload(data, "")
    assert WRONG in user.words(check())


def test_the_sites_unchecked_code_is_handed_in_once_and_an_untouched_cell_never():
    def hand_in(code):
        cells = PupilsCopy(8, "sv").write(PASS.cell, code).cells
        file = store.file(LESSON_CODE, f"sv-{EIGHT.file}", "")
        file.read()
        file.write(json.dumps({"cells": cells}))
        return read_homework(HomeworkSession(store).hand_in("Åsa").encode())

    store = Store(home())
    store.file(LESSON_CODE, lessons()[4].file, "").write("{")
    check(WRONG, "sv")
    hand_in(WRONG)
    assert verdicts(store) == ["wrong"]
    assert hand_in("half done") == hand_in("half done")
    assert verdicts(store) == ["wrong", "remark"]
    (saved,) = hand_in("half done").answers.values()
    assert "return half done" in saved["tries"][-1][1][0]


def test_code_from_the_solution_is_marked_as_the_grid_shows_it(tmp_path):
    user.press(check(), "Show the solution")
    copy = PupilsCopy(8).write(PASS.cell, RIGHT)
    output = {"output_type": "display_data", "metadata": {}, "data": check(RIGHT)._saved_output()}
    copy.cell(PASS.cell)["outputs"] = [output]
    (marked,) = Marking(delivery_at(copy.save(tmp_path / "Åsa.ipynb")), "en").marks()
    assert marked.marks[1].outcome == result_of(Store(home()), PASS).state == "solution"
