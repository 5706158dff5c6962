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
    numbers: dict[str, int] = field(default_factory=dict)  # by id; they name the untitled
    taken_back: list[GivenText] = field(default_factory=list)  # the latest first
    draft: GivenText | None = None  # what the teacher is typing


HANDOUTS = Format("cluedose-handouts", HandoutsRecord, "record", 2, {1: lambda old: old})


class Handouts:
    """A part of the class. What is handed out is saved, and joins the class's `exercises`."""

    def __init__(self, session: ClassSession) -> None:
        self._session, file = session, session.store.file("settings", "handouts")
        self._record = RecordFile(file, HANDOUTS, HandoutsRecord())
        session.shared_records["handouts"] = self._record
        self.draft = self._record.value.draft
        self._publish()

    @property
    def taken_back(self) -> list[GivenText]:
        return self._record.value.taken_back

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
        """Give the class the exercise, and send everyone there."""
        self._session.send_to(page_of(self.give(title, text)))

    def give(self, title: str, text: str) -> Exercise:
        """It replaces a handout that asks the very same questions, and inherits its title."""
        exercise = drafted(text)
        check_story(self._session, exercise.questions())
        title, numbers = checked_name(title) if tidy_name(title) else "", self._numbers()
        same = [one for one in self.given if one.question_ids == exercise.question_ids]
        if same:
            old = next((one for one in same if one.id == exercise.id), same[0])
            item = GivenText(title or _own_title(old), exercise.text)
            saved = [item if one.text == old.text else one for one in self._saved]
            numbers[exercise.id] = old.number
        elif len(self.given) < MOST_HANDOUTS:
            saved = [*self._saved, GivenText(title, exercise.text)]
            numbers.setdefault(exercise.id, max(numbers.values(), default=0) + 1)
        else:
            raise CluedoseError("handouts.too_many", most=MOST_HANDOUTS)
        taken_back = [one for one in self.taken_back if one.text != exercise.text]
        self._save(saved, numbers=numbers, taken_back=taken_back)
        return exercise

    def take_back(self, exercise: Exercise) -> None:
        """The answers stay in the pupils' folders, and count again if they are asked again."""
        taken_back = [GivenText(_own_title(exercise), exercise.text), *self.taken_back]
        saved = [item for item in self._saved if item.text != exercise.text]
        self._save(saved, numbers=self._numbers(), taken_back=taken_back[:MOST_HANDOUTS])
        self._session.steering.forget(page=page_of(exercise))

    def save_draft(self) -> None:
        with self._session.lock, suppress(CluedoseError):
            if self.draft != self._record.value.draft and not self._record.trouble:
                self._record.save(draft=self.draft)

    def _numbers(self) -> dict[str, int]:
        return self._record.value.numbers | {one.id: one.number for one in self.given}

    def _save(self, saved: list[GivenText], **changes: object) -> None:
        for one in self.given:  # An earlier release's answers can only be read with this text.
            for pupil in self._session.pupils():
                migrate(pupil.store, one.questions(), one.text)
        with self._session.changing():
            with suppress(NotSaved):  # It holds, and the store tries again.
                self._record.save(handouts=saved, **changes)
            self._publish()

    def _publish(self) -> None:
        """Give the class its columns. A handout that cannot be read only stays in the file."""
        given: list[Exercise] = []
        for title, text in self._saved:
            with suppress(CluedoseError):
                number = self._record.value.numbers.get(drafted(text).id, len(given) + 1)
                given.append(drafted(text, number, tidy_name(title)))
        self._session.exercises = [*grid_exercises(), *given]


def drafted(text: str, number: int = 0, title: str = "") -> Exercise:
    """Return the exercise in a text. A mistake is raised with its line and cause."""
    if len(text) > LONGEST_HANDOUT:
        raise CluedoseError("handouts.too_long", most=LONGEST_HANDOUT)
    text, untitled = text.rstrip(), Phrase("handouts.untitled", number=number)
    exercise = Exercise(f"own-{short_hash(text)}", title or untitled, text, number=number)
    exercise.questions()
    return exercise


def _own_title(exercise: Exercise) -> str:
    return exercise.title if isinstance(exercise.title, str) else ""


def page_of(exercise: Exercise) -> str:
    return f"{exercise.id}.ipynb"


def suits(session: ClassSession, questions: Iterable[Question]) -> bool:
    murder = any(q.notes and q.notes.deck.story.is_murder for q in questions)
    return not murder or not session.story or is_murder(session.story)


def check_story(session: ClassSession, questions: Iterable[Question]) -> None:
    if not suits(session, questions):
        raise CluedoseError("handouts.wrong_story")
