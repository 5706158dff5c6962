"""Everything that is settled before the first roll."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import ENVELOPE, Deal, Deck, game_deck
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.dealing import check_names, deal, hand_sizes
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.maps import manor, read_map
from cluedose.engine.rules.staging import staged_deal, staged_places, staged_rolls
from cluedose.errors import CluedoseError
from cluedose.words import Listing


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    pawns: tuple[str, ...]
    rules: Rules
    deck: Deck
    board: Board
    dealt: Deal = field(repr=False)
    dice_seed: str = field(repr=False)
    tokens: Mapping[str, str]  # weapon -> the room it starts in
    places: Mapping[str, Place] = field(default_factory=dict)  # the pieces that were put elsewhere
    rolls: tuple[int, ...] | None = field(default=None, repr=False)  # None: roll for who begins

    def __post_init__(self) -> None:
        check_names(self.players, self.rules.short)
        if len(self.pawns) != len(self.players):
            raise CluedoseError("table.one_pawn_each")
        for pawn in self.pawns:
            if pawn not in self.deck.suspects:
                known = Listing(self.deck.suspects, "or")
                raise CluedoseError("table.unknown_pawn", pawn=pawn, known=known)
            if self.pawns.count(pawn) > 1:
                raise CluedoseError("table.same_pawn", pawn=self.deck.name(pawn))

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(self.dealt[player]) for player in self.players)

    def is_fair(self) -> bool:
        """Could the deal and the tokens have come from this deck? A save's must be checked."""
        sizes = hand_sizes(self.deck, len(self.players), self.rules.equal_hands)
        cards = [card for hand in self.dealt.values() for card in hand]
        return (
            tuple(self.dealt) == (*self.players, ENVELOPE)
            and sorted(self.sizes) == sorted(sizes)
            and self.dealt[ENVELOPE] in self.deck.trios
            and len(cards) == len(set(cards) & set(self.deck.cards))
            and set(self.tokens) == set(self.deck.weapons)
            and set(self.tokens.values()) <= set(self.deck.rooms)
        )


def set_up(
    players: Sequence[str],
    seed: int | str | None,
    pawns: Sequence[str] | None,
    rules: Rules,
    theme: str,
    board: str | None,
    dealt: object = None,
    places: object = None,
    rolls: object = None,
) -> Setup:
    if not isinstance(players, Iterable):
        raise CluedoseError("table.not_names")
    names = (players,) if isinstance(players, str) else tuple(players)
    check_names(names, rules.short)
    deck = game_deck(rules.short, theme)
    house = manor(rules.short) if board is None else read_map(board, rules.short)
    seed = secrets.token_hex(16) if seed is None else seed
    sizes = hand_sizes(deck, len(names), rules.equal_hands)
    return Setup(
        players=names,
        pawns=deck.suspects[: len(names)] if pawns is None else tuple(pawns),
        rules=rules,
        deck=deck,
        board=house,
        # Separate streams, so that the dice and the tokens say nothing about the deal.
        dealt=(
            deal(deck, names, sizes, Chance(seed, "deal"))
            if dealt is None
            else staged_deal(dealt, deck, names, sizes)
        ),
        dice_seed=f"{Chance(seed, 'dice').below(2**64):x}",
        tokens=dict(zip(deck.weapons, Chance(seed, "tokens").shuffled(deck.rooms), strict=False)),
        places={} if places is None else staged_places(places, deck, house),
        rolls=None if rolls is None else staged_rolls(rolls),
    )
