"""The save format: JSON, with all that is secret sealed so that a glance gives nothing away."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from hashlib import sha256, shake_256
from typing import Any, NamedTuple, get_args

from cluedose.engine.rules.actions import Action
from cluedose.engine.rules.cards import ENVELOPE, game_deck
from cluedose.engine.rules.maps import read_map
from cluedose.engine.rules.setup import Setup
from cluedose.engine.rules.staging import staged_places, staged_rolls
from cluedose.errors import CluedoseError

FORMAT, VERSION = "cluedose-game", 2
LARGEST_SAVE = 1_000_000  # characters, sealed or unsealed: some 50,000 actions

_ACTIONS = {action.kind: action for action in get_args(Action)}
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error)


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
    }
    # An ordinary game stays in version 1, which every release reads.
    version, options = 1, {"equal_hands": setup.equal_hands, "theme": setup.deck.theme}
    if not setup.is_ordinary():
        version, options["short"] = VERSION, setup.deck.short
        secrets["staged"] = {"places": setup.places, "rolls": setup.rolls}
    try:
        size = len(json.dumps(secrets, separators=(",", ":")))
    except (TypeError, ValueError, RecursionError):
        raise CluedoseError("save.bad_extras") from None
    seats = zip(setup.players, setup.pawns, strict=True)
    save = {
        "format": FORMAT,
        "version": version,
        "seats": [{"name": name, "pawn": pawn} for name, pawn in seats],
        "options": options,
        "board": setup.board.text.split("\n"),
        "sealed": seal(secrets),
    }
    text = json.dumps(save, indent=1) + "\n"
    if max(size, len(text)) > LARGEST_SAVE:  # or a save that loads would give way to one that won't
        raise CluedoseError("save.grown_too_large")
    return text


def read(text: str | bytes) -> Record:
    save = _opened(text)
    try:
        secrets = unseal(save["sealed"])
        players = tuple(seat["name"] for seat in save["seats"])
        short = save["version"] > 1 and save["options"]["short"] is True
        setup = Setup(
            players=players,
            pawns=tuple(seat["pawn"] for seat in save["seats"]),
            equal_hands=bool(save["options"]["equal_hands"]),
            deck=game_deck(short, save["options"]["theme"]),
            board=read_map("\n".join(save["board"]), short),
            dealt={holder: tuple(cards) for holder, cards in secrets["deal"].items()},
            dice_seed=str(secrets["dice"]),
            tokens=dict(secrets["tokens"]),
        )
        if save["version"] > 1:
            setup = _staged(setup, **secrets["staged"])
        actions = [_action(*parts) for parts in secrets["actions"]]
        record = Record(setup, list(secrets["rolls"]), actions, dict(secrets["extras"]))
        fair_dice = all(type(roll) is int and 1 <= roll <= 6 for roll in record.rolls)
        if setup.is_fair() and fair_dice:
            return record
    except CluedoseError as error:
        raise CluedoseError("save.damaged_because", cause=error.phrase) from None
    except _DAMAGE:
        pass
    raise CluedoseError("save.damaged")


class Outline(NamedTuple):
    players: tuple[str, ...]
    theme: str
    turn: int
    over: bool


def outline(text: str | bytes) -> Outline:
    """What a list of saves shows. It is counted from the actions, which are not replayed."""
    save = _opened(text)
    try:
        secrets, players = unseal(save["sealed"]), tuple(seat["name"] for seat in save["seats"])
        actions, theme = secrets["actions"], game_deck(theme=save["options"]["theme"]).theme
        accused = [cards for kind, *cards in actions if kind == "accuse"]
        over = secrets["deal"][ENVELOPE] in accused or len(accused) == len(players)
        return Outline(players, theme, actions.count(["end"]) + len(accused) + (not over), over)
    except _DAMAGE:
        raise CluedoseError("save.damaged") from None


def _opened(text: str | bytes) -> dict[str, Any]:
    """The JSON of a save that is ours, and of a version that we know."""
    if not isinstance(text, str | bytes):
        raise CluedoseError("save.foreign")
    if len(text) > LARGEST_SAVE:
        raise CluedoseError("save.too_large")
    try:
        save = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise CluedoseError("save.damaged" if FORMAT in repr(text) else "save.foreign") from None
    if not isinstance(save, dict) or save.get("format") != FORMAT:
        raise CluedoseError("save.foreign")
    version = save.get("version")
    if type(version) is not int or version < 1:
        raise CluedoseError("save.damaged")
    if version > VERSION:
        raise CluedoseError("save.newer", version=version, known=VERSION)
    return save


def _staged(setup: Setup, places: object, rolls: object) -> Setup:
    return replace(
        setup,
        places=staged_places(places, setup.deck, setup.board),
        rolls=None if rolls is None else staged_rolls(rolls),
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
    return json.loads(zlib.decompressobj().decompress(packed, LARGEST_SAVE))


def _scrambled(data: bytes, key: bytes) -> bytes:
    noise = shake_256(key).digest(len(data))
    return bytes(byte ^ mask for byte, mask in zip(data, noise, strict=True))
