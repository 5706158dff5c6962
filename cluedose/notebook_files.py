"""The notebooks that come with the package."""

import json
from pathlib import Path
from typing import Any

from cluedose.words import LANGUAGES

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()  # a wheel has them inside the package
PACKAGED = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"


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
