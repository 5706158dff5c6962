"""Plays one game between bots and says how it ended, whatever they do."""

import io
import os
import random
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cluedose.engine.rules.actions import Accuse, Action
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.telling import tell_event
from cluedose.engine.rules.view import View
from cluedose.errors import CluedoseError, IllegalAction
from cluedose.matches.entrants import Entrant, Unfit, made
from cluedose.matches.loops import Overdue
from cluedose.words import say

MOST_GAMES = 1_000_000  # game 12 of the match with seed 7 has the seed 7_000_012
MOST_TURNS = 1000
PRINTS_KEPT = 4000  # the last ones of a replay
SEATS = ("Ada", "Bo", "Cy", "Di", "Ed", "Fia")

Report = dict[str, Any]
Alarm = Callable[[int, int, float], AbstractContextManager[None]]  # bot, turn, seconds


@dataclass(frozen=True)
class Orders:
    entrants: tuple[Entrant, ...]
    patience: float  # seconds for one decision
    lang: str
    aloud: bool = False  # also report each event, and what the bots print


class Fixture(NamedTuple):
    """A game to be played. Bots are known by their places among the entrants."""

    seed: int  # of the bots' own chance
    deal: str  # the seed of the cards and the dice
    seated: tuple[int, ...]  # clockwise
    absent: frozenset[int] = frozenset()  # their seats are out of the game, but show cards


def rotation(seed: int, players: int) -> Fixture:
    """The game of a match that has this seed. All bots get each seat of a deal."""
    match, number = divmod(seed, MOST_GAMES)
    deal, shift = divmod(number, players)
    seated = tuple((seat + shift) % players for seat in range(players))
    return Fixture(seed, f"arena {match} {deal}", seated)


def table(seed: int, players: int) -> tuple[Game, dict[str, int]]:
    """That game before its first turn, and which bot has each seat."""
    return _seated(rotation(seed, players))


def _seated(fixture: Fixture) -> tuple[Game, dict[str, int]]:
    seats = dict(zip(SEATS, fixture.seated, strict=False))
    return Game(list(seats), fixture.deal), seats


class Referee:
    def __init__(self, orders: Orders, alarm: Alarm, passed_on: Any = ()) -> None:
        """The `alarm` guards all of a pupil's code. Errors that are `passed_on` are no bot's."""
        self._orders, self._alarm, self._passed_on = orders, alarm, passed_on

    def run(self, fixture: Fixture) -> Report:
        self._acting: int | None = None
        self._turn = self._told = 0
        random.seed(fixture.seed)
        np.random.seed(Chance(fixture.seed, "numpy").below(2**32))
        try:
            ending = self._play(fixture)
        except self._passed_on:
            raise
        except Overdue:
            ending = {"fault": "stuck", "seconds": self._seconds}
        except Unfit as error:
            ending = {"fault": "unfit", "cause": self._cause(error)}
        except IllegalAction as error:
            ending = {"fault": "illegal", "cause": error.say(self._orders.lang)}
        except BaseException as error:  # a bot may call exit()
            ending = {"fault": "raised", "cause": self._cause(error), "where": _where(error)}
        return {"bot": self._acting, "turn": self._turn, **ending}

    def _play(self, fixture: Fixture) -> Report:
        game, seats = _seated(fixture)
        bots, names, moves = {}, [], []
        for seat, number in seats.items():
            bots[seat], name = self._bot(fixture, number)
            names.append(name)
            key = "arena.empty_seat" if number in fixture.absent else "arena.seat"
            self._tell(
                say(self._orders.lang, key, seat=seat, bot=self._orders.entrants[number].name)
            )
        while (player := game.to_act) and self._turn < MOST_TURNS:
            view = game.view(player)
            self._turn = view.turn
            self._tell_news(game)
            with self._watching(seats[player], self._orders.patience):
                game.play(action := bots[player].choose(view))
                moves.append(view.legal_actions.index(action))
        self._tell_news(game)
        self._acting = None
        wrong = sorted({seats[player] for player in game.view(None).out} - fixture.absent)
        ending = {"winner": seats.get(game.winner or "")} if game.over else {"fault": "endless"}
        return {**ending, "wrong": wrong, "moves": moves, "classes": names}

    def _bot(self, fixture: Fixture, number: int) -> tuple[Any, str]:
        """A fresh copy, and what its author calls it."""
        entrant = self._orders.entrants[number]
        if number in fixture.absent:
            return _EmptySeat(), ""
        with self._watching(number, entrant.seconds_to_unpack(self._orders.patience)):
            unpacked = entrant.unpack()
        with self._watching(number, self._orders.patience):
            bot = made(unpacked, Chance(fixture.seed, "bot", number).below(2**31))
        return bot, type(bot).__name__

    @contextmanager
    def _watching(self, number: int, seconds: float) -> Iterator[None]:
        self._acting, self._seconds = number, seconds
        if self._orders.entrants[number].packed is None:
            yield
        else:
            with self._alarm(number, self._turn, seconds):
                yield

    def _tell_news(self, game: Game) -> None:
        if self._orders.aloud:
            view = game.view(None)
            if not self._told:
                self._tell(say(self._orders.lang, "play.opening"))
            for event in view.events[self._told :]:
                self._tell(tell_event(event, view.deck).say(self._orders.lang))
            self._told = len(view.events)

    def _tell(self, line: str) -> None:
        if self._orders.aloud:
            print(line)

    def _cause(self, error: BaseException) -> str:
        if isinstance(error, CluedoseError):
            return error.say(self._orders.lang)
        return traceback.format_exception_only(error)[-1].strip()[:300]


class _EmptySeat:
    """Leaves the game in the one way that the rules have: by an accusation that must be wrong."""

    def choose(self, view: View) -> Action:
        wrong = (a for a in view.legal_actions if isinstance(a, Accuse) and view.hand[0] in a.cards)
        return next(wrong, view.legal_actions[0])


class Printer(io.StringIO):
    """Passes on what is printed during a replay."""

    def __init__(self, hear: Callable[[str], object]) -> None:
        super().__init__()
        self._hear = hear

    def write(self, text: str) -> int:
        self._hear(text[:2000])
        return len(text)


def _where(error: BaseException) -> tuple[str, int | None, str] | None:
    """The last place in the pupil's own code on the way to the error."""
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    libraries.append(str(Path(random.__file__).parent))  # Pyodide keeps it in a zip file
    not_own = (*libraries, str(Path(__file__).parents[1]) + os.sep, "<frozen")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(not_own):
            return frame.filename, frame.lineno, frame.name
    return None
