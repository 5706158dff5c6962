"""Autosaves. They live outside the notebooks' folder, and are written whole or not at all."""

import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cluedose.errors import CluedoseError
from cluedose.home import home

LARGEST_FILE = 1_000_000  # bytes


class Shelf:
    """The files of one kind, such as games."""

    def __init__(self, kind: str, suffix: str = ".json") -> None:
        self.folder, self.suffix = home() / kind, suffix

    def new(self) -> "Slot":
        return self.slot(f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}")

    def slot(self, name: str) -> "Slot":
        """`name` must be ours, never a user's text."""
        return Slot(self, self.folder / (name + self.suffix))

    def slots(self) -> list["Slot"]:
        """The latest first."""
        slots = []
        with suppress(OSError):
            slots = [Slot(self, path) for path in self.folder.glob(f"*{self.suffix}")]
        return sorted(slots, key=lambda slot: slot.changed, reverse=True)


class Slot:
    """One file. It never writes over something that it has not read."""

    def __init__(self, shelf: Shelf, path: Path) -> None:
        self.shelf, self.path = shelf, path
        self._last_seen: bytes | None = None

    @property
    def changed(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        return datetime.min

    def read(self) -> bytes | None:
        """The file, or None if there is none. An oversized one is cut just past the limit."""
        try:
            self._last_seen = self._on_disk()
        except OSError as error:
            raise CluedoseError("kit.cannot_read", cause=error.strerror) from None
        return self._last_seen

    def write(self, text: str) -> bool:
        """Save. If another window has changed the file, go on in a new one and return True."""
        data, draft = text.encode("utf-8", "replace"), self.shelf.new().path.with_suffix(".draft")
        try:
            forked = self._on_disk() not in (None, self._last_seen, data)
            path = self.shelf.new().path if forked else self.path
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise CluedoseError("kit.cannot_save", cause=error.strerror) from None
        self.path, self._last_seen = path, data
        return forked

    def _on_disk(self) -> bytes | None:
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
        return None
