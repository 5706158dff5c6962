"""From what the grammar found on a line to an entry, if it makes sense at this table."""

from collections import defaultdict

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
from cluedose.engine.notes.grammar import Slots
from cluedose.engine.rules.cards import KINDS, Deck, Trio
from cluedose.errors import CluedoseError
from cluedose.words import Listing

Found = dict[str, list[str]]  # by the grammar's labels


class AnswerMissing(CluedoseError):
    """A question or an accusation without its answer, which the next line may give."""


def entry_of(slots: Slots, table: Notes, key: str | None = None) -> Entry | None:
    found: Found = defaultdict(list)
    for label, value in slots:
        found[label].append(value)
    cards, verb = found["card"], "".join(found["verb"])
    if key:
        for place, card in enumerate(cards):
            if card in cards[:place]:
                raise CluedoseError("reading.card_twice", card=table.deck.name(card))
        return Hand(tuple(cards)) if key == "hand" else FaceUp(tuple(cards))
    if not slots:
        return None
    (who,) = found["who"]
    if verb == "no_suggestion":
        _check_player(who, table)
        return NoSuggestion(who)
    if verb not in ("", "suggests", "accuses"):
        return _fact(who, verb, found, table)
    answer = found["shower"] + found["row"]
    if not (verb or answer or found["passer"] or found["nobody"] or found["outcome"]):
        raise (AnswerMissing if _is_trio(cards, table.deck) else CluedoseError)("reading.no_verb")
    _check_player(who, table)
    trio = _trio(cards, table.deck)
    if found["outcome"]:
        return Accusation(who, trio, found["outcome"] == ["right"])
    if verb == "accuses":
        raise AnswerMissing("reading.no_outcome")
    return _suggestion(who, trio, slots, found, table)


def _fact(who: str, verb: str, found: Found, table: Notes) -> Entry:
    cards = tuple(dict.fromkeys(found["card"]))
    if verb in ("shows", "passes", "disproves", "about"):
        _check_player(who, table)
    if verb == "passes" and not found["on"] and not _is_trio(found["card"], table.deck):
        raise CluedoseError("reading.no_verb")  # not to show a card is not to lack it
    if verb in ("lacks", "passes", "is_not_in"):
        return Holding(who, cards, False)
    if verb == "one_of" and len(cards) < 2:
        raise CluedoseError("reading.one_of_one")
    if verb in ("one_of", "a_card", "it", "article", "about", "disproves") and len(cards) > 1:
        return OneOf(who, cards)
    if verb == "shows" and _is_trio(found["card"], table.deck):
        raise CluedoseError("reading.all_or_one", player=who)
    if found["scene"] and cards[1:] and who in table.players:  # the rope in the kitchen
        raise CluedoseError("reading.all_or_some", player=who)
    return Holding(who, cards, True)


def _suggestion(asker: str, cards: Trio, slots: Slots, found: Found, table: Notes) -> Suggestion:
    name, showers = table.deck.name, found["shower"] + found["row"]
    if not showers and not found["nobody"] and {asker, *found["passer"]} != {*table.players}:
        raise AnswerMissing("reading.no_answer")
    if not showers and found["shown"]:
        raise CluedoseError("reading.shown_by_nobody", card=name(found["shown"][0]))
    if asker in showers:
        raise CluedoseError("reading.own_answer", player=asker)
    for shown in found["shown"]:
        if shown not in cards:
            asked = Listing(map(name, cards))
            raise CluedoseError("reading.not_asked_for", card=name(shown), asked=asked)
    if set(found["to"]) - {asker}:
        raise CluedoseError("reading.shown_to_other", player=asker)
    for place, shower in enumerate(showers):
        _check_player(shower, table)
        if shower in showers[:place]:
            raise CluedoseError("reading.shows_twice", player=shower)
    shows: dict[str, str | None] = dict.fromkeys(showers)
    latest = showers[0] if showers else ""  # A card goes with the player who is named before it.
    for label, value in slots:
        if label == "shower":
            latest = value
        elif label == "shown":
            shows[latest] = value
    suggestion = table.suggestion(asker, cards, shows)
    for player in found["passer"]:
        if player not in table.passers(suggestion):
            raise CluedoseError("reading.not_asked", player=table.name(player))
    return suggestion


def _is_trio(cards: list[str], deck: Deck) -> bool:
    return sorted(map(deck.kind, cards)) == sorted(KINDS)


def _trio(cards: list[str], deck: Deck) -> Trio:
    """A card of each kind, in any order."""
    named: dict[str, str] = {}
    for card in cards:
        if (kind := deck.kind(card)) in named:
            first, second, kinds = deck.name(named[kind]), deck.name(card), deck.kind_name(kind)
            raise CluedoseError("reading.same_kind", first=first, second=second, kind=kinds)
        named[kind] = card
    if missing := [deck.kind_name(kind) for kind in KINDS if kind not in named]:
        raise CluedoseError("reading.kind_missing", kinds=Listing(missing))
    return named["suspect"], named["weapon"], named["room"]


def _check_player(holder: str, table: Notes) -> None:
    if holder not in table.players:
        raise CluedoseError("reading.not_a_player", holder=table.name(holder))
