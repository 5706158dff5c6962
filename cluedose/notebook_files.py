"""Builds the notebooks from their sources, and keeps the record of all that was ever shipped.

`cluedose/notebooks/NAME.toml` has a notebook's cells in order, each as a table named by its id:

    code       A code cell. `hidden` folds it away, and `exercise` tags it for marking.
    markdown   A text cell with markup that is the same in every language.
    (neither)  A text cell, whose words stand under its id in `words/LANG/notebooks/NAME.toml`.
               `folded` names the words to press to see it, and `picture` attaches a file.

With `locked`, no cell can be edited. A cell with `teacher` is left out of the pupils' copy that
`cluedose assign` makes. `{{key}}` stands for the notebook's own words, those of `shared.toml` or of
another notebook, or a sentence of the catalogue.

After a change, run `python -m cluedose.notebook_files`. It writes the checkout's `notebooks/` and
adds to the record, which keeps the older versions too, since users hold copies of them.
"""

import hashlib
import json
import re
import sys
import tomllib
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cluedose.words import ENGLISH, LANGUAGES, catalogue, language_name, own_words

_PACKAGE = Path(__file__).resolve().parent
SOURCES = _PACKAGE / "notebooks"
BUILT = _PACKAGE.parent / "notebooks"  # Only a checkout has them.
IN_CHECKOUT = BUILT.is_dir() and (_PACKAGE.parent / "pyproject.toml").is_file()
RECORD = _PACKAGE / "shipped.jsonl"
TEMPLATE = "assignment.ipynb"  # It is made on request, and is not among the packaged notebooks.

_SLOT = re.compile(r"\{\{([\w.-]+)\}\}")
# English is the default, so its cells leave this argument out, with the commas that it needs.
_LANG_ARGUMENT = re.compile(r'(,\s*)?lang="\{\{lang\}\}"(,(?=\n))?')
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

Cell = dict[str, Any]


class Shipped(NamedTuple):
    code: frozenset[str]  # the source of every code cell
    versions: frozenset[tuple[str, str]]  # a notebook's path, and a fingerprint of its sources
    no_code: frozenset[str]  # the notebooks whose code is all hidden


@cache
def shipped() -> Shipped:
    """Return what this release and all earlier ones have shipped."""
    lines = [json.loads(line) for line in (*_recorded(), *unrecorded())]
    return Shipped(
        frozenset(line["code"] for line in lines if "code" in line),
        frozenset((line["notebook"], line["sources"]) for line in lines if "notebook" in line),
        frozenset(path for path in packaged() if _shows_no_code(cells_of(path))),
    )


def packaged() -> list[str]:
    """Return every notebook, as a path such as "sv/play.ipynb"."""
    return [name for lang in LANGUAGES for name in in_language(lang)]


def in_language(lang: str) -> list[str]:
    return [path_of(f"{source.stem}.ipynb", lang) for source in sorted(SOURCES.glob("*.toml"))]


def path_of(name: str, lang: str) -> str:
    return name if lang == ENGLISH else f"{lang}/{name}"


@cache
def original(path: str) -> bytes:
    """Return a notebook as it is shipped. Marking goes by it, and users get copies of it."""
    folder, _, file = path.rpartition("/")
    name, lang = file.removesuffix(".ipynb"), folder or ENGLISH
    place = SOURCES / "templates" if file == TEMPLATE else SOURCES
    source = tomllib.loads((place / f"{name}.toml").read_text(encoding="utf-8"))
    cells = []
    for cell_id, fields in source["cells"].items():
        cell = _cell(cell_id, fields, name, lang)
        if source.get("locked"):
            cell["metadata"]["editable"] = False
        cells.append(cell)
    return notebook_of(cells)


def copy_to_edit(path: str) -> bytes:
    """Return a notebook for a teacher to change: with no locks, and no link to the next one."""
    cells = [cell for cell in json.loads(original(path))["cells"] if cell["id"] != "onward"]
    for cell in cells:
        cell["metadata"].pop("deletable")
        cell["metadata"].pop("editable", None)
    return notebook_of(cells)


def notebook_of(cells: list[Cell]) -> bytes:
    minor = 5 if all("id" in cell for cell in cells) else 4  # Older cells have no ids.
    notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": minor}
    return (json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


def _cell(cell_id: str, fields: dict[str, Any], name: str, lang: str) -> Cell:
    cell: Cell = {"id": cell_id, "metadata": {"deletable": False}}
    if "code" in fields:
        code = _LANG_ARGUMENT.sub("", fields["code"]) if lang == ENGLISH else fields["code"]
        text = _filled(code, name, lang, in_code=True)
        cell |= {"cell_type": "code", "execution_count": None, "outputs": []}
    else:
        text = _filled(fields.get("markdown", "{{" + cell_id + "}}"), name, lang)
        cell["cell_type"] = "markdown"
    if "folded" in fields:
        summary = _words(fields["folded"], name, lang)
        text = f'<details class="cd-why"><summary>{summary}</summary>\n\n{text}\n\n</details>'
    if fields.get("hidden"):
        cell["metadata"]["jupyter"] = {"source_hidden": True}
    if tags := [tag for tag in ("exercise", "teacher") if fields.get(tag)]:
        cell["metadata"]["tags"] = tags
    if picture := fields.get("picture"):
        data = b64encode((SOURCES / picture).read_bytes()).decode()
        cell["attachments"] = {picture: {"image/png": data}}
    return cell | {"source": text.splitlines(keepends=True)}


def _filled(template: str, name: str, lang: str, in_code: bool = False) -> str:
    def filled_slot(slot: re.Match[str]) -> str:
        words = _filled(_words(slot[1], name, lang), name, lang)
        # In code they stand between quotes, which a translation must not be able to end.
        return json.dumps(words, ensure_ascii=False)[1:-1] if in_code else words

    return _SLOT.sub(filled_slot, template.removesuffix("\n"))


def _words(key: str, name: str, lang: str) -> str:
    if key == "lang":
        return lang
    if key == "other-languages":
        return " &emsp; ".join(_link_to(other, lang) for other in LANGUAGES if other != lang)
    words = catalogue(lang, "notebooks")
    for whole_key in (f"{name}.{key}", f"shared.{key}", key):
        if whole_key in words:
            return words[whole_key]
    return catalogue(lang)[key]


def _link_to(other: str, lang: str) -> str:
    """Return a link from one language's start page to another's."""
    to_top = "" if lang == ENGLISH else "../"
    label = own_words(other, "notebooks").get("shared.in-this-language", language_name(other))
    style = "display:inline-block;padding:14px 8px"
    return f'<a href="{to_top}{path_of("start.ipynb", other)}" style="{style}">{label}</a>'


def cells_of(path: str) -> list[Cell]:
    """Return the cells of a notebook as it is shipped, each with its source as one string."""
    return _cells(original(path))


def cells_in(file: Path) -> list[Cell]:
    return _cells(file.read_bytes())


def _cells(notebook: bytes) -> list[Cell]:
    return [cell | {"source": "".join(cell["source"])} for cell in json.loads(notebook)["cells"]]


def _shows_no_code(cells: list[Cell]) -> bool:
    return all("jupyter" in cell["metadata"] for cell in cells if cell["cell_type"] == "code")


def is_untouched(file: Path, path: str) -> bool:
    """Return whether a file is the notebook `path` of some release, with nothing written in it."""
    try:
        return (path, _fingerprint(cells_in(file))) in shipped().versions
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False


def holds_work(file: Path, path: str) -> bool:
    """Return whether a file has anything of a user's: what they wrote, or their answers."""
    return not is_untouched(file, path) or b"cluedose.answers+json" in file.read_bytes()


def unrecorded() -> list[str]:
    """Return the lines that the record lacks for today's notebooks."""
    found = []
    for path in packaged():
        cells = cells_of(path)
        found.append({"notebook": path, "sources": _fingerprint(cells)})
        found += [{"code": cell["source"]} for cell in cells if cell["cell_type"] == "code"]
    return sorted({json.dumps(line, ensure_ascii=False) for line in found} - set(_recorded()))


def _recorded() -> list[str]:
    return RECORD.read_text(encoding="utf-8").splitlines()


def _fingerprint(cells: list[Cell]) -> str:
    """It is blind to a cell's type and to empty cells, which is what stray keys change."""
    sources = [cell["source"] for cell in cells if cell["source"].strip()]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:32]


def build() -> list[Path]:
    """Write `notebooks/` and the record. Return the files that hold work, which are left alone."""
    left = []
    for path in packaged():
        file = BUILT / path
        if file.exists() and holds_work(file, path):
            left.append(file)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(original(path))
    RECORD.write_bytes("\n".join([*sorted(_recorded() + unrecorded()), ""]).encode())
    return left


if __name__ == "__main__":
    if not_built := build():
        names = ", ".join(map(str, not_built))
        sys.exit(f"Somebody has worked in {names}. Move or restore that, and build again.")
