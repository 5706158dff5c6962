"""A seed gives the deal, the dice and the game that it gave in 483c220.

`master` is left out, since it may come to choose differently.
"""

import json
from hashlib import sha256

import pytest

import cluedose
from tests.release.recorded import recorded

SEEDS = recorded("seeds")
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
FIELDS = {
    "opened": ["pips"],
    "rolled": ["pips"],
    "began": ["turn"],
    "moved": ["route"],
    "sneaked": ["room"],
    "suggested": ["cards"],
    "summoned": ["pawn", "room"],
    "showed": ["to", "card"],
    "accused": ["cards", "right"],
    "stayed": [],
    "passed": [],
    "unanswered": [],
    "move": ["to"],
    "suggest": ["suspect", "weapon", "room", "cards"],
    "accuse": ["suspect", "weapon", "room", "cards"],
    "show": ["card"],
    "roll": [],
    "passage": [],
    "end": [],
}


def told(thing):
    """All that is documented of an event or an action."""
    return [thing.kind, *(getattr(thing, field) for field in FIELDS[thing.kind])]


def digest(data):
    return sha256(json.dumps(data).encode()).hexdigest()[:20]


def events_digest(game):
    views = [game.view(player) for player in (None, *game.players)]
    return digest([[[event.player, *told(event)] for event in view.events] for view in views])


def deal_and_dice(players, seed, equal_hands):
    game = cluedose.Game(NAMES[:players], seed, equal_hands=equal_hands)
    start = game.view(None)
    for _ in range(40):
        view = game.view(game.to_act)
        kinds = ("roll", "end", "move", "show", "suggest", "passage")
        options = next(filter(None, map(view.options, kinds)))
        game.play(min(options, key=lambda action: json.dumps(told(action))))
    events = game.view(None).events
    return {
        "hands": [list(game.view(player).hand) for player in game.players],
        "face_up": list(start.face_up),
        "pawns": [start.pawns[player] for player in game.players],
        "places": digest(sorted(start.places.items())),
        "first": start.on_turn,
        "dice": [event.pips for event in events if event.kind in ("opened", "rolled")],
    }


def whole_game(bots, seed):
    game = cluedose.Game(NAMES[: len(bots)], seed)
    seats = {NAMES[seat]: cluedose.bot(name, seed=seat) for seat, name in enumerate(bots)}
    actions = []
    while not game.over:
        action = seats[game.to_act].choose(game.view(game.to_act))
        actions.append(told(action))
        game.play(action)
    return {"winner": game.winner, "events": events_digest(game), "actions": digest(actions)}


@pytest.mark.parametrize(("given", "expected"), SEEDS["deals"])
def test_a_seed_gives_the_same_deal_and_dice(given, expected):
    assert deal_and_dice(**given) == expected


@pytest.mark.parametrize(("given", "expected"), SEEDS["games"])
def test_the_bots_play_the_same_game(given, expected):
    assert whole_game(**given) == expected
