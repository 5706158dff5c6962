"""Which way to go: rooms are weighed by what can be learned there, less the turns on the way."""

from collections.abc import Mapping

from cluedose.bots.walking import stops_from, turns_to
from cluedose.engine.rules.actions import Action, Move, Passage, Roll
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.view import View

PATIENCE = 0.6  # what a question is worth a turn later, compared with now
ANY_ROOM = 0.001  # even a useless question opens the way to an accusation


class Navigator:
    """`rooms` has the worth of the best question in each room."""

    def __init__(self, view: View, rooms: Mapping[str, float]) -> None:
        self._view = view
        self._worth = {room: ANY_ROOM + worth for room, worth in rooms.items()}
        self._turns = {
            room: turns_to(view.board, frozenset([room]), view.rules.rolls) for room in self._worth
        }

    def step(self) -> Action | None:
        """The best roll, passage or move. None to stay and suggest, for a summoned player."""
        view = self._view
        worth: dict[Action | None, float] = {}
        if view.phase == "start" and view.options("suggest"):
            worth[None] = self._stopping_at(view.place)
        for action in view.legal_actions:
            match action:
                case Move(to):
                    worth[action] = self._stopping_at(to)
                case Passage():
                    worth[action] = self._stopping_at(view.board.passages[str(view.place)])
                case Roll():
                    rolls = stops_from(view.board, view.place, view.rules.rolls, view.taken)
                    best = [max(map(self._stopping_at, stops), default=0) for stops in rolls]
                    worth[action] = sum(best) / len(rolls)
        return max(worth, key=lambda action: round(worth[action], 9))

    def next_room(self, place: Place) -> str:
        """The room to head for from here."""
        ahead = self._ahead(place)
        return max(ahead, key=ahead.__getitem__)

    def _stopping_at(self, place: Place) -> float:
        here = self._worth[place] if isinstance(place, str) else 0
        return float(here + max(self._ahead(place).values()))

    def _ahead(self, place: Place) -> Mapping[str, float]:
        return {
            room: worth * PATIENCE ** self._turns[room][place]
            for room, worth in self._worth.items()
            if room != place
        }
