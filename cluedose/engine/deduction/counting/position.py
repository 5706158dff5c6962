"""The clues as sets of cards, with everything that is forced already settled.

A set of cards is a whole number with one bit for each card of the deck, so `a & b` is the cards
in both sets, `a | b` those in either, and `a & ~b` those in a but not in b.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cluedose.engine.deduction.clues import Clue, clues, sizes
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE


class Quota(NamedTuple):
    """The holder has exactly `size` of these cards. The envelope has a quota for each kind."""

    holder: int
    cards: int
    size: int


Need = tuple[int, int]  # a holder, and cards of which they have at least one
Hands = list[int]  # a whole deal: the cards of each holder


@dataclass(slots=True)
class Position:
    """Holders are numbered in the order of the sizes that the position was made from."""

    deck: int
    envelope: int
    has: list[int]
    may: list[int]  # includes what the holder has
    quotas: list[Quota]
    needs: list[Need]

    @property
    def open(self) -> int:
        """The cards that have no place yet."""
        return self.deck - sum(self.has)

    def placed(self) -> list[int]:
        """The holder of each card of the deck, or -1 for an open card."""
        holders = [-1] * self.deck.bit_length()
        for holder, cards in enumerate(self.has):
            for card in each(cards):
                holders[place(card)] = holder
        return holders

    def room(self) -> list[Quota]:
        """The quotas that are not yet filled: how many more cards, and from among which."""
        return [
            Quota(holder, choice, size - (self.has[holder] & cards).bit_count())
            for holder, cards, size in self.quotas
            if (choice := cards & self.may[holder] & ~self.has[holder])
        ]

    def supposing(self, holder: int, has: int, lacks: int = 0) -> "Position | None":
        """This position with more known about one holder, or None if that plainly clashes."""
        other = Position(
            self.deck, self.envelope, self.has[:], self.may[:], self.quotas, self.needs
        )
        other.has[holder] |= has
        other.may[holder] &= ~lacks
        return other if other.settle() else None

    def pruned(self) -> "Position":
        """Without the needs that others imply: "rope or hall" implies "rope, hall or red"."""
        kept: list[list[int]] = [[] for _ in self.has]
        needs = []
        for holder, cards in sorted(set(self.needs), key=lambda need: (need[1].bit_count(), need)):
            if all(fewer & ~cards for fewer in kept[holder]):
                kept[holder].append(cards)
                needs.append((holder, cards))
        return Position(self.deck, self.envelope, self.has, self.may, self.quotas, needs)

    def settle(self) -> bool:
        """Draw the plain conclusions until there are no more. False if they clash."""
        before = None
        while before != (now := self.has + self.may):
            before = now
            if not (self._place_cards() and self._fill_quotas() and self._meet_needs()):
                return False
        return True

    def _place_cards(self) -> bool:
        """Every card is in exactly one place."""
        has, may = self.has, self.may
        taken = once = twice = 0
        for holder, cards in enumerate(has):
            if cards & taken or cards & ~may[holder]:
                return False
            taken |= cards
        for holder, cards in enumerate(has):
            may[holder] = possible = may[holder] & ~taken | cards
            twice |= once & possible
            once |= possible
        if once & ~twice & ~taken:
            for holder, possible in enumerate(may):
                has[holder] |= possible & ~twice
        return once == self.deck

    def _fill_quotas(self) -> bool:
        """A full hand holds nothing else, and one with just enough candidates holds them all."""
        has, may = self.has, self.may
        for holder, cards, size in self.quotas:
            least, most = (has[holder] & cards).bit_count(), (may[holder] & cards).bit_count()
            if not least <= size <= most:
                return False
            if least == size:
                may[holder] &= has[holder] | ~cards
            elif most == size:
                has[holder] |= may[holder] & cards
        return True

    def _meet_needs(self) -> bool:
        """Forget the needs that are met. A need with one candidate left is met by that one."""
        unmet = []
        for holder, cards in self.needs:
            if not cards & self.has[holder]:
                cards &= self.may[holder]
                if not cards:
                    return False
                if cards.bit_count() == 1:
                    self.has[holder] |= cards
                else:
                    unmet.append((holder, cards))
        self.needs = unmet
        return True


class Demand(NamedTuple):
    """A clue as sets of cards: all that the holder has, all they lack, and a need if not 0."""

    holder: int
    has: int = 0
    lacks: int = 0
    some: int = 0

    def met_by(self, hands: Hands) -> bool:
        hand = hands[self.holder]
        return not (self.has & ~hand or self.lacks & hand or (self.some and not self.some & hand))


class Positions:
    """Turns clues into positions, for the deck and hand sizes of one table."""

    def __init__(self, table: Notes) -> None:
        deck, held = table.deck, sizes(table)
        self._bit = bit = {card: 1 << place for place, card in enumerate(deck.cards)}
        self._seat = seat = {holder: number for number, holder in enumerate(held)}
        self._deck, self._envelope = (1 << len(bit)) - 1, seat[ENVELOPE]
        self._kinds = [sum([bit[card] for card in cards]) for cards in deck.kinds.values()]
        hands = [Quota(seat[who], self._deck, n) for who, n in held.items() if who != ENVELOPE]
        self._quotas = hands + [Quota(self._envelope, kind, 1) for kind in self._kinds]
        self._sizes_add_up = sum(held.values()) == len(bit)

    def demands(self, clues: Iterable[Clue]) -> list[Demand]:
        bit, kinds, demands = self._bit, self._kinds, []
        for who, how, named, _ in clues:
            holder, cards = self._seat[who], 0
            for card in named:
                cards |= bit[card]
            if how == "none":
                demands.append(Demand(holder, 0, cards))
            elif how == "some":
                demands.append(Demand(holder, 0, 0, cards))
            elif how == "all":
                demands.append(Demand(holder, cards))
            elif holder != self._envelope:
                raise ValueError("only the envelope can be said not to hold all of some cards")
            elif all((cards & kind).bit_count() <= 1 for kind in kinds):
                # The envelope is not this one, so it holds some other card of one of these kinds.
                # If there is no other, it would have to lack these, and cannot.
                others = sum(kind for kind in kinds if kind & cards) & ~cards
                demands.append(Demand(holder, 0, 0 if others else cards, others))
        return demands

    def meeting(self, demands: Iterable[Demand]) -> Position | None:
        """The position with these demands, or None if they plainly clash."""
        has, may, needs = [0] * len(self._seat), [self._deck] * len(self._seat), []
        for holder, held, lacked, some in demands:
            has[holder] |= held
            may[holder] &= ~lacked
            if some:
                needs.append((holder, some))
        position = Position(self._deck, self._envelope, has, may, self._quotas, needs)
        return position if self._sizes_add_up and position.settle() else None


def settled(notes: Notes) -> Position | None:
    """The position that the notes describe, ready for counting, or None if they plainly clash."""
    positions = Positions(notes)
    position = positions.meeting(positions.demands(clues(notes)))
    return position and position.pruned()


def each(cards: int) -> Iterator[int]:
    """The cards of a set, each as a set of its own."""
    while cards:
        yield (lowest := cards & -cards)
        cards ^= lowest


def place(card: int) -> int:
    """Where in the deck a card is."""
    return card.bit_length() - 1
