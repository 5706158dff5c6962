"""The house rules, against a plain model of the rules page."""

import json
import random
from collections import Counter
from dataclasses import fields
from pathlib import Path

import pytest

from cluedose import Accuse, CluedoseError, Game, IllegalAction, Roll, Rules, bot
from cluedose.engine.rules.telling import tell_event
from cluedose.words import LANGUAGES, say
from tests.engine.rules.games import NAMES, now, played_out, random_action

SAMPLES = Path(__file__).parents[2] / "samples"
RULES = [rule.name for rule in fields(Rules)]
BOTH = Rules(two_dice=True, accuse_in_room=True)


def walks(board, route, left, blocked):
    """Every walk that goes on from this one by at most so many steps."""
    yield route
    for place in board.neighbours[route[-1]] if left else ():
        if place not in route and place not in blocked:
            yield from walks(board, [*route, place], left - 1, blocked)


def model_moves(view, pips):
    blocked = {place for place in view.places.values() if place not in view.deck.rooms}
    made = list(walks(view.board, [view.place], pips, blocked))[1:]
    longest = max(map(len, made), default=0)
    return {walk[-1] for walk in made if len(walk) == longest or walk[-1] in view.deck.rooms}


@pytest.mark.parametrize("two_dice", [False, True])
@pytest.mark.parametrize("in_room", [False, True])
@pytest.mark.parametrize("short", [False, True])
def test_random_play_agrees_with_the_model(two_dice, in_room, short):
    chance = random.Random(f"{two_dice}{in_room}{short}")
    thrown = [chance.randint(1, 6) for _ in range(2000)]
    rules = Rules(two_dice=two_dice, accuse_in_room=in_room, short=short)
    game, accusations = Game(NAMES[:4], 1, rules=rules, rolls=thrown), 0
    while not game.over:
        view = now(game)
        expected = set()
        if view.phase in ("start", "asked"):
            expected = {trio for trio in view.deck.trios if not in_room or trio[2] == view.place}
        assert {action.cards for action in view.options("accuse")} == expected
        action = random_action(view, chance, rashness=0.04)
        accusations += action.kind == "accuse"
        game.play(action)
        if action.kind == "roll":
            dice = tuple(thrown.pop(0) for _ in range(2 if two_dice else 1))
            assert (now(game).dice, now(game).roll) == (dice, sum(dice))
            assert {move.to for move in now(game).options("move")} == model_moves(view, sum(dice))
    assert accusations and len(thrown) < 1990
    assert Game.load(game.save()).view("Ada") == game.view("Ada")


def test_two_dice_are_fair_and_also_decide_who_begins():
    totals = Counter()
    for seed in range(600):
        view = Game(NAMES[:3], seed, rules=BOTH).view(None)
        opening = view.events[:3]
        totals.update(event.pips for event in opening)
        assert all(len(event.dice) == 2 and sum(event.dice) == event.pips for event in opening)
        assert opening[NAMES.index(view.on_turn)].pips == max(event.pips for event in opening)
    for total in range(2, 13):
        ways = 6 - abs(total - 7)
        assert BOTH.rolls.count(total) == ways
        assert totals[total] / 1800 == pytest.approx(ways / 36, abs=0.025)


def test_the_log_tells_both_dice():
    game = Game(NAMES[:2], rules=BOTH, rolls=[3, 4])
    game.play(Roll())
    assert tell_event(now(game).events[-1], now(game).deck).say() == "Ada rolls 3 + 4 = 7."


@pytest.mark.parametrize("places", [{}, {"plum": "hall"}])
def test_an_accusation_from_elsewhere_is_refused_with_the_reason(places):
    game = Game(NAMES[:2], rules=BOTH, rolls=[], places=places)
    with pytest.raises(IllegalAction, match="stand in the room that you name"):
        game.play(Accuse("red", "rope", "study"))


@pytest.mark.parametrize("name", RULES)
def test_every_rule_has_its_words_is_saved_and_lets_the_bots_finish(name):
    assert all(say(lang, f"lobby.{name}") for lang in LANGUAGES)
    rules = Rules(**{name: True})
    game = played_out(Game(NAMES[:4], 1, rules=rules), [bot("notepad")] * 4)
    assert game.winner and Game.load(game.save()).rules == rules


def test_the_two_rules_that_can_be_given_by_name_add_to_the_others():
    game = Game(NAMES[:2], 1, rules=BOTH, short=True, equal_hands=True)
    assert game.rules == Rules(short=True, equal_hands=True, two_dice=True, accuse_in_room=True)
    with pytest.raises(CluedoseError, match=r"Rules\(two_dice=True\)"):
        Game(NAMES[:2], rules={"two_dice": True})


def test_each_version_of_a_save_has_its_rules():
    def rules(version):
        return Game.load((SAMPLES / f"game-v{version}.json").read_bytes()).rules

    assert (rules(1), rules(2).short, rules(3)) == (Rules(equal_hands=True), True, BOTH)


def test_a_save_with_a_rule_of_a_later_release_asks_for_an_update():
    save = json.loads(Game(NAMES[:2]).save()) | {"rules": ["three_dice"]}
    with pytest.raises(CluedoseError, match=r"“three_dice”\. Update"):
        Game.load(json.dumps(save))
