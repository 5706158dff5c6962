"""The exercises in Python, answered in the lessons' own cells."""

import re

import pytest

from cluedose import CluedoseError, deduce
from cluedose.bots.simple import Logician, knowledge_of
from cluedose.engine.rules.view import notes_of
from cluedose.lessons import check, deals
from cluedose.lessons.questions import bot_tasks
from cluedose.lessons.questions import pupil_code as code
from tests.lessons.course import cell, lesson, names_in, press, run
from tests.user import html, words

CELLS = [(5, "pass"), (5, "show"), (5, "harder"), (6, "worst"), (7, "sleuth"), (7, "secretive")]
SMALL = "suspects: red, blue\nweapons: rope, dagger\nrooms: hall, study, kitchen\nplayers: A, B\n"
SEEN_BY_ANYONE = """max(
    sorted(set(view.hand) & set(view.suggestion)),
    key=lambda card: any(e.kind == "showed" and e.card == card for e in view.events),
)"""


def hand_in(number, name, dots="...", folder=""):
    """Run an exercise's cell with something in place of the dots."""
    path = folder + lesson(number)
    return run(cell(path, name).replace("...", dots), names_for(path))


def names_for(path):
    """Two more clues leave lesson 5 few of its deals. The browser test tries them all."""
    names = dict(names_in(path))
    if path.endswith(lesson(5)):
        names["notes"] += "Bo has green, lounge\nCy has study\n"
    return names


@pytest.mark.parametrize("folder", ["", "sv/"])
@pytest.mark.parametrize(("number", "name"), CELLS)
def test_the_solution_that_is_shown_passes_its_check(number, name, folder):
    solve(folder + lesson(number), name)


@pytest.mark.slow
def test_the_solution_wins_the_final():
    solve(lesson(7), "final")


@pytest.mark.slow
def test_the_solution_wins_the_grand_final():
    solve(lesson(7), "grand-final", "class Champion(Bot): pass")


@pytest.mark.slow
def test_the_grand_final_is_lost_with_the_lessons_habits_and_won_with_other_ideas():
    class Obvious(names_in(lesson(7))["Stubborn"], Logician):  # who listens like Sleuth
        pass

    class Copycat(Logician):
        """Unlike the solution it has no hunches. It repeats others' questions, and takes bets."""

        def suggest(self, view):
            asked = [
                e.cards for e in view.events if e.kind == "suggested" and e.player != view.player
            ]
            return [max(cards, key=sum(asked, ()).count) for cards in self.candidates(view)[:2]]

        def accuse(self, view):
            known = knowledge_of(notes_of(view))
            trio, deals = max(known.envelopes().items(), key=lambda pair: pair[1])
            return trio if deals >= known.deals * (0.5 if view.suggestion else 1) else None

    assert re.search("won .* does not show", words(check("grand_final", Obvious)))
    assert check("grand_final", Copycat).passed


def solve(path, name, earlier=""):
    names, source = names_for(path), cell(path, name)
    run(earlier, names)
    untouched = run(source, names)
    assert untouched.session.page.reply.right is None
    press(untouched, "Visa lösningen" if path.startswith("sv/") else "Show the solution")
    assert not untouched.passed
    solution = untouched.session.page.reply.code
    screen = run(solution + "\n" + source[source.index("check(") :], names)
    assert screen.passed, words(screen)


@pytest.mark.parametrize(
    ("number", "name", "dots", "told"),
    [
        (5, "pass", 'not {"red", "rope", "kitchen"} <= deal["Bo"]', "returns True for this deal"),
        (5, "pass", '"red" or "rope" not in deal["Bo"]', "needs its own"),
        (5, "show", '{"red", "rope", "kitchen"} <= deal["Cy"]', "returns False for this deal"),
        (5, "show", 'len({"red", "rope", "kitchen"} & deal["Cy"]) == 1', "returns False"),
        (5, "show", '{"red", "rope", "kitchen"} & deal["Cy"]', "Right!"),
        (5, "harder", '"red" not in deal["envelope"]', "returns False for this deal"),
        (5, "pass", 'deal["bo"]', "“return deal[\"bo\"]” with KeyError: 'bo'"),
        (5, "pass", "bo_passes(deal)", "RecursionError"),
        (5, "pass", "__import__('sys').exit()", "SystemExit"),
        (5, "pass", "print('Bo has', len(deal['Bo']))", "your code printed: Bo has 6"),
        (5, "pass", "None", "a line with “return”"),
        (5, "pass", '"Colonel Red" not in deal["Bo"]', 'Write "red", not "Colonel Red"'),
        (5, "show", '{"red", "Rope", "kitchen"} & deal["Cy"]', 'Write "rope", not "Rope"'),
        (7, "sleuth", "cluedose.deduce(view)", "deduce(view.notes())"),
        (7, "secretive", "'Colonel Red'", 'Write "red"'),
        (5, "pass", "'<img src=x>'", "<img src=x>"),
        (6, "worst", "max(map(len, piles(question).values()))", "but the worst case is"),
        (
            6,
            "worst",
            "min(len(envelopes_in(p)) for p in piles(question).values())",
            "worst case is",
        ),
        (7, "sleuth", "super().crossed_out(view)", "which can be ruled out"),
        (7, "sleuth", "set(view.deck.cards)", "may still be in the envelope"),
        (7, "sleuth", "{'Plum'}", 'Write "plum"'),
        (7, "sleuth", "{'sock'}", "set of cards"),
        (7, "secretive", "min(set(view.hand) & set(view.suggestion))", "had already seen"),
        (7, "secretive", "max(set(view.hand) & set(view.suggestion))", "had already seen"),
        (7, "secretive", SEEN_BY_ANYONE, "had already seen"),
        (7, "secretive", "view.suggestion[0]", "not allowed"),
    ],
)
def test_a_typical_mistake_is_explained(number, name, dots, told, capsys):
    names_in(lesson(number))
    capsys.readouterr()
    screen = hand_in(number, name, dots)
    assert told in words(screen)
    assert "<img" not in html(screen)
    assert capsys.readouterr().out == ""


def test_the_final_is_lost_by_a_deaf_bot_and_by_one_that_crashes(monkeypatch):
    monkeypatch.setattr(bot_tasks.Final, "games", 12)
    names = dict(names_in(lesson(7)))
    assert re.search("won .* does not show", words(check("final", names["Stubborn"])))
    run("class Broken(Bot):\n    def suggest(self, view):\n        return 1 / 0", names)
    assert "ZeroDivisionError" in words(check("final", names["Broken"]))


def test_a_loop_that_never_ends_is_stopped_even_if_it_catches_errors(monkeypatch):
    monkeypatch.setattr(code, "PATIENCE", 0)
    source = "def f(deal):\n while True:\n  try:\n   pass\n  except:\n   pass\nf"
    assert "never ends" in words(check("filter", run(source, {}), SMALL + "A has red"))


def test_hints_come_in_stages_beside_the_verdict():
    screen = hand_in(5, "pass", "True")
    for stage in (1, 2, 2):
        press(screen, "Hint")
        assert html(screen).count("cd-lesson-hint") == stage
    assert "Not quite" in words(screen) and "<pre" not in html(screen)


def test_what_is_no_function_or_no_task_is_named():
    assert "no brackets" in words(check("filter", True, SMALL + "A has red"))
    assert "builds on Bot" in words(check("showing", len))
    with pytest.raises(CluedoseError, match="worst_case"):
        check("worst", len)
    with pytest.raises(CluedoseError, match="no clue"):
        check("filter", len, SMALL)


def test_the_list_has_each_deal_once():
    notes = SMALL + "A suggests red, rope, hall; B shows"
    listed = deals(notes)
    assert len({tuple(deal.values()) for deal in listed}) == len(listed) == deduce(notes).deals
    assert all(deal["B"] & {"red", "rope", "hall"} for deal in listed)


def test_a_listed_hand_refuses_the_name_on_a_card():
    hand = deals(SMALL + "A has red", lang="sv")[0]["A"]
    assert "red" in hand and "plum" not in hand and hand == frozenset(hand)
    with pytest.raises(CluedoseError, match='Skriv "red", inte "Colonel Red"'):
        assert "Colonel Red" in hand


def test_a_print_that_comes_thousands_of_times_is_cut_to_its_last_lines():
    screen = hand_in(5, "show", 'print("again") or {"red", "rope", "kitchen"} & deal["Cy"]')
    assert screen.passed and words(screen).count("again") == code.MOST_LINES


def test_listing_trillions_of_deals_is_refused_with_the_reason():
    with pytest.raises(CluedoseError, match=r"44,460,928,512,000 deals .* 514 days"):
        deals("players: A, B, C, D, E, F")
    with pytest.raises(CluedoseError, match="514 dygn"):
        deals("players: A, B, C, D, E, F", lang="sv")
