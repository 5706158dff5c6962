"""What runs in each worker process: plays the games it is given, and reports as lines of JSON."""

import faulthandler
import gc
import io
import json
import os
import pickle
import random
import signal
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from cluedose.bots.arena.entrants import Entrant, made
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.telling import tell_event
from cluedose.errors import CluedoseError, IllegalAction
from cluedose.words import say

MOST_GAMES = 1_000_000  # game 12 of the match with seed 7 has the seed 7_000_012
MOST_TURNS = 1000
SECONDS_TO_UNPACK = 60  # a bot's imports may be slow
SEATS = ("Ada", "Bo", "Cy", "Di", "Ed", "Fia")


@dataclass(frozen=True)
class Orders:
    entrants: tuple[Entrant, ...]
    patience: float  # seconds for one decision
    lang: str
    aloud: bool = False  # also report each event, and what the bots print


def table(seed: int, players: int) -> tuple[Game, dict[str, int]]:
    """The game with this seed, and which bot has each seat. All bots get each seat of a deal."""
    match, number = divmod(seed, MOST_GAMES)
    deal, shift = divmod(number, players)
    seats = {name: (seat + shift) % players for seat, name in enumerate(SEATS[:players])}
    return Game(SEATS[:players], f"arena {match} {deal}"), seats


class Referee:
    def __init__(self, orders: Orders, reports: TextIO) -> None:
        self._orders = orders
        self._reports = reports
        self._told = 0

    def report(self, **news: object) -> None:
        self._reports.write(json.dumps(news) + "\n")
        self._reports.flush()

    def run(self, seed: int) -> None:
        """Report how the game with this seed ends, whatever the bots do."""
        self._acting: int | None = None
        self._turn = 0
        if any(entrant.packed for entrant in self._orders.entrants):
            gc.collect()  # or cloudpickle would reuse classes as the last game left them
            random.seed(seed)
            np.random.seed(Chance(seed, "numpy").below(2**32))
        try:
            ending = self._play(seed)
        except IllegalAction as error:
            ending = {"fault": "illegal", "cause": error.say(self._orders.lang)}
        except BaseException as error:  # a bot may call exit()
            ending = {"fault": "raised", "cause": self._cause(error), "where": _where(error)}
        self.report(done=True, bot=self._acting, turn=self._turn, **ending)

    def _play(self, seed: int) -> dict[str, Any]:
        entrants = self._orders.entrants
        game, seats = table(seed, len(entrants))
        bots = {}
        for seat, number in seats.items():
            with self._watching(number, SECONDS_TO_UNPACK):
                unpacked = entrants[number].unpack()
            with self._watching(number, self._orders.patience):
                bots[seat] = made(unpacked, Chance(seed, "bot", number).below(2**31))
            self._tell(say(self._orders.lang, "arena.seat", seat=seat, bot=entrants[number].name))
        while (player := game.to_act) and self._turn < MOST_TURNS:
            view = game.view(player)
            self._turn = view.turn
            self._tell_news(game)
            with self._watching(seats[player], self._orders.patience):
                game.play(bots[player].choose(view))
        self._tell_news(game)
        self._acting = None
        wrong = sorted(seats[player] for player in game.view(None).out)
        if not game.over:
            return {"fault": "endless", "wrong": wrong}
        return {"winner": seats.get(game.winner or ""), "wrong": wrong}

    @contextmanager
    def _watching(self, number: int, seconds: float) -> Iterator[None]:
        """Say whose move it is, in case these are the process's last words, and set the alarm."""
        self._acting = number
        if self._orders.entrants[number].packed is None:
            yield
            return
        self.report(bot=number, turn=self._turn)
        # This alarm runs outside the interpreter, so it ends even a loop that never lets go of it.
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._reports)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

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


class _Printer(io.StringIO):
    """Passes on what is printed during a replay."""

    def __init__(self, referee: Referee) -> None:
        super().__init__()
        self._referee = referee

    def write(self, text: str) -> int:
        self._referee.report(printed=text[:2000])
        return len(text)


def _where(error: BaseException) -> tuple[str, int | None, str] | None:
    """The last place in the pupil's own code on the way to the error."""
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    not_own = (*libraries, str(Path(__file__).parents[2]) + os.sep, "<frozen")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(not_own):
            return frame.filename, frame.lineno, frame.name
    return None


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the process that started us
    # The pipes are moved aside, so that a bot's print() and input() cannot touch them.
    requests = os.fdopen(os.dup(0), "rb")
    reports = os.fdopen(os.dup(1), "w", encoding="ascii")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.path[:], orders = pickle.load(requests)
    referee = Referee(orders, reports)
    if orders.aloud:
        sys.stdout = sys.stderr = _Printer(referee)
    gc.freeze()  # makes the collection before each game quick
    try:
        referee.report(done=True)
        while True:
            referee.run(pickle.load(requests))
    finally:  # the match has gone; do not wait for any thread that a bot has started
        os._exit(0)
