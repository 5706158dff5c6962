import json
import shutil
from pathlib import Path

import pytest

from cluedose.engine.marks import mark_of
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.chance import Chance
from cluedose.puzzles.puzzle import LEVELS, likely_code
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.solving import Solving
from cluedose.puzzles.work import read_work
from cluedose.screens import puzzles
from cluedose.store.files import Store, home
from tests import user
from tests.engine.deduction.sat import deal_fits

SAMPLE = Path(__file__).parents[1] / "samples" / "puzzle-work-1.json"


def session_with(code=None, level=1, cards=9, theme="manor"):
    session = PuzzleSession(Store(home()), "en", theme, Chance("codes"))
    if code is not None:
        session.level, session.cards = level, cards
        session.open(code)
    return session


def mark(session, card, holder, has):
    while session.solving.marks.own.get((card, holder)) != mark_of(has):
        session.act(Solving.tap, (card, holder))


def solve(session, crossing_out=True):
    case = session.solving.puzzle
    for card in case.notes.deck.cards if crossing_out else case.solution:
        mark(session, card, ENVELOPE, card in case.solution)
    session.act(Solving.accuse)


def checked(session):
    session.act(Solving.check)
    return session.solving.advice


def test_a_tap_crosses_then_ticks_then_clears_and_each_can_be_undone():
    session, spot = session_with("owl"), ("red", "Bo")
    seen = []
    for action in [(Solving.tap, spot)] * 3 + [(Solving.undo,)] * 4:
        session.act(*action)
        shown = session.solving.marks.shown()
        seen.append((shown.get(spot), shown.get(("red", ENVELOPE))))
    empty, cross, tick = (None, None), ("lacks", None), ("has", "lacks")
    assert seen == [cross, tick, empty, tick, cross, empty, empty]


def test_a_check_tells_wrong_from_true_but_unproved():
    session = session_with("owl")
    case = session.solving.puzzle
    guilty = case.solution[0]
    mark(session, guilty, ENVELOPE, False)
    assert checked(session).flags == {(guilty, ENVELOPE): "wrong"} and session.solving.advice.clues
    mark(session, guilty, ENVELOPE, True)
    assert checked(session).flags == {(guilty, ENVELOPE): "unproved"}
    assert "true, but not proved" in str(session.solving.advice.words)
    for card in set(case.notes.deck.suspects) - {guilty}:
        mark(session, card, ENVELOPE, False)
    assert set(checked(session).flags.values()) == {"right"}


@pytest.mark.parametrize("has", [True, False])
def test_a_mark_that_the_clues_do_not_settle_is_met_with_a_deal_against_it(has):
    session = session_with("owl", 2, 21)
    notes = session.solving.puzzle.notes
    named = {card for line in notes.lines for card in line.entry.cards}
    card = next(
        card
        for card in notes.deck.cards
        if card not in named | set(session.solving.puzzle.solution)
    )
    mark(session, card, "Bo", has)
    deal = checked(session).deal
    assert deal_fits(notes, deal) and (card in deal["Bo"]) != has


@pytest.mark.parametrize("cards", [9, 21])
@pytest.mark.parametrize("level", LEVELS)
def test_hints_alone_lead_to_a_proved_answer_within_the_level(level, cards):
    for code in ("owl", "test 0", "test 1", "test 2"):
        session = session_with(code, level, cards)
        solving = session.solving
        for _ in range(300):
            solving.hint()
            if solving.advice and not solving.advice.hint:
                break
            assert not solving.advice or solving.advice.hint.proof.level <= level
        assert "proved all three" in str(solving.advice.words)
        session.act(Solving.accuse)
        assert solving.work.stars == ["solved", "proved"]


def test_a_hint_waits_for_wrong_marks_to_be_mended():
    session = session_with("owl")
    mark(session, session.solving.puzzle.solution[0], "Bo", True)
    session.act(Solving.hint)
    assert "is wrong" in str(session.solving.advice.words)


def test_stars_are_for_proving_and_a_guess_wins_fewer():
    session = session_with("owl")
    solve(session, crossing_out=False)
    assert session.solving.work.stars == ["solved", "alone"]
    session.try_again()
    solve(session)
    assert session.solving.work.stars == ["solved", "proved"]
    session.another()
    session.another()  # a second tap
    session.go("menu")
    assert (session.solving.work.code, session.stars[1]) == ("owl-2", 2)


@pytest.mark.parametrize(("finish", "state"), [("solve", "right"), ("give up", "solution")])
def test_a_finished_case_opens_as_it_was_and_trying_again_leaves_its_result(
    cluedose_home, finish, state
):
    session = session_with("owl-7", 2)
    solve(session) if finish == "solve" else session.act(Solving.give_up)
    (path,) = cluedose_home.glob("puzzles/*")
    before = path.read_bytes(), path.stat().st_mtime_ns
    screen = puzzles(code="owl-7", level=2)
    assert screen.session.solving.stored() == session.solving.stored()
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    user.press(screen, "Try again")
    assert not screen.session.solving.marks.own
    screen.do(screen.session.act, Solving.hint)
    screen.do(solve, screen.session)
    assert "first try that counts" in user.words(screen)
    assert session_with().solving.work.state == state


def test_a_case_without_a_code_is_found_again_in_the_menu():
    session = session_with("")
    mark(session, "red", "Bo", False)
    first = session.solving.stored()
    session.open()
    screen = puzzles()
    user.press(screen, "Choose a case")
    _, earlier = user.controls(screen, "cd-my-cases")
    user.click(earlier)
    assert screen.session.solving.stored() == session_with().solving.stored() == first


def test_withholding_covers_a_hint_that_tells_and_a_solution_that_is_open():
    screen = puzzles(code="owl")
    session = screen.session
    session.solutions_withheld = lambda: True
    for _ in range(60):
        screen.do(session.act, Solving.hint)
    assert "would tell the answer" in user.words(screen, "cd-notice")
    assert session.solving.envelope == [[], [], []]
    for action in (Solving.hint, Solving.give_up):
        session.solutions_withheld = bool
        screen.do(session.act, action)
        assert "hidden the solutions" not in user.words(screen)
        session.solutions_withheld = lambda: True
        screen.do(lambda: None)
        assert user.words(screen, "cd-case-advice").startswith("Your teacher has hidden")
        assert "Step by step" not in user.words(screen)


@pytest.mark.parametrize(
    ("ending", "helped", "stars", "best", "state"),
    [
        ("solved", False, ["solved", "alone"], 2, "right"),
        ("solved", True, ["solved", "proved"], 2, "missed"),
        ("shown", True, [], 0, "solution"),
        ("", False, [], 3, "right"),
        ("", False, [], 1, "missed"),
        ("", True, [], 0, "working"),
    ],
)
def test_the_first_stored_format_keeps_its_result(ending, helped, stars, best, state):
    old = {"ending": ending, "helped": helped, "stars": stars, "best": best}
    work = read_work(json.dumps(json.loads(SAMPLE.read_bytes()) | old))
    assert (work.ending, work.stars, work.first_stars, work.state) == (ending, stars, best, state)


def test_the_second_stored_format_opens():
    work = read_work(SAMPLE.with_name("puzzle-work-2.json").read_bytes())
    assert (work.state, work.first_stars, work.ending) == ("hinted", 2, "")


def test_a_wrong_envelope_stays_shut_and_an_accusation_cannot_be_undone():
    session = session_with("owl")
    case = session.solving.puzzle
    for card in next(trio for trio in case.notes.deck.trios if trio != case.solution):
        mark(session, card, ENVELOPE, True)
    session.act(Solving.accuse)
    assert not session.solving.work.ending
    solve(session)
    marks = dict(session.solving.marks.own)
    session.act(Solving.undo)
    assert (session.solving.work.stars, session.solving.marks.own) == (["solved", "proved"], marks)


def test_marks_and_undo_survive_a_restart():
    session = session_with("räv", 3, 21)
    mark(session, "rope", "Cy", True)
    session.act(Solving.tick_off, 2)
    later = session_with()
    assert later.solving.stored() == session.solving.stored()
    later.act(Solving.undo)
    assert later.solving.marks.own == {("rope", "Cy"): "lacks"}


def test_the_first_stored_format_still_opens(cluedose_home):
    (cluedose_home / "puzzles").mkdir()
    shutil.copy(SAMPLE, cluedose_home / "puzzles")
    work = session_with().solving.work
    assert (work.key, work.theme, work.used) == (("räv 7", 2, 9), "cake", {2})
    assert (
        work.marks == {("rope", "Bo"): "has", ("hall", ENVELOPE): "lacks"} and len(work.undo) == 3
    )


@pytest.mark.parametrize(
    "change", [{"version": 3}, {"level": 9}, {"marks": [[1]]}, {"code": ""}, {"undo": 3}]
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(cluedose_home, change):
    (cluedose_home / "puzzles").mkdir()
    path = cluedose_home / "puzzles" / "odd.json"
    path.write_text(stored := json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    assert "could not be read" in user.words(puzzles())
    session_with("räv 7", 2)
    assert path.read_text() == stored


def test_two_windows_on_one_puzzle_share_their_marks_and_one_file(cluedose_home):
    first, second = session_with("owl"), session_with()
    mark(first, "red", "Bo", False)
    mark(second, "rope", "Bo", False)
    (stored,) = [json.loads(path.read_bytes()) for path in cluedose_home.glob("puzzles/*")]
    assert stored["marks"] == [["red", "Bo", False], ["rope", "Bo", False]]


def test_merely_opening_the_puzzles_in_another_story_writes_nothing(cluedose_home):
    session_with("owl")
    (path,) = cluedose_home.glob("puzzles/*")
    before = path.stat().st_mtime_ns
    session_with(theme="cake").act(Solving.check)
    assert (path.stat().st_mtime_ns, [*path.parent.iterdir()]) == (before, [path])


@pytest.mark.parametrize(
    "typed", ["owl - 7", "OWL–7", "owl 7", "owl7", "owl— 7", "owl_7", "“owl-7”", "owl-7.", "owl--7"]
)
def test_a_loosely_copied_code_is_asked_about_and_either_can_be_had(typed):
    session = session_with()
    session.start(typed)
    assert (session.solving, session.codes_offered) == (None, ("owl-7", typed.lower()))
    session.open(typed)
    session.go("menu")
    session.start(typed)  # it has been asked about once
    assert (session.scene, session.solving.work.code) == ("case", typed.lower())


@pytest.mark.parametrize("code", ["owl", "owl-7", "owl-7-2", "4b", "c2", "red fox", "2026", "!"])
def test_a_tidy_code_is_not_asked_about(code):
    assert likely_code(code) == code


def test_the_puzzle_goes_on_when_nothing_can_be_saved(cluedose_home):
    (cluedose_home / "puzzles").write_text("in the way")
    screen = puzzles(code="owl")
    user.press(screen, css="cd-box")
    assert "could not be saved" in user.words(screen)
    assert user.controls(screen, "cd-box cd-lacks")


def test_a_code_stays_text_and_printing_the_screen_tells_nothing():
    screen = puzzles("sv", code="<b>$x$ 🦉")
    assert "kod &lt;b&gt;$x$ 🦉" in user.html(screen)
    assert not any(card in repr(screen) for card in session_with().solving.puzzle.solution)
    assert "too long" in user.words(puzzles(code="x" * 200))
    assert "no level 7" in user.words(puzzles(code="x", level=7))
    assert "9-card deck" in user.words(puzzles(code="x", cards=10), "cd-notice")


def test_whoever_chose_the_cake_gets_no_murder(monkeypatch):
    session_with("owl")
    monkeypatch.setenv("CLUEDOSE_THEME", "cake")
    screen = puzzles()
    seen = user.html(screen)
    user.press(screen, "Choose a case")
    seen += user.html(screen)
    assert "cake" in seen and "manor-" not in seen and "murder" not in seen.lower()


def test_running_the_cell_again_leaves_no_widgets_behind():
    first = puzzles(code="owl")
    parts = [widget for widget in user.widgets(first) if getattr(widget, "html", "")]
    for _ in range(3):
        puzzles(code="owl")
    assert parts and all(widget.comm is None for widget in parts)


@pytest.mark.slow
def test_ten_thousand_random_actions_break_nothing(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    chance, session, endings = Chance("monkey"), session_with("owl"), set()
    plain = [Solving.undo, Solving.wipe, Solving.check, Solving.hint, Solving.accuse]
    for _ in range(10_000):
        luck, notes = chance.below(1000), session.solving.puzzle.notes
        if luck < 600:
            spot = chance.pick((*notes.deck.cards, "?")), chance.pick(notes.holders)
            session.act(Solving.tap, spot)
        elif luck < 880:
            session.act(chance.pick(plain))
        elif luck < 930:
            session.act(Solving.tick_off, chance.below(14))
        elif luck < 970:
            session.go(chance.pick(["menu", "case", "case"]))
            session.choose_level(chance.below(4))
        elif luck < 985:
            session.start(chance.pick(["", "owl", "<b>", "owl 7"]))
        elif luck < 994:
            session.another(chance.pick([True, False]))
        elif luck < 997:
            session.act(Solving.give_up)
        elif session.scene == "case" and not session.solving.work.ending:
            solve(session)
        endings.add(session.solving.work.ending)
    assert endings == {"", "solved", "shown"}
    assert session_with().solving.stored() == session.solving.stored()


def test_late_and_random_presses_break_no_screen(monkeypatch):
    monkeypatch.setattr("cluedose.screens.Chance", lambda _: Chance(1))  # the same puzzles
    chance, screen, ever_seen = Chance("monkey"), puzzles("sv"), {}
    user.press(screen, "Börja lösa")
    user.press(screen, "Tips")
    for _ in range(200):
        ever_seen |= {c.label: c for c in user.controls(screen) if "cd-box" not in c.classes}
        answers = user.controls(screen, "cd-confirm")
        user.click(chance.pick(answers or [*ever_seen.values(), *user.controls(screen)]))
    assert {"Ett fall till", "Vilken regel?", "Tillbaka till mitt fall"} <= ever_seen.keys()
