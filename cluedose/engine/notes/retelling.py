"""Saying back what a line of notes was taken to mean."""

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
from cluedose.engine.rules.cards import KINDS
from cluedose.words import Listing, Phrase


def retold(entry: Entry, notes: Notes) -> Phrase:
    cards = Listing(map(notes.deck.name, entry.cards))
    match entry:
        case Hand() | FaceUp() if not entry.cards:
            return Phrase("reading.means.no_cards")
        case Hand():
            return Phrase("reading.means.hand", who=notes.me, cards=cards)
        case FaceUp():
            return Phrase("reading.means.face_up", cards=cards)
        case Holding(holder, _, has):
            key = "reading.means.has" if has else "reading.means.lacks"
            return Phrase(key, who=notes.name(holder), cards=cards)
        case OneOf(holder):
            return Phrase("reading.means.one_of", who=notes.name(holder), cards=cards)
        case Accusation(who, _, right):
            key = "reading.means.right" if right else "reading.means.wrong"
            return Phrase(key, who=who, cards=cards)
        case NoSuggestion(who):
            return Phrase("telling.no_suggestion", player=who)
        case Suggestion(who):
            told = [Phrase("reading.means.asks", who=who, cards=cards)]
            if entry.shows and (passers := notes.passers(entry)):
                told.append(Phrase("reading.means.pass", who=Listing(passers), count=len(passers)))
            for shower, shown in entry.shows.items():
                key = "shows" if shown is None else "seen"
                card = notes.deck.name(shown or "")
                told.append(Phrase(f"reading.means.{key}", who=shower, card=card))
            if not entry.shows:
                told.append(Phrase("reading.means.nobody"))
            return reduce(both, told)


def heading_retold(key: str, notes: Notes) -> Phrase:
    deck = notes.deck
    if key == "players":
        hands = zip(notes.players, notes.sizes, strict=True)
        seats = (Phrase("reading.means.seat", who=who, size=size) for who, size in hands)
        players = Phrase("reading.means.players", count=len(notes.players), seats=Listing(seats))
        return players if notes.me is None else both(players, heading_retold("me", notes))
    if (kind := key.removesuffix("s")) in KINDS:
        cards = Listing(map(deck.name, deck.kinds[kind]))
        count = len(cards.items)
        return Phrase("reading.means.kind", kind=deck.kind_name(kind), count=count, cards=cards)
    key = "onlooker" if key == "me" and notes.me is None else key
    story = deck.story.title
    return Phrase(f"reading.means.{key}", who=notes.me, count=notes.face_down, story=story)


def both(first: Phrase, second: Phrase) -> Phrase:
    return Phrase("reading.both", first=first, second=second)
