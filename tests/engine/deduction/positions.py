"""Seeded notes of made-up games on any deck, for tests and benchmarks."""

from dataclasses import replace

from cluedose.engine.notes.entries import (
    Accusation,
    FaceUp,
    Hand,
    Holding,
    Notes,
    Suggestion,
    clockwise_from,
)
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deck
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.dealing import deal, hand_sizes, left_over

NAMES = ("Ada", "Bo", "Cy", "Di", "Eli", "Fia")


def deck_of(suspects, weapons, rooms):
    kinds = {"s": suspects, "w": weapons, "r": rooms}
    return Deck(*(tuple(f"{kind}{n}" for n in range(count)) for kind, count in kinds.items()))


def random_game(
    seed, players=4, turns=12, deck=STANDARD, seated=True, few_passes=False, extras=False
):
    """True notes of a game of random suggestions, and the deal behind them.

    With `few_passes` the asker's neighbour can always answer, which is the hard kind to count.
    With `extras` there may be lopsided hands, face-up cards, accusations and loose facts.
    """
    chance = Chance("position", seed, players, len(deck.cards))
    names = NAMES[:players]
    sizes = list(hand_sizes(deck, players, equal_hands=extras and chance.below(3) == 0))
    if extras and chance.below(3) == 0 and sizes[0] > 1:
        sizes[0] -= 1
        sizes[-1] += 1
    dealt = deal(deck, names, sizes, chance)
    me = chance.pick(names) if seated else None
    entries = [Hand(dealt[me])] if me else []
    if face_up := left_over(deck, dealt):
        entries.append(FaceUp(face_up))
    for turn in range(turns):
        asker = names[turn % players]
        others = clockwise_from(names, asker)
        trio = chance.pick(deck.trios)
        while few_passes and dealt[others[0]] and not set(trio) & set(dealt[others[0]]):
            trio = chance.pick(deck.trios)
        if extras and chance.below(6) == 0:
            holder, card = chance.pick((*names, ENVELOPE)), chance.pick(deck.cards)
            entries.append(Holding(holder, (card,), card in dealt[holder]))
        elif extras and chance.below(5) == 0:
            entries.append(Accusation(asker, trio, trio == dealt[ENVELOPE]))
        else:
            shower = next((other for other in others if set(trio) & set(dealt[other])), None)
            shown = shower and chance.pick([card for card in trio if card in dealt[shower]])
            entries.append(
                Suggestion(asker, trio, shower, shown if me in (asker, shower) else None)
            )
    return Notes(deck, names, tuple(sizes), me).plus(*entries), dealt


def random_notes(seed, *args, **options):
    return random_game(seed, *args, **options)[0]


def with_slip(notes, seed):
    """The notes with one suggestion misheard. They may still fit."""
    chance = Chance("slip", seed)
    lines = list(notes.lines)
    asked = [at for at, line in enumerate(lines) if isinstance(line.entry, Suggestion)]
    if asked:
        at = chance.pick(asked)
        entry = lines[at].entry
        others = (None, *clockwise_from(notes.players, entry.asker))
        shower = chance.pick([other for other in others if other != entry.shower])
        lines[at] = replace(lines[at], entry=Suggestion(entry.asker, entry.cards, shower))
    return replace(notes, lines=tuple(lines))
