"""A homework link: from the teacher's taps to what the pupil's list says is done."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from cluedose import screens
from cluedose.lessons import case, exercise
from cluedose.lessons.course import lessons
from cluedose.puzzles.solving import Solving
from cluedose.school.homework.assignment import read_tasks
from cluedose.school.homework.assignment_form import MOST_TASKS, AssignmentScreen
from cluedose.school.homework.assignment_list import assignment_list
from cluedose.school.site.browser import surroundings_for
from cluedose.store.files import Store
from cluedose.training.rounds import saved_rounds
from cluedose.widgets.surroundings import CURRENT, Surroundings
from tests import user
from tests.training.pupil import finish_round

SITE = "https://school.example/cluedose/"


@pytest.fixture
def follow(cluedose_home, monkeypatch):
    """Open a link, as the site does."""
    monkeypatch.setenv("CLUEDOSE_THEME", "")
    token = CURRENT.set(Surroundings(Store(cluedose_home)))
    yield lambda **link: CURRENT.set(surroundings_for(link, Store(cluedose_home), len))
    CURRENT.reset(token)


def listed(follow, homework):
    """Return each row's state, and the notes under them."""
    follow(homework=homework)
    html = assignment_list("en")._repr_html_()
    return re.findall(r"<span>(.*?)</span>", html), re.findall(r"<p .*?>(.*?)</p>", html)


def test_the_link_holds_what_was_tapped_in_order_and_nothing_is_saved(cluedose_home):
    form = AssignmentScreen(Surroundings(Store(cluedose_home), site_address=SITE), "en")
    assert "cd-qr" not in user.html(form)
    for label in ("Lesson 3: What silence tells", "Svenska", "+ 2 · Pass!", "+ 2 · Pass!"):
        user.press(form, label)
    for _ in range(2):
        user.press(form, "Lesson 2: Crossing out")
    asked = parse_qs(urlsplit(form.address).query)
    tasks, unknown = read_tasks(*asked["homework"])
    assert (tasks, unknown, asked["lang"], asked["story"]) == (form.tasks, [], ["sv"], ["manor"])
    assert [task.part[:8] for task in tasks] == ["lesson-3", "puzzle-2", "puzzle-2"]
    assert form.address.startswith(SITE) and "cd-qr" in user.html(form)
    for _ in range(MOST_TASKS):
        user.press(form, "+ 1 · Seen it")
    assert len(form.tasks) == MOST_TASKS and "at most" in user.words(form)
    assert "cd-qr" in user.html(form)
    assert list(cluedose_home.iterdir()) == []


def test_a_lesson_is_done_with_its_last_needed_exercise(follow):
    needed, states = lessons()[1].needed, []
    for one in needed:
        states += listed(follow, "lesson-2")[0]
        session = exercise(case(one.case)).session
        for number, question in enumerate(session.questions):
            session.act(session.go_to, number)
            session.act(session.answer, question.solve())
    assert states == [
        "Not begun",
        *(f"{n} of {len(needed)} exercises" for n in range(1, len(needed))),
    ]
    assert listed(follow, "lesson-2") == (["Done"], ["All done! Now hand it in."])


def test_only_that_puzzle_counts_and_a_look_at_its_solution_is_told(follow):
    link = "puzzle-1-örn-170.puzzle-2-örn-170.puzzle-1-owl-3"
    for task in read_tasks(link)[0][:2]:
        follow(**task.asked)
        session = screens.puzzles().session
        if task.level == 2:
            session.act(Solving.give_up)
    states = ["Begun", "You looked at the solution", "Not begun"]
    assert listed(follow, link) == (states, ["2 things are left to do."])


def test_a_skill_gets_one_round_at_a_time_until_it_is_mastered(follow, cluedose_home):
    for _ in range(2):
        follow(skill="passed")
    assert len(saved_rounds(Store(cluedose_home)).rounds) == 1
    for _ in range(6):
        if listed(follow, "skill-passed")[0] == ["Done"]:
            break
        follow(skill="passed")
        screen = screens.training()
        screen.do(screen.session.act, screen.session.start, "passed")
        finish_round(screen)
    assert listed(follow, "skill-passed.skill-suppose")[0] == ["Done", "Not begun"]


def test_every_lesson_can_be_set():
    tasks, _ = read_tasks(".".join(f"lesson-{lesson.name}" for lesson in lessons()))
    assert [task.lesson for task in tasks] == list(lessons())


def test_parts_that_mean_nothing_are_named_as_text(follow):
    states, notes = listed(follow, "lesson-1.lesson-1..lesson-0.puzzle-9-owl.<b>")
    assert states == ["Not begun"]
    assert "lesson-0, puzzle-9-owl and &lt;b&gt;" in notes[0]
