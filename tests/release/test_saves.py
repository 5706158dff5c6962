"""A whole saves folder, as 483c220 wrote it, opens with all that was in it."""

import json
import os
import re
import shutil
from hashlib import sha256
from html import unescape
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cluedose import Game, bot, lessons, screens
from cluedose.lessons.course import all_exercises
from cluedose.lessons.earlier import old_exercise
from tests.browser.harness import CHROMIUM, Server, chromium, new_page
from tests.release.recorded import recorded
from tests.release.test_seeds import events_digest

SAMPLE = Path(__file__).parents[1] / "samples" / "home-483c220"
SAVES = recorded("saves")
FILES, MARKS = SAVES["files"], SAVES["marks"]


def restore(home, latest=None):
    """Git keeps no times, and the screens go on with the latest file."""
    shutil.copytree(SAMPLE, home, dirs_exist_ok=True)
    for path in home.rglob("*.*"):
        os.utime(path, (1_700_000_000, 1_700_000_000))
    if latest:
        os.utime(home / FILES[latest], (1_700_000_600, 1_700_000_600))


def shown(widget):
    own = [getattr(widget, name, "") for name in ("html", "description", "text")]
    parts = [*own, *map(shown, getattr(widget, "children", ()))]
    return "\n".join(part for part in parts if part and isinstance(part, str))


def labels(widget):
    return set(map(unescape, re.findall(r'aria-label="([^"]*)"', shown(widget))))


def words(widget):
    return unescape(re.sub(r"<[^>]*>", " ", shown(widget)))


def summary(game):
    return {"players": list(game.players), "winner": game.winner, "events": events_digest(game)}


@pytest.mark.parametrize("name", SAVES["games"])
def test_a_game_loads_with_its_events_and_settings(name):
    game = Game.load((SAMPLE / FILES[name]).read_text(encoding="utf-8"))
    assert summary(game) == SAVES["games"][name]
    assert game.extras["table"].items() >= SAVES["tables"][name].items()


def test_a_loaded_game_goes_on_with_the_same_dice():
    game = Game.load((SAMPLE / FILES["unfinished game"]).read_text(encoding="utf-8"))
    while not game.over:
        game.play(bot("logician", seed=1).choose(game.view(game.to_act)))
    assert summary(game) == SAVES["played on"]


def test_the_game_resumes_with_its_marks_help_and_language(cluedose_home):
    restore(cluedose_home, "unfinished game")
    screen = screens.play()
    # A box now also tells which turn it came from, and which "one of" notes it is in.
    marks = {re.sub(r", (från drag|med i ”ett av”|ny).*", "", label) for label in labels(screen)}
    assert marks >= set(MARKS["game"])  # in Swedish, and with chances
    assert all(name in words(screen) for name in SAVES["games"]["unfinished game"]["players"])
    kept = Game.load((cluedose_home / FILES["unfinished game"]).read_text(encoding="utf-8"))
    assert kept.extras["table"].items() >= SAVES["tables"]["unfinished game"].items()


def test_after_a_finished_game_both_games_are_listed(cluedose_home):
    restore(cluedose_home, "finished game")
    page = words(screens.play())
    for name in ("finished game", "unfinished game"):
        assert all(player in page for player in SAVES["games"][name]["players"])


@pytest.mark.parametrize("chosen", [{}, {"code": "otter-7", "level": 2}])
def test_a_half_marked_puzzle_resumes(cluedose_home, chosen):
    restore(cluedose_home, "solved puzzle" if chosen else "half puzzle")
    screen = screens.puzzles(**chosen)
    assert "otter-7" in words(screen)
    assert labels(screen) >= set(MARKS["puzzle"])


def test_a_solved_puzzle_keeps_its_stars(cluedose_home):
    restore(cluedose_home, "solved puzzle")
    page = words(screens.puzzles())
    assert "heron-3" in page
    assert page.count("★") == SAVES["stars"]["puzzle"]


def test_the_notepad_resumes_with_its_clues_and_help(cluedose_home):
    restore(cluedose_home)
    assert labels(screens.notepad()) >= set(MARKS["notepad"])  # what is certain, and no chances


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_an_exercise_keeps_its_answers_and_marks(cluedose_home, lang):
    restore(cluedose_home)
    screen = lessons.exercise(lessons.case("strawberry", lang), lang)
    assert re.findall(r"\d+ [★✓]", words(screen)) == SAVES["stars"]["exercise"]
    assert labels(screen) >= set(MARKS[f"exercise {lang}"])


def test_a_practice_keeps_its_answers(cluedose_home):
    restore(cluedose_home)
    page = words(lessons.practice("table"))
    assert re.findall(r"\d+ [★✓]", page) == SAVES["stars"]["practice"]


def test_answers_to_the_rewritten_case_keep_their_stars(cluedose_home):
    """As 483c220 saved "how many": its first case is another now, and its second is the same."""
    released = Path(__file__).parents[1] / "samples" / "answers-how-many-483c220.json"
    (cluedose_home / "answers").mkdir()
    old = cluedose_home / "answers" / f"{SAVES['cases']['how many']['en']}.json"
    shutil.copy(released, old)
    for lang, right in (("en", "4 × 4 × 4 = 64"), ("sv", "4 · 4 · 4 = 64")):
        screen = lessons.exercise(lessons.case("how many", lang), lang)
        assert re.findall(r"\d+ [★✓]", words(screen)) == ["1 ★", "2 ✓", "3 ★"]
        assert right in words(screen) and screen.session.marks.own == {("plum", "Bo"): "lacks"}
    screen.session.act(screen.session.start_over)
    assert "★" not in words(lessons.exercise(lessons.case("how many")))
    assert old.read_bytes() == released.read_bytes()


ADDED_SINCE = {"your-proofs", "the-butlers-word", "in-symbols", "turned-round", "de-morgan"}
ADDED_SINCE |= {"into-clauses", "resolution", "tangled-testimony"}


@pytest.mark.parametrize(
    "exercise", [one for one in all_exercises() if not one.task and one.id not in ADDED_SINCE]
)
def test_a_released_exercise_keeps_its_questions_and_the_names_of_its_answers(exercise):
    """If this fails, the questions' ids have changed, and pupils would lose their answers."""
    released = json.loads((files("cluedose.lessons") / "released.json").read_text("utf-8"))
    old_names = [name for name in exercise.files if name in released]
    assert old_names and set(SAVES["cases"].get(exercise.case, {}).values()) <= set(old_names)
    for name in old_names:
        assert set(released[name]["questions"]) <= set(exercise.question_ids)
        assert [one.id for one in old_exercise(name).questions] == released[name]["questions"]
        if "text" in released[name]:
            assert sha256(released[name]["text"].encode()).hexdigest()[:20] == name


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH, and $CHROMIUM does not name it")
def test_a_classroom_pupil_finds_their_work(cluedose_home):
    restore(cluedose_home)
    env = {"CLUEDOSE_HOME": str(cluedose_home)}
    with Server("classroom", "--pupils", "1", env=env) as classroom, chromium() as browser:
        page = new_page(browser)
        cookie = {"name": "cluedose-pupil", "value": SAVES["cookie"], "url": classroom.origin}
        page.context.add_cookies([cookie])
        for path, marks in SAVES["pupil"].items():
            page.goto(classroom.origin + path)
            for mark in marks:
                expect(page.get_by_label(mark, exact=True).first).to_be_attached()
        expect(page.get_by_text("1 ★").first).to_be_attached()
