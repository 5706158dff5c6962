"""The whole game to print, cut out and play at a table."""

from cluedose.engine.rules.cards import Deck
from cluedose.engine.rules.maps import manor
from cluedose.paper import parts
from cluedose.paper.box.board import board_sheets
from cluedose.paper.box.cards import card_backs, card_fronts
from cluedose.paper.box.pieces import pieces
from cluedose.paper.flow import Flow, one_page
from cluedose.paper.notepad import page_of_notepads
from cluedose.paper.page import Booklet, PaperPage, Printing
from cluedose.words import Phrase, say

RULES = ("aim", "set_up", "begin", "move", "passage", "suggest", "show", "note", "called", "accuse")


def whole_box(deck: Deck, printing: Printing) -> Booklet:
    """The cards begin on page 3, so that printing on both sides puts each back behind its front."""
    lang, players = printing.lang, len(deck.suspects)
    cards = []
    for front in card_fronts(deck, printing):
        cards += [front, card_backs(printing)]
    notepads = [page_of_notepads(deck, players, printing) for _ in range(1 if deck.short else 2)]
    things = {
        "rules": _rules(deck, printing),
        "cards": cards,
        "board": board_sheets(manor(deck.short), deck, printing),
        "pieces": [pieces(deck, printing)],
        "notepads": notepads,
    }
    where, first = {}, 2
    for name, pages in things.items():
        last = first + len(pages) - 1
        where[name] = say(lang, "box.pages", first=first, last=last, count=len(pages))
        first = last + 1
    pages = _contents(deck, where, printing)
    for more in things.values():
        pages += more
    return Booklet(f"Cluedose: {deck.story.title.say(lang)}", pages)


def _contents(deck: Deck, where: dict[str, str], printing: Printing) -> list[PaperPage]:
    lang = printing.lang
    subtitle = say(lang, "box.short" if deck.short else "box.whole", most=len(deck.suspects))

    def fill(flow: Flow) -> None:
        flow.add(parts.title(deck.story.title.say(lang), subtitle))
        flow.add(parts.shaded(say(lang, "box.need"), 10.5))
        for name, pages in where.items():
            label = f"{say(lang, f'box.make.{name}.name')}\n{pages}"
            flow.add(parts.table_row(label, say(lang, f"box.make.{name}.words"), 10.5))
        flow.add(parts.gap(12), parts.heading(say(lang, "box.all_cards", count=len(deck.cards))))
        flow.add(parts.card_row(deck, lang))

    return one_page(printing, fill)


def _rules(deck: Deck, printing: Printing) -> list[PaperPage]:
    lang = printing.lang
    slots: dict[str, object] = {kind: deck.kind_name(kind) for kind in deck.kinds}
    slots |= {"kinds": deck.kind_names(), "rest": len(deck.cards) - len(deck.kinds)}
    slots["example"] = Phrase("box.rules.example", **deck.names(deck.trios[0]))

    def fill(flow: Flow) -> None:
        subtitle = say(lang, "box.rules.title", most=len(deck.suspects))
        flow.add(parts.title(deck.story.title.say(lang), subtitle))
        flow.add(parts.shaded(deck.story.opening.say(lang), 11))
        for rule in RULES:
            name = say(lang, f"box.rules.{rule}.name")
            words = say(lang, f"box.rules.{rule}.words", **slots)
            flow.add(parts.table_row(name, words, 10.5, label_wide=96))

    return one_page(printing, fill)
