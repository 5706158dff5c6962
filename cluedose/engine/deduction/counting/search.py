"""Look for one deal that fits, which is much less work than counting them all."""

from cluedose.engine.deduction.counting.position import Position, each


class GaveUp(Exception):
    """The search has tried as many positions as it was given."""


def has_deal(position: Position, most_tries: int) -> bool:
    """Deal the cards somehow. If that leaves a need unmet, try each way of meeting it."""
    untried = [position]
    for _ in range(most_tries):
        position = untried.pop()
        if (hands := _any_deal(position)) is not None:
            unmet = [
                (holder, cards) for holder, cards in position.needs if not cards & hands[holder]
            ]
            if not unmet:
                return True
            holder, cards = min(unmet, key=lambda need: need[1].bit_count())
            for card in each(cards):
                if narrower := position.supposing(holder, has=card, lacks=cards & card - 1):
                    untried.append(narrower)
        if not untried:
            return False
    raise GaveUp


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
