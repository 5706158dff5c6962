"""Staged games that can be replayed, since no pawn is moved by hand."""

from cluedose.engine.rules.actions import Accuse, End, Move, Roll, Show, Suggest
from tests.engine.rules.games import SOLUTION, now, play, staged

RIGHT = Accuse(*SOLUTION)


def story():
    """The die is loaded to reach any room of the cottage."""
    return staged([12] * 20)


def visit(game, suspect, weapon, room, shown=None):
    play(game, Roll(), Move(room), Suggest(suspect, weapon, room))
    return play(game, Show(shown)) if shown else game


def round_to_ada(game):
    """Ada ends her turn, and the others walk into a room and ask nothing."""
    for _ in range(2):
        play(game, End(), Roll())
        game.play(next(move for move in now(game).legal_actions if isinstance(move.to, str)))
    return play(game, End())
