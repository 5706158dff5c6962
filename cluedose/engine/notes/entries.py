"""Notes: what one person has seen of a game, and how they are written down.

A game played here, typed notes and a puzzle all reach the reasoner in this form.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deck, Trio, holder_name
from cluedose.stories import THEMES
from cluedose.words import Phrase

FACE_DOWN = "face down"  # a holder, in notes with such cards; in others a player may be called so
Shown = tuple[str, str | None]  # a player, and the card that they showed if it was seen
MOST_AT_A_TABLE = 10  # of cardboard; our own game seats fewer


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
    more: tuple[Shown, ...] = ()  # the later ones clockwise, at a table where everybody answers

    @property
    def shows(self) -> dict[str, str | None]:
        """Each player who showed a card, with the card if it was seen."""
        return dict(((self.shower, self.shown), *self.more)) if self.shower is not None else {}


@dataclass(frozen=True)
class NoSuggestion:
    """A turn in which nothing was asked. It only tells whose turn comes next."""

    player: str
    cards: tuple[()] = ()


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


@dataclass(frozen=True)
class OneOf:
    """The holder has at least one of these cards, which are two or more and of any kinds."""

    holder: str
    cards: tuple[str, ...]


Entry = Hand | FaceUp | Suggestion | Accusation | Holding | OneOf | NoSuggestion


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
    face_down: int = 0  # cards that lie unseen, outside the envelope and the hands
    all_answer: bool = False  # Everybody who can shows a card, and not only the first.

    @property
    def holders(self) -> tuple[str, ...]:
        """The columns of the notepad. The envelope is always the last."""
        return (*self.players, FACE_DOWN, ENVELOPE) if self.face_down else (*self.players, ENVELOPE)

    def name(self, holder: str) -> Phrase | str:
        """A holder as a slot in a sentence: "Ada", "the envelope" or "the face-down pile"."""
        if holder == FACE_DOWN and self.face_down:
            return Phrase("cards.face_down")
        return holder_name(holder)

    def label(self, holder: str, lang: str = "en") -> str:
        """A holder as the heading of a column."""
        name = self.name(holder)
        return name if isinstance(name, str) else name.say(lang, "label")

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
        if self.all_answer or suggestion.shower is None:
            return tuple(player for player in asked if player not in suggestion.shows)
        return asked[: asked.index(suggestion.shower)]

    def suggestion(self, asker: str, cards: Trio, shows: Mapping[str, str | None]) -> Suggestion:
        """Return the turn in which these players showed, given in any order."""
        in_order = [(p, shows[p]) for p in clockwise_from(self.players, asker) if p in shows]
        if not in_order:
            return Suggestion(asker, cards, None)
        return Suggestion(asker, cards, *in_order[0], tuple(in_order[1:]))

    def heading(self) -> list[str]:
        deck = self.deck
        lines = [] if deck.theme == STANDARD.theme else [f"theme: {deck.theme}"]
        if deck.themed(STANDARD.theme) != STANDARD:
            labels = dict(deck.labels)
            for kind, cards in deck.kinds.items():
                lines.append(f"{kind}s: {_cards(labels.get(card, card) for card in cards)}")
        seats = zip(self.players, self.sizes, strict=True)
        lines.append("players: " + ", ".join(f"{quoted(name)} {size}" for name, size in seats))
        if self.all_answer:
            lines.append("answers: all")
        if self.face_down:
            lines.append(f"face down: {self.face_down}")
        return lines if self.me is None else [*lines, f"me: {quoted(self.me)}"]

    def text(self) -> str:
        """The canonical form."""
        lines = self.heading() + [written(line.entry, self.deck) for line in self.lines]
        return "\n".join(lines) + "\n"


def clockwise_from(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    """The other players, starting on this one's left."""
    seat = players.index(player)
    return players[seat + 1 :] + players[:seat]


def written(entry: Entry, deck: Deck = STANDARD) -> str:
    """Return the entry as a line. Somebody's own story has its names written, and not the ids."""

    def named(cards: Iterable[str]) -> str:
        return _cards(cards if deck.theme in THEMES else map(deck.label, cards))

    match entry:
        case Hand(cards):
            return f"hand: {named(cards)}"
        case FaceUp(cards):
            return f"face up: {named(cards)}"
        case Suggestion(asker, cards):
            answers = [
                f"{quoted(player)} shows" + ("" if card is None else f" {named([card])}")
                for player, card in entry.shows.items()
            ]
            return (
                f"{quoted(asker)} suggests {named(cards)}; {', '.join(answers) or 'nobody shows'}"
            )
        case NoSuggestion(player):
            return f"{quoted(player)} makes no suggestion"
        case Accusation(accuser, cards, right):
            return f"{quoted(accuser)} accuses {named(cards)}; {'right' if right else 'wrong'}"
        case Holding(holder, cards, has):
            return f"{_holder(holder)} {'has' if has else 'lacks'} {named(cards)}"
        case OneOf(holder, cards):
            return f"{_holder(holder)} has one of {named(cards)}"


@lru_cache(maxsize=256)  # a bot has the same names written at every decision
def quoted(name: str, plain: str = r"[^\W\d_]\w*") -> str:
    """A name that is not one plain word goes in double quotes, escaped as in JSON."""
    if re.fullmatch(plain, name):
        return name
    escaped = (json.dumps(char, ensure_ascii=not char.isprintable())[1:-1] for char in name)
    return f'"{"".join(escaped)}"'


def _holder(holder: str) -> str:
    return holder if holder == FACE_DOWN else quoted(holder)


def _cards(cards: Iterable[str]) -> str:
    return ", ".join(quoted(card, plain=r"[^\W\d_]\w*( \w+)*") for card in cards)
