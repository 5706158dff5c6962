"""Takes the files that the site needs from a Pyodide distribution, and checks their hashes."""

import json
import ssl
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

import truststore
from packaging.utils import canonicalize_name

from cluedose.errors import CluedoseError
from cluedose.reports.terminal import with_progress

VERSION = "314.0.8"  # the one that JupyterLite's kernel, pinned in pyproject.toml, is made for
LOCK = "pyodide-lock.json"
# The lock file gives the hash of each package, but not of Pyodide itself.
CORE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_LARGEST_FILE = 100_000_000  # bytes
_PATIENCE = 60  # seconds of silence


class Distribution(NamedTuple):
    """Each place is a folder or an address."""

    core: str
    packages: str
    lock_hash: str | None = None


# Pyodide's two own releases of one version: the first is the one that the hashes were taken from.
PUBLISHED = Distribution(
    f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}",
    f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full",
    "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
)


class Package(NamedTuple):
    file: str
    sha256: str
    depends: tuple[str, ...] = ()


class NotInRuntime(CluedoseError):
    """The distribution answers, but does not have this."""


class Runtime:
    """A distribution, whose files are copied into `folder` as they are asked for."""

    def __init__(self, source: Distribution, folder: Path, lang: str) -> None:
        self._source, self._folder, self._lang = source, folder, lang
        lock = _read(source.core, LOCK, source.lock_hash)
        try:
            listed = json.loads(lock)
            self.info = dict(listed["info"])
            self._packages: dict[str, Package] = {
                canonicalize_name(name): Package(
                    PurePosixPath(entry["file_name"]).name,
                    entry["sha256"],
                    tuple(map(canonicalize_name, entry["depends"])),
                )
                for name, entry in listed["packages"].items()
            }
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise CluedoseError("site.bad_lock", name=LOCK, place=source.core) from None

    def fetch_core(self) -> None:
        self._fetch(self._source.core, CORE)

    def fetch_package(self, name: str) -> dict[str, Package]:
        """A package and all that it depends on."""
        found: dict[str, Package] = {}
        wanted = [name]
        for one in wanted:
            if one not in self._packages:
                raise NotInRuntime("site.not_there", name=one, place=self._source.packages)
            found[one] = self._packages[one]
            wanted += [other for other in found[one].depends if other not in wanted]
        self._fetch(self._source.packages, {one.file: one.sha256 for one in found.values()})
        return found

    def _fetch(self, place: str, hashes: dict[str, str]) -> None:
        """All of these files, or none."""
        names = [name for name in hashes if not (self._folder / name).is_file()]
        steps = with_progress(names, len(names), "site.progress", self._lang)
        files = {name: _read(place, name, hashes[name]) for name in steps}
        self._folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (self._folder / name).write_bytes(data)


def _read(place: str, name: str, expected_hash: str | None) -> bytes:
    # The system's own, since python.org's Python for macOS comes with none.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with (
            urlopen(f"{place.rstrip('/')}/{quote(name)}", timeout=_PATIENCE, context=certificates)
            if place.startswith(("http://", "https://"))
            else (Path(place).expanduser() / name).open("rb")
        ) as file:
            data: bytes = file.read(_LARGEST_FILE)
    except (OSError, HTTPException, ValueError) as error:
        answer = error.code if isinstance(error, HTTPError) else None
        if answer == 404 or isinstance(error, FileNotFoundError | NotADirectoryError):
            raise NotInRuntime("site.not_there", name=name, place=place) from None
        cause = getattr(error, "reason", error)
        raise CluedoseError("site.not_fetched", name=name, place=place, cause=cause) from None
    if expected_hash is not None and sha256(data).hexdigest() != expected_hash:
        raise CluedoseError("site.wrong_hash", name=name, place=place, version=VERSION)
    return data
