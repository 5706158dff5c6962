"""Seeded notes of made-up games on any deck, for tests and benchmarks."""

from dataclasses import replace

from cluedose.engine.notes.entries import (
    Accusation,
    FaceUp,
    Hand,
    Holding,
    Notes,
    OneOf,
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


def told_notes(seed, players=2, turns=12, deck=STANDARD, seated=True, face_down=2):
    """True notes with cards face down, peeks, and "has one of" lines about every holder."""
    chance = Chance("told", seed, players, len(deck.cards))
    names, pile = NAMES[:players], [face_down] if face_down else []
    face_up = chance.below(2)
    each, more = divmod(len(deck.cards) - 3 - face_down - face_up, players)
    sizes = tuple(each + (seat < more) for seat in range(players))
    table = Notes(deck, names, sizes, names[0] if seated else None, face_down=face_down)
    dealt = deal(deck, table.holders[:-1], [*sizes, *pile], chance)
    entries = [Hand(dealt[table.me])] if seated else []
    entries += [FaceUp(left_over(deck, dealt))] if face_up else []
    for turn in range(turns):
        holder, kind = chance.pick(table.holders), chance.below(6)
        if kind < 3:
            cards = {chance.pick(dealt[holder]), *chance.shuffled(deck.cards)[: 1 + kind]}
            entries += [OneOf(holder, tuple(sorted(cards)))] if len(cards) > 1 else []
        elif kind == 3:
            card = chance.pick(deck.cards)
            entries.append(Holding(holder, (card,), card in dealt[holder]))
        else:
            asker, trio = names[turn % players], chance.pick(deck.trios)
            able = (other for other in clockwise_from(names, asker) if {*trio} & {*dealt[other]})
            entries.append(Suggestion(asker, trio, next(able, None)))
    return table.plus(*entries)


def every_accusation(seed, deck=STANDARD):
    """An onlooker's notes in which every envelope is accused in vain."""
    notes = random_notes(seed, 6, 30, deck, seated=False, few_passes=True)
    trios = Chance("accusations", seed).shuffled(deck.trios)
    return notes.plus(*(Accusation("Ada", trio, False) for trio in trios))


def always_shown(seed, turns, deck):
    """The neighbour shows a card for every random question, which soon asks too much of a hand."""
    chance, table = Chance("always shown", seed), random_notes(seed, 6, 0, deck, seated=False)
    seats = ((NAMES[turn % 6], NAMES[(turn + 1) % 6]) for turn in range(turns))
    return table.plus(*(Suggestion(asker, chance.pick(deck.trios), who) for asker, who in seats))


def last_answer_denied(seed, turns=25, deck=STANDARD):
    """A clash of two lines, in notes where each of its many repairs is hard to count."""
    notes = random_notes(seed, 6, turns, deck, seated=False, few_passes=True)
    last = notes.lines[-1].entry
    return notes.plus(Holding(last.shower, last.cards, False))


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
