"""A set-up that is changed in mid-game: which new name is which old one, and what that alters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cluedose.engine.notes.entries import Entry, FaceUp, Hand, Line, Notes, Suggestion
from cluedose.engine.rules.cards import KINDS
from cluedose.engine.rules.telling import tell_entry
from cluedose.errors import CluedoseError
from cluedose.words import Listing, Phrase

PLAYER = "player"  # the fourth kind of name


def same_names(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Old names to new, where there is no doubt: those kept, and one that has replaced another.

    >>> same_names(["Ada", "Bo"], ["Bob", "Ada"]), same_names(["Ada", "Bo"], ["Cy", "Di"])
    ({'Ada': 'Ada', 'Bo': 'Bob'}, {})
    """
    gone = [name for name in old if name not in new]
    come = [name for name in new if name not in old]
    kept = {name: name for name in old if name in new}
    return kept | {gone[0]: come[0]} if len(gone) == len(come) == 1 else kept


class Renaming:
    def __init__(self, notes: Notes, table: Notes) -> None:
        self.notes, self.table = notes, table
        self._turns = [line for line in notes.lines if not isinstance(line.entry, Hand | FaceUp)]
        self._old = {PLAYER: notes.players, **notes.deck.kinds}
        self.new = {PLAYER: table.players, **table.deck.kinds}
        self.pairs = {kind: same_names(self._old[kind], self.new[kind]) for kind in self.new}
        self._used: dict[tuple[str, str], int] = {}  # the first line that names each
        for line in self._turns:
            for field, name in _names_in(line.entry):
                self._used.setdefault((self._kind(field, name), name), line.number)
        for (kind, name), number in self._used.items():
            come = set(self.new[kind]) - set(self._old[kind])
            kept = name in (table.holders if kind == PLAYER else self.new[kind])
            if not (kept or (come and name in self._old[kind])):
                label = notes.name(name) if kind == PLAYER else notes.deck.name(name)
                raise CluedoseError("notepad.setup.in_use", name=label, line=number)

    def _kind(self, field: str, name: str) -> str:
        return self.notes.deck.kind(name) if field in ("cards", "shown") else PLAYER

    @property
    def questions(self) -> list[tuple[str, str]]:
        """The kind and old name of all that past turns speak of and that goes by another name."""
        return [
            (kind, name)
            for kind in (PLAYER, *KINDS)
            for name in self._old[kind]
            if (kind, name) in self._used and self.pairs[kind].get(name) != name
        ]

    @property
    def answered(self) -> bool:
        return all(name in self.pairs[kind] for kind, name in self.questions)

    @property
    def matters(self) -> bool:
        """Whether there are past turns, and they would read or count differently."""
        return bool(self._turns and (self.questions or any(self.changes()) or self.retold()))

    def pair(self, kind: str, old: str, new: str) -> None:
        if old in self._old[kind] and new in self.new[kind]:
            others = {was: now for was, now in self.pairs[kind].items() if now != new}
            self.pairs[kind] = others | {old: new}

    def turns(self) -> list[Line]:
        if not self.answered:
            raise CluedoseError("notepad.setup.unpaired")
        return [Line(line.number, self._renamed(line.entry)) for line in self._turns]

    def _renamed(self, entry: Entry) -> Entry:
        def now(field: str, name: str) -> str:
            return self.pairs[self._kind(field, name)].get(name, name)

        changes: dict[str, Any] = {"cards": tuple(now("cards", card) for card in entry.cards)}
        changes |= {key: now(key, v) for key, v in vars(entry).items() if isinstance(v, str)}
        if not isinstance(entry, Suggestion):
            return replace(entry, **changes)
        shows = {
            now("shower", who): card and now("shown", card) for who, card in entry.shows.items()
        }
        if entry.more and not self.table.all_answer:
            raise CluedoseError("notepad.setup.several_showed")
        return self.table.suggestion(changes["asker"], changes["cards"], shows)

    def changes(self) -> Iterator[tuple[Phrase, Phrase]]:
        """Each part of the set-up that past turns rest on and that differs: before, and after."""
        for was, now in zip(_told(self.notes), _told(self.table), strict=True):
            if was.say() != now.say():
                yield was, now

    def retold(self) -> list[tuple[int, Phrase, Phrase]]:
        """The turns that would read differently, with their passes: number, before and after."""
        told = (
            (old.number, tell_entry(old.entry, self.notes), tell_entry(new.entry, self.table))
            for old, new in zip(self._turns, self.turns(), strict=True)
        )
        return [(number, was, now) for number, was, now in told if was.say() != now.say()]


def _names_in(entry: Entry) -> Iterator[tuple[str, str]]:
    """Yield each card and player that the entry names, with the field that it stands in."""
    yield from ((field, name) for field, name in vars(entry).items() if isinstance(name, str))
    yield from (("cards", card) for card in entry.cards)
    if isinstance(entry, Suggestion):
        yield from (("shower", player) for player, _ in entry.more)


def _told(notes: Notes) -> list[Phrase]:
    def cards(pile: type) -> Listing:
        held = {c for line in notes.lines if isinstance(line.entry, pile) for c in line.entry.cards}
        return Listing([notes.deck.name(card) for card in notes.deck.cards if card in held] or "–")

    seats = ", ".join(map("{} {}".format, notes.players, notes.sizes))
    return [
        Phrase("notepad.changes.seats", seats=seats),
        Phrase("notepad.changes.hand", player=notes.me or "–", cards=cards(Hand)),
        Phrase("notepad.changes.face_up", cards=cards(FaceUp)),
        Phrase("notepad.setup.face_down", count=notes.face_down),
        Phrase(f"notepad.setup.{'all_answer' if notes.all_answer else 'first_answers'}"),
    ]
