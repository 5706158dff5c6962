"""The ways in which a set of facts can be seen to be impossible."""

from collections.abc import Iterator

from cluedose.engine.deduction.ladder import Inference, Ladder, bits


def clashes(ladder: Ladder, known: int) -> Iterator[Inference]:
    has, lacks = ladder.columns(known)
    envelope = ladder.envelope

    def clash(
        how: str, needs: int, holder: int, *groups: int, lines: tuple[int, ...] = ()
    ) -> Inference:
        return Inference("clash", 0, needs, lines, holder, groups, how)

    placed, homeless = 0, ladder.dealt
    for holder, hand in enumerate(has):
        for card in bits(hand & placed):
            other = next(seat for seat, cards in enumerate(has) if cards & card)
            yield clash(
                "two_places", ladder.has(holder, card) | ladder.has(other, card), holder, card
            )
        for card in bits(hand & lacks[holder]):
            yield clash("both", ladder.has(holder, card) | ladder.lacks(holder, card), holder, card)
        placed |= hand
        homeless &= lacks[holder]
    for card in bits(homeless):
        needs = ladder.others_lack(envelope, card) | ladder.lacks(envelope, card)
        yield clash("no_place", needs, envelope, card, lines=ladder.table_lines)

    for kind in ladder.kinds:
        if not kind & ~lacks[envelope]:
            yield clash("none_of_kind", ladder.lacks(envelope, kind), envelope, kind)
        if (kind & has[envelope]).bit_count() > 1:
            two = _first(kind & has[envelope], 2)
            yield clash("two_of_kind", ladder.has(envelope, two), envelope, two)
    for cards, line in ladder.wrong.items():
        if not cards & ~has[envelope]:
            yield clash("accused", ladder.has(envelope, cards), envelope, cards, lines=(line,))

    for player, size in enumerate(ladder.sizes):
        hand, possible = has[player], ladder.deck & ~lacks[player]
        for cards, line in ladder.one_of[player].items():
            if not cards & possible:
                yield clash(
                    "nothing_to_show", ladder.lacks(player, cards), player, cards, lines=(line,)
                )
        if player == envelope:
            break  # its size was checked kind by kind
        if hand.bit_count() > size:
            cards = _first(hand, size + 1)
            yield clash("too_many", ladder.has(player, cards), player, cards)
        if possible.bit_count() < size:
            yield clash("too_few", ladder.lacks(player, lacks[player]), player, possible)
        for inference in ladder.separate(player, hand, possible, size - hand.bit_count() + 1):
            yield clash(
                "separate", inference.needs, player, *inference.groups, lines=inference.lines
            )


def impossible(ladder: Ladder, known: int) -> bool:
    return bool(known & ladder.opposite(known)) or any(clashes(ladder, known))


def _first(cards: int, count: int) -> int:
    return sum(list(bits(cards))[:count])
