"""The line of players: their names, their hand sizes, and a "(me)" beside one of them."""

import re
from typing import NamedTuple

from cluedose.engine.notes.canonical import NAME
from cluedose.engine.notes.names import keywords
from cluedose.engine.notes.text import Word, as_typed, clipped, items_in, unquoted, words_in
from cluedose.errors import CluedoseError

_SEAT = re.compile(rf"({NAME}) ([0-9]{{1,3}})")
_SEATS = re.compile(rf" {_SEAT.pattern}(?:, {_SEAT.pattern})*")


class Seats(NamedTuple):
    players: tuple[str, ...]
    sizes: tuple[int, ...] = ()  # none if they are left out
    me: str | None = None


def read_seats(value: str) -> Seats:
    if _SEATS.fullmatch(value.rstrip()):
        seats = _SEAT.findall(value)
        return Seats(tuple(unquoted(name) for name, _ in seats), tuple(int(n) for _, n in seats))
    names: list[list[Word]] = []
    sizes: dict[int, int] = {}
    mine, each, depth = [], False, 0
    for item in items_in(words_in(value)):
        name: list[Word] = []
        for word in item:
            depth = max(0, depth + word.gap.count("(") - word.gap.count(")"))
            sized = len(names) - 1 in sizes
            if not word.quoted and re.fullmatch("[0-9]{1,9}", word.text):
                if not names or sized:
                    raise CluedoseError("reading.whose_size", word=word.text)
                sizes[len(names) - 1], name = int(word.text), []
            elif sized and word is not item[0] and _is(word, "unit", "each"):
                each |= _is(word, "each")
            elif depth and names:  # a remark, such as the pawn's colour
                mine += [names[-1]] if _is(word, "myself") else []
                name = []
            elif len(item) > 1 and _is(word, "and", "slash"):
                name = []
            elif name and not (word.quoted or name[-1].quoted):
                name.append(word)
            else:
                names.append(name := [word])
    if len(names) == 1 and not sizes:  # no commas: Ada Bo Cy
        names = [[word] for word in names[0]]
    players = tuple(map(as_typed, names))
    if each and len(sizes) == 1:
        sizes = dict.fromkeys(range(len(players)), *sizes.values())
    for seat, player in enumerate(players):
        if sizes and seat not in sizes:
            raise CluedoseError("reading.size_missing", player=clipped(player))
    if len(mine) > 1:
        raise CluedoseError("reading.two_of_me")
    me = as_typed(mine[0]) if mine else None
    if me is not None and me not in players:
        raise CluedoseError("reading.commas_needed")
    return Seats(players, tuple(sizes.values()), me)


def _is(word: Word, *keys: str) -> bool:
    return not word.quoted and keywords(*keys).match([word], 0)[0] is not None
