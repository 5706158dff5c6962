"""What the teacher wants of the pupils' pages, as facts that any page can read at any time."""

import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from cluedose.school.classroom.pupil import LONG_BREAK
from cluedose.store.files import NotSaved, Store
from cluedose.store.formats import Format
from cluedose.store.records import RecordFile


class Destination(NamedTuple):
    id: str  # of the teacher's press. Each tab follows it once, and may then go elsewhere.
    page: str  # an address without its language, such as "play.ipynb"
    time: float


class TabMemory(NamedTuple):
    """What a tab keeps for itself between pages, and tells the server whenever it connects."""

    followed: str | None = None  # the id of a destination; None in a new tab
    followed_before: str = ""
    came_from: str = ""  # the address that it left to follow


@dataclass
class SteeringRecord:
    destinations: dict[str, Destination] = field(default_factory=dict)  # by the pupil's id
    paused_at: float = 0
    names_hidden: bool = False


STEERING = Format("cluedose-steering", SteeringRecord, "record")


class Steering:
    """Each method changes one fact. The open question is a fact too, and is kept by `Asking`."""

    def __init__(self, store: Store, changing: Callable[[], AbstractContextManager[None]]) -> None:
        self.record = RecordFile(store.file("settings", "steering"), STEERING, SteeringRecord())
        self._changing = changing
        if time.time() - self.paused_at > LONG_BREAK:  # It was left on in an earlier lesson.
            self.record.value.paused_at = 0
        self._arrived: set[tuple[str, str]] = set()  # a pupil's id and a destination's
        self._undone = ""  # the id of the destination that tabs are to return from
        self._last_sent: tuple[str, dict[str, Destination]] | None = None  # and what it replaced

    @property
    def paused_at(self) -> float:
        return self.record.value.paused_at

    @property
    def paused(self) -> bool:
        return self.paused_at > 0

    @property
    def names_hidden(self) -> bool:
        return self.record.value.names_hidden

    @property
    def can_undo(self) -> bool:
        return self._last_sent is not None

    def destination_of(self, pupil_id: str) -> Destination | None:
        """Return where the pupil has been sent in this lesson, if anywhere."""
        sent = self.record.value.destinations.get(pupil_id)
        return sent if sent and time.time() - sent.time < LONG_BREAK else None

    def lead(
        self, pupil_id: str, tab: TabMemory, address: str, address_of: Callable[[str], str]
    ) -> tuple[TabMemory, str]:
        """Return what a tab that is at `address` is to remember, and where it is to be.

        A new tab follows only if none of the pupil's tabs has got there yet.
        """
        sent = self.destination_of(pupil_id)
        if tab.followed is None:
            tab = TabMemory(sent.id if sent and (pupil_id, sent.id) in self._arrived else "")
        if self._undone and tab.followed == self._undone:
            if tab.came_from:
                tab, address = TabMemory(tab.followed_before), tab.came_from
            else:  # It was opened after the sending, and stays.
                tab = TabMemory(sent.id if sent else "")
        if sent and sent.id == tab.followed:
            self._arrived.add((pupil_id, sent.id))
        elif sent:
            tab, address = TabMemory(sent.id, tab.followed or "", address), address_of(sent.page)
        return tab, address

    def send(self, pages: Mapping[str, str]) -> None:
        """Send pupils to pages, which are given by the pupils' ids."""
        with self._changing():
            before, sending = self.record.value.destinations, secrets.token_hex(4)
            sent = {who: Destination(sending, page, time.time()) for who, page in pages.items()}
            self._last_sent, self._undone = (sending, before), ""
            self._save(destinations=before | sent)

    def undo(self) -> None:
        """Let every tab that followed the latest sending return to where it was."""
        with self._changing():
            if self._last_sent:
                (self._undone, before), self._last_sent = self._last_sent, None
                self._save(destinations=before)

    def forget(self, *, page: str = "", pupil_id: str = "") -> None:
        """Drop a page or a pupil that is gone. No tab moves."""

        def without(destinations: dict[str, Destination]) -> dict[str, Destination]:
            return {
                who: sent
                for who, sent in destinations.items()
                if who != pupil_id and sent.page != page
            }

        with self._changing():
            if self._last_sent:
                self._last_sent = self._last_sent[0], without(self._last_sent[1])
            if (kept := without(self.record.value.destinations)) != self.record.value.destinations:
                self._save(destinations=kept)

    def pause(self, paused: bool) -> None:
        with self._changing():
            self._save(paused_at=time.time() if paused else 0)

    def hide_names(self, hidden: bool) -> None:
        with self._changing():
            self._save(names_hidden=hidden)

    def _save(self, **changes: object) -> None:
        with suppress(NotSaved):  # It holds, and the store tries again.
            self.record.save(**changes)
