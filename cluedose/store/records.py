"""Small files of settings: a pupil's name, a class's settings and the teacher's key."""

import json
from contextlib import suppress
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.store.files import SaveFile

VERSION = 1


def read_record(file: SaveFile, **defaults: Any) -> dict[str, Any]:
    """Each default, unless the file has a value of the same type in its place."""
    stored = _stored(file)
    if stored.get("version") != VERSION:
        return defaults
    found = {key: stored.get(key) for key in defaults}
    return defaults | {key: v for key, v in found.items() if type(v) is type(defaults[key])}


def write_record(file: SaveFile, **fields: object) -> None:
    if _stored(file).get("version", VERSION) != VERSION:
        raise CluedoseError("teacher.newer", path=file.path)
    try:
        file.write(json.dumps({"format": _format(file), "version": VERSION, **fields}) + "\n")
    except CluedoseError as error:  # it tells of a download, and there is none
        raise CluedoseError("teacher.not_saved", **error.phrase.slots) from None


def _format(file: SaveFile) -> str:
    return f"cluedose-{file.name}"


def _stored(file: SaveFile) -> dict[str, Any]:
    with suppress(CluedoseError, ValueError, TypeError, LookupError, RecursionError):
        stored = json.loads(file.read() or b"")
        if stored["format"] == _format(file):
            return dict(stored)
    return {}
