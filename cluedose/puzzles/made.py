"""A case that somebody has made, as a puzzle's code.

The code holds only what the solver is told, so the answer is not in it. It is one large number:
each choice is a digit in a base of its own, and a checksum comes last.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder
from cluedose.engine.notes.entries import Entry, Hand, Line, Notes, Suggestion
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD, Deck, Trio
from cluedose.engine.rules.dealing import hand_sizes
from cluedose.errors import CluedoseError

PLAYERS = ("Ada", "Bo", "Cy")  # the solver is the first
MOST_TURNS = 16
_DECKS = (SMALL, STANDARD)
_PREFIX = "made1x-"  # with the format's version, and unlike any word that a teacher would choose
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # without i, l, o and u, which are misread
_CHECKSUMS = 2**20


def case_notes(deck: Deck, players: int, entries: list[Entry]) -> Notes:
    seated = PLAYERS[:players]
    lines = tuple(Line(number, entry) for number, entry in enumerate(entries, 1))
    return replace(Notes(deck, seated, hand_sizes(deck, players), seated[0]), lines=lines)


def is_case_code(code: str) -> bool:
    return re.match(r"made\dx", code) is not None


def case_code(notes: Notes) -> str:
    number = 1  # so that leading zeros count
    for digit, base in reversed(list(_digits_of(notes))):
        number = number * base + digit
    number = number * _CHECKSUMS + _checksum(number)
    letters = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        letters += _DIGITS[digit]
    return _PREFIX + "-".join(re.findall(".{1,5}", letters))


def _digits_of(notes: Notes) -> Iterator[tuple[int, int]]:
    """Yield each choice, with how many there were to choose from."""
    deck, players = notes.deck, notes.players
    hand, *turns = (line.entry for line in notes.lines)
    yield [one.cards for one in _DECKS].index(deck.cards), 2
    yield len(players) - 2, 2
    for card in deck.cards:
        yield int(card in hand.cards), 2
    for turn in turns:
        assert isinstance(turn, Suggestion)
        yield players.index(turn.asker), len(players)
        yield deck.trios.index(turn.cards), len(deck.trios)
        yield (None, *players).index(turn.shower), len(players) + 1
        yield (None, *turn.cards).index(turn.shown), 4


def case_in(code: str) -> tuple[Notes, Trio]:
    """Return the clues in a code, and their one solution."""
    if not code.startswith(_PREFIX[:-1]):
        raise CluedoseError("puzzle.newer_case")
    letters = re.sub("[ -]", "", code.removeprefix(_PREFIX[:-1])).translate(
        str.maketrans("ilo", "110")
    )
    if set(letters) - set(_DIGITS):
        raise CluedoseError("puzzle.miscopied_case")
    number = sum(_DIGITS.index(one) * len(_DIGITS) ** place for place, one in enumerate(letters))
    number, checksum = divmod(number, _CHECKSUMS)
    if checksum != _checksum(number):
        raise CluedoseError("puzzle.miscopied_case")

    def take(base: int) -> int:
        nonlocal number
        number, digit = divmod(number, base)
        return digit

    deck, players = _DECKS[take(2)], PLAYERS[: 2 + take(2)]
    entries: list[Entry] = [Hand(tuple(card for card in deck.cards if take(2)))]
    while number > 1:
        asker, cards = players[take(len(players))], deck.trios[take(len(deck.trios))]
        shower, shown = (None, *players)[take(len(players) + 1)], (None, *cards)[take(4)]
        if shower == asker or (shown and not shower):
            raise CluedoseError("puzzle.miscopied_case")
        entries.append(Suggestion(asker, cards, shower, shown))
    notes = case_notes(deck, len(players), entries)
    envelopes = list(Knowledge(notes).envelopes())
    if len(envelopes) != 1 or len(entries[0].cards) != notes.sizes[0]:
        raise CluedoseError("puzzle.miscopied_case")
    return notes, envelopes[0]


def level_of(notes: Notes, solution: Trio) -> int:
    """Return the lowest level whose rules are enough. Whatever needs supposing is the highest."""
    ladder = Ladder(notes)
    goal = ladder.pack(Fact(card, ENVELOPE, True) for card in solution)
    return next((level for level in range(1, TOP) if not goal & ~ladder.close(level=level)), TOP)


def exercise_text(notes: Notes) -> str:
    """Return the case as an exercise that a teacher can hand out."""
    return notes.text() + "? solve\n"


def _checksum(number: int) -> int:
    return zlib.crc32(str(number).encode()) % _CHECKSUMS
