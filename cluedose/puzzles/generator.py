"""Making a puzzle from seeded chance: play turns until the case is solved, then drop spare ones.

A code must give the same puzzle in every release. So nothing here may change, and it asks the
reasoner only questions with one right answer: what a level's rules reach, and whether a deal fits.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import cast

from cluedose.engine.deduction.clues import clues_in
from cluedose.engine.deduction.counting import fits_clues
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder
from cluedose.engine.deduction.ladder.supposing import refutable
from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    Hand,
    Line,
    Notes,
    Suggestion,
    clockwise_from,
)
from cluedose.engine.rules.cards import ENVELOPE, Deal, Deck, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.dealing import deal, hand_sizes

ME = "Ada"
_PLAYERS = (ME, "Bo", "Cy")
_MOST_TURNS = 40
_Enough = Callable[[Sequence[Entry]], bool]

# The fewest and the most turns in a puzzle, by the size of the deck and the level.
TURNS = {
    9: {1: (3, 3), 2: (2, 4), 3: (3, 4), 4: (2, 4), 5: (3, 5)},
    21: {1: (9, 9), 2: (4, 6), 3: (5, 8), 4: (6, 9), 5: (5, 10)},
}


def make(deck: Deck, level: int, chance: Chance) -> tuple[Notes, Trio]:
    # At level 1 every card must be seen, so a third player would only make it longer.
    players = _PLAYERS[:2] if level == 1 else _PLAYERS
    table = Notes(deck, players, hand_sizes(deck, len(players)), ME)
    while True:
        case = _Case(table, deal(deck, players, table.sizes, chance), chance)
        turns = case.every_card_shown() if level == 1 else case.graded(level)
        if turns:
            return case.notes(turns), case.solution


class _Case:
    def __init__(self, table: Notes, dealt: Deal, chance: Chance) -> None:
        self.table = table
        self.dealt = dealt
        self.chance = chance
        self.solution = cast(Trio, dealt[ENVELOPE])
        self._clues = cache(lambda entry: list(clues_in(Line(0, entry), table)))

    def notes(self, turns: Sequence[Entry]) -> Notes:
        entries = [Hand(self.dealt[ME]), *turns]
        return replace(self.table, lines=tuple(Line(*pair) for pair in enumerate(entries, 1)))

    def every_card_shown(self) -> list[Entry]:
        deck, (_, rival) = self.table.deck, self.table.players
        turns: list[Entry] = []
        asked: list[Trio] = []
        for card in self.chance.shuffled(self.dealt[rival]):
            asked.append(self.chance.pick([t for t in deck.trios if card in t and t not in asked]))
            turns.append(Suggestion(ME, asked[-1], rival, card))
        return turns

    def graded(self, level: int) -> list[Entry] | None:
        """Turns that need just this level and have none to spare, if this deal yields any."""
        enough: _Enough = (
            self._one_envelope if level == TOP else lambda turns: self._solved(turns, level)
        )
        turns = self._played(level)
        if not enough(turns):
            return None
        turns = _thinned(turns, self.chance.shuffled(turns), enough)
        fewest, most = TURNS[len(self.table.deck.cards)][level]
        good = (
            fewest <= len(turns) <= most
            and not self._solved(turns, level - 1)
            and not any(self._one_envelope(_without(turns, [turn])) for turn in turns)
            and self._solved(turns, level)
            and not self._one_envelope(turns, hand=False)
        )
        return turns if good else None

    def _played(self, level: int) -> list[Entry]:
        deck, players, chance = self.table.deck, self.table.players, self.chance
        first = chance.below(len(players))
        trios: list[Trio] = []
        while len(trios) < min(_MOST_TURNS, len(deck.cards) * 2):
            if (trio := chance.pick(deck.trios)) not in trios:
                trios.append(trio)
        turns: list[Entry] = [
            self._answered(players[turn % len(players)], trio)
            for turn, trio in enumerate(trios, first)
        ]
        if level == TOP and chance.below(6) == 0:
            # A near miss, and last, for its player asks no more.
            accuser = chance.pick(players[1:])
            wrong = chance.pick(
                [card for player in players if player != accuser for card in self.dealt[player]]
            )
            trio = cast(
                Trio,
                tuple(
                    wrong if deck.kind(card) == deck.kind(wrong) else card for card in self.solution
                ),
            )
            turns.append(Accusation(accuser, trio, False))
        return turns

    def _answered(self, asker: str, trio: Trio) -> Suggestion:
        for player in clockwise_from(self.table.players, asker):
            if held := [card for card in trio if card in self.dealt[player]]:
                shown = self.chance.pick(held)
                return Suggestion(asker, trio, player, shown if ME in (asker, player) else None)
        return Suggestion(asker, trio, None)

    def _solved(self, turns: Sequence[Entry], level: int) -> bool:
        ladder = Ladder(self.notes(turns))
        goal = ladder.pack(Fact(card, ENVELOPE, True) for card in self.solution)
        known = ladder.close(level=level)
        if goal & ~known and level == TOP:  # one well-chosen supposition must be enough
            return any(not goal & ~ladder.spread(known | fact) for fact in refutable(ladder, known))
        return not goal & ~known

    def _one_envelope(self, turns: Sequence[Entry], hand: bool = True) -> bool:
        entries = [
            *turns,
            Accusation(ME, self.solution, False),
            *([Hand(self.dealt[ME])] if hand else []),
        ]
        clues = [clue for entry in entries for clue in self._clues(entry)]
        return not fits_clues(self.table, clues)


def _thinned(turns: list[Entry], order: Sequence[Entry], enough: _Enough) -> list[Entry]:
    """Drop, in this order, each turn that the rest can do without. Four at once is quicker."""
    for start in range(0, len(order), 4):
        few = order[start : start + 4]
        if enough(fewer := _without(turns, few)):
            turns = fewer
            continue
        for turn in few:
            if enough(fewer := _without(turns, [turn])):
                turns = fewer
    return turns


def _without(turns: Sequence[Entry], dropped: Sequence[Entry]) -> list[Entry]:
    return [turn for turn in turns if all(turn is not other for other in dropped)]
