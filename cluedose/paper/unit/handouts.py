"""Each period's sheet and exit tickets."""

from functools import partial

from cluedose.paper import parts
from cluedose.paper.cases import add_case
from cluedose.paper.exercises import add_sheet
from cluedose.paper.flow import Flow, one_page
from cluedose.paper.page import GREY, PaperPage, Printing
from cluedose.paper.unit.periods import Period
from cluedose.words import say

SMALLEST_ZOOM = 0.88  # If three tickets would be smaller than this, a page has two.


def question_sheet(period: Period, printing: Printing) -> list[PaperPage]:
    return one_page(printing, partial(add_sheet, sheet=period.sheet))


def tickets(period: Period, printing: Printing) -> list[PaperPage]:
    def fill(flow: Flow, copies: int) -> None:
        (case,), (labels,) = period.ticket.cases, period.ticket.labels()
        for copy in range(copies):
            if copy:
                flow.add(parts.gap(flow.spare / copies), _line_to_cut)
            add_case(flow, case, heading, labels)

    def heading(page: PaperPage, y: float, wide: float) -> float:
        page.line(page.left, y, period.ticket.title, 12, bold=True, serif=True, within=0.4 * wide)
        name = say(printing.lang, "paper.name")
        parts.blank(page, name, page.left + 0.43 * wide, y + 2, page.left + wide)
        return y + 20

    pages = one_page(printing, partial(fill, copies=1 if printing.large else 3))
    if not printing.large and (len(pages) > 1 or pages[0].zoom < SMALLEST_ZOOM):
        pages = one_page(printing, partial(fill, copies=2))
    return pages


def _line_to_cut(page: PaperPage, y: float, wide: float) -> float:
    page.line(page.left - 13, y - 0.5, "✂", 10, colour=GREY)
    page.dashes(page.left, y + 6, page.right, y + 6)
    return y + 16
