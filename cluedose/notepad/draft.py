"""An entry on its way into the notes, tap by tap and in any order."""

from dataclasses import dataclass, field

from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    Hand,
    Holding,
    Notes,
    OneOf,
    Suggestion,
    clockwise_from,
)
from cluedose.engine.rules.cards import KINDS, Trio

MODES = ("suggestion", "accusation", "fact")
NOBODY = UNSEEN = ""  # no player or card can have this name
ONE_OF = "one of"  # a fact's third answer, beside having and lacking


@dataclass
class Draft:
    notes: Notes
    who: str
    mode: str = MODES[0]
    cards: list[str] = field(default_factory=list)
    answer: str | bool | None = None  # who showed; or whether it was right; or whether they have it
    shown: str | None = None
    editing: int | None = None  # the line that it replaces
    before: int | None = None  # the line that it goes in front of

    @classmethod
    def blank(cls, notes: Notes, before: int | None = None) -> "Draft":
        return cls(notes, next_asker(notes, before), before=before)

    @classmethod
    def of(
        cls, notes: Notes, number: int, entry: Suggestion | Accusation | Holding | OneOf
    ) -> "Draft":
        cards = list(entry.cards)
        if isinstance(entry, Accusation):
            return cls(notes, entry.accuser, "accusation", cards, entry.right, editing=number)
        if isinstance(entry, Holding):
            return cls(notes, entry.holder, "fact", cards, entry.has, editing=number)
        if isinstance(entry, OneOf):
            return cls(notes, entry.holder, "fact", cards, ONE_OF, editing=number)
        shower, shown = entry.shower or NOBODY, entry.shown or UNSEEN
        return cls(notes, entry.asker, "suggestion", cards, shower, shown, editing=number)

    @property
    def begun(self) -> bool:
        return bool(self.cards or self.answer is not None or self.editing or self.before)

    @property
    def people(self) -> tuple[str, ...]:
        return self.notes.holders if self.mode == "fact" else self.notes.players

    @property
    def answers(self) -> tuple[str | bool, ...]:
        if self.mode == "suggestion":
            return (*clockwise_from(self.notes.players, self.who), NOBODY)
        return (False, True) if self.mode == "accusation" else (True, ONE_OF, False)

    @property
    def trio(self) -> Trio | None:
        by_kind = {self.notes.deck.kind(card): card for card in self.cards}
        if self.mode == "fact" or len(by_kind) < len(KINDS):
            return None
        return by_kind["suspect"], by_kind["weapon"], by_kind["room"]

    @property
    def showable(self) -> tuple[str, ...]:
        """The cards to choose the shown one from. There are none unless I could have seen it."""
        if self.mode != "suggestion" or not self.answer or self.trio is None:
            return ()
        if self.answer == self.notes.me and not (self.editing and self.shown is not None):
            hands = (x.entry.cards for x in self.notes.lines if isinstance(x.entry, Hand))
            mine = next(hands, ())
            return tuple(card for card in self.trio if card in mine) or self.trio
        return self.trio if self.notes.me in (self.who, self.answer) or self.editing else ()

    def pick_mode(self, mode: str) -> None:
        if mode in MODES and mode != self.mode:
            if self.mode == "fact":
                self.cards = []
            self.mode, self.answer, self.shown = mode, None, None
            if self.who not in self.people:
                self.who = next_asker(self.notes, self.before)

    def pick_who(self, who: str) -> None:
        if who in self.people:
            if self.who == self.notes.me != who and self.answer != self.who:
                self.shown = None  # I did not ask, so I cannot have seen it
            self.who = who
            if self.answer not in self.answers:
                self.answer = None

    def pick_card(self, card: str) -> None:
        """A second tap takes a card back. Only a fact can name several of one kind."""
        deck = self.notes.deck
        if card in self.cards:
            self.cards.remove(card)
        elif card in deck.cards:
            if self.mode != "fact":
                self.cards = [old for old in self.cards if deck.kind(old) != deck.kind(card)]
            self.cards.append(card)
        if self.shown and self.shown not in self.cards:
            self.shown = None

    def pick_answer(self, answer: str | bool) -> None:
        if answer in self.answers and answer != self.answer:
            if self.who != self.notes.me:  # the card was mine, or seen in another's hand
                self.shown = None
            self.answer = answer

    def pick_shown(self, card: str) -> None:
        if self.showable and card in (*self.showable, UNSEEN):
            self.shown = card

    def entry(self) -> Entry | None:
        """The entry, once nothing is missing from it."""
        trio, showable = self.trio, self.showable
        if self.answer is None or not self.cards:
            return None
        if self.mode == "fact" and self.answer == ONE_OF:
            return OneOf(self.who, tuple(self.cards)) if len(self.cards) > 1 else None
        if self.mode == "fact":
            return Holding(self.who, tuple(self.cards), bool(self.answer))
        if trio is None:
            return None
        if self.mode == "accusation":
            return Accusation(self.who, trio, bool(self.answer))
        shown = showable[0] if len(showable) == 1 else self.shown if showable else UNSEEN
        if shown is None and self.notes.me in (self.who, self.answer):
            return None
        return Suggestion(self.who, trio, str(self.answer) or None, shown or None)


def next_asker(notes: Notes, before: int | None = None) -> str:
    """Left of whoever played last, passing over those who have accused wrongly."""
    last, out = notes.players[-1], set()
    for line in notes.lines:
        if before is not None and line.number >= before:
            break
        if isinstance(line.entry, Suggestion):
            last = line.entry.asker
        elif isinstance(line.entry, Accusation):
            last = line.entry.accuser
            out.add(last)
    seats = (*clockwise_from(notes.players, last), last)
    return next((player for player in seats if player not in out), seats[0])
