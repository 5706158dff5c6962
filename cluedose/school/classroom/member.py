"""One pupil of a class: a folder of saves, and perhaps a name and a tablet."""

import hashlib
from pathlib import Path

from cluedose.school.classroom.progress import Progress
from cluedose.school.pupil_name import LONGEST_NAME, tidy_name
from cluedose.store.files import Store
from cluedose.store.records import read_record, write_record
from cluedose.words import say


def digest(text: str) -> str:
    """A tablet is known by this of its cookie, so that a folder's name is no use as a cookie."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]


class Member:
    """Without a record, the folder belongs to the tablet that it is named after."""

    def __init__(self, folder: Path, lang: str) -> None:
        self.id, self.store = folder.name, Store(folder)
        self.progress = Progress(self.store)
        self._file = self.store.file("settings", "pupil")
        record = read_record(self._file, name="", tablet=self.id, joined=0, homework=[])
        self.name = tidy_name(record["name"])[:LONGEST_NAME]
        self.tablet: str = record["tablet"]  # empty for one who has none
        self.joined: int = record["joined"]  # the first to give a name has 1
        self.homework: list[str] = list(map(str, record["homework"]))  # marks their files
        animals = say(lang, "classroom.code_names").split()
        number, animal = divmod(int(self.id, 16), len(animals))
        self.code_name = f"{animals[animal]} {number % 90 + 10}"
        self.began = False  # has opened more than the front page
        self.hand = 0.0  # when it was raised
        self.sent_to: tuple[str, float] | None = None  # a page, until the tablet is told; and when

    @property
    def has_work(self) -> bool:
        return any(kind.name != "settings" for kind in self.store.folder.glob("*/"))

    @property
    def recorded(self) -> bool:
        return self._file.path.exists()

    def save(self) -> None:
        kept = {key: vars(self)[key] for key in ("name", "tablet", "joined", "homework")}
        write_record(self._file, **kept)
