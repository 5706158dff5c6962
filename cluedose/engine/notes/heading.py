"""The lines that say who plays and with which cards."""

import re
from collections.abc import Mapping, Sequence

from cluedose.engine.notes.entries import FaceUp, Hand, Line, Notes
from cluedose.engine.notes.layout import split_heading
from cluedose.engine.notes.names import holders_of, keywords
from cluedose.engine.notes.seats import Seats, read_seats
from cluedose.engine.notes.text import (
    MOST_LINES,
    as_typed,
    at_line,
    clipped,
    items_in,
    unnumbered,
    words_in,
)
from cluedose.engine.rules.cards import KINDS, STANDARD, THEMES, Deck
from cluedose.engine.rules.dealing import LONGEST_NAME, check_names, plain_name
from cluedose.errors import CluedoseError, NotesError
from cluedose.words import Listing

VERSION = 1
MOST_CARDS = 60


class Heading:
    """Gathers the heading's lines, wherever they stand, and checks that they add up."""

    def __init__(self) -> None:
        self.first_line = MOST_LINES + 1
        self._lines: dict[str, tuple[int, str]] = {}
        self._sizes: tuple[int, ...] = ()
        self._has_hand = False

    def take(self, number: int, line: str) -> bool:
        key, value = split_heading(line)
        if key is None or key in ("hand", "face_up"):  # those two are clues
            self._has_hand |= key == "hand"
            return False
        if key in self._lines:
            word = clipped(unnumbered(line).partition(":")[0].strip())
            raise NotesError(number, "reading.said_twice", word=word, first=self._lines[key][0])
        if key == "version":
            _check_version(number, value)
        self._lines[key] = number, value
        self.first_line = min(self.first_line, number)
        return True

    def table(self, other_lines: Sequence[tuple[int, str]]) -> Notes:
        """The deck and who sits where, as notes that have no sizes or lines yet."""
        deck = self._deck()
        if "players" not in self._lines:
            raise _no_players(other_lines)
        number, value = self._lines["players"]
        with at_line(number):
            seats = read_seats(value)
            check_names(seats.players)
        self._sizes = seats.sizes
        return Notes(deck, seats.players, (), self._me(seats))

    def sizes(self, table: Notes, lines: Sequence[Line]) -> tuple[int, ...]:
        """The hand sizes, once they are seen to agree with the hand and the face-up cards."""
        face_up: set[str] = set()
        hands = []
        for line in lines:
            if isinstance(line.entry, Hand):
                hands.append((line.number, len(line.entry.cards)))
            elif isinstance(line.entry, FaceUp):
                face_up.update(line.entry.cards)
        number, seats = self._lines["players"][0], len(table.players)
        dealt = max(0, len(table.deck.cards) - len(KINDS) - len(face_up))
        sizes = self._sizes or (dealt // seats,) * seats
        if sum(sizes) + len(face_up) + len(KINDS) != len(table.deck.cards):
            self._refuse_missing_comma(table.deck)
            if not self._sizes and dealt % seats:
                raise NotesError(number, "reading.sizes_needed", dealt=dealt, players=seats)
            key = "reading.sizes_with_face_up" if face_up else "reading.sizes"
            raise NotesError(number, key, total=sum(sizes), dealt=dealt, face_up=len(face_up))
        for number, count in hands:
            if table.me is None:
                raise NotesError(number, "reading.whose_hand")
            size = sizes[table.players.index(table.me)]
            if count != size:
                raise NotesError(number, "reading.hand_size", count=count, me=table.me, size=size)
        return sizes

    def _refuse_missing_comma(self, deck: Deck) -> None:
        """A card may be called "salt and pepper", but if the count is off it is likelier two."""
        for kind, cards in deck.kinds.items():
            words = words_in(cards[-1])
            joined = any(keywords("and").match([word], 0)[0] for word in words[1:-1])
            if joined or (len(cards) == 1 and len(words) > 1):
                number = self._lines[f"{kind}s"][0]
                raise NotesError(number, "reading.one_card", word=clipped(deck.label(cards[-1])))

    def _me(self, seats: Seats) -> str | None:
        players = seats.players
        if "me" not in self._lines:
            myself = [name for name in players if self._has_hand and _only(name, "myself")]
            return seats.me or (myself[0] if len(myself) == 1 else None)  # players: me, Bo, Cy
        number, value = self._lines["me"]
        if value[1:] in players and value[1:].isalpha() and value[0] == " " and not seats.me:
            return value[1:]
        with at_line(number):
            words, names = words_in(value), holders_of(players, None)
            me, end = names.match(words, 0)
            if me is None and (not words or _only(value, "nobody")):
                return seats.me
            if me not in players or end < len(words):
                names.refuse(as_typed(words), "reading.unknown_player", players=Listing(players))
            if seats.me not in (None, me):
                raise CluedoseError("reading.two_of_me")
            return me

    def _deck(self) -> Deck:
        theme = STANDARD.theme
        if "theme" in self._lines:
            number, value = self._lines["theme"]
            words = words_in(value)
            found, end = keywords(*(f"themes.{name}" for name in THEMES)).match(words, 0)
            theme = found.removeprefix("themes.") if found and end == len(words) else ""
            with at_line(number):
                STANDARD.themed(theme or clipped(value.strip()))
        given = {kind: self._lines[f"{kind}s"] for kind in KINDS if f"{kind}s" in self._lines}
        if not given:
            return STANDARD if theme == STANDARD.theme else STANDARD.themed(theme)
        names = dict(STANDARD.kinds)
        taken = {card for kind in KINDS if kind not in given for card in names[kind]}
        for kind, (number, value) in given.items():
            with at_line(number):
                names[kind] = tuple(as_typed(words) for words in items_in(words_in(value)))
                check_cards(names[kind], taken)
        return named_deck(names, theme)


def named_deck(names: Mapping[str, Sequence[str]], theme: str) -> Deck:
    """A deck from each kind's names. A card's id is its name in lower case."""
    suspects, weapons, rooms = (tuple(map(str.lower, names[kind])) for kind in KINDS)
    labels = tuple(
        (name.lower(), name)
        for kind in KINDS
        for name in names[kind]
        if name != name.lower() and not _is_ours(name.lower(), theme)
    )
    return Deck(suspects, weapons, rooms, theme, labels)


def _is_ours(card: str, theme: str) -> bool:
    """Rope is our rope, but Green need not be Miss Green."""
    return card in STANDARD.cards and STANDARD.themed(theme).label(card).lower() == card


def _only(text: str, key: str) -> bool:
    words = words_in(text)
    return keywords(key).match(words, 0)[1] == len(words)


def _check_version(number: int, value: str) -> None:
    version = as_typed(words_in(value))
    if version not in (str(VERSION), f"{VERSION}.0"):
        newer = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", version) and float(version) > VERSION
        key = "reading.newer_version" if newer else "reading.unknown_version"
        raise NotesError(number, key, version=clipped(version), ours=VERSION)


def check_cards(names: Sequence[str], taken: set[str]) -> None:
    """Refuse names that no card can have, and add the rest to those taken."""
    if not names:
        raise CluedoseError("reading.no_cards")
    for name in names:
        if not 0 < len(name.strip()) <= LONGEST_NAME:
            raise CluedoseError("reading.card_name", most=LONGEST_NAME)
        if plain_name(name) in taken:
            raise CluedoseError("reading.same_card", word=clipped(name))
        taken.add(plain_name(name))
        if len(taken) > MOST_CARDS:
            raise CluedoseError("reading.too_many_cards", most=MOST_CARDS)


def _no_players(lines: Sequence[tuple[int, str]]) -> NotesError:
    written = [(number, words) for number, line in lines[:50] if (words := words_in(line[:200]))]
    for number, words in written:
        if nearest := keywords("players").nearest(words[0].text, likeness=0.75):
            word = clipped(words[0].text)
            return NotesError(number, "reading.mistyped_players", word=word, nearest=nearest)
    return NotesError(written[0][0] if written else 1, "reading.no_players")
