"""Plays one game between bots and says how it ended, whatever they do.

The referee holds the deal and runs no pupil's code. It asks each bot through a CodeRunner.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from cluedose.bots.roster import bot
from cluedose.engine.rules.actions import Accuse, Action
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.telling import tell_event
from cluedose.engine.rules.view import View
from cluedose.matches import seats
from cluedose.matches.entrants import Entrant
from cluedose.pupil_code.calls import CodeFault, CodeRunner
from cluedose.pupil_code.program import open_program, run_statement
from cluedose.words import say

MOST_GAMES = 1_000_000  # game 12 of the match with seed 7 has the seed 7_000_012
MOST_TURNS = 1000
PRINTS_KEPT = 4000  # the last ones of a replay
SEATS = ("Ada", "Bo", "Cy", "Di", "Ed", "Fia")
_SECONDS_TO_LOAD, _SECONDS_TO_UNPACK = 10, 60  # a bot's imports may be slow
# A match tells fewer kinds of fault apart than a call does.
_KINDS = {
    "recursion": "raised",
    "told": "raised",
    "refused": "raised",
    "waits": "stuck",
    "memory": "died",
}

Report = dict[str, Any]


@dataclass(frozen=True)
class MatchSettings:
    entrants: tuple[Entrant, ...]
    patience: float  # seconds for one decision
    lang: str
    aloud: bool = False  # also report each event, and what the bots print
    turns: int = MOST_TURNS  # at most; with 0 the bots are only made
    rules: Rules = field(default_factory=Rules)


class Fixture(NamedTuple):
    """A game to be played. Bots are known by their places among the entrants."""

    seed: int  # of the bots' own chance
    deal: str  # the seed of the cards and the dice
    seated: tuple[int, ...]  # clockwise
    absent: frozenset[int] = frozenset()  # their seats are out of the game, but show cards
    # The bots' own chance then goes with the deal and the seat, so that equal bots play alike.
    is_paired: bool = False


def rotation(seed: int, players: int) -> Fixture:
    """The game of a match that has this seed. All bots get each seat of a deal."""
    match, number = divmod(seed, MOST_GAMES)
    deal, shift = divmod(number, players)
    seated = tuple((seat + shift) % players for seat in range(players))
    return Fixture(seed, f"arena {match} {deal}", seated)


def table(seed: int, players: int) -> tuple[Game, dict[str, int]]:
    """That game before its first turn, and which bot has each seat."""
    return _seated(rotation(seed, players))


def _seated(fixture: Fixture, rules: Rules | None = None) -> tuple[Game, dict[str, int]]:
    numbers = dict(zip(SEATS, fixture.seated, strict=False))
    return Game(list(numbers), fixture.deal, rules=rules), numbers


class Referee:
    def __init__(
        self,
        settings: MatchSettings,
        fixture: Fixture,
        runner_for: Callable[[int], CodeRunner | None],
        hear: Callable[[str], object],
    ) -> None:
        """`runner_for` gives the place where a bot runs, or None for a built-in one to run here."""
        self._settings, self._fixture = settings, fixture
        self._runner_for, self._hear = runner_for, hear
        self._acting: int | None = None
        self._turn = self._told = 0
        self._loading = False
        self._bots: dict[int, Any] = {}
        self._refused: list[tuple[int, CodeFault]] = []

    def run(self) -> Report:
        try:
            ending = self._play()
        except CodeFault as fault:
            is_unfit = self._loading and fault.kind == "told" and not fault.line
            kind = "unfit" if is_unfit else _KINDS.get(fault.kind, fault.kind)
            ending = {"fault": kind, "details": fault}
        spent = {n: one.spent for n, one in self._bots.items() if isinstance(one, _AskedBot)}
        report = {"seed": self._fixture.seed, "bot": self._acting, "turn": self._turn, **ending}
        return report | ({"spent": spent, "refused": self._refused} if spent else {})

    def _play(self) -> Report:
        game, numbers = _seated(self._fixture, self._settings.rules)
        lang, moves = self._settings.lang, []
        for seat, number in numbers.items():
            self._seat(number)
            key = "arena.empty_seat" if number in self._fixture.absent else "arena.seat"
            self._tell(say(lang, key, seat=seat, bot=self._settings.entrants[number].name))
        while (player := game.to_act) and self._turn < self._settings.turns:
            view = game.view(player)
            self._turn, self._acting = view.turn, numbers[player]
            self._tell_news(game)
            game.play(action := self._bots[self._acting].choose(view))
            moves.append(view.legal_actions.index(action))
        self._tell_news(game)
        self._acting = None
        wrong = sorted({numbers[player] for player in game.view(None).out} - self._fixture.absent)
        ending = {"winner": numbers.get(game.winner or "")} if game.over else {"fault": "endless"}
        names = [getattr(self._bots[number], "names", None) for number in self._fixture.seated]
        return {**ending, "wrong": wrong, "moves": moves, "names": names}

    def _seat(self, number: int) -> None:
        """Make a fresh copy of a bot."""
        entrant, self._acting = self._settings.entrants[number], number
        fixture = self._fixture
        chance = Chance(fixture.seed, "bot", number)
        if fixture.is_paired:
            chance = Chance(fixture.deal, "seat", fixture.seated.index(number))
        seed = chance.below(2**31)
        if number in self._fixture.absent:
            self._bots[number] = _EmptySeat()
        elif (runner := self._runner_for(number)) is None:
            self._bots[number] = bot(entrant.built_in, seed)
        else:
            patience = inf if entrant.built_in else self._settings.patience
            self._bots[number] = asked = _AskedBot(runner, patience)
            self._loading = True
            runner.call(seats.seed_chance, seed, seconds=_SECONDS_TO_LOAD)
            self._load(number, runner)
            self._loading = False
            asked.make(seed)

    def _load(self, number: int, runner: CodeRunner) -> None:
        entrant, seconds = (
            self._settings.entrants[number],
            max(self._settings.patience, _SECONDS_TO_LOAD),
        )
        if entrant.program:
            runner.call(open_program, entrant.program, "handed_in_bot", seconds=seconds)
        if entrant.built_in:
            runner.call(seats.find_built_in, entrant.built_in, seconds=seconds)
        elif entrant.packed:
            runner.call(seats.find_packed, entrant.packed, seconds=_SECONDS_TO_UNPACK)
        else:
            spent_before = runner.spent
            for statement in entrant.statements:
                try:
                    runner.call(run_statement, statement, seconds=seconds)
                except CodeFault as fault:
                    if fault.kind != "refused":
                        raise
                    self._refused.append((number, fault))
                if runner.spent - spent_before > seconds:
                    raise CodeFault("stuck", seconds=seconds)
            runner.call(seats.find_in_program, entrant.wanted, entrant.classes, seconds=seconds)

    def _tell_news(self, game: Game) -> None:
        if self._settings.aloud:
            view = game.view(None)
            if not self._told:
                self._tell(say(self._settings.lang, "play.opening"))
            for event in view.events[self._told :]:
                self._tell(tell_event(event, view.deck).say(self._settings.lang))
            self._told = len(view.events)

    def _tell(self, line: str) -> None:
        if self._settings.aloud:
            self._hear(line + "\n")


class _AskedBot:
    """A bot that runs elsewhere. Whatever it answers is checked."""

    def __init__(self, runner: CodeRunner, patience: float) -> None:
        self._runner, self._patience, self._told = runner, patience, 0
        self._spent_before = runner.spent

    @property
    def spent(self) -> float:
        return self._runner.spent - self._spent_before

    def make(self, seed: int) -> None:
        match self._runner.call(seats.make_bot, seed, seconds=self._patience):
            case [str(kind), str(name)]:
                self.names = [_printable(kind), _printable(name)]
            case _:
                raise CodeFault("died")

    def choose(self, view: View) -> Action:
        if self._patience == inf and len(view.legal_actions) == 1:
            return view.legal_actions[0]  # a built-in bot has nothing to think about
        packed, self._told = seats.packed_view(view, self._told), len(view.events)
        place = self._runner.call(seats.choose, packed, seconds=self._patience)
        if type(place) is not int or not 0 <= place < len(view.legal_actions):
            raise CodeFault("died")
        return view.legal_actions[place]


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name[:100]))


class _EmptySeat:
    """Leaves the game in the one way that the rules have: by an accusation that must be wrong."""

    def choose(self, view: View) -> Action:
        wrong = (a for a in view.legal_actions if isinstance(a, Accuse) and view.hand[0] in a.cards)
        return next(wrong, view.legal_actions[0])
