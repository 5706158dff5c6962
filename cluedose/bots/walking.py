"""How many turns it takes to get somewhere, with one die and the secret passages."""

from collections.abc import Collection, Mapping
from functools import lru_cache

import numpy as np

from cluedose.engine.rules.actions import Action, Move, Passage, Roll
from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.view import View

DIE = range(1, 7)


def best_steps(view: View, goals: Collection[str]) -> list[Action]:
    """The moves, or the roll or the passage, that reach one of these rooms soonest on average."""
    turns = turns_to(view.board, frozenset(goals))
    if view.phase == "start" and not view.options("passage"):
        return [Roll()]
    costs: dict[Action, float] = {}
    for action in view.legal_actions:
        match action:
            case Move(to):
                costs[action] = turns[to]
            case Passage():
                costs[action] = turns[view.board.passages[str(view.place)]]
            case Roll():
                stops = (view.board.routes(view.place, pips, view.taken) for pips in DIE)
                costs[action] = sum(min(turns[to] for to in each) for each in stops) / len(DIE)
    least = min(costs.values())
    best = [action for action, cost in costs.items() if cost < least + 1e-4]
    # A room on the way gives a suggestion for free.
    rooms = [step for step in best if not isinstance(step, Move) or isinstance(step.to, str)]
    return rooms or best


@lru_cache(maxsize=2048)
def turns_to(board: Board, goals: frozenset[str]) -> Mapping[Place, float]:
    """The expected turns from each place to the nearest of these rooms: 0 in the rooms themselves.

    Each place is worth one turn more than the best stop that a roll or the passage offers.
    Repeating that sum until nothing changes gives the answer for all places at once.
    """
    places = list(board.neighbours)
    stops, firsts = _stops(board)
    arrived = np.array([place in goals for place in places])
    exits = [places.index(room) for room in board.passages]
    entrances = [places.index(room) for room in board.passages.values()]
    turns = np.zeros(len(places))
    while goals:
        after = np.minimum.reduceat(turns[stops], firsts).reshape(-1, len(DIE)).mean(axis=1)
        after[exits] = np.minimum(after[exits], turns[entrances])
        before, turns = turns, np.where(arrived, 0, 1 + after)
        if (turns - before).max() < 1e-7:
            break
    return dict(zip(places, turns.round(5).tolist(), strict=True))


@lru_cache(maxsize=8)
def stops_by_roll(board: Board) -> Mapping[Place, tuple[tuple[Place, ...], ...]]:
    """Where each roll, from 1 to 6, can end from each place."""
    starts = frozenset(board.starts.values())  # a pawn without a player may stand there all game
    return {
        place: tuple(tuple(board.routes(place, pips, starts)) or (place,) for pips in DIE)
        for place in board.neighbours
    }


@lru_cache(maxsize=8)
def _stops(board: Board) -> tuple[np.ndarray, np.ndarray]:
    """`stops_by_roll` as one long row of place numbers, and where each roll's stops begin in it."""
    number = {place: index for index, place in enumerate(board.neighbours)}
    stops: list[int] = []
    firsts = []
    for rolls in stops_by_roll(board).values():
        for ends in rolls:
            firsts.append(len(stops))
            stops += (number[end] for end in ends)
    return np.array(stops), np.array(firsts)
