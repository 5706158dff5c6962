"""The homework file. It holds no games and no notes: the teacher does not need them."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.puzzles.work import Work, read_work
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import LARGEST_FILE, Store

FORMAT, VERSION = "cluedose-homework", 1
_ANSWERS_NAME = re.compile("[0-9a-f]{20}")
_ROOM = LARGEST_FILE // 2  # so that the file still fits if an editor saves it as UTF-16


@dataclass
class Homework:
    name: str
    id: str  # drawn by lot, so that two pupils of one name are told apart
    answers: dict[str, Any] = field(default_factory=dict)  # as they are saved, by file name
    puzzles: list[Work] = field(default_factory=list)  # the latest first

    def text(self) -> str:
        puzzles = [json.loads(work.text()) for work in self.puzzles]
        return json.dumps({"format": FORMAT, "version": VERSION, **vars(self), "puzzles": puzzles})


def gather(store: Store, name: str, pupil_id: str) -> tuple[Homework, int]:
    """All that is saved, and how many files were damaged or too old to find room."""
    homework, left_out = Homework(name, pupil_id), 0
    size = len(homework.text())
    for file in (*store.files("answers"), *store.files("puzzles")):
        left_out += 1
        with suppress(CluedoseError, ValueError, RecursionError):
            data = file.read() or b""
            if file.kind == "puzzles":
                work = replace(read_work(data), undo=[])
                if (size := size + len(work.text()) + 1) <= _ROOM:
                    homework.puzzles.append(work)
                    left_out -= 1
            elif _ANSWERS_NAME.fullmatch(file.name) and (size := size + len(data) + 26) <= _ROOM:
                homework.answers[file.name] = json.loads(data)
                left_out -= 1
    return homework, left_out


def read_homework(data: bytes) -> Homework:
    if len(data) > LARGEST_FILE:
        raise CluedoseError("homework.too_large")
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        stored = json.loads(data)
        if stored["format"] == FORMAT and stored["version"] > VERSION:
            raise CluedoseError("homework.newer")
        with suppress(CluedoseError):
            if (stored["format"], stored["version"]) == (FORMAT, VERSION) and _is_sound(stored):
                puzzles = [read_work(json.dumps(one).encode()) for one in stored["puzzles"]]
                name = checked_name(stored["name"])
                return Homework(name, stored["id"], stored["answers"], puzzles)
    is_ours = f'"{FORMAT}"'.encode() in data[:200].replace(b"\0", b"")
    raise CluedoseError("homework.damaged" if is_ours else "homework.foreign")


def _is_sound(stored: Any) -> bool:
    names_fit = all(map(_ANSWERS_NAME.fullmatch, stored["answers"].keys()))
    return names_fit and bool(re.fullmatch("[0-9a-f]{16}", stored["id"]))
