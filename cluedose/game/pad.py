"""One player's private notepad in the game: their marks, and as much help as they ask for."""

from cluedose.bots.simple import knowledge_of
from cluedose.engine.deduction.proofs import Explanation
from cluedose.engine.marks import Cell, Spot, known_cells
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.events import Showed
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.settings import HELP, MARKS, Settings


class Pad:
    def __init__(self, player: str | None, settings: Settings) -> None:
        self.player = player
        self._settings = settings
        self.asking = False  # a tap asks "why?" instead of marking
        self.asked: Spot | None = None

    @property
    def help(self) -> str:
        return self._settings.help.get(self.player or "", HELP[0])

    def choose_help(self, level: str) -> None:
        if self.player is not None:
            self._settings.help[self.player] = level

    def toggle_asking(self) -> None:
        self.asking, self.asked = not self.asking, None

    def close_proof(self) -> None:
        self.asking, self.asked = False, None

    def cells(self, view: View) -> dict[Spot, Cell]:
        cells = _seen(view)
        if self.help != "none":
            cells = known_cells(knowledge_of(notes_of(view)), chances=self.help == "chances")
        for card, row in self._settings.marks.get(self.player or "", {}).items():
            for holder, mark in row.items():
                if mark and not cells.get((card, holder), Cell()).given:
                    cells[card, holder] = Cell(mark)
        return cells

    def tap(self, view: View, spot: Spot) -> None:
        """Go on to the next mark. A box that is filled in for the player says why instead."""
        card, holder = spot
        if self.player is None or card not in view.deck.cards or holder not in _holders(view):
            return
        cell = self.cells(view).get(spot, Cell())
        self.asked = spot if self.asking or cell.given else None
        if self.asked is None:
            row = self._settings.marks.setdefault(self.player, {}).setdefault(card, {})
            row[holder] = MARKS[(MARKS.index(cell.mark) + 1) % len(MARKS)]

    def proof(self, view: View) -> Explanation | None:
        return self.asked and knowledge_of(notes_of(view)).explain(*self.asked)


def _holders(view: View) -> tuple[str, ...]:
    return (*view.players, ENVELOPE)


def _seen(view: View) -> dict[Spot, Cell]:
    """The cards that this seat has had before its eyes, with no deduction."""
    found = dict.fromkeys(view.face_up, "") | dict.fromkeys(view.hand, view.player)
    found |= {e.card: e.player for e in view.events if isinstance(e, Showed) and e.card}
    return {
        (card, holder): Cell("has" if found.get(card) == holder else "lacks", given=True)
        for card in view.deck.cards
        for holder in _holders(view)
        if card in found or holder == view.player
    }
