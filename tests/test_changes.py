"""The changes that the docs invite, each made in a copy of the package and then used."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

import cluedose
from cluedose import notebook_files
from cluedose.lessons.course import lessons
from tests.browser.harness import Server

# A made-up language, with a few words of each kind.
ZZ = {
    "common.toml": 'language = "Zuzu"\n',
    "exercise.toml": 'hint = "Zint"\nall_solved = { other = "Zall {count}" }\n',
    "stories/cake.toml": 'weapons = ["zoon", "zork", "zaw", "zadle", "zwisk", "zlice"]\n',
    "command.toml": 'about = "Zabout"\n',
    "course.toml": '[title]\na-pass = "Zpie"\n',
    "notebooks/03-silence.toml": 'title = "Zilence"\n',
    "notebooks/05-possible-worlds.toml": "[code]\nwho = 'Z\"who\\?'\n",
}
A_NEW_KIND = """

class Places(AboutFact):
    kind = "places"
    form = "number"

    def __init__(self, notes, fact):
        super().__init__(notes, fact)
        self.prompt = Phrase("exercise.places.ask", card=self.deck.name(fact.card))

    def solve(self):
        return (str(sum(bool(self.known.count(self.fact.card, h)) for h in self.notes.holders)),)

    def judge(self, answer):
        return count_reply(answer, int(self.solve()[0]), Reply(True), [])

    def hints(self, marks):
        return staged("exercise.places")


KINDS = (Envelopes, Places)
"""


def replace(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    root = tmp_path_factory.mktemp("changed")
    package = Path(shutil.copytree(Path(cluedose.__file__).parent, root / "cluedose"))
    for name, text in ZZ.items():
        (package / "words/zz" / name).parent.mkdir(parents=True, exist_ok=True)
        (package / "words/zz" / name).write_text(text, encoding="utf-8")
    replace(package / "engine/rules/manor.txt", "|IIIII<.v....v.>KKKKK", "|IIIII<.v=...v.>KKKKK")
    replace(package / "engine/rules/manor.txt", "|LLLLL<^..^^..^>CCCCC", "|LLLLL<^.=^^..^>CCCCC")
    replace(package / "words/en/notebooks/03-silence.toml", "has vanished", "is gone")
    replace(package / "words/sv/cases.toml", 'one_place = "', 'one_place = "Jo! ')
    numbers = package / "lessons/questions/numbers.py"
    replace(numbers, "KINDS = (Envelopes,)", A_NEW_KIND)
    replace(numbers, "import re\n", "import re\nfrom .base import AboutFact\n")
    words = '[places]\nask = "Where may {card} be?"\nhint_1 = "A"\nhint_2 = "B"\n\n[verb]\n'
    replace(package / "words/en/exercise.toml", "[verb]\n", words + 'places = "places"\n')
    return root


def python(root, *words):
    tests = Path(__file__).parents[1]
    env = os.environ | {"PYTHONPATH": f"{root}{os.pathsep}{tests}", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run([sys.executable, *words], cwd=root, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


USE = """
import json
from cluedose import Game, screens
from cluedose.cli import lab_extension
from cluedose.lessons import case, exercise, practice
from cluedose.lessons.course import lessons
from cluedose.notebook_files import cells_of, in_language
from cluedose.school.site.build import _write_scripts
from cluedose.school.site.offline import UNVERSIONED
from cluedose.words import say
from pathlib import Path
from tests.lessons.course import run
from tests.user import words

for path in in_language("zz"):
    for cell in cells_of(path):
        if cell["cell_type"] == "code":
            compile(cell["source"], path, "exec")
told = {"lobby": words(screens.play("zz")), "puzzle": words(screens.puzzles("zz"))}
cells = [cell for cell in cells_of("zz/03-silence.ipynb") if cell["id"] == "pass"]
told["lesson"] = words(run(cells[0]["source"], {}))
told["plural"] = say("zz", "exercise.all_solved", count=1)
Path("site/lab").mkdir(parents=True)
Path("site/lab/index.html").touch()
_write_scripts(Path("site"), "zz")
told["site"] = json.loads(Path("site", UNVERSIONED, "site.json").read_bytes())
lab_extension.write(Path("extension"))

told["map"] = Game(["A", "B"]).view("A").board != practice("table").session.question.before.board
told["lesson 1"] = [
    question.solution().right for one in lessons()[0].exercises for question in one.questions()
]
told["proofs"] = [question.id for question in lessons()[3].exercises[3].questions("sv")]

screen = exercise("players: Ada, Bo\\nBo lacks rope\\n? places rope", "sv")
screen.session.act(screen.session.answer, ("2",))
told["kind"] = words(exercise("players: Ada, Bo\\nBo lacks rope\\n? places rope", "sv"))
print(json.dumps(told))
"""


@pytest.fixture(scope="module")
def told(changed):
    return json.loads(python(changed, "-c", USE))


def test_a_partial_language_reaches_the_screens_and_english_fills_in(changed, told):
    assert "Zuzu" in told["lobby"] and "Start" in told["lobby"] and told["puzzle"]
    assert all(word in told["lesson"] for word in ("Zint", "zwisk", "Show the solution"))
    assert told["plural"] == "Zall 1"
    packaged = json.loads((changed / "extension/cluedose/packaged.json").read_text("utf-8"))
    assert packaged["words"]["zz"] == packaged["words"]["en"]
    assert 'from cluedose.screens import play\n\nplay(lang="zz")' in packaged["code"]


def test_it_reaches_the_site(changed, told):
    site, lesson = told["site"], "zz/05-possible-worlds.ipynb"
    assert "zz" in site["choices"]["lang"] and site["words"]["zz"] == site["words"]["en"] | {
        "language": "Zuzu"
    }
    assert lesson in site["notebooks"]["zz"]
    assert (changed / "site/cluedose/VERSION/notebooks" / lesson).is_file()
    assert site["exercises"][lesson] == site["exercises"]["05-possible-worlds.ipynb"] != []


def test_it_reaches_the_commands_and_the_notebooks(changed):
    assert "Zabout" in python(changed, "-m", "cluedose", "--lang", "zz", "--help")
    python(changed, "-m", "cluedose", "notebooks", "out", "--lang", "zz")

    def text(path):
        return "\n".join(cell["source"] for cell in notebook_files.cells_in(changed / "out" / path))

    assert "# Lesson 3: Zilence\n\nThe blueberry pie is gone" in text("zz/03-silence.ipynb")
    assert "## Exercise 1: Zpie" in text("zz/03-silence.ipynb")
    assert "[Zilence](03-silence.ipynb)" in text("zz/start.ipynb")
    assert 'href="../zz/start.ipynb"' in text("sv/start.ipynb") and "Zuzu" in text("start.ipynb")


def test_it_reaches_the_classroom(changed, cluedose_home):
    env = {"PYTHONPATH": str(changed), "CLUEDOSE_HOME": str(cluedose_home)}
    command = [sys.executable, "-P", "-m", "cluedose"]
    with Server("classroom", "--lang", "zz", env=env, command=command) as server:
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        front = browser.open(server.origin).read().decode()
        assert all(word in front for word in ('lang="zz"', "Zuzu", "Zilence", "Crossing out"))
        assert "Zpie" in browser.open(server.origin + "/zz/03-silence.ipynb").read().decode()
        assert 'lang="zz"' in browser.open(server.origin + server.teacher_path).read().decode()


def test_lesson_1_works_when_the_map_is_edited(told):
    assert told["map"] and len(told["lesson 1"]) > 20 and all(told["lesson 1"])


def test_a_mended_reason_leaves_the_questions_ids(told):
    assert tuple(told["proofs"]) == lessons()[3].exercises[3].question_ids


def test_a_new_kind_of_question_is_asked_judged_and_saved(told):
    assert "Where may repet be?" in told["kind"] and "Rätt!" in told["kind"]
