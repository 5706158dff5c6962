"""The classes on this computer, of which one is open, and the key to the teacher's pages."""

import hmac
import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from cluedose.errors import CluedoseError
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.session import ClassSession, class_record
from cluedose.school.classroom.teacher.handouts import Handouts
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import Store
from cluedose.store.formats import Format, require
from cluedose.store.records import RecordFile
from cluedose.words import Phrase, say, tidy_name

_CLASS_ID = "[0-9a-f]{8}"


@dataclass
class TeacherRecord:
    key: str
    open: str = ""  # the id of the open class
    address: str = ""  # the one that the teacher has picked for the tablets, without its port

    def __post_init__(self) -> None:
        require(re.fullmatch("[0-9a-f]{32}", self.key))


TEACHER = Format("cluedose-teacher", TeacherRecord, "record", 2, {1: lambda old: old})


def teacher_record(saves: Path) -> RecordFile[TeacherRecord]:
    file = Store(saves, holds_unsaved=True).file("classes", "teacher")
    return RecordFile(file, TEACHER, TeacherRecord(secrets.token_hex(16)))


class Classes:
    """The first class, whose id is "", lies in `saves` itself, and the others in classes/.

    The tablets are in the `current` class. The teacher's page shows the `viewed` one.
    """

    def __init__(self, saves: Path, lang: str, addresses: Sequence[str] = ()) -> None:
        self.saves, self.lang = saves, lang
        self._addresses = addresses
        self.listeners: list[Callable[[], object]] = []  # told when pupils' pages must follow
        self.record = teacher_record(saves)
        self.key, self._others = self.record.value.key, self.record.file.path.parent
        self.notices: list[Phrase] = []  # for the teacher's page, until the teacher has read them
        if self.record.trouble == "damaged":
            self.notices.append(Phrase("teacher.damaged.teacher", path=self.record.file.path))
        # It opens the projector's page and no other, and tells nothing of the key.
        self.view_key = hmac.new(self.key.encode(), b"projector", "sha256").hexdigest()[:32]
        self._sessions: dict[str, ClassSession] = {}
        was_open = self.record.value.open
        self._use(was_open if was_open in self.names() else "")

    @property
    def addresses(self) -> list[str]:
        """Return where other devices can reach the classroom. The first is the one to show."""
        picked = self.record.value.address
        return sorted(self._addresses, key=lambda address: urlsplit(address).hostname != picked)

    def pick_address(self, address: str) -> None:
        self._remember(address=urlsplit(address).hostname or "")
        self.current.changed()
        self.viewed.changed()

    def names(self) -> dict[str, str]:
        """Return the classes' names by their ids, with the first class first."""
        ids = {path.name for path in self._others.glob("*/") if re.fullmatch(_CLASS_ID, path.name)}
        ids |= set(self._sessions) - {""}
        names = {"": self._name_of("") or say(self.lang, "teacher.class.first")}
        for name, class_id in sorted((self._name_of(one) or one, one) for one in ids):
            names[class_id] = name
        return names

    def view(self, class_id: str) -> None:
        """Show a class to the teacher. No tablet notices."""
        self.viewed_id, self.viewed = class_id, self._session(class_id)
        self._tell()

    def open(self, class_id: str) -> None:
        """Move the tablets to a class. Each asks who is there."""
        if class_id != self.open_id:
            self._session(class_id).ask_who_is_there(self.current.tablets())
        self._use(class_id)

    def _use(self, class_id: str) -> None:
        self.open_id, self.current = class_id, self._session(class_id)
        self.view(class_id)
        self._remember(open=class_id)

    def add(self, typed: str) -> None:
        name, class_id = self._free_name(typed), secrets.token_hex(4)
        self._session(class_id).settle(name=name)
        self.open(class_id)

    def rename(self, typed: str) -> None:
        self.viewed.settle(name=self._free_name(typed, self.viewed_id))

    def erase(self) -> None:
        """Delete the viewed class. If the tablets were in it, the first class is then opened."""
        was_open, tablets = self.viewed is self.current, self.viewed.tablets()
        try:
            self._sessions.pop(self.viewed_id).erase(spare=self._others)
        except CluedoseError as error:  # The page that asked is about to be replaced.
            self.notices.append(error.phrase)
        finally:
            if was_open:
                self._session("").ask_who_is_there(tablets)
            self._use("" if was_open else self.open_id)

    def save_unsaved(self) -> str:
        """Try again what the disk has refused. Return why, if it still refuses anything."""
        if self.record.file.store.unsaved:
            self._remember()
        for store in self._stores():
            store.save_unsaved()
        return self.why_unsaved()

    def why_unsaved(self) -> str:
        return next((store.why_unsaved for store in self._stores() if store.unsaved), "")

    def _stores(self) -> list[Store]:
        stores = [self.record.file.store]
        for session in list(self._sessions.values()):
            stores += session.stores
        return stores

    def _session(self, class_id: str) -> ClassSession:
        if class_id not in self._sessions:
            session = ClassSession(self._folder(class_id), self.lang, self._tell)
            session.part(Handouts)  # They are among its exercises.
            session.part(Asking)  # A question goes on after a restart.
            session.part(ClassTables)  # They follow its names.
            self._sessions[class_id] = session
        return self._sessions[class_id]

    def _name_of(self, class_id: str) -> str:
        if session := self._sessions.get(class_id):
            return session.name
        return tidy_name(class_record(self._folder(class_id), self.lang).value.name)

    def _remember(self, **changes: str) -> None:
        """The teacher's record is a convenience, so the classroom goes on without it."""
        self.record.value = replace(self.record.value, **changes)
        with suppress(CluedoseError):
            self.record.save()
        with suppress(OSError):  # Some disks know no owners.
            self.record.file.path.chmod(0o600)

    def _free_name(self, typed: str, own: str | None = None) -> str:
        name = checked_name(typed)
        if any(n.casefold() == name.casefold() for one, n in self.names().items() if one != own):
            raise CluedoseError("teacher.class.taken", name=name)
        return name

    def _folder(self, class_id: str) -> Path:
        return self._others / class_id if class_id else self.saves

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()
