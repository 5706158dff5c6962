"""An entry on its way into the notes, tap by tap and in any order."""

from dataclasses import dataclass, field

from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    Hand,
    Holding,
    NoSuggestion,
    Notes,
    OneOf,
    Shown,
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
    more: list[Shown] = field(default_factory=list)  # who else showed, where everybody answers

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
        more = list(entry.more)
        return cls(notes, entry.asker, "suggestion", cards, shower, shown, number, more=more)

    @property
    def begun(self) -> bool:
        return bool(self.cards or self.answer is not None or self.editing or self.before)

    @property
    def takes_several(self) -> bool:
        """Whether several can have shown, so that only the player knows when it is whole."""
        return self.notes.all_answer and self.mode == "suggestion"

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
            self.mode, self.answer, self.shown, self.more = mode, None, None, []
            if self.who not in self.people:
                self.who = next_asker(self.notes, self.before)

    def pick_who(self, who: str) -> None:
        if who in self.people:
            if self.who == self.notes.me != who and self.answer != self.who:
                self.shown = None  # I did not ask, so I cannot have seen it
                self.more = [(player, None) for player, _ in self.more]
            self.who = who
            self.more = [(player, card) for player, card in self.more if player != who]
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
        self.more = [(who, seen if seen in self.cards else None) for who, seen in self.more]

    def pick_answer(self, answer: str | bool) -> None:
        if answer in self.answers and self.takes_several:
            self._switch_shower(str(answer))
        elif answer in self.answers and answer != self.answer:
            if self.who != self.notes.me:  # the card was mine, or seen in another's hand
                self.shown = None
            self.answer = answer

    def _switch_shower(self, player: str) -> None:
        """A second tap takes a player back. The shown card is asked for the latest one."""
        shows = dict(self.more)
        if self.answer:
            shows[str(self.answer)] = self._card_shown() or None
        if player in shows:
            del shows[player]
        else:
            shows = shows | {player: None} if player != NOBODY else {NOBODY: None}
        self.answer, self.shown = shows.popitem() if shows else (None, None)
        self.more = list(shows.items())

    def _card_shown(self) -> str | None:
        """Return the card, UNSEEN, or None while it has yet to be picked."""
        showable = self.showable
        return showable[0] if len(showable) == 1 else self.shown if showable else UNSEEN

    def pick_shown(self, card: str) -> None:
        if self.showable and card in (*self.showable, UNSEEN):
            self.shown = card

    def entry(self) -> Entry | None:
        """The entry, once nothing is missing from it."""
        trio = self.trio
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
        shown = self._card_shown()
        if shown is None and self.notes.me in (self.who, self.answer):
            return None
        shows = dict(self.more) | ({str(self.answer): shown or None} if self.answer else {})
        return self.notes.suggestion(self.who, trio, shows)


def next_asker(notes: Notes, before: int | None = None) -> str:
    """Left of whoever played last, passing over those who have accused wrongly."""
    last, out = notes.players[-1], set()
    for line in notes.lines:
        if before is not None and line.number >= before:
            break
        if isinstance(line.entry, Suggestion):
            last = line.entry.asker
        elif isinstance(line.entry, NoSuggestion):
            last = line.entry.player
        elif isinstance(line.entry, Accusation):
            last = line.entry.accuser
            out.add(last)
    seats = (*clockwise_from(notes.players, last), last)
    return next((player for player in seats if player not in out), seats[0])
