"""Lists of players or cards that may be for another table than the one that was meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cluedose.engine.notes.doubts import EMPTY_BOX, REMARK, Doubt, has_odd_comment, mentions
from cluedose.engine.notes.entries import Accusation, Hand, Holding, Notes, OneOf, Suggestion
from cluedose.engine.notes.heading import Heading
from cluedose.engine.notes.layout import split_heading
from cluedose.engine.notes.names import cards_of, keywords, word_is
from cluedose.engine.notes.text import (
    QUOTED,
    clipped,
    comment_in,
    unnumbered,
    without_comment,
    words_in,
)
from cluedose.engine.rules.cards import KINDS
from cluedose.words import Listing, Phrase

_NO_NAMES = (
    "section",
    "face_down",
    "next",
    "not",
    "backwards",
    "aside",
    "watching",
    "seats.no_name",
)
_ODD_MARK = re.compile(r"~|\.\.\.|…|[\[\]]|, *-\w")
_PLACE = re.compile(r"^\s*(\d)[.)]|\((\d)(?:st|nd|rd|th|:[ae])\)", re.MULTILINE)


class SetUpDoubts:
    """`typed` are the lines as they were written, and `whole` have each list on one line."""

    def __init__(
        self, heading: Heading, notes: Notes, typed: Sequence[str], whole: Sequence[str]
    ) -> None:
        self._heading, self._notes, self._typed, self._whole = heading, notes, typed, whole
        self._first = heading.line_of("players")
        self._listed = split_heading(without_comment(whole[self._first - 1]))[1]
        self._rows = self._rows_of(self._first)
        quoted = {word.text for word in words_in(self._listed) if word.quoted}
        self._unquoted = [player for player in notes.players if player not in quoted]
        self._dealt = len(notes.deck.cards) - len(KINDS) - notes.face_down
        if notes.sizes:
            self._dealt = sum(notes.sizes)

    def __iter__(self) -> Iterator[Doubt]:
        yield from self._marks_and_remarks()
        yield from self._words_that_are_no_names()
        if self._heading.has_sizes:
            return
        yield from self._words_that_are_no_cards()
        yield from self._names_in_comments()
        # A hand of the right size tells how many play.
        has_hand = any(isinstance(line.entry, Hand) for line in self._notes.lines)
        if not (has_hand and self._notes.sizes):
            yield from self._last_of_a_list()
            yield from self._parted_by_spaces()
            yield from self._missing_commas()
            yield from self._counted_twice()

    def _doubt(self, key: str, text: str, line: int = 0) -> Doubt:
        players = Listing(map(clipped, self._notes.players))
        cause = Phrase(f"reading.doubt.{key}", text=clipped(text.strip()), players=players)
        return Doubt(line or self._line_with(text), cause, of_set_up=True)

    def _rows_of(self, first: int) -> dict[int, str]:
        """Returns the typed lines of the list that starts on this line, by their numbers."""
        rows = {first: without_comment(self._typed[first - 1])}
        for number in range(first + 1, len(self._typed) + 1):
            if without_comment(self._whole[number - 1]).strip():
                break
            if (row := without_comment(self._typed[number - 1])).strip():
                rows[number] = row
        return rows

    def _line_with(self, text: str) -> int:
        return max((n for n, row in self._rows.items() if text in row), default=self._first)

    def _marks_and_remarks(self) -> Iterator[Doubt]:
        for number, row in self._rows.items():
            if EMPTY_BOX.search(re.sub(QUOTED, "", row)):
                yield self._doubt("seating", row, number)
        listed = re.sub(QUOTED, "", self._listed)
        for remark in re.findall(r",\s*\([^()\d]*\)|\([^()]*\)", listed):
            words = words_in(remark)
            adds_a_name = remark[0] == "," or (words[1:] and word_is(words[0], "and"))
            if adds_a_name or mentions(remark, "seats.absent", "seats.out_of_order"):
                yield self._doubt("seating", remark.lstrip(", "))
        places = _PLACE.findall("\n".join(self._rows.values()))
        numbers = [before or after for before, after in places]
        if numbers != sorted(numbers):
            yield self._doubt("order", "", self._first)
        names = re.sub(r"\([^()]*\)", "", listed).strip(",; \t")
        two_partings = "," in names and ";" in names  # Berg, Ada; Ek, Bo
        two_sides = mentions(names, "against") and mentions(names, "and")
        if not self._heading.has_sizes and (_ODD_MARK.search(names) or two_partings or two_sides):
            yield self._doubt("seating", self._listed, self._first)

    def _words_that_are_no_names(self) -> Iterator[Doubt]:
        deck = self._notes.deck
        for player in self._unquoted:
            if self._heading.has_sizes and " " not in player:
                continue
            words = words_in(player)
            card, end = cards_of(deck).match(words)
            is_a_thing = end == len(words) and card not in deck.suspects
            is_a_team = any(word_is(word, "seats.with") for word in words[1:-1])
            if mentions(player, *_NO_NAMES) or is_a_team or (is_a_thing and self._is_idle(player)):
                yield self._doubt("no_player", player)

    def _words_that_are_no_cards(self) -> Iterator[Doubt]:
        for kind, cards in self._notes.deck.kinds.items():
            if f"{kind}s" not in self._heading.keys.values():
                continue
            number, row = self._rows_of(self._heading.line_of(f"{kind}s")).popitem()
            words = words_in(cards[-1])
            is_stray = keywords("aside", "seats.no_name", "section").match(words)[1] == len(words)
            if is_stray and '"' not in row:
                yield self._doubt("no_card", self._notes.deck.label(cards[-1]), number)

    def _names_in_comments(self) -> Iterator[Doubt]:
        """In "Ada, Bo // Cy", or with "#3 Cy" under a list, a player may hide behind the mark."""
        last = max(self._rows)
        for number in range(self._first, last + 1 + (last > self._first)):
            line = self._typed[number - 1] if number <= len(self._typed) else ""
            if line.startswith("##"):  # A Markdown heading hides no player.
                continue
            said = comment_in(line).lstrip("#/").strip()
            name = unnumbered(said).strip()
            if has_odd_comment(line) and name.istitle() and not mentions(name, *_NO_NAMES):
                cause = Phrase("reading.doubt.hidden_player", text=clipped(name))
                yield Doubt(number, cause, as_remark=without_comment(line) + REMARK + said)

    def _last_of_a_list(self) -> Iterator[Doubt]:
        """A word between the names and the clues may be a title, if no clue speaks of it."""
        *others, last = self._notes.players
        number = max(self._rows)
        row = self._rows[number].strip()
        if number == self._first or len(others) < 2 or self._dealt % len(others):
            return
        if row.strip("*_.! ") != last or last not in self._unquoted or not self._is_idle(last):
            return
        above = self._rows[sorted(self._rows)[-2]].strip()
        is_set_apart = unnumbered(above) != above or number - 1 not in self._rows
        heads_the_clues = any(line.number == number + 1 for line in self._notes.lines)
        is_one_of_the_bullets = is_set_apart and unnumbered(row) != row and not row.endswith("*")
        if (is_set_apart or heads_the_clues) and not is_one_of_the_bullets:
            yield self._doubt("no_player", last, number)

    def _parted_by_spaces(self) -> Iterator[Doubt]:
        """In "Ada Berg Bo Ek", a word that no clue speaks of may be a surname."""
        players = self._notes.players
        to_share = len(self._notes.deck.cards) - len(KINDS) - self._notes.face_down
        if 0 < to_share - self._dealt == to_share % len(players):
            return  # Just as many cards lie face up as this many players leave over.
        for first, second in pairwise(self._unquoted):
            if not re.search(f"{re.escape(first)} +{re.escape(second)}", self._listed):
                continue
            may_be_one = len(players) > 3 or (len(players) == 3 and _is_one(f"{first} {second}"))
            if may_be_one and (self._is_idle(first) or self._is_idle(second)):
                yield self._doubt("spaces", f"{first} {second}")
                return

    def _missing_commas(self) -> Iterator[Doubt]:
        """Beside names of one word, "Bo Cy" may lack a comma, unless the notes use it whole."""
        players = self._notes.players
        rest = [line for number, line in enumerate(self._typed, 1) if number not in self._rows]
        clues = "\n".join(map(without_comment, rest))
        for player in self._unquoted:
            parts = re.findall(r"[^\W\d]{2,}", player) if " " in player else []
            if len(parts) < 2 or (len(parts) < 4 and all(" " in name for name in players)):
                continue
            if player.casefold() in clues.casefold():
                continue
            others = cards_of(self._notes.deck).match(words_in(parts[-1]))[0]  # Ada red: her pawn
            in_part = re.search(rf"\b({'|'.join(parts)})\b", clues, re.IGNORECASE)
            would_deal = self._dealt % (len(players) + len(parts) - 1) == 0
            if not others and (in_part or (would_deal and not _is_one(player)) or parts[3:]):
                yield self._doubt("one_player", player)

    def _counted_twice(self) -> Iterator[Doubt]:
        """A seat called "me" is no seat of its own if the notes are somebody else's."""
        for player in self._unquoted:
            words = words_in(player)
            is_me = len(words) == 1 and word_is(words[0], "myself")
            if is_me and self._notes.me not in (None, player):
                yield self._doubt("no_player", player)

    def _is_idle(self, player: str) -> bool:
        """Returns whether no line names this player."""
        for line in self._notes.lines:
            match line.entry:
                case Suggestion(asker, _, shower) if player in (asker, shower):
                    return False
                case Accusation(who) | Holding(who) | OneOf(who) if who == player:
                    return False
        return player != self._notes.me


def _is_one(name: str) -> bool:
    """Returns whether a title, an initial or a common double name shows that it is one name."""
    words = words_in(name)
    has_initial = any(len(word.text) == 1 for word in words) and len(name) > 3
    return has_initial or word_is(words[0], "title", "seats.first_of_two")
