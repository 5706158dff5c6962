"""The grid of marks on a detective's notepad: a box for each card and holder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.rules.cards import ENVELOPE

Spot = tuple[str, str]  # a card and a holder
Edit = dict[Spot, str]  # "has", "lacks", "maybe", or "" for no mark
Flag = Literal["right", "wrong", "unproved", "new", "hint", ""]
MOST_UNDONE = 300


@dataclass(frozen=True)
class Cell:
    """What one box shows."""

    mark: str = ""
    share: Fraction | None = None  # shown where there is no mark
    given: bool = False  # filled in by the program, not by the player
    flag: Flag = ""
    turn: int = 0  # of a game, in which a given mark was found
    one_of: tuple[str, ...] = ()  # the names of the "one of these" notes that it is in


class Marks:
    """A person's own marks, beside those that are `given` and cannot be changed.

    >>> marks = Marks(["rope"], ["Ada", "envelope"])
    >>> marks.tap(("rope", "Ada")), marks.tap(("rope", "Ada"))
    (True, True)
    >>> marks.shown()
    {('rope', 'Ada'): 'has', ('rope', 'envelope'): 'lacks'}
    """

    def __init__(
        self,
        cards: Sequence[str],
        holders: Sequence[str],
        given: Mapping[Spot, str] | None = None,
        order: Sequence[str] = ("", "lacks", "has"),
    ) -> None:
        self.cards, self.holders = cards, holders
        self.given = dict(given or {})
        self.own: Edit = {}
        self.undos: list[Edit] = []  # each takes one edit back
        self._order = order  # that taps go through

    def __contains__(self, spot: Spot) -> bool:
        return spot[0] in self.cards and spot[1] in self.holders

    def tap(self, spot: Spot) -> bool:
        """Go on to the box's next mark. False if it is not the person's to mark."""
        if spot not in self or spot in self.given:
            return False
        after = self._order.index(self.own.get(spot, "")) + 1
        self.edit({spot: self._order[after % len(self._order)]})
        return True

    def edit(self, edit: Mapping[Spot, str]) -> None:
        if edit:
            before = {spot: self.own.get(spot, "") for spot in edit}
            self.undos = [*self.undos[1 - MOST_UNDONE :], before]
            self._write(edit)

    def wipe(self) -> None:
        self.edit(dict.fromkeys(self.own, ""))

    def undo(self) -> None:
        if self.undos:
            self._write(self.undos.pop())

    def shown(self, cross_rows: bool = True) -> Edit:
        """All the marks. With `cross_rows`, a tick crosses out the rest of its row."""
        marks = self.own | self.given
        ticked = [card for (card, _), mark in marks.items() if cross_rows and mark == "has"]
        return {(card, holder): "lacks" for card in ticked for holder in self.holders} | marks

    def facts(self) -> list[Fact]:
        """What the ticks and crosses claim."""
        shown = self.shown().items()
        return [Fact(*spot, mark == "has") for spot, mark in shown if mark != "maybe"]

    def cells(
        self, flags: Mapping[Spot, Flag] | None = None, cross_rows: bool = True
    ) -> dict[Spot, Cell]:
        shown, flags = self.shown(cross_rows), flags or {}
        return {
            spot: Cell(
                shown.get(spot, ""),
                given=spot in self.given or spot not in self.own,
                flag=flags.get(spot, ""),
            )
            for spot in (*shown, *flags)
        }

    def _write(self, edit: Mapping[Spot, str]) -> None:
        self.own = {spot: mark for spot, mark in {**self.own, **edit}.items() if mark}


def mark_of(has: bool) -> str:
    return "has" if has else "lacks"


def known_cells(known: Knowledge, chances: bool = False) -> dict[Spot, Cell]:
    """What is certain, and with `chances` how likely the rest is."""
    cells = {}
    for card in known.notes.deck.cards:
        for holder in known.notes.holders:
            verdict = known.verdict(card, holder)
            if verdict != "open":
                cells[card, holder] = Cell(verdict, given=True)
            elif chances:
                cells[card, holder] = Cell(share=known.probability(card, holder))
    return cells


def cleared(cells: Mapping[Spot, Cell]) -> set[str]:
    """The cards that the marks keep out of the envelope."""
    return {
        card
        for (card, holder), cell in cells.items()
        if cell.mark == ("lacks" if holder == ENVELOPE else "has")
    }
