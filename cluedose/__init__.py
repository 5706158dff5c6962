"""Cluedose: a detective board game that teaches deduction.

The public names are those in `__all__` here and in `cluedose.pictures`, `cluedose.screens` and
`cluedose.lessons`. Every other module is private and may change.
"""

from cluedose.bots.arena.match import arena
from cluedose.bots.roster import bot
from cluedose.bots.simple import Bot
from cluedose.engine.deduction.deduce import deduce
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.view import View
from cluedose.errors import CluedoseError, Contradiction, IllegalAction, NotesError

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
