"""A typed clue: what its words can be, the one meaning that fits them all, or why none does."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NoReturn

from cluedose.engine.notes.entries import Accusation, Entry, Holding, Notes, OneOf, Suggestion
from cluedose.engine.notes.grammar import GAPS, Fits, Slots, WordMatch, fits
from cluedose.engine.notes.layout import KEYS
from cluedose.engine.notes.meaning import entry_of
from cluedose.engine.notes.names import (
    VERBS,
    Names,
    cards_of,
    holders_of,
    keywords,
    may_be_title,
    owners_of,
    refuse_ambiguous,
    word_is,
)
from cluedose.engine.notes.text import (
    DASH,
    Word,
    as_typed,
    clipped,
    unnumbered,
    without_comment,
    words_in,
)
from cluedose.errors import CluedoseError
from cluedose.words import Listing

# A dash that parts two things has the same on both sides. Any other may be a minus sign.
_TIGHT_MINUS = re.compile(rf"[\s,;:(\[][{DASH}]$")
_MINUS = re.compile(rf"{_TIGHT_MINUS.pattern}|^[{DASH}]+[\s,;]|[{DASH}]\s*[,;)\]]|,\s*[{DASH}]")
_DASH = re.compile(f"[{DASH}]")
_EMPTY_CELL = re.compile(rf"(?<=[,;|\t])\s*[{DASH}]+\s*(?=[,;|\t])")
_ASIDE = re.compile(r"^[^)\]]*[(\[]|[>→⇒=]")  # red (rope), red -> rope
_COLUMN_WORDS = {"kind_column", "asker_column", "turn_column"}
_NO_CLUE_WORDS = {"title", "turn", "no_suggestion", "any_room", *_COLUMN_WORDS, *KEYS, *GAPS}


class Sentence:
    def __init__(self, line: str, table: Notes) -> None:
        self._table = table
        self.names = {
            "card": cards_of(table.deck),
            "holder": holders_of(table.players, table.me, bool(table.face_down)),
            "owner": owners_of(table.players),
        }
        # One more word keeps the marks at the end of the line as its gap.
        *self.words, self._end = self._opened(words_in(without_comment(line) + " \0"))
        self._ambiguous: dict[int, tuple[set[str], int]] = {}
        self.matches = [list(self._matches(at)) for at in range(len(self.words))]
        self.matches.append(
            [*_gaps("", len(self.words)), WordMatch("end", "", len(self.words) + 1)]
        )

    def fits(self, rule: str) -> bool:
        return bool(fits(rule, self.matches).ways)

    def symbols(self, at: int) -> set[str]:
        return {match.symbol for match in self.matches[at]}

    def entry(self, key: str | None = None) -> Entry | None:
        """The clue, or with a key the cards listed after it. None for a line of column titles."""
        if not (self.words or key):
            return None
        rule = "CARDS" if key else "ALL_LINE" if self._table.all_answer else "LINE"
        found = fits(rule, self.matches)
        if not found.ways:
            for _, slots in fits("ALL_LINE", self.matches).ways if rule == "LINE" else ():
                if len({player for label, player in slots if label == "shower"}) > 1:
                    raise CluedoseError("reading.several_show")
            self._refuse(found)
        # A table's own names win over our words: a player may be called None, a card "no rope".
        meanings: dict[int, dict[Entry | None, Slots]] = {}
        faults = []
        for names, slots in sorted(found.ways, key=lambda way: -way[0]):
            try:
                meanings.setdefault(names, {})[entry_of(slots, self._table, key)] = slots
            except CluedoseError as fault:
                faults.append(fault)
        best = next(filter(None, meanings.values()), None)
        if best is None:
            raise faults[0]
        if len(best) > 1:
            raise CluedoseError("reading.two_meanings")
        ((entry, slots),) = best.items()
        self._check_marks(entry, dict(slots))
        if isinstance(entry, Holding | OneOf):
            self._check_names_apart()
        return entry

    def _opened(self, words: list[Word]) -> Iterator[Word]:
        """Quotes around anything but a name only quote what was said."""
        for word in words:
            if word.quoted and not any(names.match([word])[0] for names in self.names.values()):
                inner = words_in(word.text.replace("#", "?") + " \0")[:-1]
                yield from (w._replace(gap=word.gap + w.gap) for w in inner[:1])
                yield from inner[1:]
            else:
                yield word

    def _matches(self, at: int) -> Iterator[WordMatch]:
        words = self.words
        yield from _gaps(words[at].gap, at)
        for keys, end in () if words[at].quoted else keywords().matches(words, at):
            yield from (WordMatch(key, key, end) for key in sorted(keys))
        for symbol, names in self.names.items():
            whole = list(names.matches(words, at))[-1:]
            whole_end = whole[0][1] if whole else at
            short = [match for match in names.short_forms(words, at) if match[1] > whole_end]
            for found, end in whole + short:
                if len(found) > 1:
                    self._ambiguous[at] = found, end
                elif not (symbol == "card" and self._is_only_a_title(at, end)):
                    yield WordMatch(symbol, min(found), end, end == whole_end)
                    if symbol == "holder" and min(found) not in self._table.players:
                        yield WordMatch("pile", min(found), end)

    def _is_only_a_title(self, at: int, end: int) -> bool:
        """Colonel is Colonel Red, but not in "Colonel Mustard". "Rev Green" is no revolver."""
        words, cards = self.words, self.names["card"]
        if end != at + 1 or end == len(words) or words[end].gap.strip(" ."):
            return False
        if word_is(words[end]) or not may_be_title(words[at]):
            return False
        if card := cards.match(words, end)[0]:
            return card in self._table.deck.suspects
        return word_is(words[at], "title") and "." not in words[end].gap

    def _check_marks(self, entry: Entry | None, slots: dict[str, str]) -> None:
        """Where no verb rules it out, people use -, + and brackets to say "not" and "maybe"."""
        words = self.words
        gaps = [word.gap for word in words] + [self._end.gap[:-1] + ","]
        plus = [word for word in words if word.text == "+"]
        if "row" in slots:
            ends = (_EMPTY_CELL.sub("", gap) for gap in gaps[1:])
            marks = [gap for gap in ends if _MINUS.search(gap)]
        elif "shown" in slots:  # Cy shows -rope, unless the line's dashes are all set so
            tight = [at for at in range(1, len(words)) if _TIGHT_MINUS.search(gaps[at])]
            shower = max(at for at in range(len(words)) if "holder" in self.symbols(at))
            alone = [at for at in tight if at > shower and not tight[1:]]
            marks = [gaps[at] for at in alone if "card" in self.symbols(at)]
        elif isinstance(entry, Suggestion | Accusation | None):
            marks = []
        elif isinstance(entry, Holding) and not entry.has:
            marks = [word.text for word in plus if word.after_comma]
        else:
            marks = [gap for gap in gaps if _MINUS.search(gap) or (plus and _DASH.search(gap))]
            cards = [at for at in range("who" in slots, len(words)) if "card" in self.symbols(at)]
            between = [gaps[at] for at in cards[1:] if not self._is_inside_a_card(at)]
            marks += filter(_ASIDE.search, between)
            if isinstance(entry, Holding) and len(entry.cards) > 1:  # no hand size checks these
                commas, piped = "," in "".join(between), "|" in "".join(gaps[: cards[0] + 1])
                marks += [
                    g for g in between if (commas and _DASH.search(g)) or ("|" in g and not piped)
                ]
        if marks:
            raise CluedoseError("reading.unknown_mark", word=clipped(marks[0].strip(" ,;\t")))

    def _is_inside_a_card(self, at: int) -> bool:
        """Return whether a card's name runs on to this word, as Anna-Karin does to Karin."""
        earlier = (match for matches in self.matches[:at] for match in matches)
        return any(match.symbol == "card" and match.end > at for match in earlier)

    def _check_names_apart(self) -> None:
        """Unless spaces part all the cards, "dining hall" may be one of them."""
        words = self.words
        cards = {at: m for at, here in enumerate(self.matches) for m in here if m.symbol == "card"}
        joined = [at for at, m in cards.items() if m.end in cards and words[m.end].gap == " "]
        if len(joined) == 1:
            first, second = two = words[joined[0] : joined[0] + 2]
            if cards[joined[0]].value.startswith(first.plain + " ") and word_is(second, "any_room"):
                raise CluedoseError("reading.one_or_two", word=as_typed(two))

    def _refuse(self, found: Fits) -> NoReturn:
        """Say why the try that came furthest came no further."""
        at, expected, words = found.stuck_at, found.expected, self.words
        here = self.symbols(at) - _NO_CLUE_WORDS
        for place, word in enumerate(words):
            in_a_cell = word.text == "?" and "cell" in self.symbols(place + 1)
            if "unsure" in self.symbols(place) and (place >= at or in_a_cell):
                raise CluedoseError("reading.not_sure", word=clipped(word.text))
        if at in self._ambiguous:
            meanings, end = self._ambiguous[at]
            refuse_ambiguous(words[at:end], meanings)
        every = [match.symbol for matches in self.matches for match in matches]
        if every.count("kind_column") >= 3 and "card" not in every:
            raise CluedoseError("reading.columns")
        if causes := [symbol[1:] for symbol in expected if symbol[0] == "!"]:
            raise CluedoseError(f"reading.{min(causes)}")
        if self.fits("REPLY") and not self.symbols(0) & {"card"}:
            raise CluedoseError("reading.no_question")
        if at == len(words):
            if "suggests" in expected:
                raise CluedoseError("reading.no_verb")
            labels = [label for label, _ in found.so_far]
            answer = {"yes", "nobody"} & expected or {"passer", "row"} & {*labels}
            raise CluedoseError("reading.no_answer" if answer else "reading.no_cards")
        if "or" in here:
            raise CluedoseError("reading.either", word=clipped(words[at].text))
        if self._table.me is None and "myself" in self.symbols(at if at > 1 else 0):
            raise CluedoseError("reading.who_is_me")
        if marks := re.sub(r"[\w'’ ]", "", words[at].plain):
            raise CluedoseError("reading.unknown_mark", word=clipped(marks))
        if (at == 0 and "holder" in expected) or keywords(*KEYS).match(words)[1] > at:
            self._refuse_heading()
        elif here:
            at -= at > 1 and "holder" in self.symbols(at - 1) and not words[at].after_comma
            raise CluedoseError("reading.left_over", word=clipped(as_typed(words[at:])))
        self._refuse_unknown(found)

    def _refuse_heading(self) -> None:
        colon = next((at for at, word in enumerate(self.words[:4]) if ":" in word.gap), 0)
        key, end = keywords(*KEYS).match(self.words)
        if key == "face_down":
            raise CluedoseError("reading.no_face_down")
        if colon and not self.symbols(colon) & {*VERBS} and len(self.words) - colon != 4:
            keywords(*KEYS).refuse(as_typed(self.words[:colon]), "unknown_heading")
        if (
            key
            and not self.symbols(end) & {*VERBS}
            and not self.words[end - 1 :][-1].bare.isdigit()
        ):
            raise CluedoseError("reading.no_colon", word=clipped(as_typed(self.words[:end])))

    def _refuse_unknown(self, found: Fits) -> NoReturn:
        """Of the kinds of word that could stand here, name the one that it is like."""
        at, expected, words = found.stuck_at, found.expected, self.words
        end = at + 1 + may_be_title(words[at])
        while end < min(len(words), at + 3) and not words[end].after_comma:
            if self.symbols(end) - _NO_CLUE_WORDS:
                break
            end += 1
        typed = as_typed(words[at:end])
        whole = [label for label, _ in found.so_far].count("card") >= 3
        answers = end < len(words) and self.symbols(end) & {"shows", "passes"}
        kinds: list[tuple[object, str, Names]] = [
            (at and "suggests" in expected, "unknown_verb", keywords(*VERBS)),
            ("yes" in expected, "unknown_answer", keywords("shows", "disproves", "passes")),
            ("that_was" in expected and whole, "unknown_outcome", keywords("right", "wrong")),
            ("holder" in expected and (whole or answers or not at),
             "unknown_player", self.names["holder"]),
            ("card" in expected and not (answers and whole), "unknown_card", self.names["card"]),
        ]  # fmt: skip
        could_be = [(key, names) for stands_here, key, names in kinds if stands_here]
        for key, names in [kind for kind in could_be if kind[1].nearest(typed)] + could_be:
            names.refuse(typed, key, players=Listing(map(clipped, self._table.players)))
        raise CluedoseError("reading.left_over", word=clipped(as_typed(words[at:])))


def clue_in(line: str, table: Notes) -> Sentence:
    return Sentence(unnumbered(line), table)


def _gaps(gap: str, at: int) -> list[WordMatch]:
    return [WordMatch(symbol, symbol, at) for symbol in _kinds_of_gap(gap[:40])]


@lru_cache(maxsize=256)
def _kinds_of_gap(gap: str) -> tuple[str, ...]:
    return tuple(symbol for symbol, marks in GAPS.items() if marks.fullmatch(gap))
