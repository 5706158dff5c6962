"""The pupil's work on the shelf: a small JSON file for each puzzle that they have opened."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cluedose.engine.marks import Spot
from cluedose.engine.rules.cards import SMALL, STANDARD, THEMES
from cluedose.errors import CluedoseError
from cluedose.puzzles.puzzle import LEVELS, plain_code
from cluedose.storage import SaveFile, Store

FORMAT, VERSION = "cluedose-puzzle", 1
DECKS = {len(deck.cards): deck for deck in (SMALL, STANDARD)}
STARS = ("solved", "proved", "alone")
_ENDINGS = ("", "solved", "shown")

Edit = dict[Spot, bool | None]  # has, lacks, or no mark
Key = tuple[str, int, int]  # code, level and number of cards


@dataclass
class Work:
    code: str
    level: int
    cards: int
    theme: str
    marks: dict[Spot, bool] = field(default_factory=dict)
    undo: list[Edit] = field(default_factory=list)
    used: set[int] = field(default_factory=set)  # the clues that the pupil has ticked off
    helped: bool = False  # by a hint, a wrong accusation or the solution
    ending: str = ""
    stars: list[str] = field(default_factory=list)
    best: int = 0  # the most stars that any try at this puzzle has won

    @property
    def key(self) -> Key:
        return self.code, self.level, self.cards


class Casebook:
    """A file that is damaged, or from a later release, is passed over and left as it is."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._slots: dict[Key, SaveFile] = {}
        self.works: dict[Key, Work] = {}  # the latest last
        self.unreadable = 0
        for slot in reversed(self._store.files("puzzles")):
            try:
                self._remember(read(slot.read() or b""), slot)
            except CluedoseError:
                self.unreadable += 1

    def keep(self, work: Work) -> bool:
        """Save. True if another window had changed the file, so that this one has a new copy."""
        slot = self._slots.get(work.key) or self._store.new("puzzles")
        self._remember(work, slot)
        return slot.write(written(work))

    def stars(self, level: int) -> int:
        return sum(work.best for work in self.works.values() if work.level == level)

    def _remember(self, work: Work, slot: SaveFile) -> None:
        self.works.pop(work.key, None)
        self.works[work.key], self._slots[work.key] = work, slot


def written(work: Work) -> str:
    def rows(edit: Edit | dict[Spot, bool]) -> list[list[object]]:
        return [[*spot, has] for spot, has in edit.items()]

    lists = {
        "marks": rows(work.marks),
        "undo": list(map(rows, work.undo)),
        "used": sorted(work.used),
    }
    return json.dumps({"format": FORMAT, "version": VERSION} | vars(work) | lists) + "\n"


def read(data: bytes) -> Work:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(data)
        if (stored["format"], stored["version"]) == (FORMAT, VERSION):
            return Work(
                code=plain_code(stored["code"]),
                level=_one_of(LEVELS, stored["level"]),
                cards=_one_of(tuple(DECKS), stored["cards"]),
                theme=_one_of(THEMES, stored["theme"]),
                marks={
                    spot: has for spot, has in _edit(stored["marks"]).items() if has is not None
                },
                undo=list(map(_edit, stored["undo"])),
                used=set(stored["used"]) & set(range(100)),
                helped=bool(stored["helped"]),
                ending=_one_of(_ENDINGS, stored["ending"]),
                stars=[_one_of(STARS, star) for star in stored["stars"]],
                best=_one_of(tuple(range(len(STARS) + 1)), stored["best"]),
            )
    raise CluedoseError("solving.unreadable", count=1)


def _edit(rows: list[list[Any]]) -> Edit:
    return {
        (str(card), str(holder)): _one_of((True, False, None), has) for card, holder, has in rows
    }


def _one_of(options: tuple[Any, ...], value: object) -> Any:
    return options[options.index(value)]
