"""Games for the tests to sit at, with a clock that they move themselves."""

from cluedose import Bot, deduce
from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.cards import STANDARD
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.seat import Seat
from cluedose.game.session import GameSession
from cluedose.store.files import Store, home


class Clock(list):
    """A `later` that runs nothing until it is told to."""

    def __call__(self, seconds, action):
        self.append(action)

    def tick(self):
        due, self[:] = self[:], []
        for action in due:
            action()

    def run(self):
        while self:
            self.tick()


class Window(Seat):
    """One screen with all the game's people at it."""

    def __init__(self, file=None, game=None):
        self.clock = Clock()
        session = GameSession(file or Store(home()).new("games"), self.clock, game)
        super().__init__(session, session.people)
        session.listeners.append(self.refresh)
        session.start()

    def again(self):
        """Another window on the same save."""
        return Window(Store(home()).file("games", self.session.file.name))


def sit(*bots, seed=1, names=(), auto_show=False):
    lobby = Lobby()
    lobby.players = [NewPlayer(*player) for player in zip(STANDARD.suspects, bots, strict=False)]
    for player, name in zip(lobby.players, names, strict=False):
        player.name = name
    lobby.auto_show = auto_show
    return Window(game=lobby.deal("en", seed))


def step(seat):
    """One sensible press, never an accusation."""
    if seat.stage == "watch":
        seat.clock.tick()
    elif seat.stage == "curtain":
        seat.lift_curtain()
    elif seat.stage == "move":
        seat.play(Move(max(seat.targets, key=lambda place: isinstance(place, str))))
    else:
        actions = seat.view.options("suggest") or seat.view.legal_actions[:1]
        action = actions[seat.view.turn * 7 % len(actions)]
        seat.play(action if seat.stage != "start" else seat.view.legal_actions[0])


def until(seat, wanted):
    for _ in range(2000):
        if seat.stage == wanted if isinstance(wanted, str) else wanted(seat):
            return seat
        step(seat)
    raise AssertionError(f"never reached {wanted}")


class NeverAccuses(Bot):
    def accuse(self, view):
        return None


def until_known(game, phase="start"):
    """Play on until the notes of whoever is to act, in this phase, prove the answer."""
    while True:
        view = game.view(game.to_act)
        assert view.turn < 300
        if view.phase == phase and len(deduce(view.notes()).envelopes()) == 1:
            return game
        game.play(NeverAccuses().choose(view))
