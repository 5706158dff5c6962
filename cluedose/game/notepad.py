"""What a seat's notepad fills in by itself, and from which turn each mark came."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from cluedose.bots.simple import knowledge_of
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.ladder import Ladder
from cluedose.engine.marks import Cell, Spot, known_cells
from cluedose.engine.notes.entries import Holding, Line, Notes, Suggestion
from cluedose.engine.rules import events
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.view import View, notes_of


def turns_of_lines(view: View) -> dict[int, int]:
    """Return the turn of each line of the seat's notes, but for those about the deal."""
    turn, turns = 0, []
    for event in view.events:
        if isinstance(event, events.Began):
            turn = event.turn
        elif isinstance(event, events.Suggested | events.Accused):
            turns.append(turn)
    lines = notes_of(view).lines
    noted = lines[len(lines) - len(turns) :]
    return {line.number: turn for line, turn in zip(noted, turns, strict=True)}


class Filler:
    """Fills in one player's notepad. It remembers what followed from the earlier lines."""

    def __init__(self) -> None:
        self._reached: list[tuple[Line, int]] = []  # each line, and the ladder's facts by then

    def cells(self, view: View, help_level: str) -> dict[Spot, Cell]:
        if help_level == "none":
            return _seen(view)
        notes, turns = notes_of(view), turns_of_lines(view)
        cells = known_cells(knowledge_of(notes), chances=help_level == "chances")
        first_lines = self._first_lines(notes)
        for spot, cell in cells.items():
            if cell.mark:
                line = first_lines.get(spot) or _line_that_settles(notes, spot, cell.mark)
                cells[spot] = replace(cell, turn=turns.get(line, 0))
        for spot, labels in _unexplained_shows(notes, cells, turns).items():
            cells[spot] = replace(cells.get(spot, Cell()), one_of=tuple(labels))
        return cells

    def _first_lines(self, notes: Notes) -> dict[Spot, int]:
        """Return the line by which the rules first reach each box."""
        ladder, first, known = Ladder(notes.only(())), {}, 0
        for index, line in enumerate(notes.lines):
            if index >= len(self._reached) or self._reached[index][0] != line:
                so_far = replace(notes, lines=notes.lines[: index + 1])
                self._reached[index:] = [(line, Ladder(so_far).close(known))]
            reached = self._reached[index][1]
            for fact in ladder.unpack(reached & ~known):
                first[fact.card, fact.holder] = line.number
            known = reached
        return first


def _line_that_settles(notes: Notes, spot: Spot, mark: str) -> int:
    """For the few marks that take supposing: the first line after which no other is possible."""
    opposite = Holding(spot[1], (spot[0],), mark != "has")

    def is_settled(index: int) -> bool:
        return not fits(replace(notes, lines=notes.lines[: index + 1]).plus(opposite))

    return notes.lines[bisect_left(range(len(notes.lines) - 1), True, key=is_settled)].number


def _unexplained_shows(
    notes: Notes, cells: Mapping[Spot, Cell], turns: Mapping[int, int]
) -> dict[Spot, list[str]]:
    """Return the "one of these" notes for cards that were shown unseen, under their turns."""
    labels = defaultdict(list)
    for line in notes.lines:
        if isinstance(turn := line.entry, Suggestion) and turn.shower and not turn.shown:
            marks = {card: cells.get((card, turn.shower), Cell()).mark for card in turn.cards}
            for card, mark in marks.items():
                if not mark and "has" not in marks.values():
                    labels[card, turn.shower].append(str(turns[line.number]))
    return labels


def _seen(view: View) -> dict[Spot, Cell]:
    """Return the cards that this seat has had before its eyes, with no deduction."""
    found = dict.fromkeys(view.face_up, ("", 0))
    found |= dict.fromkeys(view.hand, (str(view.player), 0))
    turn = 0
    for event in view.events:
        if isinstance(event, events.Began):
            turn = event.turn
        elif isinstance(event, events.Showed) and event.card:
            found.setdefault(event.card, (event.player, turn))
    cells = {(card, str(view.player)): Cell("lacks", given=True) for card in view.deck.cards}
    for card, (owner, turn) in found.items():
        for holder in (*view.players, ENVELOPE):
            mark = "has" if holder == owner else "lacks"
            cells[card, holder] = Cell(mark, given=True, turn=0 if holder == view.player else turn)
    return cells
