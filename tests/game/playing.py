"""Games for the tests to sit at, with a clock that they move themselves."""

from cluedose import Bot, deduce
from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.cards import STANDARD
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.seat import Seat
from cluedose.game.session import GameSession
from cluedose.store.files import Store, home
from tests.user import Control, controls, press, send, widgets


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


def open_lobby(screen):
    """By way of the game's menu."""
    press(screen, css="cd-do-menu")
    press(screen, css="cd-do-table" if screen.visit.is_shared else "cd-do-lobby")


def table_of(screen):
    (table,) = widgets(screen, "cd-table")
    return table


def walk(screen):
    """Tap the first place that is lit on the board."""
    send(table_of(screen), table_of(screen).scene["targets"][0]["place"])


def any_control(screen, chance, but=frozenset()):
    """One of a random panel's, or a notepad's hundred boxes would get all the presses."""
    offered = [control for control in controls(screen) if not control.classes & but]
    for table in widgets(screen, "cd-table"):
        offered += [Control("", set(), table, lit["place"]) for lit in table.scene["targets"]]
    offered = offered or controls(screen)
    panel = chance.choice(list(dict.fromkeys(control.widget for control in offered)))
    return chance.choice([control for control in offered if control.widget is panel])
