"""A line of notes as a clue, told to the pupil who keeps the notes as "you"."""

from cluedose.engine.deduction.steps import Sentences
from cluedose.engine.notes.entries import Entry, Hand, Notes, Suggestion
from cluedose.engine.rules.telling import tell_all_answers, tell_entry
from cluedose.words import Listing, Phrase


def tell_clue(entry: Entry, notes: Notes) -> Phrase:
    deck = notes.deck
    if isinstance(entry, Hand):
        return Phrase("clue.hand", cards=Listing(map(deck.name, entry.cards)))
    if isinstance(entry, Suggestion):
        key = "you_ask" if entry.asker == notes.me else "asks"
        question = Phrase(f"clue.{key}", player=entry.asker, **deck.names(entry.cards))
        return Sentences([question, tell_answer(entry, notes)])
    return tell_entry(entry, notes)


def tell_answer(turn: Suggestion, notes: Notes) -> Phrase:
    """Who passed and who showed, told to the pupil."""
    if notes.all_answer and turn.shows:
        return tell_all_answers(turn, notes)
    me, passers = notes.me, notes.passers(turn)
    if turn.shower is None and len(passers) == 2:
        both = Listing(Phrase("proof.you") if name == me else name for name in passers)
        return Phrase("clue.all_pass", passers=both)
    told = [
        Phrase("clue.you_pass" if name == me else "clue.passes", player=name) for name in passers
    ]
    if turn.shower is None:
        return Sentences([*told, Phrase("telling.unanswered")])
    if turn.shown:
        mine = "clue.you_show" if turn.shower == me else "clue.shows_you"
        key = mine if me in (turn.asker, turn.shower) else "telling.showed_card"
    else:
        key = "telling.showed" if me in (turn.asker, turn.shower) else "clue.shows_unseen"
    card = turn.shown and notes.deck.name(turn.shown)
    slots = {"player": turn.shower, "asker": turn.asker, "to": turn.asker, "card": card}
    return Sentences([*told, Phrase(key, **slots)])
