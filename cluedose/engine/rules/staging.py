"""A position of one's own: the deal, places and rolls that `Game` may be given, checked.

Each function returns the game's own copy of what it was given, which can always be saved.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from itertools import islice
from numbers import Integral

from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import ENVELOPE, Deal, Deck
from cluedose.engine.rules.dealing import left_over
from cluedose.errors import CluedoseError
from cluedose.words import Listing

MOST_ROLLS = 10_000


def staged_deal(given: object, deck: Deck, players: Sequence[str], sizes: Sequence[int]) -> Deal:
    """The hands have these sizes, though any seats may hold the larger ones."""
    holders = (*players, ENVELOPE)
    if not isinstance(given, Mapping):
        raise CluedoseError("staging.not_a_deal")
    for holder in given:
        if holder not in holders:
            known = Listing(holders)
            raise CluedoseError("staging.unknown_holder", name=_shown(holder), known=known)
    dealt = {holder: _hand(given, holder, deck) for holder in holders}
    cards = [card for hand in dealt.values() for card in hand]
    for card in cards:
        if cards.count(card) > 1:
            raise CluedoseError("staging.card_twice", card=card)
    if dealt[ENVELOPE] not in deck.trios:
        raise CluedoseError("staging.envelope", kinds=deck.kind_names())
    held = [len(dealt[player]) for player in players]
    if sum(held) < sum(sizes):
        spare = Listing(left_over(deck, dealt))
        raise CluedoseError("staging.too_few", given=sum(held), needed=sum(sizes), cards=spare)
    if sorted(held) != sorted(sizes):
        raise CluedoseError("staging.hand_sizes", given=Listing(held), needed=Listing(sizes))
    return dealt


def staged_places(given: object, deck: Deck, board: Board) -> dict[str, Place]:
    """Weapons may be placed too, so that a view's `places` can be passed as they are."""
    pieces = deck.suspects + deck.weapons
    if not isinstance(given, Mapping):
        raise CluedoseError("staging.not_places")
    for piece in given:
        if piece not in pieces:
            known = Listing(pieces, "or")
            raise CluedoseError("staging.unknown_piece", name=_shown(piece), known=known)
    places = {piece: _place(given[piece], board) for piece in pieces if piece in given}
    standing: dict[Place, str] = {}
    for piece, place in {**board.starts, **places}.items():
        if isinstance(place, str):
            continue
        if piece in deck.weapons:
            raise CluedoseError("staging.weapon_outside", piece=piece)
        if standing.setdefault(place, piece) != piece:
            both = Listing([standing[place], piece])
            raise CluedoseError("staging.same_square", pieces=both, place=place)
    return places


def staged_rolls(given: object) -> tuple[int, ...]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Set | Mapping):
        raise CluedoseError("staging.not_rolls")
    rolls = list(islice(given, MOST_ROLLS + 1))
    if len(rolls) > MOST_ROLLS:
        raise CluedoseError("staging.too_many_rolls", most=MOST_ROLLS)
    for roll in rolls:
        if not _is_whole(roll) or not 1 <= roll <= 6:
            raise CluedoseError("staging.bad_roll", roll=repr(roll)[:60])
    return tuple(map(int, rolls))


def _hand(given: Mapping[str, object], holder: str, deck: Deck) -> tuple[str, ...]:
    if holder not in given:
        raise CluedoseError("staging.no_hand", holder=holder)
    cards = given[holder]
    if not isinstance(cards, Collection) or isinstance(cards, str):
        raise CluedoseError("staging.not_cards", holder=holder)
    for card in cards:
        if not isinstance(card, str) or card not in deck.cards:
            known = Listing(deck.cards)
            raise CluedoseError("staging.unknown_card", name=_shown(card), known=known)
    return tuple(deck.cards[index] for index in sorted(map(deck.cards.index, cards)))


def _place(given: object, board: Board) -> Place:
    if isinstance(given, str) and given in board.rooms:
        return str(given)
    if not (isinstance(given, tuple | list) and len(given) == 2 and all(map(_is_whole, given))):
        rooms = Listing(board.rooms, "or")
        raise CluedoseError("staging.unknown_place", name=_shown(given), rooms=rooms)
    square = int(given[0]), int(given[1])
    for room, squares in board.rooms.items():
        if square in squares:
            raise CluedoseError("staging.inside_room", place=square, room=room)
    if square not in board.corridors:
        key = "staging.on_stairs" if square in board.stairs else "staging.outdoors"
        raise CluedoseError(key, place=square)
    return square


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _shown(thing: object) -> str:
    return str(thing)[:60]
