"""One pupil of a class: a folder of saves, and perhaps a name and a tablet."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cluedose.school.classroom.progress import Progress
from cluedose.school.pupil_name import LONGEST_NAME
from cluedose.store.files import NotSaved, Store
from cluedose.store.formats import Format
from cluedose.store.records import RecordFile
from cluedose.words import say, tidy_name


def digest(text: str) -> str:
    """A tablet is known by this of its cookie, so that a folder's name is no use as a cookie."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]


@dataclass
class PupilRecord:
    name: str
    tablet: str  # empty for one who has none
    joined: int  # the first to give a name has 1
    homework: list[str] = field(default_factory=list)  # marks their files


PUPIL = Format("cluedose-pupil", PupilRecord, "record")


class Pupil:
    """Without a record, the folder belongs to the tablet that it is named after."""

    def __init__(self, folder: Path, lang: str) -> None:
        self.id, self.store = folder.name, Store(folder, holds_unsaved=True)
        self.progress = Progress(self.store)
        file = self.store.file("settings", "pupil")
        self.record = RecordFile(file, PUPIL, PupilRecord("", self.id, 0))
        self._take_up_record()
        animals = say(lang, "classroom.code_names").split()
        number, animal = divmod(int(self.id, 16), len(animals))
        self.code_name = f"{animals[animal]} {number % 90 + 10}"
        self.began = False  # has opened more than the front page
        self.hand = 0.0  # when it was raised
        self.sent_to: tuple[str, float] | None = None  # a page, until the tablet is told; and when

    @property
    def has_work(self) -> bool:
        kinds = [*self.store.folder.glob("*/"), *(path.parent for path in list(self.store.unsaved))]
        return any(kind.name != "settings" for kind in kinds)

    @property
    def recorded(self) -> bool:
        path = self.record.file.path
        return path in self.store.unsaved or path.exists()

    def save(self) -> None:
        """A change that the disk refuses holds all the same, since the store tries again."""
        try:
            with suppress(NotSaved):
                self.record.save(
                    name=self.name, tablet=self.tablet, joined=self.joined, homework=self.homework
                )
        finally:
            self._take_up_record()

    def _take_up_record(self) -> None:
        saved = self.record.value
        self.name = tidy_name(saved.name)[:LONGEST_NAME]
        self.tablet, self.joined, self.homework = saved.tablet, saved.joined, list(saved.homework)
