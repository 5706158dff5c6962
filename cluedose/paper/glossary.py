"""A page of the game's words, each with a picture."""

from collections.abc import Callable

from cluedose.engine.notes.entries import Line, Notes, Suggestion
from cluedose.engine.rules.cards import ENVELOPE, Deck
from cluedose.paper import parts
from cluedose.paper.clues import clue, unseen_card
from cluedose.paper.flow import Flow, Part, one_page
from cluedose.paper.page import PaperPage, Printing
from cluedose.puzzles.made import PLAYERS
from cluedose.words import say

PICTURE_WIDE, ROW_HIGH = 104, 43
DrawPicture = Callable[[PaperPage, float, float], None]  # around a point


def glossary(deck: Deck, printing: Printing) -> list[PaperPage]:
    lang, trio = printing.lang, deck.trios[0]

    def icons(*names: str) -> DrawPicture:
        def draw(page: PaperPage, x: float, y: float) -> None:
            for index, name in enumerate(names):
                page.icon(name, x + 32 * (index - (len(names) - 1) / 2), y, 31, deck.theme)

        return draw

    rows = []
    for kind, cards in deck.kinds.items():
        name = deck.kind_name(kind).say(lang, "label")
        rows.append(_row(icons(*cards[:3]), name, say(lang, f"paper.ask.{kind}")))
    pictures: dict[str, DrawPicture] = {
        "envelope": icons(ENVELOPE),
        "hand": _hand,
        "ask": icons(*trio),
        "show": _sign("✓"),
        "pass": _sign("✗"),
        "unseen": lambda page, x, y: unseen_card(page, x, y, 32),
        "open": _sign("✓ ? ✗"),
        "accuse": icons("glass", ENVELOPE),
    }
    for word, picture in pictures.items():
        name, meaning = (say(lang, f"paper.words.{word}.{key}") for key in ("name", "means"))
        rows.append(_row(picture, name, meaning))
    me, second, third = PLAYERS
    example = Line(1, Suggestion(me, trio, third, trio[1]))
    notes = Notes(deck, PLAYERS, (0, 0, 0), me)
    reading = say(lang, "paper.words.example", second=second, third=third, **deck.names(trio))

    def fill(flow: Flow) -> None:
        flow.add(parts.heading(say(lang, "paper.words.title"), 20))
        for row in rows:
            flow.add(row)
        heading = parts.heading(say(lang, "paper.words.a_clue"), 14)
        flow.add(parts.gap(10), heading, clue(example, notes, lang), parts.paragraph(reading, 12))

    return one_page(printing, fill)


def _row(picture: DrawPicture, name: str, meaning: str) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        x, wide = page.left + PICTURE_WIDE, wide - PICTURE_WIDE
        page.rule(page.left, y, page.right, y, 0.3)
        picture(page, page.left + PICTURE_WIDE / 2 - 4, y + ROW_HIGH / 2)
        page.line(x, y + 4, name, 14, bold=True, within=wide)
        return max(page.paragraph(x, y + 23, meaning, 12, wide) + 5, y + ROW_HIGH)

    return draw


def _sign(text: str) -> DrawPicture:
    return lambda page, x, y: page.line(x, y - 17, text, 26, align="center")


def _hand(page: PaperPage, x: float, y: float) -> None:
    for place, lift in ((-1, 0), (0, 3), (1, 0)):
        page.frame(x + 24 * place - 10, y - 13 - lift, 20, 29, corner=3)
