"""A line exactly as `entries.written` writes it is looked up, many times faster than it is parsed.

This decides nothing: the grammar reads every such line alike, and gets all that is not found here.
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
from cluedose.engine.rules.cards import ENVELOPE, Deck

_TURN = re.compile(
    r"(.+?) (suggests|accuses) ([^,]+), ([^,]+), ([^;]+); (.+?)(?: shows(?: (.+))?)?"
)
_LIST = re.compile(r"(?:(hand|face up):|(.+?) (has|lacks)) (.+)")


class Shortcut:
    def __init__(self, table: Notes) -> None:
        self._players = {quoted(player): player for player in table.players}
        self._suspects, self._weapons, self._rooms, self._cards = _as_written(table.deck)

    def entry(self, line: str) -> Entry | None:
        try:
            return self._turn(line) or self._list(line) if len(line) < 300 else None
        except KeyError:
            return None

    def _turn(self, line: str) -> Entry | None:
        if not (match := _TURN.fullmatch(line)):
            return None
        who, verb, suspect, weapon, room, answer, shown = match.groups()
        cards = self._suspects[suspect], self._weapons[weapon], self._rooms[room]
        if match.end(6) == len(line):
            right = {"right": True, "wrong": False}[answer]
            return Accusation(self._players[who], cards, right) if verb == "accuses" else None
        if verb == "accuses" or answer == who or shown not in (None, suspect, weapon, room):
            return None
        shower = None if (answer, shown) == ("nobody", None) else self._players[answer]
        return Suggestion(self._players[who], cards, shower, shown and self._cards[shown])

    def _list(self, line: str) -> Entry | None:
        if not (match := _LIST.fullmatch(line)):
            return None
        key, who, verb, listed = match.groups()
        cards = tuple(self._cards[card] for card in listed.split(", "))
        if len(set(cards)) < len(cards):
            return None
        if key:
            return Hand(cards) if key == "hand" else FaceUp(cards)
        return Holding(who if who == ENVELOPE else self._players[who], cards, verb == "has")


@lru_cache(maxsize=16)
def _as_written(deck: Deck) -> list[dict[str, str]]:
    """Each kind's cards, and then all cards, by how they are written."""
    return [
        {written(Hand((card,)), deck).removeprefix("hand: "): card for card in cards}
        for cards in (*deck.kinds.values(), deck.cards)
    ]
