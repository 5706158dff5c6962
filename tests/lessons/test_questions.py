"""Each question accepts its solution, and meets a mistake with a deal that shows it up."""

from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from cluedose import CluedoseError, Game, NotesError
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Accusation, Hand, Holding
from cluedose.lessons import case, check, exercise, explore, statements
from cluedose.lessons.questions.numbers import read_count
from cluedose.lessons.questions.practice_game import PARTS, scenes_of
from cluedose.lessons.questions.script import questions_in
from cluedose.words import LANGUAGES
from tests import user
from tests.lessons.course import LESSONS, cases_in, lesson, questions, session_of, tap_box

CASES = [name for path in LESSONS for name in cases_in(path)]
TABLE = "players: Ada, Bo, Cy\nme: Ada\nhand: plum, blue, dagger, revolver, hall, dining room\n"


def fits(deal, notes):
    """The rules of the game, written out here so that the engine does not mark its own work."""
    held = {holder: set(cards) for holder, cards in deal.items()}

    def allows(entry):
        if isinstance(entry, Hand):
            return held[notes.me] == set(entry.cards)
        cards = set(entry.cards)
        if isinstance(entry, Accusation):
            return (held["envelope"] == cards) == entry.right
        if isinstance(entry, Holding):
            return cards <= held[entry.holder] if entry.has else not cards & held[entry.holder]
        seat = notes.players.index(entry.asker)
        asked = notes.players[seat + 1 :] + notes.players[:seat]
        shower = next((player for player in asked if held[player] & cards), None)
        return shower == entry.shower and (entry.shown is None or entry.shown in held[shower])

    return (
        [len(held[player]) for player in notes.players] == list(notes.sizes)
        and set().union(*held.values()) == set(notes.deck.cards)
        and all(len(held["envelope"] & set(kind)) == 1 for kind in notes.deck.kinds.values())
        and all(allows(line.entry) for line in notes.lines)
    )


def answers(question):
    if question.is_typed:
        return [("0",), ("1",), question.solve()]
    keys = [[option.key for option in row] for row in question.rows]
    return [(key,) for key in keys[0]] if question.form == "some" else list(product(*keys))


@pytest.mark.parametrize("name", [*CASES, *PARTS])
def test_every_question_takes_its_solution_and_has_hints(name):
    for question in scenes_of(name) if name in PARTS else questions(name):
        assert question.accepts(question.solve()) and question.judge(question.solve()).right
        hints = question.hints([])
        assert len(hints) >= 2
        said = [question.prompt, *(hint.words for hint in hints)]
        assert all(words.say("en") != words.say("sv") for words in said if words.say()[0] > "9")


@pytest.mark.parametrize("name", [name for n in (2, 3, 4) for name in cases_in(lesson(n))])
def test_a_wrong_claim_meets_a_deal_that_fits_and_makes_it_false(name):
    checked = 0
    for question in questions(name):
        kind = type(question).__name__
        for answer in answers(question)[:30] if kind in ("Claim", "Solve") else ():
            if answer != ("open",) and not (reply := question.judge(answer)).right:
                deal, checked = reply.examples[0].deal, checked + 1
                assert fits(deal, question.notes)
                if kind == "Solve":
                    assert set(deal["envelope"]) != set(answer)
                else:
                    card, holder, _ = question.fact
                    assert (card in deal[holder]) != (answer == ("has",))
    assert checked or name in ("how many", "three proofs", "your proofs")


@pytest.mark.parametrize(("number", "level"), [(2, 1), (3, 3), (4, 5)])
def test_a_lesson_climbs_to_its_rung_of_the_ladder_and_no_higher(number, level):
    asked = [question for name in cases_in(lesson(number)) for question in questions(name)]
    assert max(step.level for question in asked for step in question.solution().proof) == level


BELIEFS = {
    "a shown card clears all three": ("one card shown", 2, ("lacks",)),
    "a shown card makes the other two less likely": ("hunches", 2, ("lower",)),
    "nobody showed, so it is solved": ("nobody shows", 1, ("red", "rope", "kitchen")),
    "nobody showed, so it is certain": ("chances", 3, ("100%",)),
    "a pass tells nothing": ("hunches", 1, ("same",)),
    "what is left is equally likely": ("hunches", 3, ("=",)),
    "players after the one who showed lack the cards": ("never asked", 1, ("lacks",)),
    "nobody asks about their own cards": ("nobody shows", 2, ("lacks",)),
    "the count is the true chance": ("a habit", 1, ("same",)),
    "a right guess is a proof": ("guess or know", 1, ("green", "rope", "hall")),
}


@pytest.mark.parametrize("belief", BELIEFS)
def test_what_learners_get_wrong_is_refused_with_a_deal_to_look_at(belief):
    name, number, answer = BELIEFS[belief]
    question = questions(name)[number - 1]
    assert name in CASES and question.accepts(answer)
    reply = question.judge(answer)
    assert reply.right is False
    (example,) = reply.examples
    # A deal that the last clue threw out is there to show what the clue did.
    thrown_out = example.caption.key == "exercise.change.deal"
    assert fits(example.deal, question.notes) != thrown_out


def test_a_reason_must_have_enough_clues_and_none_to_spare():
    why = questions("one of three")[2]
    assert [why.judge(picked).right for picked in ("24", "124", "1234")] == [False, True, None]
    deal = why.judge("24").examples[0].deal
    assert fits(deal, why.notes.only([2, 4])) and "rope" not in deal["Cy"]


def test_the_butler_slips_where_his_reason_is_bad():
    first, sound, last = questions("three proofs")
    assert [proof.solve() for proof in (first, sound, last)] == [("3",), ("none",), ("2",)]
    deal = first.judge(("3",)).examples[0].deal
    assert fits(deal, first.notes) and "rope" in deal["Cy"]


def test_the_practice_game_goes_as_its_text_says():
    solved = {scene.name: scene.solve()[0] for part in PARTS for scene in scenes_of(part)}
    allowed = {"shortcut", "bluff", "summoned", "still_shows"}
    refused = {"wall", "stairs", "pawn", "twice", "stay", "hasty", "silence"}
    assert {name for name in solved if solved[name] == "yes"} == allowed
    assert {name for name in solved if solved[name] == "no"} == refused
    assert (solved["door"], solved["passage"], solved["next"]) == ("ballroom", "kitchen", "Bo")


@pytest.mark.parametrize("name", ["strawberry", "no card seen", "wedding", "master case"])
def test_hints_alone_fill_the_notepad_up_to_the_answer(name, tmp_path):
    progress = session_of(questions(name)[-1:], tmp_path)
    for _ in range(90):
        progress.hint()
    known = progress.question.known
    assert all(known.verdict(*spot) == mark for spot, mark in progress.marks.shown().items())
    marked = [progress.marks.own.get((card, "envelope")) for card in progress.question.solve()]
    assert marked.count("has") == 2 and progress.attempt.shown  # The last card is told in words.


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        *((text, True) for text in ("1/4", "0.25", "0,25", "25 %", "25%", " 1 / 4 ", ",25", "¼")),
        *((text, True) for text in ("2/8", "25,872/103,488", "25 872/103 488", "Fraction(1, 4)")),
        *((text, True) for text in ("1 in 4", "1 av 4", "25 procent", "=0.250", "25\u00a0%.")),
        *((text, False) for text in ("1/3", "0.3", "0.2", "26%", "0", "1")),
        *((text, None) for text in ("", "25", "1/0", "-1/4", "a quarter", "1/4/1", "__import__")),
    ],
)
def test_a_chance_is_read_as_people_type_it(typed, right):
    (question,) = questions_in(TABLE + "? chance red")
    assert question.judge((typed,)).right is right


def test_a_chance_may_be_rounded():
    question = questions("chances")[2]
    typed = ("43%", "43,3 %", "0.433", str(float(Fraction(211, 487))), "44%", "43.4%")
    assert [question.judge((text,)).right for text in typed] == [True] * 4 + [False] * 2


def test_a_count_is_read_as_people_type_it():
    typed = ("6", " 6 ", "6.", "6 st", "6 cards!", "６", "1,006", "1 006", "6.5", "six", "2*3")
    assert [read_count(text) for text in typed] == [6] * 6 + [1006] * 2 + [None] * 3


def test_a_teacher_may_write_in_swedish_with_any_spacing():
    text = "spelare: Ada, Bo, Cy\r\nBo saknar repet\r\n  ?Bo har repet\r\n?\tVarför\tBo saknar rope"
    assert [question.solve() for question in questions_in(text)] == [("lacks",), ("1",)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("? ", "."),
        ("? Bo has rope, red", "one card"),
        ("? Bo has spanner2000", "spanner2000"),
        ("? solve red", "one word"),
        ("? why red", "prove"),
        ("? likelier red, red", "two different"),
        ("? habit red", "must follow"),
        ("? best red, rope", "."),
        ("? luck 21 of 20", "wins"),
        ("? step Zed has red: because", "Zed"),
    ],
)
def test_a_teachers_slip_is_told_with_its_line(line, cause):
    with pytest.raises(NotesError, match=cause) as caught:
        exercise(TABLE + "? red\n---\n" + TABLE + line)
    assert caught.value.line == 9


def test_errors_come_in_the_lessons_language():
    said = {}
    for lang in LANGUAGES:
        with pytest.raises(CluedoseError) as caught:
            exercise(TABLE, lang)
        said[lang] = str(caught.value)
    assert "ask nothing" in said["en"] and "frågar ingenting" in said["sv"]
    with pytest.raises(CluedoseError, match="strawberry"):
        case("raspberry")


def test_past_the_work_limit_the_steps_are_left_out_and_the_answers_stand(monkeypatch):
    monkeypatch.setattr(WorkLimit.__init__, "__defaults__", (0,))
    notes = "players: Uma, Vic\nme: Uma\nhand: plum, blue, green, black, white, dagger, hall, "
    notes += "study, lounge\nVic has kitchen\nUma suggests red, rope, library; nobody shows\n"
    solve, why = questions_in(notes + "? solve\n? why rope")
    reply = solve.judge(("red", "rope", "library"))
    assert reply.right
    assert {fact.card for step in reply.proof for fact in step.facts} == {"red", "rope", "library"}
    assert why.solve() == ("1", "3")
    screen = explore(notes)
    user.click(user.controls(screen, "cd-switches")[0])
    tap_box(screen, "red", "envelope")
    told = [step.say("en") for step in reply.proof] + [solve.hints(())[-1].words.say("en")]
    assert all("The steps are left out" in words for words in [*told, user.words(screen)])


@pytest.mark.parametrize("call", [exercise, explore, statements, partial(check, "solve", len)])
@pytest.mark.parametrize("notes", [Game(["Ada", "Bo"]).view("Ada"), ["? rope"], case])
def test_notes_that_are_not_text_are_named_for_what_they_are(call, notes):
    with pytest.raises(CluedoseError, match=f"must be text.*{type(notes).__name__}"):
        call(notes)
