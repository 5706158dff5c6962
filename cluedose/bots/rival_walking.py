"""How likely the rivals' walks are in each deal.

Most players head for a room that they have not crossed out. They may name any suspect and weapon
for free, but to mislead about a room costs them turns.
"""

from functools import lru_cache

import numpy as np

from cluedose.bots.rival_notepads import Notepads, Numbers, every_set, of_kind
from cluedose.bots.walking import Rolls, stops_by_roll, turns_to
from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.view import View

# Each way's chance before any move is seen, and how many of its moves ignore the notepad.
WAYS = ((0.7, 0.05), (0.2, 0.4), (0.1, 1.0))
CARE = 0.15  # a move that wastes so many turns is chosen e times more rarely


def walking_fit(view: View, pads: Notepads) -> Numbers:
    """For each deal, a number in proportion to the chance of all the rivals' moves."""
    rooms = view.deck.rooms
    prior, slips = np.array(WAYS).T[:, :, None]
    fits: dict[str, Numbers] = {}
    for turn, goals in zip(pads.turns, of_kind(pads.open, view, rooms), strict=True):
        if turn.walked or turn.question:
            ends = turn.walked[:1] + turn.walked[1:][-1:]
            move = _move_fit(view.board, rooms, view.rules.rolls, turn.summoned_to, turn.roll, ends)
            fits[turn.player] = fits.get(turn.player, 1) * (slips + (1 - slips) * move[goals])
    return np.asarray(np.prod([(prior * fit).sum(axis=0) for fit in fits.values()], axis=0))


@lru_cache(maxsize=2048)
def _move_fit(
    board: Board,
    rooms: tuple[str, ...],
    rolls: Rolls,
    summoned_to: str | None,
    roll: int | None,
    ends: tuple[Place, ...],
) -> Numbers:
    """For each set of open rooms: how many times likelier than usual it makes this move."""
    sets, turns = every_set(len(rooms)), _turns(board, rooms, rolls)
    chance = np.ones(len(sets), np.float32)
    if summoned_to:  # they ask there if the room is open, and else leave
        chance *= sets[:, rooms.index(summoned_to)] != bool(ends)
    if ends:
        start = ends[0] if roll else board.passages[str(ends[0])]
        if start in board.passages:
            stops = stops_by_roll(board, rolls)[start]
            rolling = np.mean([np.min([turns[to] for to in each], axis=0) for each in stops], 0)
            chance *= _chosen([rolling, turns[board.passages[str(start)]]], 0 if roll else 1)
        if roll:  # other pawns may have been in the way
            options = list(
                dict.fromkeys([ends[-1], *board.routes(start, roll, board.starts.values())])
            )
            chance *= _chosen([turns[to] for to in options], 0)
    return np.asarray(chance / max(chance[1:].mean(), 1e-9))


def _chosen(costs: list[Numbers], option: int) -> Numbers:
    liking = np.exp((np.min(costs, axis=0) - costs) / CARE)
    return np.asarray(liking[option] / liking.sum(axis=0))


@lru_cache(maxsize=8)
def _turns(board: Board, rooms: tuple[str, ...], rolls: Rolls) -> dict[Place, Numbers]:
    """From each place, the turns to the nearest room of each set."""
    sets = every_set(len(rooms)) > 0
    to_each = [turns_to(board, frozenset([room]), rolls) for room in rooms]
    return {
        place: np.where(sets, np.array([to[place] for to in to_each], np.float32), 99).min(axis=1)
        for place in to_each[0]
    }
