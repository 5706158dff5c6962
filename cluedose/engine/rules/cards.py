"""Decks and themes. A card is its id; the deck knows its kind and what it is called."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from cluedose.engine.rules.frozen import Frozen
from cluedose.errors import CluedoseError
from cluedose.words import Listing, Phrase, catalogue

ENVELOPE = "envelope"
KINDS = ("suspect", "weapon", "room")
THEMES = ("manor", "cake")

Trio = tuple[str, str, str]  # a suspect, a weapon and a room
Deal = Mapping[str, tuple[str, ...]]  # holder -> cards


@dataclass(frozen=True)
class Deck:
    suspects: tuple[str, ...]
    weapons: tuple[str, ...]
    rooms: tuple[str, ...]
    theme: str = THEMES[0]
    labels: tuple[tuple[str, str], ...] = ()  # (id, name as typed) for cards of someone's own box

    def __post_init__(self) -> None:
        if self.theme not in THEMES:
            known = Listing(THEMES, "or")
            raise CluedoseError("cards.unknown_theme", theme=self.theme, known=known)

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return self.suspects + self.weapons + self.rooms

    @cached_property
    def kinds(self) -> Mapping[str, tuple[str, ...]]:
        return Frozen(zip(KINDS, (self.suspects, self.weapons, self.rooms), strict=True))

    @cached_property
    def trios(self) -> tuple[Trio, ...]:
        return tuple(product(self.suspects, self.weapons, self.rooms))

    @property
    def short(self) -> bool:
        """Are these the short game's cards?"""
        return self.cards == SHORT.cards

    def kind(self, card: str) -> str:
        return next(kind for kind, cards in self.kinds.items() if card in cards)

    def themed(self, theme: str) -> "Deck":
        return replace(self, theme=theme)

    def name(self, card: str) -> Phrase | str:
        """The card as a slot in a sentence: "the rope", or "Rope" for ``{card:label}``."""
        return dict(self.labels).get(card) or self._themed(f"cards.{card}") or card

    def label(self, card: str, lang: str = "en") -> str:
        name = self.name(card)
        return name if isinstance(name, str) else name.say(lang, "label")

    def names(self, trio: Trio) -> dict[str, Phrase | str]:
        """The slots ``suspect``, ``weapon`` and ``room``, ready for a sentence."""
        return dict(zip(KINDS, map(self.name, trio), strict=True))

    def phrase(self, key: str, **slots: object) -> Phrase:
        """What the theme says for ``title``, ``story``, ``solved`` or a kind of card."""
        return self._themed(key, **slots) or Phrase(key)

    def _themed(self, key: str, **slots: object) -> Phrase | None:
        entries = catalogue("en")
        for theme in (self.theme, THEMES[0]):
            full = f"cards.{theme}.{key}"
            if full in entries or f"{full}.label" in entries:
                return Phrase(full, **slots)
        return None


def holder_name(holder: str) -> Phrase | str:
    """A holder as a slot in a sentence."""
    return Phrase("cards.envelope") if holder == ENVELOPE else holder


STANDARD = Deck(
    suspects=("plum", "blue", "red", "green", "black", "white"),
    weapons=("candlestick", "dagger", "lead pipe", "revolver", "rope", "wrench"),
    rooms=(
        "kitchen",
        "ballroom",
        "conservatory",
        "dining room",
        "billiard room",
        "library",
        "lounge",
        "hall",
        "study",
    ),
)

SHORT = Deck(
    suspects=("plum", "blue", "red", "green"),
    weapons=("candlestick", "dagger", "rope", "wrench"),
    rooms=("kitchen", "conservatory", "billiard room", "library"),
)

SMALL = Deck(
    suspects=("blue", "red", "green"),
    weapons=("candlestick", "rope", "wrench"),
    rooms=("kitchen", "library", "hall"),
)


def game_deck(short: bool = False, theme: str = THEMES[0]) -> Deck:
    """The cards of the rule sheet's game, or of the short one."""
    return (SHORT if short else STANDARD).themed(theme)
