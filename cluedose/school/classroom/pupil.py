"""One pupil of a class: an id that is never used again, a folder of saves, and perhaps a name."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cluedose.school.classroom.progress import Progress
from cluedose.school.pupil_name import LONGEST_NAME
from cluedose.store.files import NotSaved, Store
from cluedose.store.formats import Format, require
from cluedose.store.records import RecordFile
from cluedose.words import say, tidy_name

LONG_BREAK = 45 * 60  # seconds; after so long it is another lesson
PICTURES = "🍎🐟🌙🚲🌻🎈🐢⚽🔑🍕🚀🎸"  # `classroom.who.pictures` names them, in this order
PICTURES_IN_SECRET = 3


def digest(text: str) -> str:
    """A tablet is known by this of its cookie, so that a folder's name is no use as a cookie."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]


@dataclass
class PupilRecord:
    name: str
    tablet: str  # empty for one who has none
    joined: int  # the first to give a name has 1
    homework: list[str] = field(default_factory=list)  # marks their files
    secret: list[int] = field(default_factory=list)  # pictures, drawn when they are first shown
    confirmed: bool = True  # False while the tablet has to ask who is there
    began: bool = False  # has opened more than the front page

    def __post_init__(self) -> None:
        require(set(self.secret) <= set(range(len(PICTURES))))


PUPIL = Format("cluedose-pupil", PupilRecord, "record", 2, {1: lambda old: old})


class Pupil:
    """A folder without a record is from the first release, and is named after its tablet."""

    def __init__(self, folder: Path, lang: str) -> None:
        self.id, self.store = folder.name, Store(folder, holds_unsaved=True)
        self.progress = Progress(self.store)
        file = self.store.file("settings", "pupil")
        self.record = RecordFile(file, PUPIL, PupilRecord("", self.id, 0))
        self._take_up_record()
        animals = say(lang, "classroom.code_names").split()
        number, animal = divmod(int(self.id, 16), len(animals))
        self.code_name = f"{animals[animal]} {number % 90 + 10}"
        self.hand = 0.0  # when it was raised
        self.last_here = _last_written(folder)
        self.has_had_page = False
        self.wrong_secrets = 0  # in a row
        self.claims: Pupil | None = None  # whom this newcomer has asked the teacher to be let in as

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
                self.record.save(**{name: getattr(self, name) for name in vars(self.record.value)})
        finally:
            self._take_up_record()

    def _take_up_record(self) -> None:
        saved = self.record.value
        self.name = tidy_name(saved.name)[:LONGEST_NAME]
        self.tablet, self.joined, self.homework = saved.tablet, saved.joined, list(saved.homework)
        self.secret, self.confirmed, self.began = list(saved.secret), saved.confirmed, saved.began


def _last_written(folder: Path) -> float:
    """Return when anything was last saved in the folder, or else the present time."""
    with suppress(OSError, ValueError):
        return max(kind.stat().st_mtime for kind in folder.iterdir())
    return time.time()
