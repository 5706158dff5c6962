"""One class: its pupils, and how the teacher steers them. Plain Python, for any thread."""

import re
import secrets
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from cluedose.engine.rules.cards import THEMES
from cluedose.errors import CluedoseError
from cluedose.lessons.results import Exercise, exercises
from cluedose.school.classroom.member import Member, digest
from cluedose.school.pupil_name import checked_name, tidy_name
from cluedose.store.files import SaveFile, Store
from cluedose.store.records import read_record, write_record
from cluedose.words import LANGUAGES

MOST_NAMES = 200
_SENT_FOR = 600  # seconds in which a tablet that was asleep still follows
Part = TypeVar("Part")


def class_file(folder: Path) -> SaveFile:
    return Store(folder / "teacher").file("settings", "class")


class ClassSession:
    """`listeners` hear of every change, on the thread that made it, and must return at once.

    `steered` is called as well when the change is one that pupils' pages must follow.
    """

    def __init__(self, folder: Path, lang: str, steered: Callable[[], None] = lambda: None) -> None:
        self.folder, self.lang, self._steered = folder, lang, steered
        self.lock = RLock()
        self.listeners: list[Callable[[], object]] = []
        self.before_erasing: list[Callable[[], object]] = []
        self._file = class_file(folder)
        self.store = self._file.store  # for what is the whole class's. It is erased with the class.
        saved = read_record(self._file, name="", story="", language="", withheld=False)
        self.name = tidy_name(saved["name"])
        self.story: str = saved["story"] * (saved["story"] in THEMES)  # empty unless locked
        self.language: str = saved["language"] * (saved["language"] in LANGUAGES)
        self.withheld: bool = saved["withheld"]  # the solutions
        self.paused = self.names_hidden = False
        self.projected = "join"  # one of the VIEWS in teacher/projector.py
        self.sent_to = ""  # the page that everyone was last sent to
        self.exercises: list[Exercise] = list(exercises())  # the columns of the grid
        self.online: Counter[str] = Counter()  # the open pages of each tablet
        self._members: dict[str, Member] = {}
        self._parts: dict[object, Any] = {}
        for path in folder.glob("*/"):
            if re.fullmatch("[0-9a-f]{24}", path.name):
                member = self._admit(path.name)
                member.began = member.has_work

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
            member.tablet = tablet
            return member

    def newcomer(self) -> Member:
        """A pupil with no tablet, who counts from the moment they have a name."""
        with self.lock:
            member = self._admit(secrets.token_hex(12))
            member.tablet = ""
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
            delete_folder(member.store.folder)
            del self._members[member.id]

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
        with self.steering():
            vars(self).update(settings)
            kept = {key: vars(self)[key] for key in ("name", "story", "language", "withheld")}
            write_record(self._file, **kept)

    def erase(self, spare: Path) -> None:
        """Delete every folder of the class's, but for the one that holds the other classes."""
        with self.steering():
            for stop in self.before_erasing:
                stop()
            self._members.clear()
            for path in self.folder.glob("*/"):
                if path != spare:
                    delete_folder(path)

    def _admit(self, name: str) -> Member:
        member = self._members[name] = Member(self.folder / name, self.lang)
        member.store.listeners.append(partial(self._written, member))
        return member

    def _counts(self, member: Member) -> bool:
        return bool(member.name or member.began or self.online[member.tablet])

    def _require(self, *members: Member) -> None:
        if any(self._members.get(member.id) is not member for member in members):
            raise CluedoseError("teacher.pupil.gone")

    def _written(self, member: Member, _: SaveFile) -> None:
        with self.lock, suppress(CluedoseError):
            if self._members.get(member.id) is not member:  # a last press, after the removal
                delete_folder(member.store.folder)
            elif member.tablet != member.id and not member.recorded:
                member.save()
        self.changed()


def delete_folder(folder: Path) -> None:
    try:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    except OSError as error:
        raise CluedoseError("teacher.not_deleted", path=folder, cause=error.strerror) from None


def _seniority(member: Member) -> tuple[int, str]:
    return member.joined, member.id


def _alphabetical(name: str) -> str:
    return name.casefold().translate({ord("å"): "ä", ord("ä"): "å", ord("é"): "e"})  # Å before Ä
