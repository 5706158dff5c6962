"""The ladder of rules: what a person can work out from notes, one inference at a time.

A set of facts is one integer with two bits for each cell of the notepad, *has* and *lacks*.
Puzzle codes rest on what `Ladder.close` reaches at each level, so that must never change.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cluedose.engine.deduction.clues import TABLE, clues_in, sizes
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Accusation, FaceUp, Hand, Holding, Line, Notes, Suggestion

RULES = {
    1: ("hand", "shown", "face_up", "told", "one_place", "last_of_kind"),
    2: ("passed", "nobody_has", "one_of_each"),
    3: ("one_of_three", "one_place_left"),
    4: ("full_hand", "just_enough", "separate"),
    5: ("wrong_accusation", "suppose", "assume", "clash"),
    6: ("counted",),  # off the ladder: the last resort
}
LEVEL = {rule: level for level, rules in RULES.items() for rule in rules}
TOP = 5
_MOST_TRIES = 5000  # at picking separate facts, which only notes far beyond a real game use up


class Fact(NamedTuple):
    card: str
    holder: str
    has: bool


class Inference(NamedTuple):
    """One use of a rule. A clash is an inference that gives nothing."""

    rule: str
    gives: int
    needs: int = 0
    lines: tuple[int, ...] = ()
    holder: int = 0  # whose hand it is about
    groups: tuple[int, ...] = ()  # the sets of cards that it speaks of
    how: str = ""  # which kind of clash
    inside: tuple["Inference", ...] = ()  # the reasoning under a supposition


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class Ladder:
    """The rules as they apply to one set of notes. Holders are seats, with the envelope last.

    Cards that lie face down are one more hand. With `work`, climbing raises TooHard past it.
    """

    def __init__(self, notes: Notes, work: WorkLimit | None = None) -> None:
        self.notes, self.work = notes, work or WorkLimit.unlimited()
        held = sizes(notes)
        self.sizes = [held[holder] for holder in notes.holders]
        self.envelope = len(notes.holders) - 1
        self.width = len(notes.deck.cards)
        self.deck = (1 << self.width) - 1
        self._bit = {card: 1 << index for index, card in enumerate(notes.deck.cards)}
        self.kinds = [self.mask(cards) for cards in notes.deck.kinds.values()]
        self._half = self.width * len(self.sizes)
        self._row = sum(self.lacks(holder, 1) for holder in range(len(self.sizes)))
        self.one_of: list[dict[int, int]] = [{} for _ in notes.holders]  # cards -> line
        self.wrong: dict[int, int] = {}  # cards -> line
        self.stated = [inference for line in notes.lines for inference in self._read(line)]
        # The lines whose "one of" is a card that was shown. The others say it in so many words.
        self.shown = {line.number for line in notes.lines if isinstance(line.entry, Suggestion)}
        self._price = 100 + self._half // 2 + sum(map(len, [*self.one_of, self.wrong]))
        table = [inference for inference in self.stated if inference.rule == "face_up"]
        face_up = self.mask(card for inference in table for card in self.cards(inference.groups[0]))
        self.table_lines = tuple(inference.lines[0] for inference in table)
        # A card must be with somebody only when the notes say which ones lie face up.
        self.dealt = self.deck & ~face_up if face_up.bit_count() == held.get(TABLE, 0) else 0

    def mask(self, cards: Iterable[str]) -> int:
        return sum({self._bit[card] for card in cards})

    def cards(self, mask: int) -> tuple[str, ...]:
        return tuple(self.notes.deck.cards[bit.bit_length() - 1] for bit in bits(mask))

    def has(self, holder: int, cards: int) -> int:
        return cards << holder * self.width

    def lacks(self, holder: int, cards: int) -> int:
        return cards << holder * self.width + self._half

    def others_lack(self, holder: int, cards: int) -> int:
        return self._row * cards & ~self.lacks(holder, cards)

    def opposite(self, facts: int) -> int:
        return facts >> self._half | (facts & (1 << self._half) - 1) << self._half

    def columns(self, facts: int) -> tuple[list[int], list[int]]:
        """For each holder, the cards that they have and the cards that they lack."""
        masks = [facts >> shift & self.deck for shift in range(0, 2 * self._half, self.width)]
        return masks[: len(self.sizes)], masks[len(self.sizes) :]

    def pack(self, facts: Iterable[Fact]) -> int:
        seat = self.notes.holders.index
        return sum(
            {(self.has if f.has else self.lacks)(seat(f.holder), self._bit[f.card]) for f in facts}
        )

    def unpack(self, facts: int) -> tuple[Fact, ...]:
        return tuple(
            Fact(card, holder, has)
            for has, masks in zip((True, False), self.columns(facts), strict=True)
            for holder, mask in zip(self.notes.holders, masks, strict=True)
            for card in self.cards(mask)
        )

    def undecided(self, known: int) -> int:
        return (1 << 2 * self._half) - 1 & ~known & ~self.opposite(known)

    def close(self, known: int = 0, level: int = TOP) -> int:
        """All that follows from these facts and the lines, without supposing."""
        for inference in self.stated:
            if LEVEL[inference.rule] <= level:
                known |= inference.gives
        return self.spread(known, level)

    def spread(self, known: int, level: int = TOP) -> int:
        """`close`, for facts that already include what the lines state."""
        while not known & self.opposite(known):
            before = known
            for inference in self.inferences(known, level):
                known |= inference.gives
            if known == before:
                break
        return known

    def inferences(self, known: int, level: int = TOP) -> Iterator[Inference]:
        """Each inference up to this level that gives something new from the known facts."""
        self.work.spend(self._price)
        has, lacks = self.columns(known)
        rungs = (self._level_1, self._level_2, self._level_3, self._level_4, self._level_5)
        for rung in rungs[:level]:
            for inference in rung(has, lacks):
                if inference.gives & ~known:
                    self.work.spend(15)
                    yield inference

    def _level_1(self, has: list[int], lacks: list[int]) -> Iterator[Inference]:
        for holder, (hand, elsewhere) in enumerate(
            zip(has, self._all_others_lack(lacks), strict=True)
        ):
            for card in bits(hand & ~elsewhere):
                yield Inference(
                    "one_place",
                    self.others_lack(holder, card),
                    self.has(holder, card),
                    (),
                    holder,
                    (card,),
                )
        envelope = self.envelope
        for kind in self.kinds:
            left = kind & ~lacks[envelope]
            if left.bit_count() == 1 and not left & has[envelope]:
                yield Inference(
                    "last_of_kind",
                    self.has(envelope, left),
                    self.lacks(envelope, kind ^ left),
                    (),
                    envelope,
                    (left,),
                )

    def _level_2(self, has: list[int], lacks: list[int]) -> Iterator[Inference]:
        envelope, unheld = self.envelope, self.dealt
        for column in lacks[:envelope]:
            unheld &= column
        yield from self._only_place("nobody_has", envelope, unheld & ~has[envelope])
        for kind in self.kinds:
            for card in bits(kind & has[envelope]):
                if (kind ^ card) & ~lacks[envelope]:
                    yield Inference(
                        "one_of_each",
                        self.lacks(envelope, kind ^ card),
                        self.has(envelope, card),
                        (),
                        envelope,
                        (card,),
                    )

    def _level_3(self, has: list[int], lacks: list[int]) -> Iterator[Inference]:
        for player, elsewhere in enumerate(self._all_others_lack(lacks)):
            hand, possible = has[player], ~lacks[player]
            for cards, line in self.one_of[player].items():
                if not cards & hand and (left := cards & possible).bit_count() == 1:
                    yield Inference(
                        "one_of_three",
                        self.has(player, left),
                        self.lacks(player, cards ^ left),
                        (line,),
                        player,
                        (cards, left),
                    )
            if player != self.envelope and (placed := elsewhere & self.dealt & ~hand):
                yield from self._only_place("one_place_left", player, placed)

    def _level_4(self, has: list[int], lacks: list[int]) -> Iterator[Inference]:
        for player, size in enumerate(self.sizes[: self.envelope]):
            hand, possible = has[player], self.deck & ~lacks[player]
            if hand == possible:
                continue
            room = size - hand.bit_count()
            if room == 0:
                yield Inference(
                    "full_hand",
                    self.lacks(player, self.deck ^ hand),
                    self.has(player, hand),
                    (),
                    player,
                    (hand,),
                )
            if possible.bit_count() == size:
                yield Inference(
                    "just_enough",
                    self.has(player, possible),
                    self.lacks(player, lacks[player]),
                    (),
                    player,
                    (possible,),
                )
            for inference in self.separate(player, hand, possible, room):
                if possible & ~sum(inference.groups):
                    yield inference

    def _level_5(self, has: list[int], lacks: list[int]) -> Iterator[Inference]:
        envelope = self.envelope
        for cards, line in self.wrong.items():
            if (left := cards & ~has[envelope]).bit_count() == 1:
                yield Inference(
                    "wrong_accusation",
                    self.lacks(envelope, left),
                    self.has(envelope, cards ^ left),
                    (line,),
                    envelope,
                    (cards, left),
                )

    def unmet(self, player: int, hand: int, possible: int) -> dict[int, int]:
        """The "one of" facts that no known card explains: the cards left -> the cards asked for."""
        return {
            left: cards
            for cards in self.one_of[player]
            if not cards & hand and (left := cards & possible) & left - 1
        }

    def separate(self, player: int, hand: int, possible: int, count: int) -> Iterator[Inference]:
        """Each way in which so many "one of" facts, with no card in common, fill up a hand."""
        if not 0 < count <= len(self.one_of[player]):
            return
        unmet = self.unmet(player, hand, possible)
        found, tries = families(tuple(unmet), count)
        self.work.spend(10 + tries * (1 + len(unmet) // 30))
        for family in found:
            self.work.spend(15)
            needs, used = self.has(player, hand), hand | sum(family)
            for left in family:
                needs |= self.lacks(player, unmet[left] ^ left)
            lines = tuple(self.one_of[player][unmet[left]] for left in family)
            yield Inference(
                "separate",
                self.lacks(player, self.deck ^ used),
                needs,
                lines,
                player,
                (hand, *family),
            )

    def _only_place(self, rule: str, holder: int, cards: int) -> Iterator[Inference]:
        for card in bits(cards):
            yield Inference(
                rule,
                self.has(holder, card),
                self.others_lack(holder, card),
                self.table_lines,
                holder,
                (card,),
            )

    def _all_others_lack(self, lacks: list[int]) -> list[int]:
        once = twice = 0  # the cards with at least one possible place, and with at least two
        for column in lacks:
            twice |= once & ~column
            once |= ~column
        return [self.deck & (~once | ~twice & ~column) for column in lacks]

    def _read(self, line: Line) -> Iterator[Inference]:
        """What a line says outright. Its "one of" and "not all" are put by for the later rungs."""
        at, passed = (line.number,), 0
        for clue in clues_in(line, self.notes):
            cards = self.mask(clue.cards)
            if isinstance(line.entry, FaceUp):
                yield Inference("face_up", self._row * cards, 0, at, 0, (cards,))
                continue
            holder = self.notes.holders.index(clue.holder)
            gives = self.lacks(holder, cards) if clue.has == "none" else self.has(holder, cards)
            if clue.has == "some":
                self.one_of[holder].setdefault(cards, line.number)
            elif clue.has == "not all":
                self.wrong.setdefault(cards, line.number)
            elif isinstance(line.entry, Hand):
                yield Inference("hand", gives, 0, at, holder)
                if cards.bit_count() == self.sizes[holder]:
                    yield Inference("hand", self.lacks(holder, self.deck ^ cards), 0, at, holder)
            elif isinstance(line.entry, Holding | Accusation):
                yield Inference("told", gives, 0, at, holder)
            elif clue.has == "all":
                yield Inference("shown", gives, 0, at, holder)
            else:
                passed |= gives
        if passed:
            yield Inference("passed", passed, 0, at)


@lru_cache(maxsize=4096)
def families(groups: tuple[int, ...], count: int) -> tuple[tuple[tuple[int, ...], ...], int]:
    """The ways to pick so many groups with no card in common, one for each set of cards.

    Also how many tries it took to find them.
    """
    found: dict[int, tuple[int, ...]] = {}
    stack: list[tuple[tuple[int, ...], list[int]]] = [((), list(groups))]
    tries = 0
    while stack and tries < _MOST_TRIES:
        tries += 1
        picked, rest = stack.pop()
        if len(picked) == count:
            found.setdefault(sum(picked), picked)
        elif len(picked) + len(rest) >= count:
            first, *later = rest
            stack.append((picked, later))
            stack.append(((*picked, first), [group for group in later if not group & first]))
    return tuple(found.values()), tries


def follows(notes: Notes, level: int) -> frozenset[Fact]:
    """The facts that the rules up to a level reach without supposing."""
    ladder = Ladder(notes)
    return frozenset(ladder.unpack(ladder.close(level=level)))
