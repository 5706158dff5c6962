"""The check-up: its two forms, taking it, and what the teacher is told."""

import io
from collections import Counter
from itertools import product

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from cluedose import CluedoseError, screens
from cluedose.cli.main import main
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.training.check_up import CHECKED_SKILLS, FORMS, LETTERS, form_tasks, scores, typed_in
from cluedose.training.riddles import RIDDLES
from cluedose.training.screen import CheckUpScreen, TrainingScreen
from cluedose.widgets.surroundings import Surroundings
from tests import user
from tests.training.pupil import answer, believing, finish_round, go_on, wrong_key
from tests.training.test_drills import fitting, verdict
from tests.training.test_training import tap_skill


def key_of(form):
    letter = {answer: letter for letter, answer in LETTERS.items()}
    return "".join(letter[task.question("manor").solve()[0]] for task in form_tasks(form))


def test_the_forms_ask_the_same_of_other_cards_and_a_third_is_outside_the_game():
    asked = []
    for form in FORMS:
        tasks = form_tasks(form)
        assert Counter(key_of(form)) == dict.fromkeys("ABC", 5)
        assert sum(bool(task.riddle) for task in tasks) == 5
        for drill in (task.drill for task in tasks if task.drill):
            question = drill.question()
            assert question.solve() == (verdict(fitting(question.notes), *drill.facts[0][:2]),)
        asked.append(Counter(zip((task.skill for task in tasks), key_of(form), strict=True)))
    assert asked[0] == asked[1] and key_of("A") != key_of("B")
    assert not {task.drill for task in form_tasks("A") if task.drill} & {
        task.drill for task in form_tasks("B")
    }


def test_each_riddle_has_the_answer_that_trying_every_case_gives():
    """Three things are true or false, and each riddle asks about the last."""
    known = {
        "last_of_kind": lambda a, b, c: a + b + c == 1 and not a and not b,
        "empty_pass": lambda a, b, c: not (a or b or c),
        "never_asked": lambda a, b, c: not a and b,
        "one_of_three": lambda a, b, c: (a or b or c) and not a and not b,
        "full_hand": lambda a, b, c: a + b + c == 2 and a and b,
    }
    for name, right in RIDDLES.items():
        cases = [case for case in product((0, 1), repeat=3) if known[name[:-2]](*case)]
        assert verdict([{"": ["it"] * case[2]} for case in cases], "it", "") == right


def test_a_pupil_is_told_nothing_may_think_again_and_gets_the_other_form_afterwards():
    screen = screens.check_up("before")
    user.press(screen, "Start")
    answer(screen, wrong_key(screen))
    assert user.html(screen, "cd-lesson-reply") == "" and "Hint" not in user.labels(screen)
    go_on(screen)
    user.press(screen, "Back")
    keys = [option.key for option in screen.session.exercise.question.rows[0]]
    right = keys.index(screen.session.exercise.question.solve()[0])
    user.click(user.controls(screen, "cd-answers")[right])
    screen = screens.check_up("before")
    user.press(screen, "Go on")
    finish_round(screen)
    before = screen.session.check_up("before")
    assert scores(before) == dict.fromkeys(CHECKED_SKILLS, (3, 3)) | {"outside": (5, 5)}
    assert user.labels(screens.check_up("before")) == []
    assert screen.session.mastery.tasks_done == 0
    user.press(screen := screens.check_up("after", "sv"), "Starta")
    assert {before.form, screen.session.round.form} == set(FORMS)


@pytest.mark.parametrize(
    ("typed", "cause"), [("ABC", "you typed 3"), ("A" * 16, "typed 16"), ("A" * 14 + "D", "“D”")]
)
def test_letters_that_do_not_fit_the_form_are_refused(typed, cause):
    with pytest.raises(CluedoseError, match=cause):
        typed_in("before", "A", typed, 1)


@pytest.mark.slow
def test_the_paper_forms_have_a_key_with_the_letters(tmp_path):
    out = tmp_path / "c.pdf"
    assert main(["checkup", "--out", str(out)]) == 0
    key = PdfReader(out).pages[-1].extract_text()
    letters = [word[0] for word in key.split() if word in ("A.", "B.", "C.")]
    assert "".join(letters) == key_of("A") + key_of("B")


@pytest.fixture
def room(tmp_path):
    classes = Classes(tmp_path, "en")
    session, pupils = classes.current, []
    for name in ("Åsa", "<b>Bo"):
        session.rename(pupil := session.pupil_at(name), name)
        pupils.append(pupil)
    teacher = TeacherScreen(Surroundings(session.store, later=lambda *_: None), classes, "en")
    teacher.sent = []
    teacher.download = lambda name, data, kind: teacher.sent.append(data)
    return teacher, *pupils


def test_the_teacher_sees_each_skill_before_and_after_and_can_download_it(room):
    teacher, asa, bo = room
    user.press(teacher, "Check-up")
    user.press(teacher, "Send all to the check-up before")
    assert teacher.session.steering.destination_of(bo.id).page == "check-up-before.ipynb"
    for pupil, when, choose in (
        (asa, "before", wrong_key),
        (bo, "before", None),
        (asa, "after", None),
    ):
        screen = CheckUpScreen(Surroundings(pupil.store), "en", when)
        user.press(screen, "Start")
        finish_round(screen, choose or (lambda _: None))
    user.press(teacher, "Download the results (.xlsx)")
    words = user.words(teacher, "cd-check-up")
    assert "The class (1 did both) Before: 0% After: 100%" in words
    assert "Åsa 0/3 → 3/3" in words and "<b>Bo 3/3 → –" in words
    rows = {row[0]: row for row in load_workbook(io.BytesIO(teacher.sent[0])).active.values}
    assert (rows["Åsa"][2:8], rows["Åsa"][9:15]) == ((0,) * 6, (3, 3, 3, 3, 3, 5))
    assert rows["<b>Bo"][8:15] == (None,) * 7

    tab = teacher._body.built["check_up"]
    user.press(teacher, "After: B")
    for typed in ("-" * 15, " ".join(key_of("B").lower())):
        tab._whose.value, tab._letters.value = bo, typed
        user.press(teacher, "Save these answers")
    assert "<b>Bo 3/3 → 0/3" in user.words(teacher) and "count instead" in user.words(teacher)
    user.press(teacher, css="cd-do-yes")
    assert "(2 did both) Before: 50% After: 100%" in user.words(teacher)


def test_one_press_gives_believers_practice_and_the_teacher_sees_the_belief_go(room):
    teacher, asa, bo = room
    screen = TrainingScreen(Surroundings(asa.store, later=lambda _, action: action()), "en")
    for _ in range(2):
        tap_skill(screen, "no_bluff")
        finish_round(screen, believing("no_bluff"))
        user.press(screen, "My map")
    user.press(teacher, "Misconceptions")
    assert "1 pupil thinks that nobody asks about their own cards Åsa" in user.words(teacher)
    user.press(teacher, "Print named sheets")
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(teacher.sent[0])).pages)
    assert "Åsa" in text and "<b>" not in text
    for _ in range(2):
        user.press(teacher, "Give them practice")
    assert "still, practice not finished" in user.words(teacher)
    destinations = [teacher.session.steering.destination_of(pupil.id) for pupil in (asa, bo)]
    assert (destinations[0].page, destinations[1]) == ("training.ipynb", None)
    assert user.labels(screen).count("From your teacher: Bluffs") == 1
    user.press(screen, "From your teacher: Bluffs")
    finish_round(screen)
    user.press(teacher, "Misconceptions")
    assert "gone" in user.words(teacher, "cd-beliefs").partition("Åsa")[2][:30]
    assert "Give them practice" not in user.labels(teacher)
