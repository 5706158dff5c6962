"""What each question is expected to tell the master, by trying it on a few hundred deals.

They are too few to tell all the envelopes apart, as the coach does. So it counts the bits about the
suspect, the weapon and the room, each by itself.
"""

from itertools import permutations
from math import prod

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.rules.view import View

_TASTES = np.array(list(permutations(range(3))), np.uint8)  # orders in which to show three cards


def bits_about_each_kind(view: View, deals: NDArray[np.int8]) -> list[NDArray[np.float64]]:
    """For each kind, a table of the questions: by room, suspect and weapon."""
    deck, players = view.deck, len(view.players)
    sizes = [len(deck.suspects), len(deck.weapons), len(deck.rooms)]
    kind = np.repeat(np.arange(3), sizes)
    # The card shown is the lowest by its holder's place in the round, and then by their taste.
    place = (deals.T - view.players.index(str(view.player)) - 1) % players
    nobody = (players <= deals.T) | (place == players - 1)
    taste = _TASTES[np.arange(len(deals)) % len(_TASTES)].T[kind]
    urge = np.where(nobody, 9 * (players - 1), 9 * place + 3 * taste + kind[:, None])
    suspects, weapons, rooms = np.split(urge.astype(np.uint8), np.cumsum(sizes)[:-1])
    first = np.minimum(rooms[:, None, None], np.minimum(suspects[:, None], weapons))
    questions, answers = prod(sizes), 3 * players - 2
    heard = (first // 9 * 3 + first % 3).reshape(questions, -1)
    heard = heard + answers * np.arange(questions)[:, None]

    bits = []
    for cards in np.split(deals == players, np.cumsum(sizes)[:-1], axis=1):  # in the envelope
        shape = questions, answers, cards.shape[1]
        pairs = heard * cards.shape[1] + cards.argmax(axis=1)
        together = np.bincount(pairs.ravel(), minlength=prod(shape)).reshape(shape)
        before = _logs(np.array(len(deals))) - _logs(cards.sum(axis=0)).sum()
        after = _logs(together.sum(axis=2)).sum(axis=1) - _logs(together).sum(axis=(1, 2))
        bits.append((before - after).reshape(first.shape[:3]) / len(deals))
    return bits


def _logs(counts: NDArray[np.intp]) -> NDArray[np.float64]:
    """Each count times its logarithm."""
    numbers = np.arange(counts.max() + 1)
    return np.asarray((numbers * np.log2(numbers.clip(1)))[counts])
