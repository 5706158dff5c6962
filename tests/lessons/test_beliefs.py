"""False beliefs are told from the answers of scripted pupils, who try every deal."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from cluedose.engine.notes.entries import Accusation, Hand, Suggestion
from cluedose.lessons import beliefs, case
from cluedose.lessons.beliefs import BELIEFS, diagnosis_words, fitting
from cluedose.lessons.believers import beliefs_held, first_answer
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions.logic import Claim, Solve
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.results import result_of
from cluedose.lessons.session import ExerciseSession
from cluedose.store.files import Store
from cluedose.training.mastery import mastery_of
from cluedose.words import LANGUAGES

COURSE = [exercise for exercise in grid_exercises() if exercise.lesson > 1]
QUESTIONS = [question for exercise in COURSE for question in exercise.questions()]
ABOUT_CERTAINTY = [b for b in BELIEFS if b not in ("equally_likely", "count_is_chance")]


@cache
def all_deals(kinds, players, sizes):
    def hands(cards, seat):
        if seat == len(players):
            yield {}
            return
        for hand in combinations(cards, sizes[seat]):
            for rest in hands([card for card in cards if card not in hand], seat + 1):
                yield dict.fromkeys(hand, players[seat]) | rest

    return [
        deal | dict.fromkeys(trio, "envelope")
        for trio in product(*kinds)
        for deal in hands([card for kind in kinds for card in kind if card not in trio], 0)
    ]


def reads(belief, notes, entry, place):
    """Whether a pupil with the belief thinks that a deal fits a clue. No engine is asked."""
    holders = [place[card] for card in entry.cards]
    if isinstance(entry, Hand):
        return set(holders) == {notes.me}
    if isinstance(entry, Accusation):
        return set(holders) != {"envelope"}
    assert isinstance(entry, Suggestion)
    seat = notes.players.index(entry.asker)
    asked = [*notes.players[seat + 1 :], *notes.players[:seat]]
    stop = asked.index(entry.shower) if entry.shower else len(asked)
    without = set() if belief == "empty_pass" else set(asked[:stop])
    if belief == "never_asked":
        without |= set(asked[stop + 1 :]) - {notes.me}
    if belief == "no_bluff" or (belief == "nobody_showed" and not entry.shower):
        without |= {entry.asker} - {notes.me}
    if belief == "clears_all" and entry.shower:
        without.add("envelope")
    shown = [place[entry.shown]] if entry.shown else holders
    return not without & set(holders) and entry.shower in (None, *shown)


@cache
def scripted_answer(belief, question):
    """None where the cards are too many, or the pupil finds that no deal fits."""
    notes = question.notes
    if len(notes.deck.cards) > 9 or not isinstance(question, Claim | Solve):
        return None
    deals = all_deals(tuple(notes.deck.kinds.values()), notes.players, notes.sizes)
    for line in notes.lines:
        deals = [place for place in deals if reads(belief, notes, line.entry, place)]
    if not deals:
        return None
    hasty = belief == "guess_is_proof"
    if isinstance(question, Claim):
        found = {place[question.fact.card] == question.fact.holder for place in deals}
        return ("open" if len(found) == 2 and not hasty else "has" if True in found else "lacks",)
    left = {tuple(c for c in notes.deck.cards if place[c] == "envelope") for place in deals}
    return max(left) if len(left) == 1 or hasty else ("open",)


def work_through(folder, answer_to):
    """A pupil's way through lessons 2 to 4, and the beliefs that a teacher is then told of."""
    store = Store(folder)
    for exercise in COURSE:
        session = ExerciseSession(exercise.questions(), store, exercise.source())
        for number, question in enumerate(session.questions):
            if answer := answer_to(question):
                session.go_to(number)
                session.answer(answer)
                session.answer(question.solve())
        session.act(lambda: None)
    return beliefs_held(mastery_of([], (result_of(store, one) for one in COURSE)).answers)


@pytest.mark.parametrize("belief", ABOUT_CERTAINTY)
def test_each_wrong_answer_of_a_scripted_pupil_fits_the_belief_and_no_right_one_does(belief):
    wrong = 0
    for question in [*QUESTIONS, *(questions_in(beliefs.case_to_project(b))[0] for b in BELIEFS)]:
        if answer := scripted_answer(belief, question):
            missed = not question.judge(answer).right
            assert (belief in fitting(question, answer)) == missed, question.prompt
            wrong += missed
    assert wrong >= 2


@pytest.mark.parametrize("belief", ABOUT_CERTAINTY)
def test_a_scripted_pupil_is_counted_for_that_belief_alone(tmp_path, belief):
    def answer_to(question):  # where no deal fits, the pupil goes by the rule of thumb
        usual = next(iter(beliefs.led_to(belief, question)), None) or question.solve()
        return scripted_answer(belief, question) or usual

    assert work_through(tmp_path, answer_to) == [belief]


def test_a_pupil_who_is_right_or_slips_once_holds_no_belief(tmp_path):
    slip = questions_in(case("never asked"))[0]
    assert work_through(tmp_path, lambda q: ("lacks",) if q is slip else q.solve()) == []


def judged(question, answer):
    right = answer == solved(question)
    return first_answer(question, answer, right)


solved = cache(lambda question: question.solve())


def guess(chance, question):
    if question.form == "number":
        return (str(chance.randrange(1, 28)),)
    if question.instead and chance.random() < 0.3:
        return (question.instead.key,)
    return tuple(chance.choice(row).key for row in question.rows)


def test_guessers_are_not_counted_at_any_point_of_the_course():
    chance, counted = random.Random(15), 0
    for _ in range(300):
        answers = [judged(question, guess(chance, question)) for question in QUESTIONS]
        assert any(first.fits for first in answers)
        counted += any(beliefs_held(answers[:end]) for end in range(4, len(answers) + 1, 4))
    assert counted <= 3


@pytest.mark.parametrize("key", ["has", "lacks", "open"])
def test_a_pupil_who_always_presses_the_same_button_is_not_counted(key):
    answers = [judged(q, (key,)) for q in QUESTIONS if q.accepts((key,)) and q.rows]
    assert not any(beliefs_held(answers[:end]) for end in range(len(answers) + 1))


def test_believers_who_slip_now_and_then_are_mostly_found():
    chance, told = random.Random(3), Counter()
    for belief in ABOUT_CERTAINTY * 20:
        answers = []
        for question in QUESTIONS:
            usual = chance.choice(beliefs.led_to(belief, question) or [solved(question)])
            answers.append(
                judged(question, guess(chance, question) if chance.random() < 0.1 else usual)
            )
        held = beliefs_held(answers)
        told.update(found=belief in held, mistaken=bool(set(held) - {belief}))
    assert told["found"] >= 100 and told["mistaken"] <= 3, told


@pytest.mark.parametrize(
    ("name", "number", "answer", "found"),
    [
        ("hunches", 2, "=", ["equally_likely"]),
        ("chances", 0, "14 %", ["equally_likely"]),
        ("a habit", 0, "same", ["count_is_chance"]),
        ("a habit", 0, "lower", []),
        ("chances", 2, "100%", ["nobody_showed", "no_bluff"]),
        ("how many", 1, "2 envelopes", ["clears_all"]),
        ("how many", 1, "many", []),
        ("three proofs", 0, "4", ["never_asked"]),
        ("strawberry", 0, "has", []),
        ("boasts", 0, "better", []),
    ],
)
def test_an_answer_is_unclear_when_no_belief_or_several_fit(name, number, answer, found):
    question = questions_in(case(name))[number]
    assert fitting(question, (answer,)) == found
    assert ("Unclear" in str(diagnosis_words(question, (answer,)))) == (len(found) != 1)


@pytest.mark.parametrize("belief", BELIEFS)
def test_each_belief_has_its_words_and_a_case_in_which_it_misleads(belief):
    (question,) = questions_in(beliefs.case_to_project(belief))
    wrong = beliefs.led_to(belief, question)
    assert wrong and all(question.judge(answer).right is False for answer in wrong)
    for lang in LANGUAGES:
        assert beliefs.question_to_ask(belief).say(lang).endswith("?")
        assert beliefs.belief_words(belief).say(lang)[0].islower()
