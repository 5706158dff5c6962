"""A pupil's work on a puzzle as it is stored: a small JSON file for each one that was opened.

The notepad may be changed at will. The record of steps is only added to, and gives the result.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from cluedose.engine.marks import Edit
from cluedose.errors import CluedoseError
from cluedose.puzzles.puzzle import DECKS, LEVELS, plain_code
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import Format, Json, require
from cluedose.stories import is_theme

STARS = ("solved", "proved", "alone")
MOST_STEPS = 200  # Later hints and misses are kept once each, so that drumming fills no disk.
_STORED_MARKS = {"has": True, "lacks": False, "": None}
MarkRows = list[tuple[str, str, bool | None]]  # card, holder, and None for no mark
PuzzleKey = tuple[str, int, int]  # code, level and number of cards
# "guessed" and "proved" are right envelopes. "helped" is from version 1, which did not tell a hint
# from a wrong envelope.
StepKind = Literal["hint", "wrong", "helped", "solution", "guessed", "proved", "restart"]
PuzzleState = Literal["right", "hinted", "missed", "solution", "working", "untouched"]
_ENDINGS = {"solution": "shown", "guessed": "solved", "proved": "solved"}


class PuzzleStep(NamedTuple):
    kind: StepKind
    time: float  # seconds since 1970, or a small count if version 1 did not keep it


@dataclass
class Work:
    code: str
    level: int
    cards: int
    theme: str
    marks: Edit = field(default_factory=dict)
    undo: list[Edit] = field(default_factory=list)
    used: set[int] = field(default_factory=set)  # the clues that the pupil has ticked off
    record: list[PuzzleStep] = field(default_factory=list)  # the oldest first

    @property
    def key(self) -> PuzzleKey:
        return self.code, self.level, self.cards

    @property
    def ending(self) -> str:
        """How the latest try ended: "solved", "shown", or "" if it goes on."""
        return _ENDINGS.get(self.record[-1].kind, "") if self.record else ""

    @property
    def stars(self) -> list[str]:
        """The stars of the latest try. Once the answer is known, no try is made alone."""
        return _stars_after(self.record)

    @property
    def first_try(self) -> list[PuzzleStep]:
        for number, step in enumerate(self.record):
            if step.kind in _ENDINGS:
                return self.record[: number + 1]
        return self.record

    @property
    def first_stars(self) -> int:
        """How many stars count. Trying again earns none."""
        return len(_stars_after(self.first_try))

    @property
    def state(self) -> PuzzleState:
        """How it went the first time."""
        kinds = {step.kind for step in self.first_try}
        if "solution" in kinds:
            return "solution"
        if not self.first_stars:
            return "working" if kinds or self.marks or self.used else "untouched"
        if kinds & {"wrong", "helped"}:
            return "missed"
        return "hinted" if "hint" in kinds else "right"

    def count(self, kind: StepKind) -> int:
        return sum(step.kind == kind for step in self.record)

    def add(self, kind: StepKind) -> None:
        if len(self.record) >= MOST_STEPS and kind in ("hint", "wrong") and self.count(kind):
            return
        # A clock that is set back must not put a step before an earlier one.
        latest = self.record[-1].time if self.record else 0
        self.record = [*self.record, PuzzleStep(kind, round(max(time.time(), latest + 0.001), 3))]

    def joined(self, other: "Work") -> "Work":
        """Return the steps of both, with the notepad of the one that was worked on last."""
        record = sorted(dict.fromkeys([*self.record, *other.record]), key=lambda step: step.time)
        ahead = max(
            self, other, key=lambda work: (work.record[-1:] == record[-1:], len(work.marks))
        )
        return replace(ahead, record=record)

    def text(self) -> str:
        fields = dict(vars(self))
        fields["marks"], fields["used"] = _rows(self.marks), sorted(self.used)
        fields["undo"] = [_rows(edit) for edit in self.undo]
        return WORK.write(WorkFile(**fields))


def _stars_after(steps: Sequence[PuzzleStep]) -> list[str]:
    if not steps or _ENDINGS.get(steps[-1].kind) != "solved":
        return []
    earned = True, steps[-1].kind == "proved", len(steps) == 1
    return [star for star, won in zip(STARS, earned, strict=True) if won]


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
    record: list[PuzzleStep]

    def __post_init__(self) -> None:
        self.code = plain_code(self.code)
        require(self.level in LEVELS and self.cards in DECKS and is_theme(self.theme))
        require(all(0 <= step.time < 2**32 for step in self.record))

    def work(self) -> Work:
        fields = dict(vars(self))
        fields["marks"] = {spot: mark for spot, mark in _edit(self.marks).items() if mark}
        fields["undo"] = [_edit(rows) for rows in self.undo]
        fields["used"] = set(self.used) & set(range(100))
        return Work(**fields)


def _with_record(old: Json) -> Json:
    """Version 1 kept the latest try, and the most stars of any. The steps give the same stars."""
    helped, ending, stars, best = (old.pop(key) for key in ("helped", "ending", "stars", "best"))
    require(type(helped) is bool and ending in ("", "solved", "shown"))
    require(set(stars) <= set(STARS) and type(best) is int and 0 <= best <= len(STARS))
    kinds = []
    if best > len(stars):
        kinds = {1: ["helped", "guessed"], 2: ["helped", "proved"], 3: ["proved"]}[best]
        kinds.append("restart")
    if ending == "shown":
        kinds.append("solution")
    elif helped:
        kinds.append("helped")
    if ending == "solved":
        kinds.append("proved" if "proved" in stars else "guessed")
    return old | {"record": [[kind, number] for number, kind in enumerate(kinds)]}


WORK = Format("cluedose-puzzle", WorkFile, "record", 2, {1: _with_record})


def read_work(data: bytes) -> Work:
    return WORK.read(data).work()


class SavedWorks:
    """A store's puzzles, the latest first. An unreadable file is counted and passed over."""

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
        """Return each puzzle once, the latest first. Two windows may have left two files of one."""
        found: dict[PuzzleKey, tuple[Work, SaveFile]] = {}
        for work, file in self:
            latest, latest_file = found.get(work.key, (work, file))
            found[work.key] = replace(latest, record=latest.joined(work).record), latest_file
        return found


def _rows(edit: Edit) -> MarkRows:
    return [(card, holder, _STORED_MARKS[mark]) for (card, holder), mark in edit.items()]


def _edit(rows: MarkRows) -> Edit:
    marks = {has: mark for mark, has in _STORED_MARKS.items()}
    return {(card, holder): marks[has] for card, holder, has in rows}
