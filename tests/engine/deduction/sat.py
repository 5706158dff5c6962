"""Two judges that share no logic with the reasoner: a SAT solver and brute force.

Both read the entries of the notes for themselves.
"""

from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical153

from cluedose.engine.notes.entries import Accusation, FaceUp, Hand, Holding, OneOf, Suggestion

ENVELOPE = "envelope"
FACE_DOWN = "face down"
NOBODY = None  # holds the cards that lie face up


def who_passed(players, suggestion):
    seat = players.index(suggestion.asker)
    for step in range(1, len(players)):
        player = players[(seat + step) % len(players)]
        if player == suggestion.shower:
            return
        yield player


def hand_sizes(notes):
    sizes = dict(zip(notes.players, notes.sizes, strict=True))
    return sizes | {FACE_DOWN: notes.face_down} if notes.face_down else sizes


class Formula:
    """The notes as clauses. `var[card, holder]` is true when the holder has the card."""

    def __init__(self, notes, encoding=EncType.seqcounter):
        self.notes = notes
        cards = notes.deck.cards
        sizes = hand_sizes(notes)
        if face_up := len(cards) - 3 - sum(sizes.values()):
            sizes[NOBODY] = face_up
        holders = [*sizes, ENVELOPE]
        cells = [(card, holder) for card in cards for holder in holders]
        self.var = var = {cell: number for number, cell in enumerate(cells, 1)}
        self.top = len(var)
        self.clauses = []
        for card in cards:
            self._one_of([var[card, holder] for holder in holders])
        for kind in (notes.deck.suspects, notes.deck.weapons, notes.deck.rooms):
            self._one_of([var[card, ENVELOPE] for card in kind])
        for holder, size in sizes.items():
            hand = [var[card, holder] for card in cards]
            exactly = CardEnc.equals(hand, size, top_id=self.top, encoding=encoding)
            self.top = max(self.top, exactly.nv)
            self.clauses += exactly.clauses
        for line in notes.lines:
            self.clauses += self.clauses_of(line.entry)

    def _one_of(self, options):
        self.clauses += [options, *([-a, -b] for a, b in combinations(options, 2))]

    def clauses_of(self, entry):
        var = self.var
        match entry:
            case Hand(cards):
                return [[var[card, self.notes.me]] for card in cards]
            case FaceUp(cards):
                return [[var[card, NOBODY]] for card in cards]
            case Holding(holder, cards, has):
                return [[var[card, holder] if has else -var[card, holder]] for card in cards]
            case OneOf(holder, cards):
                return [[var[card, holder] for card in cards]]
            case Accusation(_, cards, True):
                return [[var[card, ENVELOPE]] for card in cards]
            case Accusation(_, cards, False):
                return [[-var[card, ENVELOPE] for card in cards]]
            case Suggestion(_, cards, shower, shown):
                passed = who_passed(self.notes.players, entry)
                clauses = [[-var[card, player]] for player in passed for card in cards]
                if shower is not None:
                    clauses.append([var[card, shower] for card in ([shown] if shown else cards)])
                return clauses


def satisfiable(notes, facts=()):
    """Whether some deal fits the notes and the facts, each a (card, holder, has)."""
    formula = Formula(notes)
    given = [formula.var[card, holder] * (1 if has else -1) for card, holder, has in facts]
    with Cadical153(bootstrap_with=formula.clauses) as solver:
        return solver.solve(given)


def follows(notes, facts, claim):
    """Whether the notes and the facts force the claim. Use `notes.only(lines)` to cite lines."""
    card, holder, has = claim
    return not satisfiable(notes, [*facts, (card, holder, not has)])


def verdicts(notes):
    """{(card, holder): "has", "lacks" or "open"}, or None if no deal fits.

    One solver answers every question, and each deal that it finds settles all the cells it can.
    """
    formula = Formula(notes)
    cells = len(formula.var)
    with Cadical153(bootstrap_with=formula.clauses) as solver:
        if not solver.solve():
            return None
        possible = set(solver.get_model()[:cells])
        for number in range(1, cells + 1):
            for literal in (number, -number):
                if literal not in possible:
                    if solver.solve([literal]):
                        possible.update(solver.get_model()[:cells])
                    else:
                        solver.add_clause([-literal])
    return {
        cell: "lacks" if number not in possible else "open" if -number in possible else "has"
        for cell, number in formula.var.items()
        if cell[1] is not NOBODY
    }


def deal_fits(notes, deal):
    """Whether a whole deal, {holder: cards}, is lawful and agrees with every line."""
    deck = notes.deck
    held = [card for holder in notes.holders for card in deal[holder]]
    return (
        len(set(held)) == len(held)
        and set(held) <= set(deck.cards)
        and all(len(deal[holder]) == size for holder, size in hand_sizes(notes).items())
        and sorted(map(deck.kind, deal[ENVELOPE])) == ["room", "suspect", "weapon"]
        and all(_agrees(notes, line.entry, deal) for line in notes.lines)
    )


def _agrees(notes, entry, deal):
    named = set(entry.cards)
    match entry:
        case Hand():
            return named == set(deal[notes.me])
        case FaceUp():
            return not any(named & set(hand) for hand in deal.values())
        case Holding(holder, cards, has):
            return all((card in deal[holder]) == has for card in cards)
        case OneOf(holder):
            return bool(named & set(deal[holder]))
        case Accusation(_, _, right):
            return (named == set(deal[ENVELOPE])) == right
        case Suggestion(_, _, shower, shown):
            if any(named & set(deal[player]) for player in who_passed(notes.players, entry)):
                return False
            return shower is None or bool(({shown} if shown else named) & set(deal[shower]))


def every_deal(notes):
    """All the deals that fit, by trying each one. For small decks."""

    def hands(pile, seats):
        if not seats:
            yield {}
            return
        (player, size), *others = seats
        for hand in combinations(pile, size):
            for rest in hands([card for card in pile if card not in hand], others):
                yield {player: hand, **rest}

    seats = list(hand_sizes(notes).items())
    for trio in notes.deck.trios:
        for dealt in hands([card for card in notes.deck.cards if card not in trio], seats):
            deal = {**dealt, ENVELOPE: trio}
            if all(_agrees(notes, line.entry, deal) for line in notes.lines):
                yield deal
