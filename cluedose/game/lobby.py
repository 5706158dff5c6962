"""Setting up a game: who sits where, with which pawn, and the house options."""

import secrets
from dataclasses import dataclass

from cluedose.engine.rules.cards import STANDARD, Deck, game_deck
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_IN_SHORT_GAME
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.house_rules import Rules
from cluedose.errors import CluedoseError
from cluedose.game.settings import Settings
from cluedose.words import say

LONGEST_NAME = 20  # what fits on the screen


@dataclass
class NewPlayer:
    pawn: str
    bot: str | None = None
    name: str = ""
    most_help: str = "all"  # one of MOST_HELP
    playing_as: str = ""  # the name that this seat has in the game that it was copied from


class Lobby:
    def __init__(self, theme: str = STANDARD.theme) -> None:
        self.players = [
            NewPlayer("red"),
            NewPlayer("blue", "beginner"),
            NewPlayer("green", "beginner"),
        ]
        self.theme = theme
        self.rules = Rules()
        self.coach = True
        self.auto_show = True

    @property
    def deck(self) -> Deck:
        return game_deck(self.rules.short, self.theme)

    @property
    def free_pawns(self) -> list[str]:
        taken = {player.pawn for player in self.players}
        return [pawn for pawn in self.deck.suspects if pawn not in taken]

    def options(self) -> dict[str, bool]:
        """Return the options that make a difference at this table, and whether each is on."""
        options = self.rules.choices(len(self.players)) | {"coach": self.coach}
        if sum(not player.bot for player in self.players) > 1:
            options["auto_show"] = self.auto_show
        return options

    def toggle(self, option: str) -> None:
        if option == "short" and len(self.players) > MOST_IN_SHORT_GAME:
            raise CluedoseError("lobby.too_many_for_short", most=MOST_IN_SHORT_GAME)
        if option == "coach":
            self.coach = not self.coach
        elif option == "auto_show":
            self.auto_show = not self.auto_show
        elif option in self.options():
            self.rules = self.rules.toggled(option)
        for player in self.players:
            if player.pawn not in self.deck.suspects:
                player.pawn = self.free_pawns[0]

    def choose_story(self, theme: str) -> None:
        self.theme = theme

    def add_player(self) -> None:
        if self.free_pawns:
            self.players.append(NewPlayer(self.free_pawns[0], self.players[-1].bot))

    def remove_player(self, number: int) -> None:
        if len(self.players) > FEWEST_PLAYERS and number < len(self.players):
            del self.players[number]

    def choose_pawn(self, number: int, pawn: str) -> None:
        """Whoever had that pawn gets this seat's old one."""
        for other in self.players:
            if other.pawn == pawn:
                other.pawn = self.players[number].pawn
        self.players[number].pawn = pawn

    def code_name(self, number: int, lang: str) -> str:
        """The name of a seat that is left blank."""
        names = say(lang, "lobby.bot_names" if self.players[number].bot else "lobby.code_names")
        return names.split()[number]

    def names(self, lang: str) -> list[str]:
        typed = (" ".join(seat.name.split()) for seat in self.players)
        return [name or self.code_name(number, lang) for number, name in enumerate(typed)]

    def deal(self, lang: str, seed: int | None = None) -> Game:
        names = self.names(lang)
        if max(map(len, names)) > LONGEST_NAME:
            raise CluedoseError("table.long_name", most=LONGEST_NAME)
        pawns = [seat.pawn for seat in self.players]
        game = Game(names, seed, pawns=pawns, rules=self.rules, theme=self.theme)
        bots = {name: seat.bot for name, seat in zip(names, self.players, strict=True) if seat.bot}
        bot_seed = secrets.token_hex(8) if seed is None else "fixed"
        settings = Settings(bots, bot_seed, self.coach, self.options().get("auto_show", False))
        for name, seat in zip(names, self.players, strict=True):
            if not seat.bot and seat.most_help != "all":
                settings.most_help[name] = seat.most_help
        settings.store(game)
        return game

    def deal_again(self, last: Game, lang: str, seed: int | None = None) -> Game:
        """The next game at the same table."""
        self.copy_table(last, lang)
        game = self.deal(lang, seed)
        Settings.carry_over(last, game)
        return game

    def copy_table(self, game: Game, lang: str) -> None:
        """Offer the same seats and options as this game had."""
        view, settings = game.view(None), Settings.of(game)
        self.players = [
            NewPlayer(view.pawns[name], settings.bots.get(name)) for name in view.players
        ]
        for number, name in enumerate(view.players):
            self.players[number].playing_as = name
            self.players[number].most_help = settings.most_help.get(name, "all")
            if name != self.code_name(number, lang):
                self.players[number].name = name
        self.theme, self.coach = view.deck.theme, settings.coach
        self.rules = game.rules
        self.auto_show = settings.auto_show or "auto_show" not in self.options()
