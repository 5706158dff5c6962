"""A lesson notebook that is opened under Homework is marked there."""

import time
from io import BytesIO
from zipfile import ZipFile

from openpyxl import load_workbook

from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.lesson_inbox import LessonInbox
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.store.files import Store
from cluedose.widgets.parts import Upload
from cluedose.widgets.surroundings import Surroundings
from tests import user
from tests.school.marking.pupils import PupilsCopy, solve_the_rest
from tests.school.marking.test_fair_marks import five
from tests.school.marking.test_mark import PASSES


def test_notebooks_are_marked_on_the_teachers_page(tmp_path):
    classes = Classes(tmp_path / "class", "en")
    screen = TeacherScreen(Surroundings(Store(tmp_path / "teacher")), classes, "en")
    inbox, downloads = classes.current.part(LessonInbox), {}
    screen.download = lambda name, data, kind: downloads.update({name: BytesIO(data)})
    user.press(screen, "Homework")
    (upload,) = (widget for widget in user.widgets(screen) if isinstance(widget, Upload))
    tapped = PupilsCopy(2)
    tapped.answer("first", solve_the_rest)
    files = [("<i>Ada.ipynb", five().write("pass", PASSES)), ("Bo.json", tapped)]
    for name, copy in [*files, files[0], ("Bo.json", PupilsCopy(2))]:
        user.send(upload, name, [copy.save(tmp_path / "file").read_bytes()])
    user.send(upload, "broken.zip", [b"PK"])
    for _ in range(1200):
        if not inbox.waiting:
            break
        time.sleep(0.05)
    screen.do(lambda: None)
    shown = user.words(screen)
    assert "<i>Ada – ★ – – – – – 1/7" in shown and "not a whole zip" in shown
    assert "Bo.json ★ – – – – 1/5 Bo.json [2] – – – – – 0/5" in shown
    user.press(screen, "Download the marks (.xlsx)")
    user.press(screen, "Download a page for each pupil")
    rows = [(row[0], row[2]) for row in load_workbook(downloads["marks.xlsx"]).active.values]
    assert rows[1:] == [("<i>Ada", 1), ("Bo", 1), ("Bo", 0)]
    assert len(ZipFile(downloads["feedback.zip"]).namelist()) == 3
    classes.current.hide_names(True)
    screen.do(lambda: None)
    assert "Ada" not in user.words(screen)
    classes.erase()
    assert inbox.marked == []
