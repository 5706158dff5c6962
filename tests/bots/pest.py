from cluedose import Bot


class Pest(Bot):
    """Summons the first seat's pawn whenever it can, and never accuses."""

    def suggest(self, view):
        return "plum", "rope"

    def accuse(self, view):
        return None

    def goals(self, view):
        return view.deck.rooms
