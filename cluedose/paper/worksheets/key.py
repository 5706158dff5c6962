"""The teacher's key: all answers at a glance, then each case reasoned out step by step."""

from collections.abc import Sequence

from cluedose.engine.rules.cards import KINDS
from cluedose.paper.worksheets.flow import SIZE, Flow, Item, step_items
from cluedose.paper.worksheets.paper import GREY
from cluedose.paper.worksheets.sheet import about
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import say

ROW = 17
COLUMNS = (0.2, 0.08, 0.18, 0.16, 0.19, 0.19)  # of the page's width


def answers(flow: Flow, title: str, sheets: Sequence[Sequence[Puzzle]]) -> None:
    page, deck, lang = flow.page, sheets[0][0].notes.deck, flow.lang
    page.line(page.left, page.top, title, 19, bold=True, serif=True, within=page.wide)
    levels = (say(lang, "worksheets.key.level", **about(case)) for case in sheets[0])
    words = " ".join([*levels, say(lang, "worksheets.key.about")])
    flow.y = page.paragraph(page.left, page.top + 32, words, 10, page.wide) + 10
    heads = [say(lang, "worksheets.sheet.code"), say(lang, "worksheets.form.level")]
    heads += [deck.kind_name(kind).say(lang, "label") for kind in KINDS]
    for index, cases in enumerate(sheets):
        if flow.turned(ROW * len(cases)) or index == 0:
            _row(flow, [*heads, say(lang, "worksheets.key.pupil")], bold=True)
        for case in cases:
            _row(flow, [case.code, str(case.level), *(deck.label(c, lang) for c in case.solution)])
        flow.page.rule(page.left, flow.y, page.right, flow.y, 0.3)
    flow.y += 18


def reasoning(flow: Flow, case: Puzzle, title: str, with_clues: bool = True) -> None:
    lang, deck = flow.lang, case.notes.deck
    clues = [
        Item("", say(lang, "worksheets.key.clues"), bold=True),
        *(Item(f"{n}.", clue.say(lang), colour=GREY) for n, clue in enumerate(case.clues, 1)),
        Item("", ""),
        Item("", say(lang, "worksheets.key.steps"), bold=True),
    ]
    items = [*(clues if with_clues else ()), *step_items(case.steps, lang)]
    flow.section(title, deck.story.solved(**deck.names(case.solution)).say(lang), items)


def _row(flow: Flow, cells: Sequence[str], bold: bool = False) -> None:
    page = flow.page
    if bold:
        page.shade(page.left, flow.y, page.wide, ROW)
    x = page.left + 4
    for index, (cell, share) in enumerate(zip(cells, COLUMNS, strict=False)):
        page.line(x, flow.y + 3, cell, SIZE, bold=bold or index == 0, within=page.wide * share - 8)
        x += page.wide * share
    flow.y += ROW
