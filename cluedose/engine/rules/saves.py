"""The save format: JSON, with all that is secret sealed so that a glance gives nothing away."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from hashlib import sha256, shake_256
from typing import Any, NamedTuple, get_args

from cluedose.engine.rules.actions import Action
from cluedose.engine.rules.cards import ENVELOPE, game_deck
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.maps import read_map
from cluedose.engine.rules.setup import Setup
from cluedose.engine.rules.staging import staged_places, staged_rolls
from cluedose.errors import CluedoseError
from cluedose.store.formats import LARGEST_FILE, Format, Json, Unreadable, require, structure

_ACTIONS = {action.kind: action for action in get_args(Action)}


@dataclass
class SavedSeat:
    name: str
    pawn: str


@dataclass
class GameFile:
    seats: list[SavedSeat]
    theme: str
    rules: list[str]  # the names of the house rules that are on
    board: list[str]
    sealed: str  # the Secrets


@dataclass(repr=False)
class Staged:
    places: dict[str, Any] = field(default_factory=dict)
    rolls: list[int] | None = None


@dataclass(repr=False)
class Secrets:
    deal: dict[str, tuple[str, ...]]
    dice: str
    tokens: dict[str, str]
    rolls: list[int]
    actions: list[list[Any]]
    extras: dict[str, Any]
    staged: Staged = field(default_factory=Staged)  # Version 1 has none.


def _from_version_1(old: Json) -> Json:
    """Version 1 has no short game, and its `equal_hands` is whatever the game was given."""
    options = old["options"] | {"short": False, "equal_hands": bool(old["options"]["equal_hands"])}
    return old | {"options": options}


def options_as_rules(old: Json) -> Json:
    """Turn the `options` of a game of version 2, or of a table of version 1, into fields."""
    fields: Json = old | old["options"]
    del fields["options"]
    switches = {name: structure(fields.pop(name), bool) for name in ("short", "equal_hands")}
    return fields | {"rules": Rules(**switches).names()}


_MIGRATIONS = {1: _from_version_1, 2: options_as_rules}
GAME = Format("cluedose-game", GameFile, "save", 3, _MIGRATIONS, indent=1)


@dataclass(frozen=True, repr=False)
class Record:
    setup: Setup
    rolls: list[int]
    actions: list[Action]
    extras: dict[str, Any]


def write(record: Record) -> str:
    setup = record.setup
    if not isinstance(record.extras, dict):
        raise CluedoseError("save.bad_extras")
    secrets = {
        "deal": setup.dealt,
        "dice": setup.dice_seed,
        "tokens": setup.tokens,
        "rolls": record.rolls,
        "actions": [[action.kind, *vars(action).values()] for action in record.actions],
        "extras": record.extras,
        "staged": {"places": setup.places, "rolls": setup.rolls},
    }
    try:
        size = len(json.dumps(secrets, separators=(",", ":")))
    except (TypeError, ValueError, RecursionError):
        raise CluedoseError("save.bad_extras") from None
    seats = [SavedSeat(*seat) for seat in zip(setup.players, setup.pawns, strict=True)]
    board = setup.board.text.split("\n")
    text = GAME.write(GameFile(seats, setup.deck.theme, setup.rules.names(), board, seal(secrets)))
    if max(size, len(text)) > LARGEST_FILE:  # or a save that loads would give way to one that won't
        raise CluedoseError("save.grown_too_large")
    return text


def read(text: str | bytes) -> Record:
    save, secrets = _opened(text)
    rules = Rules.named(save.rules)
    try:
        with GAME.checking():
            setup = _setup(save, rules, secrets)
            require(setup.is_fair() and all(1 <= roll <= 6 for roll in secrets.rolls))
            actions = [_action(*parts) for parts in secrets.actions]
    except Unreadable:
        raise
    except CluedoseError as error:  # The rules say what is wrong with the names or the map.
        raise CluedoseError("save.damaged_because", cause=error.phrase) from None
    return Record(setup, secrets.rolls, actions, secrets.extras)


class Outline(NamedTuple):
    players: tuple[str, ...]
    theme: str
    turn: int
    over: bool


def outline(text: str | bytes) -> Outline:
    """What a list of saves shows. It is counted from the actions, which are not replayed."""
    save, secrets = _opened(text)
    players, deck = tuple(seat.name for seat in save.seats), game_deck(theme=save.theme)
    with GAME.checking():
        accused = [tuple(cards) for kind, *cards in secrets.actions if kind == "accuse"]
        over = secrets.deal[ENVELOPE] in accused or len(accused) == len(players)
    turns_ended = secrets.actions.count(["end"]) + len(accused)
    return Outline(players, deck.theme, turns_ended if over else turns_ended + 1, over)


def _opened(text: str | bytes) -> tuple[GameFile, Secrets]:
    save = GAME.read(text)
    with GAME.checking():
        return save, structure(unseal(save.sealed), Secrets)


def _setup(save: GameFile, rules: Rules, secrets: Secrets) -> Setup:
    deck = game_deck(rules.short, save.theme)
    board = read_map("\n".join(save.board), rules.short)
    return Setup(
        players=tuple(seat.name for seat in save.seats),
        pawns=tuple(seat.pawn for seat in save.seats),
        rules=rules,
        deck=deck,
        board=board,
        dealt=secrets.deal,
        dice_seed=secrets.dice,
        tokens=secrets.tokens,
        places=staged_places(secrets.staged.places, deck, board),
        rolls=None if secrets.staged.rolls is None else staged_rolls(secrets.staged.rolls),
    )


def _action(kind: str, *values: Any) -> Any:
    return _ACTIONS[kind](*(tuple(value) if isinstance(value, list) else value for value in values))


def seal(secrets: object) -> str:
    """Scrambled against prying eyes, not against a programmer: the key is the checksum."""
    packed = zlib.compress(json.dumps(secrets, separators=(",", ":")).encode())
    checksum = sha256(packed).digest()[:8]
    return b64encode(checksum + _scrambled(packed, checksum)).decode()


def unseal(sealed: str) -> Any:
    raw = b64decode(sealed)
    checksum, packed = raw[:8], _scrambled(raw[8:], raw[:8])
    if sha256(packed).digest()[:8] != checksum:
        raise ValueError("the seal is broken")
    return json.loads(zlib.decompressobj().decompress(packed, LARGEST_FILE))


def _scrambled(data: bytes, key: bytes) -> bytes:
    noise = shake_256(key).digest(len(data))
    return bytes(byte ^ mask for byte, mask in zip(data, noise, strict=True))
