import json
import random
from contextlib import suppress
from itertools import repeat

import numpy as np
import pytest

import cluedose
from cluedose import CluedoseError, Game
from cluedose.engine.rules.actions import Roll
from cluedose.engine.rules.game import replay
from cluedose.engine.rules.saves import seal, unseal
from tests.engine.rules.games import DEAL, NAMES, now, played_out, random_action, stroll
from tests.engine.rules.test_saves import ODD, spoil

THREE = NAMES[:3]


def finished(game):
    return played_out(game, [cluedose.bot("notepad")] * len(game.players))


def rolled(game):
    return [event.pips for event in game.view(None).events if event.kind == "rolled"]


@pytest.mark.parametrize("options", [{}, {"short": True}, {"equal_hands": True}], ids=str)
@pytest.mark.parametrize("players", [2, 4])
def test_the_deal_of_a_finished_game_plays_it_again(players, options):
    first = finished(Game(NAMES[:players], 1, **options))
    again = finished(Game(NAMES[:players], 1, deal=first.reveal(), **options))
    assert again.save() == first.save()
    other = finished(Game(NAMES[:players], 2, deal=first.reveal(), **options))
    assert other.reveal() == first.reveal()


def test_a_deal_may_come_in_any_order_and_is_copied():
    given = {holder: list(reversed(cards)) for holder, cards in reversed(DEAL.items())}
    given["Bo"] = set(given["Bo"])
    game = Game(THREE, deal=given)
    given["Ada"].clear()
    assert list(finished(game).reveal().items()) == list(DEAL.items())


def test_any_seat_may_hold_the_extra_card():
    deal = finished(Game(["Bo", "Ada", "Cy", "Di"], 1)).reveal()
    game = Game.load(Game(["Cy", "Di", "Bo", "Ada"], deal=deal).save())
    assert list(now(game).hand_sizes.values()) == [4, 4, 5, 5]
    assert json.loads(game.save())["version"] == 3
    assert cluedose.deduce(now(game).notes()).probability(deal["envelope"][0]) > 0


def test_pieces_stand_where_they_are_put_and_the_rest_where_they_would():
    usual = Game(THREE, 1).view(None).places
    given = {"plum": "hall", "white": [5, np.int64(8)], "red": usual["white"], "rope": "study"}
    places = Game.load(Game(THREE, 1, places=given).save()).view(None).places
    assert places == {**usual, **given, "white": (5, 8)}
    assert Game(THREE, 2, places=places).view(None).places == places


def test_a_pawn_that_is_put_in_a_room_has_not_arrived_there():
    view = now(Game(THREE, places={"plum": "library"}, rolls=[]))
    assert {action.kind for action in view.legal_actions} == {"roll", "passage", "accuse"}


@pytest.mark.parametrize("rolls", [[], [6, 2], np.array([1, 1, 5, 3])], ids=str)
def test_the_first_player_begins_and_the_seed_gives_the_rolls_after_those_given(rolls):
    def six_turns(seed):
        game = Game(THREE, seed, rolls=rolls)
        assert [(event.kind, event.player) for event in now(game).events] == [("began", "Ada")]
        for _ in range(6):
            game = stroll(Game.load(game.save()))
        return rolled(game)

    games = [six_turns(seed) for seed in (1, 1, 2)]
    assert all(game[: len(rolls)] == list(rolls) for game in games)
    assert games[0] == games[1] != games[2]


def test_a_staged_game_is_replayed_from_its_own_start():
    game = finished(Game(THREE, 1, deal=DEAL, places={"plum": "hall"}, rolls=[3, 4]))
    views = [copy.view("Ada") for copy, _ in replay(Game.load(game.save()))]
    assert (views[0].room, views[-1]) == ("hall", game.view("Ada"))


def test_the_rolls_to_come_are_in_no_view_and_not_in_the_open_part_of_a_save():
    one, other = (Game(THREE, 1, rolls=[3, pips]) for pips in (1, 6))
    for game in (one, other):
        game.play(Roll())
    assert all(one.view(seat) == other.view(seat) for seat in (*THREE, None))
    first, second = json.loads(one.save()), json.loads(other.save())
    assert [key for key in first if first[key] != second[key]] == ["sealed"]


ADA, BO, CY = (DEAL[player] for player in THREE)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"deal": list(DEAL.values())}, "as a dict"),
        ({"deal": {}}, "no cards for “Ada”"),
        ({"deal": {"Ada": ADA, "Bo": BO, "Cy": CY}}, "no cards for “envelope”"),
        ({"deal": DEAL | {"ada": ()}}, "“ada”, who is not at the table"),
        ({"deal": DEAL | {"Bo": "red"}}, "cards of “Bo” as a list"),
        ({"deal": DEAL | {"Bo": (*BO[1:], "purple")}}, "no card called “purple”"),
        ({"deal": DEAL | {"Bo": (*BO[1:], "plum")}}, "“plum” is in the deal more than once"),
        ({"deal": DEAL | {"Bo": (*BO[1:], "green")}}, "“green” is in the deal more than once"),
        ({"deal": DEAL | {"Bo": BO[1:]}}, "gives them 17. Nobody has: red"),
        ({"deal": DEAL | {"Bo": BO[1:], "Cy": (*CY, "red")}}, "gives them 6, 5 and 7"),
        ({"deal": DEAL | {"envelope": ("white", "rope")}}, "one suspect, one weapon and one room"),
        ({"deal": DEAL, "short": True}, "no card called “ballroom”"),
        ({"places": ["hall"]}, "as a dict"),
        ({"places": {"Ada": "hall"}}, "no piece called “Ada”"),
        ({"places": {"red": "attic"}}, "“attic” is not a place"),
        ({"places": {"red": "hall"}, "short": True}, "“hall” is not a place"),
        ({"places": {"red": (5.5, 8)}}, "is not a place"),
        ({"places": {"red": (0, 0)}}, "Write “library” instead"),
        ({"places": {"red": (7, 8)}}, "part of the stairs"),
        ({"places": {"red": (-1, 99)}}, "outside the house"),
        ({"places": {"rope": (5, 8)}}, "only be in a room"),
        ({"places": {"red": (5, 8), "blue": (5, 8)}}, "blue and red would both stand"),
        ({"places": {"red": (5, 4)}}, "plum and red would both stand"),
        ({"rolls": 6}, "as a list"),
        ({"rolls": "62"}, "as a list"),
        ({"rolls": {6, 2}}, "as a list"),
        ({"rolls": [6, 7]}, "cannot show 7"),
        ({"rolls": [0]}, "cannot show 0"),
        ({"rolls": [True]}, "cannot show True"),
        ({"rolls": ["6"]}, "cannot show '6'"),
        ({"rolls": repeat(6)}, "at most 10,000"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_a_position_that_cannot_be_is_refused_with_the_cause(options, words):
    with pytest.raises(CluedoseError, match=words) as refused:
        Game(THREE, **options)
    assert refused.value.say("sv") != refused.value.say("en")


def test_odd_input_is_either_refused_or_a_game_that_saves():
    accepted = 0
    for odd in ODD:
        tries = [{name: odd} for name in ("deal", "places", "rolls")]
        tries += [{"deal": DEAL | {"Bo": odd}}, {"places": {"red": odd}}, {"rolls": [odd]}]
        for options in tries:
            game = None
            with suppress(CluedoseError):
                game = Game(THREE, **options)
            if game:
                accepted += 1
                assert now(Game.load(game.save())) == now(game)
    assert 0 < accepted < len(ODD)


def test_a_spoiled_save_of_a_staged_game_is_either_refused_or_works():
    text = stroll(Game(THREE, 1, short=True, places={"red": (3, 6)}, rolls=[2, 3])).save()
    dice, loaded = random.Random(1), 0
    for _ in range(400):
        save = json.loads(text)
        save["sealed"] = secrets = unseal(save["sealed"])
        spoil(dice.choice([save["seats"], secrets, secrets["staged"]]), dice)
        game = None
        with suppress(CluedoseError):
            game = Game.load(json.dumps(save | {"sealed": seal(secrets)}))
        if game:
            loaded += 1
            game.play(random_action(now(game), dice, rashness=0))
            assert now(Game.load(game.save())) == now(game)
    assert 10 < loaded < 300
