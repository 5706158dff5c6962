"""A case as it is being made: the hidden cards, the deal, and the questions that are asked.

Only the questions are kept. Their answers follow from the deal, so every clue is always true.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Entry, Hand, Notes, Suggestion, clockwise_from
from cluedose.engine.rules.cards import ENVELOPE, Deck, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.dealing import deal, hand_sizes
from cluedose.errors import CluedoseError
from cluedose.puzzles.made import MOST_TURNS, PLAYERS, case_notes, level_of
from cluedose.puzzles.puzzle import DECKS
from cluedose.store.formats import require


@dataclass
class AskedTurn:
    asker: str
    cards: Trio
    choice: int = 0  # which card is shown, by a player who has several of the three


@dataclass
class CaseDraft:
    cards: int
    holders: dict[str, str]  # who has each card
    turns: list[AskedTurn] = field(default_factory=list)

    def __post_init__(self) -> None:
        require(self.cards in DECKS and set(self.holders) == set(self.deck.cards))
        require(2 <= len(self.players) <= len(PLAYERS) and self.hand(ENVELOPE) in self.deck.trios)
        sizes = tuple(len(self.hand(player)) for player in self.players)
        require(sizes == hand_sizes(self.deck, len(self.players)))
        require(len(self.turns) <= MOST_TURNS)
        require(all(t.asker in self.players and t.cards in self.deck.trios for t in self.turns))

    @classmethod
    def dealt(cls, cards: int, players: int, chance: Chance) -> "CaseDraft":
        deck = DECKS[cards]
        hands = deal(deck, PLAYERS[:players], hand_sizes(deck, players), chance)
        return cls(cards, {card: holder for holder, hand in hands.items() for card in hand})

    @property
    def deck(self) -> Deck:
        return DECKS[self.cards]

    @property
    def players(self) -> tuple[str, ...]:
        return PLAYERS[: len(set(self.holders.values())) - 1]

    def hand(self, holder: str) -> tuple[str, ...]:
        return tuple(card for card in self.deck.cards if self.holders[card] == holder)

    def hide(self, card: str) -> None:
        """It changes places with the envelope's card of its kind."""
        (hidden,) = set(self.hand(ENVELOPE)) & set(self.deck.kinds[self.deck.kind(card)])
        self.swap(card, hidden)

    def swap(self, first: str, second: str) -> None:
        in_envelope = ENVELOPE in (self.holders[first], self.holders[second])
        if in_envelope and self.deck.kind(first) != self.deck.kind(second):
            raise CluedoseError("maker.case.same_kind")
        self.holders[first], self.holders[second] = self.holders[second], self.holders[first]

    def deal_again(self, chance: Chance) -> None:
        """The hidden cards stay hidden."""
        held = [card for card in self.deck.cards if self.holders[card] != ENVELOPE]
        holders = chance.shuffled([self.holders[card] for card in held])
        self.holders |= dict(zip(held, holders, strict=True))

    def ask(self, asker: str, cards: Trio) -> None:
        if len(self.turns) >= MOST_TURNS:
            raise CluedoseError("maker.case.too_many", most=MOST_TURNS)
        self.turns.append(AskedTurn(asker, cards))

    def could_show(self, turn: AskedTurn) -> list[str]:
        """Return the cards among which the first player who can answer chooses."""
        for player in clockwise_from(self.players, turn.asker):
            if held := [card for card in turn.cards if self.holders[card] == player]:
                return held
        return []

    def answered(self, turn: AskedTurn) -> Suggestion:
        if not (held := self.could_show(turn)):
            return Suggestion(turn.asker, turn.cards, None)
        shower, card = self.holders[held[0]], held[turn.choice % len(held)]
        is_seen = PLAYERS[0] in (turn.asker, shower)
        return Suggestion(turn.asker, turn.cards, shower, card if is_seen else None)

    def notes(self, theme: str) -> Notes:
        entries: list[Entry] = [Hand(self.hand(PLAYERS[0])), *map(self.answered, self.turns)]
        return case_notes(self.deck.themed(theme), len(self.players), entries)


class CaseVerdict(NamedTuple):
    left: frozenset[Trio]  # the envelopes that fit the clues
    spare: frozenset[int]  # the clues that could each be taken away, and leave no more
    level: int | None  # once only one is left


@lru_cache(maxsize=8)
def verdict_on(notes: Notes) -> CaseVerdict:
    left = frozenset(Knowledge(notes).envelopes())
    numbers = {line.number for line in notes.lines}
    spare = set()
    for number in numbers - {1}:  # The first is the solver's own hand.
        if len(Knowledge(notes.only(numbers - {number})).envelopes()) == len(left):
            spare.add(number)
    level = level_of(notes, *left) if len(left) == 1 else None
    return CaseVerdict(left, frozenset(spare), level)
