"""Random lessons: the teacher's and the pupils' actions, beside a model of a few dictionaries."""

import os
import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from cluedose import CluedoseError
from cluedose.game.shared_table import SharedTable
from cluedose.lessons.session import ExerciseSession
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.pages import is_current, stamp_of
from cluedose.school.classroom.pupil import LONG_BREAK
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.steering import Steering, TabMemory
from cluedose.school.classroom.steering_socket import state_for
from cluedose.school.classroom.teacher.handouts import Handouts, drafted, page_of
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.classroom.teacher.results_table import results_table
from tests.game.test_table_sequences import TableLife

EXERCISE = drafted("players: Ada, Bo\nBo has rope\n? rope")
TABLETS = ("t1", "t2", "t3")
TABLET, PICK = st.sampled_from(TABLETS), st.integers(0, 5)


@dataclass
class Tab:
    """What steering.js and connection.js keep. `child` and `should_be` are the model's."""

    tablet: str
    address: str = "/start.ipynb"
    memory: TabMemory = field(default_factory=TabMemory)
    stamp: str = ""
    pupil_id: str = ""
    state: dict = field(default_factory=dict)
    asleep: bool = False
    child: object = None
    should_be: str = "/start.ipynb"
    followed: int | None = None


@dataclass(eq=False)
class Child:
    id: str
    name: str
    answers: list = field(default_factory=list)
    sent: tuple | None = None  # the number of the sending, and its address
    arrived: int | None = None


@dataclass
class Room:
    children: list = field(default_factory=list)
    at: dict = field(default_factory=dict)  # by tablet; one that is missing must ask who is there
    votes: set | None = None  # None if no question is open
    paused: bool = False
    pause_on_top: bool = False
    hidden: bool = False


class Lesson(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.numbers = Path(mkdtemp()), count(1)
        self.classes = Classes(self.folder, "en")
        self.rooms, self.open_id, self.tabs, self.ids = {"": Room()}, "", [], set()

    def teardown(self):
        shutil.rmtree(self.folder)

    @property
    def session(self):
        return self.classes.current

    @property
    def room(self):
        return self.rooms[self.open_id]

    def pupil(self, child):
        return next(pupil for pupil in self.session.pupils() if pupil.id == child.id)

    def pick(self, among, number):
        return among[number % len(among)] if among else None

    def give(self, tablet, child):
        self.room.at = {one: user for one, user in self.room.at.items() if user is not child}
        self.room.at[tablet] = child

    def load(self, tab):
        pupil = self.session.pupil_at(tab.tablet)
        tab.stamp, tab.pupil_id = stamp_of(self.session, pupil), pupil.id
        tab.child = self.room.at.get(tab.tablet)

    def follow(self, tab):
        for _ in range(2):  # The second time it is the page that it went to.
            pupil = self.session.pupil_at(tab.tablet)
            tab.state = state_for(self.session, pupil, "en", tab.memory, tab.address)
            if tab.state["stamp"] != tab.stamp:
                self.load(tab)
            if "tab" in tab.state:
                tab.memory, tab.address = TabMemory(**tab.state["tab"]), tab.state["address"]
        if child := self.room.at.get(tab.tablet):
            number, address = child.sent or (0, "")
            if tab.followed is None:
                tab.followed = number if child.arrived == number else 0
            if number and number != tab.followed:
                tab.followed, tab.should_be = number, address
            child.arrived = number or child.arrived

    def follow_all(self):
        for tab in self.tabs:
            if not tab.asleep:
                self.follow(tab)

    @initialize()
    def arrive(self):
        for tablet in TABLETS:
            self.newcomer(tablet, "Anna" if tablet != "t3" else "Erik")
            self.second_tab(tablet)

    # The pupils

    @rule(tablet=TABLET, name=st.sampled_from(["Anna", "Bodil"]))
    def newcomer(self, tablet, name):
        self.session.start_afresh(tablet)
        self.session.rename(pupil := self.session.pupil_at(tablet), name)
        self.session.secret_of(pupil)
        assert pupil.id not in self.ids
        self.ids.add(pupil.id)
        self.room.children.append(child := Child(pupil.id, name))
        self.give(tablet, child)

    @rule(tablet=TABLET)
    def second_tab(self, tablet):
        self.tabs.append(tab := Tab(tablet))
        self.load(tab)

    @rule(number=PICK)
    def sleep_or_wake(self, number):
        tab = self.pick(self.tabs, number)
        tab.asleep = not tab.asleep

    @rule(number=PICK)
    def wander(self, number):
        if not (tab := self.pick(self.tabs, number)).asleep:
            tab.address = tab.should_be = "/notepad.ipynb"

    @rule()
    def answer(self):
        """Every tab presses, also one that has slept since its tablet changed hands."""
        for tab in self.tabs:
            counts = is_current(self.session, tab.tablet, tab.stamp)
            assert counts == (tab.child is not None and tab.child is self.room.at.get(tab.tablet))
            if counts:
                pupil, asking = self.session.pupil_at(tab.tablet), self.session.part(Asking)
                when = 10**9 + next(self.numbers)
                questions = EXERCISE.questions()
                work = ExerciseSession(questions, pupil.store, EXERCISE.text, clock=when.__float__)
                work.act(work.answer, (("has", "open")[len(tab.child.answers) % 2],))
                tab.child.answers.append(when)
                if asking.poll and asking.vote(asking.poll, pupil, ("has",)):
                    self.room.votes.add(tab.child.id)

    @rule(tablet=TABLET, number=PICK, how=st.sampled_from(["secret", "guess", "teacher", "move"]))
    def change_tablets(self, tablet, number, how):
        if (child := self.pick(self.room.children, number)) is None:
            return
        session, pupil = self.session, self.pupil(child)
        if self.room.at.get(tablet) is child:
            return
        if how == "guess":
            wrong = sorted(set(range(6)) - set(pupil.secret))[:3]
            with pytest.raises(CluedoseError):
                session.come_back(tablet, pupil, wrong)
            pupil.wrong_secrets = 0
            return
        if how == "secret":
            session.come_back(tablet, pupil, pupil.secret)
        elif how == "move" and session.pupil_at(tablet) is not pupil:
            session.move(pupil, session.pupil_at(tablet))
        else:
            session.ask_to_be_let_in(tablet, pupil)
            session.let_in([(session.pupil_at(tablet), pupil)])
        self.give(tablet, child)

    @rule(tablet=TABLET)
    def long_break(self, tablet):
        if child := self.room.at.pop(tablet, None):
            self.pupil(child).last_here -= LONG_BREAK + 1
            self.session.pupil_at(tablet)  # Somebody picks it up again.

    # The teacher

    def sent(self, children, page):
        number = next(self.numbers)
        for child in children:
            child.sent = number, "/" + page

    @rule(page=st.sampled_from(["play.ipynb", "puzzles.ipynb"]))
    def send_all(self, page):
        self.session.send_to(page)
        self.sent(self.room.children, page)

    @rule()
    def send_by_mistake(self):
        self.session.send_to("maker.ipynb")
        for tab in self.tabs:
            if tab.child and not tab.asleep:
                pupil = self.session.pupil_at(tab.tablet)
                state = state_for(self.session, pupil, "en", tab.memory, tab.address)
                tab.memory, tab.address = TabMemory(**state["tab"]), state["address"]
                assert tab.address == "/maker.ipynb"
        self.session.steering.undo()

    @rule()
    def pause(self):
        self.room.paused = self.room.pause_on_top = not self.room.paused
        self.session.steering.pause(self.room.paused)

    @rule()
    def ask_or_end(self):
        if self.room.votes is None:
            self.session.part(Asking).ask(EXERCISE)
            self.room.votes, self.room.pause_on_top = set(), False
        else:
            self.session.part(Asking).end()
            self.room.votes = None

    @rule()
    def hand_out_or_take_back(self):
        handouts, page = self.session.part(Handouts), page_of(EXERCISE)
        if not handouts.given:
            handouts.hand_out("", EXERCISE.text)
            self.sent(self.room.children, page)
            return
        handouts.take_back(handouts.given[0])
        for child in self.room.children:
            if child.sent and child.sent[1] == "/" + page:
                child.sent = None

    @rule()
    def seat(self):
        labels = self.session.pupils()
        if labels and not list(self.session.part(ClassTables)):
            people = [(pupil.id, label) for pupil, label in labels.items()][:3]
            self.session.part(ClassTables).seat(people).start(people[0][0], seed=1)

    @rule(number=PICK)
    def rename(self, number):
        if child := self.pick(self.room.children, number):
            child.name = f"Name{next(self.numbers)}x"
            self.session.rename(self.pupil(child), child.name)

    @rule()
    def hide_names(self):
        self.room.hidden = not self.room.hidden
        self.session.hide_names(self.room.hidden)

    @rule(number=PICK)
    def remove(self, number):
        if child := self.pick(self.room.children, number):
            self.session.remove(self.pupil(child))
            self.room.children.remove(child)
            self.room.at = {one: user for one, user in self.room.at.items() if user is not child}
            if self.room.votes:
                self.room.votes.discard(child.id)
            stored = "".join(path.read_text("utf-8") for path in self.folder.rglob("*.json"))
            assert child.id not in stored
            assert child.name not in stored or not child.name.startswith("Name")

    @rule(action=st.sampled_from(["look", "open", "erase"]))
    def other_class(self, action):
        others = [one for one in self.rooms if one != self.open_id]
        if action == "erase":
            self.classes.view(self.open_id)
            self.classes.erase()
            del self.rooms[self.open_id]
            self.open_id = ""
            self.rooms.setdefault("", Room()).at = {}
        elif not others:
            self.classes.add("5B")
            self.open_id = self.classes.open_id
            self.rooms[self.open_id] = Room()
        elif action == "look":
            self.classes.view(others[0])
        else:
            self.classes.open(others[0])
            self.open_id = others[0]
            self.room.at = {}

    @rule()
    def restart(self):
        self.classes = Classes(self.folder, "en")
        for room in self.rooms.values():
            for child in room.children:
                child.arrived = None
        for tablet in TABLETS:  # One that was only asking has left nothing on the disk.
            if tablet not in self.room.at and self.session.pupil_at(tablet).confirmed:
                assert self.session.pupil_at(tablet).id not in self.ids
                self.newcomer(tablet, "Bodil")

    # After every step

    @invariant()
    def every_page_is_where_it_should_be(self):
        self.follow_all()
        for tab in self.tabs:
            child = self.room.at.get(tab.tablet)
            if tab.asleep:
                continue
            if child is None:
                assert self.session.pupil_at(tab.tablet).confirmed is False
                continue
            is_asked = self.room.votes is not None
            assert (tab.pupil_id, tab.address) == (child.id, tab.should_be)
            assert ("question" in tab.state) == is_asked
            assert tab.state["paused"] == (self.room.pause_on_top if is_asked else self.room.paused)

    @invariant()
    def every_answer_is_its_authors_and_nothing_is_gone(self):
        for class_id, room in self.rooms.items():
            session = self.classes._session(class_id)
            found = {
                pupil.id: (pupil.name, [one.time for one in pupil.progress.result(EXERCISE).tries])
                for pupil in session.pupils()
            }
            assert found == {child.id: (child.name, child.answers) for child in room.children}
            poll = session.part(Asking).poll
            assert (set(poll.votes) if poll else None) == room.votes

    @invariant()
    def each_pupil_has_one_name_everywhere(self):
        self.follow_all()
        labels = {pupil.id: label for pupil, label in self.session.pupils().items()}
        assert len(set(labels.values())) == len(labels)
        for child in self.room.children:
            assert child.id in labels
            assert labels[child.id].startswith(child.name) != self.room.hidden
        for table in self.session.part(ClassTables):
            for name, pupil_id in table.devices.items():
                assert (name, *table.players_on(pupil_id)) == (labels[pupil_id],) * 2
        for tab in self.tabs:
            assert tab.asleep or not tab.child or tab.state["name"] == labels[tab.child.id]

    @rule()
    def download_results(self):
        names = [row[0] for row in results_table(self.session, "en")[1:]]
        assert names == list(self.session.pupils().values())


@pytest.fixture(autouse=True)
def no_power_cuts(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def run(machine, examples):
    """A failure is not shrunk, which would take minutes."""
    same_each_time = {"derandomize": True, "deadline": None, "database": None}
    length = {"max_examples": examples, "stateful_step_count": 30, "phases": [Phase.generate]}
    quiet = {"suppress_health_check": list(HealthCheck), "report_multiple_bugs": False}
    run_state_machine_as_test(machine, settings=settings(**same_each_time, **length, **quiet))


@pytest.mark.parametrize("lessons", [15, pytest.param(150, marks=pytest.mark.slow)])
def test_a_class_through_random_lessons(lessons):
    run(Lesson, lessons)


# Each of these puts back a fault that a release had. It is given the real method.


def a_move_deletes_a_pupil_without_answers(real, session, pupil):
    real(session, pupil)
    if pupil.name and not pupil.has_work:
        session.remove(pupil)


def looking_at_a_class_moves_the_tablets(real, classes, class_id):
    real(classes, class_id)
    classes.current = classes.viewed


def the_first_tab_uses_the_sending_up(real, steering, pupil_id, *tab):
    led = real(steering, pupil_id, *tab)
    steering.record.value.destinations.pop(pupil_id, None)
    return led


def ending_a_question_lifts_the_pause(real, asking):
    real(asking)
    asking._session.steering.pause(False)


def nothing_happens(real, *arguments):
    pass


def wins_go_by_the_name(real, table, name):
    return table.session.settings.tally(table.session.game).get(name, 0) if table.session else 0


def sitting_down_sheds_the_limit(real, table, device, *seat):
    table._most_help.pop(device, None)
    real(table, device, *seat)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("machine", "owner", "method", "fault"),
    [
        (Lesson, ClassSession, "_take_tablet", a_move_deletes_a_pupil_without_answers),
        (Lesson, Classes, "view", looking_at_a_class_moves_the_tablets),
        (Lesson, Steering, "lead", the_first_tab_uses_the_sending_up),
        (Lesson, Asking, "end", ending_a_question_lifts_the_pause),
        (Lesson, Asking, "_forget", nothing_happens),  # A removed pupil's vote stays.
        (Lesson, ClassTables, "follow_names", nothing_happens),
        (TableLife, SharedTable, "wins_of", wins_go_by_the_name),
        (TableLife, SharedTable, "join", sitting_down_sheds_the_limit),
    ],
)
def test_a_fault_that_is_put_back_is_found(monkeypatch, machine, owner, method, fault):
    real = getattr(owner, method)
    monkeypatch.setattr(owner, method, lambda *arguments: fault(real, *arguments))
    with pytest.raises(AssertionError):
        run(machine, 1000)  # It ends at the first that fails.
