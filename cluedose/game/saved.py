"""The autosaved games: keeping the one in play, and finding the others."""

from typing import NamedTuple

from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.session import Sitting
from cluedose.storage import SaveFile, Store
from cluedose.words import Listing, Phrase

FINISHED_TO_LIST = 3


class Listed(NamedTuple):
    name: str
    words: Phrase
    finished: bool


class SavedGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._slot: SaveFile | None = None
        self._written = ""
        self._listed: dict[tuple[str, object], Listed] = {}

    def begin(self, game: Game) -> Sitting:
        """Every new or uploaded game gets a file of its own, so no other is lost."""
        sitting = Sitting(game)
        self._slot, self._written = self._store.new("games"), ""
        return sitting

    def resume(self, name: str) -> Sitting:
        slot = next((slot for slot in self._store.files("games") if slot.path.stem == name), None)
        if slot is None:
            raise CluedoseError("lobby.gone")
        sitting = Sitting(Game.load(slot.read() or b""))
        self._slot, self._written = slot, ""
        return sitting

    def latest(self) -> Sitting | None:
        slots = self._store.files("games")
        return self.resume(slots[0].path.stem) if slots else None

    def keep(self, sitting: Sitting) -> bool:
        """Save if anything has changed. True if another window had taken over the file."""
        text = sitting.save()
        if self._slot is None or text == self._written:
            return False
        forked = self._slot.write(text)
        self._written = text
        return forked

    def listing(self) -> list[Listed]:
        """Every unfinished game, then the last few finished ones."""
        slots = {(slot.path.stem, slot.changed): slot for slot in self._store.files("games")}
        self._listed = {key: self._listed.get(key) or _listed(slot) for key, slot in slots.items()}
        finished = [game for game in self._listed.values() if game.finished]
        unfinished = [game for game in self._listed.values() if not game.finished]
        return unfinished + finished[:FINISHED_TO_LIST]


def _listed(slot: SaveFile) -> Listed:
    when = f"{slot.changed:%Y-%m-%d %H:%M}"
    try:
        game = Game.load(slot.read() or b"")
    except CluedoseError:
        return Listed(slot.path.stem, Phrase("lobby.saved.unreadable", when=when), True)
    key = "lobby.saved.finished" if game.over else "lobby.saved.unfinished"
    words = Phrase(key, players=Listing(game.players), turn=game.view(None).turn, when=when)
    return Listed(slot.path.stem, words, game.over)
