"""A teacher's own assignment, from the template to the marks."""

import json
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest

from cluedose import CluedoseError
from cluedose.cli.main import main
from cluedose.lessons import try_on
from cluedose.lessons.course import lessons
from cluedose.lessons.questions.exact_values import comparable
from cluedose.notebook_files import cells_in, cells_of
from cluedose.school.marking.course import lessons_in
from cluedose.words import say
from tests.lessons.course import press, run
from tests.school.marking.pupils import PupilsCopy, miss, solve_the_rest, with_model_solutions
from tests.user import words

SAMPLE = Path(__file__).parents[2] / "samples/key-v1.txt"
IMPORTS = "from cluedose.lessons import check, exercise, try_on"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def opened(file):
    copy = PupilsCopy(2)
    copy.cells = cells_in(Path(file))
    return copy


def own(*cells):
    """Save a teacher's notebook. A cell that begins with "## " is text."""
    make = {True: nbformat.v4.new_markdown_cell, False: nbformat.v4.new_code_cell}
    made = [make[source.startswith("## ")](source) for source in (IMPORTS, *cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=made), "own.ipynb")


def marked(capsys, *flags):
    capsys.readouterr()
    assert main(["mark", "in", "--lesson", "own.ipynb", "--json", *flags]) == 0
    return {pupil["name"]: pupil for pupil in json.loads(capsys.readouterr().out)["pupils"]}


def outcomes(pupil):
    return {one["name"]: one["outcome"] for one in pupil["exercises"]}


def on_screen(copy, name, code):
    """Write the code in place of the dots, run the cell, and keep what Jupyter would save."""
    names = {}
    run(IMPORTS, names)
    screen = run(copy.cell(name)["source"].replace("...", code, 1), names)
    output = {"output_type": "display_data", "metadata": {}, "data": screen._saved_output()}
    copy.cell(name)["outputs"] = [output]
    return screen


@pytest.mark.parametrize("lang", ["en", pytest.param("sv", marks=pytest.mark.slow)])
def test_from_the_template_to_the_marks(lang, capsys):
    assert main(["assign", "own.ipynb", "--new", "--lang", lang]) == 0
    teachers = opened("own.ipynb")
    teachers.cell("notes")["source"] = IMPORTS + "\n" + teachers.cell("notes")["source"]
    preview = on_screen(teachers, "code", "")
    assert "{'red'}" in words(preview).replace("&#x27;", "'") and not preview.passed
    teachers.save(Path("own.ipynb"))
    assert main(["assign", "own.ipynb", "--out", "week.ipynb", "--lang", lang]) == 0
    text = Path("week.ipynb").read_text("utf-8")
    nbformat.validate(nbformat.reads(text, as_version=4))
    assert not any(told in text for told in ("in hand}", "wrench", "SOLUTION", "display_data"))

    assert lessons_in(cells_in(Path("week.ipynb")), {}, "") == []

    ada, bo, cy = (opened("week.ipynb") for _ in range(3))
    assert on_screen(ada, "code", "...").session.code_verdict.right is None
    wrong = on_screen(ada, "code", "set(asked[:1])")
    assert "can_show(['blue', 'hall'], ['red', 'rope', 'kitchen'])" in repr(wrong)
    assert say(lang, "exercise.solution") not in words(wrong)
    press(wrong, say(lang, "exercise.hint"))
    assert ("both lists" if lang == "en" else "båda listorna") in words(wrong)
    assert on_screen(ada, "code", "set(hand) & set(asked)")
    ada.answer("notes", miss, solve_the_rest)
    ada.write("code", "set(hand) & set(asked)").save(Path("in/Ada - week.ipynb"))
    # Bo's code passes on his screen, and he has answered easier questions of his own.
    bo.write("code", "set(hand) & {'red', 'rope'}")
    bo.cell("notes")["source"] = IMPORTS + '\nexercise("? negate a")'
    bo.answer("notes", solve_the_rest)
    bo.save(Path("in/Bo - week.ipynb"))
    cy.cells = []
    cy.add("def can_show(hand, asked):\n    return {*hand} & {*asked}").save(Path("in/Cy.ipynb"))
    PupilsCopy(5).save(Path("in/Di.ipynb"))
    Path("in/own.ipynb").write_bytes(Path("own.ipynb").read_bytes())

    marks = marked(capsys, "--lang", lang, "--out", "marks.csv", "--feedback", "pages")
    ada, bo, cy, di = marks.values()
    assert outcomes(ada) == {"own-1": "missed", "own-2": "untouched", "own-3": "missed"}
    assert outcomes(bo) == {"own-1": "untouched", "own-2": "untouched", "own-3": "wrong"}
    assert "['study', 'plum']" in bo["exercises"][2]["reason"] and "negate" in bo["remarks"][0]
    assert outcomes(cy)["own-3"] == "right" and ada["remarks"] == []
    assert di["remarks"] == [say(lang, "assignment.other_lesson", file="own.ipynb")]
    assert ("2 Rain" if lang == "en" else "2 Regn") in Path("marks.csv").read_text("utf-8-sig")
    assert any("study" in page.read_text("utf-8") for page in Path("pages").iterdir())


@pytest.mark.slow
def test_a_lesson_that_she_has_changed_is_marked_by_her_notes(capsys):
    assert main(["assign", "own.ipynb", "--new", "6"]) == 0
    teachers = opened("own.ipynb").write("entropy", "sum(p * log2(1 / p) for p in chances if p)")
    worst = "max(len(envelopes_in(pile)) for pile in piles(question).values())"
    teachers.write("worst", worst).answer("gut", solve_the_rest)
    teachers.cells.remove(teachers.cell("harder"))
    notes = teachers.cell("notes")
    notes["source"] = notes["source"].replace("shows rope", "shows hall")
    teachers.cells.append({"cell_type": "markdown", "metadata": {}, "source": "## Task 6: Half"})
    teachers.add(
        "from cluedose.lessons import try_on\nhalf = lambda n: n / 2\ntry_on(half, [1, 2])"
    )
    teachers.save(Path("own.ipynb"))
    assert main(["assign", "own.ipynb"]) == 0
    ada, bo = opened("own-pupils.ipynb"), opened("own-pupils.ipynb")
    assert ada.cell("worst")["source"] == PupilsCopy(6).cell("worst")["source"]
    assert "answers+json" not in Path("own-pupils.ipynb").read_text("utf-8")
    ada.cells[-1]["source"] = ada.cells[-1]["source"].replace("...", "0.5 * n")
    ada.write("worst", worst).save(Path("in/Ada - own-pupils.ipynb"))
    bo.cell("notes")["source"] = PupilsCopy(6).cell("notes")["source"]
    bo.write("worst", worst).save(Path("in/Bo - own-pupils.ipynb"))
    marks = marked(capsys)
    untouched = dict.fromkeys(["6-gut", "6-bluff", "6-best", "6-entropy"], "untouched")
    assert outcomes(marks["Ada"]) == untouched | {"6-worst": "right", "own-6": "right"}
    assert outcomes(marks["Bo"]) == untouched | {"6-worst": "wrong", "own-6": "untouched"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "lesson", [one for one in lessons() if one.name in ("1", "5", "7", "8", "9")]
)
def test_a_lesson_that_she_has_only_solved_is_handed_out_as_it_came(lesson):
    with_model_solutions(lesson.name).save(Path("own.ipynb"))
    assert main(["assign", "own.ipynb"]) == 0
    for made, shipped in zip(opened("own-pupils.ipynb").cells, cells_of(lesson.file), strict=True):
        if made["id"] == "grand-final":
            assert (
                made["source"].startswith("class Champion(Bot):\n    pass")
                and "def " not in made["source"]
            )
        else:
            assert made["source"].split() == shipped["source"].split()


def test_no_part_of_a_solution_is_left_wherever_she_has_put_it(capsys):
    own(
        "def total(numbers):  # a first try\n    return SECRET",
        "def given(n):\n    return n",
        "## Sum\nUse `shared`.\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION",
        "shared = 1\nSECRET_INPUTS = [[5]]\ndef SECRET_DEEP(n):\n    return n\n"
        "def SECRET(ns):\n    return SECRET_DEEP(ns[0]) + SECRET(ns[1:]) if ns else 0\n"
        'def total(numbers):\n    """Add them."""\n    return given(SECRET(numbers)) * shared\n\n'
        "    # SECRET\nassert total([4]) == 4, 'SECRET'\n"
        "result = try_on(total, [[], [1, 2]], hidden=SECRET_INPUTS)",
        "def count(words):\n    found = 0\n    for word in words:\n        ### BEGIN SOLUTION\n"
        "        found += 'SECRET' > word\n        ### END SOLUTION\n    return found\n"
        "try_on(count, [['A'], ['z']])",
    )
    assert main(["assign", "own.ipynb"]) == 0
    printed = capsys.readouterr().out
    assert "left in given" in printed and "1 Sum\n  2 count" in printed
    text = Path("own-pupils.ipynb").read_text("utf-8")
    assert "SECRET" not in text and all(
        kept in text for kept in ("Add them", "shared = 1", "for w")
    )
    names = {}
    for cell in opened("own-pupils.ipynb").cells:
        shown = run(cell["source"], names) if cell["cell_type"] == "code" else None
    assert [one.session.code_verdict.right for one in (names["result"], shown)] == [None, None]


@pytest.mark.slow
@pytest.mark.parametrize(
    "cell, told",
    [
        ("1 + 1", "has no exercise"),
        ('exercise("players: Ada, Bo\\n? spade")', "Cell 2"),
        ("exercise(notes)", "NameError"),
        ("def f(n): return 1 / n\ntry_on(f, [1, 0])", "fails on f(0)"),
        ("def f(n): return ...\ntry_on(f, [1])", "Write your model solution"),
        ("def f(n): return n\ntry_on(f, [object()])", "cannot go into"),
        ("def f(n): return n\nfor n in (1, 2):\n    try_on(f, [n])", "by itself"),
        (
            "from random import randrange as r\ndef f(n): return r(n)\ntry_on(f, [10**9])",
            "each time",
        ),
        ("try_on(lambda n: n, [1])", "name of its own"),
        ("from textwrap import dedent\ntry_on(dedent, ['a'])", "cannot be taken out"),
        ("def f(n):\n    ### BEGIN SOLUTION\n    return n\ntry_on(f, [1])", "END SOLUTION"),
        (f"try_on(len, key={SAMPLE.read_text().strip()!r})", "pupils’ copy"),
    ],
    ids=range(12),
)
def test_a_copy_that_cannot_be_handed_out_is_refused_with_its_cell(cell, told, capsys):
    own(cell)
    assert main(["assign", "own.ipynb"]) == 2
    assert told in capsys.readouterr().err and not Path("own-pupils.ipynb").exists()


@pytest.mark.parametrize(
    "words",
    [
        ["assign", "own.ipynb", "--new", "--force"],
        ["assign", "own.ipynb", "--out", "own.ipynb", "--force"],
        ["assign", "own.ipynb", "--out", "there.ipynb"],
        ["assign", "new.ipynb", "--new", "10"],
        ["assign", "new.txt", "--new"],
        ["assign", "new.ipynb"],
        ["mark", ".", "--lesson", "in"],
    ],
)
def test_nothing_is_written_over(words, capsys):
    for name in ("own.ipynb", "there.ipynb"):
        Path(name).write_text("mine")
    assert main(words) == 2 and capsys.readouterr().err
    assert [file.read_text() for file in Path().glob("*.*")] == ["mine", "mine"]


def test_a_key_that_was_handed_out_still_judges_and_a_changed_one_is_refused():
    key = SAMPLE.read_text().strip()
    assert try_on(lambda hand, asked: frozenset(hand) & frozenset(asked), key=key)
    assert "ZeroDivisionError" in words(try_on(lambda hand, asked: 1 / 0, key=key))
    assert "too large" in words(try_on(lambda hand, asked: iter(int, 1), key=key))
    for changed in (key[:-9], key[9:], "å"):
        with pytest.raises(CluedoseError, match="has been changed"):
            try_on(len, key=changed)


def test_answers_are_the_same_but_for_rounding_order_in_sets_and_the_kind_of_sequence():
    for power in range(1, 35):
        assert comparable(Fraction(1, 2**power)) == comparable(0.5**power * (1 + 2e-16))
        assert comparable(Fraction(1, 2**power)) == comparable(0.5**power * (1 - 2e-16))
    assert comparable({"a": (1, 2.0), "b": 0.1 + 0.2 - 0.3}) == comparable({"b": 0, "a": [1, 2]})
    unlike = [[1, 2], [2, 1], {1, 2}, {1: 2}, "[1,2]", ["1", "2"], [[1, 2]], 0.333, 1 / 3, None]
    unlike += [[], {}, set(), "", 0, 10**20, 10**20 + 1]
    assert len(set(map(comparable, unlike))) == len(unlike)
