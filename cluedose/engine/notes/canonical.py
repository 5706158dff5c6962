"""The quick way through the lines that the program itself writes.

It is also what makes any name safe: here a word's place decides what it is, so a player may be
called rope, shows or I. A line that is not exactly right is left to `sentences`, which says why.
"""

import re
from functools import lru_cache

from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    FaceUp,
    Hand,
    Holding,
    Notes,
    Suggestion,
    quoted,
    written,
)
from cluedose.engine.notes.text import QUOTED
from cluedose.engine.rules.cards import Deck

NAME = rf"\w+|{QUOTED}"
CARD = rf"[\w ]+|{QUOTED}"
_TRIO = rf"({CARD}), ({CARD}), ({CARD})"
_SUGGESTION = re.compile(rf"({NAME}) suggests {_TRIO}; ({NAME}) shows(?: ({CARD}))?")
_ACCUSATION = re.compile(rf"({NAME}) accuses {_TRIO}; (right|wrong)")
_LIST = re.compile(rf"(?:(hand|face up):|({NAME}) (has|lacks)) ((?:{CARD})(?:, (?:{CARD}))*)")
_ITEM = re.compile(rf"({CARD})(?:, |$)")


class Canonical:
    def __init__(self, table: Notes) -> None:
        self._players = {quoted(player): player for player in table.players}
        self._suspects, self._weapons, self._rooms, self._cards = _as_written(table.deck)

    def read(self, line: str) -> Entry | None:
        try:
            return self._suggestion(line) or self._list(line) or self._accusation(line)
        except KeyError:
            return None

    def _suggestion(self, line: str) -> Entry | None:
        if not (match := _SUGGESTION.fullmatch(line)):
            return None
        asker, suspect, weapon, room, shower, shown = match.groups()
        cards = self._suspects[suspect], self._weapons[weapon], self._rooms[room]
        if shower == "nobody":
            return None if shown else Suggestion(self._players[asker], cards, None)
        if shower == asker or shown not in (None, suspect, weapon, room):
            return None
        shown = shown and self._cards[shown]
        return Suggestion(self._players[asker], cards, self._players[shower], shown)

    def _accusation(self, line: str) -> Entry | None:
        if not (match := _ACCUSATION.fullmatch(line)):
            return None
        accuser, suspect, weapon, room, outcome = match.groups()
        cards = self._suspects[suspect], self._weapons[weapon], self._rooms[room]
        return Accusation(self._players[accuser], cards, outcome == "right")

    def _list(self, line: str) -> Entry | None:
        if not (match := _LIST.fullmatch(line)):
            return None
        key, holder, verb, listed = match.groups()
        cards = tuple(self._cards[card] for card in _ITEM.findall(listed))
        if len(set(cards)) < len(cards):
            return None
        if key:
            return Hand(cards) if key == "hand" else FaceUp(cards)
        holder = holder if holder == "envelope" else self._players[holder]
        return Holding(holder, cards, verb == "has")


@lru_cache(maxsize=16)
def _as_written(deck: Deck) -> list[dict[str, str]]:
    """Each kind's cards, and then all cards, by how they are written."""
    return [
        {written(Hand((card,))).removeprefix("hand: "): card for card in cards}
        for cards in (*deck.kinds.values(), deck.cards)
    ]
