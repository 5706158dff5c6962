"""Look for one deal that fits, which is much less work than counting them all."""

from functools import lru_cache

from cluedose.engine.deduction.counting.position import Hands, Position, each
from cluedose.engine.deduction.work import WorkLimit


class GaveUp(Exception):
    """The search has tried as many positions as it was given."""


def find_deal(position: Position, most_tries: int, work: WorkLimit) -> Hands | None:
    """Each holder's cards in some deal that fits, or None if there is no such deal.

    Deal the cards somehow. If that leaves a need unmet, try each way of meeting it.
    """
    untried = [position]
    for _ in range(most_tries):
        work.spend(200 + 12 * position.deck.bit_count() + 3 * len(untried[-1].needs))
        narrowed = _narrow_envelope(untried.pop())
        if narrowed and _has_room(narrowed) and (hands := _any_deal(narrowed)) is not None:
            unmet = [
                (holder, cards) for holder, cards in narrowed.needs if not cards & hands[holder]
            ]
            if not unmet:
                return [given | held for given, held in zip(hands, narrowed.has, strict=True)]
            holder, cards = min(unmet, key=lambda need: need[1].bit_count())
            work.spend(cards.bit_count() * len(narrowed.needs))
            for card in each(cards):
                if narrower := narrowed.supposing(holder, has=card, lacks=cards & card - 1):
                    untried.append(narrower)
        if not untried:
            return None
    raise GaveUp


def _has_room(position: Position) -> bool:
    """Needs with no card in common take one card each, and a hand has room for only so many."""
    room, taken = [0] * len(position.has), [0] * len(position.has)
    for holder, _, size in position.room():
        room[holder] += size
    for holder, cards in sorted(position.needs, key=lambda need: need[1].bit_count()):
        if not cards & taken[holder]:
            taken[holder] |= cards
            room[holder] -= 1
    return min(room) >= 0


def _narrow_envelope(position: Position) -> Position | None:
    """Take the envelope's needs together: many wrong accusations may leave a card no envelope."""
    envelope = position.envelope
    needs = [cards for holder, cards in position.needs if holder == envelope]
    if len(needs) < 2:
        return position
    kinds = tuple(quota.cards for quota in position.quotas if quota.holder == envelope)
    may = position.may[envelope]
    left = ~_envelopes_with(kinds, position.deck & ~may)
    for cards in needs:
        left &= _envelopes_with(kinds, cards)
    lacks = sum(card for card in each(may) if not left & _envelopes_with(kinds, card))
    return position.supposing(envelope, 0, lacks) if lacks else position


@lru_cache(maxsize=4096)
def _envelopes_with(kinds: tuple[int, ...], cards: int) -> int:
    """A bit for each envelope that has one of these cards."""
    found, envelopes = 0, 1
    for kind in kinds:
        # For each card of this kind, a copy of the envelopes so far: all of them if it is named.
        copies = ((1 << envelopes) - 1 if card & cards else found for card in each(kind))
        found = sum(copy << envelopes * number for number, copy in enumerate(copies))
        envelopes *= kind.bit_count()
    return found


def _any_deal(position: Position) -> list[int] | None:
    """The open cards given out so that every quota is filled, heedless of the needs."""
    quotas = position.room()
    given = [0] * len(quotas)
    free = position.open
    visited: set[int] = set()

    def take_one(taker: int) -> bool:
        """Take a free card, or else one from somebody who can take another in its place."""
        nonlocal free
        wanted = quotas[taker].cards
        if cards := wanted & free:
            given[taker] |= cards & -cards
            free ^= cards & -cards
            return True
        visited.add(taker)
        for giver in range(len(quotas)):
            if giver not in visited and (cards := wanted & given[giver]) and take_one(giver):
                given[taker] |= cards & -cards
                given[giver] ^= cards & -cards
                return True
        return False

    hands = [0] * len(position.has)
    for taker in reversed(range(len(quotas))):  # the envelope is choosiest, so it goes first
        for _ in range(quotas[taker].size):
            visited.clear()
            if not take_one(taker):
                return None
    for quota, cards in zip(quotas, given, strict=True):
        hands[quota.holder] |= cards
    return hands
