"""Cluedose: a detective board game that teaches deduction.

The public names are those in `__all__` here and in `cluedose.pictures`, `cluedose.screens` and
`cluedose.lessons`. Every other module is private and may change.
"""

from cluedose.errors import CluedoseError, Contradiction, IllegalAction, NotesError
from cluedose.players.arena.match import arena
from cluedose.players.bots import Bot
from cluedose.players.roster import bot
from cluedose.reasoning.deduction import deduce
from cluedose.rules.game import Game
from cluedose.rules.view import View

__all__ = [
    "Bot",
    "CluedoseError",
    "Contradiction",
    "Game",
    "IllegalAction",
    "NotesError",
    "View",
    "arena",
    "bot",
    "deduce",
]
