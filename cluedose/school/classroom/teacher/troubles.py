"""What the teacher must be told about the class's files, above every tab."""

from contextlib import suppress
from typing import Any

from cluedose.pictures.markup import button, join, tag, text
from cluedose.school.classroom.teacher.frame import ClassScreen
from cluedose.store.files import NotSaved
from cluedose.store.records import RecordFile
from cluedose.widgets.parts import show
from cluedose.words import Phrase


class TroublePanel:
    def __init__(self, screen: ClassScreen) -> None:
        self._screen, self._classes, self._session = screen, screen.classes, screen.session
        self.box = screen.panel("cd-notice cd-live")

    def paint(self) -> None:
        told = list(self._classes.notices)
        can_accept = bool(told)
        for record, words in self._unreadable().items():
            if record.trouble == "newer":
                told.append(Phrase("teacher.newer", path=record.file.path))
            else:
                told.append(words)
                can_accept = True
        if cause := self._classes.why_unsaved():
            told.append(Phrase("teacher.not_saved", cause=cause))
        html = join(tag("p", text(words, self._screen.lang)) for words in told)
        if can_accept:
            html += button(text(self._screen.say("teacher.damaged.accept")), "accept", self._accept)
        self.box.show(html)
        show(self.box, html)

    def _unreadable(self) -> dict[RecordFile[Any], Phrase]:
        """Return the records that could not be read, each with the words for its damage."""
        found = {}
        for name, record in self._session.shared_records.items():
            if record.trouble:
                found[record] = Phrase(f"teacher.damaged.{name}", path=record.file.path)
        for pupil, label in self._session.pupils().items():
            if pupil.record.trouble:
                path = pupil.record.file.path
                found[pupil.record] = Phrase("teacher.damaged.pupil", name=label, path=path)
        return found

    def _accept(self) -> None:
        """Save what was rescued, so that the next start has nothing to tell."""
        self._classes.notices.clear()
        with self._session.lock:
            for record in self._unreadable():
                if record.trouble == "damaged":
                    with suppress(NotSaved):
                        record.save()
