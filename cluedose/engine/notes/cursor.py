"""Moving through the words of a line, and saying what is wrong with the one that stops us."""

from typing import NoReturn

from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.names import VERBS, Names, cards_of, holders_of, keywords
from cluedose.engine.notes.text import as_typed, clipped, unnumbered, words_in
from cluedose.errors import CluedoseError
from cluedose.words import Listing


class Cursor:
    def __init__(self, line: str, table: Notes) -> None:
        self.words = words_in(unnumbered(line))
        self._at = 0
        self._table = table
        self._deck = table.deck
        self._cards = cards_of(table.deck)
        self._holders = holders_of(table.players, table.me)

    @property
    def _ended(self) -> bool:
        return self._at >= len(self.words)

    def _take(self, names: Names, unless: Names | None = None) -> str | None:
        """Step past the name that stands here, unless a longer one of the others does."""
        found, end = names.match(self.words, self._at)
        if found is None or (unless and unless.match(self.words, self._at)[1] > end):
            return None
        self._at = end
        return found

    def _sees(self, *names: Names) -> bool:
        """Whether one of each stands here, in this order."""
        at = self._at
        for each in names:
            found, at = each.match(self.words, at)
            if found is None:
                return False
        return True

    def _unknown(self, *until: Names) -> str:
        """The words from here to the next comma or known word."""
        end = self._at + 1
        while end < min(len(self.words), self._at + 3) and not self.words[end].after_comma:
            if any(names.match(self.words, end)[0] for names in until):
                break
            end += 1
        return as_typed(self.words[self._at : end])

    def _refuse(self, names: Names, unknown: str, missing: str) -> NoReturn:
        if self._ended:
            raise CluedoseError(f"reading.{missing}")
        self._refuse_doubt()
        names.refuse(self.words[self._at].text, f"reading.{unknown}")

    def _refuse_doubt(self) -> None:
        if self._sees(keywords("unsure")):
            raise CluedoseError("reading.not_sure", word=clipped(self.words[self._at].text))

    def _refuse_rest(self) -> NoReturn:
        raise CluedoseError("reading.left_over", word=clipped(as_typed(self.words[self._at :])))

    def _refuse_card(self) -> NoReturn:
        self._refuse_doubt()
        word = self._unknown(keywords("filler", "and", "nobody"), self._holders)
        self._cards.refuse(word, "reading.unknown_card")

    def _refuse_player(self) -> NoReturn:
        if self._table.me is None and self._sees(keywords("myself")):
            raise CluedoseError("reading.who_is_me")
        word = self._unknown(keywords(*VERBS, "shows", "passes"), self._cards)
        players = Listing(map(clipped, self._table.players))
        self._holders.refuse(word, "reading.unknown_player", players=players)
