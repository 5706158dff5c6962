"""The classes on this computer, of which one is open, and the key to the teacher's pages."""

import hmac
import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from cluedose.errors import CluedoseError
from cluedose.school.classroom.session import ClassSession, class_file, delete_folder
from cluedose.school.classroom.teacher.handouts import Handouts
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.pupil_name import checked_name, tidy_name
from cluedose.store.files import Store
from cluedose.store.records import read_record, write_record
from cluedose.words import say

_CLASS_ID = "[0-9a-f]{8}"


class Classes:
    """The first class, whose id is "", lies in `saves` itself, and the others in classes/."""

    def __init__(self, saves: Path, lang: str, addresses: Sequence[str] = ()) -> None:
        self.saves, self.lang = saves, lang
        self.addresses = addresses  # at which other devices reach the classroom, if they can
        self.listeners: list[Callable[[], object]] = []  # told when pupils' pages must follow
        self._file = Store(saves).file("classes", "teacher")
        self._others = self._file.path.parent
        saved = read_record(self._file, key="", open="")
        is_sound = re.fullmatch("[0-9a-f]{32}", saved["key"])
        self.key: str = saved["key"] if is_sound else secrets.token_hex(16)
        # It opens the projector's page and no other, and tells nothing of the key.
        self.view_key = hmac.new(self.key.encode(), b"projector", "sha256").hexdigest()[:32]
        self._sessions: dict[str, ClassSession] = {}
        with suppress(CluedoseError):  # then the key lasts until the classroom closes
            self.open(saved["open"] if saved["open"] in self.names() else "")

    def names(self) -> dict[str, str]:
        """By id."""
        ids = [path.name for path in self._others.glob("*/") if re.fullmatch(_CLASS_ID, path.name)]
        first, *others = (
            (one, tidy_name(read_record(class_file(self._folder(one)), name="")["name"]))
            for one in ("", *ids)
        )
        named = [first, *sorted(others, key=lambda pair: pair[1])]
        return {one: name or one or say(self.lang, "teacher.class.first") for one, name in named}

    def open(self, class_id: str) -> None:
        if class_id not in self._sessions:
            self._sessions[class_id] = ClassSession(self._folder(class_id), self.lang, self._tell)
            self._sessions[class_id].part(Handouts)  # they are among its exercises
            self._sessions[class_id].part(Asking)  # a question goes on after a restart
        self.open_id, self.current = class_id, self._sessions[class_id]
        self._tell()
        write_record(self._file, key=self.key, open=class_id)
        with suppress(OSError):  # some disks know no owners
            self._file.path.chmod(0o600)

    def add(self, typed: str) -> None:
        name, class_id = self._free_name(typed), secrets.token_hex(4)
        write_record(class_file(self._folder(class_id)), name=name)
        self.open(class_id)

    def rename(self, typed: str) -> None:
        self.current.settle(name=self._free_name(typed, self.open_id))

    def erase(self) -> None:
        """All that is stored of the open class. The first class is then opened."""
        try:
            self._sessions.pop(self.open_id).erase(spare=self._others)
            if self.open_id:
                delete_folder(self.current.folder)
        finally:
            self.open("")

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
