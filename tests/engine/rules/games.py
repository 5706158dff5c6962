"""Games to test with: staged positions on a small board, and seeded random play."""

import random
from dataclasses import replace

from cluedose import Game, Rules
from cluedose.engine.rules.actions import Accuse, End, Move, Roll, Show, Suggest
from cluedose.engine.rules.setup import set_up

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Fia")  # their pawns: plum, blue, red, green, black, white

# A board of its own, so that the manor can be redrawn without touching the tests.
COTTAGE = """\
|KK BBB CC
|KK<^6^>CC
|1.......2
|DD<.=.>II
|3.......4
|LL<v.v>SS
|LL O5H SS
K: kitchen
B: ballroom
C: conservatory
D: dining room
I: billiard room
L: library
O: lounge
H: hall
S: study
1: plum
2: blue
3: red
4: green
5: black
6: white
passage: kitchen, study
passage: conservatory, library
"""

SOLUTION = ("white", "rope", "study")
DEAL = {
    "Ada": ("plum", "blue", "candlestick", "dagger", "kitchen", "ballroom"),
    "Bo": ("red", "green", "lead pipe", "conservatory", "dining room", "billiard room"),
    "Cy": ("black", "revolver", "wrench", "library", "lounge", "hall"),
    "envelope": SOLUTION,
}
WRONG = Accuse("plum", "dagger", "hall")


def staged(rolls=(), opening=(6, 1, 1), **places):
    """Ada, Bo and Cy with DEAL in the cottage. Ada begins, and pawns stand where they are put."""
    game = Game.__new__(Game)
    setup = replace(set_up(NAMES[:3], 1, None, Rules(), "manor", COTTAGE), dealt=DEAL)
    game._begin(setup, (*opening, *rolls))
    put(game, **places)
    return game


def put(game, **places):
    game._places.update(places)


def arrive(game, room):
    """The player on turn, who must be about to roll a 1 or more, steps into the room."""
    view = now(game)
    put(game, **{view.pawns[view.player]: view.board.neighbours[room][0]})
    return play(game, Roll(), Move(room))


def ask(game, suspect, weapon, room, shown=None):
    """Arrive and suggest, and have the card shown if one is given."""
    play(arrive(game, room), Suggest(suspect, weapon, room))
    return play(game, Show(shown)) if shown else game


def stroll(game):
    """A turn without a suggestion."""
    game.play(Roll())
    return play(game, *now(game).options("move")[:1], End())


def play(game, *actions):
    for action in actions:
        game.play(action)
    return game


def now(game):
    return game.view(game.to_act)


def kinds(game):
    return {action.kind for action in now(game).legal_actions}


def stops(game):
    return {move.to for move in now(game).options("move")}


def random_action(view, dice, rashness=0.02):
    """Each kind of action is about as likely as another, except that accusations are rare."""
    choices = sorted({action.kind for action in view.legal_actions})
    if "accuse" in choices and dice.random() > rashness:
        choices.remove("accuse")
    return dice.choice(view.options(dice.choice(choices)))


def random_play(players, seed, **options):
    """One game, yielded before each of its random actions and once when it is over."""
    game, dice = Game(NAMES[:players], seed, **options), random.Random(seed)
    for _ in range(20_000):
        yield game
        if game.over:
            return
        game.play(random_action(now(game), dice, rashness=0.1))
    raise AssertionError("the game does not end")


def played_out(game, bots):
    """The game, finished by these bots, one for each seat."""
    seats = dict(zip(game.players, bots, strict=True))
    while not game.over:
        view = now(game)
        assert view.turn < 1000, "the game does not end"
        game.play(seats[game.to_act].choose(view))
    return game
