"""Adding homework to what a store holds. No try is lost, and the same file twice adds nothing."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons import earlier
from cluedose.lessons.results import Exercise
from cluedose.lessons.session import ExerciseSession, file_name
from cluedose.puzzles.work import SavedWorks, Work
from cluedose.school.homework.file import Homework
from cluedose.store.files import NotSaved, Store
from cluedose.words import LANGUAGES, Listing, Phrase


class Taken(NamedTuple):
    exercises: int
    puzzles: int
    unreadable: int  # answers that are damaged, or from a later release
    others: list[str]  # the names of answers to other exercises

    @property
    def words(self) -> Phrase:
        exercises = Phrase("homework.exercises", count=self.exercises)
        return Listing([exercises, Phrase("homework.puzzles", count=self.puzzles)])


@contextmanager
def saving_homework() -> Iterator[None]:
    """The usual words for a refused write tell of a download, and here the file is at hand."""
    try:
        yield
    except NotSaved as error:
        raise CluedoseError("homework.not_saved", cause=error.cause) from None


@saving_homework()
def take_in(homework: Homework, store: Store, exercises: Iterable[Exercise]) -> Taken:
    others, taken, unreadable = dict(homework.answers), set(), 0
    for exercise in exercises:
        for lang, source in zip(LANGUAGES, exercise.sources, strict=False):
            name = file_name(source)
            names = [one for one in (name, earlier.REWRITTEN.get(name, "")) if one in others]
            texts = [json.dumps(others.pop(one)).encode() for one in names]
            if not texts:
                continue
            if ExerciseSession(exercise.questions(lang), store, source).take_in(texts[0], names[0]):
                taken.add(exercise.id)
            else:
                unreadable += 1
    _take_puzzles(homework.puzzles, store)
    return Taken(len(taken), len(homework.puzzles), unreadable, list(others))


def _take_puzzles(puzzles: list[Work], store: Store) -> None:
    saved = SavedWorks(store).by_key()
    for work in reversed(puzzles):
        own, file = saved.get(work.key, (None, store.new("puzzles")))
        if own is None or _progress(work) > _progress(own):
            file.write(work.text())
            saved[work.key] = work, file


def _progress(work: Work) -> tuple[int, ...]:
    return work.best, bool(work.ending), len(work.marks)
