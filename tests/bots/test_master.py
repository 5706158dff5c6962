from collections import Counter
from math import prod

import pytest

from cluedose import Game, bot
from cluedose.bots import master
from cluedose.bots.hunches import SLIPS, TRUST, Hunches
from cluedose.bots.master import Master
from cluedose.bots.simple import Logician, knowledge_of
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Hand, Notes, Suggestion
from cluedose.engine.rules.actions import Accuse, End, Move, Passage, Roll, Suggest
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD
from cluedose.engine.rules.game import replay
from cluedose.engine.rules.view import notes_of
from tests.bots.pest import Pest
from tests.bots.test_bots import only_the_room_is_known, round_to_ada
from tests.engine.deduction.sat import every_deal
from tests.engine.rules.games import (
    DEAL,
    NAMES,
    SOLUTION,
    arrive,
    ask,
    now,
    play,
    played_out,
    put,
    staged,
)


def in_envelope(notes, card):
    """The chance by the master's hunches, and by plain counting."""
    known = Knowledge(notes)
    deals = Hunches(known).deals(4000)
    seats = deals[:, notes.deck.cards.index(card)]
    return (seats == notes.holders.index(ENVELOPE)).mean(), float(known.probability(card))


def table_of_three(*questions):
    return Notes(STANDARD, NAMES[:3], (6, 6, 6), "Ada").plus(Hand(DEAL["Ada"]), *questions)


def test_the_hunches_are_bayes_rule_over_every_deal():
    cards = ("red", "rope", "hall")
    notes = Notes(SMALL, NAMES[:3], (2, 2, 2), "Ada").plus(
        Hand(("blue", "kitchen")), Suggestion("Bo", cards, "Cy")
    )
    weights = Counter()
    for deal in every_deal(notes):
        fit = prod(
            slip + (1 - slip) * (card not in deal["Bo"]) * 3 / len(set(kind) - set(deal["Bo"]))
            for card, kind, slip in zip(cards, SMALL.kinds.values(), SLIPS, strict=True)
        )
        weights[deal[ENVELOPE]] += TRUST * fit + 1 - TRUST
    trio, chance = Hunches(Knowledge(notes)).likeliest()
    assert weights[trio] == pytest.approx(max(weights.values()))
    assert chance == pytest.approx(weights[trio] / weights.total())


def test_a_card_that_both_rivals_keep_asking_about_is_probably_in_the_envelope():
    notes = table_of_three(
        Suggestion("Bo", ("black", "rope", "hall"), "Cy"),
        Suggestion("Bo", ("white", "rope", "lounge"), "Cy"),
        Suggestion("Cy", ("plum", "rope", "study"), "Ada", "plum"),
    )
    hunch, counted = in_envelope(notes, "rope")
    assert counted < 0.3 and hunch > 0.6


def test_a_rival_who_names_a_card_they_have_shown_me_is_no_longer_believed():
    question = Suggestion("Bo", ("plum", "rope", "kitchen"), "Ada", "plum")
    seen = Suggestion("Ada", ("red", "dagger", "kitchen"), "Bo", "red")
    bluff = Suggestion("Bo", ("red", "dagger", "ballroom"), "Ada", "dagger")
    hunch, counted = in_envelope(table_of_three(seen, question), "rope")
    assert hunch > counted + 0.1
    hunch, counted = in_envelope(table_of_three(seen, bluff, bluff, question), "rope")
    assert hunch == pytest.approx(counted, abs=0.03)


def test_it_names_cards_that_nobody_can_show_to_single_out_the_room():
    game = round_to_ada(ask(staged([1] * 9), "white", "rope", "kitchen"))
    question = Master().choose(now(arrive(game, "hall")))
    assert {question.suspect, question.weapon} <= {*DEAL["Ada"], *SOLUTION}


def test_it_goes_where_there_is_something_to_learn():
    game = round_to_ada(ask(staged([1, 1, 1, 4]), "white", "rope", "kitchen"))
    put(game, plum=(1, 2))
    assert Master().choose(now(play(game, Roll()))) == Move("dining room")


def test_it_takes_a_passage_rather_than_risk_a_turn_without_a_question():
    assert Master().choose(now(only_the_room_is_known())) == Passage()


def test_it_asks_where_it_was_summoned_if_that_is_worth_it():
    game = play(ask(staged(opening=(1, 1, 6)), "plum", "wrench", "hall", "plum"), End())
    assert isinstance(Master().choose(now(game)), Suggest)


def test_it_accuses_when_certain_and_not_on_a_wild_guess():
    assert Master().choose(now(ask(staged(), *SOLUTION))) == Accuse(*SOLUTION)
    assert Master().choose(now(ask(staged(), "white", "rope", "kitchen"))) == End()


def test_it_beats_three_logicians_often_and_sometimes_without_proof():
    wins = guesses = 0
    for seed in range(40):
        game = played_out(Game(NAMES[:4], seed), [Master(), *[Logician(seed)] * 3])
        if game.winner == "Ada":
            wins += 1
            before = notes_of(game.view("Ada"))
            before = before.only(line.number for line in before.lines[:-1])
            guesses += len(Knowledge(before).envelopes()) > 1
    assert wins >= 17  # chance gives 10, and 17 or more once in a hundred times
    assert guesses > 0


@pytest.mark.parametrize("players", range(2, 7))
def test_a_table_of_masters_finishes_its_game(players):
    game = Game(NAMES[:players], players, equal_hands=players == 5)
    assert played_out(game, [Master()] * players).view(None).turn < 15 * players


def test_it_guesses_in_the_end_if_it_is_kept_from_the_last_room():
    game, bots = Game(NAMES[:2], 23), {"Ada": Master(), "Bo": Pest(23)}
    while not isinstance(action := bots[game.to_act].choose(now(game)), Accuse):
        game.play(action)
        assert now(game).turn <= 2 * master.MOST_ROUNDS + 2
    assert now(game).turn > 2 * master.MOST_ROUNDS


def test_its_choice_depends_on_the_view_alone():
    game = played_out(Game(NAMES[:3], 5), [bot("master")] * 3)
    decisions = [(now(position), action) for position, action in replay(game) if action]
    for view, action in decisions[::-3]:
        for cache in (master._hunches, master._adviser, knowledge_of):
            cache.cache_clear()
        assert Master().choose(view) == action
