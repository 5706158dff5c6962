"""Lesson notebooks that the teacher opens on her page, marked as `cluedose mark` does it."""

import logging
import time
from collections import deque
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from threading import Lock, Thread

from cluedose.errors import CluedoseError
from cluedose.pupil_code.handed_in import delivery_of
from cluedose.school.classroom.session import ClassSession
from cluedose.school.marking.marks import MOST_NOTEBOOKS, MarkedNotebook, Marking

LARGEST_UPLOAD = 4 * 10**6  # it must fit in one message to the server


class LessonInbox:
    """A part of the class. The marks are kept in memory, until the classroom closes."""

    def __init__(self, session: ClassSession) -> None:
        self._session = session
        self.marked: list[MarkedNotebook] = []
        self.waiting = 0  # notebooks
        self._queue: deque[tuple[bytes, Marking]] = deque()
        self._seen: set[bytes] = set()
        self._lock = Lock()
        session.before_erasing.append(self.forget)

    def receive(self, data: bytes, file_name: str, lang: str) -> bool:
        """Begin to mark a notebook, a script or a zip file. False means that it is none."""
        if len(data) > LARGEST_UPLOAD:
            raise CluedoseError("homework.lessons.large", most=LARGEST_UPLOAD // 10**6)
        delivery = delivery_of(file_name, data, time.time())
        if not any(one.kind for one in delivery.files):
            return False
        marking, digest = (
            Marking(delivery, lang),
            sha256(file_name.encode(errors="replace") + data).digest(),
        )
        with self._lock:
            if digest in self._seen:
                return True
            if len(self.marked) + self.waiting + len(marking.submissions) > MOST_NOTEBOOKS:
                raise CluedoseError("homework.lessons.full", most=MOST_NOTEBOOKS)
            self._seen.add(digest)
            self.waiting += len(marking.submissions)
            self._queue.append((digest, marking))
            if len(self._queue) == 1:
                Thread(target=self._mark_all, daemon=True, name="cluedose-marking").start()
        return True

    def forget(self) -> None:
        with self._lock:
            self.marked, self._seen, self.waiting = [], set(), 0

    def _mark_all(self) -> None:
        while True:
            self._mark(*self._queue[0])
            with self._lock:
                self._queue.popleft()
                if not self._queue:
                    return

    def _mark(self, digest: bytes, marking: Marking) -> None:
        left = deque(marking.submissions)
        try:
            with closing(marking.marks()) as each:
                for one in each:
                    left.popleft()
                    if not self._add(digest, one):
                        return
        except Exception as error:  # the page must not wait for ever
            logging.getLogger("cluedose").exception("marking failed")
            for lost in left:
                file = lost.handed_in.file
                self._add(digest, MarkedNotebook(file, lost.name, lost.pupil, remarks=[str(error)]))

    def _add(self, digest: bytes, one: MarkedNotebook) -> bool:
        """False means that the marks have been cleared meanwhile."""
        with self._lock:
            if digest not in self._seen:
                return False
            # Files of one name, opened one by one, may be two versions or two pupils'.
            if twins := sum(other.file.partition(" [")[0] == one.file for other in self.marked):
                one = replace(one, file=f"{one.file} [{twins + 1}]", pupil=(one.pupil, digest))
            self.marked = [*self.marked, one]
            self.waiting = max(0, self.waiting - 1)
        self._session.changed()
        return True
