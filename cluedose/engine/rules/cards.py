"""Decks. A card is its id; the deck knows its kind, and asks its story what it is called."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from cluedose.engine.rules.frozen import Frozen
from cluedose.stories import MANOR, story_of
from cluedose.stories.story import CARDS, Story
from cluedose.words import Listing, Phrase

ENVELOPE = "envelope"
KINDS = ("suspect", "weapon", "room")
_IN_A_STORY = frozenset(card for cards in CARDS.values() for card in cards)

Trio = tuple[str, str, str]  # a suspect, a weapon and a room
Deal = Mapping[str, tuple[str, ...]]  # holder -> cards


@dataclass(frozen=True)
class Deck:
    suspects: tuple[str, ...]
    weapons: tuple[str, ...]
    rooms: tuple[str, ...]
    theme: str = MANOR
    labels: tuple[tuple[str, str], ...] = ()  # (id, name as typed) for cards of someone's own box

    def __post_init__(self) -> None:
        story_of(self.theme)  # It refuses a theme that stands for no story.

    @property
    def story(self) -> Story:
        return story_of(self.theme)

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
        own = dict(self.labels).get(card)
        return own or (self.story.name(card) if card in _IN_A_STORY else card)

    def label(self, card: str, lang: str = "en") -> str:
        name = self.name(card)
        return name if isinstance(name, str) else name.say(lang, "label")

    def names(self, trio: Trio) -> dict[str, Phrase | str]:
        """The slots ``suspect``, ``weapon`` and ``room``, ready for a sentence."""
        return dict(zip(KINDS, map(self.name, trio), strict=True))

    def kind_name(self, kind: str) -> Phrase:
        """Return a kind of card as a slot. See `Story.kind` for its forms."""
        return self.story.kind(kind)

    def kind_names(self, kinds: tuple[str, ...] = KINDS) -> Listing:
        return Listing(map(self.kind_name, kinds))


def holder_name(holder: str) -> Phrase | str:
    """A holder as a slot in a sentence."""
    return Phrase("cards.envelope") if holder == ENVELOPE else holder


STANDARD = Deck(CARDS["suspect"], CARDS["weapon"], CARDS["room"])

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


def game_deck(short: bool = False, theme: str = MANOR) -> Deck:
    """The cards of the rule sheet's game, or of the short one."""
    return (SHORT if short else STANDARD).themed(theme)
