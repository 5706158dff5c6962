"""A pupil's side of homework: a name, a file to hand in, and a file from another computer."""

import re
import secrets
from dataclasses import dataclass

from cluedose.engine.rules.dealing import plain_name
from cluedose.errors import CluedoseError
from cluedose.lessons.course import all_exercises
from cluedose.lessons.results import result_of
from cluedose.school.homework.file import NAMELESS, gather, read_homework
from cluedose.school.homework.taking_in import take_in
from cluedose.school.homework.unchecked_code import record_unchecked_code
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import Store
from cluedose.store.formats import Format, require
from cluedose.store.records import RecordFile
from cluedose.words import Phrase, tidy_name


@dataclass
class Sender:
    name: str
    id: str

    def __post_init__(self) -> None:
        require(re.fullmatch("[0-9a-f]{16}", self.id))


SENDER = Format("cluedose-homework", Sender, "record")


class HomeworkSession:
    def __init__(self, store: Store) -> None:
        self.told: list[Phrase] = []  # what came of the last press
        self._store = store

    def _sender(self) -> RecordFile[Sender]:
        """Read the name and id anew, since another window may have handed in meanwhile."""
        file = self._store.file("settings", "homework")
        return RecordFile(file, SENDER, Sender("", secrets.token_hex(8)))

    @property
    def name(self) -> str:
        return tidy_name(self._sender().value.name)

    def hand_in(self, typed: str) -> str:
        """Return the text of the file to hand in."""
        self.told = []
        name = checked_name(typed)
        sender = self._sender()
        record_unchecked_code(self._store)
        homework, left_out = gather(self._store, name, sender.value.id)
        if not (homework.answers or homework.puzzles or homework.rounds):
            raise CluedoseError("homework.nothing")
        text = homework.text()
        done = sum(result_of(self._store, exercise).done for exercise in all_exercises())
        solved = sum(work.first_stars > 0 for work in homework.puzzles)
        self.told.append(
            Phrase(
                "homework.downloaded",
                exercises=Phrase("homework.exercises", count=done),
                puzzles=Phrase("homework.puzzles", count=solved),
            )
        )
        if homework.rounds:
            self.told.append(Phrase("homework.with_training"))
        if left_out:
            self.told.append(Phrase("homework.left_out", count=left_out))
        self._remember(sender, name=name)
        return text

    def _remember(self, sender: RecordFile[Sender], **fields: str) -> None:
        try:
            sender.save(**fields)
        except CluedoseError:  # The file matters all the more where nothing more can be saved.
            self.told.append(Phrase("homework.name_not_kept"))

    def upload(self, data: bytes, typed: str) -> None:
        """Work cannot be told apart once it is mixed, so the file must have the pupil's name."""
        self.told = []
        homework = read_homework(data)
        own, is_named = tidy_name(typed) or self.name, homework.name != NAMELESS
        if own and is_named and plain_name(own) != plain_name(homework.name):
            raise CluedoseError("homework.not_yours", name=homework.name, own=own)
        taken = take_in(homework, self._store, all_exercises(), keep_others=True)
        if is_named:
            self._remember(self._sender(), name=homework.name, id=homework.id)
        self.told.append(Phrase("homework.uploaded", work=taken.words))
        if taken.unreadable:
            self.told.append(Phrase("homework.unreadable", count=taken.unreadable))
