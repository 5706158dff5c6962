"""What must hold at every step of any game, at every size of table."""

import copy
import gc
import random
from dataclasses import replace
from types import BuiltinFunctionType, FunctionType, ModuleType

import pytest

import cluedose
from cluedose import Game
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.events import Showed
from cluedose.engine.rules.game import replay
from cluedose.engine.rules.setup import Setup
from tests.engine.rules.games import NAMES, now, random_action, random_play

TABLES = pytest.mark.parametrize("players", range(2, 7))


def reachable(root):
    """Every object that can be got at from this one, short of going through the program's code."""
    found, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        code = isinstance(thing, type | ModuleType | FunctionType | BuiltinFunctionType)
        if id(thing) not in found and not code:
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return found.values()


def views(game):
    return [game.view(player) for player in (*game.players, None)]


@TABLES
@pytest.mark.parametrize("seed", range(4))
def test_cards_are_conserved_one_player_decides_and_the_game_ends(players, seed):
    hands = set()
    for game in random_play(players, seed, equal_hands=seed == 0):
        *seats, onlooker = views(game)
        hands.add(tuple(seat.hand for seat in seats))
        deciding = [view.player for view in (*seats, onlooker) if view.legal_actions]
        assert deciding == ([] if game.over else [game.to_act])
        assert onlooker.phase in ("show", "over") or game.to_act not in onlooker.out
        squares = [place for place in onlooker.places.values() if place not in STANDARD.rooms]
        assert len(squares) == len(set(squares) & onlooker.board.corridors)
    dealt = game.reveal()
    assert hands == {tuple(dealt[player] for player in game.players)}
    assert sorted(sum(dealt.values(), onlooker.face_up)) == sorted(STANDARD.cards)
    assert game.winner or onlooker.out == set(game.players)


@TABLES
def test_the_true_deal_always_fits_a_seats_notes(players):
    *_, game = random_play(players, seed=players, equal_hands=players == 5)
    known = cluedose.deduce(game.view("Bo").notes())
    assert all(known.count(card, holder) for holder, hand in game.reveal().items() for card in hand)


@TABLES
def test_no_secret_can_be_reached_from_a_view(players):
    for step, game in enumerate(random_play(players, seed=players)):
        if step % 20 and not game.over:
            continue
        setup = game._setup
        for view in views(game):
            view.notes()
            secrets = [hand for holder, hand in setup.dealt.items() if holder != view.player]
            forbidden = set(map(id, (*secrets, setup.dealt, setup.dice_seed, game._rolls)))
            for thing in reachable(view):
                assert id(thing) not in forbidden
                assert not isinstance(thing, Game | Setup | Chance)
                if isinstance(thing, Showed) and thing.card:
                    assert view.player in (thing.player, thing.to)


def test_the_search_for_secrets_would_find_one():
    game = Game(NAMES[:2], 1)
    leaky = replace(now(game), places={"rope": game.view})
    assert any(isinstance(thing, Setup) for thing in reachable(leaky))


@TABLES
def test_a_view_is_the_same_in_any_other_deal_that_fits_what_the_seat_has_seen(players):
    """So nothing in it, not even the order of something, depends on a secret."""
    *_, game = random_play(players, seed=10 + players)
    other = cluedose.deduce(game.view("Ada").notes()).sample(1)
    assert other != game.reveal()
    twin = Game.__new__(Game)
    twin._begin(replace(game._setup, dealt=other))
    for original, action in replay(game):
        assert twin.view("Ada") == original.view("Ada")
        if action:
            unseen = action.kind == "show" and "Ada" not in (twin.to_act, now(twin).on_turn)
            twin.play(now(twin).legal_actions[0] if unseen else action)


def test_printing_a_game_or_a_view_gives_no_card_away():
    game = Game(NAMES[:3], 1)
    printed = repr(game) + str(game) + repr(game.view("Ada"))
    assert not [card for card in STANDARD.cards if card in printed]


def test_a_view_cannot_be_used_to_change_the_game_or_the_board():
    view = now(Game(NAMES[:3], 1))
    board = view.board
    for table in (view.places, view.pawns, board.passages, board.neighbours, view.deck.kinds):
        with pytest.raises(TypeError):
            table["plum"] = "hall"
    with pytest.raises(AttributeError):
        view.hand = ()


def test_a_game_and_a_view_can_be_copied():
    game = Game(NAMES[:3], 1)
    assert now(copy.deepcopy(game)) == copy.deepcopy(now(game)) == now(game)


@TABLES
def test_a_loaded_game_is_the_same_and_goes_on_the_same(players):
    options = {"equal_hands": True, "theme": "cake", "pawns": STANDARD.suspects[-players:]}
    game, dice = Game(NAMES[:players], 5, **options), random.Random(players)
    game.extras["marks"] = {"Ada": ["å", 1]}
    while not game.over:
        loaded = Game.load(game.save())
        assert (loaded.save(), loaded.extras) == (game.save(), game.extras)
        for _ in range(11):
            assert views(loaded) == views(game)
            if not game.over:
                action = random_action(now(game), dice, rashness=0.15)
                game.play(action)
                loaded.play(action)
    assert Game.load(game.save()).reveal() == game.reveal()


def test_a_seed_decides_the_game_and_no_seed_gives_a_new_one():
    assert Game(NAMES, 7).save() == Game(NAMES, 7).save() != Game(NAMES, 8).save()
    assert Game(NAMES).save() != Game(NAMES).save()
