"""Proofs for the game, which cite its turns where other proofs cite lines of notes."""

from collections.abc import Sequence
from dataclasses import replace

from cluedose.bots.simple import knowledge_of
from cluedose.engine.deduction.proofs import explain
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import Hand, Holding, Notes
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.notepad import turns_of_lines
from cluedose.pictures.markup import Html
from cluedose.pictures.proof import GameLines, proof_html
from cluedose.words import Listing, Phrase


def proof_by_turns(
    view: View, card: str, holder: str, lang: str, by_name: Notes | None = None
) -> Html:
    """Return the seat's proof of where a card is, as HTML.

    `by_name` is the seat's notes at an earlier time. A proof from those never says "you".
    """
    notes = by_name or notes_of(view)
    dealt = [Phrase("play.cite.hand")]  # what the first lines of the notes are cited as
    if by_name:
        notes = _as_told_of(notes, str(view.player))
        hand = Phrase("play.cite.hand_of", player=view.player)
        dealt = [hand, hand]  # One line has the cards in the hand, and one has all the others.
    if view.face_up:
        dealt.append(Phrase("play.cite.face_up"))
    numbers = [line.number for line in notes.lines]
    piles = dict(zip(numbers, dealt, strict=False))
    turns = dict(zip(numbers[len(dealt) :], turns_of_lines(view).values(), strict=False))

    def cite(lines: Sequence[int]) -> Phrase:
        cited = sorted({turns[line] for line in lines if line in turns})
        places = list(dict.fromkeys(piles[line] for line in lines if line in piles))
        if cited:
            places.append(Phrase("play.cite.turn", count=len(cited), numbers=Listing(cited)))
        return Listing(places)

    why = explain(knowledge_of(notes), card, holder, lang, cite, WorkLimit())
    return proof_html(why, lang, GameLines(turns, view.pawns))


def _as_told_of(notes: Notes, player: str) -> Notes:
    """Return the same facts, as an onlooker would write them."""
    hand, *rest = (line.entry for line in notes.lines)
    assert isinstance(hand, Hand)
    others = tuple(card for card in notes.deck.cards if card not in hand.cards)
    held = Holding(player, hand.cards, True), Holding(player, others, False)
    return replace(notes, me=None, lines=()).plus(*held, *rest)
