"""A bot's side of a game. It gets its seat's view and nothing else, and answers with a number."""

import inspect
import random
from collections.abc import Sequence
from dataclasses import fields
from itertools import combinations
from typing import Any

import cloudpickle
import numpy as np

from cluedose.bots.roster import bot
from cluedose.bots.walking import turns_to
from cluedose.engine.deduction.deduce import deduce
from cluedose.engine.rules.actions import Accuse
from cluedose.engine.rules.cards import SHORT, STANDARD
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.events import Event
from cluedose.engine.rules.game import Game, accusations
from cluedose.engine.rules.maps import manor
from cluedose.engine.rules.refusals import refusal
from cluedose.engine.rules.view import View
from cluedose.errors import CluedoseError
from cluedose.pupil_code.calls import Kept
from cluedose.pupil_code.needed_code import CHAMPION
from cluedose.words import LANGUAGES, catalogue

_CHANGING = [field.name for field in fields(View) if field.name not in ("deck", "board")]


def packed_view(view: View, told: int = 0) -> dict[str, Any]:
    """A view without what takes long to send: the house, the accusations and `told` events."""
    packed = {name: getattr(view, name) for name in _CHANGING}
    packed["events"] = view.events[told:]
    if may_accuse := isinstance(view.legal_actions[-1], Accuse):
        rooms = view.rules.rooms_to_accuse(view.deck, view.place)
        packed["legal_actions"] = view.legal_actions[: -len(accusations(view.deck, rooms))]
    return packed | {"may_accuse": may_accuse}


def unpacked_view(packed: dict[str, Any], told: tuple[Event, ...] = ()) -> View:
    parts = dict(packed, events=told + packed["events"])
    rules = parts["rules"]
    deck = SHORT if rules.short else STANDARD
    if parts.pop("may_accuse"):
        place = parts["places"][parts["pawns"][parts["player"]]]
        parts["legal_actions"] += accusations(deck, rules.rooms_to_accuse(deck, place))
    return View(deck=deck, board=manor(rules.short), **parts)


def prepare() -> None:
    """Work out once, in the fork server, what every bot would otherwise work out in each game."""
    for lang in LANGUAGES:
        catalogue(lang)
    seed_chance({}, 0)
    game, player = Game(["Ada", "Bo", "Cy"], "warming up"), bot("logician")
    while name := game.to_act:
        deduce((view := unpacked_view(packed_view(game.view(name)))).notes())
        game.play(player.choose(view))
    for count in range(1, len(STANDARD.rooms) + 1):
        for rooms in combinations(STANDARD.rooms, count):
            turns_to(manor(), frozenset(rooms), view.rules.rolls)


# The rest is called where the bot runs, in this order.


def seed_chance(kept: Kept, seed: int) -> None:
    random.seed(seed)
    np.random.seed(Chance(seed, "numpy").below(2**32))


def find_built_in(kept: Kept, name: str) -> None:
    kept["bot"] = type(bot(name))


def find_packed(kept: Kept, packed: bytes) -> None:
    kept["bot"] = cloudpickle.loads(packed)


def find_in_program(kept: Kept, wanted: str, classes: Sequence[str]) -> None:
    """The bot is the `wanted` one, or Champion, or else the last of the `classes` that is a bot."""
    names = kept["names"]
    if not wanted and CHAMPION in names and not is_bot(names[CHAMPION]):
        raise CluedoseError("tournament.champion_is_no_bot")
    for name in [wanted] if wanted else [CHAMPION, *reversed(classes)]:
        if is_bot(names.get(name)):
            kept["bot"] = names[name]
            return
    raise CluedoseError("arena.no_such_bot" if wanted else "tournament.no_bot", name=wanted)


def make_bot(kept: Kept, seed: int) -> list[str]:
    """Returns the name of its class, and its own name. A class gets the seed if it asks for one."""
    if isinstance(kind := kept["bot"], type):
        kept["bot"] = kind(seed=seed) if "seed" in inspect.signature(kind).parameters else kind()
    kept["events"] = ()
    return [type(kept["bot"]).__name__, name_of(kept["bot"])]


def choose(kept: Kept, packed: dict[str, Any]) -> int:
    """Returns the place of the bot's choice among the legal actions."""
    view = unpacked_view(packed, kept["events"])
    kept["events"] = view.events
    action = kept["bot"].choose(view)
    if action not in view.legal_actions:
        raise refusal(view, action)
    return view.legal_actions.index(action)


def is_bot(thing: object) -> bool:
    return callable(getattr(thing, "choose", None))


def name_of(given: object) -> str:
    name = getattr(given, "name", None)
    kind = given if isinstance(given, type) else type(given)
    return name if isinstance(name, str) and name.strip() else kind.__name__
