"""A class's pupils, files and results, with no server."""

import csv
import io
import os
import shutil
import time
from pathlib import Path

import pytest

from cluedose import CluedoseError, Roll
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.session import ExerciseSession
from cluedose.puzzles.work import Work
from cluedose.reports.spreadsheet import csv_bytes
from cluedose.school.classroom import progress
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.pupil import LONG_BREAK
from cluedose.school.classroom.teacher.handouts import Handouts
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.classroom.teacher.results_table import results_table
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.school.classroom.teacher.tables_tab import groups
from cluedose.school.classroom.teacher.views import puzzles_html
from cluedose.widgets.surroundings import Surroundings
from tests import user

SAMPLES = Path(__file__).parents[2] / "samples"
EXERCISE = next(one for one in grid_exercises() if one.id == "strawberry")


@pytest.fixture
def classes(tmp_path):
    return Classes(tmp_path, "en")


def joined(session, cookie, name):
    session.rename(pupil := session.pupil_at(cookie), name)
    return pupil


def solve(store, exercise=EXERCISE):
    session = ExerciseSession(exercise.questions(), store, exercise.source())
    for number, question in enumerate(session.questions):
        session.act(session.go_to, number)
        session.act(session.answer, question.solve())


def reopened(classes):
    return Classes(classes.saves, "en")


def test_the_samples_are_read(tmp_path):
    folder = tmp_path / "classes/0a1b2c3d"
    places = {"teacher": folder.parent, "class": folder / "teacher/settings"}
    for name, place in (places | {"pupil": folder / ("a" * 24) / "settings"}).items():
        place.mkdir(parents=True)
        shutil.copy(SAMPLES / f"{name}-v1.json", place / f"{name}.json")
    classes = Classes(tmp_path, "en")
    session = classes.current
    assert (classes.key, session.name, session.locks) == ("0" * 32, "5B", ("cake", "sv"))
    assert session.withheld
    assert [(m.name, m.tablet[:4]) for m in session.pupils()] == [("Åsa", "3eb1")]


def test_the_latest_samples_are_read(tmp_path):
    places = {"pupil": tmp_path / ("a" * 24) / "settings"}
    places |= dict.fromkeys(("handouts", "poll", "steering"), tmp_path / "teacher/settings")
    for name, place in places.items():
        place.mkdir(parents=True, exist_ok=True)
        shutil.copy(max(SAMPLES.glob(f"{name}-v?.json")), place / f"{name}.json")
    session = Classes(tmp_path, "en").current
    [pupil] = session.pupils()
    assert (pupil.secret, pupil.confirmed, session.names_hidden) == ([0, 4, 7], False, True)
    assert session.steering.record.value.destinations[pupil.id].page == "play.ipynb"
    assert (session.exercises[-1].number, session.part(Handouts).draft.title) == (3, "Monday")
    assert not session.part(Asking).poll.projected


def test_a_released_pupil_is_in_the_grid_under_a_code_name(tmp_path):
    shutil.copytree(SAMPLES / "home-483c220/classroom", tmp_path / "saves")
    [(pupil, label)] = Classes(tmp_path / "saves", "sv").current.pupils().items()
    assert label == pupil.code_name
    assert pupil.progress.puzzles()
    assert any(pupil.progress.result(one).opened for one in grid_exercises())


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": "cluedose-pupil", "version": 1, "name": 7}']
)
def test_a_damaged_record_loses_no_work(classes, text):
    solve((ada := joined(classes.current, "a", "Ada")).store)
    (ada.store.folder / "settings/pupil.json").write_text(text)
    [ada] = reopened(classes).current.pupils()
    assert (ada.name, ada.progress.result(EXERCISE).state) == ("", "right")


def test_a_later_record_is_not_written_over(classes):
    path = joined(classes.current, "a", "Ada").store.folder / "settings/pupil.json"
    path.write_text(newer := '{"format": "cluedose-pupil", "version": 3}')
    with pytest.raises(CluedoseError, match="later Cluedose"):
        joined(classes.current, "a", "Bo")
    assert path.read_text() == newer


def test_names_are_told_apart_in_order_and_can_be_hidden(classes):
    session = classes.current
    for number, name in enumerate(["Ärla", "ada", "Åsa", "Ada", "Ada (2)"]):
        joined(session, str(number), name)
    assert list(session.pupils().values()) == ["ada", "Ada (2)", "Ada (2) (2)", "Åsa", "Ärla"]
    session.hide_names(True)
    assert list(session.pupils().values()) == sorted(m.code_name for m in session.pupils())


def test_looking_leaves_nothing(classes):
    classes.current.pupil_at("a")
    assert not classes.current.pupils()
    assert [path.name for path in classes.saves.iterdir()] == ["classes"]


def test_moved_work_follows_the_pupil_and_the_old_tablet_starts_afresh(classes):
    session = classes.current
    ada, bo = joined(session, "old", "Ada"), joined(session, "used", "Bo")
    solve(ada.store)
    solve(bo.store)
    session.move(ada, joined(session, "new", "Ada"))
    assert list(session.pupils().values()) == ["Ada", "Ada (2)", "Bo"]
    session.move(ada, bo)
    session.pupil_at("old").store.file("games", "one").write("{}")
    for now in (session, reopened(classes).current):
        assert now.pupil_at("used").id == ada.id
        assert now.pupil_at("old").id not in (ada.id, bo.id)
        assert (now.pupil_at("old").has_work, now.pupil_at("new").has_work) == (True, False)
        [kept] = [pupil for pupil in now.pupils() if pupil.name == "Bo"]
        assert (kept.tablet, kept.progress.result(EXERCISE).state) == ("", "right")


def test_a_removed_pupils_last_press_leaves_nothing(classes):
    ada = joined(classes.current, "a", "Ada")
    classes.current.remove(ada)
    solve(ada.store)
    assert not ada.store.folder.exists()
    with pytest.raises(CluedoseError, match="no longer"):
        classes.current.rename(ada, "Ada")


def test_classes_on_the_same_tablets_stay_apart_and_are_erased_apart(classes):
    solve(joined(classes.current, "tablet", "Ada").store)
    classes.add("../5B")
    second, bo = classes.open_id, joined(classes.current, "tablet", "Bo")
    assert bo.progress.result(EXERCISE).state == "untouched"
    with pytest.raises(CluedoseError, match="already"):
        classes.add("../5b")
    again = reopened(classes)
    assert (again.key, list(again.current.pupils().values())) == (classes.key, ["Bo"])
    classes.open("")
    assert classes.current.pupil_at("tablet").name == "Ada"
    classes.erase()
    classes.open(second)
    assert list(reopened(classes).current.pupils().values()) == ["Bo"]
    classes.erase()
    assert [path.name for path in classes.saves.rglob("*")] == ["classes", "teacher.json"]


def test_only_what_was_written_is_read_again(classes, monkeypatch):
    ada, read, real = joined(classes.current, "a", "Ada"), [], progress.result_of
    csv_bytes(results_table(classes.current, "en"), "en")
    monkeypatch.setattr(progress, "result_of", lambda *args: read.append(args[1]) or real(*args))
    solve(ada.store)
    assert b"Right at once" in csv_bytes(results_table(classes.current, "en"), "en")
    assert read == [EXERCISE]


def test_a_level_is_as_good_as_its_best_puzzle(classes):
    ada, states = joined(classes.current, "a", "Ada"), []
    tries = [
        "",
        "hint",
        "solution restart proved",
        "wrong proved",
        "hint proved",
        "guessed",
        "hint",
    ]
    for number, kinds in enumerate(tries):
        work = Work(f"owl-{number}", 2, 9, "cake")
        for kind in kinds.split():
            work.add(kind)
        ada.store.new("puzzles").write(work.text())
        states.append(ada.progress.level_state(2))
    assert states == ["untouched", "working", "solution", "missed", "hinted", "right", "right"]
    assert (ada.progress.level_state(1), ada.progress.solved(2)) == ("untouched", 3)
    assert str(puzzles_html(ada.progress, 2, "en")).count("1 hint") == 3
    assert results_table(classes.current, "en")[1][-1] == 3


@pytest.mark.parametrize(("lang", "between"), [("en", ","), ("sv", ";")])
def test_the_csv_keeps_names_as_text(classes, lang, between):
    plain, risky = ['Å"sa; B, c', "🦊", "007", "maj 2"], ["=A1", "+B", "-C", "@D"]
    for name in plain + risky:
        joined(classes.current, name, name)
    text = csv_bytes(results_table(classes.current, lang), lang).decode()
    heads, *rows = csv.reader(io.StringIO(text[1:]), delimiter=between)
    assert text[0] == "\ufeff"
    assert {row[0] for row in rows} == {*plain, *(f"'{name}" for name in risky)}
    assert {len(row) for row in rows} == {len(heads)}


@pytest.mark.parametrize("size", range(2, 7))
def test_tables_are_even_and_seat_everyone_once(size):
    for count in range(1, 33):
        sizes = [len(group) for group in groups(list(range(count)), size)]
        assert sorted(n for group in groups(list(range(count)), size) for n in group) == [
            *range(count)
        ]
        assert max(sizes) <= min(size, min(sizes) + 1)


def test_the_stuck_and_the_tapping_stand_out_and_tries_outlive_starting_over(classes, monkeypatch):
    session, now = classes.current, [time.time() - 600]
    question = EXERCISE.questions()[0]
    wrong = [(o.key,) for o in question.rows[0] if not question.judge((o.key,)).right]
    for name, misses, seconds in (("Ada", 0, 0), ("Bo", 3, 30), ("Cy", 4, 1)):
        work = ExerciseSession(
            EXERCISE.questions(), joined(session, name, name).store, EXERCISE.source()
        )
        session.count_page(name, 1)
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: now[0])
            for number in range(misses):
                now[0] += seconds
                work.act(work.answer, wrong[number % 2])
    work.act(work.start_over)
    screen = TeacherScreen(Surroundings(session.store, later=lambda *_: None), classes, "en")
    assert "Seems stuck Bo ! Seems to tap every answer Cy" in user.words(screen, "cd-summary")
    user.widgets(screen, "cd-grid-row")[-1]._handle_custom_msg(EXERCISE.id, [])
    assert user.words(screen, "cd-pupil-work").count("Wrong") == 4
    screen.retire()


def test_after_a_break_a_tablet_asks_and_the_teacher_lets_the_class_in_with_one_press(classes):
    session = classes.current
    ada, bo, cy = pupils = [joined(session, name, name) for name in ("Ada", "Bo", "Cy")]
    for pupil in pupils:
        session.secret_of(pupil)
        pupil.last_here -= LONG_BREAK + 1
    with pytest.raises(CluedoseError, match="three pictures"):
        session.come_back("Ada", ada)
    for tablet, wanted in {"Ada": bo, "Bo": ada, "Cy": cy, "fourth": cy}.items():
        session.ask_to_be_let_in(tablet, wanted)
        session.count_page(tablet, 1)
    screen = TeacherScreen(Surroundings(session.store, later=lambda *_: None), classes, "en")
    user.press(screen, "Let 2 pupils in")
    assert (session.pupil_at("Ada"), session.pupil_at("Bo"), cy.tablet) == (bo, ada, "")
    assert user.words(screen, "cd-claims").count("More than one tablet says it is Cy") == 2
    assert list(session.pupils()) == pupils


def test_a_seat_of_the_release_is_its_pupils_and_gives_them_its_name(tmp_path):
    for kind, name, sample in (("codes", "4711", "table-v2"), ("games", "the-game", "game-v1")):
        (tmp_path / "tables" / kind).mkdir(parents=True)
        shutil.copy(SAMPLES / f"{sample}.json", tmp_path / "tables" / kind / f"{name}.json")
    session = Classes(tmp_path, "en").current
    [table] = session.part(ClassTables)
    assert {label: pupil.tablet for pupil, label in session.pupils().items()} == table.devices
    assert table.session.game.players == ("Åsa", "Bo", "Cy the 2nd", "Di")


def test_a_tablet_asks_after_a_night_though_the_teacher_has_changed_the_pupil(tmp_path):
    session = Classes(tmp_path, "en").current
    session.rename(pupil := session.pupil_at("tablet"), "Åsa")
    session.secret_of(pupil)
    os.utime(pupil.store.folder / "settings", (1, 1))
    session = Classes(tmp_path, "en").current
    session.rename(*session.pupils(), "Åsa B")
    assert not Classes(tmp_path, "en").current.pupil_at("tablet").confirmed


def test_the_teachers_page_hears_of_a_move_at_a_table(tmp_path):
    session, heard = Classes(tmp_path, "en").current, []
    people = [(session.pupil_at(name).id, name) for name in ("Ada", "Bo")]
    table = session.part(ClassTables).seat(people)
    table.start(table.host, seed=1)
    session.listeners.append(lambda: heard.append(True))
    with table.session.changing():
        table.session.game.play(Roll())
    assert heard
