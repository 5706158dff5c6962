"""A clue as pictures: who asked, the three cards, who passed and who showed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cluedose.engine.clue_words import tell_clue
from cluedose.engine.notes.entries import (
    Accusation,
    Entry,
    Hand,
    Line,
    Notes,
    Suggestion,
    clockwise_from,
)
from cluedose.paper.flow import Part
from cluedose.paper.page import GREY, WHITE, PaperPage, width
from cluedose.paper.parts import captioned_card
from cluedose.words import say

# The columns of a clue. All grow and shrink with its width.
NUMBER, WHO, CARD, ANSWERS = 15, 39, 55, 86
WIDE = NUMBER + WHO + 3 * CARD + ANSWERS
WIDEST = 1.15 * WIDE
ANSWER_HIGH = 16


class PlayerAnswer(NamedTuple):
    words: str
    shows: bool = False
    card: str | None = None  # the one shown, if it was seen


def clue(line: Line, notes: Notes, lang: str, widest: float = WIDEST) -> Part:
    """All the clues of a case should be equally wide, also those below the notepad."""

    def draw(page: PaperPage, y: float, wide: float) -> float:
        scale, entry = min(wide, widest, WIDEST) / WIDE, line.entry
        right = page.left + WIDE * scale
        page.rule(page.left, y, right, y, 0.3)
        y, x = y + 2.5, page.left + NUMBER * scale
        number, size = f"{line.number}.", 10 * scale
        page.line(page.left, y + 3, number, size, bold=True, within=(NUMBER - 2) * scale)
        if isinstance(entry, Hand | Suggestion | Accusation):
            who, does = _who_does(entry, notes, lang)
            page.line(x, y + 3, who, size, bold=True, within=(WHO - 2) * scale)
            page.line(x, y + 3 + 1.3 * size, does, 0.9 * size, within=(WHO - 2) * scale)
        else:
            y = page.paragraph(x, y + 3, tell_clue(entry, notes).say(lang), size, right - x)
        answers = list(_answers(entry, notes, lang))
        seen = [answer.card for answer in answers]
        end = _cards(page, notes, entry.cards, seen, lang, x + WHO * scale, y, scale)
        for answer in answers:
            y = _answer(page, answer, notes, right - (ANSWERS - 4) * scale, y, scale)
        return max(end, y) + 2.5

    return draw


def unseen_card(page: PaperPage, x: float, y: float, high: float) -> None:
    """Draw the back of a card around this point."""
    page.shade(x - 0.36 * high, y - high / 2, 0.72 * high, high, high / 8, GREY)
    page.line(x, y - 0.48 * high, "?", 0.75 * high, bold=True, colour=WHITE, align="center")


def _who_does(entry: Hand | Suggestion | Accusation, notes: Notes, lang: str) -> tuple[str, str]:
    if isinstance(entry, Hand):
        return say(lang, "paper.clue.you"), say(lang, "paper.clue.hold")
    player, verb = (
        (entry.asker, "ask") if isinstance(entry, Suggestion) else (entry.accuser, "accuse")
    )
    if player == notes.me:
        return say(lang, "paper.clue.you"), say(lang, f"paper.clue.{verb}")
    return player, say(lang, f"paper.clue.{verb}s")


def _answers(entry: Entry, notes: Notes, lang: str) -> Iterator[PlayerAnswer]:
    """Whoever was never asked is left out, as at the table."""
    if isinstance(entry, Accusation):
        yield PlayerAnswer(say(lang, "paper.clue.right" if entry.right else "paper.clue.wrong"))
    if isinstance(entry, Suggestion):
        for player in clockwise_from(notes.players, entry.asker):
            whose = "mine" if player == notes.me else "theirs"
            if player in entry.shows:
                words = say(lang, f"paper.clue.{whose}.shows", player=player)
                yield PlayerAnswer(words, True, entry.shows[player])
            elif player in notes.passers(entry):
                yield PlayerAnswer(say(lang, f"paper.clue.{whose}.passes", player=player))


def _cards(
    page: PaperPage,
    notes: Notes,
    cards: Sequence[str],
    seen: Sequence[str | None],
    lang: str,
    left: float,
    y: float,
    scale: float,
) -> float:
    """Draw the cards, four to a row. One that was shown and seen has a frame."""
    wide, end = CARD * scale, y
    for index, card in enumerate(cards):
        if index % 4 == 0:
            y = end
        x = left + wide * (index % 4)
        bottom = captioned_card(page, notes.deck, card, lang, x + wide / 2, y, wide, scale)
        if card in seen:
            page.frame(x, y - 0.8, wide, bottom - y + 1.6, corner=4)
        end = max(end, bottom)
    return end


def _answer(
    page: PaperPage, answer: PlayerAnswer, notes: Notes, x: float, y: float, scale: float
) -> float:
    size, picture = 8.5 * scale, 15 * scale
    wide = (ANSWERS - 4) * scale - (picture + 1 if answer.shows else 0)
    end = page.paragraph(x, y + 1.5, answer.words, size, wide)
    x += min(width(answer.words) * size + 2, wide) + 1 + picture / 2
    if answer.card:
        page.icon(answer.card, x, y + picture / 2, picture, notes.deck.theme)
    elif answer.shows:
        unseen_card(page, x, y + picture / 2, picture)
    return max(end, y + ANSWER_HIGH * scale)
