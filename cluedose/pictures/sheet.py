"""The detective's sheet, a row for each card and a column for each holder, as HTML."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.marks import Cell, Spot, cleared, known_cells
from cluedose.engine.rules.cards import ENVELOPE, Deck, holder_name
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.pictures.page import icon_class, standalone
from cluedose.words import Listing, Phrase, percent, say

SIGNS = {"has": "✓", "lacks": "✕", "maybe": "?", "": ""}
FLAGS = {"right": "", "wrong": "!", "unproved": "?", "new": "•", "hint": "★", "": ""}


def knowledge_html(known: Knowledge, lang: str = "en") -> str:
    html = tag("p", text(Phrase("sheet.deals", count=known.deals), lang))
    if known.deals:
        notes, cells = known.notes, known_cells(known, True)
        html += sheet_html(notes.deck, notes.holders, cells, lang, named=notes.name)
    return standalone(html, lang)


def sheet_html(
    deck: Deck,
    holders: Sequence[str],
    cells: Mapping[Spot, Cell],
    lang: str = "en",
    *,
    on_tap: Callable[[Spot], object] | None = None,
    chosen: Spot | None = None,
    pawns: Mapping[str, str] | None = None,
    named: Callable[[str], Phrase | str] = holder_name,
    own: str | None = None,
) -> Html:
    """One table for each kind of card; they stand side by side where there is room.

    With `pawns`, a player's column is headed by their pawn instead of their name. Notes that may
    have cards face down pass their `name` as `named`. The `own` column has nothing to tap.
    """
    crossed, empty = cleared(cells), Cell()

    def box(card: str, holder: str) -> Html:
        spot = card, holder
        cell = cells.get(spot, empty)
        tap = None if holder == own else on_tap
        drawn = _box(deck, spot, named(holder), cell, lang, bool(tap), chosen == spot)
        return drawn.doing(partial(tap, spot)) if tap else drawn

    def row(card: str) -> Html:
        guilty = cells.get((card, ENVELOPE), empty).mark == "has"
        state = "cd-cleared" if card in crossed else "cd-guilty" if guilty else ""
        name = tag("span", tag("span", deck.label(card, lang)), icon_class(card, deck.theme))
        boxes = join(box(card, holder) for holder in holders)
        return tag("tr", tag("th", name, scope="row") + boxes, state)

    tables, short = Html(), short_names([holder for holder in holders if named(holder) == holder])
    for kind, cards in deck.kinds.items():
        if not cards:  # A proof's notepad has only some of the cards.
            continue
        title = tag("th", text(deck.kind_name(kind).say(lang, "many")), scope="col")
        head = tag("tr", title + join(_heading(h, named(h), short, pawns, lang) for h in holders))
        tables += tag("table", tag("thead", head) + tag("tbody", join(map(row, cards))))
    size = f"--cd-holders:{len(holders)};--cd-cards:{len(deck.cards)}"
    html = tag("div", tables, "cd-sheet cd-repeat", style=size)
    if any(cell.share is not None and not cell.mark for cell in cells.values()):
        html += tag("p", text(Phrase("common.equally_likely"), lang), "cd-small")
    return html


def short_names(names: Sequence[str]) -> dict[str, str]:
    """For narrow places. Names that begin alike would be cut to the same, so they are shortened.

    >>> list(short_names(["Ada", "Christina", "Christoffer", "Anna K", "Anna L"]).values())
    ['Ada', 'C…na', 'C…er', 'AK', 'AL']
    """
    short = {}
    for seat, name in enumerate(names, 1):
        alike = [other for other in names if other[:2].casefold() == name[:2].casefold()]
        if len(alike) == 1 or max(map(len, alike)) <= 3:
            short[name] = name
            continue
        ways = zip(*map(_shortenings, alike), strict=True)
        apart = (way for way in ways if len({each.casefold() for each in way}) == len(alike))
        short[name] = next((way[alike.index(name)] for way in apart), f"{name[:2]}{seat}")
    return short


def _shortenings(name: str) -> tuple[str, str, str]:
    first, *rest = name.replace("-", " ").split() or [name]
    initials = first[0] + rest[-1][0] if rest else name[:3]
    return name[:3], initials, name if len(name) <= 4 else f"{name[0]}…{name[-2:]}"


def _heading(
    holder: str,
    who: Phrase | str,
    short: Mapping[str, str],
    pawns: Mapping[str, str] | None,
    lang: str,
) -> Html:
    name = who if isinstance(who, str) else who.say(lang, "label")
    if holder == ENVELOPE:
        css = "cd-envelope"
    elif pawns:
        css = icon_class(f"pawn-{pawns[holder]}")
    else:
        return tag("th", text(short.get(holder, name)), scope="col", title=name, aria_label=name)
    picture = tag("span", "", css, aria_hidden="true")
    return tag("th", picture + tag("span", text(name), "cd-unseen"), scope="col", title=name)


@lru_cache(maxsize=8192)  # a press changes one box of a hundred
def _box(
    deck: Deck, spot: Spot, who: Phrase | str, cell: Cell, lang: str, clickable: bool, chosen: bool
) -> Html:
    sign, state, shade = SIGNS[cell.mark], say(lang, f"sheet.mark.{cell.mark or 'empty'}"), None
    if cell.share is not None and not cell.mark:
        state = percent(cell.share, lang)
        sign, shade = state.replace("\u00a0", ""), f"--cd-share:{float(cell.share):.2f}"
    if cell.flag:
        state += ", " + say(lang, f"sheet.flag.{cell.flag}")
    looks = {cell.mark: True, cell.flag: True, "given": cell.given, "share": shade, "at": chosen}
    css = "cd-box" + "".join(f" cd-{look}" for look, on in looks.items() if look and on)
    inner = text(sign) + (tag("sup", FLAGS[cell.flag]) if FLAGS[cell.flag] else "")
    if cell.turn:
        state += ", " + say(lang, "sheet.from_turn", turn=cell.turn)
        inner += tag("small", text(cell.turn), "cd-from-turn")
    if cell.one_of:
        state += ", " + say(lang, "sheet.one_of", notes=Listing(cell.one_of))
        inner += tag("span", join(tag("i", text(note)) for note in cell.one_of), "cd-one-of")
    label = say(lang, "sheet.box", card=deck.name(spot[0]), holder=who, is_=state)
    if clickable:
        box = button(inner, spot, lambda: None, css, aria_label=label, style=shade)
    else:
        where = {"data_card": spot[0], "data_holder": spot[1]}
        box = tag("span", inner, css, role="img", aria_label=label, style=shade, **where)
    return tag("td", box)
