"""Count deals by giving out the open cards one at a time.

However the first cards were given out, all that matters for the rest is how much room each hand
has left and which needs are still unmet. That is a *state*. Ways that lead to the same state are
added up and carried on as one, so millions of deals are counted in a few hundred steps.

Say that Mrs Blue, the rope and the hall are in the envelope, and that Ada and Bo have two each of
the other four cards. A state is then the room left in their two hands. It starts as (2, 2), and
after two cards it is (0, 2), (2, 0) or, in two ways, (1, 1):

>>> from cluedose import deduce
>>> from cluedose.engine.deduction.counting.position import settled
>>> notes = '''suspects: blue, red, green
... weapons: rope, wrench
... rooms: hall, study
... players: Ada 2, Bo 2
... envelope has blue, rope, hall'''
>>> counter = CardByCard(settled(deduce(notes).notes))
>>> [sorted(layer.values()) for layer in counter.reaching]
[[1], [1, 1], [1, 1, 2], [3, 3], [6]]
>>> counter.deals
6
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cluedose.engine.deduction.counting.position import Position, each, place
from cluedose.engine.deduction.work import WorkLimit

Layer = dict[int, int]  # state -> a number of ways

FEW_STEPS = 20_000  # a count this small lists its envelopes sooner than it looks for shortcuts


class TooManyStates(Exception):
    """Counting this way would take more steps than it was given."""


class Placement(NamedTuple):
    """Giving one card to one holder, and what that does to a state.

    A state is one whole number: a small counter for the room in each quota, and above those a
    bit for each unmet need.
    """

    holder: int
    room: int  # the counter that the card is taken from
    one: int  # the lowest bit of that counter
    keep: int  # every bit but those of the needs that the card meets
    all_room: int  # all of the holder's counters
    all_needs: int  # all of the holder's needs


class CardStep(NamedTuple):
    """One card to give out. A state is hopeless after it if `(state + spare) & overdue`.

    `overdue` has the bit of each need that no later card can meet, and the top bit of each
    counter. Adding `spare` reaches that bit if there is more room than later cards can fill.
    """

    card: int
    placements: list[Placement]
    spare: int
    overdue: int


class CardByCard:
    def __init__(
        self,
        position: Position,
        most_steps: float = inf,
        work: WorkLimit | None = None,
        first: int = 0,
    ) -> None:
        """The cards in `first` are given out as early as the needs allow."""
        self.position = position
        self.start, self.steps = _plan(position, first)
        self.steps_to_count = 0
        self.reaching = self._forwards(most_steps, work or WorkLimit.unlimited())
        self.deals = self.reaching[-1].get(0, 0)  # in state 0 all hands are full, all needs met
        self.steps_for_cells = self.steps_to_count  # the same steps, backwards

    def _forwards(self, steps_left: float, work: WorkLimit) -> list[Layer]:
        """In how many ways each state can be reached, before each card and after the last."""
        layers = [{self.start: 1}]
        for done, (_, placements, spare, overdue) in enumerate(self.steps):
            steps = len(layers[-1]) * len(placements)
            # Layers swell and then shrink, so this one foretells about half of those to come.
            if steps * (len(self.steps) - done + 1) // 2 > steps_left:
                raise TooManyStates
            steps_left -= steps
            work.spend(steps)
            self.steps_to_count += steps
            layer: Layer = {}
            for _, room, one, keep, all_room, all_needs in placements:
                for state, ways in layers[-1].items():
                    if state & room:
                        after = (state - one) & keep
                        if (after + spare) & overdue:
                            continue
                        if after & all_room or not after & all_needs:
                            layer[after] = layer.get(after, 0) + ways
            layers.append(layer)
        return layers

    @cached_property
    def _backwards(self) -> tuple[list[Layer], dict[tuple[int, int], int]]:
        """In how many ways each state can be finished, and from that the count of every cell.

        The deals with a placement are the ways to reach it times the ways to finish after it.
        """
        layers, cells = [{0: 1}], {}
        for step, reaching in zip(self.steps[::-1], self.reaching[-2::-1], strict=True):
            finishing = layers[-1]
            layer: Layer = {}
            for holder, room, one, keep, _, _ in step.placements:
                deals = 0
                for state, ways in reaching.items():
                    if state & room and (onwards := finishing.get((state - one) & keep)):
                        layer[state] = layer.get(state, 0) + onwards
                        deals += ways * onwards
                cells[step.card, holder] = deals
            layers.append(layer)
        return layers[::-1], cells

    def cells(self) -> dict[tuple[int, int], int]:
        return self._backwards[1]

    def envelopes(self, work: WorkLimit) -> dict[int, int]:
        """The deals with each choice of open cards for the envelope.

        Cards that no clue tells apart can swap places, so it is enough to count with one of them.
        """
        if self.steps_to_count <= FEW_STEPS:
            return self._each_envelope(work)
        position, envelope = self.position, self.position.envelope
        alike = _alike(position)
        chosen = sum(alike)
        fewer = position.supposing(envelope, 0, lacks=position.open & ~chosen)
        assert fewer is not None
        forced = fewer.has[envelope] & chosen
        counter = CardByCard(fewer, work=work, first=chosen)
        work.spend(counter.steps_for_cells)
        return {
            sum(cards): deals
            for rest, deals in counter._each_envelope(work).items()
            for cards in product(*(alike[card] for card in each(forced | rest)))
        }

    def _each_envelope(self, work: WorkLimit) -> dict[int, int]:
        """Count forwards again, with a separate tally for each envelope.

        The tallies lie side by side in one long number, so one addition serves them all, and
        putting a card in the envelope slides them along to the envelopes with that card.
        """
        envelope, finishing = self.position.envelope, self._backwards[0]
        dealt = [step.card for step in self.steps]
        room = (quota.cards for quota in self.position.room() if quota.holder == envelope)
        kinds = [[card for card in dealt if card & cards] for cards in room]
        width = stride = self.deals.bit_length() // 8 + 1  # bytes in a tally
        slide: dict[int, int] = {}
        for cards in reversed(kinds):
            slide |= {card: 8 * stride * rank for rank, card in enumerate(cards)}
            stride *= len(cards)
        last = max((dealt.index(card) + 1 for card in slide), default=0)
        additions = sum(len(finishing[at]) * len(self.steps[at].placements) for at in range(last))
        work.spend(additions * (1 + stride // 1000))

        layer = {self.start: 1}
        for step, states in zip(self.steps[:last], finishing[1:], strict=False):
            before, layer = layer, dict.fromkeys(states, 0)
            for holder, room_for, one, keep, _, _ in step.placements:
                shift = slide[step.card] if holder == envelope else 0
                for state, tallies in before.items():
                    if state & room_for and (after := (state - one) & keep) in layer:
                        layer[after] += tallies << shift if shift else tallies
        total = sum(tallies * finishing[last][state] for state, tallies in layer.items())
        packed = total.to_bytes(stride, "little")
        return {
            sum(cards): int.from_bytes(packed[rank * width : (rank + 1) * width], "little")
            for rank, cards in enumerate(product(*kinds))
        }

    def fill(self, deals: NDArray[np.int8], ranks: Sequence[int]) -> None:
        """Write the holders of the open cards in the deals with these numbers, a row for each."""
        rank = np.array(ranks, dtype=np.int64 if self.deals < 2**63 else object)
        state = np.zeros(len(ranks), dtype=np.intp)
        for step, (leads_to, below) in zip(self.steps, self._signposts, strict=True):
            chosen = (below[state, 1:] <= rank[:, None]).sum(axis=1)
            holders = np.array([placement.holder for placement in step.placements])
            deals[:, place(step.card)] = holders[chosen]
            rank = rank - below[state, chosen]
            state = leads_to[state, chosen]

    @cached_property
    def _signposts(self) -> list[tuple[NDArray[np.intp], NDArray[np.int64]]]:
        """For each card, state and placement: the next state, and the deals with earlier ones."""
        layers, posts = self._backwards[0], []
        whole = np.int64 if self.deals < 2**63 else object
        for step, before, after in zip(self.steps, layers, layers[1:], strict=False):
            row = {state: number for number, state in enumerate(after)}
            leads_to = np.array(
                [
                    [row.get((state - one) & keep, -1) if state & room else -1 for state in before]
                    for _, room, one, keep, _, _ in step.placements
                ]
            ).T
            ways = np.array([*after.values(), 0], dtype=whole)[leads_to]
            posts.append((leads_to, ways.cumsum(axis=1) - ways))
        return posts


def _alike(position: Position) -> dict[int, list[int]]:
    """The envelope's candidates, grouped by the quotas and needs that they are in."""
    sets = [quota.cards for quota in position.room()] + [cards for _, cards in position.needs]
    groups: dict[tuple[bool, ...], list[int]] = {}
    for card in each(position.open & position.may[position.envelope]):
        groups.setdefault(tuple(bool(card & cards) for cards in sets), []).append(card)
    return {group[0]: group for group in groups.values()}


def _plan(position: Position, first: int) -> tuple[int, list[CardStep]]:
    """The first state, and a step for each open card."""
    quotas = position.room()
    width = position.open.bit_count().bit_length() + 1
    top = 1 << width - 1
    ones = [1 << width * number for number in range(len(quotas))]
    first_need = 1 << width * len(quotas)
    needs = [(first_need << number, *need) for number, need in enumerate(position.needs)]
    all_room, all_needs = [0] * len(position.has), [0] * len(position.has)
    start = spare = overdue = 0
    for one, (holder, cards, size) in zip(ones, quotas, strict=True):
        all_room[holder] |= (top - 1) * one
        start += size * one
        spare += (top - 1 - cards.bit_count()) * one
        overdue |= top * one
    for bit, holder, _ in needs:
        all_needs[holder] |= bit
        start |= bit

    steps, later = [], position.open
    for card in _order(position, first):
        later ^= card
        met = [0] * len(position.has)
        for bit, holder, cards in needs:
            if cards & card:
                met[holder] |= bit
                overdue |= 0 if cards & later else bit
        placements = []
        for one, (holder, cards, _) in zip(ones, quotas, strict=True):
            if cards & card:
                spare += one
                room, keep = (top - 1) * one, ~met[holder]
                placements.append(
                    Placement(holder, room, one, keep, all_room[holder], all_needs[holder])
                )
        steps.append(CardStep(card, placements, spare, overdue))
    return start, steps


def _order(position: Position, first: int) -> list[int]:
    """A need doubles the states from its first card to its last, so keep its cards together."""
    order: list[int] = []
    left = position.open
    needs = [cards for _, cards in position.needs]
    while needs:
        nearest = min(needs, key=int.bit_count)
        order += each(nearest)
        left &= ~nearest
        needs = [cards & left for cards in needs if cards & left]
    return [*order, *each(left & first), *each(left & ~first)]
