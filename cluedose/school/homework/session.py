"""A pupil's side of homework: a name, a file to hand in, and a file from another computer."""

import json
import secrets

from cluedose.engine.rules.dealing import plain_name
from cluedose.errors import CluedoseError
from cluedose.lessons.results import exercises, result_of
from cluedose.lessons.session import BROUGHT
from cluedose.school.homework.file import gather, read_homework
from cluedose.school.homework.taking_in import take_in
from cluedose.school.pupil_name import checked_name, tidy_name
from cluedose.store.files import Store
from cluedose.store.records import read_record, write_record
from cluedose.words import Phrase


class HomeworkSession:
    def __init__(self, store: Store) -> None:
        self.told: list[Phrase] = []  # what came of the last press
        self._store, self._file = store, store.file("settings", "homework")

    @property
    def name(self) -> str:
        return tidy_name(read_record(self._file, name="")["name"])

    def hand_in(self, typed: str) -> str:
        """The text of the file."""
        self.told = []
        name = checked_name(typed)
        pupil_id = read_record(self._file, id=secrets.token_hex(8))["id"]
        homework, left_out = gather(self._store, name, pupil_id)
        if not (homework.answers or homework.puzzles):
            raise CluedoseError("homework.nothing")
        done = sum(result_of(self._store, exercise).done for exercise in exercises())
        solved = sum(work.best > 0 for work in homework.puzzles)
        self.told.append(
            Phrase(
                "homework.downloaded",
                exercises=Phrase("homework.exercises", count=done),
                puzzles=Phrase("homework.puzzles", count=solved),
            )
        )
        self.told += [Phrase("homework.left_out", count=left_out)] * bool(left_out)
        try:
            write_record(self._file, name=name, id=pupil_id)
        except CluedoseError:  # the file matters all the more where nothing more can be saved
            self.told.append(Phrase("homework.name_not_kept"))
        return homework.text()

    def upload(self, data: bytes, typed: str) -> None:
        """Work cannot be told apart once it is mixed, so the file must have the pupil's name."""
        self.told = []
        homework = read_homework(data)
        if (own := tidy_name(typed) or self.name) and plain_name(own) != plain_name(homework.name):
            raise CluedoseError("homework.not_yours", name=homework.name, own=own)
        taken = take_in(homework, self._store, exercises())
        for name in taken.others:  # without their questions at hand, they are joined when opened
            is_new = self._store.file("answers", name).read() is None
            (file := self._store.file("answers" if is_new else BROUGHT, name)).read()
            file.write(json.dumps(homework.answers[name]))
        write_record(self._file, name=homework.name, id=homework.id)
        self.told.append(Phrase("homework.uploaded", work=taken.words))
        if taken.unreadable:
            self.told.append(Phrase("homework.unreadable", count=taken.unreadable))
