"""The set-up being filled in: who sits where, with how many cards, and what the box calls them."""

from dataclasses import replace

from cluedose.engine.notes.classic import WHITE, classic_box
from cluedose.engine.notes.entries import MOST_AT_A_TABLE, Entry, FaceUp, Hand, Notes
from cluedose.engine.notes.heading import check_cards, named_deck
from cluedose.engine.rules.cards import KINDS, STANDARD, Deck
from cluedose.engine.rules.dealing import MOST_PLAYERS, check_names, plain_name
from cluedose.errors import CluedoseError
from cluedose.notepad.renaming import same_names
from cluedose.words import Phrase

PILES = ("hand", "face_up")


class Seating:
    def __init__(self, deck: Deck, lang: str) -> None:
        self.deck, self._lang = deck, lang
        self.names = [""] * MOST_AT_A_TABLE  # an empty one is an empty chair
        self.chairs = MOST_PLAYERS  # how many of them are on show
        self.all_answer = False
        self.face_down = 0
        self.pasted = ""
        self._my_seat: int | None = 0
        self._my_name: str | None = None  # in mid-game, my hand goes where my name goes
        self._dealt_to: dict[str, int] = {}  # and each hand size with its player's name
        self.piles: dict[str, list[str]] = {pile: [] for pile in PILES}
        self.pile = PILES[0]  # the one that a tapped card goes to
        self.box = self._names_in_box()
        self.page = "seats"  # where there is room, the deal stands beside them
        self.box_fault: Phrase | None = None
        self._sizes: dict[int, int] = {}  # seat -> size, once a proposed one has been changed

    def change_story(self, theme: str) -> None:
        self.deck = self.deck.themed(theme)
        self.box = self._names_in_box()

    def _names_in_box(self) -> dict[str, str]:
        return {
            kind: "\n".join(self.deck.label(card, self._lang) for card in cards)
            for kind, cards in self.deck.kinds.items()
        }

    @classmethod
    def of(cls, notes: Notes, lang: str, same_deal: bool) -> "Seating":
        seating = cls(notes.deck, lang)
        seating.names[: len(notes.players)] = notes.players
        seating._my_seat = None if notes.me is None else notes.players.index(notes.me)
        seating._my_name, seating.face_down = notes.me, notes.face_down
        seating.all_answer = notes.all_answer
        if len(notes.players) > seating.chairs:
            seating.add_chairs()
        if same_deal:
            seating._sizes = dict(enumerate(notes.sizes))
            seating._dealt_to = dict(zip(notes.players, notes.sizes, strict=True))
            for entry in (line.entry for line in notes.lines):
                if isinstance(entry, Hand):
                    seating.piles["hand"] = list(entry.cards)
                elif isinstance(entry, FaceUp):
                    face_up = seating.piles["face_up"]
                    face_up += [card for card in entry.cards if card not in face_up]
        seating.pile = "face_up" if seating.me is None else "hand"
        return seating

    @property
    def me(self) -> int | None:
        if self._my_name and self.names.count(self._my_name) == 1:
            return self.names.index(self._my_name)
        return self._my_seat

    @property
    def seats(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name.strip()]

    @property
    def dealt(self) -> int:
        aside = len(KINDS) + len(self.piles["face_up"]) + self.face_down
        return max(0, len(self.deck.cards) - aside)

    @property
    def sizes(self) -> dict[int, int]:
        """As even as can be, the first seats taking the extra cards, until somebody says else."""
        if list(self._sizes) == self.seats:
            return self._sizes
        each, extra = divmod(self.dealt, len(self.seats) or 1)
        return {seat: each + (place < extra) for place, seat in enumerate(self.seats)}

    def name(self, seat: int, name: str) -> None:
        self.names[seat] = name.strip()
        self._my_seat = self.me
        if self._sizes and sorted(filter(None, self.names)) == sorted(self._dealt_to):
            self._sizes = {seat: self._dealt_to[self.names[seat]] for seat in self.seats}

    def resize(self, seat: int, step: int) -> None:
        if seat in self.seats and 0 <= self.sizes[seat] + step <= self.dealt:
            self._sizes = {**self.sizes, seat: self.sizes[seat] + step}
            self._dealt_to = {}

    def lay_face_down(self, step: int) -> None:
        if self.face_down + step >= 0 and step <= self.dealt:
            self.face_down += step
            if sum(self._sizes.values()) != self.dealt:
                self._sizes = {}

    def add_chairs(self) -> None:
        self.chairs = MOST_AT_A_TABLE

    def switch_all_answer(self) -> None:
        self.all_answer = not self.all_answer

    def open_page(self, page: str) -> None:
        if page in ("seats", "deal", "box", "paste", "earlier"):
            self.page = page

    def cancel_paste(self) -> None:
        self.page, self.pasted = "deal", ""

    def sit(self, seat: int | None) -> None:
        self._my_seat, self._my_name = seat, None
        self.pile = "face_up" if seat is None else "hand"

    def pick_pile(self, pile: str) -> None:
        if pile == "face_up" or self.me is not None:
            self.pile = pile

    def pick_seen(self, card: str) -> None:
        if card not in self.deck.cards:
            return
        dealt, taken_back = self.dealt, card in self.piles[self.pile]
        self.piles = {pile: [c for c in cards if c != card] for pile, cards in self.piles.items()}
        if not taken_back:
            self.piles[self.pile].append(card)
        if self.dealt != dealt and sum(self._sizes.values()) != self.dealt:
            self._sizes = {}

    def type_box(self, kind: str, text: str) -> None:
        """One name on each line. The deck follows whenever the names make one."""
        self.box[kind] = text
        names = {kind: self._names_in(self.box[kind]) for kind in KINDS}
        taken: set[str] = set()
        try:
            for listed in names.values():
                check_cards(listed, taken)
            if min(map(len, names.values())) < 2:
                raise CluedoseError("notepad.setup.too_few_cards")
        except CluedoseError as error:
            self.box_fault = error.phrase
            return
        old, self.deck, self.box_fault = self.deck, named_deck(names, self.deck.theme), None
        kinds = (same_names(old.kinds[kind], self.deck.kinds[kind]) for kind in KINDS)
        cards = {was: now for names in kinds for was, now in names.items()}
        self.piles = {
            pile: [cards[c] for c in was if c in cards] for pile, was in self.piles.items()
        }
        if len(old.cards) != len(self.deck.cards):
            self._sizes = {}

    def use_classic_box(self, sixth: str = WHITE) -> None:
        box = classic_box(sixth)
        self.deck = self.deck.themed(box.theme)
        for kind, cards in box.kinds.items():
            self.box[kind] = "\n".join(box.label(card, self._lang) for card in cards)
        self.type_box("suspect", self.box["suspect"])
        self.box = dict(self.box)  # a new one, which the screen writes into its fields

    def _names_in(self, text: str) -> list[str]:
        """A name left as ours stands for our card, with its picture and its translation."""
        ours = STANDARD.themed(self.deck.theme)
        ids = {plain_name(ours.label(card, self._lang)): card for card in ours.cards}
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        names = lines if len(lines) != 1 else [name.strip() for name in lines[0].split(",")]
        # In the notes, "green" in small letters is our Miss Green.
        own = (name.capitalize() if name in ours.cards else name for name in names if name)
        return [ids.get(plain_name(name), name) for name in own]

    def notes(self) -> Notes:
        """The heading, the hand and the face-up cards. Raises what is still to be put right."""
        if self.box_fault:
            raise CluedoseError(self.box_fault.key, **self.box_fault.slots)
        players, sizes = tuple(self.names[seat] for seat in self.seats), self.sizes
        check_names(players, most=MOST_AT_A_TABLE)
        if sum(sizes.values()) != self.dealt:
            raise CluedoseError("notepad.setup.sizes", total=sum(sizes.values()), dealt=self.dealt)
        entries: list[Entry] = []
        hand, face_up = (tuple(c for c in self.deck.cards if c in self.piles[p]) for p in PILES)
        if self.me is not None:
            if self.me not in sizes:
                raise CluedoseError("notepad.setup.who_are_you")
            if len(hand) != sizes[self.me]:
                raise CluedoseError(
                    "notepad.setup.hand_size", count=sizes[self.me], picked=len(hand)
                )
            entries += [Hand(hand)] if hand else []
        entries += [FaceUp(face_up)] if face_up else []
        me = None if self.me is None else self.names[self.me]
        table = Notes(self.deck, players, tuple(sizes.values()), me, face_down=self.face_down)
        return replace(table, all_answer=self.all_answer).plus(*entries)
