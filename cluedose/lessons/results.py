"""How an exercise went for one pupil, computed from the record. Reading changes nothing."""

from dataclasses import dataclass
from functools import cached_property

from cluedose.lessons.answers_file import read_old, read_questions
from cluedose.lessons.course import Exercise, lessons
from cluedose.lessons.questions.base import Answer, Question, Words
from cluedose.lessons.questions.proving import Prove
from cluedose.lessons.record import State, Tried, joined, question_state
from cluedose.store.files import Store
from cluedose.words import Listing, Phrase

_WORST_FIRST: tuple[State, ...] = ("working", "solution", "missed", "hinted", "right")


@dataclass(frozen=True)
class ExerciseResult:
    exercise: Exercise
    tries: tuple[Tried, ...] = ()  # the oldest first, also those from before "Start over"
    opened: bool = False  # Something is saved, if only a mark in the notepad.

    def tries_at(self, question: Question) -> list[Tried]:
        return [tried for tried in self.tries if tried.question == question.id]

    @cached_property
    def states(self) -> list[State]:
        """The state of each question."""
        return [question_state(self.tries_at(one)) for one in self.exercise.questions()]

    @property
    def state(self) -> State:
        if not self.opened:
            return "untouched"
        if "untouched" in self.states:
            return "working"
        return min(self.states, key=_WORST_FIRST.index)

    @property
    def done(self) -> bool:
        return self.state not in ("working", "untouched")


def result_of(store: Store, exercise: Exercise) -> ExerciseResult:
    """A damaged file counts with what can be rescued, and one from a later release as none."""
    questions = exercise.questions()
    saved = read_questions(store, questions).record
    old = read_old(store, questions, exercise.source()).record
    record = joined(saved, old.about(exercise.question_ids))
    return ExerciseResult(exercise, tuple(record.tries), bool(record.entries()))


def is_last(exercise: Exercise) -> bool:
    """Return whether it is the last one that its lesson needs."""
    return exercise == lessons()[exercise.lesson - 1].needed[-1]


def left_to_do(store: Store, lesson: int) -> list[Exercise]:
    """The lesson is done when there are none."""
    return [one for one in lessons()[lesson - 1].needed if not result_of(store, one).done]


def answer_words(question: Question, answer: Answer | None) -> Words:
    """Return the labels of what was picked, or what was typed. That is a pupil's own text."""
    if answer is None:
        return ""
    if question.is_typed or question.form == "code":
        return answer[0]
    if isinstance(question, Prove):
        return question.move_words(answer[-1])
    rows = [*question.rows, [question.instead] if question.instead else ()]
    labels = {option.key: option.label for row in rows for option in row}
    return Listing(labels.get(key, Phrase("course.on_the_board")) for key in answer)
