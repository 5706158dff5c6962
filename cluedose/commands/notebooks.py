"""`cluedose notebooks DIR`: the packaged notebooks, and copies of them for a user to keep."""

import argparse
import json
from pathlib import Path
from typing import Any

from cluedose.words import LANGUAGES, say

_PACKAGE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()  # a wheel has them inside the package
PACKAGED = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = say(parser.get_default("lang"), "command.notebooks.folder")
    parser.add_argument("folder", metavar="DIR", type=Path, help=about)


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    copied = copy_to(folder)
    print(say(args.lang, "command.notebooks.copied", count=copied, folder=folder))
    if kept := len(packaged()) - copied:
        print(say(args.lang, "command.notebooks.kept", count=kept))
    return 0


def packaged() -> list[str]:
    """Every notebook, as a path such as "sv/play.ipynb". Jupyter's checkpoints lie deeper."""
    return [name for lang in LANGUAGES for name in in_language(lang)]


def in_language(lang: str) -> list[str]:
    found = PACKAGED.glob(path_of("*.ipynb", lang))
    return sorted(path.relative_to(PACKAGED).as_posix() for path in found)


def path_of(name: str, lang: str) -> str:
    return name if lang == LANGUAGES[0] else f"{lang}/{name}"


def cells_of(path: str) -> list[dict[str, Any]]:
    """The cells of a packaged notebook, each with its source as one string."""
    cells = json.loads((PACKAGED / path).read_bytes())["cells"]
    return [cell | {"source": "".join(cell["source"])} for cell in cells]


def copy_to(folder: Path) -> int:
    """Copy the notebooks that the folder lacks, and say how many those were."""
    folder.mkdir(parents=True, exist_ok=True)
    return sum(_copy(PACKAGED / name, folder / name) for name in packaged())


def _copy(source: Path, target: Path) -> bool:
    target.parent.mkdir(exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # half a notebook would be kept for ever, as the user's own
        raise
    return True
