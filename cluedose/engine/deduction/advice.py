"""What to ask and what to show, from one seat's notes alone.

A question is worth what its answer is expected to tell about the envelope, in bits: one bit halves
the possibilities. That is the entropy of the envelope now, less its expected entropy afterwards.
Whoever can show more than one card is taken to pick any of them.

Here only the room is left to find, and it is the hall or the study. Whether Bo shows the hall or
cannot, Ada then knows which: one bit. Asking about her own kitchen tells her nothing.

>>> from cluedose import deduce
>>> adviser = Adviser(deduce('''suspects: blue, red
... weapons: rope, wrench
... rooms: kitchen, hall, study
... players: Ada 3, Bo 1
... me: Ada
... hand: blue, rope, kitchen'''))
>>> hall = adviser.question(("blue", "rope", "hall"))
>>> hall.bits, hall.answers
(1.0, {('Bo', 'hall'): 0.5, None: 0.5})
>>> adviser.question(("blue", "rope", "kitchen")).bits
0.0
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import permutations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Notes, Suggestion, clockwise_from
from cluedose.engine.rules.cards import Trio
from cluedose.errors import CluedoseError
from cluedose.words import Listing, Phrase

DEALS_TRIED = 6000
_ANSWERS_IN_A_STEP = 8  # of work

Deals = NDArray[np.int8]  # a row for each deal, with the seat of each card
Answer = tuple[str, str] | None  # who shows and what, or None when nobody can

# The orders in which a holder might prefer to show the three cards of a suggestion.
_TASTES = np.array(list(permutations(range(3))), np.uint8)


class RatedSuggestion(NamedTuple):
    cards: Trio
    bits: float
    answers: Mapping[Answer, float]  # the chance of each, likeliest first
    why: Phrase


class Showing(NamedTuple):
    card: str
    why: Phrase


class Adviser:
    """Tries every suggestion on the deals that fit.

    It is `exact` when there are few enough to try them all. Otherwise it tries an even spread of
    them, and its figures are close estimates. Its reasons are proved from the exact counts.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.me = _seated(known.notes)
        if known.notes.all_answer:  # The figures below are for one answer to each question.
            raise CluedoseError("advice.all_answer")
        self.exact = known.deals <= DEALS_TRIED
        deals = known.spread(DEALS_TRIED)
        # Each row has one of the six tastes. When all deals are tried, each is tried with each.
        self._deals = np.repeat(deals, len(_TASTES), axis=0) if self.exact else deals
        self._rivals = clockwise_from(known.notes.players, self.me)
        self._tables: dict[str, tuple[NDArray[np.float64], NDArray[np.float64]]] = {}

    def rooms(self, work: WorkLimit | None = None) -> list[RatedSuggestion]:
        """The best suggestion in each room, the best room first.

        If the `work` does not last for all, those most likely to be in the envelope are rated.
        """
        deck = self.known.notes.deck
        rooms = deck.rooms
        price = len(deck.suspects) * len(deck.weapons) * len(self._deals) // _ANSWERS_IN_A_STEP + 1
        if work and price * len(rooms) > work.left:
            likeliest = sorted(rooms, key=lambda room: -self.known.count(room))
            rooms = tuple(likeliest[: max(1, int(work.left // price))])
        return sorted(map(self.best, rooms), key=lambda question: -question.bits)

    def best(self, room: str) -> RatedSuggestion:
        deck = self.known.notes.deck
        suspect, weapon = divmod(int(self.bits(room).argmax()), len(deck.weapons))
        return self.question((deck.suspects[suspect], deck.weapons[weapon], room))

    def question(self, cards: Trio) -> RatedSuggestion:
        """What one suggestion is worth, and how it may be answered."""
        deck = self.known.notes.deck
        at = deck.suspects.index(cards[0]), deck.weapons.index(cards[1])
        answers: list[Answer] = [(rival, card) for rival in self._rivals for card in cards]
        chances = zip([*answers, None], self.chances(cards[2])[at].tolist(), strict=True)
        likeliest = {answer: p for answer, p in sorted(chances, key=lambda pair: -pair[1]) if p}
        bits = float(self.bits(cards[2])[at])
        return RatedSuggestion(cards, bits, likeliest, why_ask(self.known, cards))

    def bits(self, room: str) -> NDArray[np.float64]:
        """The worth of each suspect (rows) with each weapon (columns) in this room."""
        return self._table(room)[0]

    def chances(self, room: str) -> NDArray[np.float64]:
        """For each suspect and weapon, the chance of each answer. The last is that nobody shows."""
        return self._table(room)[1]

    def _table(self, room: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        if room not in self._tables:
            deck, answers = self.known.notes.deck, 3 * len(self._rivals) + 1
            shape = len(deck.suspects), len(deck.weapons), answers
            answer = self._answers(deck.cards.index(room))
            answer += answers * np.arange(shape[0] * shape[1]).reshape(*shape[:2], 1)
            hidden, cards = self._envelope
            pairs = (answer * cards + hidden).ravel()
            met, times = _occurrences(pairs)
            together, heard = times / len(hidden), met // cards
            asked = heard // answers
            chances = np.bincount(heard, together, prod(shape)).astype(float).reshape(shape)
            doubt = entropy(np.bincount(hidden) / len(hidden))
            joint = np.bincount(asked, -together * np.log2(together)).reshape(shape[:2])
            bits = doubt + entropy(chances) - joint
            if not self.exact:
                # A sample shows links that are only chance. This is Miller and Madow's cure.
                cells = np.bincount(asked).reshape(shape[:2])
                spare = cells - np.count_nonzero(chances, axis=2) - cards + 1
                bits -= spare / (2 * len(hidden) * np.log(2))
            self._tables[room] = np.abs(bits.clip(0).round(9)), chances  # so that ties are ties
        return self._tables[room]

    def _answers(self, room: int) -> NDArray[np.intp]:
        """For each suspect, weapon and deal: 3 times the rival who shows, plus the kind shown."""
        deck = self.known.notes.deck
        suspects, weapons = len(deck.suspects), len(deck.weapons)
        urge = self._urge
        pair = np.minimum(urge[:suspects, None], urge[None, suspects : suspects + weapons])
        first = np.minimum(pair, urge[room])
        answers = np.minimum(first // 9 * 3 + first % 3, 3 * len(self._rivals))
        return np.asarray(answers, np.intp)

    @cached_property
    def _urge(self) -> NDArray[np.uint8]:
        """For each card and deal, a number that is lowest for the card that would be shown.

        It is 9 times the holder's place in the round, plus 3 times their taste, plus the kind.
        """
        notes = self.known.notes
        place = np.full(len(notes.holders) + 1, len(self._rivals), np.uint8)
        place[[notes.players.index(rival) for rival in self._rivals]] = range(len(self._rivals))
        sizes = [len(cards) for cards in notes.deck.kinds.values()]
        kind = np.repeat(np.arange(3, dtype=np.uint8), sizes)
        taste = _TASTES[np.arange(len(self._deals)) % len(_TASTES)]
        return np.ascontiguousarray((9 * place[self._deals] + 3 * taste[:, kind] + kind).T)

    @cached_property
    def _envelope(self) -> tuple[NDArray[np.intp], int]:
        """What is to be found out: its number in each deal, and how many numbers there are."""
        notes = self.known.notes
        sizes = [len(cards) for cards in notes.deck.kinds.values()]
        kinds = np.split(self._deals == len(notes.holders) - 1, np.cumsum(sizes)[:-1], axis=1)
        envelopes = np.ravel_multi_index([kind.argmax(axis=1) for kind in kinds], sizes)
        found, numbers = np.unique(envelopes, return_inverse=True)
        return numbers, len(found)


def _occurrences(numbers: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each number that occurs, and how often."""
    if numbers.max() > len(numbers):  # on a large deck, a counter for each would take 500 MiB
        return np.unique(numbers, return_counts=True)
    counts = np.bincount(numbers)
    return np.flatnonzero(counts), counts[counts > 0]


def entropy(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """The doubt, in bits, along the last axis."""
    bits: NDArray[np.float64] = -(chances * np.log2(np.maximum(chances, 1e-300))).sum(axis=-1)
    return bits


def why_ask(known: Knowledge, cards: Trio) -> Phrase:
    """What a suggestion is sure to bring, or may bring. Every claim holds in all fitting deals."""
    notes = known.notes
    rivals = clockwise_from(notes.players, _seated(notes))
    theirs = {card: sum(known.count(card, rival) for rival in rivals) for card in cards}
    doubtful = [card for card in cards if known.verdict(card) == "open"]
    cleared = [card for card in cards if theirs[card] and card not in doubtful]
    names = [notes.deck.name(card) for card in doubtful]
    if not doubtful:
        return Phrase("advice.ask.about_hands" if cleared else "advice.ask.nothing")
    # Silence puts a card in the envelope, unless the notes leave open whether it is my own.
    if cleared or any(theirs[card] + known.count(card) < known.deals for card in doubtful):
        return Phrase("advice.ask.may_learn", cards=Listing(names, "or"))
    if len(doubtful) == 1:
        return Phrase("advice.ask.sure_to_learn", card=names[0])
    return Phrase("advice.ask.sure_to_learn_one", cards=Listing(names, "or"))


def shown_by_me(notes: Notes) -> dict[str, tuple[str, ...]]:
    """The cards that I have shown to each of the other players."""
    me = _seated(notes)
    shown: dict[str, dict[str, None]] = {rival: {} for rival in clockwise_from(notes.players, me)}
    for line in notes.lines:
        if isinstance(entry := line.entry, Suggestion) and (card := entry.shows.get(me)):
            shown[entry.asker][card] = None
    return {rival: tuple(cards) for rival, cards in shown.items()}


def card_to_show(known: Knowledge, asker: str, cards: Iterable[str]) -> Showing | None:
    """Which of the suggested cards gives away least. None if I have none of them."""
    notes = known.notes
    me, deck, shown = _seated(notes), notes.deck, shown_by_me(notes)
    if asker not in shown:
        raise CluedoseError("advice.not_a_rival", name=asker, known=Listing(shown, "or"))
    mine = [card for card in cards if known.verdict(card, me) == "has"]
    if not mine:
        return None

    def seen_by(card: str) -> list[str]:
        return [rival for rival in shown if card in shown[rival]]

    def harmless(card: str) -> tuple[bool, bool, int]:
        # A room takes a walk to ask about, so it is the dearest thing to give away.
        return asker in seen_by(card), card not in deck.rooms, len(seen_by(card))

    card = max(mine, key=harmless)
    others = seen_by(card)
    if len(mine) == 1:
        reason = "only"
    elif asker in others:
        reason = "again"
    elif others:
        reason = "others_know"
    else:
        reason = "keep_room" if set(mine) & set(deck.rooms) else "any"
    slots = {"card": deck.name(card), "asker": asker, "others": Listing(others)}
    return Showing(card, Phrase(f"advice.show.{reason}", **slots))


def _seated(notes: Notes) -> str:
    if notes.me is None:
        raise CluedoseError("advice.onlooker")
    return notes.me
