"""Work that pupils hand in: finding the files, also inside zip files, and reading their cells.

A zip file is read in memory and never unpacked, so no path in it can lead anywhere.
"""

import json
import re
import unicodedata
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from charset_normalizer import from_bytes

from cluedose.errors import CluedoseError
from cluedose.words import LANGUAGES, say

Cell = dict[str, Any]

NOTEBOOK, SCRIPT = ".ipynb", ".py"
MOST_MEGABYTES = 50  # of one file, and of all the files that one program gets beside it
MOST_UNPACKED_MEGABYTES = 500
MOST_FILES = 5000  # folders included, so that a whole home folder is refused at once
DEEPEST_ZIP = 3
# Browsers and mail programs add a number and an ending of their own: "lesson.ipynb (1).txt".
ENDING = re.compile(r"(\.ipynb|\.py)( ?\(\d+\))?(\.json|\.txt)?$", re.IGNORECASE)
_NOTEBOOK_START = re.compile(rb'\W*\{.*"(cells|nbformat)"\s*:', re.DOTALL)
# Where a cell begins in a notebook that Jupyter, VS Code or Jupytext has exported as a script.
_CELL_START = re.compile(r"^(?=# (?:In ?\[[ \d*]*\]:|%%))", re.MULTILINE)
_BAD_ZIP = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class HandedIn:
    file: str  # the path inside what was given, fit to print
    size: int
    changed: float  # when
    kind: str  # NOTEBOOK or SCRIPT, or "" for a file of another kind
    read: Callable[[], bytes] = field(compare=False, repr=False)  # or raises CluedoseError

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.file)


@dataclass(frozen=True)
class Delivery:
    """A folder, a zip file or one hand-in."""

    name: str
    files: Sequence[HandedIn]
    neighbours: Sequence[HandedIn] = ()  # of a single hand-in

    def work(self, most: int) -> list[HandedIn]:
        """The notebooks and scripts."""
        found = [one for one in self.files if one.kind]
        if not found:
            raise CluedoseError("handed_in.none", folder=self.name)
        if len(found) > most:
            raise CluedoseError("handed_in.too_many", found=len(found), most=most, folder=self.name)
        return found

    def beside(
        self, one: HandedIn, code: str, others: Collection[HandedIn], own_folder: bool
    ) -> dict[str, bytes]:
        """The files that a hand-in gets with it, which are never the `others`' work.

        In a folder that is not the pupil's own, it gets those that its code names.
        """
        folder, left_out = one.path.parent, {one, *others}
        near = {
            str(file.path.relative_to(folder)): file
            for file in (*self.files, *self.neighbours)
            if file not in left_out and file.kind != NOTEBOOK and folder in file.path.parents
        }
        given: dict[str, bytes] = {}
        room, texts = MOST_MEGABYTES * 10**6, [code]
        for text in texts:  # it grows, since a module may name another file
            words = set(re.findall(r"\w+", text))
            for path, file in list(near.items()):
                if (own_folder or _is_named(path, text, words)) and file.size <= room:
                    del near[path]
                    with suppress(CluedoseError):
                        if not _is_teachers(path, data := file.read()):
                            given[path], room = data, room - len(data)
                            if file.kind == SCRIPT:
                                texts.append(data.decode(errors="replace"))
        return given


def _is_named(path: str, code: str, words: set[str]) -> bool:
    first, *_ = PurePosixPath(path).parts
    is_imported = path.endswith(SCRIPT) and first.removesuffix(SCRIPT) in words
    return is_imported or PurePosixPath(path).name in code


def _is_teachers(path: str, data: bytes) -> bool:
    """Whether this may be a table of marks or a ranking, from an earlier run."""
    heads = ("marking.head.file", "tournament.column.place")
    starts = tuple(f'\ufeff"{say(lang, head)}"'.encode() for lang in LANGUAGES for head in heads)
    return path.lower().endswith(".xlsx") or data.startswith(starts)


def delivery_at(path: Path) -> Delivery:
    name = _printable(str(path))
    if path.is_dir():
        paths = list(islice(_visible(path), MOST_FILES + 1))
        if len(paths) > MOST_FILES:
            raise CluedoseError("handed_in.large_folder", most=MOST_FILES, folder=name)
        return _delivery(name, [_on_disk(one, path) for one in paths if not one.is_dir()])
    if not path.is_file():
        raise CluedoseError("handed_in.no_folder", folder=name)
    one = _on_disk(path, path.parent)
    if _is_zip(one):
        return _delivery(name, _Unzipping(name).files_in(path, "", 1))
    near = (file for file in islice(_visible(path.parent), MOST_FILES) if file.is_file())
    return Delivery(name, [one], [_on_disk(file, path.parent, look=False) for file in near])


def delivery_of(file_name: str, data: bytes, changed: float) -> Delivery:
    """A notebook or a zip file that was uploaded."""
    one = _in_memory(_printable(file_name), data, changed)
    if _is_zip(one):
        return _delivery(one.file, _Unzipping(one.file).files_in(BytesIO(data), "", 1))
    return Delivery(one.file, [one])


def _delivery(name: str, files: list[HandedIn]) -> Delivery:
    found = _Unzipping(name).opened(files, 0)
    return Delivery(name, sorted(found, key=lambda one: (one.file.casefold(), one.file)))


def _is_hidden(name: str) -> bool:
    """Checkpoints, and what editors and systems leave."""
    litter = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
    return name.startswith((".", "~$")) or name in litter


def _visible(top: Path) -> Iterator[Path]:
    """The nearest first."""
    folders = deque([top])
    while folders:
        with suppress(PermissionError):
            for path in folders.popleft().iterdir():
                if not _is_hidden(path.name):
                    yield path
                    is_folder = path.is_dir() and not path.is_symlink()
                    if is_folder and not (path / "pyvenv.cfg").exists():
                        folders.append(path)


def _on_disk(path: Path, folder: Path, look: bool = True) -> HandedIn:
    file = _printable(path.relative_to(folder).as_posix())
    size, changed, start = 0, 0.0, b""
    with suppress(OSError):
        size, changed = path.stat().st_size, path.stat().st_mtime
        if look and path.is_file():
            with path.open("rb") as opened:
                start = opened.read(4096)

    def read() -> bytes:
        try:
            # A link that came in an archive could lead to any of the teacher's files.
            if not path.is_file() or (path.is_symlink() and not ENDING.search(path.resolve().name)):
                raise CluedoseError("handed_in.no_file", file=file)
            most = MOST_UNPACKED_MEGABYTES if path.suffix.lower() == ".zip" else MOST_MEGABYTES
            if size > most * 10**6:
                raise CluedoseError("handed_in.large_file", file=file, most=most)
            return path.read_bytes()
        except OSError as error:
            raise CluedoseError("handed_in.unreadable", file=file, cause=error.strerror) from None

    return HandedIn(file, size, changed, _kind(file, start), read)


def _in_memory(file: str, data: bytes, changed: float) -> HandedIn:
    return HandedIn(file, len(data), changed, _kind(file, data[:4096]), lambda: data)


def _unreadable(file: str, error: CluedoseError, kind: str) -> HandedIn:
    """It gets a row with the reason, so that no pupil goes missing."""
    return HandedIn(file, 0, 0, kind, partial(_raise, error))


def _raise(error: CluedoseError) -> bytes:
    raise error


def _kind(file: str, start: bytes) -> str:
    """A notebook is known by how it begins, whatever it is called."""
    if _NOTEBOOK_START.match(start.replace(b"\0", b"")):
        return NOTEBOOK
    ending = ENDING.search(file)
    return ending[1].lower() if ending else ""


def _is_zip(one: HandedIn) -> bool:
    return one.path.suffix.lower() == ".zip" and not one.kind


def _printable(name: str) -> str:
    """A Mac stores å as two characters, and a file's name may hold bytes that are no text."""
    composed = unicodedata.normalize("NFC", name)
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


class _PastLimit(CluedoseError):
    """The whole delivery is refused."""


class _Unzipping:
    """The limits hold for a zip file and all those inside it together."""

    def __init__(self, name: str) -> None:
        self._name, self._files, self._bytes = name, 0, 0

    def opened(self, files: Iterable[HandedIn], depth: int) -> Iterator[HandedIn]:
        """The files, with each zip file replaced by what it holds."""
        for one in files:
            if not _is_zip(one):
                yield one
                continue
            try:
                yield from self.files_in(BytesIO(one.read()), one.file + "/", depth + 1)
            except _PastLimit:
                raise
            except CluedoseError as error:
                yield _unreadable(one.file, error, NOTEBOOK)

    def files_in(self, source: Path | IO[bytes], prefix: str, depth: int) -> list[HandedIn]:
        if depth > DEEPEST_ZIP:
            raise _PastLimit("handed_in.deep_zip", folder=self._name, most=DEEPEST_ZIP)
        try:
            with ZipFile(source) as archive:
                self._count(archive.infolist())
                members = (self._member(archive, info, prefix) for info in archive.infolist())
                found = [one for one in members if one]
        except _BAD_ZIP:
            raise CluedoseError("handed_in.bad_zip", file=prefix[:-1] or self._name) from None
        return list(self.opened(found, depth))

    def _count(self, members: Sequence[ZipInfo]) -> None:
        """Refuse by the sizes that the zip file states. No more than those is ever read."""
        self._files += len(members)
        self._bytes += sum(member.file_size for member in members)
        if self._files > MOST_FILES:
            raise _PastLimit("handed_in.large_folder", folder=self._name, most=MOST_FILES)
        if self._bytes > MOST_UNPACKED_MEGABYTES * 10**6:
            raise _PastLimit("handed_in.large_zip", folder=self._name, most=MOST_UNPACKED_MEGABYTES)

    def _member(self, archive: ZipFile, info: ZipInfo, prefix: str) -> HandedIn | None:
        parts = [part for part in re.split(r"[/\\:]", _name_of(info)) if part.strip(". ")]
        if info.filename.endswith(("/", "\\")) or not parts or any(map(_is_hidden, parts)):
            return None
        file = prefix + _printable("/".join(parts))
        if info.file_size > MOST_MEGABYTES * 10**6 and not file.lower().endswith(".zip"):
            error = CluedoseError("handed_in.large_file", file=file, most=MOST_MEGABYTES)
            return _unreadable(file, error, _kind(file, b""))
        changed = 0.0
        with suppress(ValueError, OverflowError):
            changed = datetime(*info.date_time).timestamp()
        with suppress(*_BAD_ZIP):
            if info.compress_type in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a limit
                with archive.open(info) as member:
                    return _in_memory(file, member.read(info.file_size + 1), changed)
        return _unreadable(file, CluedoseError("handed_in.bad_member", file=file), _kind(file, b""))


def _name_of(info: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and Python then reads them as DOS's."""
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def read_cells(one: HandedIn) -> list[Cell]:
    """Each has `cell_type`, `metadata` and its `source` as one string.

    A script is one cell, unless it was exported from a notebook.
    """
    if not (data := one.read()).strip():
        raise CluedoseError("handed_in.empty", file=one.file)
    try:
        text = _text(data)
        if one.kind == SCRIPT:
            parts = filter(None, _CELL_START.split(text))
            return [_cell({"cell_type": "code", "source": part}) for part in parts]
        return [_cell(cell) for cell in json.loads(text)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        key = "handed_in.no_script" if one.kind == SCRIPT else "handed_in.no_notebook"
        raise CluedoseError(key, file=one.file) from None


def code_in(cells: Sequence[Cell]) -> tuple[str, ...]:
    """Each cell's code. A cell of text gives none, so the cells keep their numbers."""
    return tuple(cell["source"] if cell["cell_type"] == "code" else "" for cell in cells)


def _text(data: bytes) -> str:
    if (match := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()) is None:
        raise ValueError("not text")
    return str(match)


def _cell(cell: Any) -> Cell:
    source = re.sub(r"\r\n?", "\n", "".join(cell["source"]))
    metadata = dict(cell.get("metadata") or {})
    return {**cell, "cell_type": cell["cell_type"], "metadata": metadata, "source": source}
