"""The notebooks that come with the package, and the record of all that was ever shipped.

`original` is the one way to them. It reads the package's own copies, in which nobody works. Those
in a checkout's `notebooks/` are for playing and editing. After changing or adding one there, run
`python -m cluedose.notebook_files`. That copies it into the package and adds it to the record,
which keeps the older versions too, since users hold copies of them.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cluedose.words import LANGUAGES

_PACKAGE = Path(__file__).resolve().parent
PACKAGED = _PACKAGE / "notebooks"
WORKING_COPIES = _PACKAGE.parent / "notebooks"  # only a checkout has them
IN_CHECKOUT = WORKING_COPIES.is_dir() and (_PACKAGE.parent / "pyproject.toml").is_file()
RECORD = _PACKAGE / "shipped.jsonl"

Cell = dict[str, Any]


class Shipped(NamedTuple):
    code: frozenset[str]  # the source of every code cell
    versions: frozenset[tuple[str, str]]  # a notebook's path, and a fingerprint of its sources
    no_code: frozenset[str]  # the notebooks whose code is all hidden


@cache
def shipped() -> Shipped:
    lines = list(map(json.loads, _recorded()))
    return Shipped(
        frozenset(line["code"] for line in lines if "code" in line),
        frozenset((line["notebook"], line["sources"]) for line in lines if "notebook" in line),
        frozenset(line["notebook"] for line in lines if line.get("no_code")),
    )


def packaged() -> list[str]:
    """Every notebook, as a path such as "sv/play.ipynb"."""
    return [name for lang in LANGUAGES for name in in_language(lang)]


def in_language(lang: str) -> list[str]:
    ours = {path for path, _ in shipped().versions}
    return [path for path in _in_folder(PACKAGED, lang) if path in ours]


def path_of(name: str, lang: str) -> str:
    return name if lang == LANGUAGES[0] else f"{lang}/{name}"


def original(path: str) -> bytes:
    """A notebook as it is shipped. Marking goes by it, and `cluedose notebooks` hands it out."""
    return (PACKAGED / path).read_bytes()


def cells_of(path: str) -> list[Cell]:
    """The cells of a notebook as it is shipped, each with its source as one string."""
    return _cells(original(path))


def cells_in(file: Path) -> list[Cell]:
    return _cells(file.read_bytes())


def _cells(notebook: bytes) -> list[Cell]:
    return [cell | {"source": "".join(cell["source"])} for cell in json.loads(notebook)["cells"]]


def is_untouched(file: Path, path: str) -> bool:
    """Whether a file is the notebook `path` of some release, with nothing written in it."""
    try:
        return (path, _fingerprint(cells_in(file))) in shipped().versions
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False


def uncopied() -> dict[str, bytes]:
    """Each working copy, less its outputs, that differs from the package's."""
    found = {}
    for lang in LANGUAGES:
        for path in _in_folder(WORKING_COPIES, lang):
            data = _without_outputs((WORKING_COPIES / path).read_bytes())
            if not (PACKAGED / path).is_file() or _cells(data) != cells_of(path):
                found[path] = data
    return found


def _without_outputs(data: bytes) -> bytes:
    notebook = json.loads(data)
    used = [cell for cell in notebook["cells"] if cell.get("outputs")]
    for cell in used:
        cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, ensure_ascii=False, indent=1) + "\n").encode() if used else data


def unrecorded(folder: Path = PACKAGED) -> list[str]:
    """The lines that the record lacks for the notebooks in a folder."""
    found: list[dict[str, object]] = []
    for path in (path for lang in LANGUAGES for path in _in_folder(folder, lang)):
        cells = cells_in(folder / path)
        code = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]
        hidden = all(cell["metadata"].get("jupyter", {}).get("source_hidden") for cell in code)
        found.append({"notebook": path, "sources": _fingerprint(cells), "no_code": hidden})
        found += [{"code": cell["source"]} for cell in code]
    return sorted({json.dumps(line, ensure_ascii=False) for line in found} - set(_recorded()))


def _recorded() -> list[str]:
    return RECORD.read_text(encoding="utf-8").splitlines()


def _in_folder(folder: Path, lang: str) -> list[str]:
    found = folder.glob(path_of("*.ipynb", lang))  # Jupyter's checkpoints lie deeper
    return sorted(path.relative_to(folder).as_posix() for path in found)


def _fingerprint(cells: list[Cell]) -> str:
    """Blind to a cell's type and to empty cells, which is what stray keys change."""
    sources = [cell["source"] for cell in cells if cell["source"].strip()]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:32]


if __name__ == "__main__":
    for changed, content in uncopied().items():
        (PACKAGED / changed).parent.mkdir(parents=True, exist_ok=True)
        (PACKAGED / changed).write_bytes(content)
    RECORD.write_bytes("\n".join([*sorted(_recorded() + unrecorded()), ""]).encode())
