"""The line of players: their names, their hand sizes, and a "(me)" beside one of them.

>>> read_seats("Ada 10 (me) and Bo (8 cards)")
Seats(players=('Ada', 'Bo'), sizes=(10, 8), me='Ada')
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cluedose.engine.notes.names import word_is
from cluedose.engine.notes.text import QUOTED, Word, as_typed, clipped, closed, unquoted, words_in
from cluedose.errors import CluedoseError

_WRITTEN = re.compile(rf"(\w+|{QUOTED}) ([0-9]{{1,3}})")
_ALL_WRITTEN = re.compile(rf" {_WRITTEN.pattern}(?:, {_WRITTEN.pattern})*\s*")
# What parts the players. The first of these that the line has is the one that it uses.
_PARTINGS = (
    re.compile("[,;\t|]"),
    re.compile(r"[>→⇒•·]|\s[-–—]\s"),
    re.compile(r"\s"),
    re.compile(""),
)


class Seats(NamedTuple):
    players: tuple[str, ...]
    sizes: tuple[int, ...] = ()  # none if they are left out
    me: str | None = None


@dataclass
class _Seat:
    joined_by: str  # the "and" or "/" before it, if there is one and no comma
    name: list[Word] = field(default_factory=list)
    numbers: list[Word] = field(default_factory=list)
    remarks: list[Word] = field(default_factory=list)


def read_seats(value: str) -> Seats:
    written = _WRITTEN.findall(value) if _ALL_WRITTEN.fullmatch(value) else []
    if len(dict(written)) == len(written) > 0:
        return Seats(tuple(unquoted(n) for n, _ in written), tuple(int(n) for _, n in written))
    words = closed(words_in(value))
    if len(words) == 1 and words[0].quoted:  # all in one cell
        words = words_in(words[0].text)
    for parting in _PARTINGS:
        if len(seats := _seats_in(words, parting, value.isupper())) > 1:
            break
    _check_no_teams(seats)
    _number_namesakes(seats)
    mine = [as_typed(s.name) for s in seats if any(word_is(w, "myself") for w in s.remarks)]
    if len(mine) > 1:
        raise CluedoseError("reading.two_of_me")
    return Seats(tuple(as_typed(seat.name) for seat in seats), _sizes(seats), *mine)


def _seats_in(words: list[Word], parting: re.Pattern[str], capitals: bool) -> list[_Seat]:
    seats: list[_Seat] = []
    brackets, joiner = 0, ""
    for at, word in enumerate(words):
        brackets = max(0, brackets + word.gap.count("(") - word.gap.count(")"))
        last = seats[-1] if seats else None
        after_number = last and last.numbers[-1:] == [words[at - 1]]
        if last and after_number and _close(word) and word_is(word, "years"):
            last.remarks += [last.numbers.pop(), word]  # an age is no hand size
        elif not word.quoted and re.fullmatch("[0-9]{1,9}", word.text):
            if last is None:
                raise CluedoseError("reading.whose_size", word=word.text)
            last.numbers.append(word)
        elif last and (
            brackets or (last.numbers and word_is(word, "unit", "each") and _close(word))
        ):
            last.remarks.append(word)
        elif last and word is not words[-1] and _joins(word, capitals):
            joiner = "," if word.after_comma or last.numbers else word.plain
        elif word.text == "?" or (last and word_is(word, "or", "not") and _close(word)):
            raise CluedoseError("reading.not_sure", word=word.text)
        elif last and not (joiner or parting.search(word.gap) or _is_whole(last) or word.quoted):
            last.name.append(word)
        else:
            seats.append(_Seat(joiner.strip(","), [word]))
            joiner = ""
    return seats


def _close(word: Word) -> bool:
    return not word.after_comma


def _is_whole(seat: _Seat) -> bool:
    return bool(seat.numbers or seat.remarks or seat.name[-1].quoted)


def _joins(word: Word, capitals: bool) -> bool:
    """Swedish o and å are "och", but the O in Pat O Brien is not."""
    is_name = word.text.isupper() and len(word.text) == 1 and not (capitals and _close(word))
    return word_is(word, "and", "slash", "against") and not is_name and word.plain != "a"


def _check_no_teams(seats: list[_Seat]) -> None:
    """An "and" parts the last two, or all. Anywhere else it may join two who share a hand."""
    joiners = [seat.joined_by for seat in seats[1:]]
    if any(joiners[:-1]) and not (len(set(joiners[:-1])) == 1 and joiners[-1]):
        raise CluedoseError("reading.teams")


def _number_namesakes(seats: list[_Seat]) -> None:
    """In "Player 1, Player 2" the numbers are part of the names."""
    names = [as_typed(seat.name).casefold() for seat in seats]
    unsized = not all(seat.numbers for seat in seats)
    for seat, name in zip(seats, names, strict=True):
        numbered = word_is(seat.name[0], "players") and (unsized or seat.numbers[1:])
        if seat.numbers and not seat.numbers[0].gap.strip() and (names.count(name) > 1 or numbered):
            seat.name.append(seat.numbers.pop(0))


def _sizes(seats: list[_Seat]) -> tuple[int, ...]:
    sizes = [int(number.text) for seat in seats for number in seat.numbers]
    if len(sizes) == 1 and any(word_is(word, "each") for s in seats for word in s.remarks):
        return tuple(sizes * len(seats))
    for seat in seats:
        if seat.numbers[1:]:
            raise CluedoseError("reading.whose_size", word=seat.numbers[1].text)
        if sizes and not seat.numbers:
            raise CluedoseError("reading.size_missing", player=clipped(as_typed(seat.name)))
    return tuple(sizes)
