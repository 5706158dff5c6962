"""What a teacher is told of a pupil's answers."""

import json
import re
from pathlib import Path

import pytest

from cluedose import CluedoseError, screens
from cluedose.lessons import case, exercise
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.record import FIRST_KEPT, LAST_KEPT, only_tapping, seems_stuck
from cluedose.lessons.results import answer_words, left_to_do, result_of
from cluedose.lessons.session import ExerciseSession
from cluedose.notebook_files import cells_of
from cluedose.store.files import Store
from cluedose.widgets.surroundings import CURRENT, Surroundings
from cluedose.words import LANGUAGES
from tests.lessons.course import LESSONS, is_exercise
from tests.user import click, controls, labels, press, words

SAMPLES = Path(__file__).parents[1] / "samples"
BY_ID = {found.id: found for found in grid_exercises()}
STRAWBERRY = BY_ID["strawberry"]
OLD_NAME = "f3964d5627dc34f8a265"  # what both releases saved its answers under


class Pupil:
    def __init__(self, folder, name="strawberry", lang="en"):
        self.store, self.exercise, self.now = Store(folder), BY_ID[name], 1e9
        source = self.exercise.source(lang)
        asked = self.exercise.questions(lang)
        self.session = ExerciseSession(asked, self.store, source, clock=lambda: self.now)

    def answer(self, number, *keys, pause=20):
        self.session.act(self.session.go_to, number)
        for key in keys:
            self.now += pause
            self.session.act(self.session.answer, (key,) if isinstance(key, str) else key)

    def solve_all(self):
        for number, question in enumerate(self.session.questions):
            self.answer(number, question.solve())

    @property
    def result(self):
        return result_of(self.store, self.exercise)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_exercises_are_those_of_the_notebooks_under_their_headings(lang):
    found = []
    for lesson, path in enumerate(LESSONS[:4], 1):
        heading = None
        for cell in cells_of(path if lang == "en" else f"{lang}/{path}"):
            heading = re.search(r"^## .*?(\d?): (.*)", cell["source"], re.M) or heading
            if is_exercise(cell):
                name = re.search(r'\("(.+?)"', cell["source"])[1].replace(" ", "-")
                label = f"{lesson}.{heading[1]}" if heading[1] else f"{lesson}+"
                found.append((name, label, heading[2]))
    assert found == [(e.id, e.label, e.title.say(lang)) for e in grid_exercises()]


def test_an_exercise_goes_through_its_states(tmp_path):
    quick, slow, helped = (Pupil(tmp_path / name) for name in "abc")
    assert quick.result.state == "untouched"
    quick.session.act(quick.session.mark, ("red", "Bo"))
    assert quick.result.state == "working"
    slow.answer(0, "has")
    helped.session.act(helped.session.give_up)
    assert slow.result.state == helped.result.state == "working"
    for pupil in (quick, slow, helped):
        pupil.solve_all()
        pupil.answer(1, "has")  # to see what it says
    assert [p.result.state for p in (quick, slow, helped)] == ["right", "missed", "solution"]


def test_starting_over_keeps_the_tries_and_earns_no_better_state(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.answer(0, "has", "has", "lacks")
    pupil.session.act(pupil.session.start_over)
    pupil = Pupil(tmp_path)
    pupil.now += 100
    pupil.solve_all()
    first = [(t.answer, t.verdict, round(t.time - 1e9)) for t in pupil.result.tries[:4]]
    assert first == [
        (("has",), "wrong", 20),
        (("lacks",), "right", 60),
        (None, "restart", 60),
        (("lacks",), "right", 120),
    ]
    assert pupil.result.state == "missed"


def test_the_tries_are_bounded_and_keep_how_it_went(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.answer(0, *["has", "open"] * 25, "lacks", *["has", "open"] * 15)
    tries = pupil.result.tries
    assert len(tries) == FIRST_KEPT + 1 + LAST_KEPT and tries[-1].time == pupil.now
    assert pupil.result.states[0] == "missed"


def test_answers_in_either_language_count(tmp_path):
    Pupil(tmp_path, "three-proofs", "sv").solve_all()
    assert result_of(Store(tmp_path), BY_ID["three-proofs"]).state == "right"


def lay(folder, name, data):
    (folder / "answers").mkdir(exist_ok=True)
    (folder / "answers" / f"{name}.json").write_bytes(data)


@pytest.mark.parametrize(
    ("version", "states"),
    [(1, "right solution missed working untouched"), (2, "missed solution" + " untouched" * 3)],
)
def test_each_version_is_read_and_outlives_starting_over(tmp_path, version, states):
    lay(tmp_path, OLD_NAME, (SAMPLES / f"answers-v{version}.json").read_bytes())
    pupil = Pupil(tmp_path)
    before = pupil.result
    assert before.states == states.split() and pupil.session.attempts[0].solved
    pupil.session.act(pupil.session.start_over)
    assert pupil.result.states == before.states and not pupil.session.begun


def test_answers_to_a_rewritten_case_count_once(tmp_path):
    old = (SAMPLES / "answers-how-many-483c220.json").read_bytes()
    lay(tmp_path, "c79947e2e795c76ccbe5", old)
    pupil = Pupil(tmp_path, "how-many")
    before = pupil.result
    pupil.session.act(pupil.session.start_over)
    assert before.state == "missed" and pupil.result.states == before.states


@pytest.mark.parametrize(
    "tried",
    [
        [9, ["has"], "wrong", 1, 0],
        [0, ["x"], "wrong", 1, 0],
        [0, None, "x", 1, 0],
        [0],
        None,
        [0, None, "right", 1e99, 0],
    ],
)
def test_damaged_tries_are_not_believed(tmp_path, tried):
    saved = json.loads((SAMPLES / "answers-v2.json").read_bytes()) | {"tries": [tried]}
    lay(tmp_path, OLD_NAME, json.dumps(saved).encode())
    pupil = Pupil(tmp_path)
    assert pupil.session.trouble
    assert [one[1:3] for one in pupil.result.tries[:1]] == [(("lacks",), "right")]  # the attempt's


def test_a_lesson_is_done_without_the_exercise_for_the_quick_ones(tmp_path):
    names = ["strawberry", "how-many", "one-card-shown", "guess-or-know"]
    for number, name in enumerate(names):
        assert [left.id for left in left_to_do(Store(tmp_path), 2)] == names[number:]
        Pupil(tmp_path, name).solve_all()
    assert left_to_do(Store(tmp_path), 2) == []


def test_an_answer_is_told_as_the_pupil_saw_it():
    claim, *_, solve = STRAWBERRY.questions()
    assert answer_words(claim, ("open",)).say("en") == "? Can’t know"
    assert str(answer_words(solve, solve.solve())) == "Colonel Red, Cake slice and Library"
    assert answer_words(BY_ID["how-many"].questions()[0], ("<b>",)) == "<b>"
    assert str(answer_words(BY_ID["walking"].questions()[0], ("8,9",))) == "A place on the board"


@pytest.mark.parametrize(("pause", "tapping"), [(1, True), (15, False)])
def test_tapping_is_told_from_thinking_by_the_pauses(tmp_path, pause, tapping):
    pupil = Pupil(tmp_path)
    for number in range(4):
        pupil.answer(number, "has", "lacks", "open", pause=pause)
    assert only_tapping([pupil.result.tries]) == tapping


def test_trying_the_other_answers_afterwards_is_neither_tapping_nor_being_stuck(tmp_path):
    pupil = Pupil(tmp_path)
    pupil.solve_all()
    for number in range(4):
        pupil.answer(number, "has", "lacks", "open", "has", pause=1)
    tries = [pupil.result.tries]
    assert not only_tapping(tries) and not seems_stuck(tries, pupil.now + 300)


def test_a_pupil_is_stuck_after_three_misses_or_a_long_silence_until_moving_on(tmp_path):
    pupil, later = Pupil(tmp_path), Pupil(tmp_path, "a-pass")

    def stuck(seconds):
        return seems_stuck([pupil.result.tries, later.result.tries], pupil.now + seconds)

    assert not stuck(300)
    pupil.answer(0, "has")
    assert [stuck(seconds) for seconds in (10, 300, 86400)] == [False, True, False]
    pupil.answer(0, "open", "has")
    assert stuck(1)
    later.now = pupil.now
    later.answer(0, "lacks")
    assert not stuck(30)


@pytest.fixture
def withheld(tmp_path):
    """Solutions are withheld while this list holds anything."""
    flags = []
    token = CURRENT.set(Surroundings(Store(tmp_path), solutions_withheld=lambda: bool(flags)))
    yield flags
    CURRENT.reset(token)


def test_a_lesson_withholds_its_solutions_also_from_a_late_tap(withheld):
    screen = exercise(case("wedding"))
    press(screen, "2")
    (late,) = (c for c in controls(screen) if c.label == "Show the solution")
    withheld.append(True)
    click(late)
    assert "hidden the solutions" in words(screen) and late.label not in labels(screen)
    assert "Hint" in labels(screen, "cd-withheld")  # which hides the text that tells why
    with pytest.raises(CluedoseError):
        screen.session.give_up()
    screen.do(screen.session.answer, ("green", "rope", "hall"))
    assert "Not quite" in words(screen) and "gives the answer away" not in words(screen)
    withheld.clear()
    screen.surroundings.screens.repaint_all()
    assert late.label in labels(screen) and "gives the answer away" in words(screen)


def test_a_puzzle_withholds_its_solution_also_from_a_late_tap(withheld):
    screen = screens.puzzles(code="owl")
    solution = screen.say("solving.solution")
    press(screen, solution)
    withheld.append(True)
    press(screen, screen.say("solving.show"))
    assert "hidden the solutions" in words(screen) and solution not in labels(screen)
    assert screen.say("solving.worked") not in words(screen)


def finish(screen):
    for number in range(1, len(screen.session.questions) + 1):
        press(screen, str(number))
        press(screen, "Show the solution")


def test_a_lesson_says_what_is_left_and_when_it_is_done(withheld):
    names = "strawberry", "how many", "one card shown", "guess or know"
    first, second, third, last = (exercise(case(name)) for name in names)
    for screen in (first, last):
        finish(screen)
    assert "Do exercises 2 and 3 too" in words(last) and "lesson" not in words(first)
    finish(third)
    assert "Do exercise 2 too" in words(last)
    finish(second)
    done = ["finished lesson 2" in words(screen) for screen in (first, second, third, last)]
    assert done == [False, True, False, True]
    assert "klar med lektion 2" in words(exercise(case(names[-1]), "sv"))
