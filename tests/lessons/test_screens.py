"""The lessons' screens, pressed through their widgets, and the answers that they save."""

import json
import random
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import ipywidgets
import pytest

from cluedose import CluedoseError
from cluedose.lessons import bars, case, check, exercise, explore, knobs, picture, practice, suppose
from cluedose.lessons.questions import pupil_code as code
from cluedose.lessons.questions.practice_game import PARTS, scenes_of
from cluedose.school.homework.session import HomeworkSession
from cluedose.store.files import Store
from tests.lessons.course import LESSONS, cases_in, press, questions, run, session_of, tap_box
from tests.user import click, controls, html, labels, send, widgets, words

SAMPLE = Path(__file__).parents[1] / "samples" / "answers-v1.json"
NO, YES, OPEN, NEXT = "✕ It isn’t", "✓ It is", "? Can’t know", "Next question"


def strawberry(lang="en"):
    return exercise(case("strawberry"), lang)


def saved_file(home):
    return home / "answers" / f"{questions('strawberry')[0].id}.json"


def old_file(home):
    (home / "answers").mkdir(exist_ok=True)
    return home / "answers" / "f3964d5627dc34f8a265.json"


def test_a_case_is_worked_through():
    screen = strawberry()
    press(screen, YES)
    assert "Not quite" in words(screen) and "This deal fits every clue" in words(screen)
    press(screen, NO, NEXT, OPEN, NEXT, NO, NEXT, YES, NEXT, "Colonel Red", "Cake slice")
    press(screen, "Check")
    assert "one card in each row" in words(screen) and "4 of 5 solved" in words(screen)
    press(screen, "Library", "Check")
    assert "All 5 solved!" in words(screen)


def test_a_solution_that_was_shown_does_not_count_as_solved():
    screen = strawberry()
    press(screen, "Show the solution", NO)
    assert "0 of 5 solved" in words(screen)


def test_only_a_right_first_answer_earns_a_star():
    screen = strawberry()
    press(screen, YES, OPEN, NO, NEXT)  # every answer in turn
    press(screen, "Hint", OPEN, YES, OPEN, NEXT)  # a hint, or trying the others after, is free
    press(screen, "Show the solution")
    again = strawberry()
    assert labels(again)[:4] == ["1 ✓", "2 ★", "3 👀", "4"]
    assert "★ 1 at the first try" in words(again)


def test_the_notepad_points_out_a_bad_mark_only_after_a_wrong_answer():
    screen = strawberry()
    tap_box(screen, "red", "Bo")
    assert "cd-unproved" not in html(screen)
    press(screen, YES)
    assert "cd-unproved" in html(screen)


def test_answers_and_marks_come_back_in_either_language():
    screen = strawberry()
    press(screen, NO, NEXT)
    tap_box(screen, "red", "Bo")
    again = strawberry("sv")
    assert "1 av 5 klara" in words(again)
    assert (again.session.at, again.session.marks.own) == (1, {("red", "Bo"): "lacks"})


def test_starting_over_takes_two_taps_in_a_row():
    screen = strawberry()
    press(screen, NO, "Start over", NEXT, "Start over")
    assert "1 of 5 solved" in words(screen)
    press(screen, "Yes, start over")
    assert "0 of 5 solved" in words(strawberry())


def test_two_windows_keep_each_others_answers(cluedose_home):
    screen = strawberry()
    press(screen, NO)
    other = session_of(questions("strawberry"), cluedose_home, case("strawberry"))
    other.act(other.go_to, 2)
    other.act(other.pick, "lacks")
    press(screen, NEXT, OPEN)
    assert "3 of 5 solved" in words(strawberry()) and saved_file(cluedose_home)


def test_looking_writes_nothing(cluedose_home):
    strawberry()
    assert not list(cluedose_home.iterdir())
    press(strawberry(), NO)
    written = saved_file(cluedose_home).stat().st_mtime_ns
    strawberry("sv")
    assert saved_file(cluedose_home).stat().st_mtime_ns == written


def test_two_pupils_share_the_questions_and_nothing_else(tmp_path):
    first, second = (session_of(questions("strawberry"), tmp_path / name) for name in "ab")
    first.act(first.pick, "lacks")
    first.act(first.mark, ("red", "Bo"))
    assert first.questions is second.questions and first.begun and not second.begun


def test_answers_of_version_1_open(cluedose_home):
    old_file(cluedose_home).write_bytes(SAMPLE.read_bytes())
    screen = strawberry()
    assert labels(screen)[:5] == ["1 ★", "2 👀", "3 ✓", "4", "5"]
    assert "Not quite" in words(screen) and not html(screen, "cd-notice")
    assert screen.session.marks.own == {("green", "Bo"): "has", ("red", "Bo"): "lacks"}


@pytest.mark.parametrize(
    "change",
    [{"at": 9}, {"at": "1"}, {"attempts": []}, {"marks": [[0, "plum", "Bo", True]]}, {"format": 1}],
)
def test_damaged_answers_are_told_and_the_exercise_still_works(cluedose_home, change):
    for damaged in (json.dumps(json.loads(SAMPLE.read_bytes()) | change).encode(), b"\xff[", b"[]"):
        shutil.rmtree(cluedose_home / "answers", ignore_errors=True)
        old_file(cluedose_home).write_bytes(damaged)
        screen = strawberry()
        assert "could not be read" in words(screen)
        screen.session.go_to(4)
        screen.do(lambda: None)
        press(screen, "Show the solution")
        assert "could not be read" not in words(strawberry())
        assert old_file(cluedose_home).read_bytes() == damaged


def test_answers_from_a_newer_version_are_never_written_over(cluedose_home):
    screen = strawberry()
    press(screen, NO)
    newer = json.dumps(json.loads(SAMPLE.read_bytes()) | {"version": 4}).encode()
    saved_file(cluedose_home).write_bytes(newer)
    press(screen, NEXT)
    assert "newer Cluedose" in words(screen)
    press(strawberry(), NO)
    assert saved_file(cluedose_home).read_bytes() == newer


def test_a_folder_that_cannot_be_written_is_told_and_the_answer_is_judged(cluedose_home):
    (cluedose_home / "answers").write_bytes(b"")
    screen = strawberry()
    press(screen, NO)
    assert html(screen, "cd-notice") and "Right!" in words(screen)
    downloads = []
    screen.download = lambda name, data, kind: downloads.append(data)
    press(screen, "Download my answers")
    (cluedose_home / "answers").unlink()
    assert "0 of 5 solved" in words(strawberry())
    HomeworkSession(Store(cluedose_home)).upload(downloads[0], "Ada")
    assert "1 of 5 solved" in words(strawberry())
    assert "Download my answers" not in words(strawberry())


def test_a_teachers_words_stay_text():
    name = '"<b>$x$"'
    notes = f"players: {name}, Bo, Cy\n{name} has red\n? step {name} has red: <script>\n? why "
    notes += f"{name} has red"
    screens = exercise(notes), explore(notes), suppose(notes)
    press(screens[0], "Show the solution")
    for screen in screens:
        assert "<b>$x$" in words(screen) and "<b>$x$" not in html(screen)
    assert "<script>" in words(screens[0]) and "<script>" not in html(screens[0])
    assert "<b>" not in picture(notes).data
    assert "<b>" not in html(knobs(lambda word: bars({word: 1}, word), word=["<b>$\\x$"]))


def test_the_wall_of_envelopes_follows_the_switches():
    screen, left = explore(case("shrinking")), []
    switches = controls(screen, "cd-switches")
    for switch in [*switches, switches[1]]:
        click(switch)
        left.append(html(screen).count('class="cd-left"'))
    assert left == [8, 4, 2, 2, 1, 1]  # the fourth clue stands in for the second


def test_supposing_ends_in_a_clash_or_in_a_deal():
    screen = suppose(case("what if"))
    tap_box(screen, "candlestick", "envelope")
    assert "A clash! So it cannot be true" in words(screen)
    tap_box(screen, "rope", "envelope")
    assert "No clash" in words(screen) and "This deal fits" in words(screen)


def test_a_tap_on_the_board_is_judged_by_the_game():
    screen = practice("walking")
    board = widgets(screen, "cd-lesson-board")[-1]
    send(board, "8,9")
    assert "Nobody may walk on the stairs" in words(screen)
    send(board, "11,12")
    assert "1 of 6 solved" in words(screen)


def test_knobs_name_cards_and_survive_the_pupils_function(monkeypatch):
    source = "def f(card, n):\n while n == 2:\n  pass\n return bars({card: Fraction(1, n)})\nf"
    function = run(source, {"bars": bars, "Fraction": Fraction})
    screen = knobs(function, lang="sv", card=["red", "rope"], n={"fyra": 4, "noll": 0, "två": 2})
    press(screen, "Repet")
    assert "Rope: 25.0%" in html(screen)
    press(screen, "noll")
    assert "ZeroDivisionError" in words(screen)
    monkeypatch.setattr(code, "PATIENCE", 0)
    press(screen, "två")
    assert "aldrig tar slut" in words(screen)
    with pytest.raises(CluedoseError, match="from 1 to"):
        knobs(function, n=range(10**12))


def test_knobs_run_the_pupils_function_only_when_one_is_turned():
    calls = []
    screen = knobs(lambda n: calls.append(n) or "done", n=[1, 2])
    screen.surroundings.screens.repaint_all()  # as when an exercise on the page is finished
    press(screen, "2")
    assert calls == [1, 2]


def test_running_a_cell_again_leaves_no_widget_behind():
    counts = []
    for _ in range(3):
        press(strawberry(), NO, NEXT, "Start over", "Yes, start over")
        practice("table"), explore(case("shrinking")), knobs(str, object=[1])
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[0] == counts[1] == counts[2]


def any_spot(chance, notes):
    return chance.choice((*notes.deck.cards, "?")), chance.choice((*notes.holders, "?"))


def test_random_actions_keep_the_session_sound(tmp_path):
    chance = random.Random(5)
    rows = [questions(name) for path in LESSONS for name in cases_in(path)]
    rows += map(scenes_of, PARTS)
    for number, asked in enumerate(rows):
        progress = session_of(asked, tmp_path, str(number))
        keys = [o.key for question in asked for row in question.rows for o in row]
        keys += ["open", "6", "1/4", "", "9" * 99, "11,12"]
        for _ in range(4000 // len(rows) + 1):
            match chance.randrange(40):
                case 0:
                    progress.start_over()
                case 1:
                    progress.give_up()
                case 2 | 3:
                    progress.act(lambda: None)
                    again = session_of(asked, tmp_path, str(number))
                    assert (again.at, again.attempts) == (progress.at, progress.attempts)
                    assert again.marks.own == progress.marks.own and not again.trouble
                case 4 | 5 | 6:
                    progress.go_to(chance.randrange(len(asked)))
                case n if n < 22:
                    chance.choice((progress.hint, progress.check, progress.go_on))()
                case n if n < 28 and (notes := progress.question.notes):
                    progress.mark(any_spot(chance, notes))
                case _:
                    progress.pick(chance.choice(keys))
            if progress.settled:
                assert progress.question.judge(tuple(progress.page.picked)).right
                assert progress.attempt.solved or progress.attempt.shown


@pytest.mark.parametrize(
    ("make", "actions"),
    [
        (lambda: explore(case("clues together"), "sv"), 100),
        (lambda: suppose(case("what if")), 200),
        (lambda: knobs(lambda a, b: a // b, a=range(4), b=range(3)), 200),
        (lambda: exercise("---\n".join(map(case, ("guess or know", "how many", "hunches")))), 250),
        (lambda: practice("walking", "sv"), 300),
        (lambda: check("filter", bool, case("a pass table")), 50),
    ],
    ids=["explore", "suppose", "knobs", "exercise", "practice", "check"],
)
def test_random_presses_never_break_a_screen(make, actions):
    chance, screen, seen = random.Random(8), make(), set()
    for _ in range(actions):
        groups = controls(screen, "cd-box"), controls(screen, "jupyter-button")
        if groups := [group for group in groups if group]:
            click(chance.choice(chance.choice(groups)))
        else:
            screen = make()
        assert not html(screen, "cd-notice")
        seen.add(hash(html(screen)))
    assert len(seen) > 2


def test_questions_and_explorers_open_without_matplotlib():
    calls = "[show(case('what if') + '? red') for show in (exercise, explore, suppose)]"
    code = f"import sys; from cluedose.lessons import *; {calls}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "ipywidgets" in loaded.split() and "matplotlib" not in loaded.split()
