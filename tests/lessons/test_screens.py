"""The lessons' screens, pressed through their widgets, and the answers that they save."""

import json
import random
from fractions import Fraction
from pathlib import Path

import ipywidgets
import pytest

from cluedose import CluedoseError
from cluedose.lessons import bars, case, check, exercise, explore, knobs, picture, practice, suppose
from cluedose.lessons.questions import pupil_code as code
from cluedose.lessons.questions.practice_game import PARTS, scenes_of
from cluedose.lessons.session import ExerciseSession
from tests.lessons.course import (
    LESSONS,
    buttons,
    cases_in,
    html_of,
    press,
    questions,
    run,
    tap_box,
    words_of,
)

SAMPLE = Path(__file__).parents[1] / "samples" / "answers-v1.json"
NO, YES, OPEN, NEXT = "✕ It isn’t", "✓ It is", "? Can’t know", "Next question"


def strawberry(lang="en"):
    return exercise(case("strawberry"), lang)


def saved_file(home):
    (file,) = (home / "answers").iterdir()
    return file


def test_a_case_is_worked_through():
    screen = strawberry()
    press(screen, YES)
    assert "Not quite" in words_of(screen) and "This deal fits every clue" in words_of(screen)
    press(screen, NO, NEXT, OPEN, NEXT, NO, NEXT, YES, NEXT, "Colonel Red", "Cake slice")
    assert "Check" not in [button.description for button in buttons(screen)]
    press(screen, "Library", "Check")
    assert "All 5 solved!" in words_of(screen)


def test_a_solution_that_was_shown_does_not_count_as_solved():
    screen = strawberry()
    press(screen, "Show the solution", NO)
    assert "0 of 5 solved" in words_of(screen)


def test_only_a_right_first_answer_earns_a_star():
    screen = strawberry()
    press(screen, YES, OPEN, NO, NEXT)  # every answer in turn
    press(screen, "Hint", OPEN, YES, OPEN, NEXT)  # a hint, or trying the others after, is free
    press(screen, "Show the solution")
    again = strawberry()
    assert [button.description for button in buttons(again)][:4] == ["1 ✓", "2 ★", "3 👀", "4"]
    assert "★ 1 at the first try" in words_of(again)


def test_the_notepad_points_out_a_bad_mark_only_after_a_wrong_answer():
    screen = strawberry()
    tap_box(screen, "red", "Bo")
    assert "cd-unproved" not in html_of(screen)
    press(screen, YES)
    assert "cd-unproved" in html_of(screen)


def test_answers_and_marks_come_back_in_either_language():
    screen = strawberry()
    press(screen, NO, NEXT)
    tap_box(screen, "red", "Bo")
    again = strawberry("sv")
    assert "1 av 5 klara" in words_of(again)
    assert (again._progress.at, again._progress.marks()) == (1, {("red", "Bo"): False})


def test_starting_over_takes_two_taps_in_a_row():
    screen = strawberry()
    press(screen, NO, "Start over", NEXT, "Start over")
    assert "1 of 5 solved" in words_of(screen)
    press(screen, "Tap again to wipe your answers")
    assert "0 of 5 solved" in words_of(strawberry())


def test_two_windows_keep_each_others_answers(cluedose_home):
    screen = strawberry()
    press(screen, NO)
    other = ExerciseSession(questions("strawberry"))
    other.go_to(2)
    other.pick("lacks")
    saved_file(cluedose_home).write_text(other.save(), encoding="utf-8")
    press(screen, NEXT)
    assert "2 of 5 solved" in words_of(strawberry())


def test_answers_of_version_1_open(cluedose_home):
    press(strawberry(), NO)
    saved_file(cluedose_home).write_bytes(SAMPLE.read_bytes())
    screen = strawberry()
    labels = [button.description for button in buttons(screen)]
    assert labels[:5] == ["1 ★", "2 👀", "3 ✓", "4", "5"]
    assert "Not quite" in words_of(screen) and screen._notice.html == ""
    assert screen._progress.marks() == {("green", "Bo"): True, ("red", "Bo"): False}


@pytest.mark.parametrize(
    "change",
    [{"at": 9}, {"at": "1"}, {"attempts": []}, {"marks": [[0, "plum", "Bo", True]]}, {"format": 1}],
)
def test_damaged_answers_are_told_and_the_exercise_still_works(cluedose_home, change):
    press(strawberry(), NO)
    for damaged in (json.dumps(json.loads(SAMPLE.read_bytes()) | change).encode(), b"\xff[", b"[]"):
        saved_file(cluedose_home).write_bytes(damaged)
        screen = strawberry()
        assert "could not be read" in words_of(screen)
        press(screen, NO)
        assert "1 of 5 solved" in words_of(strawberry())


def test_answers_from_a_newer_version_are_never_written_over(cluedose_home):
    screen = strawberry()
    press(screen, NO)
    newer = json.dumps(json.loads(SAMPLE.read_bytes()) | {"version": 2}).encode()
    saved_file(cluedose_home).write_bytes(newer)
    press(screen, NEXT)
    assert "newer Cluedose" in words_of(screen)
    press(strawberry(), NO)
    assert saved_file(cluedose_home).read_bytes() == newer


def test_a_folder_that_cannot_be_written_is_told_and_the_answer_is_judged(cluedose_home):
    (cluedose_home / "answers").write_bytes(b"")
    screen = strawberry()
    press(screen, NO)
    assert screen._notice.html and "Right!" in words_of(screen)


def test_a_teachers_words_stay_text():
    name = '"<b>$x$"'
    notes = f"players: {name}, Bo, Cy\n{name} has red\n? step {name} has red: <script>\n? why "
    notes += f"{name} has red"
    screens = exercise(notes), explore(notes), suppose(notes)
    press(screens[0], "Show the solution")
    for screen in screens:
        assert "<b>$x$" in words_of(screen) and "<b>$x$" not in html_of(screen)
    assert "<script>" in words_of(screens[0]) and "<script>" not in html_of(screens[0])
    assert "<b>" not in picture(notes).data
    assert "<b>" not in html_of(knobs(lambda word: bars({word: 1}, word), word=["<b>$\\x$"]))


def test_the_wall_of_envelopes_follows_the_switches():
    screen, left = explore(case("shrinking")), []
    for switch in [*buttons(screen), buttons(screen)[1]]:
        switch.click()
        left.append(html_of(screen).count('class="cd-left"'))
    assert left == [8, 4, 2, 2, 1, 1]  # the fourth clue stands in for the second


def test_supposing_ends_in_a_clash_or_in_a_deal():
    screen = suppose(case("what if"))
    tap_box(screen, "candlestick", "envelope")
    assert "A clash! So it cannot be true" in words_of(screen)
    tap_box(screen, "rope", "envelope")
    assert "No clash" in words_of(screen) and "This deal fits" in words_of(screen)


def test_a_tap_on_the_board_is_judged_by_the_game():
    screen = practice("walking")
    screen._board._handle_custom_msg("8,9", [])
    assert "Nobody may walk on the stairs" in words_of(screen)
    screen._board._handle_custom_msg("11,12", [])
    assert "1 of 6 solved" in words_of(screen)


def test_knobs_name_cards_and_survive_the_pupils_function(monkeypatch):
    source = "def f(card, n):\n while n == 2:\n  pass\n return bars({card: Fraction(1, n)})\nf"
    function = run(source, {"bars": bars, "Fraction": Fraction})
    screen = knobs(function, lang="sv", card=["red", "rope"], n={"fyra": 4, "noll": 0, "två": 2})
    press(screen, "Repet")
    assert "Rope: 25.0%" in html_of(screen)
    press(screen, "noll")
    assert "ZeroDivisionError" in words_of(screen)
    monkeypatch.setattr(code, "PATIENCE", 0)
    press(screen, "två")
    assert "aldrig tar slut" in words_of(screen)
    with pytest.raises(CluedoseError, match="from 1 to"):
        knobs(function, n=range(10**12))


def test_running_a_cell_again_leaves_no_widget_behind():
    counts = []
    for _ in range(3):
        press(strawberry(), NO, NEXT, "Start over", "Tap again to wipe your answers")
        practice("table"), explore(case("shrinking")), knobs(str, object=[1])
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[0] == counts[1] == counts[2]


def any_spot(chance, notes):
    return chance.choice((*notes.deck.cards, "?")), chance.choice((*notes.holders, "?"))


def test_10000_random_actions_keep_the_controller_sound():
    chance = random.Random(5)
    rows = [questions(name) for path in LESSONS for name in cases_in(path)]
    rows += map(scenes_of, PARTS)
    for asked in rows:
        progress = ExerciseSession(asked)
        keys = [o.key for question in asked for row in question.rows for o in row]
        keys += ["open", "6", "1/4", "", "9" * 99, "11,12"]
        for _ in range(10_000 // len(rows) + 1):
            match chance.randrange(40):
                case 0:
                    progress.start_over()
                case 1:
                    progress.give_up()
                case 2 | 3:
                    (reopened := ExerciseSession(asked)).load(progress.save().encode())
                    assert reopened.save() == progress.save()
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


@pytest.mark.parametrize("make", [explore, suppose])
def test_10000_random_actions_leave_an_explorer_able_to_paint(make):
    chance, screen, seen = random.Random(6), make(case("clues together")), set()
    for number in range(10_000):
        if make is explore and chance.random() < 0.5:
            screen._switch(chance.choice(screen._notes.lines).number)
        else:
            screen._pick(any_spot(chance, screen._notes))
        if number % 50 == 0:  # painting is the slow part
            screen._paint()
            seen.add(html_of(screen))
    assert len(seen) > 20


@pytest.mark.parametrize(
    ("make", "actions"),
    [
        (lambda: explore(case("clues together"), "sv"), 200),
        (lambda: suppose(case("what if")), 200),
        (lambda: knobs(lambda a, b: a // b, a=range(4), b=range(3)), 10_000),
        (lambda: exercise("---\n".join(map(case, ("guess or know", "how many", "hunches")))), 500),
        (lambda: practice("walking", "sv"), 300),
        (lambda: check("filter", bool, case("a pass table")), 50),
    ],
    ids=["explore", "suppose", "knobs", "exercise", "practice", "check"],
)
def test_random_presses_never_break_a_screen(make, actions):
    chance, screen, seen = random.Random(8), make(), set()
    for _ in range(actions):
        notes = screen._progress.question.notes if hasattr(screen, "_progress") else None
        notes = getattr(screen, "_notes", notes)
        if notes and (chance.random() < 0.4 or not buttons(screen)):
            tap_box(screen, *any_spot(chance, notes))
        elif buttons(screen):
            chance.choice(buttons(screen)).click()
        assert screen._notice.html == ""
        seen.add(hash(html_of(screen)))
    assert len(seen) > 2
