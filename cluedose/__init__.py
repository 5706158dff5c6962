"""Cluedose: a detective board game that teaches deduction.

The public names are those in `__all__` here and in `cluedose.pictures`, `cluedose.screens` and
`cluedose.lessons`. Every other module is private and may change.

Each name is imported when it is first used, so that a lesson does not wait for the arena.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
_NAMES_BY_MODULE = {
    "bots.coach": "Tip advise",
    "bots.roster": "bot",
    "bots.simple": "Bot",
    "engine.deduction.deduce": "deduce",
    "engine.deduction.knowledge": "Knowledge",
    "engine.deduction.proofs": "Explanation",
    "engine.rules.actions": "Accuse End Move Passage Roll Show Suggest",
    "engine.rules.game": "Game",
    "engine.rules.house_rules": "Rules",
    "engine.rules.view": "View",
    "errors": "CluedoseError Contradiction IllegalAction NotesError",
    "game.review": "envelopes_left",
    "matches.match": "arena",
    "matches.ranking": "Tournament",
    "matches.results": "Match",
    "matches.tournament": "tournament",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # A type checker would otherwise accept any name.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"cluedose.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'cluedose' has no attribute {name!r}")
