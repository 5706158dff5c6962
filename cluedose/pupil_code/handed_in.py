"""Work that pupils hand in: finding the files, and reading their cells and their code."""

import ast
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from cluedose.errors import CluedoseError
from cluedose.words import Listing

Cell = dict[str, Any]

NOTEBOOK, SCRIPT = ".ipynb", ".py"
MOST_MEGABYTES = 50
_MOST_LOOKED_AT = 5000  # files and folders, so that a whole home folder is refused at once
# Browsers and mail programs add an ending of their own to a kind of file that they do not know.
_ENDING = re.compile(r"(\.ipynb|\.py)(\.json|\.txt)?$", re.IGNORECASE)
_MAGIC_AROUND_PYTHON = re.compile(
    r"^([ \t]*(?:\w+ *= *)?)(?:%%(?:time|capture|prun|writefile.*\.py)\b.*|%time +)", re.MULTILINE
)
# As IPython writes one in Python, also in a notebook that is exported as a script.
_LINE_MAGIC = re.compile(r"^([ \t]*)get_ipython\(\)\.(run_line_magic|system)\(.*\)$", re.MULTILINE)


class HandedIn(NamedTuple):
    name: str  # the stem, with as much more of the path as tells it from the others
    file: str  # the path inside the folder, fit to print
    path: Path
    kind: str  # NOTEBOOK or SCRIPT, or "" for a file of another kind


def files_in(folder: Path, kinds: Sequence[str], most: int) -> tuple[list[HandedIn], list[str]]:
    """The files of these kinds, in sub-folders too, and the other files that a person would see."""
    if not folder.is_dir():
        raise CluedoseError("handed_in.no_folder", folder=_printable(str(folder)))
    paths = list(islice(_visible(folder), _MOST_LOOKED_AT + 1))
    found = [_described(path, folder) for path in paths if not path.is_dir()]
    found.sort(key=lambda one: (one.file.casefold(), one.file))
    wanted = [one for one in found if one.kind in kinds]
    slots = {"folder": _printable(str(folder)), "kinds": Listing(kinds, "or")}
    if len(paths) > _MOST_LOOKED_AT:
        raise CluedoseError("handed_in.large_folder", most=_MOST_LOOKED_AT, **slots)
    if len(wanted) > most:
        raise CluedoseError("handed_in.too_many", found=len(wanted), most=most, **slots)
    if not wanted:
        zipped = any(one.file.lower().endswith(".zip") for one in found)
        raise CluedoseError("handed_in.zipped" if zipped else "handed_in.none", **slots)
    wanted = [
        one._replace(name=_ENDING.sub("", one.file)) if twin else one
        for one, twin in _twins(wanted)
    ]
    wanted = [one._replace(name=one.file) if twin else one for one, twin in _twins(wanted)]
    return wanted, [one.file for one in found if one.kind not in kinds]


def _visible(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "~$", "__")) or path.name in ("Thumbs.db", "desktop.ini"):
            continue  # checkpoints, __pycache__, __MACOSX, and what editors and systems leave
        yield path
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _visible(path)


def _described(path: Path, folder: Path) -> HandedIn:
    ending = _ENDING.search(path.name)
    file = _printable(path.relative_to(folder).as_posix())
    name = _printable(_ENDING.sub("", path.name))
    return HandedIn(name, file, path, ending[1].lower() if ending else "")


def _twins(found: list[HandedIn]) -> list[tuple[HandedIn, bool]]:
    count = Counter(one.name for one in found)
    return [(one, count[one.name] > 1) for one in found]


def _printable(name: str) -> str:
    """A Mac stores å as two characters, and a file's name may hold bytes that are no text."""
    composed = unicodedata.normalize("NFC", name)
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def read_cells(one: HandedIn) -> list[Cell]:
    """Each has `cell_type`, `metadata` and its `source` as one string. A script is one cell."""
    try:
        if not one.path.is_file():  # a link to nothing, or a pipe that would never end
            raise CluedoseError("handed_in.no_file", file=one.file)
        if one.path.stat().st_size > MOST_MEGABYTES * 10**6:
            raise CluedoseError("handed_in.large_file", file=one.file, most=MOST_MEGABYTES)
        data = one.path.read_bytes()
    except OSError as error:
        raise CluedoseError("handed_in.unreadable", file=one.file, cause=error.strerror) from None
    if not data.strip():
        raise CluedoseError("handed_in.empty", file=one.file)
    try:
        text = _text(data)
        if one.kind == SCRIPT:
            return [_cell({"cell_type": "code", "source": text})]
        return [_cell(cell) for cell in json.loads(text)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        key = "handed_in.no_script" if one.kind == SCRIPT else "handed_in.no_notebook"
        raise CluedoseError(key, file=one.file) from None


def _text(data: bytes) -> str:
    if (match := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()) is None:
        raise ValueError("not text")
    return str(match)


def _cell(cell: Any) -> Cell:
    source = re.sub(r"\r\n?", "\n", "".join(cell["source"]))
    metadata = dict(cell.get("metadata") or {})
    return {**cell, "cell_type": cell["cell_type"], "metadata": metadata, "source": source}


def python_in(source: str) -> ast.Module:
    """A cell or a script as Jupyter reads it, less its magics. The lines keep their numbers."""
    with suppress(SyntaxError):
        return ast.parse(_LINE_MAGIC.sub(r"\1pass", source))
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import

    source = _MAGIC_AROUND_PYTHON.sub(r"\1", source)
    blank = source[: len(source) - len(source.lstrip())].count("\n")  # which IPython drops
    code = "\n" * blank + TransformerManager().transform_cell(source)
    return ast.parse(_LINE_MAGIC.sub(r"\1pass", code))
