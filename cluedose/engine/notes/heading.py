"""The lines that say who plays and with which cards."""

import re
from collections.abc import Mapping, Sequence

from cluedose.engine.notes.entries import FACE_DOWN, MOST_AT_A_TABLE, FaceUp, Hand, Line, Notes
from cluedose.engine.notes.layout import check_remarks, split_heading
from cluedose.engine.notes.names import Names, cards_of, holders_of, keywords, spellings, word_is
from cluedose.engine.notes.seats import Seats, read_seats
from cluedose.engine.notes.text import (
    QUOTED,
    as_typed,
    at_line,
    clipped,
    closed,
    items_in,
    unnumbered,
    words_in,
)
from cluedose.engine.rules.cards import KINDS, STANDARD, Deck
from cluedose.engine.rules.dealing import LONGEST_NAME, check_names, plain_name
from cluedose.errors import CluedoseError, NotesError
from cluedose.stories import THEMES, story_of
from cluedose.words import LANGUAGES, Listing, catalogue

VERSION = 1
MOST_CARDS = 60


class Heading:
    """Gathers the heading's lines, wherever they stand, and checks that they add up."""

    def __init__(self, box: Deck = STANDARD) -> None:
        """`box` has the cards of notes that list none."""
        self._box = box
        self.keys: dict[int, str] = {}  # by line
        self._lines: dict[str, tuple[int, str]] = {}
        self._sizes: tuple[int, ...] = ()
        self._has_hand = False
        self._mine: dict[int, str] = {}  # what follows "me:", by line

    @property
    def first_line(self) -> int:
        return min(self.keys)

    @property
    def has_sizes(self) -> bool:
        return bool(self._sizes)

    def line_of(self, key: str) -> int:
        return self._lines[key][0]

    def take_from(self, lines: Sequence[str]) -> tuple[Notes, list[tuple[int, str]]]:
        """The deck and the seats, as notes with no sizes or lines yet, and the other lines."""
        rest = [(n, line) for n, line in enumerate(lines, 1) if line and not self._take(n, line)]
        deck = self._deck()
        if "players" not in self._lines:
            raise _no_players([line for line in rest if line[0] not in self._mine])
        number, value = self._lines["players"]
        with at_line(number):
            check_remarks(re.sub(QUOTED, "", lines[number - 1]))
            seats = read_seats(value)
            check_names(seats.players, most=MOST_AT_A_TABLE)
        # Only now can "me: Red" be told from my answer, and "me: Ann Marie Ek" from my turn.
        for number, value in self._mine.items():
            if not _is_answer(value, deck, seats.players):
                self._take(number, lines[number - 1], seats.players)
        for number, line in rest if "me" not in self._lines else ():
            if number not in self._mine:
                self._take(number, line, seats.players)
        rest = [line for line in rest if line[0] not in self.keys]
        self._sizes = seats.sizes
        players, me = self._me(seats)
        face_down, all_answer = self._face_down(players), "answers" in self._lines
        return Notes(deck, players, (), me, face_down=face_down, all_answer=all_answer), rest

    def _take(self, number: int, line: str, players: Sequence[str] = ()) -> bool:
        key, value = split_heading(line, players)
        if key is None or key in ("hand", "face_up"):  # those two are clues
            self._has_hand |= key == "hand"
            return False
        if key == "me" and not players:
            self._mine[number] = value
            return False
        if key in self._lines:
            word = clipped(re.split("[:;,\t]", unnumbered(line))[0].strip())
            raise NotesError(number, "reading.said_twice", word=word, first=self.line_of(key))
        if key == "version":
            _check_version(number, value)
        self._lines[key], self.keys[number] = (number, value), key
        return True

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
        dealt = max(0, len(table.deck.cards) - len(KINDS) - len(face_up) - table.face_down)
        sizes = self._sizes or (dealt // seats,) * seats
        if sum(sizes) + len(face_up) + table.face_down + len(KINDS) != len(table.deck.cards):
            self._refuse_missing_comma(table.deck)
            if not self._sizes and dealt % seats:
                raise NotesError(number, "reading.sizes_needed", dealt=dealt, players=seats)
            key = "reading.sizes_with_face_up" if face_up else "reading.sizes"
            key = "reading.sizes_with_face_down" if table.face_down else key
            aside = {"face_up": len(face_up), "face_down": table.face_down}
            raise NotesError(number, key, total=sum(sizes), dealt=dealt, **aside)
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
            joined = any(word_is(word, "and") for word in words[1:-1])
            if joined or (len(cards) == 1 and len(words) > 1):
                number = self._lines[f"{kind}s"][0]
                raise NotesError(number, "reading.one_card", word=clipped(deck.label(cards[-1])))

    def _me(self, seats: Seats) -> tuple[tuple[str, ...], str | None]:
        """The players, where a seat called "me" may get its name, and whose the notes are."""
        players = seats.players
        number, value = self._lines.get("me", (0, ""))
        if value[1:] in players and value[1:].isalpha() and value[0] == " " and not seats.me:
            return players, value[1:]
        myself = [name for name in players if len(name) < 7 and _only(name, "myself")]
        if not number:
            # In what the program writes, with sizes and no hand, a player may just be called so.
            mine = len(myself) == 1 and (self._has_hand or not seats.sizes)
            return players, seats.me or (myself[0] if mine else None)
        with at_line(number):
            words, names = words_in(value), holders_of(players, None)
            me = names.spelled(words)
            if me is None and (not words or _only(value, "nobody")):
                return players, seats.me
            if me is None and len(myself) == 1 and not names.nearest(as_typed(words)):
                me = as_typed(words)
                players = tuple(me if name in myself else name for name in players)
                check_names(players, most=MOST_AT_A_TABLE)
            if me not in players:
                names.refuse(as_typed(words), "unknown_player", players=Listing(players))
            if seats.me not in (None, me):
                raise CluedoseError("reading.two_of_me")
            return players, me

    def _face_down(self, players: Sequence[str]) -> int:
        if "face_down" not in self._lines:
            return 0
        number, value = self._lines["face_down"]
        count = as_typed([word for word in words_in(value) if not word_is(word, "unit")])
        if _only(count, "nothing"):
            return 0
        if not re.fullmatch("[0-9]{1,3}", count) or re.search(r"-\d", value):
            raise NotesError(number, "reading.face_down_count")
        if int(count) and FACE_DOWN in map(plain_name, players):
            raise NotesError(number, "table.reserved_name", name=FACE_DOWN)
        return int(count)

    def _deck(self) -> Deck:
        theme = STANDARD.theme
        if "theme" in self._lines:
            number, value = self._lines["theme"]
            with at_line(number):
                theme = STANDARD.themed(_theme_named(value)).theme
        given = {kind: self._lines[f"{kind}s"] for kind in KINDS if f"{kind}s" in self._lines}
        if not given:
            return self._box if theme == STANDARD.theme else STANDARD.themed(theme)
        names = dict(STANDARD.kinds)
        taken = {card for kind in KINDS if kind not in given for card in names[kind]}
        for kind, (number, value) in given.items():
            with at_line(number):
                names[kind] = tuple(map(as_typed, items_in(closed(words_in(value)))))
                check_cards(names[kind], taken)
        return named_deck(names, theme)


def _theme_named(typed: str) -> str:
    """One of ours by any of its names, or else whatever was typed, which may be a story's code."""
    words = words_in(typed)
    for theme in THEMES:
        names = [theme, *(story_of(theme).title.say(lang) for lang in LANGUAGES)]
        if f"spellings.themes.{theme}" in catalogue("en"):
            names += spellings(f"themes.{theme}")
        if Names((name, theme) for name in names).match(words)[1] == len(words):
            return theme
    return typed.strip()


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


def _is_answer(value: str, deck: Deck, players: tuple[str, ...]) -> bool:
    if value.strip() in players:
        return False
    words = words_in(value)
    told = keywords("yes", "no").match(words)[0] or cards_of(deck).match(words)[0]
    return bool(told) and holders_of(players, None).spelled(words) is None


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
        if nearest := keywords("players").nearest(words[0].text):
            word = clipped(words[0].text)
            return NotesError(number, "reading.mistyped_players", word=word, nearest=nearest)
    return NotesError(written[0][0] if written else 1, "reading.no_players")
