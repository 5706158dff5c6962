"""The file of a table. Its game has a file of its own, like any other game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.cards import THEMES, game_deck
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.saves import options_as_rules
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.settings import MOST_HELP
from cluedose.store.formats import Format, require


@dataclass
class TableSeat:
    name: str
    pawn: str
    bot: str | None
    device: str | None
    most_help: str


@dataclass
class TableFile:
    host: str
    theme: str
    rules: list[str]  # the names of the house rules that are on
    coach: bool
    auto_show: bool
    seats: list[TableSeat]
    game: str | None  # the name of the game's file

    def check(self) -> None:
        require(self.host and (self.game is None or re.fullmatch(r"[\w-]+", self.game)))
        require(self.theme in THEMES)
        pawns = game_deck(Rules.named(self.rules).short, self.theme).suspects
        for seat in self.seats:
            require(seat.name and seat.pawn in pawns and seat.most_help in MOST_HELP)
            require(seat.bot in BOT_NAMES if seat.bot else seat.device)
        names, taken = [seat.name for seat in self.seats], [seat.pawn for seat in self.seats]
        devices = [seat.device for seat in self.seats if not seat.bot]
        for values in (names, taken, devices):
            require(len(set(values)) == len(values))


TABLE = Format("cluedose-table", TableFile, "together.file", 2, {1: options_as_rules}, indent=1)


def write(host: str, lobby: Lobby, devices: Mapping[str, str], game: str | None) -> str:
    seats = [
        TableSeat(player.name, player.pawn, player.bot, devices.get(player.name), player.most_help)
        for player in lobby.players
    ]
    rules = lobby.rules.names()
    return TABLE.write(
        TableFile(host, lobby.theme, rules, lobby.coach, lobby.auto_show, seats, game)
    )


def read(data: bytes) -> tuple[str, Lobby, dict[str, str], str | None]:
    """Return what `write` was given."""
    table = TABLE.read(data)
    with TABLE.checking():
        table.check()
    lobby = Lobby(table.theme)
    lobby.rules, lobby.coach, lobby.auto_show = (
        Rules.named(table.rules),
        table.coach,
        table.auto_show,
    )
    lobby.players = [NewPlayer(s.pawn, s.bot, s.name, s.most_help) for s in table.seats]
    devices = {seat.name: str(seat.device) for seat in table.seats if not seat.bot}
    return table.host, lobby, devices, table.game
