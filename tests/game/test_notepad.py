"""The turn that each mark came from, and the notes that a player has one of three cards."""

from dataclasses import replace

import pytest

from cluedose.engine.notes.entries import Suggestion
from cluedose.engine.rules.view import notes_of
from cluedose.game.notepad import _line_that_settles, turns_of_lines
from tests.engine.deduction import sat
from tests.game.playing import sit, until


def mid_game(seed, help_level="certain", turn=24):
    seat = sit(None, "beginner", "beginner", "beginner", seed=seed)
    seat.choose_help(help_level)
    return until(seat, lambda s: s.view.turn > turn and s.stage == "start")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_mark_names_the_first_turn_after_which_a_sat_solver_proves_it(seed):
    seat = mid_game(seed)
    notes, turns, first = notes_of(seat.view), turns_of_lines(seat.view), {}
    for count, line in enumerate(notes.lines, 1):
        for spot, verdict in sat.verdicts(replace(notes, lines=notes.lines[:count])).items():
            if verdict != "open":
                first.setdefault(spot, line.number)
    marks = {spot: cell for spot, cell in seat.cells.items() if cell.mark}
    assert {spot: cell.turn for spot, cell in marks.items()} == {
        spot: turns.get(line, 0) for spot, line in first.items()
    }
    assert len({cell.turn for cell in marks.values()}) > 4
    assert seat.again().cells == seat.cells
    for spot, cell in list(marks.items())[::7]:
        assert _line_that_settles(notes, spot, cell.mark) == first[spot]


def test_the_marks_of_a_replayed_turn_are_lit():
    seat = mid_game(1, "none")
    turn = min(cell.turn for cell in seat.cells.values() if cell.turn)
    seat.recall(turn)
    assert {cell.turn for cell in seat.cells.values() if cell.flag == "new"} == {turn}
    assert not any(cell.one_of for cell in seat.cells.values())


def test_with_help_each_unseen_card_is_noted_until_it_is_explained():
    seat = mid_game(2, turn=10)
    notes, turns = notes_of(seat.view), turns_of_lines(seat.view)
    truth, expected = sat.verdicts(notes), set()
    for line in notes.lines:
        if isinstance(asked := line.entry, Suggestion) and asked.shower:
            known = {card: truth[card, asked.shower] for card in asked.cards}
            for card, verdict in known.items():
                if verdict == "open" and "has" not in known.values():
                    expected.add((card, asked.shower, str(turns[line.number])))
    noted = {(*spot, name) for spot, cell in seat.cells.items() for name in cell.one_of}
    assert noted == expected != set()


def test_a_players_own_notes_are_written_kept_and_rubbed_out():
    def write(*cards):
        seat.toggle_tool("one_of")
        for card in cards:
            seat.tap((card, "Beep"))

    def noted(seat):
        return {card: cell.one_of for (card, _), cell in seat.cells.items() if cell.one_of}

    seat = sit(None, "beginner")
    write("red", "rope", "hall")
    write("red", "blue", "blue", "study")  # A second tap takes a box out again.
    seat.toggle_tool("one_of")
    both = {"red": ("A", "B"), "rope": ("A",), "hall": ("A",), "study": ("B",)}
    assert noted(seat) == noted(seat.again()) == both
    assert (seat.tool, seat.marks.own) == ("", {})
    write("hall", "red", "rope")
    assert noted(seat) == noted(seat.again()) == {"red": ("A",), "study": ("A",)}
