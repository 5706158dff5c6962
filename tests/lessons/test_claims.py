"""What the lessons and the unit say in words, without a figure, is worked out too."""

from itertools import product

import pytest

from cluedose import deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Holding, Suggestion
from cluedose.engine.rules import events
from cluedose.lessons import case, practice
from cluedose.lessons.questions.practice_game import PARTS, scenes_of
from cluedose.lessons.questions.scenes import DECK, Try
from cluedose.lessons.questions.script import notes_in, questions_in
from cluedose.paper.unit.periods import periods
from cluedose.words import LANGUAGES
from tests.lessons.course import lesson, questions, solved_in

SCENES = {scene.name: scene for part in PARTS for scene in scenes_of(part)}
BOARD = SCENES["steps"].before.board
SMALL = "suspects: blue, red, green\nweapons: candlestick, rope, wrench\n"
SMALL += "rooms: kitchen, library, hall\nplayers: Ada, Bo, Cy\n"


def told(reply, lang="en"):
    return " ".join(words.say(lang) for words in reply.words)


def turns(name):
    return [line.entry for line in notes_in(case(name)).lines if isinstance(line.entry, Suggestion)]


def test_lesson_1_describes_the_board_and_the_hand():
    doors = [door.room for door in BOARD.doors]
    assert doors.count("hall") == doors.count("ballroom") == 2 and doors.count("kitchen") == 1
    rows, columns = BOARD.size
    corners = {}
    for corner in product((0, rows - 1), (0, columns - 1)):
        (corners[corner],) = (room for room, squares in BOARD.rooms.items() if corner in squares)
    across = {room: corners[rows - 1 - r, columns - 1 - c] for (r, c), room in corners.items()}
    assert across == dict(BOARD.passages)
    hand = set(SCENES["accuse"].before.hand)
    assert {"plum", "candlestick", "billiard room", "wrench"} <= hand
    assert not hand & {"black", "dagger", "conservatory"}
    shown = [e for e in SCENES["hasty"].before.events if isinstance(e, events.Showed)]
    assert ("Cy", "rope") in [(event.player, event.card) for event in shown]
    (turn,) = turns("a question goes round")
    assert set(turn.cards) & set(notes_in(case("a question goes round")).lines[0].entry.cards) == {
        "lounge"
    }


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_wrong_accusation_is_told_of_its_own_cards(lang):
    scene = SCENES["accuse"]
    for key, action in scene.actions.items():
        reply = scene.judge((key,))
        named = {card for card in DECK.cards if DECK.name(card).say(lang) in told(reply, lang)}
        assert reply.right or (named and named <= set(action.cards))


def test_a_tap_beside_the_lit_places_gets_its_own_reason():
    for scene in SCENES.values():
        if isinstance(scene, Try) and scene.lit:
            for place in {*BOARD.neighbours, *BOARD.stairs} - {*scene.lit}:
                keys = [words.key for words in scene.judge((scene.key_at(place),)).words]
                assert keys in (["practice.refused", "practice.pick_lit"], ["practice.not_asked"])


def test_all_the_stairs_and_each_pawn_can_be_tapped():
    assert {SCENES["stairs"].key_at(square) for square in BOARD.stairs} == {"yes"}
    marker = SCENES["marker"]
    for pawn in ("white", "green", "red"):
        assert marker.key_at(marker.before.places[pawn]) == pawn


@pytest.mark.parametrize("part", PARTS)
def test_every_tap_on_the_board_is_answered_and_a_stray_one_is_no_try(part):
    screen = practice(part)
    session = screen.session
    for number, scene in enumerate(session.questions):
        for place in ("hall", min(BOARD.stairs), min(BOARD.corridors)):
            session.go_to(number)
            session.page.reply, tries = None, list(session.record.tries)
            screen._question._tap(place)
            assert session.page.reply.words
            assert scene.key_at(place) or session.record.tries == tries


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_verdict_names_no_other_cake_than_the_one_in_its_story(lang):
    solve = questions("no card seen")[-1]
    assert not any(word in told(solve.solution(), lang) for word in ("the cake,", "tårtan"))


def test_a_pupil_is_not_asked_which_of_two_equal_cards_is_less_likely():
    (question,) = questions_in(SMALL + "? likelier red, green")
    assert "less likely" not in told(question.judge(("red",)))


def test_lessons_2_to_4_describe_their_cases():
    shown = [turn.shown for turn in turns("shrinking")]
    assert shown[0] == shown[2] == "candlestick"  # Clue 4 shows the spoon again.
    assert not any(turn.shown for turn in turns("no card seen"))
    assert {question.notes.sizes for question in questions("count the hand")} == {(2, 2, 2)}
    assert len(questions("three proofs")) == 3
    what_if = notes_in(case("what if"))
    supposed = what_if.plus(Holding("envelope", ("candlestick",), True))
    for without, shower in ((4, "Cy"), (3, "Bo")):
        others = {line.number for line in supposed.lines} - {without}
        assert Knowledge(supposed.only(others)).verdict("blue", shower) == "has"
    silence = questions("nobody shows")[0].known
    for card in turns("nobody shows")[0].cards:
        assert silence.count(card, "Bo") + silence.count(card) == silence.deals


def test_lesson_6_describes_its_best_questions():
    bluff, honest = questions("bluff or not")
    for question, bluffs in ((bluff, True), (honest, False)):
        best = question.trios[int(question.solve()[0])]
        assert bool(set(best) & set(question.notes.lines[0].entry.cards)) == bluffs
    (manor,) = questions("best in the manor")
    best = [trio for trio in manor.trios if manor.judge(trio).right]
    assert 1 < len(best) <= 12


def test_only_the_first_habit_of_lesson_5_leaves_the_count_right():
    names = solved_in(lesson(5))
    counted = deduce(names["notes"] + "Bo has wrench").probability("green")
    chances = [names["true_chances"](habit)["green"] for habit in names["habits"].values()]
    assert [chance == counted for chance in chances] == [True, False, False]


def test_the_units_plans_describe_their_sheets():
    first, second, third, fourth = (period.parts["sheet"] for period in periods("en", "cake"))

    def said(question):
        """The card is given by its place among the period's nine, as the plans' slots are."""
        card, holder, _ = question.fact
        return question.deck.cards.index(card), holder, *question.solve()

    suspect2, weapon1, weapon2, weapon3, room1 = 1, 3, 4, 5, 6
    assert said(first["b)"]) == (weapon3, "envelope", "has")
    assert said(first["c)"]) == (suspect2, "envelope", "open")
    assert said(second["a)"]) == (suspect2, "Bo", "lacks")
    assert said(second["b)"]) == (weapon3, "Cy", "open")
    assert said(third["a)"]) == (weapon1, "Cy", "has")
    cards = third["a)"].deck.cards
    assert third["a)"].known.verdict(cards[room1], "Bo") == "has"
    assert third["f)"].solve() == ("open",)
    bluff = Holding("Bo", (cards[suspect2], cards[weapon2]), True)
    assert Knowledge(third["f)"].notes.plus(bluff)).deals
    assert fourth["a)"].known.verdict(fourth["a)"].deck.cards[room1]) == "open"
    assert said(fourth["c)"]) == (suspect2, "envelope", "lacks")


@pytest.mark.parametrize(
    ("shown", "card", "holder", "verdict"),
    [
        ("Ada lacks rope\nBo lacks rope\nCy lacks rope", "rope", "envelope", "has"),
        ("Cy has one of blue, candlestick, kitchen\nAda has blue", "candlestick", "Cy", "open"),
        ("Cy has one of blue, rope, kitchen\nAda has blue, kitchen", "rope", "Cy", "has"),
        ("Bo has one of red, rope\nCy has one of red, rope", "red", "envelope", "lacks"),
    ],
)
def test_the_units_openings_prove_what_they_say(shown, card, holder, verdict):
    assert deduce(SMALL + shown).verdict(card, holder) == verdict
