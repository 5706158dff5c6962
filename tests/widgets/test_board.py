import json
import random

import pytest

from cluedose import Game
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.maps import manor
from cluedose.pictures.manor.plan import places
from cluedose.widgets.board import BoardWidget, place_name
from cluedose.words import LANGUAGES


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_place_has_a_name_of_its_own(lang):
    stops = set(places(manor())) - manor().stairs
    names = {place_name(manor(), STANDARD, place).say(lang) for place in stops}
    assert len(names) == len(stops)
    assert not [name for name in names if "column" in name or "kolumn" in name]


def test_a_square_is_named_by_the_nearest_room():
    assert str(place_name(manor(), STANDARD, "dining room")) == "Dining room"
    assert "1 step from the kitchen" in str(place_name(manor(), STANDARD, (11, 14)))


def test_the_house_is_sent_again_only_when_it_changes():
    game, widget, sent = Game(["Ada", "Bo"], seed=1), BoardWidget(print), []
    widget.observe(sent.append, "house")
    for lang in ("en", "en", "en", "sv", "sv"):
        widget.show(game.view(game.to_act), lang)
        game.play(game.view(game.to_act).legal_actions[0])
    assert len(sent) == 2


def test_only_real_places_are_passed_on():
    picked = []
    widget = BoardWidget(picked.append)
    widget.show(Game(["Ada", "Bo"], seed=1).view("Ada"), "en")
    for message in ("hall", "4,5", "7,7", "99,99", "attic", None, [4, 5], {}):
        widget._handle_custom_msg(message, [])
    assert picked == ["hall", (4, 5), (7, 7)]


def test_the_board_follows_a_game_and_shows_every_seat_the_same():
    game, chance, widget = Game(["Ada", "Bo", "Cy"], seed=2), random.Random(2), BoardWidget(print)
    dimmed = set()
    while not game.over:
        view = game.view(game.to_act)
        scenes = set()
        for player in view.players:
            widget.show(game.view(player), "en")
            scenes.add(json.dumps(widget.scene))
        assert len(scenes) == 1
        pieces = widget.scene["pieces"]
        assert [piece for piece in pieces if pieces[piece]["turn"]] == [view.pawns[view.on_turn]]
        dimmed = {piece for piece in pieces if pieces[piece]["out"]}
        assert dimmed == {view.pawns[player] for player in view.out}
        careful = [action for action in view.legal_actions if action.kind != "accuse"]
        game.play(chance.choice(careful if view.turn % 10 else view.legal_actions))
    assert dimmed
