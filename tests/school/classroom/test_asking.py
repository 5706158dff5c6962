"""Misconceptions, asking the class and handouts, as teacher, projector and pupils meet them."""

import os
import re
import shutil
import time
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from cluedose.errors import CluedoseError
from cluedose.lessons import case
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.session import ExerciseSession
from cluedose.maker.session import HANDED_IN
from cluedose.reports.spreadsheet import csv_bytes
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.teacher.handouts import (
    LONGEST_HANDOUT,
    MOST_HANDOUTS,
    Handouts,
    drafted,
    page_of,
)
from cluedose.school.classroom.teacher.poll import Asking, Poll
from cluedose.school.classroom.teacher.poll_views import bars_html, preview_html, reasons_html
from cluedose.school.classroom.teacher.projector import ProjectorScreen
from cluedose.school.classroom.teacher.pupil_screens import from_the_teacher, screen_at
from cluedose.school.classroom.teacher.results_table import results_table
from cluedose.school.classroom.teacher.screen import TeacherScreen
from cluedose.school.classroom.teacher.views import tries_html
from cluedose.store.files import Store
from cluedose.widgets.parts import Menu, TextArea, TextField
from cluedose.widgets.surroundings import CURRENT, Surroundings
from cluedose.words import LANGUAGES, say
from tests.user import click, controls, html, labels, press, send, widgets, words

SAMPLE = Path(__file__).parents[2] / "samples" / "handouts-v1.json"
EXAMPLE = say("en", "handouts.example")
NO, YES, OPEN = "✕ It isn’t", "✓ It is", "? Can’t know"


class Room:
    def __init__(self, folder, lang="en"):
        self.classes, self.lang, self._due = Classes(folder, lang), lang, []
        self.session = self.classes.current
        self.teacher = TeacherScreen(self._surroundings(Store(folder)), self.classes, lang)
        self.projector = ProjectorScreen(self._surroundings(Store(folder)), self.classes, lang)
        self.asking = self.session.part(Asking)

    def _surroundings(self, store):
        return Surroundings(store, later=lambda wait, action: wait < 1 and self._due.append(action))

    def wait(self):
        while self._due:
            self._due.pop(0)()

    def pupil(self, name):
        pupil = self.session.pupil_at(name)
        self.session.rename(pupil, name)
        return pupil

    def follow(self, name):
        """The open question as this pupil gets it, or else the latest handout."""
        pupil = self.pupil(name)
        token = CURRENT.set(self._surroundings(pupil.store))
        try:
            return screen_at(self.page, self.session, pupil, self.lang)
        finally:
            CURRENT.reset(token)

    @property
    def page(self):
        return self.asking.page if self.asking.poll else page_of(self.session.exercises[-1])

    def press(self, *pressed):
        for label in pressed:
            self.wait()
            press(self.teacher, label)
        self.wait()

    def field(self, kind):
        return next(w for w in widgets(self.teacher, "cd-halves") if isinstance(w, kind))


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


def answer_lesson_2(pupil, *wrong):
    """Right, but for these (exercise, question, answer)."""
    for exercise in (e for e in grid_exercises() if e.id in ("strawberry", "one-card-shown")):
        session = ExerciseSession(exercise.questions(), pupil.store, exercise.source())
        for number, question in enumerate(session.questions):
            slips = [(key,) for *where, key in wrong if where == [exercise.id, number]]
            session.go_to(number)
            session.act(session.answer, slips[0] if slips else question.solve())


def test_the_teacher_sees_who_holds_a_belief_and_projects_its_case(room):
    room.press("Misconceptions")
    assert "No misconception stands out" in words(room.teacher)
    cleared = ("one-card-shown", 1, "lacks"), ("one-card-shown", 2, "has")
    for name in ("Alva", "<b>Nils"):
        answer_lesson_2(room.pupil(name), *cleared)
    answer_lesson_2(room.pupil("Omar"), cleared[0])
    answer_lesson_2(room.pupil("Saga"), ("strawberry", 0, "has"))
    room.wait()
    told = words(room.teacher)
    assert "2 pupils think that a shown card clears all three <b>Nils ✕ ✕ still" in told
    assert "Alva ✕ ✕ still 3 wrong" in told
    assert told.count("think that") == 1 and "3 wrong answers are unclear" in told
    assert "What did you learn about the other two?" in told and "<b>N" not in html(room.teacher)
    lemon = next(exercise for exercise in grid_exercises() if exercise.id == "one-card-shown")
    tries = str(tries_html(room.pupil("Alva").progress.result(lemon), "en"))
    assert tries.count("Fits the belief that a shown card") == tries.count("Unclear") == 1
    room.press("Hide names")
    assert "Alva" not in words(room.teacher)
    room.press("Project a case")
    assert "Is Mrs Blue in the envelope?" in words(room.projector)
    assert "Show the bars" in labels(room.teacher)


def test_a_question_goes_from_answers_to_bars_to_its_proof(room):
    room.press("Ask the class", "4")
    press(room.teacher, "Ask the class", "cd-primary")
    alva, nils, omar = map(room.follow, ("Alva", "Nils", "Omar"))
    press(alva, NO), press(alva, YES), press(nils, OPEN)
    (late,) = (control for control in controls(omar) if control.label == YES)
    room.wait()
    assert "You answered “✓ It is”" in words(room.follow("Alva")) and "Right" not in words(alva)
    assert "2 have answered" in words(room.projector) and "cd-poll-bars" not in html(room.projector)
    assert {"Hint", "Show the solution"}.isdisjoint(labels(nils))

    room.press("Show the bars")
    click(late), press(nils, YES)
    room.wait()
    assert f"{YES} 1 {NO} 0 {OPEN} 1" in words(room.projector)
    assert "big screen" in words(omar) and f"You answered “{OPEN}”" in words(nils)
    steps = []
    while "Next step" in labels(room.teacher):
        room.press("Next step")
        steps.append(html(room.projector).count("cd-proof-number"))
        assert not re.search("Answer:|right", words(room.projector) + html(room.projector))
    assert steps == [1, 2, 3]
    room.press("Show the answer")
    assert f"Answer: {YES}" in words(room.projector)
    assert "Right!" in words(alva) and "Not quite" in words(nils)
    assert not re.search(f"Alva|Nils|Omar|{room.classes.key}", html(room.projector))
    assert not room.pupil("Alva").has_work

    room.press("End the question")
    assert not widgets(room.projector, "cd-poll")
    room.press("Open the last question again")
    assert f"Answer: {YES}" in words(room.projector)
    room.press("Join screen")
    assert not widgets(room.projector, "cd-poll")
    room.press("Join screen")
    assert widgets(room.projector, "cd-poll")


def test_a_question_goes_on_after_a_restart_and_leaves_nothing_when_it_is_ended(tmp_path):
    room = Room(tmp_path)
    room.asking.ask(drafted(case("strawberry")), 3)
    press(room.follow("Alva"), YES)

    room = Room(tmp_path)
    assert "1 has answered" in words(room.projector)
    assert f"You answered “{YES}”" in words(room.follow("Alva"))
    press(room.follow("Nils"), NO)
    room.press("Ask the class", "Show the bars", "Next step")
    projected = html(room.projector)

    room = Room(tmp_path)
    assert html(room.projector) == projected and f"{YES} 1 {NO} 1" in words(room.projector)
    room.press("Ask the class", "End the question")
    assert not room.asking.poll and not [*tmp_path.rglob("poll*")]


@pytest.mark.parametrize(
    ("minutes", "old", "new", "votes"),
    [
        (14, "", "", [("has",)]),
        (16, "", "", None),
        (0, '["has"]', '["eats"]', []),
        (0, '["has"]', "7", []),
        (0, '"number": 0', '"number": 9', None),
        (0, "? rope", "? wok", None),
    ],
)
def test_a_saved_question_is_dropped_if_it_is_old_or_damaged(tmp_path, minutes, old, new, votes):
    file = tmp_path / "teacher" / "settings" / "poll.json"
    file.parent.mkdir(parents=True)
    file.write_text(SAMPLE.with_name("poll-v1.json").read_text().replace(old, new))
    os.utime(file, (time.time() - 60 * minutes,) * 2)
    poll = Classes(tmp_path, "en").current.part(Asking).poll
    assert (poll and list(poll.votes.values()), file.exists()) == (votes, votes is not None)


def test_an_answer_to_the_question_before_is_not_counted(room):
    room.asking.ask(drafted(case("strawberry")))
    screen, page = room.follow("Alva"), room.page
    room.asking.ask(drafted(case("strawberry")), 1)
    press(screen, YES)
    assert not room.asking.poll.votes and room.page != page


def test_only_the_number_of_a_typed_answer_reaches_the_projector(room):
    room.asking.ask(drafted(case("how many")))
    for number, typed in enumerate(["12", "12 bottoms", "Omar smells", *"1234567"]):
        screen = room.follow(f"Pupil {number}")
        (field,) = (w for w in widgets(screen) if isinstance(w, TextField))
        field.value = typed
        press(screen, "Send my answer")
        assert ("Type a whole number" in words(screen)) == (number == 2)
    room.asking.step(1)
    room.wait()
    assert "12 2 1 1 2 1 3 1 4 1 Other answers 3" in words(room.projector)
    assert not re.search("bottoms|smells", html(room.projector))


def test_the_board_does_not_give_a_scene_away_when_it_is_answered(room):
    tricks = next(one for one in grid_exercises() if one.questions() == scenes_of("tricks"))
    room.asking.ask(tricks, [scene.name for scene in tricks.questions()].index("passage"))
    screen = room.follow("Alva")
    board = widgets(screen, "cd-lesson-board")[-1]
    before = board.get_state()
    send(board, "kitchen")
    assert list(room.asking.poll.votes.values()) == [("kitchen",)] and board.get_state() == before


def test_every_question_on_offer_can_be_asked_and_unfolded(room):
    room.press("Ask the class")
    menu, seen = room.field(Menu), set()
    for _, source in menu.options:
        menu.value = source
        for number in labels(room.teacher, "cd-question-numbers"):
            press(room.teacher, number, "cd-question-numbers")
            press(room.teacher, "Ask the class", "cd-primary")
            question = room.asking.poll.question
            assert not question.notes or question.notes.deck.theme == "cake"
            poll = Poll(question)
            poll.votes["a"] = question.solve()
            assert "(rätt)" in str(bars_html(poll.bars(), "sv", True)) and preview_html(
                question, "sv"
            )
            told = [str(reasons_html(question, stage, "sv")) for stage in poll.stages]
            assert ["Svar:" in part for part in told] == [False] * (len(told) - 1) + [True]
            assert len(set(told)) == len(told)
            seen.add(question)
        assert Classes(room.session.folder, "en").current.part(Asking).poll.question is question
    assert len(seen) > sum(len(exercise.questions()) for exercise in grid_exercises())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_handout_is_previewed_worked_on_and_kept_over_a_restart(tmp_path, lang):
    room = Room(tmp_path, lang)
    room.press(say(lang, "teacher.tabs.handouts"))
    room.field(TextField).value = "<i>Friday"
    room.press(say(lang, "handouts.preview"))
    assert html(room.teacher).count("cd-poll-answer") == 3 and not from_the_teacher(
        room.session, "en"
    )
    room.press(say(lang, "handouts.hand_out"), say(lang, "handouts.hand_out"))
    press(room.follow("Alva"), say(lang, "exercise.claim.player.open"))
    assert "<i>Friday" in words(room.teacher) and "<i>F" not in html(room.teacher)

    again = Room(tmp_path, lang)
    handout = again.session.exercises[-1]
    assert len(again.session.exercises) == len(grid_exercises()) + 1
    assert again.pupil("Alva").progress.result(handout).states[:2] == ["right", "untouched"]
    assert "&lt;i&gt;Friday" in html(again.teacher) and "<i>F" not in html(again.teacher)
    assert b"<i>Friday" in csv_bytes(results_table(again.session, lang), lang)
    assert list(from_the_teacher(again.session, "en").values()) == ["<i>Friday"]
    again.press(*(say(lang, key) for key in ("teacher.tabs.handouts", "handouts.send")))
    page = again.page
    again.press(say(lang, "handouts.take_back"))
    assert say(lang, "ask.nothing") in screen_at(page, again.session, again.pupil("Alva"), lang)
    assert not from_the_teacher(Room(tmp_path).session, "en")


@pytest.mark.parametrize(
    ("pasted", "told"),
    [
        (EXAMPLE.replace("red, whisk", "red, wok"), r"Line 8: .*wok.* Bo suggests red, wok"),
        (EXAMPLE + "\n? Di has red", r"Line 13: .*Di"),
        (EXAMPLE + "\nCy has red", r"7.*13"),
        (EXAMPLE + "\n__import__('os').mkdir('ran')", "Line 13"),
        (EXAMPLE.replace("?", "#"), "ask nothing"),
        ("", "ask nothing"),
        ("x" * (LONGEST_HANDOUT + 1), "at most 6,000"),
    ],
    ids=["card", "player", "clash", "code", "no question", "empty", "long"],
)
def test_a_mistake_gets_its_line_and_cause_and_is_not_handed_out(room, pasted, told):
    room.press("Own exercises")
    room.field(TextArea).value = pasted
    room.press("Hand out")
    assert re.search(told, words(room.teacher, "cd-handout-preview"))
    assert not from_the_teacher(room.session, "en") and room.field(TextArea).value == pasted


def test_a_pasted_question_can_be_put_to_the_class(room):
    room.press("Own exercises", "Preview")
    click(controls(room.teacher, "cd-handout-preview")[1])
    screen = room.follow("Alva")
    for label in ("Clue 1", "Clue 2", "Send my answer"):
        press(screen, label)
    room.press("Show the bars")
    assert "Clue 1 and Clue 2 1" in words(room.projector)


def test_with_the_cake_locked_no_murder_is_handed_out_or_asked(room):
    handouts, murder = room.session.part(Handouts), case("a habit")
    handouts.hand_out("", murder)
    room.session.settle(story="cake")
    assert not from_the_teacher(room.session, "en") and isinstance(room.follow("Alva"), str)
    with pytest.raises(CluedoseError, match="theme: cake"):
        handouts.hand_out("", case("chances"))
    with pytest.raises(CluedoseError, match="theme: cake"):
        room.asking.ask(drafted(murder))


def test_locking_the_cake_takes_a_question_about_the_murder_off_the_projector(room):
    room.asking.ask(drafted(case("a habit")))
    room.wait()
    assert widgets(room.projector, "cd-poll")
    room.press("Settings", "The vanished cake")
    assert not widgets(room.projector, "cd-poll") and not from_the_teacher(room.session, "en")


def test_the_handouts_are_limited_and_belong_to_one_class(room):
    handouts = room.session.part(Handouts)
    for number in range(MOST_HANDOUTS):
        handouts.hand_out("", f"? luck {number} of 20")
    with pytest.raises(CluedoseError, match="Take one back"):
        handouts.hand_out("", EXAMPLE)
    room.classes.add("4B")
    assert not from_the_teacher(room.classes.current, "en")


def test_handouts_of_version_1_open_and_an_unreadable_one_is_kept(tmp_path):
    file = tmp_path / "teacher" / "settings" / "handouts.json"
    file.parent.mkdir(parents=True)
    shutil.copy(SAMPLE, file)
    handouts = Classes(tmp_path, "en").current.part(Handouts)
    assert [one.title for one in handouts.given] == ["Friday"]
    file.write_text(SAMPLE.read_text().replace("? rope", "? wok"))
    handouts = Classes(tmp_path, "en").current.part(Handouts)
    handouts.hand_out("", EXAMPLE)
    assert len(handouts.given) == 1 and "? wok" in file.read_text()


def test_handouts_keep_their_titles_and_taking_one_back_leaves_the_draft(tmp_path):
    room = Room(tmp_path)
    room.press("Own exercises")
    for number, title in enumerate(["", "Friday", ""]):
        room.field(TextArea).value = f"? luck {number} of 20"
        room.field(TextField).value += title
        room.press("Hand out")
    room.field(TextArea).value = "players: half typed"
    room.press("Take back", "Open", "No, keep it")
    assert room.field(TextArea).value == "players: half typed"
    room.session.part(Handouts).save_draft()

    room = Room(tmp_path)
    room.press("Own exercises")
    assert room.field(TextArea).value == "players: half typed"
    titles = ["Friday", "Teacher’s exercise 3"]
    assert list(from_the_teacher(room.session, "en").values()) == titles
    room.press("Give it back")
    assert list(from_the_teacher(room.session, "en").values()) == [*titles, "Teacher’s exercise 1"]


def test_picking_a_page_sends_nobody_until_it_is_sent_and_that_can_be_undone(room):
    alva, steering = room.pupil("Alva"), room.session.steering
    menu = next(w for w in widgets(room.teacher, "cd-teacher-bar") if isinstance(w, Menu))
    menu.index = 1
    menu.index = 2
    assert steering.destination_of(alva.id) is None
    room.press("Send")
    assert steering.destination_of(alva.id).page.startswith("01-")
    room.press("Undo")
    assert steering.destination_of(alva.id) is None


def test_the_teacher_sends_pupils_back_to_their_tables_and_puts_one_away(room):
    alva, steering = room.pupil("Alva"), room.session.steering
    room.session.count_page("Alva", 1)
    room.press("Tables", "Seat 1 pupil")
    table = steering.destination_of(alva.id).page
    room.session.send_to("play.ipynb")
    room.press("Send pupils back to their tables")
    assert steering.destination_of(alva.id).page == table
    room.press("Hide names")
    assert alva.code_name in words(room.teacher) and "Alva" not in words(room.teacher)
    room.press("Put away", say("en", "together.do.close_now"))
    assert "No tables yet" in words(room.teacher) and not steering.destination_of(alva.id)


@pytest.mark.parametrize(("locked", "title"), [("", "sock & shoe"), ("school", "school bell")])
def test_a_handed_in_case_keeps_its_story_unless_one_is_locked_and_is_printed(room, locked, title):
    handed_in = SAMPLE.with_name("case-handed-in-v1.txt").read_text()
    room.pupil("Alva").store.file(HANDED_IN, handed_in.split()[0], ".txt").write(handed_in)
    room.session.settle(story=locked)
    room.press("Own exercises", say("en", "handouts.open"), "Hand out")
    (question,) = room.session.exercises[-1].questions()
    assert title in question.notes.deck.story.title.say()
    sent = []
    room.teacher.download = lambda name, data, kind: sent.append(data)
    room.press("Print")
    key = PdfReader(BytesIO(sent[0])).pages[-1].extract_text()
    assert ", ".join(map(question.notes.deck.label, question.solve())) in key
