"""A pupil's work on a puzzle as it is stored: a small JSON file for each one that was opened."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cluedose.engine.marks import Edit
from cluedose.engine.rules.cards import THEMES
from cluedose.errors import CluedoseError
from cluedose.puzzles.puzzle import DECKS, LEVELS, plain_code
from cluedose.store.files import SaveFile, Store

FORMAT, VERSION = "cluedose-puzzle", 1
STARS = ("solved", "proved", "alone")
_ENDINGS = ("", "solved", "shown")
_STORED_MARKS = {"has": True, "lacks": False, "": None}

PuzzleKey = tuple[str, int, int]  # code, level and number of cards


@dataclass
class Work:
    code: str
    level: int
    cards: int
    theme: str
    marks: Edit = field(default_factory=dict)
    undo: list[Edit] = field(default_factory=list)
    used: set[int] = field(default_factory=set)  # the clues that the pupil has ticked off
    helped: bool = False  # by a hint, a wrong accusation or the solution
    ending: str = ""
    stars: list[str] = field(default_factory=list)
    best: int = 0  # the most stars that any try at this puzzle has won

    @property
    def key(self) -> PuzzleKey:
        return self.code, self.level, self.cards

    def text(self) -> str:
        lists = {"marks": _rows(self.marks), "undo": [*map(_rows, self.undo)]}
        stored = vars(self) | lists | {"used": sorted(self.used)}
        return json.dumps({"format": FORMAT, "version": VERSION} | stored) + "\n"


def read_work(data: bytes) -> Work:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(data)
        if (stored["format"], stored["version"]) == (FORMAT, VERSION):
            return Work(
                code=plain_code(stored["code"]),
                level=_one_of(LEVELS, stored["level"]),
                cards=_one_of(tuple(DECKS), stored["cards"]),
                theme=_one_of(THEMES, stored["theme"]),
                marks={spot: mark for spot, mark in _edit(stored["marks"]).items() if mark},
                undo=list(map(_edit, stored["undo"])),
                used=set(stored["used"]) & set(range(100)),
                helped=bool(stored["helped"]),
                ending=_one_of(_ENDINGS, stored["ending"]),
                stars=[_one_of(STARS, star) for star in stored["stars"]],
                best=_one_of(tuple(range(len(STARS) + 1)), stored["best"]),
            )
    raise CluedoseError("solving.unreadable", count=1)


class SavedWorks:
    """Those in a store, the latest first. A file that cannot be read is counted and passed over."""

    def __init__(self, store: Store) -> None:
        self._store, self.unreadable = store, 0

    def __iter__(self) -> Iterator[tuple[Work, SaveFile]]:
        self.unreadable = 0
        for file in self._store.files("puzzles"):
            try:
                yield read_work(file.read() or b""), file
            except CluedoseError:
                self.unreadable += 1

    def by_key(self) -> dict[PuzzleKey, tuple[Work, SaveFile]]:
        """The latest on each puzzle."""
        return {work.key: (work, file) for work, file in reversed([*self])}


def _rows(edit: Edit) -> list[list[object]]:
    return [[*spot, _STORED_MARKS[mark]] for spot, mark in edit.items()]


def _edit(rows: list[list[Any]]) -> Edit:
    marks = {has: mark for mark, has in _STORED_MARKS.items()}
    return {(str(card), str(holder)): marks[has] for card, holder, has in rows}


def _one_of(options: tuple[Any, ...], value: object) -> Any:
    return options[options.index(value)]
