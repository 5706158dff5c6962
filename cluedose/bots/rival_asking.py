"""How likely the rivals' questions are in each deal, over several ways of asking.

To name a suspect or a weapon, a player follows one of a few rules. A way of asking is how often
they follow each. Nobody says which way is theirs, so all are weighed: a rival who is caught naming
their own card fits the honest ways badly from then on, and the bluffing ways well.
"""

import numpy as np

from cluedose.bots.rival_notepads import (
    Cards,
    HeardQuestion,
    Notepads,
    Numbers,
    WatchedTurn,
    every_set,
    of_kind,
)
from cluedose.engine.rules.view import View

# Each way's chance before any question is heard, and how often it follows each of `_rules`.
WAYS: dict[str, tuple[float, dict[str, float]]] = {
    "honest": (0.22, {"open": 1}),
    "closing in": (0.12, {"passed on": 0.9, "open": 0.1}),
    "stubborn": (0.08, {"open again": 0.9, "open": 0.1}),
    "curious": (0.03, {"new": 0.9, "open": 0.1}),
    "bluffs now and then": (0.12, {"own": 0.25, "open": 0.75}),
    "bluffs often": (0.10, {"own": 0.55, "open": 0.45}),
    "hides behind own cards": (0.04, {"own": 0.9, "open": 0.1}),
    "has a pet card": (0.08, {"own again": 0.9, "open": 0.1}),
    "returns to a pet card": (0.04, {"own again": 0.5, "open": 0.5}),
    "bluffs when sure": (0.04, {"own when sure": 0.9, "open": 0.1}),
    "names what it has seen": (0.03, {"seen": 0.5, "open": 0.5}),
    "repeats itself": (0.02, {"again": 0.8, "open": 0.2}),
    "copies": (0.03, {"copy": 0.7, "open": 0.3}),
    "careless": (0.05, {"any": 0.8, "open": 0.2}),
}
SLIP = 0.03  # how often anybody names just any card
ALIKE = 0.7  # the chance that a rival asks about one kind in the way that is usual at this table
LEANING = 8.0  # how much one more pass, or one more mention, sways those who mind it


def asking_fit(view: View, pads: Notepads) -> Numbers | float:
    """For each deal, a number in proportion to the chance of all the rivals' questions."""
    rows = [row for row, turn in enumerate(pads.turns) if turn.question]
    if not rows:
        return 1.0
    askers = np.array([pads.turns[row].player for row in rows])
    prior = np.array([chance for chance, _ in WAYS.values()], np.float32)
    table = prior[:, None].astype(float)
    for place, kind in enumerate((view.deck.suspects, view.deck.weapons)):
        rules = _rules(view, pads, rows, place, kind)
        mix = [[often.get(rule, 0) for rule in rules] for _, often in WAYS.values()]
        chances = np.stack(list(rules.values()), axis=1)  # question, rule, deal
        # Measured against naming any card, which keeps a long product near 1.
        fits = (1 - SLIP) * len(kind) * np.array(mix, np.float32) @ chances + SLIP
        for rival in dict.fromkeys(askers):
            fit = fits[askers == rival].prod(axis=0)  # way, deal
            table = table * (ALIKE * fit + (1 - ALIKE) * (prior @ fit))
    return np.asarray(table.sum(axis=0))


def _rules(
    view: View, pads: Notepads, rows: list[int], place: int, kind: tuple[str, ...]
) -> dict[str, Numbers]:
    """By each rule, the chance of the card that was named: a row for each question."""
    turns = [pads.turns[row] for row in rows]
    named = np.array([kind.index(pads.questions[turn.heard].cards[place]) for turn in turns])
    said = [_said_before(turn, pads.questions, place, kind) for turn in turns]
    passes, mentions, mine, my_last, last = np.array(said, np.float32).swapaxes(0, 1)

    sets = every_set(len(kind))
    offsets = len(sets) * np.arange(len(rows))[:, None]
    uncrossed = of_kind(pads.open[rows], view, kind)
    hand = of_kind(np.array([pads.hands[turn.player] for turn in turns]), view, kind)
    seen = len(sets) - 1 & ~uncrossed & ~hand
    # Whoever has no card of the sort that they would like falls back on an open one.
    open_, own, other = (
        np.where(cards, cards, uncrossed) + offsets for cards in (uncrossed, hand, seen)
    )

    def pick(cards: Cards, liking: Numbers) -> Numbers:
        """The chance of the named card, if one of these is picked in proportion to the liking."""
        weights = sets * liking[:, None]
        chances = weights[np.arange(len(rows)), :, named] / weights.sum(axis=2).clip(1e-9)
        return np.asarray(chances.take(cards))

    even, loyal = np.ones_like(last), 1000
    everything = np.broadcast_to(len(sets) - 1 + offsets, hand.shape)
    return {
        "open": pick(open_, even),
        "passed on": pick(open_, LEANING**passes),
        "open again": pick(open_, loyal**my_last),
        "new": pick(open_, LEANING**-mentions),
        "own": pick(own, even),
        "own again": pick(own, loyal**mine),
        "own when sure": pick(np.where(uncrossed & (uncrossed - 1), open_, own), even),
        "seen": pick(other, even),
        "again": pick(everything, loyal**my_last),
        "copy": pick(everything, loyal**last),
        "any": pick(everything, even),
    }


def _said_before(
    turn: WatchedTurn, questions: list[HeardQuestion], place: int, kind: tuple[str, ...]
) -> list[list[int]]:
    """For each card: how many others had passed on it, and if it had been named at all, by this
    player, in this player's last question, and in the last question of all."""
    before = questions[: turn.heard]
    named = [question.cards[place] for question in before]
    mine = [question.cards[place] for question in before if question.asker == turn.player]
    passed = {(q.cards[place], who) for q in before for who in q.passed if who != turn.player}
    passes = [card for card, _ in passed]
    return [
        [passes.count(card) for card in kind],
        *([int(c in cards) for c in kind] for cards in (named, mine, mine[-1:], named[-1:])),
    ]
