"""Bayes' rule, the entropy and lesson 9: the checks, and the pictures that run a pupil's code."""

import inspect
import random
import re
from itertools import product
from math import factorial
from textwrap import indent

import pytest
from pysat.solvers import Cadical153

from cluedose import CluedoseError
from cluedose.engine.deduction import advice
from cluedose.lessons import case, check, engine_code, grid, my_code, race, search_tree, solver_race
from cluedose.lessons.course import all_exercises
from cluedose.lessons.grid_screen import squares_in
from cluedose.lessons.questions import pupil_code
from cluedose.lessons.questions.puzzle_tasks import solutions
from cluedose.lessons.questions.tasks import model_of
from cluedose.lessons.shown_code import ENGINE_PIECES
from cluedose.words import LANGUAGES, say
from tests import user
from tests.lessons.course import cell, lesson, run, solved_in, tap_box
from tests.lessons.other_worlds import minefields, sudokus
from tests.user import html, words

BY_TASK = {one.task: one for one in all_exercises()}
WEIGHTS = "weights = {k: prior[k] * likelihood[k] for k in prior}\n"
CELLS = "[c for s in product(digits, digits) for c in exactly_one([box(*s, d) for d in digits])]"
GROUPS = "[c for g in {} for d in digits for c in exactly_one([box(*s, d) for s in g])]"
PAIRS = "[[-box(*s, d), -box(*t, d)] for g in rows + columns + blocks for d in digits "
PAIRS += "for s, t in combinations(g, 2)]"
ROOMS = "exactly_one([sleeps(g + 1, r + 1) for {}])"


def with_body(task, body):
    """The lesson's names, with this as the body of the task's function."""
    one = BY_TASK[task]
    names = dict(solved_in(lesson(one.lesson_name)))
    head = re.search(rf"def {one.work}\(.*", cell(lesson(one.lesson_name), one.cell))[0]
    run(f"{head}\n{indent(body, '    ')}", names)
    return names[one.work]


@pytest.mark.parametrize(
    "task",
    ["bayes", "entropy", "resolve", "any_clauses", "only_solution", "exactly", "pigeonholes"],
)
def test_the_model_passes_and_the_dots_are_no_miss(task):
    one = BY_TASK[task]
    assert check(task, solved_in(lesson(one.lesson_name))[one.work])
    assert check(task, with_body(task, "return ...")).session.code_verdict.right is None


@pytest.mark.parametrize(
    "task, body, told",
    [
        (
            "bayes",
            WEIGHTS + "return {k: float(w / sum(weights.values())) for k, w in weights.items()}",
            "Right!",
        ),
        ("bayes", WEIGHTS + "return weights", "do not add up"),
        (
            "bayes",
            "return {k: v / sum(likelihood.values()) for k, v in likelihood.items()}",
            "only the likelihoods",
        ),
        ("bayes", "return [0.5, 0.5]", "should return a dict"),
        (
            "bayes",
            WEIGHTS
            + "prior |= {k: w / sum(weights.values()) for k, w in weights.items()}\nreturn prior",
            "also changed",
        ),
        ("entropy", "return sum(p * log2(p) for p in chances if p)", "Only the sign"),
        ("entropy", "return log2(len(chances))", "[0.5, 0.25, 0.25]"),
        ("entropy", "return -sum(p * log2(p) for p in chances)", "Leave it out"),
        ("resolve", "return first + second", "says less"),
        ("resolve", "return [n for n in first if n != literal]", "both clauses are true"),
        (
            "resolve",
            "return [n for n in first + second if -n not in first + second]",
            "does not follow",
        ),
        ("any_clauses", "return propagate(clauses, facts)", "no literal true"),
        ("any_clauses", "return None", "makes every clause true"),
        ("sudoku", f"return {CELLS} + {PAIRS}", "all 288"),
        ("sudoku", f"return {CELLS} + {GROUPS.format('rows + columns')}", "A block has two"),
        ("sudoku", f"return {GROUPS.format('rows + columns + blocks')}", "square"),
        ("sudoku", f"return {CELLS} + [[111]]", "false in it is [111]"),
        ("sudoku", "return [[box(0, 1, 1)]]", "11, which is no box"),
        ("only_solution", "return solve(clauses, set()) is None", "no other solution"),
        (
            "only_solution",
            "return solve(clauses + [[-n for n in solution if n > 0]], set()) is None",
            "a solution too",
        ),
        ("exactly", "return [[-n for n in g] for g in combinations(boxes, count + 1)]", "too few"),
        ("exactly", "return exactly_one(boxes)", "They forbid"),
        (
            "pigeonholes",
            f"return [c for g in range(guests) for c in {ROOMS.format('r in range(rooms)')}]",
            "share room",
        ),
        (
            "pigeonholes",
            f"return [c for r in range(rooms) for c in {ROOMS.format('g in range(guests)')}]",
            "has no room",
        ),
    ],
)
def test_a_wrong_function_meets_what_refutes_it(task, body, told):
    screen = check(task, with_body(task, body))
    assert told in words(screen) and screen.passed == (told in ("Right!", "all 288"))
    assert all(sentence.say("sv") for sentence in screen.session.code_verdict.words)


def test_the_checks_own_list_of_solutions_is_cadicals():
    chance = random.Random(4)
    for _ in range(60):
        groups = (chance.choices(range(1, 7), k=3) for _ in range(chance.randrange(25)))
        clauses = [[chance.choice((n, -n)) for n in group] for group in groups]
        with Cadical153(bootstrap_with=[*clauses, [6, -6]]) as solver:
            rows = product(*((n, -n) for n in range(1, 7)))
            expected = [sorted(n for n in row if n > 0) for row in rows if solver.solve(row)]
        assert sorted(map(sorted, solutions(clauses, range(1, 7)))) == sorted(expected)


def tap(screen, square):
    (table,) = (w for w in user.widgets(screen) if "cd-squares" in getattr(w, "html", ""))
    user.send(table, list(square))


@pytest.mark.slow
def test_the_lessons_code_proves_what_trying_everything_finds():
    names = solved_in(lesson(9))
    screen = run(cell(lesson(9), "prove"), names)
    for square in names["directors"]:
        tap(screen, square)
        found = sudokus(names["directors"] | {square: None})
        assert f"The only solution: {len(found) == 1}" in words(screen)
        digits = tuple(map(int, re.findall(r"<[bi]>(\d)<", html(screen))))
        assert digits in [sum(rows, ()) for rows in found]
        tap(screen, square)
    field = squares_in(names["field"])
    for squares in (field, field | {(3, 3): None}):
        ways, found = minefields(squares), names["sweep"](squares)
        for square in (square for square in squares if squares[square] is None):
            has_mine = {square in mines for mines in ways}
            assert found[square] == (
                "?" if len(has_mine) == 2 else "💣" if True in has_mine else "✓"
            )
    assert names["propagate"](names["mine_clauses"](field), set()) == set()


def test_a_grid_tells_of_code_that_is_unfinished_or_endless(monkeypatch):
    assert "still has its dots" in words(grid("1.", lambda squares: [*...]))
    assert "should return a dict" in words(grid("1.", lambda squares: 7))
    assert "<b>x" not in html(grid("1.", lambda squares: {(1, 2): "<b>x"}))
    with pytest.raises(CluedoseError, match="same length"):
        grid("1.\n1")
    monkeypatch.setattr(pupil_code, "PATIENCE", 0)
    assert "never ends" in words(grid("1.", with_body("entropy", "while True:\n    pass")))


@pytest.mark.parametrize("has_real", [True, False])
def test_the_race_counts_the_calls_that_the_text_explains(has_real, monkeypatch):
    monkeypatch.setattr(solver_race, "_has_real_solver", lambda: has_real)
    monkeypatch.setattr(solver_race, "_LONG_ENOUGH", float("inf"))
    names = solved_in(lesson(9))
    shown = race(names["solve"], lambda rooms: names["lodging"](rooms + 1, rooms), [2, 3, 4]).data
    calls = re.findall(r"No solution</td><td>(\d+)", shown)
    assert calls == [str(2 * factorial(rooms) - 1) for rooms in (2, 3, 4)]
    assert ("CaDiCaL" in shown, "python-sat" in shown) == (has_real, not has_real)
    wrong = race(lambda clauses, facts: None, lambda n: [[n]], [10**12]).data
    assert ("disagree" in wrong) == has_real
    assert "list of clauses" in race(names["solve"], lambda n: [[0]], [1]).data


def test_the_race_stops_a_solver_that_takes_too_long(monkeypatch):
    endless = with_body("any_clauses", "while True:\n    pass")
    monkeypatch.setattr(solver_race, "_clauses_of", lambda *_: [[1]])
    monkeypatch.setattr(pupil_code, "PATIENCE", 0)
    assert say("en", "reasoner.race.not_tried") in race(endless, list, [1, 2]).data
    later = with_body("any_clauses", "while True:\n    len(clauses)")
    assert solver_race._own_run(later, "en", first=[], clauses=[[1]]) is None


GUESS = """facts = propagate(clauses, facts)
if facts is None:
    return None
left = [n for c in clauses if not facts & set(c) for n in c if -n not in facts]
if not left:
    return facts
n = left[0]
"""
BOTH = GUESS + "return solve(clauses, facts | {n}) or solve(clauses, facts | {-n})"
AS_CLAUSES = GUESS + "return solve(clauses + [[n]], facts) or solve(clauses + [[-n]], facts)"
HELPER = f"def go(clauses, facts):\n{indent(BOTH.replace('solve(', 'go('), '    ')}\n"
STACK = """todo = [facts]
while todo:
    if (facts := propagate(clauses, todo.pop())) is not None:
        left = [n for c in clauses if not facts & set(c) for n in c if -n not in facts]
        if not left:
            return facts
        todo += [facts | {-left[0]}, facts | {left[0]}]"""


def boxes_of(screen):
    return re.findall(r"<li><div.*?><b>(.*?)</b>.*?(?:<strong>(.).*?)?</div>", html(screen))


@pytest.mark.parametrize("body", [BOTH, AS_CLAUSES, HELPER + "return go(clauses, facts)", STACK])
def test_a_solver_that_searches_as_ours_does_gets_our_tree_however_it_is_written(body):
    ours = search_tree(case("whispers"))
    own = search_tree(case("whispers"), solver=with_body("any_clauses", body))
    for card in ("green", "rope", "hall"):
        assert boxes_of(own) == boxes_of(ours) and len(boxes_of(own)) > 1
        tap_box(own, card, "envelope")
        tap_box(ours, card, "envelope")
    assert "Every branch ends in a clash" in words(own)


def test_another_solver_gets_another_tree_and_a_wrong_one_proves_nothing():
    def tree(body):
        return search_tree(case("whispers"), solver=with_body("any_clauses", body))

    assert boxes_of(tree(BOTH)) != boxes_of(tree(BOTH.replace("left[0]", "left[-1]")))
    told = words(tree(GUESS + "return solve(clauses, facts | {n})"))
    assert "but there is a solution" in told and "proves" not in told
    assert "no solution" in words(tree("return propagate(clauses, facts)"))
    assert "still has its dots" in words(tree("return ..."))
    assert "RecursionError" in words(tree("return solve(clauses, facts)"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_engines_code_is_its_real_source_and_short(lang):
    assert inspect.getsource(advice.entropy) in engine_code("entropy", lang).data
    for name in ENGINE_PIECES:
        (code,) = re.findall(r"```python\n(.*?)```", engine_code(name, lang).data, re.DOTALL)
        assert code.startswith("def ") and len(code.splitlines()) <= 18


def test_the_code_that_passed_in_lesson_8_is_offered_in_lesson_9():
    assert "no saved code of yours for exactly_one" in my_code("exactly_one").data
    names = dict(solved_in(lesson(8)))
    run(model_of("show_clauses") + '\ncheck("show_clauses", shows)', names)
    right = model_of("exactly_one").replace("[boxes]", "shows(boxes)") + "  # <mine>"
    for code in (right, "def exactly_one(boxes): return []"):
        run(f'{code}\ncheck("exactly_one", exactly_one)', names)
    shown = my_code("exactly_one", "solve").data
    assert "# &lt;mine&gt;\n\n\ndef shows(" in shown and "check(" not in shown
    assert "yours for solve." in shown
