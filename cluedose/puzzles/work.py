"""A pupil's work on a puzzle as it is stored: a small JSON file for each one that was opened."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from cluedose.engine.marks import Edit
from cluedose.errors import CluedoseError
from cluedose.puzzles.puzzle import DECKS, LEVELS, plain_code
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import Format, require
from cluedose.stories import is_theme

STARS = ("solved", "proved", "alone")
_STORED_MARKS = {"has": True, "lacks": False, "": None}
MarkRows = list[tuple[str, str, bool | None]]  # card, holder, and None for no mark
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
        fields = dict(vars(self))
        fields["marks"], fields["used"] = _rows(self.marks), sorted(self.used)
        fields["undo"] = [_rows(edit) for edit in self.undo]
        return WORK.write(WorkFile(**fields))


@dataclass
class WorkFile:
    """`Work`, with rows in place of what JSON cannot hold."""

    code: str
    level: int
    cards: int
    theme: str
    marks: MarkRows
    undo: list[MarkRows]
    used: list[int]
    helped: bool
    ending: Literal["", "solved", "shown"]
    stars: list[str]
    best: int

    def __post_init__(self) -> None:
        self.code = plain_code(self.code)
        require(self.level in LEVELS and self.cards in DECKS and is_theme(self.theme))
        require(set(self.stars) <= set(STARS) and 0 <= self.best <= len(STARS))

    def work(self) -> Work:
        fields = dict(vars(self))
        fields["marks"] = {spot: mark for spot, mark in _edit(self.marks).items() if mark}
        fields["undo"] = [_edit(rows) for rows in self.undo]
        fields["used"] = set(self.used) & set(range(100))
        return Work(**fields)


WORK = Format("cluedose-puzzle", WorkFile, "record")


def read_work(data: bytes) -> Work:
    return WORK.read(data).work()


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


def _rows(edit: Edit) -> MarkRows:
    return [(card, holder, _STORED_MARKS[mark]) for (card, holder), mark in edit.items()]


def _edit(rows: MarkRows) -> Edit:
    marks = {has: mark for mark, has in _STORED_MARKS.items()}
    return {(card, holder): marks[has] for card, holder, has in rows}
