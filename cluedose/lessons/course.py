"""The course as `course.toml` lists it: lessons, their exercises, and the questions in those."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.lessons import earlier
from cluedose.lessons.questions.base import Question, Words, short_hash
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.questions.script import notes_in, questions_in
from cluedose.words import LANGUAGES, Listing, Phrase, catalogue, say


@dataclass(frozen=True)
class Exercise:
    """`course.toml` explains the fields. A teacher's own exercise has only its `text`."""

    id: str
    title: Words
    text: str = ""
    lesson: int = 0  # 0 for a teacher's own
    part: str = ""  # of its lesson
    number: int = 0  # in its lesson
    extra: bool = False
    added: bool = False
    cell: str = ""
    case: str = ""
    practice: str = ""
    task: str = ""
    work: str = ""
    key: str = ""  # of a teacher's own task

    @property
    def lesson_name(self) -> str:
        """Such as "5" or "8b". A teacher's own exercise has none."""
        return f"{self.lesson}{self.part}" if self.lesson else ""

    @property
    def label(self) -> str:
        """Such as "2.3", or "2+" for the extra one. A teacher's own has only its number."""
        if not self.lesson:
            return str(self.number)
        return f"{self.lesson_name}+" if self.extra else f"{self.lesson_name}.{self.number}"

    @property
    def reported_as(self) -> str:
        """Its name in what `cluedose mark` reports, such as "5-pass" or "own-1"."""
        return f"{self.lesson_name}-{self.cell}" if self.lesson else f"own-{self.number}"

    def title_in(self, lang: str) -> str:
        return self.title if isinstance(self.title, str) else self.title.say(lang)

    def source(self, lang: str = "en") -> str:
        """Return the text that its questions, or its task's notes, are made from."""
        if self.practice:
            return f"practice {self.practice}"
        return (case_text(self.case, lang) if self.case else "") + self.text

    def questions(self, lang: str = "en") -> Sequence[Question]:
        """A task in Python is one question. It has no work to judge, only tries to look up."""
        if self.task:
            return _task_without_work(self.task, self.source(lang), self.key)
        return scenes_of(self.practice) if self.practice else questions_in(self.source(lang))

    @cached_property
    def question_ids(self) -> tuple[str, ...]:
        return tuple(question.id for question in self.questions())

    @cached_property
    def files(self) -> tuple[str, ...]:
        """Every name that its answers may be saved under, in any release."""
        if self.task:
            return self.question_ids
        return (*self.question_ids, *earlier.old_names(self.questions(), self.source()))

    @cached_property
    def screen_names(self) -> tuple[str, ...]:
        """What its screen is called in each language, also in a notebook's output."""
        return tuple(short_hash(self.source(lang)) for lang in LANGUAGES)


@dataclass(frozen=True)
class Lesson:
    number: int  # 0 for a teacher's own assignment
    file: str
    exercises: tuple[Exercise, ...]
    part: str = ""

    @property
    def name(self) -> str:
        return f"{self.number}{self.part}"

    def heading(self, lang: str) -> str:
        if not self.number:
            return self.file.removesuffix(".ipynb")
        return say(lang, "marking.head.lesson", number=self.name)

    @property
    def has_code(self) -> bool:
        return any(exercise.task for exercise in self.exercises)

    @property
    def needed(self) -> list[Exercise]:
        """The lesson is done without the exercise for the quick ones."""
        return [exercise for exercise in self.exercises if not exercise.extra]


@cache
def lessons() -> tuple[Lesson, ...]:
    found, number = [], 0
    for lesson in _toml("course.toml")["lessons"]:
        exercises, part = [], lesson.get("part", "")
        if not part:
            number += 1
        for place, fields in enumerate(lesson["exercises"], 1):
            title = Phrase(f"course.title.{fields['id']}")
            exercises.append(
                Exercise(title=title, lesson=number, part=part, number=place, **fields)
            )
        found.append(Lesson(number, lesson["file"], tuple(exercises), part))
    return tuple(found)


def all_exercises() -> list[Exercise]:
    return [exercise for lesson in lessons() for exercise in lesson.exercises]


def grid_exercises() -> list[Exercise]:
    """Return the exercises of the lessons without code, which a classroom can show."""
    return [
        exercise for lesson in lessons() if not lesson.has_code for exercise in lesson.exercises
    ]


def exercise_named(screen_name: str) -> Exercise | None:
    """Return the exercise of the grid that a screen of this name shows."""
    return next((one for one in grid_exercises() if screen_name in one.screen_names), None)


def is_our_case(text: str, lang: str) -> bool:
    return text in _cases(lang).values()


def case_text(name: str, lang: str = "en") -> str:
    cases = _cases(lang)
    if name not in cases:
        raise CluedoseError("exercise.no_such", name=name, known=Listing(cases, "or"))
    return cases[name]


@cache
def _task_without_work(name: str, notes: str, key: str) -> tuple[Question]:
    from cluedose.lessons.questions.task_list import task  # It brings in the bots and the arena.

    return (task(name, None, notes_in(notes) if notes else None, key=key),)


@cache
def _cases(lang: str) -> Mapping[str, str]:
    book = _toml("cases.toml")
    slots = dict(book["parts"])
    for key, sentence in catalogue(lang).items():
        if key.startswith("cases."):
            slots[key.removeprefix("cases.")] = sentence
    return {name: text.format_map(slots) for name, text in book["cases"].items()}


def _toml(name: str) -> dict[str, Any]:
    return tomllib.loads((files("cluedose.lessons") / name).read_text(encoding="utf-8"))
