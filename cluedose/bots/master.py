"""The strongest bot. It uses only the names that the manual gives to any pupil's bot."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from cluedose.bots.hunches import Hunches
from cluedose.bots.navigation import Navigator
from cluedose.bots.question_worth import bits_about_each_kind
from cluedose.bots.simple import Bot
from cluedose.engine.rules.actions import Action, Suggest
from cluedose.engine.rules.view import View

DEALS_TRIED = 400
MOST_ROUNDS = 30  # a rival who summons it on every turn can keep it from a room for ever


class Master(Bot):
    """Reads the others' play, asks what will tell it most, and dares to guess."""

    trust = 1.0
    # Suspects and weapons can be asked about anywhere, so to learn about the room is worth more.
    room_weight = 3.0
    # To wait for proof gives the others another round. Before moving there is less to lose by
    # waiting, since this turn's question is still to come.
    sure_before_moving, sure_after_asking = 0.9, 0.8

    def choose(self, view: View) -> Action:
        walking = isinstance(view, View) and view.legal_actions and view.phase in ("start", "move")
        if not walking or self._ready_to_accuse(view):
            return super().choose(view)
        rooms = dict(zip(view.deck.rooms, self.worth(view).max(axis=(1, 2)), strict=True))
        return Navigator(view, rooms).step() or Suggest(*self.suggest(view), str(view.room))

    def _ready_to_accuse(self, view: View) -> bool:
        """Whether to accuse now, or to walk to the room where that may be done."""
        return (view.phase == "start" or view.rules.accuse_in_room) and bool(self.accuse(view))

    def suggest(self, view: View) -> tuple[str, str]:
        worth = self.worth(view)[view.deck.rooms.index(str(view.room))]
        suspect, weapon = divmod(int(worth.argmax()), len(view.deck.weapons))
        return view.deck.suspects[suspect], view.deck.weapons[weapon]

    def show(self, view: View) -> str:
        """A card that the asker has seen if it can, and a room last, since rooms take a walk."""
        shown = [vars(e) for e in view.events if e.kind == "showed" and e.player == view.player]

        def harmless(card: str) -> tuple[bool, bool, int]:
            seen_by = {event["to"] for event in shown if event["card"] == card}
            return view.on_turn in seen_by, card not in view.deck.rooms, len(seen_by)

        return max((card for card in view.suggestion or () if card in view.hand), key=harmless)

    def accuse(self, view: View) -> tuple[str, str, str] | None:
        trio, chance = self.hunches(view).likeliest()
        # Where one accuses in the room named, moving on means losing the chance.
        can_wait = view.phase == "start" and not view.rules.accuse_in_room
        enough = self.sure_before_moving if can_wait else self.sure_after_asking
        return trio if chance >= enough or view.turn > MOST_ROUNDS * len(view.players) else None

    def hunches(self, view: View) -> Hunches:
        return _thoughts(view, self.trust).hunches

    def worth(self, view: View) -> NDArray[np.float64]:
        """Of each question, by room, suspect and weapon."""
        suspect, weapon, room = _thoughts(view, self.trust).bits
        return np.asarray(suspect + weapon + self.room_weight * room).round(9)  # ties are ties


@dataclass(frozen=True)
class _Thoughts:
    """What the master works out from a view. Two with the same `evidence` are equal."""

    evidence: object
    trust: float
    view: View = field(compare=False)

    @cached_property
    def hunches(self) -> Hunches:
        return Hunches(self.view, self.trust)

    @cached_property
    def bits(self) -> list[NDArray[np.float64]]:
        return bits_about_each_kind(self.view, self.hunches.draw(DEALS_TRIED))


def _thoughts(view: View, trust: float) -> _Thoughts:
    """The decisions of one turn share their thinking, until its question is answered."""
    latest = max(n for n, event in enumerate(view.events) if event.kind in ("began", "suggested"))
    evidence = (
        view.notes(),
        view.rules,
        view.board,
        tuple(view.pawns.values()),
        view.events[:latest],
    )
    return _first_equal(_Thoughts(evidence, trust, view))


@lru_cache(maxsize=8)
def _first_equal(thoughts: _Thoughts) -> _Thoughts:
    """Return the first of the equal thoughts that were passed here, with what it has worked out."""
    return thoughts
