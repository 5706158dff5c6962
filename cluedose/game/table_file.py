"""The file of a table. Its game has a file of its own, like any other game."""

import json
import re
from collections.abc import Mapping
from typing import Any

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.cards import THEMES
from cluedose.errors import CluedoseError
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.settings import MOST_HELP

FORMAT, VERSION = "cluedose-table", 1
OPTIONS = ("short", "equal_hands", "coach", "auto_show")


def write(host: str, lobby: Lobby, devices: Mapping[str, str], game: str | None) -> str:
    seats = [
        {
            "name": player.name,
            "pawn": player.pawn,
            "bot": player.bot,
            "device": devices.get(player.name),
            "most_help": player.most_help,
        }
        for player in lobby.players
    ]
    options = {option: getattr(lobby, option) for option in ("theme", *OPTIONS)}
    table = {"host": host, "options": options, "seats": seats, "game": game}
    return json.dumps({"format": FORMAT, "version": VERSION} | table, ensure_ascii=False, indent=1)


def read(data: bytes) -> tuple[str, Lobby, dict[str, str], str | None]:
    """What `write` was given."""
    try:
        table = json.loads(data)
        if table["format"] == FORMAT and table["version"] > VERSION:
            raise CluedoseError("save.newer", version=table["version"], known=VERSION)
        lobby, seats = Lobby(table["options"]["theme"]), table["seats"]
        for option in OPTIONS:
            setattr(lobby, option, table["options"][option])
        lobby.players = [NewPlayer(s["pawn"], s["bot"], s["name"], s["most_help"]) for s in seats]
        if _fits(table, lobby):
            devices = {seat["name"]: seat["device"] for seat in seats if not seat["bot"]}
            return table["host"], lobby, devices, table["game"]
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise CluedoseError("save.damaged")


def _fits(table: Any, lobby: Lobby) -> bool:
    players = lobby.players
    devices = [seat["device"] for seat in table["seats"] if not seat["bot"]]
    texts = [table["host"], *devices, *(player.name for player in players)]
    return (
        (table["format"], table["version"]) == (FORMAT, VERSION)
        and lobby.theme in THEMES
        and all(type(getattr(lobby, option)) is bool for option in OPTIONS)
        and all(isinstance(words, str) and words for words in texts)
        and len(set(devices)) == len(devices)
        and len({player.name for player in players}) == len(players)
        and len({player.pawn for player in players} & set(lobby.deck.suspects)) == len(players)
        and all(p.bot in (None, *BOT_NAMES) and p.most_help in MOST_HELP for p in players)
        and (table["game"] is None or re.fullmatch(r"[\w-]+", table["game"]) is not None)
    )
