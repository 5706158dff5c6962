"""Short cases, each built from a true deal so that one skill is likely to be needed.

A recipe adds turns to the case and returns the box to ask about. It may miss its aim, since the
turns can tell more than it meant, so `drills.py` checks each case before it is used.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar, cast

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    Hand,
    Line,
    Notes,
    Suggestion,
    clockwise_from,
)
from cluedose.engine.rules.cards import ENVELOPE, Deck, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.dealing import deal, hand_sizes

ME = "Ada"
PLAYERS = (ME, "Bo", "Cy", "Eva", "Max", "Ola")
_ABOUT_A_WHOLE_HAND = ("full_hand", "separate")
_MOST_TRIES = 60  # at finding one turn
T = TypeVar("T")


class DeadEnd(Exception):
    """This deal has no turn or card of the kind that the recipe needs."""


class ShortCase:
    def __init__(self, skill: str, deck: Deck, chance: Chance) -> None:
        count = 3
        if skill in _ABOUT_A_WHOLE_HAND and len(deck.cards) > 12:
            count = len(PLAYERS)  # Small hands keep the case short.
        players = PLAYERS[:count]
        self.table = Notes(deck, players, hand_sizes(deck, count), ME)
        self.deck, self.chance, self.rivals = deck, chance, players[1:]
        self.hands = deal(deck, players, self.table.sizes, chance)
        self.holder_of = {card: holder for holder, hand in self.hands.items() for card in hand}
        self.turns: list[Entry] = []

    def notes(self) -> Notes:
        entries = [Hand(self.hands[ME]), *self.turns]
        return replace(self.table, lines=tuple(Line(*pair) for pair in enumerate(entries, 1)))

    def pick(self, options: Iterable[T]) -> T:
        if not (listed := list(options)):
            raise DeadEnd
        return self.chance.pick(listed)

    def not_mine(self, cards: Iterable[str]) -> list[str]:
        return [card for card in cards if self.holder_of[card] != ME]

    def of_its_kind(self, card: str) -> list[str]:
        """Return the other cards of the same kind, except for my own."""
        return self.not_mine(c for c in self.deck.kinds[self.deck.kind(card)] if c != card)

    def add_turn(
        self, fits: Callable[[Suggestion], object], named: Iterable[str] = (), asker: str = ""
    ) -> Suggestion:
        """Add a turn that `fits`. It asks about some of the `named` cards, in each kind it can."""
        named = list(named)
        piles = [[c for c in kind if c in named] or kind for kind in self.deck.kinds.values()]
        for _ in range(_MOST_TRIES):
            cards = cast(Trio, tuple(self.chance.pick(pile) for pile in piles))
            turn = self._answered(asker or self.chance.pick(self.table.players), cards)
            if turn not in self.turns and fits(turn):
                self.turns.append(turn)
                return turn
        raise DeadEnd

    def add_aside(self) -> None:
        """Add a turn that has nothing to do with the question, somewhere among the others."""
        self.add_turn(lambda turn: True)
        self.turns.insert(self.chance.below(len(self.turns)), self.turns.pop())

    def passers(self, turn: Suggestion) -> list[str]:
        return [player for player in self.table.passers(turn) if player != ME]

    def see(self, card: str) -> None:
        self.add_turn(lambda turn: turn.shown == card, [card], ME)

    def rule_out(self, player: str, card: str) -> None:
        """Let the player pass on the card, unless that is already known or I hold it."""
        asked = (turn for turn in self.turns if isinstance(turn, Suggestion) and card in turn.cards)
        if self.holder_of[card] != ME and not any(player in self.passers(t) for t in asked):
            self.add_turn(lambda turn: player in self.passers(turn), [card])

    def find_in_envelope(self, card: str) -> None:
        for rival in self.rivals:
            self.rule_out(rival, card)

    def show_unseen(self, player: str, named: Iterable[str]) -> Suggestion:
        return self.add_turn(lambda turn: turn.shower == player and not turn.shown, named)

    def _answered(self, asker: str, cards: Trio) -> Suggestion:
        for player in clockwise_from(self.table.players, asker):
            if held := [card for card in cards if self.holder_of[card] == player]:
                shown = self.chance.pick(held) if ME in (asker, player) else None
                return Suggestion(asker, cards, player, shown)
        return Suggestion(asker, cards, None)


def _in_envelope(card: str) -> Fact:
    return Fact(card, ENVELOPE, True)


def _shown(case: ShortCase) -> Fact:
    rival = case.pick(case.rivals)
    case.see(card := case.pick(case.hands[rival]))
    return Fact(card, rival, True)


def _one_place(case: ShortCase) -> Fact:
    card, rival, _ = _shown(case)
    return Fact(card, case.pick(h for h in (*case.rivals, ENVELOPE) if h != rival), True)


def _last_of_kind(case: ShortCase) -> Fact:
    card = min(case.chance.shuffled(case.hands[ENVELOPE]), key=lambda c: len(case.of_its_kind(c)))
    for other in case.of_its_kind(card):
        case.see(other)
    return _in_envelope(card)


def _passed(case: ShortCase) -> Fact:
    turn = case.add_turn(case.passers)
    return Fact(case.pick(case.not_mine(turn.cards)), case.pick(case.passers(turn)), True)


def _nobody_has(case: ShortCase) -> Fact:
    case.find_in_envelope(card := case.pick(case.hands[ENVELOPE]))
    return _in_envelope(card)


def _one_of_each(case: ShortCase) -> Fact:
    return _in_envelope(case.pick(case.of_its_kind(_nobody_has(case).card)))


def _one_of_three(case: ShortCase) -> Fact:
    rival = case.pick(case.rivals)
    card = case.pick(case.hands[rival])
    others = [c for c in case.deck.cards if case.holder_of[c] != rival]
    turn = case.show_unseen(rival, [card, *(c for c in others if c not in case.of_its_kind(card))])
    for other in turn.cards:
        if other != card:
            case.rule_out(rival, other)
    return Fact(card, rival, True)


def _one_place_left(case: ShortCase) -> Fact:
    card = _one_of_each(case).card
    for rival in case.rivals:
        if rival != case.holder_of[card]:
            case.rule_out(rival, card)
    return Fact(card, case.holder_of[card], True)


def _full_hand(case: ShortCase) -> Fact:
    rival = case.rivals[0]
    for card in case.hands[rival]:
        case.see(card)
    others = (card for card in case.not_mine(case.deck.cards) if case.holder_of[card] != rival)
    return Fact(case.pick(others), rival, True)


def _just_enough(case: ShortCase) -> Fact:
    rival = case.pick(case.rivals)
    left = [card for card in case.not_mine(case.deck.cards) if case.holder_of[card] != rival]
    while left:
        turn = case.add_turn(lambda turn: rival in case.passers(turn), left)
        left = [card for card in left if card not in turn.cards]
    return Fact(case.pick(case.hands[rival]), rival, True)


def _separate(case: ShortCase) -> Fact:
    rival = case.rivals[-1]
    left = [card for card in case.deck.cards if case.holder_of[card] != rival]
    for card in case.hands[rival]:
        fillers = (c for c in left if case.deck.kind(c) != case.deck.kind(card))
        turn = case.show_unseen(rival, [card, *fillers])
        left = [c for c in left if c not in turn.cards or case.holder_of[c] == ME]
    return Fact(case.pick(case.not_mine(left)), rival, True)


def _wrong_accusation(case: ShortCase) -> Fact:
    *found, missed = case.chance.shuffled(case.hands[ENVELOPE])
    for card in found:
        case.find_in_envelope(card)
    wrong = case.pick(case.of_its_kind(missed))
    cards = cast(Trio, tuple(wrong if card == missed else card for card in case.hands[ENVELOPE]))
    accuser = case.pick(rival for rival in case.rivals if rival != case.holder_of[wrong])
    case.turns.append(Accusation(accuser, cards, False))
    return _in_envelope(wrong)


def _suppose(case: ShortCase) -> Fact:
    """Two players must each have one of the same two cards, so neither is in the envelope."""
    first, second = (case.pick(case.hands[rival]) for rival in case.rivals)
    kinds = {case.deck.kind(first), case.deck.kind(second)}
    if len(kinds) == 1:
        raise DeadEnd
    third = next(card for card in case.hands[ENVELOPE] if case.deck.kind(card) not in kinds)
    for rival in case.rivals:
        case.show_unseen(rival, [first, second, third])
    case.find_in_envelope(third)
    return _in_envelope(case.pick([first, second]))


def _clears_all(case: ShortCase) -> Fact:
    turn = case.add_turn(lambda turn: turn.shower, asker=ME)
    return _in_envelope(case.pick(c for c in case.not_mine(turn.cards) if c != turn.shown))


def _nobody_showed(case: ShortCase) -> Fact:
    asker = case.pick(case.rivals)
    named = (*case.hands[asker], *case.hands[ENVELOPE])
    return _in_envelope(case.pick(case.add_turn(lambda t: not t.shower, named, asker).cards))


def _empty_pass(case: ShortCase) -> Fact:
    if case.chance.below(3) == 0:
        return _nobody_has(case)
    turn = case.add_turn(lambda turn: turn.shower and case.passers(turn))
    card = case.pick(card for card in case.not_mine(turn.cards) if card != turn.shown)
    return Fact(card, case.pick(case.passers(turn)), True)


def _never_asked(case: ShortCase) -> Fact:
    def not_asked(turn: Suggestion) -> list[str]:
        asked = (turn.asker, turn.shower, *case.passers(turn))
        return [rival for rival in case.rivals if rival not in asked]

    turn = case.add_turn(not_asked)
    card = case.pick(card for card in case.not_mine(turn.cards) if card != turn.shown)
    return Fact(card, case.pick(not_asked(turn)), True)


def _no_bluff(case: ShortCase) -> Fact:
    turn = case.add_turn(lambda turn: True, asker=case.pick(case.rivals))
    return Fact(case.pick(case.not_mine(turn.cards)), turn.asker, True)


def _guess_is_proof(case: ShortCase) -> Fact:
    """All but two cards of a kind are seen, so either of the two makes a tempting guess."""
    _last_of_kind(case)
    last = case.turns.pop(case.pick(range(len(case.turns))))
    assert isinstance(last, Suggestion) and last.shown
    card = case.pick([last.shown, *set(case.of_its_kind(last.shown)) & set(case.hands[ENVELOPE])])
    case.add_turn(lambda turn: turn.shower, [card], ME)
    return _in_envelope(card)


def _equally_likely(case: ShortCase) -> Fact:
    turn = case.add_turn(lambda turn: turn.shower and not turn.shown)
    return _in_envelope(case.pick(case.not_mine(turn.cards)))


def _count_is_chance(case: ShortCase) -> Fact:
    """The first turn is there for the look-alike, in which it tells what the habit would."""
    last = case.add_turn(lambda turn: turn.shower, asker=ME)
    card = case.pick(card for card in case.not_mine(last.cards) if card != last.shown)
    case.add_turn(lambda turn: True, [card])
    case.turns.reverse()
    return _in_envelope(card)


RECIPES: dict[str, Callable[[ShortCase], Fact]] = {
    "shown": _shown,
    "one_place": _one_place,
    "last_of_kind": _last_of_kind,
    "passed": _passed,
    "nobody_has": _nobody_has,
    "one_of_each": _one_of_each,
    "one_of_three": _one_of_three,
    "one_place_left": _one_place_left,
    "full_hand": _full_hand,
    "just_enough": _just_enough,
    "separate": _separate,
    "wrong_accusation": _wrong_accusation,
    "suppose": _suppose,
    "clears_all": _clears_all,
    "nobody_showed": _nobody_showed,
    "empty_pass": _empty_pass,
    "never_asked": _never_asked,
    "no_bluff": _no_bluff,
    "guess_is_proof": _guess_is_proof,
    "equally_likely": _equally_likely,
    "count_is_chance": _count_is_chance,
}
