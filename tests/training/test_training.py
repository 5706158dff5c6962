"""The training as a pupil meets it, and the tutor on simulated pupils."""

import random
import shutil
from itertools import cycle
from pathlib import Path

import pytest

from benchmarks.training import Believer, Course, Guesser, Learner, OneButton
from cluedose import screens
from cluedose.engine.rules.chance import Chance
from cluedose.lessons import case, exercise
from cluedose.lessons.beliefs import BELIEFS, led_to
from cluedose.school.homework.session import HomeworkSession
from cluedose.store.files import Store, home
from cluedose.training.rounds import FOLDER, ROUND, TrainingRound, saved_rounds
from cluedose.training.screen import TrainingScreen
from cluedose.training.skills import SKILLS, skill_name
from cluedose.widgets.surroundings import Surroundings
from tests import user
from tests.training.pupil import answer, believing, finish_round, go_on, wrong_key

SAMPLE = Path(__file__).parents[1] / "samples/training-v1.json"


def training(lang="en", folder=None, seed=1, theme="manor"):
    screen = TrainingScreen(Surroundings(Store(folder or home()), theme), lang)
    screen.session._chance = Chance(seed)
    return screen


def tap_skill(screen, skill):
    user.click(next(one for one in user.controls(screen, "cd-skill") if one.message == skill))


def tasks(folder=None):
    return [
        task for one in saved_rounds(Store(folder or home())).rounds for task in one.round.tasks
    ]


def test_opening_writes_nothing_and_a_round_is_ten_questions():
    screen = screens.training("sv")
    assert len(user.controls(screen, "cd-skill")) == len(SKILLS) and not list(home().glob("*/*"))
    user.press(screen, "Starta en runda")
    finish_round(screen)
    assert len(tasks()) == 10 and "rundan slut" in user.words(screen)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_pupil_who_knows_a_skill_is_through_it_in_six_questions(skill):
    screen = training(theme="school")
    tap_skill(screen, skill)
    for _ in range(2):  # Proofs are long, so they take two rounds.
        finish_round(screen)
        if "★ You have learned" in user.words(screen):
            break
        user.press(screen, "My map")
        tap_skill(screen, skill)
    assert f"You have learned “{skill_name(skill)}”" in user.words(screen) and len(tasks()) <= 6
    sizes = [len(task.drill.question().notes.deck.cards) for task in tasks()]
    assert sizes[0] == 9 and sizes == sorted(sizes)


def test_misses_bring_a_twin_the_rule_and_an_example_and_successes_take_the_help_away():
    screen = training()
    tap_skill(screen, "never_asked")
    answer(screen, "lacks")
    assert "The answer is “? Can’t know”" in user.words(screen)
    assert "cd-proof-deal" in user.html(screen)
    answer(screen, "open")
    assert [tried.verdict for tried in tasks()[0].tries] == ["wrong"]
    go_on(screen)
    assert "one clue has changed" in user.words(screen) and "cd-fresh" in user.html(screen)
    answer(screen, "open")
    assert "cd-proof" in user.html(screen) and "cd-proof-deal" not in user.html(screen)
    go_on(screen)
    finish_round(screen, believing("never_asked"))
    helps = [task.help for task in tasks() if task.skill == "never_asked"]
    assert helps[:5] == ["", "twin", "rule", "twin", "example"]
    assert screen.session.mastery.skills["never_asked"].fill < 0.2
    user.press(screen, "My map")
    tap_skill(screen, "never_asked")
    finish_round(screen)
    assert [task.help for task in tasks()[-3:]] == [""] * 3


def test_a_belief_that_shows_in_a_lesson_is_taken_up_by_the_training():
    for name in ("a pass", "never asked", "one of three", "nobody shows"):
        lesson = exercise(case(name))
        for number, question in enumerate(lesson.session.questions):
            lesson.do(lesson.session.go_to, number)
            given = next(iter(led_to("empty_pass", question)), question.solve())
            lesson.do(lesson.session.act, lesson.session.answer, given)
    screen = training()
    assert screen.session.mastery.holds("empty_pass")
    user.press(screen, "Start a round")
    finish_round(screen)
    assert sum(task.skill == "empty_pass" for task in tasks()) >= 2


def test_a_mastered_skill_comes_back_and_its_star_is_never_taken_away():
    course = Course(Believer(0, None, 0), bank_size=4).after(120)
    first = course.mastery.skills[course.stars()[0]]
    assert len(first.tasks) > 6
    course.pupil = Guesser(1)
    stars = set(course.stars())
    assert stars <= set(course.after(200).stars())
    assert not all(course.mastery.skills[name].is_mastered for name in stars)


def test_two_windows_and_a_reload_lose_no_answer_and_put_none_on_the_wrong_question():
    chance, windows, given = random.Random(4), [training(seed=n) for n in range(2)], []
    for step in range(150):
        screen = chance.choice(windows)
        if chance.random() < 0.1:
            windows[step % 2] = training(seed=step)
            continue
        session, controls = screen.session, user.controls(screen, "jupyter-button")
        control = chance.choice([one for one in controls if "cd-skill" not in one.classes])
        asked = session.exercise and not session.may_go_on and session.exercise.question
        user.click(control)
        if asked and "cd-answers" in control.classes and "another window" not in user.words(screen):
            given.append((asked.id, (asked.rows[0][control.message[1]].key,)))
    saved = [(one.question, one.answer) for task in tasks() for one in task.tries if one.answer]
    assert sorted(saved) == sorted(given) and len(given) > 10


def test_training_travels_in_the_homework_file_and_is_not_doubled(tmp_path):
    screen = training()
    user.press(screen, "Start a round")
    answer(screen, wrong_key(screen))
    early = HomeworkSession(Store(home())).hand_in("Åsa").encode()
    finish_round(screen)
    late = HomeworkSession(Store(home())).hand_in("Åsa").encode()
    for data in (early, late, early, late):
        HomeworkSession(Store(tmp_path)).upload(data, "Åsa")
    assert tasks(tmp_path) == tasks()


def test_the_sample_opens_and_a_damaged_round_is_told_of_and_left():
    (home() / FOLDER).mkdir(parents=True)
    shutil.copy(SAMPLE, home() / FOLDER)
    (broken := home() / FOLDER / "broken.json").write_bytes(SAMPLE.read_bytes()[:300])
    screen = training()
    assert "One saved round cannot be read" in user.words(screen)
    user.press(screen, "Go on with your round")
    assert "one clue has changed" in user.words(screen)
    finish_round(screen)
    assert broken.read_bytes() == SAMPLE.read_bytes()[:300]


@pytest.mark.slow
def test_on_simulated_pupils_the_tutor_finds_beliefs_refuses_guessers_and_saves_questions():
    pupils = list(zip(range(160), cycle(BELIEFS)))
    courses = [(b, Course(Believer(seed, b, 0.1), b, 10).after(12)) for seed, b in pupils]
    assert sum(course.mastery.beliefs_found == [belief] for belief, course in courses) >= 128
    assert sum(bool(Course(Guesser(n), "", 10).after(200).stars()) for n in range(100)) <= 5
    assert not any(Course(OneButton(n), "", 10).after(300).stars() for n in range(9))
    tutor, fixed = (
        sum(Course(Learner(n, 0.15), "", 10).questions_to_master_all(order) for n in range(8))
        for order in (None, cycle(SKILLS))
    )
    assert tutor <= 2 / 3 * fixed


def test_a_given_round_goes_on_in_a_window_whose_map_is_out_of_date():
    Store(home()).new(FOLDER).write(ROUND.write(TrainingRound("given", 1, "passed")))
    first, second = training(), training()
    user.press(first, "From your teacher: A pass")
    answer(first)
    user.press(second, "From your teacher: A pass")
    assert "Right!" in user.words(second) and len(tasks()) == 1


def test_a_solved_example_is_one_that_the_belief_gets_wrong():
    course = Course(Believer(0, "no_bluff", 0), "no_bluff", bank_size=4).after(60)
    examples = [task for task in course.mastery.skills["no_bluff"].tasks if task.help == "example"]
    assert len(examples) >= 3 and all("no_bluff" in task.misleads for task in examples)
