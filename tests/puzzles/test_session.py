import json
import shutil
from pathlib import Path

import ipywidgets
import pytest

from cluedose import CluedoseError
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.chance import Chance
from cluedose.puzzles.puzzle import LEVELS
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.solving import Solving
from cluedose.screens import puzzles
from tests.engine.deduction.sat import deal_fits

SAMPLE = Path(__file__).parents[1] / "samples" / "puzzle-work-1.json"


def desk_with(code=None, level=1, cards=9, theme="manor"):
    desk = PuzzleSession("en", theme, Chance("desk"))
    if code is not None:
        desk.level, desk.cards = level, cards
        desk.open(code)
    return desk


def mark(desk, card, holder, has):
    while desk.attempt.work.marks.get((card, holder)) is not has:
        desk.act(Solving.tap, (card, holder))


def solve(desk, crossing_out=True):
    case = desk.attempt.puzzle
    for card in case.notes.deck.cards if crossing_out else case.solution:
        mark(desk, card, ENVELOPE, card in case.solution)
    desk.act(Solving.accuse)


def checked(desk):
    desk.act(Solving.check)
    return desk.attempt.advice


def test_a_tap_crosses_then_ticks_then_clears_and_each_can_be_undone():
    desk, spot = desk_with("owl"), ("red", "Bo")
    seen = []
    for action in [(Solving.tap, spot)] * 3 + [(Solving.undo,)] * 4:
        desk.act(*action)
        seen.append((desk.attempt.pad.get(spot), desk.attempt.pad.get(("red", ENVELOPE))))
    empty, cross, tick = (None, None), (False, None), (True, False)
    assert seen == [cross, tick, empty, tick, cross, empty, empty]


def test_a_check_tells_wrong_from_true_but_unproved():
    desk = desk_with("owl")
    case = desk.attempt.puzzle
    guilty = case.solution[0]
    mark(desk, guilty, ENVELOPE, False)
    assert checked(desk).flags == {(guilty, ENVELOPE): "wrong"} and desk.attempt.advice.clues
    mark(desk, guilty, ENVELOPE, True)
    assert checked(desk).flags == {(guilty, ENVELOPE): "unproved"}
    assert "true, but not proved" in str(desk.attempt.advice.words)
    for card in set(case.notes.deck.suspects) - {guilty}:
        mark(desk, card, ENVELOPE, False)
    assert set(checked(desk).flags.values()) == {"right"}


@pytest.mark.parametrize("has", [True, False])
def test_a_mark_that_the_clues_do_not_settle_is_met_with_a_deal_against_it(has):
    desk = desk_with("owl", 2, 21)
    notes = desk.attempt.puzzle.notes
    named = {card for line in notes.lines for card in line.entry.cards}
    card = next(
        card for card in notes.deck.cards if card not in named | set(desk.attempt.puzzle.solution)
    )
    mark(desk, card, "Bo", has)
    deal = checked(desk).deal
    assert deal_fits(notes, deal) and (card in deal["Bo"]) != has


@pytest.mark.parametrize("cards", [9, 21])
@pytest.mark.parametrize("level", LEVELS)
def test_hints_alone_lead_to_a_proved_answer_within_the_level(level, cards):
    for code in ("owl", "test 0", "test 1", "test 2"):
        desk = desk_with(code, level, cards)
        attempt = desk.attempt
        for _ in range(300):
            attempt.hint()
            if attempt.advice and not attempt.advice.hint:
                break
            assert not attempt.advice or attempt.advice.hint.proof.level <= level
        assert "proved all three" in str(attempt.advice.words)
        desk.act(Solving.accuse)
        assert attempt.work.stars == ["solved", "proved"]


def test_a_hint_waits_for_wrong_marks_to_be_mended():
    desk = desk_with("owl")
    mark(desk, desk.attempt.puzzle.solution[0], "Bo", True)
    desk.act(Solving.hint)
    assert "is wrong" in str(desk.attempt.advice.words)


def test_stars_are_for_proving_and_a_guess_wins_fewer():
    desk = desk_with("owl")
    solve(desk, crossing_out=False)
    assert desk.attempt.work.stars == ["solved", "alone"]
    desk.open("OWL")
    solve(desk)
    desk.another()
    assert (desk.attempt.work.code, desk.book.stars(1)) == ("owl-2", 3)
    desk.another()  # a second tap
    assert desk.attempt.work.code == "owl-2"


def test_a_wrong_envelope_stays_shut_and_an_accusation_cannot_be_undone():
    desk = desk_with("owl")
    case = desk.attempt.puzzle
    for card in next(trio for trio in case.notes.deck.trios if trio != case.solution):
        mark(desk, card, ENVELOPE, True)
    desk.act(Solving.accuse)
    assert not desk.attempt.work.ending
    solve(desk)
    marks = dict(desk.attempt.work.marks)
    desk.act(Solving.undo)
    assert (desk.attempt.work.stars, desk.attempt.work.marks) == (["solved", "proved"], marks)


def test_marks_and_undo_survive_a_restart():
    desk = desk_with("räv", 3, 21)
    mark(desk, "rope", "Cy", True)
    desk.act(Solving.tick_off, 2)
    later = desk_with()
    assert later.attempt.work == desk.attempt.work
    later.act(Solving.undo)
    assert later.attempt.work.marks == {("rope", "Cy"): False}


def test_the_first_stored_format_still_opens(cluedose_home):
    (cluedose_home / "puzzles").mkdir()
    shutil.copy(SAMPLE, cluedose_home / "puzzles")
    work = desk_with().attempt.work
    assert (work.key, work.theme, work.used) == (("räv 7", 2, 9), "cake", {2})
    assert work.marks == {("rope", "Bo"): True, ("hall", ENVELOPE): False} and len(work.undo) == 3


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"level": 9}, {"marks": [[1]]}, {"code": ""}, {"undo": 3}]
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(cluedose_home, change):
    (cluedose_home / "puzzles").mkdir()
    path = cluedose_home / "puzzles" / "odd.json"
    path.write_text(stored := json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    screen = puzzles()
    assert "could not be read" in screen._notice.html
    screen._desk.open("räv 7")
    assert path.read_text() == stored


def test_two_windows_on_one_puzzle_each_keep_their_marks(cluedose_home):
    first, second = desk_with("owl"), desk_with()
    mark(first, "red", "Bo", False)
    with pytest.raises(CluedoseError, match="another window"):
        mark(second, "rope", "Bo", False)
    stored = [json.loads(path.read_bytes())["marks"] for path in cluedose_home.glob("puzzles/*")]
    assert sorted(stored) == [[["red", "Bo", False]], [["rope", "Bo", False]]]


def test_the_puzzle_goes_on_when_nothing_can_be_saved(cluedose_home):
    (cluedose_home / "puzzles").write_text("in the way")
    screen = puzzles(code="owl")
    screen._pad._handle_custom_msg(["red", "Bo"], [])
    assert "could not be saved" in screen._notice.html
    assert screen._desk.attempt.work.marks == {("red", "Bo"): False}


def test_a_code_stays_text_and_printing_the_screen_tells_nothing():
    screen = puzzles("sv", code="<b>$x$ 🦉")
    assert "kod &lt;b&gt;$x$ 🦉" in screen._heading.html
    assert not any(card in repr(screen) for card in screen._desk.attempt.puzzle.solution)
    assert "too long" in puzzles(code="x" * 200)._notice.html
    assert "no level 7" in puzzles(code="x", level=7)._notice.html


def test_a_teacher_who_chose_the_cake_gets_no_murder(monkeypatch):
    desk_with("owl")
    monkeypatch.setenv("CLUEDOSE_THEME", "cake")
    screen = puzzles()
    screen.do(screen._desk.go, "menu")
    assert "cake" in screen._heading.html and not screen._themes.children


def test_running_the_cell_again_leaves_no_widgets_behind():
    counts = []
    for _ in range(4):
        puzzles(code="owl")
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[1] == counts[3]


def buttons_in(widget):
    for child in getattr(widget, "children", ()):
        yield from [child] if isinstance(child, ipywidgets.Button) else buttons_in(child)


def test_ten_thousand_random_actions_break_nothing(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    chance, screen = Chance("monkey"), puzzles("sv")
    desk, buttons, endings = screen._desk, list(buttons_in(screen)), set()
    desk._chance = chance
    paint = screen._paint
    monkeypatch.setattr(screen, "_paint", lambda: chance.below(10) or paint())  # painting is slow
    for _ in range(10_000):
        luck = chance.below(100)
        if luck < 55 and desk.attempt:
            notes = desk.attempt.puzzle.notes
            spot = [chance.pick((*notes.deck.cards, "?")), chance.pick(notes.holders)]
            screen._pad._handle_custom_msg(spot, [])
        elif luck < 60:
            chance.pick([screen._clues, screen._levels])._handle_custom_msg(chance.below(7), [])
        elif luck < 62:
            screen._code.value = chance.pick(["", "owl", "<b>", "x" * 200, "\x00"])
        elif luck < 63 and desk.scene == "case" and not desk.attempt.work.ending:
            solve(desk)
        else:  # hidden and old buttons too, but seldom those that make a new puzzle
            button = chance.pick(buttons)
            if button.description not in ("Visa lösningen", "Börja med fallet") or luck > 92:
                button.click()
        endings.add(desk.attempt and desk.attempt.work.ending)
    assert endings >= {"", "solved", "shown"}
    assert desk_with().book.works == desk.book.works
