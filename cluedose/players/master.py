"""The strongest bot."""

from cluedose.players.bots import Logician
from cluedose.players.coach import advise
from cluedose.rules.actions import Action
from cluedose.rules.view import View


class Master(Logician):
    """Asks the question that is expected to tell most, wherever it is worth the walk."""

    def choose(self, view: View) -> Action:
        tip = advise(view)
        return tip.action if tip else super().choose(view)
