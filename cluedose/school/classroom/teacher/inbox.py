"""Homework files on their way to the right rows of the grid. A name alone proves nothing."""

from contextlib import suppress
from typing import NamedTuple

from cluedose.engine.rules.dealing import plain_name
from cluedose.errors import CluedoseError
from cluedose.lessons.course import all_exercises
from cluedose.school.classroom.pupil import Pupil, digest
from cluedose.school.classroom.session import MOST_NAMES, ClassSession
from cluedose.school.homework.file import NAMELESS, Homework, read_homework
from cluedose.school.homework.taking_in import take_in
from cluedose.words import Phrase


class Receipt(NamedTuple):
    about: Pupil | str  # the pupil, or the name of a file that was not taken in
    told: list[Phrase]


class Inbox:
    """A part of the class. A pupil's first file may wait for the teacher to say whose it is."""

    def __init__(self, session: ClassSession) -> None:
        self._session = session
        self.waiting: list[Homework] = []
        self.receipts: list[Receipt] = []  # the latest first

    def receive(self, data: bytes, file_name: str) -> None:
        try:
            if len(self.waiting) >= MOST_NAMES:
                raise CluedoseError("homework.inbox.full", most=MOST_NAMES)
            if (homework := read_homework(data)) not in self.waiting:
                self.waiting.append(homework)
        except CluedoseError as error:
            self.refuse(file_name, error)
        self._deliver(by_name=False)

    def refuse(self, file_name: str, error: CluedoseError) -> None:
        self._note(Receipt(file_name[:80], [error.phrase]))

    def candidates(self, homework: Homework) -> list[Pupil]:
        """Who may have sent it: those of its name, and then those who have sent none."""
        if homework.name == NAMELESS:
            return list(self._session.pupils())
        others = [pupil for pupil in self._session.pupils() if not pupil.homework]
        return list(dict.fromkeys([*self.namesakes(homework), *others]))

    def namesakes(self, homework: Homework) -> list[Pupil]:
        return self._session.namesakes(homework.name)

    def settle(self, homework: Homework, pupil: Pupil | None) -> None:
        """The teacher says whose it is. None is a new pupil."""
        if homework in self.waiting:
            self._give(homework, pupil)
            self._deliver(by_name=False)

    def go_by_names(self) -> None:
        self._deliver(by_name=True)

    def drop(self, homework: Homework) -> None:
        with suppress(ValueError):
            self.waiting.remove(homework)

    def _deliver(self, by_name: bool) -> None:
        for homework in list(self.waiting):
            sender, namesakes = _sender(homework), self.namesakes(homework)
            rivals = {_sender(h) for h in self.waiting if _same_name(h, homework)} - {sender}
            if known := [m for m in self._session.pupils() if sender in m.homework]:
                self._give(homework, known[0])
            elif not self.candidates(homework) or (by_name and not namesakes):
                self._give(homework, None)
            elif by_name and len(namesakes) == 1 and not (namesakes[0].homework or rivals):
                self._give(homework, namesakes[0])

    def _give(self, homework: Homework, pupil: Pupil | None) -> None:
        session = self._session
        with session.lock:
            # A file that could not be saved at the first try has its row already.
            known = (one for one in session.pupils() if _sender(homework) in one.homework)
            pupil = pupil or next(known, None) or session.newcomer()
            session.rename(pupil, pupil.name or homework.name)
            pupil.homework = list({*pupil.homework, _sender(homework)})
            pupil.save()
        handouts = [one for one in session.exercises if not one.lesson]
        taken = take_in(homework, pupil.store, [*all_exercises(), *handouts])
        self.waiting.remove(homework)
        told = [Phrase("homework.inbox.taken", work=taken.words)]
        if taken.unreadable:
            told.append(Phrase("homework.unreadable", count=taken.unreadable))
        if taken.has_others:
            told.append(Phrase("homework.inbox.others"))
        self._note(Receipt(pupil, told))

    def _note(self, receipt: Receipt) -> None:
        self.receipts = [receipt, *self.receipts[:MOST_NAMES]]


def _sender(homework: Homework) -> str:
    """With the name, since two children may share a browser."""
    return digest(homework.id + plain_name(homework.name))


def _same_name(one: Homework, other: Homework) -> bool:
    return plain_name(one.name) == plain_name(other.name)
