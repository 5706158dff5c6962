"""The store of autosaves. It lies outside the notebooks' folder, and writes whole files or none."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from threading import RLock

from cluedose.errors import CluedoseError
from cluedose.store.formats import LARGEST_FILE as LARGEST_FILE

_DRAFT, _DAMAGED = ".draft", ".damaged"
_LONGEST_WRITE = 600  # seconds; an older draft was left by a crash


class NotSaved(CluedoseError):
    """The disk refused a change. The work goes on in memory."""

    def __init__(self, error: OSError) -> None:
        self.cause = cause_of(error)
        super().__init__("screen.cannot_save", cause=self.cause)


def cause_of(error: OSError) -> str:
    """Return the system's words for an error. Not every OSError has a `strerror`."""
    return error.strerror or str(error) or type(error).__name__


def home() -> Path:
    """The user's own folder of saves and settings."""
    if chosen := os.environ.get("CLUEDOSE_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path  # The site does without it.

    return user_data_path("cluedose", False)


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Write each beside its place, and then rename them: a full disk changes none of them."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            drafts[path] = path.with_name(_draft_prefix(path) + secrets.token_hex(4) + _DRAFT)
            with drafts[path].open("xb") as draft:
                with suppress(OSError):  # The file may be new, and some disks have no modes.
                    shutil.copymode(path, drafts[path])
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
        for path in files:
            drafts[path].replace(path)
    except OSError as error:  # It names the draft, which means nothing to the user.
        raise OSError(error.errno, cause_of(error), str(path)) from None
    finally:
        for left in drafts.values():
            with suppress(OSError):
                left.unlink()


def delete_drafts(folder: Path) -> None:
    """Delete what killed programs left half written. No other program may be writing there."""
    for draft in folder.rglob("*" + _DRAFT):
        with suppress(OSError):
            draft.unlink()


def _draft_prefix(path: Path) -> str:
    """A draft tells which file it is for, though that file's name may be too long to add to."""
    return sha256(os.fsencode(path.name)).hexdigest()[:8]


class Store:
    """One person's saves, in a folder for each kind. Names are ours, never a user's text.

    With `holds_unsaved`, what the disk refuses is kept in memory and read from there until
    `save_unsaved` succeeds. That is only for a folder that no other program writes in.
    """

    def __init__(self, folder: Path, holds_unsaved: bool = False) -> None:
        self.folder, self.holds_unsaved = folder, holds_unsaved
        self.listeners: list[Callable[[SaveFile], None]] = []  # told of each write and deletion
        self.lock = RLock()  # held while a file is changed
        self.closed = False
        self.unsaved: dict[Path, bytes] = {}
        self.why_unsaved = ""
        self.damaged: set[Path] = set()  # Each is copied before anything takes its place.

    def close(self) -> None:
        """Wait for a write that has begun, and drop all later ones: the folder is to be erased."""
        with self.lock:
            self.closed = True
            self.unsaved.clear()

    def save_unsaved(self) -> None:
        with self.lock:
            for path, data in list(self.unsaved.items()):
                with suppress(NotSaved):
                    self.put(path, data)

    def put(self, path: Path, data: bytes) -> None:
        """Write a file, with the lock held. Others write through a `SaveFile`."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path in self.damaged:
                self._copy_damaged(path)
            write_whole({path: data})
        except OSError as error:
            if self.holds_unsaved:
                self.why_unsaved, self.unsaved[path] = cause_of(error), data
            raise NotSaved(error) from None
        self.unsaved.pop(path, None)
        with suppress(OSError):  # by our clock: a network disk's may run ahead
            os.utime(path, ns=(time.time_ns(),) * 2)

    def _copy_damaged(self, path: Path) -> None:
        with suppress(FileNotFoundError):
            data = path.read_bytes()
            copy = path.with_name(f"{path.name}.{sha256(data).hexdigest()[:8]}{_DAMAGED}")
            write_whole({copy: data})
            with suppress(OSError):
                shutil.copymode(path, copy)
        self.damaged.discard(path)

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
                        dates[entry.name.removesuffix(suffix)] = changed if changed < now + 3 else 0
                    elif entry.name.endswith(_DRAFT) and abs(now - changed) > _LONGEST_WRITE:
                        Path(entry).unlink()
        for path in list(self.unsaved):
            if path.parent.name == kind and path.name.endswith(suffix):
                dates[path.name.removesuffix(suffix)] = now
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
            raise CluedoseError("screen.cannot_read", cause=cause_of(error)) from None
        return self._last_seen

    def mark_damaged(self) -> None:
        """Have the bytes kept in a copy beside it, should anything be written in their place."""
        self.store.damaged.add(self.path)

    def load_changes(self, load: Callable[[bytes], object]) -> bool:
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
        was_damaged = self.path in self.store.damaged
        try:
            with self.store.lock:
                return not self.store.closed and self._write(data)
        finally:
            if self._last_seen == data:  # It is on the disk, or the store holds it.
                for copy in self._damaged_copies() if was_damaged else ():
                    self.store.file(self.kind, copy.stem, _DAMAGED)._tell_listeners()
                self._tell_listeners()

    def _write(self, data: bytes) -> bool:
        try:
            forked = self._on_disk() not in (None, self._last_seen, data)
        except OSError as error:
            raise NotSaved(error) from None
        if forked:
            self.name = _new_name()
        if self.store.holds_unsaved:
            self._last_seen = data
        self.store.put(self.path, data)
        self._last_seen = data
        return forked

    def delete(self) -> None:
        """Delete it, with its drafts and its damaged copies, which hold the same names."""
        path = self.path
        with self.store.lock:
            if self.store.closed:
                return
            try:
                drafts = path.parent.glob(f"{_draft_prefix(path)}*{_DRAFT}")
                for one in [*drafts, *self._damaged_copies(), path]:
                    one.unlink(missing_ok=True)
            except OSError as error:
                raise CluedoseError("screen.cannot_delete", cause=cause_of(error)) from None
            self.store.unsaved.pop(path, None)
        self._tell_listeners()

    def _damaged_copies(self) -> list[Path]:
        return list(self.path.parent.glob(f"{self.path.name}.*{_DAMAGED}"))

    def _tell_listeners(self) -> None:
        for listener in self.store.listeners:
            listener(self)

    def _on_disk(self) -> bytes | None:
        if (held := self.store.unsaved.get(self.path)) is not None:
            return held
        with suppress(FileNotFoundError, NotADirectoryError), self.path.open("rb") as file:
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
        if caught_up := self.file.load_changes(self._load):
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
