"""Who may sit at the table, and how the cards are dealt to them."""

import unicodedata
from collections.abc import Sequence

from cluedose.engine.rules.cards import ENVELOPE, KINDS, SHORT, Deal, Deck
from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
MOST_IN_SHORT_GAME = len(SHORT.suspects)
LONGEST_NAME = 256
RESERVED_NAMES = frozenset({ENVELOPE, "nobody", "kuvert", "kuvertet", "ingen"})


def plain_name(name: str) -> str:
    """A name without the differences that nobody can see or hear: case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def check_names(names: Sequence[str], short: bool = False, most: int = MOST_PLAYERS) -> None:
    if short and not FEWEST_PLAYERS <= len(names) <= MOST_IN_SHORT_GAME:
        raise CluedoseError("table.how_many_short", fewest=FEWEST_PLAYERS, most=MOST_IN_SHORT_GAME)
    if not FEWEST_PLAYERS <= len(names) <= most:
        raise CluedoseError("table.how_many", fewest=FEWEST_PLAYERS, most=most)
    taken = set()
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise CluedoseError("table.no_name")
        if len(name) > LONGEST_NAME:
            raise CluedoseError("table.long_name", most=LONGEST_NAME)
        plain = plain_name(name)
        if plain in RESERVED_NAMES:
            raise CluedoseError("table.reserved_name", name=name)
        if plain in taken:
            raise CluedoseError("table.same_name", name=name)
        taken.add(plain)


def hand_sizes(deck: Deck, players: int, equal_hands: bool = False) -> tuple[int, ...]:
    """As even as can be, the first seats taking the extra cards unless those go face up."""
    each, extra = divmod(len(deck.cards) - len(KINDS), players)
    if equal_hands:
        extra = 0
    return tuple(each + 1 if seat < extra else each for seat in range(players))


def deal(deck: Deck, players: Sequence[str], sizes: Sequence[int], chance: Chance) -> Deal:
    """One card of each kind to the envelope, then the hands. What is left lies face up."""
    envelope = tuple(chance.pick(cards) for cards in deck.kinds.values())
    pile = chance.shuffled(card for card in deck.cards if card not in envelope)
    hands = {}
    for player, size in zip(players, sizes, strict=True):
        hands[player] = tuple(sorted(pile[:size], key=deck.cards.index))
        del pile[:size]
    return {**hands, ENVELOPE: envelope}


def left_over(deck: Deck, dealt: Deal) -> tuple[str, ...]:
    return tuple(card for card in deck.cards if not any(card in hand for hand in dealt.values()))
