"""Setting up a game: who sits where, with which pawn, and the house options."""

import secrets
from dataclasses import dataclass

from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_PLAYERS
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.settings import Settings
from cluedose.words import say

LONGEST_NAME = 20  # what fits on the screen


@dataclass
class Seat:
    pawn: str
    bot: str | None = None
    name: str = ""


class Lobby:
    def __init__(self, theme: str = STANDARD.theme) -> None:
        self.seats = [Seat("red"), Seat("blue", "beginner"), Seat("green", "beginner")]
        self.theme = theme
        self.equal_hands = False
        self.coach = True

    def add_seat(self) -> None:
        if len(self.seats) < MOST_PLAYERS:
            taken = {seat.pawn for seat in self.seats}
            pawn = next(pawn for pawn in STANDARD.suspects if pawn not in taken)
            self.seats.append(Seat(pawn, self.seats[-1].bot))

    def remove_seat(self, number: int) -> None:
        if len(self.seats) > FEWEST_PLAYERS:
            del self.seats[number : number + 1]

    def choose_pawn(self, number: int, pawn: str) -> None:
        """Whoever had that pawn gets this seat's old one."""
        for other in self.seats:
            if other.pawn == pawn:
                other.pawn = self.seats[number].pawn
        self.seats[number].pawn = pawn

    def code_name(self, number: int, lang: str) -> str:
        """The name of a seat that is left blank."""
        names = say(lang, "lobby.bot_names" if self.seats[number].bot else "lobby.code_names")
        return names.split()[number]

    def names(self, lang: str) -> list[str]:
        typed = (" ".join(seat.name.split()) for seat in self.seats)
        return [name or self.code_name(number, lang) for number, name in enumerate(typed)]

    def deal(self, lang: str, seed: int | None = None) -> Game:
        names = self.names(lang)
        if max(map(len, names)) > LONGEST_NAME:
            raise CluedoseError("table.long_name", most=LONGEST_NAME)
        pawns = [seat.pawn for seat in self.seats]
        game = Game(names, seed, pawns=pawns, equal_hands=self.equal_hands, theme=self.theme)
        bots = {name: seat.bot for name, seat in zip(names, self.seats, strict=True) if seat.bot}
        bot_seed = secrets.token_hex(8) if seed is None else "fixed"
        Settings(bots, bot_seed, self.coach).store(game)
        return game

    def deal_for_newcomers(self, lang: str) -> Game:
        """Deal anew until a person wins the opening roll: a bot's question is a poor welcome."""
        game = self.deal(lang)
        while any(not seat.bot for seat in self.seats) and game.to_act in Settings.of(game).bots:
            game = self.deal(lang)
        return game

    def copy_table(self, game: Game, lang: str) -> None:
        """Offer the same seats and options as this game had."""
        view, settings = game.view(None), Settings.of(game)
        self.seats = [Seat(view.pawns[name], settings.bots.get(name)) for name in view.players]
        for number, name in enumerate(view.players):
            if name != self.code_name(number, lang):
                self.seats[number].name = name
        self.theme, self.coach = view.deck.theme, settings.coach
        self.equal_hands = bool(view.face_up)
