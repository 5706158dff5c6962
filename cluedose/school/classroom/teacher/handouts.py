"""The exercises that a teacher has pasted. They are read as notes, and never run."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.answers_file import migrate
from cluedose.lessons.course import Exercise, grid_exercises
from cluedose.lessons.questions.base import Question, short_hash
from cluedose.school.classroom.session import ClassSession
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import NotSaved
from cluedose.store.formats import Format
from cluedose.store.records import RecordFile
from cluedose.stories import is_murder
from cluedose.words import Phrase, tidy_name

MOST_HANDOUTS, LONGEST_HANDOUT = 12, 6000  # characters


class GivenText(NamedTuple):
    title: str
    text: str


@dataclass
class HandoutsRecord:
    handouts: list[GivenText] = field(default_factory=list)


HANDOUTS = Format("cluedose-handouts", HandoutsRecord, "record")


class Handouts:
    """A part of the class. What is handed out is saved, and joins the class's `exercises`."""

    def __init__(self, session: ClassSession) -> None:
        self._session, file = session, session.store.file("settings", "handouts")
        self._record = RecordFile(file, HANDOUTS, HandoutsRecord())
        session.shared_records["handouts"] = self._record
        self._publish()

    @property
    def _saved(self) -> list[GivenText]:
        return self._record.value.handouts

    @property
    def given(self) -> list[Exercise]:
        return [exercise for exercise in self._session.exercises if not exercise.lesson]

    def offered(self) -> list[Exercise]:
        """Return the handouts that pupils may open. A locked story keeps murders from them."""
        return [one for one in self.given if suits(self._session, one.questions())]

    def hand_out(self, title: str, text: str) -> None:
        """Send everyone there. It replaces a handout that asks the very same questions."""
        exercise = drafted(text)
        check_story(self._session, exercise.questions())
        item = GivenText(checked_name(title) if tidy_name(title) else "", exercise.text)
        same = [one.text for one in self.given if one.question_ids == exercise.question_ids]
        if same:
            replaced = item.text if item.text in same else same[0]
            self._save([item if old.text == replaced else old for old in self._saved])
        elif len(self.given) < MOST_HANDOUTS:
            self._save([*self._saved, item])
        else:
            raise CluedoseError("handouts.too_many", most=MOST_HANDOUTS)
        self._session.send_to(page_of(exercise))

    def take_back(self, exercise: Exercise) -> None:
        """The answers stay in the pupils' folders, and count again if they are asked again."""
        self._save([item for item in self._saved if item.text != exercise.text])
        if self._session.sent_to == page_of(exercise):
            self._session.send_to("start.ipynb")

    def _save(self, saved: list[GivenText]) -> None:
        for one in self.given:  # An earlier release's answers can only be read with this text.
            for pupil in self._session.pupils():
                migrate(pupil.store, one.questions(), one.text)
        with self._session.steering():
            with suppress(NotSaved):  # It holds, and the store tries again.
                self._record.save(handouts=saved)
            self._publish()

    def _publish(self) -> None:
        """Give the class its columns. A handout that cannot be read only stays in the file."""
        given: list[Exercise] = []
        for title, text in self._saved:
            with suppress(CluedoseError):
                given.append(drafted(text, len(given) + 1, tidy_name(title)))
        self._session.exercises = [*grid_exercises(), *given]


def drafted(text: str, number: int = 0, title: str = "") -> Exercise:
    """Return the exercise in a text. A mistake is raised with its line and cause."""
    if len(text) > LONGEST_HANDOUT:
        raise CluedoseError("handouts.too_long", most=LONGEST_HANDOUT)
    text, untitled = text.rstrip(), Phrase("handouts.untitled", number=number)
    exercise = Exercise(f"own-{short_hash(text)}", title or untitled, text, number=number)
    exercise.questions()
    return exercise


def page_of(exercise: Exercise) -> str:
    return f"{exercise.id}.ipynb"


def suits(session: ClassSession, questions: Iterable[Question]) -> bool:
    murder = any(q.notes and q.notes.deck.story.is_murder for q in questions)
    return not murder or not session.story or is_murder(session.story)


def check_story(session: ClassSession, questions: Iterable[Question]) -> None:
    if not suits(session, questions):
        raise CluedoseError("handouts.wrong_story")
