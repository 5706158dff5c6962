"""The table of a class's answers, with a column for each pupil's name."""

from collections.abc import Sequence

from cluedose.engine.rules.cards import KINDS
from cluedose.paper import keys, parts
from cluedose.paper.flow import Flow, Part
from cluedose.paper.page import PaperPage
from cluedose.paper.worksheets.sheet import about
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import say

ROW = 16
COLUMNS = (0.2, 0.08, 0.18, 0.16, 0.19, 0.19)  # shares of the page's width


def add_answers(flow: Flow, title: str, sheets: Sequence[Sequence[Puzzle]]) -> None:
    deck, lang = sheets[0][0].notes.deck, flow.lang
    levels = (say(lang, "worksheets.key.level", **about(case)) for case in sheets[0])
    more = say(lang, "worksheets.key.about" if flow.printing.reasons else "worksheets.key.short")
    flow.add(parts.heading(title, 19), parts.paragraph(" ".join([*levels, more]), 10), parts.gap(8))
    heads = [say(lang, "worksheets.sheet.code"), say(lang, "worksheets.form.level")]
    heads += [deck.kind_name(kind).say(lang, "label") for kind in KINDS]
    head = _rows([[*heads, say(lang, "worksheets.key.pupil")]], is_head=True)
    flow.add(head)
    for cases in sheets:
        cells = []
        for case in cases:
            cells.append(
                [case.code, str(case.level), *(deck.label(c, lang) for c in case.solution)]
            )
        if not flow.has_room_for(_rows(cells)):
            flow.turn()
            flow.add(head)
        flow.add(_rows(cells))
    flow.add(parts.gap(18))


def _rows(rows: Sequence[Sequence[str]], is_head: bool = False) -> Part:
    def draw(page: PaperPage, y: float, wide: float) -> float:
        if is_head:
            page.shade(page.left, y, wide, ROW)
        for cells in rows:
            x = page.left + 4
            for index, (cell, share) in enumerate(zip(cells, COLUMNS, strict=False)):
                bold = is_head or index == 0
                page.line(x, y + 2.5, cell, keys.SIZE, bold=bold, within=wide * share - 8)
                x += wide * share
            y += ROW
        page.rule(page.left, y, page.left + wide, y, 0.3)
        return y

    return draw
