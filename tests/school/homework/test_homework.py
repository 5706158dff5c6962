"""A file goes from a pupil's store to another store, or to the teacher's grid."""

import json
import random
import shutil
from itertools import count
from pathlib import Path

import pytest

from cluedose import CluedoseError
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.chance import Chance
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.results import result_of
from cluedose.lessons.session import ExerciseSession
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.work import PuzzleStep, Work, read_work
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.inbox import Inbox
from cluedose.school.homework.file import Homework, read_homework
from cluedose.school.homework.screen import HomeworkScreen
from cluedose.school.homework.session import HomeworkSession
from cluedose.store.files import LARGEST_FILE, Store
from cluedose.widgets.surroundings import Surroundings
from tests import user

SAMPLES = Path(__file__).parents[2] / "samples"
EXERCISE = next(exercise for exercise in grid_exercises() if exercise.id == "a-pass")
VERSION_1 = (SAMPLES / "homework-v1.json").read_bytes()
OWN = "players: Ada, Bo\nBo has rope\n? Bo has rope\n? rope"
CLOCK = count(1_800_000_000, 10).__next__


@pytest.fixture
def stores(tmp_path):
    return (Store(tmp_path / str(number)) for number in count())


def opened(store, lang="en"):
    source = EXERCISE.source(lang)
    return ExerciseSession(EXERCISE.questions(lang), store, source, clock=CLOCK)


def answer(store, number, right=True, lang="en"):
    session = opened(store, lang)
    session.act(session.go_to, number)
    solution = session.question.solve()
    wrong = next((o.key,) for o in session.question.rows[0] if (o.key,) != solution)
    session.act(session.answer, solution if right else wrong)
    return store


def puzzle(store, code, best):
    kinds = [[], ["hint", "guessed"], ["hint", "proved"], ["proved"]][best]
    work = Work(code, 1, 9, "cake", record=[PuzzleStep(kind, CLOCK()) for kind in kinds])
    store.new("puzzles").write(work.text())
    return store


def stars(store):
    return sorted(
        (w.code, w.first_stars) for w in (read_work(f.read()) for f in store.files("puzzles"))
    )


def handed_in(store, name="Ada"):
    return HomeworkSession(store).hand_in(name).encode()


def on_disk(store):
    return {path: path.read_bytes() for path in store.folder.rglob("*.json")}


def results(store):
    return [(r.state, r.tries) for r in (result_of(store, one) for one in grid_exercises())]


def test_work_at_two_computers_is_joined_and_the_same_file_again_changes_nothing(stores):
    school, home, both = next(stores), next(stores), next(stores)
    for place, number, right in ((school, 0, False), (home, 0, True), (school, 1, True)):
        answer(place, number, right)
        answer(both, number, right)
    puzzle(puzzle(school, "owl", 3), "fox", 0)
    puzzle(puzzle(puzzle(home, "owl", 1), "fox", 2), "elk", 1)
    HomeworkSession(school).upload(data := handed_in(home), "")
    joined, wanted = (result_of(store, EXERCISE) for store in (school, both))
    assert [tried[:3] for tried in joined.tries] == [tried[:3] for tried in wanted.tries]
    assert joined.states[:2] == ["missed", "right"]
    assert [attempt.solved for attempt in opened(school).attempts[:2]] == [True, True]
    assert stars(school) == [("elk", 1), ("fox", 2), ("owl", 3)]
    before = on_disk(school)
    HomeworkSession(school).upload(data, "ada ")
    assert on_disk(school) == before


def test_all_that_the_release_saved_moves_whole(stores, tmp_path):
    old, new = Store(shutil.copytree(SAMPLES / "home-483c220", tmp_path / "old")), next(stores)
    data = handed_in(old)
    HomeworkSession(new).upload(data, "")
    assert results(new) == results(old) != results(next(stores))
    assert stars(new) == stars(old) != []
    assert " ".join(json.loads(data)) == "format version name id answers puzzles code training"
    assert PuzzleSession(new, "en", "manor", Chance(1)).solving


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_is_read(stores, version):
    sample = (SAMPLES / f"homework-v{version}.json").read_bytes()
    HomeworkSession(store := next(stores)).upload(sample, "")
    assert result_of(store, EXERCISE).states[0] == "missed"
    assert (HomeworkSession(store).name, stars(store)) == ("Åsa", [("owl", 2)])


def test_the_sample_of_a_pupils_name_and_id_is_read(stores):
    store = puzzle(next(stores), "owl", 1)
    store.file("settings", "homework").write((SAMPLES / "homework-sender-v1.json").read_text())
    assert HomeworkSession(store).name == "Åsa"
    assert read_homework(handed_in(store)).id == "287381b163a9f63a"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_has_saved_is_the_same(stores, encoding):
    data = handed_in(answer(next(stores), 0, lang="sv"), "Åsa")
    assert read_homework(f"{data.decode()}\r\n".encode(encoding)) == read_homework(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a homework file"),
        (lambda data: (SAMPLES / "game-v1.json").read_bytes(), "not a homework file"),
        (lambda data: b"[" * 100_000, "not a homework file"),
        (lambda data: data[:-40], "damaged"),
        (lambda data: data.replace(b'"answers": {"', b'"answers": {"../'), "damaged"),
        (lambda data: data.replace(b'"Ada"', b'" "'), "damaged"),
        (lambda data: VERSION_1.replace(b'"level": 1', b'"level": 9'), "damaged"),
        (lambda data: data.replace(b'"version": 2', b'"version": 3', 1), "newer"),
        (lambda data: data[:-20] + b"AAAA" + data[-16:], "damaged"),
        (lambda data: data + b" " * LARGEST_FILE, "too large"),
        (lambda data: data.replace(b'"Ada"', b'"Bo"'), "from Bo, and you are Ada"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_changes_nothing(stores, spoil, cause):
    data, store = handed_in(puzzle(answer(next(stores), 0), "owl", 1)), answer(next(stores), 1)
    before = on_disk(store)
    with pytest.raises(CluedoseError, match=cause):
        HomeworkSession(store).upload(spoil(data), "Ada")
    assert on_disk(store) == before


def test_damaged_answers_are_told_of(stores):
    home, school = answer(next(stores), 0), answer(next(stores), 1)
    data = handed_in(home).replace(b'"right"', b'"great"')
    before, session = results(school), HomeworkSession(school)
    session.upload(data, "")
    assert "1 save with answers is damaged" in str(session.told[-1])
    assert results(school) == before
    [file] = home.files("answers")
    file.path.write_bytes(file.read()[:-20])
    home.new("puzzles").write("{")
    text = (session := HomeworkSession(home)).hand_in("Ada")
    assert "1 save was left out" in str(session.told[-1])
    HomeworkSession(school).upload(text.encode(), "")
    assert result_of(school, EXERCISE).states[:2] == ["right", "right"]


def test_a_school_year_of_puzzles_fits():
    """Ten on each of 190 days, all with 21 cards, and with every box marked by lot."""
    dice, holders = random.Random(1), ["Ada", "Bo", "Cy", "Di", "envelope"]
    spots = [(card, holder) for card in STANDARD.cards for holder in holders]
    year = Homework("Ada", "0" * 16)
    for number in range(1900):
        dice.shuffle(spots)
        marks = {spot: dice.choice(["has", "lacks", "lacks"]) for spot in spots}
        year.puzzles.append(Work(f"owl-{number}", 3, 21, "cake", marks))
    assert read_homework(year.text().encode()) == year


def test_answers_to_an_exercise_of_ones_own_are_joined(stores):
    def own(store):
        return ExerciseSession(questions_in(OWN), store, OWN, clock=CLOCK)

    home, school = next(stores), next(stores)
    for number, store in enumerate((home, school)):
        (session := own(store)).go_to(number)
        session.act(session.answer, session.question.solve())
    HomeworkSession(school).upload(handed_in(home), "")
    assert [attempt.solved for attempt in own(school).attempts[:2]] == [True, True]


def test_the_screen_asks_for_a_name_and_for_work(stores):
    screen = HomeworkScreen(Surroundings(store := next(stores)), "sv")
    sent = []
    screen.download = lambda name, data, _: sent.append((name, read_homework(data).name))
    for typed, told in ((" ", "Skriv ett namn"), ("../Åsa <b>", "inget att lämna in")):
        screen._name.value = typed
        user.press(screen, "Ladda ner min läxa")
        assert told in user.words(screen)
    puzzle(store, "owl", 1)
    user.press(screen, "Ladda ner min läxa")
    assert "0 övningar och har löst 1 gåta" in user.words(screen)
    assert sent == [("cluedose-läxa-Åsa-b.json", "../Åsa <b>")]


def test_a_refusal_does_not_stand_beside_the_last_success(stores):
    session = HomeworkSession(puzzle(next(stores), "owl", 1))
    for refused in (lambda: session.hand_in(" "), lambda: session.upload(b"%PDF", "Ada")):
        session.hand_in("Ada")
        with pytest.raises(CluedoseError):
            refused()
        assert session.told == []


def grid(session):
    return {label: pupil.progress.solved() for pupil, label in session.pupils().items()}


def test_a_class_that_only_does_homework_gets_its_rows_unasked(stores, tmp_path):
    session = Classes(tmp_path / "class", "en").current
    ada, inbox = puzzle(answer(next(stores), 0), "owl", 1), Inbox(session)
    own = ExerciseSession(questions_in(OWN), ada, OWN)
    own.act(own.pick, "has")
    inbox.receive(handed_in(ada), "a.json")
    inbox.receive(handed_in(puzzle(next(stores), "owl", 0), "Bo"), "b.json")
    inbox.receive(b"%PDF", "essay.pdf")
    assert (grid(session), inbox.waiting) == ({"Ada": 1, "Bo": 0}, [])
    refused, _, first = inbox.receipts
    assert refused.about == "essay.pdf"
    assert "neither in the course" in str(first.told[-1])
    assert len(first.about.store.files("answers")) == 1

    session = Classes(tmp_path / "class", "en").current  # a week later
    session.rename(next(iter(session.pupils())), "Ada L")
    Inbox(session).receive(handed_in(puzzle(ada, "fox", 1)), "a (1).json")
    assert grid(session) == {"Ada L": 2, "Bo": 0}


def test_a_name_alone_never_decides_whose_a_file_is(stores, tmp_path):
    session = Classes(tmp_path / "class", "en").current
    for name in ("Ada", "Bo", "Cy"):
        session.rename(session.pupil_at(name), name)
    inbox = Inbox(session)
    for name in ("Ada", "ADA", "bo", "Di"):
        inbox.receive(data := handed_in(puzzle(next(stores), "owl", 1), name), "file")
    inbox.receive(data, "the same file again")
    assert len(inbox.waiting) == 4
    assert grid(session) == {"Ada": 0, "Bo": 0, "Cy": 0}
    inbox.go_by_names()
    assert grid(session) == {"Ada": 0, "Bo": 1, "Cy": 0, "Di": 1}
    first, second = inbox.waiting
    assert [pupil.name for pupil in inbox.candidates(first)] == ["Ada", "Cy"]
    inbox.settle(first, session.pupil_at("Ada"))
    inbox.go_by_names()
    assert inbox.waiting == [second]
    inbox.settle(second, None)
    assert grid(session) == {"Ada": 1, "ADA (2)": 1, "Bo": 1, "Cy": 0, "Di": 1}
