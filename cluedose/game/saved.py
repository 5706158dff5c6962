"""The list of saved games, a page at a time. None of them is replayed for it."""

from datetime import datetime
from typing import NamedTuple

from cluedose.engine.rules.saves import Outline, outline
from cluedose.errors import CluedoseError
from cluedose.store.files import SaveFile, Store

GAMES = "games"
ON_A_PAGE = 4


class SavedGame(NamedTuple):
    file: SaveFile
    changed: datetime
    outline: Outline | None  # None if it cannot be read


class SavedGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.turn_to(0)

    def turn_to(self, page: int) -> None:
        files = self._store.files(GAMES)
        self.last_page = max(0, len(files) - 1) // ON_A_PAGE
        self.page = min(page, self.last_page)
        self.listed = [_listed(file) for file in files[self.page * ON_A_PAGE :][:ON_A_PAGE]]
        self.deleting: SavedGame | None = None  # the one that "are you sure?" is asked about

    def ask_to_delete(self, game: SavedGame | None) -> None:
        self.deleting = game

    def delete(self) -> None:
        if self.deleting is not None:
            self.deleting.file.delete()
            self.turn_to(self.page)


def _listed(file: SaveFile) -> SavedGame:
    try:
        return SavedGame(file, file.changed, outline(file.read() or b""))
    except CluedoseError:
        return SavedGame(file, file.changed, None)
