"""One class: its pupils, and how the teacher steers them. Plain Python, for any thread."""

import re
import secrets
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise, grid_exercises
from cluedose.school.classroom.pupil import Pupil, digest
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import NotSaved, SaveFile, Store, cause_of
from cluedose.store.formats import Format, require
from cluedose.store.records import RecordFile
from cluedose.stories import is_theme
from cluedose.words import LANGUAGES, Listing, tidy_name

MOST_NAMES = 200
_SENT_FOR = 600  # seconds in which a tablet that was asleep still follows
Part = TypeVar("Part")


@dataclass
class ClassRecord:
    name: str = ""
    story: str = ""  # empty unless it is locked
    language: str = ""  # empty unless it is locked
    withheld: bool = False  # the solutions

    def __post_init__(self) -> None:
        require((not self.story or is_theme(self.story)) and self.language in ("", *LANGUAGES))


CLASS = Format("cluedose-class", ClassRecord, "record")


def class_record(folder: Path, lang: str) -> RecordFile[ClassRecord]:
    """A lock that cannot be read is locked, so that damage never lets a class see more."""
    file = Store(folder / "teacher", holds_unsaved=True).file("settings", "class")
    return RecordFile(file, CLASS, ClassRecord(), if_lost=ClassRecord("", "cake", lang, True))


class ClassSession:
    """`listeners` hear of every change, on the thread that made it, and must return at once.

    `steered` is called as well when the change is one that pupils' pages must follow.
    """

    def __init__(self, folder: Path, lang: str, steered: Callable[[], None] = lambda: None) -> None:
        self.folder, self.lang, self._steered = folder, lang, steered
        self.lock = RLock()
        self.listeners: list[Callable[[], object]] = []
        self.before_erasing: list[Callable[[], object]] = []
        self.record = class_record(folder, lang)
        self.store = self.record.file.store  # for what is the whole class's
        # Parts add theirs, so that the teacher hears of trouble and erasing stops their writes.
        self.shared_stores: list[Store] = [self.store]
        self.shared_records: dict[str, RecordFile[Any]] = {"class": self.record}
        self._erased = False
        self.paused = self.names_hidden = False
        self.projected = "join"  # one of the VIEWS in teacher/projector.py
        self.sent_to = ""  # the page that everyone was last sent to
        self.exercises: list[Exercise] = list(grid_exercises())  # the columns of the grid
        self.online: Counter[str] = Counter()  # the open pages of each tablet
        self._pupils: dict[str, Pupil] = {}
        self._parts: dict[object, Any] = {}
        for path in folder.glob("*/"):
            if re.fullmatch("[0-9a-f]{24}", path.name):
                pupil = self._admit(path.name)
                pupil.began = pupil.has_work or bool(pupil.record.trouble)
        self._settle_lost_tablets()

    @property
    def name(self) -> str:
        return tidy_name(self.record.value.name)

    @property
    def story(self) -> str:
        return self.record.value.story

    @property
    def language(self) -> str:
        return self.record.value.language

    @property
    def withheld(self) -> bool:
        return self.record.value.withheld

    @property
    def stores(self) -> list[Store]:
        with self.lock:
            return [*self.shared_stores, *(pupil.store for pupil in self._pupils.values())]

    @property
    def locks(self) -> tuple[str, str]:
        return self.story, self.language

    def changed(self) -> None:
        for listener in list(self.listeners):
            listener()

    @contextmanager
    def steering(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        finally:
            self._steered()
            self.changed()

    def part(self, make: Callable[["ClassSession"], Part]) -> Part:
        """The class's one `make(session)`: what a tab shares with the projector and the pupils."""
        with self.lock:
            if make not in self._parts:
                self._parts[make] = make(self)
            part: Part = self._parts[make]
            return part

    # Who is here

    def pupils(self) -> dict[Pupil, str]:
        """The pupils, in order, each with the name to show. No two are alike."""
        labels, taken = {}, Counter[str]()
        with self.lock:
            for pupil in sorted(filter(self._counts, self._pupils.values()), key=_seniority):
                name = "" if self.names_hidden else pupil.name
                label = name = name or pupil.code_name
                while taken[label.casefold()]:
                    taken[name.casefold()] += 1
                    label = f"{name} ({taken[name.casefold()]})"
                labels[pupil], taken[label.casefold()] = label, 1
        return dict(sorted(labels.items(), key=lambda pair: _alphabetical(pair[1])))

    def pupil_at(self, cookie: str) -> Pupil:
        """Whoever uses this browser. A newcomer leaves nothing on disk by looking."""
        name = tablet = digest(cookie)
        with self.lock:
            for pupil in self._pupils.values():
                if pupil.tablet == tablet:
                    return pupil
            while name in self._pupils:  # the tablet has changed hands
                name = digest(name)
            pupil = self._admit(name)
            pupil.tablet = pupil.record.value.tablet = tablet
            return pupil

    def newcomer(self) -> Pupil:
        """A pupil with no tablet, who counts from the moment they have a name."""
        with self.lock:
            pupil = self._admit(secrets.token_hex(12))
            pupil.tablet = pupil.record.value.tablet = ""
            return pupil

    def count_page(self, cookie: str, step: int) -> None:
        with self.lock:
            self.online[digest(cookie)] += step
            self.online = +self.online
        self.changed()

    def forget_visitors(self) -> None:
        """Those who only saw the front page, and have left."""
        with self.lock:
            self._pupils = {
                name: m for name, m in self._pupils.items() if self._counts(m) or m.recorded
            }

    def rename(self, pupil: Pupil, typed: str) -> None:
        name = checked_name(typed)
        with self.steering():
            self._require(pupil)
            if not pupil.name:
                if sum(bool(other.name) for other in self._pupils.values()) >= MOST_NAMES:
                    raise CluedoseError("classroom.name.too_many", most=MOST_NAMES)
                pupil.joined = 1 + max(other.joined for other in self._pupils.values())
            pupil.name = name
            pupil.save()

    def remove(self, pupil: Pupil) -> None:
        """With all their work."""
        with self.steering():
            self._require(pupil)
            pupil.store.close()
            del self._pupils[pupil.id]
            try:
                delete_folders([pupil.store.folder])
            except CluedoseError:  # The pupil stays in the grid with what is left.
                self._admit(pupil.id).began = True
                raise

    def take_tablet(self, pupil: Pupil) -> None:
        """The work stays, for the teacher to see and to move to another tablet."""
        with self.steering():
            pupil.tablet, pupil.hand, pupil.began = "", 0, pupil.has_work
            pupil.save()

    def move(self, pupil: Pupil, to: Pupil) -> None:
        """Give `pupil` the tablet that `to` is using. If `to` has any work, it is kept."""
        with self.steering():
            self._require(pupil, to)
            if pupil is to or not (tablet := to.tablet):
                raise CluedoseError("teacher.pupil.no_tablet")
            (self.take_tablet if to.has_work else self.remove)(to)
            pupil.tablet = tablet
            pupil.save()

    def raise_hand(self, pupil: Pupil, up: bool) -> None:
        with self.steering():
            pupil.hand = (pupil.hand or time.time()) * up

    # Steering

    def send_to(self, page: str, pupils: Iterable[Pupil] | None = None) -> None:
        """Send these pupils, or all, to an address without its language, such as "play.ipynb"."""
        with self.steering():
            if pupils is None:
                self.sent_to = page
            self.paused = False
            for pupil in self._pupils.values() if pupils is None else pupils:
                pupil.sent_to = page, time.time()

    def take_destination(self, pupil: Pupil) -> str | None:
        """Where the pupil has been sent, once."""
        with self.lock:
            sent, pupil.sent_to = pupil.sent_to, None
        return sent[0] if sent and time.time() - sent[1] < _SENT_FOR else None

    def pause(self, paused: bool) -> None:
        with self.steering():
            self.paused = paused

    def project(self, view: str) -> None:
        self.projected = view
        self.changed()

    def hide_names(self, hidden: bool) -> None:
        self.names_hidden = hidden
        self.changed()

    def settle(self, **settings: object) -> None:
        """Set and save any of `name`, `story`, `language` and `withheld`."""
        with self.steering(), suppress(NotSaved):  # It holds, and the store tries again.
            self.record.save(**settings)

    def erase(self, spare: Path) -> None:
        """Delete every folder of the class's, but for the one that holds the other classes."""
        with self.steering():
            self._erased = True
            for store in self.stores:  # Pupils may be tapping.
                store.close()
            for stop in self.before_erasing:
                stop()
            self._pupils.clear()
            if spare.parent == self.folder:
                delete_folders([path for path in self.folder.glob("*/") if path != spare])
            else:
                delete_folders([self.folder])

    def add_store(self, store: Store) -> Store:
        with self.lock:
            self.shared_stores.append(store)
            if self._erased:
                store.close()
        return store

    def _admit(self, name: str) -> Pupil:
        pupil = self._pupils[name] = Pupil(self.folder / name, self.lang)
        pupil.store.listeners.append(partial(self._written, pupil))
        if self._erased:
            pupil.store.close()
        return pupil

    def _settle_lost_tablets(self) -> None:
        """A record that lost its tablet goes by the folder's name, unless another has that one."""
        tablets = Counter(pupil.tablet for pupil in self._pupils.values())
        for pupil in self._pupils.values():
            if "tablet" in pupil.record.lost and tablets[pupil.tablet] > 1:
                pupil.tablet = pupil.record.value.tablet = ""

    def _counts(self, pupil: Pupil) -> bool:
        return bool(pupil.name or pupil.began or self.online[pupil.tablet])

    def _require(self, *pupils: Pupil) -> None:
        if any(self._pupils.get(pupil.id) is not pupil for pupil in pupils):
            raise CluedoseError("teacher.pupil.gone")

    def _written(self, pupil: Pupil, _: SaveFile) -> None:
        with self.lock, suppress(CluedoseError):
            if pupil.tablet != pupil.id and not pupil.recorded:
                pupil.save()
        pupil.store.save_unsaved()  # The disk may be back, and a name must not lag behind work.
        self.changed()


def delete_folders(folders: list[Path]) -> None:
    """Delete all that can be deleted, and then raise if anything is left."""
    left, cause = [], ""
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(folder)  # This time it stops at what is left, and says why.
        except OSError as error:
            left.append(folder)
            cause = cause_of(error)
    if left:
        raise CluedoseError("teacher.not_deleted", paths=Listing(left), cause=cause)


def _seniority(pupil: Pupil) -> tuple[int, str]:
    return pupil.joined, pupil.id


def _alphabetical(name: str) -> str:
    return name.casefold().translate({ord("å"): "ä", ord("ä"): "å", ord("é"): "e"})  # Å before Ä
