"""A finished game looked back on: what happened, and what each player could have known."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from cluedose.engine.deduction.advice import Adviser, RatedSuggestion
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Accusation, Notes, Suggestion, clockwise_from
from cluedose.engine.rules.actions import Accuse, Show, Suggest
from cluedose.engine.rules.cards import ENVELOPE, Trio
from cluedose.engine.rules.events import Event, Showed
from cluedose.engine.rules.game import Game, replay
from cluedose.engine.rules.view import View, notes_of
from cluedose.errors import CluedoseError
from cluedose.words import Phrase

_GOOD_ENOUGH = 0.8  # of what the best question in the same room was worth


class Turn(NamedTuple):
    view: View  # an onlooker's, as the turn ended
    events: tuple[Event, ...]  # with every shown card in plain sight


class Asked(NamedTuple):
    turn: int
    question: RatedSuggestion
    best: RatedSuggestion  # of all that could be asked in that room
    stale: tuple[str, ...]  # named cards that the asker knew to be in a rival's hand


class FirstKnown(NamedTuple):
    verdict: Phrase
    settled_by: tuple[int, Suggestion | Accusation] | None  # a turn, as the player noted it


class _MadeAccusation(NamedTuple):
    turn: int
    lines: int  # of notes by then
    cards: Trio


class _ChanceToAccuse(NamedTuple):
    player: str
    turn: int
    lines: int  # of notes by then
    in_place: bool  # The rules allowed the right accusation where the player stood.


@dataclass(frozen=True)
class PlayerReview:
    verdict: Phrase
    turn: int | None  # when the player could first be sure, if ever
    known: Knowledge | None  # what they knew then, from which the envelope can be proved
    best: Asked | None
    to_improve: Asked | None  # where another question would have gained most


def envelopes_left(game: Game) -> dict[str, list[int]]:
    """For each player of a finished game, how many envelopes fit after the deal and each turn.

    >>> from cluedose import bot
    >>> game = Game(["Ada", "Bo"], 1, short=True)
    >>> while not game.over:
    ...     game.play(bot("logician").choose(game.view(game.to_act)))
    >>> envelopes_left(game)[game.winner][-1]
    1
    """
    if not isinstance(game, Game):
        raise CluedoseError("review.not_a_game", thing=repr(game)[:60])
    review = Review(game)
    return {player: review.remaining(player) for player in game.players}


class Review:
    """Turns are numbered as in the game, and turn 0 is the deal."""

    def __init__(self, game: Game) -> None:
        self.dealt, self.winner, self.players = game.reveal(), game.winner, game.players
        self.turns: list[Turn] = []
        self._notes = {player: notes_of(game.view(player)) for player in self.players}
        # Every seat's notes have a line for the same things, so one number says how far they go.
        self._lines: list[int] = []  # after each turn
        self._chances: list[_ChanceToAccuse] = []
        self._suggestions: list[tuple[str, int, int, Trio]] = []
        self._accusations: dict[str, _MadeAccusation] = {}
        self._read(game)
        self._envelopes = cache(self._count_envelopes)
        self.findings = cache(self._find)

    def remaining(self, player: str) -> list[int]:
        """How many envelopes fit the player's notes after each turn."""
        counts: list[int] = []
        for lines in self._lines:
            is_sure = bool(counts) and counts[-1] == 1
            counts.append(1 if is_sure else self._envelopes(player, lines))
        return counts

    def first_known(self, player: str) -> FirstKnown:
        """Return when the player could first be sure, and the turn that made it so, if any did."""
        verdict, turn, lines = self._when_sure(player)
        if turn is None:
            return FirstKnown(verdict, None)
        while lines > self._lines[0] and self._envelopes(player, lines - 1) == 1:
            lines -= 1
        entry = self._notes[player].lines[lines - 1].entry
        if not isinstance(entry, Suggestion | Accusation):  # The hand alone was enough.
            return FirstKnown(verdict, None)
        return FirstKnown(verdict, (bisect_left(self._lines, lines), entry))

    def notes_after(self, player: str, turn: int) -> Notes:
        return self._notes_at(player, self._lines[turn])

    def accusations_by(self, player: str) -> Iterator[tuple[Notes, Trio]]:
        """Yield the player's accusation, if any, with the notes that it was made from."""
        if accused := self._accusations.get(player):
            yield self._notes_at(player, accused.lines), accused.cards

    def passed_up_by(self, player: str) -> Notes | None:
        """Return the notes of a turn on which the player could be sure, and did not accuse."""
        allowed = [chance for chance in self._chances_when_sure(player) if chance.in_place]
        accused = self._accusations.get(player)
        if not allowed or (accused and accused.turn == allowed[0].turn):
            return None
        return self._notes_at(player, allowed[0].lines)

    def stale_questions_by(self, player: str) -> Iterator[tuple[Notes, tuple[str, ...]]]:
        """Yield the notes before each question, and its cards that a rival was sure to have."""
        for asker, _, lines, cards in self._suggestions:
            if asker == player:
                notes = self._notes_at(player, lines)
                yield notes, self._stale(Knowledge(notes), player, cards)

    def _stale(self, known: Knowledge, player: str, cards: Trio) -> tuple[str, ...]:
        rivals = clockwise_from(self.players, player)
        return tuple(
            card
            for card in cards[:2]
            if sum(known.count(card, rival) for rival in rivals) == known.deals
        )

    def _read(self, game: Game) -> None:
        lines = 2 if game.view(None).face_up else 1  # the hand, and any cards that lie face up
        views: list[View] = []
        shown = []
        for position, action in replay(game):
            view = position.view(None)
            if not views or view.turn > views[-1].turn or action is None:
                views.append(view)
                self._lines.append(lines)
            if view.phase in ("start", "asked"):
                rooms = view.rules.rooms_to_accuse(view.deck, view.place)
                in_place = self.dealt[ENVELOPE][2] in rooms
                self._chances.append(_ChanceToAccuse(view.on_turn, view.turn, lines, in_place))
            match action:
                case Suggest():
                    self._suggestions.append((view.on_turn, view.turn, lines, action.cards))
                    lines += 1
                case Show(card):
                    shown.append(card)
                case Accuse():
                    self._accusations[view.on_turn] = _MadeAccusation(
                        view.turn, lines, action.cards
                    )
                    if view.on_turn != self.winner:  # The right one would tell everybody.
                        lines += 1
        cards = iter(shown)
        told: list[list[Event]] = [[]]
        for event in views[-1].events:
            if event.kind == "began":
                told.append([])
            else:
                told[-1].append(
                    replace(event, card=next(cards)) if isinstance(event, Showed) else event
                )
        for view, events in zip(views, told, strict=True):
            on_turn = events[0].player if self.turns else view.on_turn
            self.turns.append(Turn(replace(view, on_turn=on_turn), tuple(events)))

    def _notes_at(self, player: str, lines: int) -> Notes:
        return replace(self._notes[player], lines=self._notes[player].lines[:lines])

    def _count_envelopes(self, player: str, lines: int) -> int:
        return len(Knowledge(self._notes_at(player, lines)).envelopes())

    def _find(self, player: str) -> PlayerReview:
        verdict, turn, lines = self._when_sure(player)
        known = None if turn is None else Knowledge(self._notes_at(player, lines))
        asked = [self._judged(*made) for made in self._suggestions if made[0] == player]
        poor = [one for one in asked if one.question.bits < _GOOD_ENOUGH * one.best.bits]
        to_improve = max(poor, key=lambda one: one.best.bits - one.question.bits, default=None)
        useful = [one for one in asked if one.question.bits and one is not to_improve]
        best = max(useful, key=lambda one: one.question.bits, default=None)
        return PlayerReview(verdict, turn, known, best, to_improve)

    def _when_sure(self, player: str) -> tuple[Phrase, int | None, int]:
        """Return the verdict, with the turn and the lines of notes that would have been enough."""

        def verdict(key: str, **slots: object) -> Phrase:
            return Phrase(f"review.verdict.{key}", player=player, **slots)

        accused = self._accusations.get(player)
        sure = self._chances_when_sure(player)
        if sure:
            first = sure[0]
            allowed = [chance.turn for chance in sure if chance.in_place]
            if player == self.winner and accused and accused.turn == allowed[0]:
                key = "at_once" if accused.turn == first.turn else "walked"
            else:
                key = "could_have" if allowed or accused else "too_far"
            return verdict(key, turn=first.turn), first.turn, first.lines
        if accused:
            turn, lines, _ = accused
            key = "lucky" if player == self.winner else "unlucky"
            return verdict(key, turn=turn, count=self._envelopes(player, lines)), None, 0
        remaining = self.remaining(player)
        if 1 in remaining:
            turn = remaining.index(1)
            return verdict("too_late", turn=turn), turn, self._lines[turn]
        return verdict("not_yet", count=remaining[-1]), None, 0

    def _chances_when_sure(self, player: str) -> list[_ChanceToAccuse]:
        """Return the player's chances to accuse, from the first at which one envelope was left."""
        own = [chance for chance in self._chances if chance.player == player]
        for number, chance in enumerate(own):
            if self._envelopes(player, chance.lines) == 1:
                return own[number:]
        return []

    def _judged(self, player: str, turn: int, lines: int, cards: Trio) -> Asked:
        known = Knowledge(self._notes_at(player, lines))
        adviser = Adviser(known)
        stale = self._stale(known, player, cards)
        return Asked(turn, adviser.question(cards), adviser.best(cards[2]), stale)


class LookBack:
    """Which turn is shown, whose game is being judged, and which proof is open."""

    def __init__(self, game: Game, people: Sequence[str] = ()) -> None:
        self.game, self.review = game, Review(game)
        self.player = (people or game.players)[0]
        self.last = len(self.review.turns) - 1
        self.turn = 0
        self.proving: str | None = None
        self.tab = "players"  # the part that a phone shows

    @property
    def findings(self) -> PlayerReview:
        return self.review.findings(self.player)

    def go_to(self, turn: int) -> None:
        self.turn, self.proving, self.tab = max(0, min(turn, self.last)), None, "turns"

    def choose_tab(self, tab: str) -> None:
        self.tab = tab

    def choose(self, player: str) -> None:
        if player in self.review.players:
            self.player, self.proving = player, None

    def prove(self, card: str | None) -> None:
        """Open the proof that this card is in the envelope. None closes it."""
        self.proving = None
        if card in self.review.dealt[ENVELOPE] and self.findings.turn is not None:
            self.turn, self.proving = self.findings.turn, card
