"""What a teacher's homework link asks for, and how far a pupil has come with each part.

The link names the parts with dots between them:

>>> tasks, unknown = read_tasks("lesson-2.puzzle-3-owl-17.skill-passed.lesson-99")
>>> [task.asked for task in tasks], unknown
([{'lesson': '2'}, {'puzzle': 'owl-17', 'level': '3'}, {'skill': 'passed'}], ['lesson-99'])
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cluedose.engine.rules.cards import SMALL
from cluedose.lessons.course import Lesson, lessons
from cluedose.lessons.results import result_of
from cluedose.puzzles.puzzle import LEVELS, plain_code
from cluedose.puzzles.work import SavedWorks
from cluedose.store.files import Store
from cluedose.training.mastery import lesson_results, mastery_of
from cluedose.training.rounds import saved_rounds
from cluedose.training.skills import SKILLS, skill_name
from cluedose.words import Phrase, catalogue, say


class TaskProgress(NamedTuple):
    is_done: bool
    words: Phrase


_DONE = TaskProgress(True, Phrase("homework.task.done"))
_BEGUN = TaskProgress(False, Phrase("homework.task.begun"))
_NOT_BEGUN = TaskProgress(False, Phrase("homework.task.not_begun"))


@dataclass(frozen=True)
class LessonHomework:
    name: str  # such as "3" or "8b"

    @property
    def lesson(self) -> Lesson:
        return next(lesson for lesson in lessons() if lesson.name == self.name)

    @property
    def part(self) -> str:
        return f"lesson-{self.name}"

    @property
    def asked(self) -> dict[str, str]:
        """What the address of its page says."""
        return {"lesson": self.name}

    def title(self, lang: str) -> str:
        name = self.lesson.file.removesuffix(".ipynb")
        title = catalogue(lang, "notebooks")[f"{name}.title"]
        return say(lang, "homework.task.lesson", number=self.name, title=title)

    def progress(self, store: Store) -> TaskProgress:
        results = [result_of(store, one) for one in self.lesson.needed]
        done = sum(result.done for result in results)
        if done == len(results):
            return _DONE
        if done:
            return TaskProgress(False, Phrase("homework.task.some", done=done, all=len(results)))
        return _BEGUN if any(result.opened for result in results) else _NOT_BEGUN


@dataclass(frozen=True)
class PuzzleHomework:
    level: int
    code: str

    @property
    def part(self) -> str:
        return f"puzzle-{self.level}-{self.code}"

    @property
    def asked(self) -> dict[str, str]:
        return {"puzzle": self.code, "level": str(self.level)}

    def title(self, lang: str) -> str:
        return say(lang, "homework.task.puzzle", level=self.level, code=self.code)

    def progress(self, store: Store) -> TaskProgress:
        key = (plain_code(self.code), self.level, len(SMALL.cards))
        if (found := SavedWorks(store).by_key().get(key)) is None:
            return _NOT_BEGUN
        if found[0].state == "solution":  # Trying again would not change its result.
            return TaskProgress(True, Phrase("homework.task.solution"))
        return _DONE if found[0].first_stars else _BEGUN


@dataclass(frozen=True)
class SkillHomework:
    skill: str

    @property
    def part(self) -> str:
        return f"skill-{self.skill}"

    @property
    def asked(self) -> dict[str, str]:
        return {"skill": self.skill}

    def title(self, lang: str) -> str:
        return say(lang, "homework.task.skill", skill=skill_name(self.skill))

    def progress(self, store: Store) -> TaskProgress:
        rounds = [saved.round for saved in saved_rounds(store).rounds]
        record = mastery_of(rounds, lesson_results(store)).skills[self.skill]
        if record.was_mastered:
            return _DONE
        if record.tasks:
            return TaskProgress(False, Phrase("homework.task.trained", share=record.fill))
        return _NOT_BEGUN


HomeworkTask = LessonHomework | PuzzleHomework | SkillHomework


def fixed_tasks() -> list[HomeworkTask]:
    """Return every lesson and every skill."""
    return [*(LessonHomework(lesson.name) for lesson in lessons()), *map(SkillHomework, SKILLS)]


def write_tasks(tasks: Iterable[HomeworkTask]) -> str:
    return ".".join(task.part for task in tasks)


def read_tasks(written: str) -> tuple[list[HomeworkTask], list[str]]:
    """Return the tasks, and the parts that name none."""
    fixed, tasks, unknown = {task.part: task for task in fixed_tasks()}, [], []
    for part in dict.fromkeys(filter(None, written.split("."))):
        puzzle = re.fullmatch(r"puzzle-([0-9])-([\w-]{1,40})", part)
        if part in fixed:
            tasks.append(fixed[part])
        elif puzzle and int(puzzle[1]) in LEVELS:
            tasks.append(PuzzleHomework(int(puzzle[1]), puzzle[2]))
        else:
            unknown.append(part)
    return tasks, unknown
