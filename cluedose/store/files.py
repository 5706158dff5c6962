"""The store of autosaves. It lies outside the notebooks' folder, and writes whole files or none."""

import os
import secrets
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from boltons import fileutils
from platformdirs import user_data_path

from cluedose.errors import CluedoseError

LARGEST_FILE = 1_000_000  # bytes
_DRAFT = ".draft"
_LONGEST_WRITE = 600  # seconds; an older draft was left by a crash

if sys.platform == "emscripten":  # JupyterLite's kernel puts an empty module in place of fcntl
    fileutils.set_cloexec = lambda descriptor: None


def home() -> Path:
    """The user's own folder of saves and settings."""
    chosen = os.environ.get("CLUEDOSE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("cluedose", False)


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Write each beside its place, and then rename them: a full disk changes none of them."""
    with ExitStack() as drafts:
        for path, data in files.items():
            name = secrets.token_hex(8) + _DRAFT
            drafts.callback(path.with_name(name).unlink, missing_ok=True)
            draft = drafts.enter_context(fileutils.atomic_save(str(path), part_file=name))
            assert draft is not None
            draft.write(data)
            draft.flush()


class Store:
    """One person's saves, in a folder for each kind. Names are ours, never a user's text."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.listeners: list[Callable[[SaveFile], None]] = []  # told of each write and deletion

    def file(self, kind: str, name: str, suffix: str = ".json") -> "SaveFile":
        return SaveFile(self, kind, name, suffix)

    def new(self, kind: str, suffix: str = ".json") -> "SaveFile":
        return self.file(kind, _new_name(), suffix)

    def files(self, kind: str, suffix: str = ".json") -> list["SaveFile"]:
        """The latest first, without opening any. A date in the future counts as the oldest."""
        dates, now = {}, time.time()
        with suppress(OSError), os.scandir(self.folder / kind) as entries:
            for entry in entries:
                with suppress(OSError):
                    changed = entry.stat().st_mtime
                    if entry.name.endswith(suffix):
                        # Some disks round a date up, by as much as two seconds.
                        dates[entry.name.removesuffix(suffix)] = changed * (changed < now + 3)
                    elif entry.name.endswith(_DRAFT) and abs(now - changed) > _LONGEST_WRITE:
                        Path(entry).unlink()
        names = sorted(dates, key=lambda name: (dates[name], name), reverse=True)
        return [self.file(kind, name, suffix) for name in names]


class SaveFile:
    """One file. It never writes over something that it has not read."""

    def __init__(self, store: Store, kind: str, name: str, suffix: str) -> None:
        self.store, self.kind, self.name, self.suffix = store, kind, name, suffix
        self._last_seen: bytes | None = None

    @property
    def path(self) -> Path:
        return self.store.folder / self.kind / (self.name + self.suffix)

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
            raise CluedoseError("screen.cannot_read", cause=error.strerror) from None
        return self._last_seen

    def take_up_news(self, load: Callable[[bytes], object]) -> bool:
        """Load what another window has written since we looked, if there is any and it loads."""
        with suppress(OSError, CluedoseError):
            data = self._on_disk()
            if data is not None and data != self._last_seen:
                load(data)
                self._last_seen = data
                return True
        return False

    def write(self, text: str) -> bool:
        """Save. If another window has changed the file, go on in a new one and return True."""
        data = text.encode("utf-8", "replace")
        try:
            if forked := self._on_disk() not in (None, self._last_seen, data):
                self.name = _new_name()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole({self.path: data})
        except OSError as error:
            raise CluedoseError("screen.cannot_save", cause=error.strerror) from None
        with suppress(OSError):  # by our clock: a network disk's may run ahead
            os.utime(self.path, ns=(time.time_ns(),) * 2)
        self._last_seen = data
        self._tell_listeners()
        return forked

    def delete(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise CluedoseError("screen.cannot_save", cause=error.strerror) from None
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self.store.listeners:
            listener(self)

    def _on_disk(self) -> bytes | None:
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
        return None


class Autosave:
    """How every session keeps its work: `catch_up` before an action, and `save` after it.

    So two windows take turns on one file, and merely looking writes nothing. `dump` gives the
    work as text. `load` takes it up from a file's bytes, or raises and changes nothing.
    """

    def __init__(
        self, file: SaveFile, dump: Callable[[], str], load: Callable[[bytes], object]
    ) -> None:
        self.file, self._dump, self._load = file, dump, load
        self._saved: str | None = None

    def mark_saved(self) -> None:
        """The work as it stands needs no saving: it is blank, or has just been read."""
        self._saved = self._dump()

    def catch_up(self) -> bool:
        """Take up what another window has saved meanwhile. True if there was anything."""
        if caught_up := self.file.take_up_news(self._load):
            self.mark_saved()
        return caught_up

    def save(self) -> None:
        """Write what has changed. An error is only to be shown: the work goes on in memory."""
        if (text := self._dump()) != self._saved:
            forked = self.file.write(text)
            self._saved = text
            if forked:
                raise CluedoseError("screen.forked")


def _new_name() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
