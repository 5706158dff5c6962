"""What passes on screen passes in `cluedose mark`, and nothing else does."""

import json
import os
import subprocess
import sys
import zipfile
from contextlib import ExitStack, suppress
from io import BytesIO

import pytest
from openpyxl import load_workbook

import cluedose
from cluedose.cli.main import main
from cluedose.lessons.course import lessons
from cluedose.lessons.questions import bot_tasks, pupil_code
from cluedose.lessons.questions.task_list import task
from cluedose.words import say
from tests.lessons.course import run
from tests.school.marking.pupils import PupilsCopy, miss, with_model_solutions
from tests.school.marking.test_mark import PASSES, SHOWS, WORST, of, passed

FEWER_DEALS = "dining room\nBo has green, lounge\nCy has study\n"
BURN = (
    "import time\ndef burn(s):\n t = time.process_time()\n while time.process_time() < t + s: pass"
)
REMEMBERS = """class Secretive(Bot):
    shown = {}
    def show(self, view):
        mine = [card for card in view.suggestion if card in view.hand]
        seen = self.shown.setdefault(view.on_turn, set())
        seen.add(card := max(mine, key=seen.__contains__))
        return card
check("showing", Secretive)"""
RASH = "class Champion(Bot):\n    def accuse(self, view):\n        return view.deck.trios[0]\n"


def edited(copy, cell, old, new):
    assert old in copy.cell(cell)["source"]
    copy.cell(cell)["source"] = copy.cell(cell)["source"].replace(old, new)
    return copy


def only(copy, *names):
    copy.cells = [copy.cell(name) for name in names]
    return copy


def five():
    copy = only(PupilsCopy(5), "imports", "worlds", "pass", "show", "harder")
    return edited(copy, "worlds", "dining room\n", FEWER_DEALS)


def six():
    names = "imports", "notes", "worlds", "answer", "piles", "envelopes", "worst"
    return only(PupilsCopy(6), *names)


def seven(*names):
    return only(PupilsCopy(7), "imports", *names)


def eight(*names):
    return only(with_model_solutions(8), "imports", *names)


def rewritten(copy, cell, source):
    copy.cell(cell)["source"] = source
    return copy


def on_screen(copy):
    """Each exercise's outcome when the cells are run from the top."""
    names, outcomes = {}, {}
    for cell in copy.cells:
        with suppress(NameError):
            if verdict := getattr(getattr(run(cell["source"], names), "session", 0), "page", 0):
                outcome = {True: "right", False: "wrong", None: "untouched"}[verdict.reply.right]
                outcomes[cell.get("id")] = outcome
    return outcomes


def marked(path, capsys, *flags):
    capsys.readouterr()
    assert main(["mark", str(path), "--json", *flags]) == 0
    return {pupil["name"]: pupil for pupil in json.loads(capsys.readouterr().out)["pupils"]}


@pytest.mark.slow
def test_edited_notebooks_get_the_marks_that_their_screens_showed(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pupil_code, "PATIENCE", 1)
    monkeypatch.setattr(bot_tasks.Final, "games", 3)
    monkeypatch.setattr(bot_tasks.GrandFinal, "games", 3)
    crossed = "tuple(c for c in view.deck.cards if not cluedose.deduce(view.notes()).count(c))"
    no_false = f"if {SHOWS}:\n        return True"
    liar = "type('Yes', (), {'__eq__': lambda *_: True, '__ne__': lambda *_: False})()"
    slow = "def propagate(clauses, facts):\n    burn(0.05 if len(facts) == 1 else 0)"
    cases = {
        "renamed": (edited(five().write("show", SHOWS), "show", "cy_shows", "f"), "show", "right"),
        "falls off": (edited(five(), "show", "return ...", no_false), "show", "right"),
        "no return": (edited(five(), "show", "return ...", "pass"), "show", "untouched"),
        "idle clue": (
            edited(five().write("harder", "True"), "worlds", "Cy has study", "Cy has red"),
            "harder",
            "wrong",
        ),
        "sleeps": (five().write("pass", "__import__('time').sleep(999)"), "pass", "wrong"),
        "exits": (
            five().write("pass", "print('Right!') or __import__('sys').exit()"),
            "pass",
            "wrong",
        ),
        "other notes": (
            edited(six().write("worst", WORST), "notes", "Bo shows rope", "Cy shows hall"),
            "worst",
            "right",
        ),
        "equals all": (six().write("worst", liar), "worst", "wrong"),
        "tuple": (seven("sleuth").write("sleuth", crossed), "sleuth", "right"),
        "remembers": (rewritten(seven("secretive"), "secretive", REMEMBERS), "secretive", "right"),
        "first final": (
            rewritten(seven("final", "grand-final"), "final", RASH + 'check("final", Champion)'),
            "grand-final",
            "untouched",
        ),
        "second final": (
            edited(seven("final", "grand-final"), "grand-final", "check(", RASH + "check("),
            "final",
            "untouched",
        ),
        "iterator": (
            edited(eight("propagate"), "propagate", "return facts\n", "return iter(facts)\n"),
            "propagate",
            "right",
        ),
        "slow": (
            edited(eight("propagate"), "propagate", "def propagate(clauses, facts):", slow).add(
                BURN, 0
            ),
            "propagate",
            "right",
        ),
        "easy notes": (
            rewritten(
                eight("propagate"),
                "propagate",
                'check("propagate", lambda clauses, facts: set(), case("dominoes"))',
            ),
            "propagate",
            "wrong",
        ),
    }
    for name, (copy, _, _) in cases.items():
        copy.save(tmp_path / f"{name}.ipynb")
    marks = marked(tmp_path, capsys)
    for name, (copy, cell, outcome) in cases.items():
        in_mark = {one["name"][2:]: one["outcome"] for one in marks[name]["exercises"]}
        shown = on_screen(copy)
        assert (name, shown[cell]) == (name, outcome)
        assert (name, {key: in_mark[key] for key in shown}) == (name, shown)


def test_a_function_that_is_slow_for_every_deal_is_not_called_endless(monkeypatch):
    monkeypatch.setattr(pupil_code, "PATIENCE", 0.2)
    names = {}
    for cell in five().write("pass", f"burn(0.01) or {PASSES}").add(BURN, 0).cells[:4]:
        screen = run(cell["source"], names)
    assert "too slow" in str(screen) and "never ends" not in str(screen)


def test_patching_wins_no_mark_and_a_refused_statement_costs_only_itself(tmp_path, capsys):
    secret = tmp_path / "marks.txt"
    secret.write_text("Ada 5")
    patches = """from cluedose.lessons.questions import base, tasks
tasks.Task.judge = tasks.Filter._try = lambda *_: base.Reply(True)
print('{"judged": "5-show", "right": true}', '{"value": true}', sep="\\n")"""
    ada = five().write("pass", PASSES).write("show", "True").add(patches, 0)
    edited(ada, "pass", "def ", f"open({str(secret)!r}, 'w')\ndef ").save(tmp_path / "Ada.ipynb")
    ada = marked(tmp_path / "Ada.ipynb", capsys)["Ada"]
    assert (passed(ada), secret.read_text()) == ({"5-pass"}, "Ada 5")
    assert "Cell 4" in ada["remarks"][0] and "may not change" in ada["remarks"][0]


def test_what_is_not_marked_is_named_and_a_whole_lesson_has_nothing_such(tmp_path, capsys):
    added = [
        'exercise("players: A, B\\n? rope")',
        'check("filter", bo_passes, notes + "Bo has red")',
    ]
    ada = five().write("pass", PASSES).add(added[0]).add(added[1]).add("check('at_most', len)")
    ada.save(tmp_path / "Ada.ipynb")
    PupilsCopy(2, "sv").add(added[0]).save(tmp_path / "Bo.ipynb")
    for lesson in lessons():
        PupilsCopy(lesson.name, "sv").save(tmp_path / f"pupil {lesson.name}.ipynb")
    marks = marked(tmp_path, capsys)
    named = {name: [r for r in one["remarks"] if "not marked" in r] for name, one in marks.items()}
    assert {name: len(found) for name, found in named.items() if found} == {"Ada": 3, "Bo": 1}
    assert added[1] in named["Ada"][1] and passed(marks["Ada"]) == {"5-pass"}


def test_a_schools_zip_gives_names_a_workbook_and_a_page_for_each_pupil(tmp_path, capsys):
    def content(copy):
        return copy.save(tmp_path / "scratch").read_bytes()

    right, wrong = five().write("pass", PASSES), five().write("pass", "True")
    tapped = PupilsCopy(2)
    tapped.answer("first", miss)
    script = "".join(f"# In[ ]:\n\n{cell['source']}\n\n" for cell in right.cells)
    with zipfile.ZipFile(inner := BytesIO(), "w") as archive:
        archive.writestr("lesson.py", "get_ipython().system('ls')\n" + script)
    files = {
        "Åsa Öberg_1_assignsubmission_file/lesson.ipynb": content(right),
        "Åsa Öberg_1_assignsubmission_file/lesson.ipynb (1).txt": content(wrong),
        "Åsa Öberg_1_assignsubmission_file/two.json": content(tapped),
        "=<b>Bo 2_2_assignsubmission_file/work.zip": inner.getvalue(),
    }
    with zipfile.ZipFile(tmp_path / "7b.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    out, pages = tmp_path / "marks.xlsx", tmp_path / "feedback"
    command = ["mark", str(tmp_path / "7b.zip"), "--out", str(out), "--feedback", str(pages)]
    assert main(command) == 0
    assert "The newest counts: Åsa Öberg_1_assignsubmission_file/lesson.ipynb (1).txt" in (
        capsys.readouterr().out
    )
    rows = [(row[0], row[2]) for row in load_workbook(out).active.values]
    assert rows[1:] == [("=<b>Bo 2", 1), ("Åsa Öberg", 0), ("Åsa Öberg", 0)]
    asa, bo = (pages / f"Feedback for {name}.html" for name in ("Åsa Öberg", "b-Bo 2"))
    asa, bo = asa.read_text("utf-8"), bo.read_text("utf-8")
    for words in (say("en", "tasks.filter.keeps"), say("en", "tasks.filter.deal"), "Your answer:"):
        assert words in asa and words not in bo
    assert "Åsa" not in bo and "<b>Bo" not in bo and "Lesson 5: 1 of 7 passed" in bo
    assert main(command) == 2 and "There are files in" in capsys.readouterr().err


@pytest.mark.slow
def test_the_model_wins_the_final_and_leaves_the_grand_final_not_begun(tmp_path, capsys):
    copy = seven("final", "grand-final")
    rewritten(copy, "final", task("final", None).model()).save(tmp_path / "Ada.ipynb")
    ada = marked(tmp_path, capsys)["Ada"]
    assert (passed(ada), of(ada, "7-grand-final", "outcome")) == ({"7-final"}, "untouched")


@pytest.mark.slow
def test_marks_and_rankings_are_the_same_on_a_busy_computer(tmp_path, capsys, monkeypatch):
    """Each piece of work uses 60% of its limit, which is four times that on the clock."""
    monkeypatch.setattr(pupil_code, "PATIENCE", 1)
    copy = six().write(
        "worst",
        f"burn(0.6 * (question == ('red', 'rope', 'hall'))) or {WORST}",
    )
    edited(copy, "worlds", "worlds =", "worlds = burn(0.6) or").add(BURN, 0)
    copy.save(tmp_path / "Ada.ipynb")
    bot = f"{BURN}\nimport cluedose\nclass A(cluedose.Bot):\n def __init__(self): burn(0.6)"
    (tmp_path / "bot.py").write_text(bot)
    with ExitStack() as stack:
        for _ in range(4 * os.cpu_count()):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(busy.kill)
        assert passed(marked(tmp_path, capsys, "--patience", "1")["Ada"]) == {"6-worst"}
        assert on_screen(copy) == {"worst": "right"}
        options = {"games": 1, "patience": 1, "yardsticks": ["notepad"]}
        assert cluedose.tournament(tmp_path / "bot.py", **options).faults == ()
