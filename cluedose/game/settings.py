"""What the players keep beside a game. It travels in the save's `extras`."""

from dataclasses import asdict, dataclass, field
from typing import Any

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.words import LANGUAGES

PACES = {"normal": 1.0, "fast": 0.2, "slow": 2.0}  # how much longer than usual a bot pauses
HELP = ("none", "certain", "chances")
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

    def store(self, game: Game) -> None:
        game.extras["table"] = asdict(self)

    @classmethod
    def of(cls, game: Game) -> "Settings":
        """A game saved by a program has none, and then every seat is a person's."""
        stored: Any = game.extras.get("table", {})
        try:
            settings = cls(**stored)
            if settings._fit(game):
                return settings
        except (TypeError, AttributeError):
            pass
        raise CluedoseError("save.damaged")

    def _fit(self, game: Game) -> bool:
        rows = [row for sheet in self.marks.values() for row in sheet.values()]
        return (
            {*self.bots, *self.help, *self.marks} <= set(game.players)
            and set(self.bots.values()) <= set(BOT_NAMES)
            and set(self.help.values()) <= set(HELP)
            and set(self.languages.values()) <= set(LANGUAGES)
            and all(set(row.values()) <= set(MARKS) for row in rows)
            and self.pace in PACES
        )
