"""The exercises of lessons 1 to 4, and how each went for one pupil. Reading changes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from cluedose.errors import CluedoseError
from cluedose.lessons import case, earlier
from cluedose.lessons.answers_file import ANSWERS, answers_in, rescued_answers
from cluedose.lessons.questions.base import Answer, Question, Words
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.session import file_name
from cluedose.lessons.tries import State, Tried, question_state
from cluedose.store.files import Store
from cluedose.store.formats import Unreadable
from cluedose.words import LANGUAGES, Listing, Phrase

# Parts of the practice game in lesson 1, and cases after that. The last is for the quick ones.
_LESSONS = {
    1: ("table", "walking", "asking", "tricks", "accusing", "harder"),
    2: ("strawberry", "how many", "one card shown", "guess or know", "whole deck"),
    3: ("a pass", "never asked", "one of three", "nobody shows", "no card seen", "quiet party"),
    4: ("dominoes", "count the hand", "clashes", "three proofs", "wedding", "master case"),
}
_PRACTICE = "practice "
_WORST_FIRST: tuple[State, ...] = ("working", "solution", "missed", "right")


@dataclass(frozen=True)
class Exercise:
    id: str  # the same in both languages
    title: Words
    sources: tuple[str, ...]  # the text that it is made from, in each language
    lesson: int = 0  # none, for a teacher's own
    number: int = 0  # in its lesson
    extra: bool = False  # for the quick ones: the lesson is done without it

    @property
    def label(self) -> str:
        """Such as "2.3", or "2+" for the extra one."""
        return f"{self.lesson}+" if self.extra else f"{self.lesson}.{self.number}"

    @cached_property
    def files(self) -> tuple[str, ...]:
        """The names that its answers may have in the store's folder "answers"."""
        names = list(dict.fromkeys(map(file_name, self.sources)))
        return (*names, *(earlier.REWRITTEN[name] for name in names if name in earlier.REWRITTEN))

    def questions(self, lang: str = "en") -> Sequence[Question]:
        source = self.sources[LANGUAGES.index(lang) % len(self.sources)]
        if self.lesson == 1:
            return scenes_of(source.removeprefix(_PRACTICE))
        return questions_in(source)


@dataclass(frozen=True)
class ExerciseResult:
    exercise: Exercise
    tries: tuple[Tried, ...] = ()  # the oldest first, also those from before "Start over"
    opened: bool = False  # something is saved, if only a mark in the notepad

    @cached_property
    def states(self) -> list[State]:
        """Of each question."""
        numbers = range(len(self.exercise.questions()))
        return [question_state(t for t in self.tries if t.question == n) for n in numbers]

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


@cache
def exercises() -> tuple[Exercise, ...]:
    """In the order of the course."""
    found = []
    for lesson, names in _LESSONS.items():
        for number, name in enumerate(names, 1):
            key = name.replace(" ", "-")
            sources = (_PRACTICE + name if lesson == 1 else case(name, lang) for lang in LANGUAGES)
            title, extra = Phrase(f"course.title.{key}"), name == names[-1]
            found.append(Exercise(key, title, tuple(sources), lesson, number, extra))
    return tuple(found)


def exercise_named(file: str) -> Exercise | None:
    """The one whose answers are saved under this name."""
    return next((exercise for exercise in exercises() if file in exercise.files), None)


def is_last(exercise: Exercise) -> bool:
    """In its lesson, but for the extra one."""
    return exercise.number == len(_LESSONS[exercise.lesson]) - 1


def result_of(store: Store, exercise: Exercise) -> ExerciseResult:
    """A damaged file counts with what can be rescued, and one from a later release as none."""
    found: dict[str, list[Tried]] = {}
    for name in exercise.files:
        successors = [new for new, was in earlier.REWRITTEN.items() if was == name]
        if found.keys() & successors:
            continue
        with suppress(CluedoseError):
            if data := store.file("answers", name).read():
                found[name] = _tries_in(data, exercise.questions(), rewritten=bool(successors))
    tries = sorted((t for tries in found.values() for t in tries), key=lambda t: t.time)
    return ExerciseResult(exercise, tuple(tries), bool(found))


def _tries_in(data: bytes, questions: Sequence[Question], rewritten: bool) -> list[Tried]:
    try:
        return answers_in(ANSWERS.parse(data), questions, rewritten).tries
    except Unreadable as refusal:
        if refusal.reason == "newer" or not (tries := rescued_answers(data, questions).tries):
            raise
        return tries


def left_to_do(store: Store, lesson: int) -> list[Exercise]:
    """The lesson is done when there are none."""
    needed = (e for e in exercises() if e.lesson == lesson and not e.extra)
    return [exercise for exercise in needed if not result_of(store, exercise).done]


def answer_words(question: Question, answer: Answer | None) -> Words:
    """The labels of what was picked, or what was typed. It is a pupil's text: escape it."""
    if answer is None:
        return ""
    if question.form == "number":
        return answer[0]
    rows = [*question.rows, [question.instead] if question.instead else ()]
    labels = {option.key: option.label for row in rows for option in row}
    return Listing(labels.get(key, Phrase("course.on_the_board")) for key in answer)
