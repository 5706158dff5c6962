"""A class's game tables. Their seats refer to pupils' ids, and show the class's names."""

import logging
from collections.abc import Callable
from contextlib import suppress
from threading import Timer

from cluedose.errors import CluedoseError
from cluedose.game.shared_table import SharedTable
from cluedose.game.tables import Tables
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.store.files import Store

log = logging.getLogger("cluedose")


class ClassTables(Tables):
    """A part of the class."""

    def __init__(self, session: ClassSession) -> None:
        store = session.add_store(Store(session.folder / "tables", holds_unsaved=True))
        super().__init__(store, _on_own_thread)
        self._class = session
        store.listeners.append(lambda _: session.changed())  # Every move is saved.
        for table in self:
            self.take_up_names(table)
        session.before_erasing.append(self._close_all)
        session.after_renaming.append(self.follow_names)
        session.after_removing.append(self._forget)

    def take_up_names(self, table: SharedTable) -> None:
        """A pupil with no name is from now on called what they typed when they sat down."""
        with self._class.lock:
            for name, pupil_id in list(table.devices.items()):
                if (pupil := self._class.known_as(pupil_id)) is None:
                    continue
                pupil.began = True
                if not (pupil.name or pupil.record.trouble or name.startswith(pupil.code_name)):
                    with suppress(CluedoseError):
                        self._class.rename(pupil, name)

    def follow_names(self) -> None:
        with self._class.lock:
            names = {pupil.id: label for pupil, label in self._class.pupils().items()}
            for table in self:
                table.rename(names)

    def send_pupils_there(self) -> None:
        """Send each pupil who has a seat to the latest table that they sat down at."""
        pages: dict[str, str] = {}
        for table in self:
            for pupil_id in table.devices.values():
                pages.setdefault(pupil_id, _page_of(table))
        self._class.steering.send(pages)

    def put_away(self, table: SharedTable) -> None:
        self._class.steering.forget(page=_page_of(table))
        table.close(table.host)

    def _forget(self, pupil: Pupil) -> None:
        for table in self:
            table.forget(pupil.id, self._class.language or self._class.lang)

    def _close_all(self) -> None:
        for table in self:
            table.close(table.host)


def _page_of(table: SharedTable) -> str:
    return f"table/{table.code}"


def _on_own_thread(seconds: float, action: Callable[[], object]) -> None:
    """A table's bots belong to no page, so they go on whoever leaves."""

    def guarded() -> None:
        try:
            action()
        except CluedoseError as error:
            log.warning("%s", error)

    timer = Timer(seconds, guarded)
    timer.daemon = True
    timer.start()
