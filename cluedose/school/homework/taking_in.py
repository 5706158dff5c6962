"""Adding homework to what a store holds. No try is lost, and the same file twice adds nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.answers_file import add, bring, is_old, record_in
from cluedose.lessons.course import Exercise
from cluedose.puzzles.work import SavedWorks, Work
from cluedose.school.homework.file import Homework
from cluedose.store.files import NotSaved, Store
from cluedose.store.formats import Unreadable
from cluedose.training.rounds import add_rounds
from cluedose.words import Listing, Phrase


class Taken(NamedTuple):
    exercises: int
    puzzles: int
    unreadable: int  # saves that are damaged, or from a later release
    has_others: bool  # It has answers to exercises that were not listed.
    rounds: int = 0

    @property
    def words(self) -> Phrase:
        exercises = Phrase("homework.exercises", count=self.exercises)
        rounds = [Phrase("homework.rounds", count=self.rounds)] if self.rounds else []
        return Listing([exercises, Phrase("homework.puzzles", count=self.puzzles), *rounds])


@contextmanager
def _saving_homework() -> Iterator[None]:
    """The usual words for a refused write tell of a download, and here the file is at hand."""
    try:
        yield
    except NotSaved as error:
        raise CluedoseError("homework.not_saved", cause=error.cause) from None


@_saving_homework()
def take_in(
    homework: Homework, store: Store, exercises: Sequence[Exercise], keep_others: bool = False
) -> Taken:
    """Add the answers to these exercises, the puzzles and the training. A teacher needs no more."""
    listed = {question.id: question for one in exercises for question in one.questions()}
    answered, unreadable, has_others = set(), 0, False
    for name, stored in homework.answers.items():
        exercise = next((one for one in exercises if name in one.files), None)
        if exercise is None and is_old(stored):
            has_others = True
            if keep_others and not bring(store, name, stored):
                unreadable += 1
            continue
        questions = exercise.questions() if exercise and is_old(stored) else [*listed.values()]
        try:
            record = record_in(stored, name, questions)
        except Unreadable:
            unreadable += 1
            continue
        has_others |= not record.question_ids() <= listed.keys()
        if add(store, record if keep_others else record.about(listed), questions):
            answered |= record.question_ids()
        else:
            unreadable += 1
    _take_puzzles(homework.puzzles, store)
    add_rounds(store, homework.rounds)
    taken = [one for one in exercises if answered.intersection(one.question_ids)]
    return Taken(len(taken), len(homework.puzzles), unreadable, has_others, len(homework.rounds))


def _take_puzzles(puzzles: list[Work], store: Store) -> None:
    saved = SavedWorks(store).by_key()
    for work in reversed(puzzles):
        own, file = saved.get(work.key, (None, store.new("puzzles")))
        joined = own.joined(work) if own else work
        if joined != own:
            file.write(joined.text())
            saved[work.key] = joined, file
