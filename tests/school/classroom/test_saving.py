"""A class whose files are damaged, whose disk fails, or which is erased in mid-lesson."""

import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Barrier, Event

import pytest

from cluedose import CluedoseError
from cluedose.lessons.results import result_of
from cluedose.lessons.saved_answers import portable
from cluedose.lessons.session import ExerciseSession
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.handouts import Handouts
from cluedose.school.classroom.teacher.inbox import Inbox
from cluedose.school.classroom.teacher.projector import ProjectorScreen
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.school.homework.session import HomeworkSession
from cluedose.store.files import Store
from cluedose.widgets.surroundings import Surroundings
from tests import user
from tests.school.classroom.test_session import EXERCISE, SAMPLES, joined, reopened, solve

CASE = "players: Ada, Bo\nBo has rope\n? rope"


@pytest.fixture
def classes(tmp_path):
    return Classes(tmp_path / "saves", "en")


@contextmanager
def full_disk():
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield


def screen_of(classes, kind=TeacherScreen):
    return kind(Surroundings(classes.current.store, later=lambda *_: None), classes, "en")


def told(classes):
    return user.words(screen_of(classes), "cd-notice")


def cut(path, before):
    text = path.read_bytes()
    path.write_bytes(text := text[: text.index(before)])
    return text


def kept(classes):
    return [path.read_bytes() for path in classes.saves.rglob("*.damaged")]


def all_bytes(classes):
    return b"".join(path.read_bytes() for path in classes.saves.rglob("*") if path.is_file())


def test_wherever_answers_break_off_no_result_is_better_than_it_was(tmp_path):
    store, questions = Store(tmp_path), EXERCISE.questions()
    work = ExerciseSession(questions, store, EXERCISE.source())
    for action in (lambda: work.answer(("has",)), lambda: work.answer(("lacks",)), work.go_on):
        work.act(action)
    work.act(work.give_up)
    states = result_of(store, EXERCISE).states
    assert states[:3] == ["missed", "solution", "untouched"]
    for number in (0, 1):
        path = store.file("answers", questions[number].id).path
        text = path.read_bytes()
        for end in range(len(text) - 1):
            path.write_bytes(text[:end])
            rescued = result_of(store, EXERCISE).states[number]
            assert rescued in (states[number], "working", "untouched")
            assert rescued == states[number] or end < text.index(b'"marks"')


def test_a_damaged_pupil_keeps_her_name_and_the_teacher_is_told_until_that_is_read(classes):
    solve((ada := joined(classes.current, "a", "Ada")).store)
    damaged = cut(ada.record.file.path, b'"joined"')
    assert "Ada was damaged" in told(reopened(classes))
    classes = reopened(classes)
    assert classes.current.pupil_at("a").name == "Ada"
    user.press(screen_of(classes), "I have read this")
    assert (told(reopened(classes)), kept(classes)) == ("", [damaged])


def test_a_damaged_record_does_not_take_the_tablet_from_the_next_pupil(classes):
    solve((ada := joined(classes.current, "a", "Ada")).store)
    classes.current.start_afresh("a")
    joined(classes.current, "a", "Bo")
    cut(ada.record.file.path, b'"tablet"')
    session = reopened(classes).current
    assert (list(session.pupils().values()), session.pupil_at("a").name) == (["Ada", "Bo"], "Bo")


def test_wherever_a_class_record_is_damaged_its_locks_stay_locked(classes):
    classes.current.settle(name="5B", story="cake", language="en", withheld=True)
    path = classes.current.record.file.path
    text = path.read_bytes()
    for place in range(len(text) - 1):
        for damaged in (text[:place], text[:place] + b"#" + text[place + 1 :]):
            path.write_bytes(damaged)
            session = reopened(classes).current
            assert (session.locks, session.withheld) == (("cake", "en"), True), damaged
    classes = reopened(classes)
    assert "settings were damaged" in told(classes)
    classes.current.settle(withheld=False)
    session = reopened(classes).current
    assert (session.name, session.story, session.withheld) == ("5B", "cake", False)
    assert kept(classes) == [damaged]


def test_handouts_before_the_damage_are_rescued(classes):
    for title, text in (("First", CASE), ("Second", CASE + "\n? hall")):
        classes.current.part(Handouts).hand_out(title, text)
    cut(classes.saves / "teacher/settings/handouts.json", b"hall")
    classes = reopened(classes)
    assert [one.title for one in classes.current.part(Handouts).given] == ["First"]
    assert "own exercises was damaged" in told(classes)


def test_every_change_holds_while_the_disk_is_full_and_is_saved_when_it_is_not(classes):
    with full_disk():
        classes.add("5B")
        session = classes.current
        session.settle(story="manor")
        session.part(Handouts).hand_out("Friday", CASE)
        ada = joined(session, "a", "Ada")
        with pytest.raises(CluedoseError, match="No space"):
            (work := ExerciseSession(EXERCISE.questions(), ada.store, EXERCISE.source())).act(
                work.answer, ("lacks",)
            )
        session.part(ClassTables).seat([(ada.id, "Ada")])
        assert classes.save_unsaved() == "No space left on device"
        assert "cannot save just now (No space left on device)" in told(classes)
        held = classes.current
        assert ada.progress.result(EXERCISE).states[0] == "right"
    assert (classes.save_unsaved(), told(classes)) == ("", "")
    for session in (held, reopened(classes).current):
        assert (session.name, session.story) == ("5B", "manor")
        assert [one.title for one in session.part(Handouts).given] == ["Friday"]
        assert session.pupil_at("a").name == "Ada"
        assert session.pupil_at("a").progress.result(EXERCISE).states[0] == "right"
        assert [state.players[0] for state in session.part(ClassTables).states()] == ["Ada"]


def test_a_name_is_saved_with_the_first_answer_that_is(classes):
    with full_disk():
        ada = joined(classes.current, "a", "Ada")
    solve(ada.store)
    assert reopened(classes).current.pupil_at("a").name == "Ada"


def test_a_change_that_is_refused_does_not_take(classes):
    ada = joined(classes.current, "a", "Ada")
    ada.record.file.path.write_text('{"format": "cluedose-pupil", "version": 3}')
    with pytest.raises(CluedoseError, match="nothing was changed"):
        classes.current.rename(ada, "Bo")
    assert ada.name == "Ada"


def test_homework_that_is_tried_again_gets_one_row(classes, tmp_path):
    solve(home := Store(tmp_path / "home"))
    joined(classes.current, "b", "Bo")
    inbox = Inbox(classes.current)
    inbox.receive(HomeworkSession(home).hand_in("Ada").encode(), "ada.json")
    with full_disk(), pytest.raises(CluedoseError, match="open it again"):
        inbox.settle(inbox.waiting[0], None)
    inbox.settle(inbox.waiting[0], None)
    classes.save_unsaved()
    pupils = reopened(classes).current.pupils()
    assert {m.name: m.progress.result(EXERCISE).done for m in pupils} == {"Ada": True, "Bo": False}
    assert len(pupils) == 2


def test_the_teacher_is_asked_whose_the_download_from_one_exercise_is(classes, tmp_path):
    ada = joined(classes.current, "a", "Ada")
    ada.homework = ["from an earlier file"]
    solve(home := Store(tmp_path / "home"))
    work = ExerciseSession(EXERCISE.questions(), home, EXERCISE.source())
    inbox = Inbox(classes.current)
    inbox.receive(json.dumps(portable(work)).encode(), "answers.json")
    assert inbox.candidates(inbox.waiting[0]) == [ada]
    inbox.settle(inbox.waiting[0], ada)
    assert (ada.name, ada.progress.result(EXERCISE).state) == ("Ada", "right")


@pytest.mark.parametrize("own_folder", [False, True])
def test_erasing_goes_past_what_cannot_be_deleted_and_says_what_is_left(
    classes, monkeypatch, own_folder
):
    if own_folder:
        classes.add("5B")
    joiners = [joined(classes.current, str(number), f"Name{number}") for number in range(10)]
    stuck, unlink = joiners[4].record.file.path.stat(), os.unlink

    def refuse(path, dir_fd=None):  # A read-only folder does not stop root.
        if os.path.samestat(os.stat(path, dir_fd=dir_fd), stuck):
            raise PermissionError(errno.EACCES, "Permission denied")
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", refuse)
    left = classes.current.folder if own_folder else joiners[4].store.folder
    classes.erase()
    assert all_bytes(classes).count(b"Name") == 1
    assert f"(Permission denied). Names or work may be left in {left}." in told(classes)


def test_erasing_is_whole_while_pupils_tap(classes):
    started, erased = Barrier(9), Event()

    def tap(pupil):
        pupil.store.new("games").write(pupil.name)
        started.wait()
        while not erased.is_set():
            pupil.store.new("games").write(pupil.name)
        pupil.store.new("games").write(pupil.name)

    joiners = [joined(classes.current, str(number), f"Name{number}") for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        tapping = [pool.submit(tap, pupil) for pupil in joiners]
        started.wait()
        try:
            classes.erase()
        finally:
            erased.set()
    assert [one.exception() for one in tapping] == [None] * 8
    assert [path.name for path in classes.saves.rglob("*")] == ["classes", "teacher.json"]
    assert told(classes) == ""


def test_a_table_is_put_away_with_what_a_kill_left_of_it(classes):
    table = classes.current.part(ClassTables).seat([("a", "Ada"), ("b", "Bodil")])
    with pytest.MonkeyPatch.context() as patch:
        for step in ("replace", "unlink"):  # A killed program gets to do neither.
            patch.setattr(Path, step, lambda *_: None)
        table.add_bot("a", "en")
    assert list(classes.saves.rglob("*.draft"))
    table.close("a")
    assert b"Bodil" not in all_bytes(classes)


def test_a_removed_pupil_leaves_no_name_at_a_table_and_its_game_goes_on(classes):
    session = classes.current
    ada, bo = joined(session, "a", "Adalheid"), joined(session, "b", "Bodil")
    table = session.part(ClassTables).seat([(ada.id, ada.name), (bo.id, bo.name)])
    table.start(ada.id, seed=1)
    with table.session.changing():
        table.session.settings.marks["Bodil"] = {"rope": {"Adalheid": "has"}}
    hand = table.session.game.view("Bodil").hand
    session.remove(ada)
    [table] = reopened(classes).current.part(ClassTables)
    (bot, _), settings = table.session.game.players, table.session.settings
    assert (table.host, table.session.people, table.playing) == (bo.id, ["Bodil"], True)
    assert table.session.game.view("Bodil").hand == hand
    assert settings.marks == {"Bodil": {"rope": {bot: "has"}}}
    assert "Adalheid" not in f"{all_bytes(classes)} {table.session.game.extras}"
    session.remove(bo)
    assert b"Bodil" not in all_bytes(classes)


def test_the_teacher_picks_the_address_in_the_qr_code_and_it_is_remembered(tmp_path):
    addresses = ["http://192.0.2.1:8866", "http://192.0.2.7:8866"]
    classes = Classes(tmp_path, "en", addresses)
    teacher, projector = screen_of(classes), screen_of(classes, ProjectorScreen)
    assert 'cd-address">192.0.2.1:8866' in user.html(projector)
    user.press(teacher, "Settings")
    user.press(teacher, "192.0.2.7:8866")
    projector.do(lambda: None)
    assert 'cd-address">192.0.2.7:8866' in user.html(projector)
    assert Classes(tmp_path, "en", addresses).addresses == addresses[::-1]
    shutil.copy(SAMPLES / "teacher-v2.json", tmp_path / "classes/teacher.json")
    classes = Classes(tmp_path, "en", addresses)
    assert (classes.key, classes.addresses) == ("0" * 32, addresses[::-1])
