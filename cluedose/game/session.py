"""One game in play: who may act, when the bots move, and its save. Seats look at it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from threading import RLock

from cluedose.bots.roster import bot
from cluedose.engine.rules.actions import Action, End, Move
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.moments import seconds_of
from cluedose.game.review import FirstKnown, Review
from cluedose.game.settings import PACES, Settings
from cluedose.store.files import Autosave, SaveFile

# Seconds that a bot waits before each kind of decision, once the last one has been watched.
PAUSES = {"start": 0.3, "move": 0.25, "arrived": 0.25, "show": 1.0, "asked": 1.0, "stopped": 0.1}
_ACTIONS_IN_A_RUSH = 12  # between two chances for a click to get through

Later = Callable[[float, Callable[[], object]], None]


class GameSession:
    """Any thread may call it. `listeners` are told of each change, on the thread that made it."""

    def __init__(self, file: SaveFile, later: Later, game: Game | None = None) -> None:
        """Go on with the game in the file, or begin to keep `game` there."""
        self.lock = RLock()
        self.listeners: list[Callable[[], object]] = []
        self.rushing = False  # playing the rest at once
        self.file, self._later = file, later
        self._running = False
        self._timer: object = None  # the one call of `later` that still counts
        self._autosave = Autosave(file, self.save, lambda data: self._use_game(Game.load(data)))
        self._use_game(game or Game.load(file.read() or b""))
        self._watched = 0 if game else self.position  # events that the bots need not wait for
        if game is None:
            self._autosave.mark_saved()

    @property
    def people(self) -> list[str]:
        return [name for name in self.game.players if name not in self.settings.bots]

    @property
    def position(self) -> int:
        """Grows with every action, so a press can say which position it was meant for."""
        return len(self.public.events)

    @property
    def program_acts(self) -> bool:
        """Whether the next decision is the program's: a bot's, or a person's card to show."""
        shows = self.public.phase == "show" and (self.settings.auto_show or self.rushing)
        return shows or self.public.to_act in self.settings.bots

    @property
    def can_rush(self) -> bool:
        """Whether every person is out, also any for whom a bot is standing in."""
        people = (*self.people, *self.settings.stand_ins)
        return not self.game.over and self.public.out.issuperset(people)

    @cached_property
    def first_known(self) -> FirstKnown:
        """When the winner of the finished game could first be sure."""
        return Review(self.game).first_known(str(self.game.winner))

    def start(self) -> None:
        """Let the bots move."""
        with self.changing():
            self._running = True

    def stop(self) -> None:
        with self.lock:
            self._running, self._timer = False, None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around every change. A finished game is only looked at, so its file is left alone."""
        with self.lock:
            self._autosave.catch_up()
            self.public = self.game.view(None)  # a notebook that gave us the game may have played
            finished = self.game.over
            try:
                yield
                if not finished:
                    self._autosave.save()
            finally:
                self._set_timer()
                for listener in tuple(self.listeners):
                    listener()

    def play(self, player: str, action: Action, position: int) -> None:
        """A person's action, chosen while they looked at this position."""
        with self.changing():
            if position != self.position:
                raise CluedoseError("refusal.moved_on")
            if player != self.game.to_act or self.program_acts:
                raise CluedoseError("refusal.not_your_turn")
            self._watched = position
            self._play(action)
            if isinstance(action, Move) and not isinstance(action.to, str):
                self._play(End())  # in the corridor there is nothing else to do

    def choose_pace(self, pace: str) -> None:
        with self.changing():
            self.settings.pace = pace

    def wait_for(self, seconds: float) -> None:
        """Let a bot that is about to act do so after this long at normal speed, and no sooner."""
        with self.lock:
            self._timer = None
            self._set_timer(seconds)

    def rush(self) -> None:
        with self.changing():
            self.rushing, self._timer = self.can_rush, None

    def save(self) -> str:
        with self.lock:
            self.settings.store(self.game)
            return self.game.save()

    def _use_game(self, game: Game) -> None:
        self.settings, self.game, self.public = Settings.of(game), game, game.view(None)

    def _play(self, action: Action) -> None:
        self.game.play(action)
        self.public = self.game.view(None)

    def _set_timer(self, watching: float | None = None) -> None:
        """The pause rests only on what everybody has seen, so its length tells nothing."""
        if self._running and self.program_acts and self._timer is None:
            self._timer = object()
            if watching is None:
                watching = seconds_of(self.public.events[self._watched :])
            self._watched = self.position
            pause = (watching + PAUSES[self.public.phase]) * PACES[self.settings.pace]
            pause = 0 if self.rushing else pause
            self._later(pause, partial(self._let_program_act, self._timer))

    def _let_program_act(self, timer: object) -> None:
        with self.lock:
            if timer is not self._timer:
                return
            self._timer = None  # if a bot fails, the next change tries again
            for _ in range(_ACTIONS_IN_A_RUSH if self.rushing else 1):
                if self.program_acts:
                    # It thinks first, so that another window has no time to get in between.
                    position, action = self.position, self._choice()
                    with self.changing():
                        if position == self.position:
                            self._play(action)

    def _choice(self) -> Action:
        player, settings = str(self.game.to_act), self.settings
        seed = f"{settings.bot_seed}/{self.game.players.index(player)}"
        return bot(settings.bots.get(player, "notepad"), seed).choose(self.game.view(player))
