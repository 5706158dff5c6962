"""Answers are filed under what was asked, in a record that is only added to."""

import json
import random
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from cluedose import CluedoseError
from cluedose.lessons import case, exercise
from cluedose.lessons.answers_file import bring, read_questions
from cluedose.lessons.course import Exercise, all_exercises
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.results import result_of
from cluedose.lessons.saved_answers import judged_anew, portable
from cluedose.lessons.session import ExerciseSession
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.handouts import Handouts
from cluedose.school.homework.session import HomeworkSession
from cluedose.store.files import Store
from cluedose.words import LANGUAGES
from tests.lessons.course import press
from tests.user import labels, words

SAMPLES = Path(__file__).parents[1] / "samples"
BY_ID = {one.id: one for one in all_exercises()}
OWN = """players: Ada, Bo, Cy
Bo has rope
? Bo has rope
Cy lacks red
? step Cy lacks rope: Bo has it
? red
"""
# The first question of OWN was missed and then solved, as release 89c322c saved it.
OLD_OWN = {
    "format": "cluedose-answers",
    "version": 2,
    "at": 0,
    "attempts": [{"answer": ["has"], "solved": True, "missed": True}, {}, {}],
    "tries": [[0, ["open"], "wrong", 1e9, 0], [0, ["has"], "right", 1e9 + 9, 0]],
}
OLD_NAME = sha256(OWN.strip().encode()).hexdigest()[:20]


def ids(text):
    return [question.id for question in questions_in(text)]


def opened(store, text, **more):
    return ExerciseSession(questions_in(text), store, text, **more)


def states(store, text):
    return result_of(store, Exercise("own", "", text)).states


@pytest.mark.parametrize(
    "edited",
    [
        "# for Friday\n" + OWN.replace("\n", "\r\n\r\n"),
        OWN.replace("Bo has it", "Det har ju Bo"),
        OWN.replace("? step", "? steg").replace("Bo has rope", "Bo har repet"),
        "theme: cake\n" + OWN.replace("rope", "whisk"),
        OWN.replace("? red", "3. ? Colonel Red."),
    ],
)
def test_wording_is_no_part_of_a_question(edited):
    assert ids(edited) == ids(OWN)


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("Cy lacks red", "Cy lacks blue", [True, False, False]),
        ("? red", "? blue", [True, True, False]),
        ("step Cy lacks rope", "step Cy has rope", [True, False, True]),
        ("? Bo has rope", "? why Bo has rope", [False, True, True]),
        ("Ada, Bo, Cy", "Ada, Cy, Bo", [False, False, False]),
    ],
)
def test_what_is_asked_and_its_clues_are(old, new, kept):
    assert [one in ids(OWN) for one in ids(OWN.replace(old, new))] == kept


def test_no_two_questions_share_an_id_and_every_language_has_the_same():
    every = [question for one in all_exercises() for question in one.question_ids]
    assert len(set(every)) == len(every) > 100
    assert len(BY_ID) == len(all_exercises())
    assert len(set(ids(OWN + "? red\n? red"))) == 5
    for lang in LANGUAGES:
        assert [q.id for one in all_exercises() for q in one.questions(lang)] == every


def test_after_an_edit_the_unchanged_questions_keep_their_answers_and_marks():
    screen = exercise(OWN)
    press(screen, "✓ Has", "3", "Show the solution")
    screen.session.act(screen.session.mark, ("red", "Bo"))
    edited = exercise("# Friday\n" + OWN.replace("? Bo has rope", "? rope\n? Bo has rope"))
    assert labels(edited)[:4] == ["1", "2 ★", "3", "4 👀"]
    assert (edited.session.at, list(edited.session.marks.own)) == (3, [("red", "Bo")])


def test_proofs_solved_in_english_are_solved_in_swedish():
    screen = exercise(case("three proofs"))
    screen.session.act(screen.session.answer, screen.session.question.solve())
    assert "1 av 3 klara" in words(exercise(case("three proofs", "sv"), "sv"))


def test_a_released_file_is_found_after_the_course_has_mended_its_text(tmp_path):
    store = Store(tmp_path)
    store.file("answers", "f3964d5627dc34f8a265").write((SAMPLES / "answers-v1.json").read_text())
    mended = case("strawberry").replace("? blue", "# Begin here\n? hall\n? blue")
    assert states(store, mended) == [
        "untouched",
        "right",
        "solution",
        "missed",
        "working",
        "untouched",
    ]


def test_the_sample_of_version_3_is_read(tmp_path):
    sample = json.loads((SAMPLES / "answers-v3.json").read_bytes())
    assert bring(store := Store(tmp_path), "0" * 20, sample)
    assert result_of(store, BY_ID["strawberry"]).states[:3] == ["missed", "hinted", "solution"]
    assert opened(store, case("strawberry")).marks.own == {("red", "Bo"): "lacks"}


@pytest.mark.parametrize("from_elsewhere", [False, True])
def test_old_answers_to_ones_own_exercise_outlast_an_edit(tmp_path, from_elsewhere):
    store = Store(tmp_path / "here")
    Store(tmp_path / "there" if from_elsewhere else store.folder).file("answers", OLD_NAME).write(
        json.dumps(OLD_OWN)
    )
    if from_elsewhere:
        homework = HomeworkSession(Store(tmp_path / "there")).hand_in("Ada")
        HomeworkSession(store).upload(homework.encode(), "")
    opened(store, OWN.strip())
    assert states(store, "# new\n" + OWN + "? hall") == ["missed", *["untouched"] * 3]


@pytest.mark.parametrize("edit", ["\n# Friday", "\n? hall"])
def test_old_answers_to_a_handout_outlast_an_edit(tmp_path, edit):
    session = Classes(tmp_path, "en").current
    handouts, ada = session.part(Handouts), session.pupil_at("a")
    session.rename(ada, "Ada")
    handouts.hand_out("Friday", OWN)
    ada.store.file("answers", OLD_NAME).write(json.dumps(OLD_OWN))
    handouts.hand_out("Friday", OWN + edit)
    assert ada.progress.result(handouts.given[-1]).states[0] == "missed"
    assert len(handouts.given) == (1 if "#" in edit else 2)


def test_hints_are_recorded_and_one_that_tells_earns_no_star(tmp_path):
    hands, store = BY_ID["count-the-hand"], Store(tmp_path)
    session = opened(store, hands.source())
    for _ in range(30):
        session.act(session.hint)
    session.act(session.answer, session.question.solve())
    session.act(session.go_on)
    session.act(session.hint)
    session.act(session.answer, session.question.solve())
    result = result_of(store, hands)
    assert result.states[:2] == ["solution", "hinted"] and not session.attempts[0].starred
    assert [tried.verdict for tried in result.tries].count("told") == 1


@pytest.mark.parametrize("name", ["count-the-hand", "wedding", "a-pass", "walking"])
def test_withholding_covers_a_hint_that_tells_and_what_is_open(name):
    withheld = [True]
    questions = BY_ID[name].questions()
    session = ExerciseSession(questions, None, name, lambda: bool(withheld))
    with pytest.raises(CluedoseError, match="would tell the answer"):
        for _ in range(60):
            session.hint()
    if fact := getattr(session.question, "fact", None):
        assert (fact.card, fact.holder) not in session.marks.own
    for reveal in (session.hint, session.give_up):
        withheld.clear()
        reveal()
        assert session.page.hints or session.page.reply
        withheld.append(True)
        assert not (session.page.hints or session.page.reply or session.page.picked)


def test_starting_over_earns_no_star():
    screen = exercise(OWN)
    press(screen, "✕ Hasn’t", "Start over", "Yes, start over", "✓ Has")
    assert labels(screen)[0] == "1 ✓"


def test_a_damaged_file_is_kept_and_its_whole_tries_count(tmp_path):
    session = opened(store := Store(tmp_path), OWN)
    for key in ("open", "has"):
        session.act(session.pick, key)
    path = store.file("answers", ids(OWN)[0]).path
    path.write_bytes(damaged := path.read_bytes()[:-10])
    session = opened(store, OWN)
    assert session.trouble and states(store, OWN)[0] == "missed"
    session.act(session.go_to, 1)
    assert not opened(store, OWN).trouble and states(store, OWN)[0] == "missed"
    assert [copy.read_bytes() for copy in tmp_path.glob("answers/*.damaged")] == [damaged]


@pytest.mark.parametrize("seed", range(10))
def test_whatever_two_windows_do_nothing_is_lost_and_the_first_result_stands(tmp_path, seed):
    dice, store, own = random.Random(seed), Store(tmp_path), Exercise("own", "", OWN)
    clock = count(10**9, -1).__next__ if seed % 2 else lambda: 1e9  # It runs back, or stands.
    windows = [opened(store, OWN, clock=clock) for _ in range(2)]
    first, missed, before = {}, set(), set()
    for _ in range(40):
        session = dice.choice(windows)
        number = dice.randrange(3)
        session.act(session.go_to, number)
        key = dice.choice(["solution", "over", *[o.key for o in session.question.rows[0]] * 3])
        if key == "over":
            session.act(session.start_over)
        elif key == "solution":
            session.act(session.give_up)
            first.setdefault(number, "solution")
        else:
            session.act(session.pick, key)
            if (key,) == session.question.solve():
                first.setdefault(number, "missed" if number in missed else "right")
            else:
                missed.add(number)
        expected = [first.get(n, "working" if n in missed else "untouched") for n in range(3)]
        assert states(store, OWN) == expected
        assert judged_anew({session.name: portable(session)}, own).states == expected
        tries = set(read_questions(store, own.questions()).record.tries)
        assert before <= tries
        before = tries
