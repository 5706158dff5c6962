"""Cluedose: a detective board game that teaches deduction.

The public names are those in `__all__` here and in `cluedose.pictures`, `cluedose.screens` and
`cluedose.lessons`. Every other module is private and may change.
"""

from cluedose.bots.coach import Tip, advise
from cluedose.bots.roster import bot
from cluedose.bots.simple import Bot
from cluedose.engine.deduction.deduce import deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.proofs import Explanation
from cluedose.engine.rules.actions import Accuse, End, Move, Passage, Roll, Show, Suggest
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.view import View
from cluedose.errors import CluedoseError, Contradiction, IllegalAction, NotesError
from cluedose.game.review import envelopes_left
from cluedose.matches.match import arena
from cluedose.matches.ranking import Tournament
from cluedose.matches.results import Match
from cluedose.matches.tournament import tournament

__all__ = [
    "Accuse",
    "Bot",
    "CluedoseError",
    "Contradiction",
    "End",
    "Explanation",
    "Game",
    "IllegalAction",
    "Knowledge",
    "Match",
    "Move",
    "NotesError",
    "Passage",
    "Roll",
    "Rules",
    "Show",
    "Suggest",
    "Tip",
    "Tournament",
    "View",
    "advise",
    "arena",
    "bot",
    "deduce",
    "envelopes_left",
    "tournament",
]
