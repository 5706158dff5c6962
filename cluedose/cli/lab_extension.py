"""Writes our JupyterLab extension: its scripts, and in one file all that they need to know.

It is plain files, and needs nothing of a server. `binder/start` runs this module.
"""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

from cluedose import notebook_files
from cluedose.words import LANGUAGES, catalogue

JUPYTER_FILES = Path(__file__).parent / "jupyter"
_OLD_BROWSERS = Path(__file__).parent.parent / "widgets/old_browsers.js"


def write(folder: Path, start: str | None = None, temporary: bool = False) -> None:
    """Put the extension into a `labextensions` folder.

    `start` is a notebook to open if no other is asked for. `temporary` says that nothing is kept.
    """
    own = folder / "cluedose"
    own.mkdir(parents=True, exist_ok=True)
    for file in (*(JUPYTER_FILES / "extension").iterdir(), _OLD_BROWSERS):
        shutil.copyfile(file, own / file.name)
    packaged = {
        "code": sorted(notebook_files.shipped().code),
        "notebooks": [
            _original(path, lang) for lang in LANGUAGES for path in notebook_files.in_language(lang)
        ],
        "words": {lang: _words(lang) for lang in LANGUAGES},
        "start": start,
        "temporary": temporary,
    }
    (own / "packaged.json").write_text(json.dumps(packaged), encoding="utf-8")


def _original(path: str, lang: str) -> dict[str, Any]:
    return {
        "path": path,
        "lang": lang,
        "isStart": path == notebook_files.path_of("start.ipynb", lang),
        "noCode": path in notebook_files.shipped().no_code,
        "cells": notebook_files.cells_of(path),
    }


def _words(lang: str) -> dict[str, object]:
    table = "screen.notebook."
    return {k.removeprefix(table): v for k, v in catalogue(lang).items() if k.startswith(table)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start")
    parser.add_argument("--temporary", action="store_true")
    write(**vars(parser.parse_args()))
