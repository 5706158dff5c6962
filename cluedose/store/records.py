"""A small file under a fixed name, such as a pupil's name or a class's settings."""

from dataclasses import replace
from typing import Any, Generic

from cluedose.errors import CluedoseError
from cluedose.store.files import SaveFile
from cluedose.store.formats import Format, Shape, Unreadable


class RecordFile(Generic[Shape]):
    """`value` is what the file holds, or `blank` if there is no file.

    Of a file that cannot be read, it is what could be rescued, and `trouble` says why. The lost
    fields are taken from `if_lost`, where it is safer to assume something than to be blank.
    """

    def __init__(
        self, file: SaveFile, kind: Format[Shape], blank: Shape, if_lost: Shape | None = None
    ) -> None:
        self.file, self._kind, self.value = file, kind, blank
        self.trouble: str | None = None  # "newer" or "damaged"
        self.lost: set[str] = set()  # the names of the fields that could not be rescued
        data = self._read()
        if self.trouble:
            self._rescue(data or b"", if_lost or blank)
        elif data is not None:
            self.value = kind.read(data)

    def save(self, **changes: Any) -> None:
        """Change some fields, and write. A file from a later release raises and changes nothing."""
        self._read()
        if self.trouble == "newer":
            raise CluedoseError("record.not_changed", path=self.file.path)
        self.value = replace(self.value, **changes)  # type: ignore[type-var]
        self.trouble, self.lost = None, set()
        self.file.write(self._kind.write(self.value))

    def _read(self) -> bytes | None:
        data, self.trouble = None, None
        try:
            if (data := self.file.read()) is not None:
                self._kind.read(data)
        except CluedoseError as error:
            is_newer = isinstance(error, Unreadable) and error.reason == "newer"
            self.trouble = "newer" if is_newer else "damaged"
            self.file.mark_damaged()
        return data

    def _rescue(self, data: bytes, assumed: Any) -> None:
        self.lost = set(vars(assumed))
        for name, value in self._kind.rescue(data).items():
            if isinstance(value, list):
                value = [item for item in value if item is not None]
            try:
                assumed = replace(assumed, **{name: value})
            except ValueError:  # It breaks a rule of the format.
                continue
            self.lost.remove(name)
        self.value = assumed
