"""How many turns it takes to get somewhere, with the dice and the secret passages."""

from collections.abc import Collection, Mapping
from functools import lru_cache

import numpy as np

from cluedose.engine.rules.actions import Action, Move, Passage, Roll
from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.view import View

Rolls = tuple[int, ...]  # as `Rules.rolls`: equally likely totals, which may repeat


def stops_from(
    board: Board, place: Place, rolls: Rolls, taken: Collection[Place]
) -> list[tuple[Place, ...]]:
    """Return where each of the rolls can end, when pawns stand on the `taken` squares."""
    stops = {pips: tuple(board.routes(place, pips, taken)) for pips in set(rolls)}
    return [stops[pips] for pips in rolls]


def best_steps(view: View, goals: Collection[str]) -> list[Action]:
    """The moves, or the roll or the passage, that reach one of these rooms soonest on average."""
    rolls = view.rules.rolls
    turns = turns_to(view.board, frozenset(goals), rolls)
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
                stops = stops_from(view.board, view.place, rolls, view.taken)
                costs[action] = sum(min(turns[to] for to in each) for each in stops) / len(rolls)
    least = min(costs.values())
    best = [action for action, cost in costs.items() if cost < least + 1e-4]
    # A room on the way gives a suggestion for free.
    rooms = [step for step in best if not isinstance(step, Move) or isinstance(step.to, str)]
    return rooms or best


@lru_cache(maxsize=2048)
def turns_to(board: Board, goals: frozenset[str], rolls: Rolls) -> Mapping[Place, float]:
    """The expected turns from each place to the nearest of these rooms: 0 in the rooms themselves.

    Each place is worth one turn more than the best stop that a roll or the passage offers.
    Repeating that sum until nothing changes gives the answer for all places at once.
    """
    places = list(board.neighbours)
    stops, firsts = _stops(board, rolls)
    arrived = np.array([place in goals for place in places])
    exits = [places.index(room) for room in board.passages]
    entrances = [places.index(room) for room in board.passages.values()]
    turns = np.zeros(len(places))
    while goals:
        after = np.minimum.reduceat(turns[stops], firsts).reshape(-1, len(rolls)).mean(axis=1)
        after[exits] = np.minimum(after[exits], turns[entrances])
        before, turns = turns, np.where(arrived, 0, 1 + after)
        if (turns - before).max() < 1e-7:
            break
    return dict(zip(places, turns.round(5).tolist(), strict=True))


@lru_cache(maxsize=8)
def stops_by_roll(board: Board, rolls: Rolls) -> Mapping[Place, tuple[tuple[Place, ...], ...]]:
    """Return where each of the rolls can end, from each place. A pawn that is shut in stays."""
    starts = frozenset(board.starts.values())  # a pawn without a player may stand there all game
    stops = {}
    for place in board.neighbours:
        stops[place] = tuple(ends or (place,) for ends in stops_from(board, place, rolls, starts))
    return stops


@lru_cache(maxsize=8)
def _stops(board: Board, rolls: Rolls) -> tuple[np.ndarray, np.ndarray]:
    """`stops_by_roll` as one long row of place numbers, and where each roll's stops begin in it."""
    number = {place: index for index, place in enumerate(board.neighbours)}
    stops: list[int] = []
    firsts = []
    for from_one_place in stops_by_roll(board, rolls).values():
        for ends in from_one_place:
            firsts.append(len(stops))
            stops += (number[end] for end in ends)
    return np.array(stops), np.array(firsts)
