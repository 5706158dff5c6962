"""What the players keep beside a game. It travels in the save's `extras`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.saves import GAME
from cluedose.store.formats import require, structure
from cluedose.words import LANGUAGES

PACES = {"normal": 1.0, "fast": 0.35, "slow": 1.8}  # how much longer than usual a turn takes
HELP = ("none", "certain", "chances")  # what the notepad fills in
MOST_HELP = (*HELP, "all")  # what the host allows; "all" adds the coach
MARKS = ("", "lacks", "has", "maybe")  # in the order that taps go through them


@dataclass
class Settings:
    bots: dict[str, str] = field(default_factory=dict)  # player -> which bot
    bot_seed: str = ""
    coach: bool = True
    auto_show: bool = False  # the program chooses the card that a person shows
    pace: str = "normal"
    help: dict[str, str] = field(default_factory=dict)  # player -> one of HELP
    # player -> card -> holder -> one of MARKS
    marks: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    languages: dict[str, str] = field(default_factory=dict)  # the notebook's -> the one chosen
    most_help: dict[str, str] = field(default_factory=dict)  # player -> one of MOST_HELP
    wins: dict[str, int] = field(default_factory=dict)  # in this table's earlier games
    # player -> holder -> the cards of each note that the holder has one of them
    one_of: dict[str, dict[str, list[list[str]]]] = field(default_factory=dict)
    stand_ins: list[str] = field(default_factory=list)  # people whose seats a bot plays for now

    def allowed_help(self, player: str | None) -> tuple[str, ...]:
        """The levels of the notepad's help that this player may choose among."""
        return HELP[: MOST_HELP.index(self.most_help.get(player or "", "all")) + 1]

    def help_for(self, player: str | None) -> str:
        """Where the host has shared out the help, those who may have some begin with it."""
        uneven = player is not None and set(self.most_help.values()) - {"all"}
        chosen = self.help.get(player or "", "certain" if uneven else "none")
        allowed = self.allowed_help(player)
        return chosen if chosen in allowed else allowed[-1]

    def has_coach(self, player: str | None) -> bool:
        return self.coach and player is not None and self.most_help.get(player, "all") == "all"

    def tally(self, game: Game) -> dict[str, int]:
        """Each player's wins at this table, with this game's unless a bot won it for them."""
        wins = {name: self.wins.get(name, 0) for name in game.players}
        if game.winner and game.winner not in self.stand_ins:
            wins[game.winner] += 1
        return wins

    def renamed(self, names: Mapping[str, str]) -> "Settings":
        """Return the settings with new names for some players, which are given by the old."""

        def by_new_names(values: dict[str, Any]) -> dict[str, Any]:
            return {names.get(name, name): value for name, value in values.items()}

        marks = {}
        for player, sheet in self.marks.items():
            marks[player] = {card: by_new_names(row) for card, row in sheet.items()}
        return replace(
            self,
            bots=by_new_names(self.bots),
            help=by_new_names(self.help),
            marks=by_new_names(marks),
            most_help=by_new_names(self.most_help),
            wins=by_new_names(self.wins),
            one_of=by_new_names({who: by_new_names(own) for who, own in self.one_of.items()}),
            stand_ins=[names.get(name, name) for name in self.stand_ins],
        )

    def give_to_bot(self, player: str, bot: str) -> None:
        """Let a bot have the seat for good, without anything that was the person's."""
        self.bots[player] = bot
        for own in (self.help, self.marks, self.most_help, self.wins, self.one_of):
            own.pop(player, None)
        self.stand_ins = [name for name in self.stand_ins if name != player]

    def store(self, game: Game) -> None:
        game.extras["table"] = asdict(self)

    @classmethod
    def carry_over(cls, last: Game, game: Game) -> None:
        """Give a newly dealt game the tally, the pace and the chosen help of the table's last."""
        before, settings = cls.of(last), cls.of(game)
        settings.wins = {name: n for name, n in before.tally(last).items() if name in game.players}
        settings.help = {name: h for name, h in before.help.items() if name in game.players}
        settings.pace = before.pace
        settings.store(game)

    @classmethod
    def of(cls, game: Game) -> "Settings":
        """A game saved by a program has none, and then every seat is a person's."""
        with GAME.checking():
            settings = structure(game.extras.get("table", {}), cls)
            require(settings._fit(game))
        return settings

    def _fit(self, game: Game) -> bool:
        rows = [row for sheet in self.marks.values() for row in sheet.values()]
        return (
            {*self.bots, *self.help, *self.marks, *self.most_help, *self.wins} <= set(game.players)
            and {*self.one_of, *self.stand_ins} <= set(game.players)
            and set(self.most_help.values()) <= set(MOST_HELP)
            and all(0 <= count < 10**6 for count in self.wins.values())
            and set(self.bots.values()) <= set(BOT_NAMES)
            and set(self.help.values()) <= set(HELP)
            and set(self.languages.values()) <= set(LANGUAGES)
            and all(set(row.values()) <= set(MARKS) for row in rows)
            and self.pace in PACES
        )
