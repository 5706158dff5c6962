"""What each rival would have crossed out at each moment, if a given deal were the true one.

Thousands of deals are followed at once. A set of cards is a number with one bit for each card of
the deck, and an array of `Cards` has such a set for each deal.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.rules.view import View

Cards = NDArray[np.signedinteger]
Numbers = NDArray[np.floating]

MOST_TURNS = 40  # of rivals, the latest, so that a long game is no slower to think about


@dataclass
class HeardQuestion:
    asker: str
    cards: tuple[str, ...]
    passed: list[str] = field(default_factory=list)
    shower: str | None = None
    shown: str | None = None  # if I saw it


@dataclass
class WatchedTurn:
    player: str
    heard: int  # how many questions came before it
    summoned_to: str | None
    roll: int | None = None
    walked: tuple[str | tuple[int, int], ...] = ()  # a route, or the far end of a passage
    question: HeardQuestion | None = None


class Notepads:
    """The rivals' latest `turns`, and the cards they had not crossed out as each began."""

    def __init__(self, view: View, deals: NDArray[np.int8]) -> None:
        deck = view.deck
        self._bit = {card: 1 << number for number, card in enumerate(deck.cards)}
        self._kinds = [self._set(kind) for kind in (deck.suspects, deck.weapons, deck.rooms)]
        self._face_up = self._set(view.face_up)
        bits = np.array(list(self._bit.values()), np.float32)
        self.hands: dict[str, Cards] = {
            player: ((deals == seat) @ bits).astype(np.int32)
            for seat, player in enumerate(view.players)
        }
        self.envelope = ((deals == len(view.players)) @ bits).astype(np.int32)
        turns, self.questions = _history(view)
        self.turns = [turn for turn in turns if turn.player != view.player][-MOST_TURNS:]
        rivals = [p for p in view.players if p != view.player and p not in view.out]
        # A player may accuse as a turn begins, and after their question.
        waited = {turn.player: turn.heard + bool(turn.question) for turn in self.turns}
        moments = [
            *((turn.player, turn.heard) for turn in self.turns),
            *((rival, waited.get(rival, 0)) for rival in rivals),
            *((rival, len(self.questions)) for rival in rivals),
        ]
        ends = np.cumsum([len(self.turns), len(rivals)])
        self.open, self.open_when_waiting, self.open_now = np.split(self._open(moments), ends)

    def held(self, question: HeardQuestion) -> NDArray[np.intp]:
        """Which of the three cards the shower has, as three bits."""
        hand = self.hands[str(question.shower)]
        held = sum(((hand & self._bit[c]) > 0) << n for n, c in enumerate(question.cards))
        return np.asarray(held)

    def _open(self, moments: list[tuple[str, int]]) -> Cards:
        """For each player and number of questions heard: the cards not crossed out.

        It uses the everyday rules alone, so a good player may have crossed out more, never less.
        """
        order = sorted(range(len(moments)), key=lambda number: moments[number][1])
        players, heard = [moments[n][0] for n in order], np.array([moments[n][1] for n in order])
        lacks = {player: np.zeros((len(order), 1), np.int32) for player in self.hands}
        placed = np.empty((len(order), len(self.envelope)), np.int32)  # their holder is known
        for row, player in enumerate(players):
            placed[row] = self.hands[player] | self._face_up
            lacks[player][row] = -1  # of the cards that they cannot place
        dice = np.random.RandomState(0)  # whose numbers never change
        shows: dict[tuple[str, int], int] = {}
        for number, question in enumerate(self.questions):
            later = int(np.searchsorted(heard, number, "right"))
            for player in question.passed:
                lacks[player][later:] |= self._set(question.cards)
            if question.shower:
                shown = self._shown(question, dice)
                for row in range(later, len(order)):
                    if players[row] == question.asker:
                        placed[row] |= shown
                shows.setdefault((question.shower, self._set(question.cards)), later)
        placed |= np.bitwise_and.reduce(list(lacks.values())) & self.envelope
        for _ in range(2):
            for (shower, cards), later in shows.items():
                elsewhere = placed[later:] & ~self.hands[shower]
                maybe = cards & ~lacks[shower][later:] & ~elsewhere
                placed[later:] |= maybe * (maybe & (maybe - 1) == 0)
        uncrossed = ~placed | self.envelope
        for kind in self._kinds:
            found = placed & (self.envelope & kind) > 0
            uncrossed &= ~((kind & ~self.envelope) * found)
        return np.asarray(uncrossed[np.argsort(order)] & sum(self._kinds))

    def _shown(self, question: HeardQuestion, dice: np.random.RandomState) -> Cards | int:
        """If I did not see the card, each deal gets one of those that it could have been."""
        if question.shown:
            return self._bit[question.shown]
        bits = [self._bit[card] for card in question.cards]
        choices = [[b for n, b in enumerate(bits) if held >> n & 1] or [0] for held in range(8)]
        faces = np.array([(cards * 6)[:6] for cards in choices], np.int32)
        return faces[self.held(question), dice.randint(6, size=len(self.envelope))]

    def _set(self, cards: tuple[str, ...]) -> int:
        return sum(self._bit[card] for card in cards)


def of_kind(cards: Cards, view: View, kind: tuple[str, ...]) -> Cards:
    """Only the cards of one kind, with its first card as the lowest bit."""
    return cards >> view.deck.cards.index(kind[0]) & (1 << len(kind)) - 1


def every_set(size: int) -> Numbers:
    """A row for each set of so many cards, with 1 for the cards in it."""
    return (np.arange(1 << size)[:, None] >> np.arange(size) & 1).astype(np.float32)


def _history(view: View) -> tuple[list[WatchedTurn], list[HeardQuestion]]:
    turns: list[WatchedTurn] = []
    questions: list[HeardQuestion] = []
    summoned: dict[str, str] = {}
    for event in view.events:
        match event.kind, vars(event):
            case "began", _:
                room = summoned.pop(view.pawns[event.player], None)
                turns.append(WatchedTurn(event.player, len(questions), room))
            case "rolled", {"pips": pips}:
                turns[-1].roll = pips
            case "moved", {"route": route}:
                turns[-1].walked = route
            case "sneaked", {"room": room}:
                turns[-1].walked = (room,)
            case "suggested", {"cards": cards}:
                questions.append(HeardQuestion(event.player, cards))
                turns[-1].question = questions[-1]
            case "summoned", {"pawn": pawn, "room": room}:
                summoned[pawn] = room
            case "passed", _:
                questions[-1].passed.append(event.player)
            case "showed", {"card": card}:
                questions[-1].shower, questions[-1].shown = event.player, card
    return turns, questions
