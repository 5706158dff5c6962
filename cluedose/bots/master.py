"""The strongest bot. `benchmarks/bots.py` measures what each of its habits is worth."""

from functools import lru_cache

from cluedose.bots.hunches import TRUST, Hunches
from cluedose.bots.navigation import Navigator
from cluedose.bots.simple import Bot, knowledge_of
from cluedose.engine.deduction.advice import Adviser
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.actions import Action
from cluedose.engine.rules.cards import Trio
from cluedose.engine.rules.view import View, notes_of

DEALS_TRIED = 600
MOST_ROUNDS = 30  # a rival who summons it on every turn can keep it from a room for ever


class Master(Bot):
    """Reads the others' questions, asks what will tell it most, and dares to guess."""

    trust = TRUST
    # Suspects and weapons can be asked about anywhere, so news of the room is worth more.
    room_weight = 3.0
    # To wait for proof gives the others another round. Before moving there is less to lose by
    # waiting, since this turn's question is still to come.
    sure_before_moving, sure_after_asking = 0.8, 0.62

    def suggest(self, view: View) -> tuple[str, str]:
        suspect, weapon, _ = self._adviser(view).best(str(view.room)).cards
        return suspect, weapon

    def accuse(self, view: View) -> Trio | None:
        trio, chance = _hunches(notes_of(view), self.trust).likeliest()
        enough = self.sure_before_moving if view.phase == "start" else self.sure_after_asking
        return trio if chance >= enough or view.turn > MOST_ROUNDS * len(view.players) else None

    def _walk(self, view: View) -> Action | None:
        return Navigator(view, self._adviser(view)).step()

    def _adviser(self, view: View) -> Adviser:
        return _adviser(notes_of(view), self.trust, self.room_weight)


# Most decisions of a turn see the same notes.
@lru_cache(maxsize=4)
def _hunches(notes: Notes, trust: float) -> Hunches:
    return Hunches(knowledge_of(notes), trust)


@lru_cache(maxsize=4)
def _adviser(notes: Notes, trust: float, room_weight: float) -> Adviser:
    deals = _hunches(notes, trust).deals(DEALS_TRIED)
    return Adviser(knowledge_of(notes), deals, (1, 1, room_weight))
