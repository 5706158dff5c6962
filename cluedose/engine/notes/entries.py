"""Notes: what one person has seen of a game, and how they are written down.

A game played here, typed notes and a puzzle all reach the reasoner in this form.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deck, Trio


@dataclass(frozen=True)
class Hand:
    """The whole hand of whoever keeps the notes."""

    cards: tuple[str, ...]


@dataclass(frozen=True)
class FaceUp:
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Suggestion:
    asker: str
    cards: Trio
    shower: str | None  # None when nobody could show
    shown: str | None = None  # None when the card was not seen


@dataclass(frozen=True)
class Accusation:
    accuser: str
    cards: Trio
    right: bool


@dataclass(frozen=True)
class Holding:
    """The holder has every one of these cards, or lacks every one."""

    holder: str
    cards: tuple[str, ...]
    has: bool


Entry = Hand | FaceUp | Suggestion | Accusation | Holding


@dataclass(frozen=True)
class Line:
    number: int
    entry: Entry


@dataclass(frozen=True)
class Notes:
    deck: Deck
    players: tuple[str, ...]  # clockwise
    sizes: tuple[int, ...]
    me: str | None = None  # None for an onlooker
    lines: tuple[Line, ...] = ()

    @property
    def holders(self) -> tuple[str, ...]:
        return (*self.players, ENVELOPE)

    def plus(self, *entries: Entry) -> "Notes":
        """These notes with more lines, numbered as they would be if written at the end."""
        last = self.lines[-1].number if self.lines else len(self.heading())
        added = (Line(number, entry) for number, entry in enumerate(entries, last + 1))
        return replace(self, lines=(*self.lines, *added))

    def only(self, numbers: Iterable[int]) -> "Notes":
        kept = set(numbers)
        return replace(self, lines=tuple(line for line in self.lines if line.number in kept))

    def passers(self, suggestion: Suggestion) -> tuple[str, ...]:
        asked = clockwise_from(self.players, suggestion.asker)
        return asked if suggestion.shower is None else asked[: asked.index(suggestion.shower)]

    def heading(self) -> list[str]:
        deck = self.deck
        lines = [] if deck.theme == STANDARD.theme else [f"theme: {deck.theme}"]
        if deck.themed(STANDARD.theme) != STANDARD:
            labels = dict(deck.labels)
            for kind, cards in deck.kinds.items():
                lines.append(f"{kind}s: {_cards(labels.get(card, card) for card in cards)}")
        seats = zip(self.players, self.sizes, strict=True)
        lines.append("players: " + ", ".join(f"{quoted(name)} {size}" for name, size in seats))
        return lines if self.me is None else [*lines, f"me: {quoted(self.me)}"]

    def text(self) -> str:
        """The canonical form."""
        lines = self.heading() + [written(line.entry) for line in self.lines]
        return "\n".join(lines) + "\n"


def clockwise_from(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    """The other players, starting on this one's left."""
    seat = players.index(player)
    return players[seat + 1 :] + players[:seat]


def written(entry: Entry) -> str:
    match entry:
        case Hand(cards):
            return f"hand: {_cards(cards)}"
        case FaceUp(cards):
            return f"face up: {_cards(cards)}"
        case Suggestion(asker, cards, shower, shown):
            answer = f"{'nobody' if shower is None else quoted(shower)} shows"
            seen = "" if shown is None else f" {_cards([shown])}"
            return f"{quoted(asker)} suggests {_cards(cards)}; {answer}{seen}"
        case Accusation(accuser, cards, right):
            return f"{quoted(accuser)} accuses {_cards(cards)}; {'right' if right else 'wrong'}"
        case Holding(holder, cards, has):
            return f"{quoted(holder)} {'has' if has else 'lacks'} {_cards(cards)}"


def quoted(name: str, plain: str = r"[^\W\d_]\w*") -> str:
    """A name that is not one plain word goes in double quotes, escaped as in JSON."""
    if re.fullmatch(plain, name):
        return name
    escaped = (json.dumps(char, ensure_ascii=not char.isprintable())[1:-1] for char in name)
    return f'"{"".join(escaped)}"'


def _cards(cards: Iterable[str]) -> str:
    return ", ".join(quoted(card, plain=r"[^\W\d_]\w*( \w+)*") for card in cards)
