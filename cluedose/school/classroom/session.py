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
from cluedose.school.classroom.member import Member, digest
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
        self._members: dict[str, Member] = {}
        self._parts: dict[object, Any] = {}
        for path in folder.glob("*/"):
            if re.fullmatch("[0-9a-f]{24}", path.name):
                member = self._admit(path.name)
                member.began = member.has_work or bool(member.record.trouble)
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
            return [*self.shared_stores, *(member.store for member in self._members.values())]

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

    def members(self) -> dict[Member, str]:
        """The pupils, in order, each with the name to show. No two are alike."""
        labels, taken = {}, Counter[str]()
        with self.lock:
            for member in sorted(filter(self._counts, self._members.values()), key=_seniority):
                name = "" if self.names_hidden else member.name
                label = name = name or member.code_name
                while taken[label.casefold()]:
                    taken[name.casefold()] += 1
                    label = f"{name} ({taken[name.casefold()]})"
                labels[member], taken[label.casefold()] = label, 1
        return dict(sorted(labels.items(), key=lambda pair: _alphabetical(pair[1])))

    def member_at(self, cookie: str) -> Member:
        """Whoever uses this browser. A newcomer leaves nothing on disk by looking."""
        name = tablet = digest(cookie)
        with self.lock:
            for member in self._members.values():
                if member.tablet == tablet:
                    return member
            while name in self._members:  # the tablet has changed hands
                name = digest(name)
            member = self._admit(name)
            member.tablet = member.record.value.tablet = tablet
            return member

    def newcomer(self) -> Member:
        """A pupil with no tablet, who counts from the moment they have a name."""
        with self.lock:
            member = self._admit(secrets.token_hex(12))
            member.tablet = member.record.value.tablet = ""
            return member

    def count_page(self, cookie: str, step: int) -> None:
        with self.lock:
            self.online[digest(cookie)] += step
            self.online = +self.online
        self.changed()

    def forget_visitors(self) -> None:
        """Those who only saw the front page, and have left."""
        with self.lock:
            self._members = {
                name: m for name, m in self._members.items() if self._counts(m) or m.recorded
            }

    def rename(self, member: Member, typed: str) -> None:
        name = checked_name(typed)
        with self.steering():
            self._require(member)
            if not member.name:
                if sum(bool(other.name) for other in self._members.values()) >= MOST_NAMES:
                    raise CluedoseError("classroom.name.too_many", most=MOST_NAMES)
                member.joined = 1 + max(other.joined for other in self._members.values())
            member.name = name
            member.save()

    def remove(self, member: Member) -> None:
        """With all their work."""
        with self.steering():
            self._require(member)
            member.store.close()
            del self._members[member.id]
            try:
                delete_folders([member.store.folder])
            except CluedoseError:  # The pupil stays in the grid with what is left.
                self._admit(member.id).began = True
                raise

    def take_tablet(self, member: Member) -> None:
        """The work stays, for the teacher to see and to move to another tablet."""
        with self.steering():
            member.tablet, member.hand, member.began = "", 0, member.has_work
            member.save()

    def move(self, member: Member, to: Member) -> None:
        """Give `member` the tablet that `to` is using. If `to` has any work, it is kept."""
        with self.steering():
            self._require(member, to)
            if member is to or not (tablet := to.tablet):
                raise CluedoseError("teacher.pupil.no_tablet")
            (self.take_tablet if to.has_work else self.remove)(to)
            member.tablet = tablet
            member.save()

    def raise_hand(self, member: Member, up: bool) -> None:
        with self.steering():
            member.hand = (member.hand or time.time()) * up

    # Steering

    def send_to(self, page: str, members: Iterable[Member] | None = None) -> None:
        """Send these pupils, or all, to an address without its language, such as "play.ipynb"."""
        with self.steering():
            if members is None:
                self.sent_to = page
            self.paused = False
            for member in self._members.values() if members is None else members:
                member.sent_to = page, time.time()

    def take_destination(self, member: Member) -> str | None:
        """Where the pupil has been sent, once."""
        with self.lock:
            sent, member.sent_to = member.sent_to, None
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
            self._members.clear()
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

    def _admit(self, name: str) -> Member:
        member = self._members[name] = Member(self.folder / name, self.lang)
        member.store.listeners.append(partial(self._written, member))
        if self._erased:
            member.store.close()
        return member

    def _settle_lost_tablets(self) -> None:
        """A record that lost its tablet goes by the folder's name, unless another has that one."""
        tablets = Counter(member.tablet for member in self._members.values())
        for member in self._members.values():
            if "tablet" in member.record.lost and tablets[member.tablet] > 1:
                member.tablet = member.record.value.tablet = ""

    def _counts(self, member: Member) -> bool:
        return bool(member.name or member.began or self.online[member.tablet])

    def _require(self, *members: Member) -> None:
        if any(self._members.get(member.id) is not member for member in members):
            raise CluedoseError("teacher.pupil.gone")

    def _written(self, member: Member, _: SaveFile) -> None:
        with self.lock, suppress(CluedoseError):
            if member.tablet != member.id and not member.recorded:
                member.save()
        member.store.save_unsaved()  # The disk may be back, and a name must not lag behind work.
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


def _seniority(member: Member) -> tuple[int, str]:
    return member.joined, member.id


def _alphabetical(name: str) -> str:
    return name.casefold().translate({ord("å"): "ä", ord("ä"): "å", ord("é"): "e"})  # Å before Ä
