"""Events and lines of notes, told as sentences."""

from functools import reduce

from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    FaceUp,
    Hand,
    Holding,
    NoSuggestion,
    Notes,
    OneOf,
    Suggestion,
)
from cluedose.engine.notes.retelling import both
from cluedose.engine.rules import events
from cluedose.engine.rules.cards import ENVELOPE, Deck
from cluedose.words import Listing, Phrase


def tell_event(event: events.Event, deck: Deck) -> Phrase:
    key, slots = event.kind, dict(vars(event))
    match event:
        case events.Opened(dice=dice) | events.Rolled(dice=dice):
            # An opening roll is told under a heading that says what it is for.
            key = "rolled" if len(dice) == 1 else "rolled_dice"
            slots["dice"] = " + ".join(map(str, dice))
        case events.Moved(route=(*_, str(room))) | events.Sneaked(room=room):
            key = "entered" if key == "moved" else key
            slots["room"] = deck.name(room)
        case events.Summoned(pawn=pawn, room=room):
            slots |= {"pawn": deck.name(pawn), "room": deck.name(room)}
        case events.Suggested(cards=cards):
            slots |= deck.names(cards)
        case events.Showed(card=str(card)):
            key, slots["card"] = "showed_card", deck.name(card)
        case events.Accused(cards=cards, right=right):
            key = "accused_right" if right else "accused_wrong"
            slots |= deck.names(cards)
    return Phrase(f"telling.{key}", **slots)


def tell_entry(entry: Entry, notes: Notes) -> Phrase:
    """One line of the notes, with every pass spelled out."""
    deck = notes.deck
    cards = Listing(map(deck.name, entry.cards))
    match entry:
        case Hand():
            return Phrase("telling.hand", player=notes.me, cards=cards)
        case FaceUp():
            return Phrase("telling.face_up", cards=cards)
        case Holding(holder, _, has):
            who = "envelope" if holder == ENVELOPE else "player"
            key = f"telling.{who}_{'has' if has else 'lacks'}"
            either = Listing(cards.items, "or")
            named, count = cards if has else either, len(cards.items)
            return Phrase(key, player=notes.name(holder), cards=named, count=count)
        case OneOf(holder):
            return Phrase("telling.one_of", holder=notes.name(holder), cards=cards)
        case Accusation(accuser, trio, right):
            return tell_event(events.Accused(accuser, trio, right), deck)
        case NoSuggestion(player):
            return Phrase("telling.no_suggestion", player=player)
        case Suggestion(asker, trio) if notes.all_answer and entry.shows:
            asked = tell_event(events.Suggested(asker, trio), deck)
            return both(asked, tell_all_answers(entry, notes))
        case Suggestion(asker, trio, shower, shown):
            passers = notes.passers(entry) if shower else ()
            answer = "unanswered" if shower is None else "unseen" if shown is None else "seen"
            return Phrase(
                f"telling.suggestion.{answer}{'_after_passes' if passers else ''}",
                player=asker,
                passers=Listing(passers),
                count=len(passers),
                shower=shower,
                card=shown and deck.name(shown),
                **deck.names(trio),
            )


def tell_all_answers(turn: Suggestion, notes: Notes) -> Phrase:
    """Return who showed and who passed, at a table where everybody answers."""
    told = []
    for player, card in turn.shows.items():
        key = "shows" if card is None else "seen"
        told.append(Phrase(f"reading.means.{key}", who=player, card=notes.deck.name(card or "")))
    if passers := notes.passers(turn):
        told.append(Phrase("reading.means.pass", who=Listing(passers), count=len(passers)))
    return reduce(both, told)
