"""The one way to lay out a page: parts follow each other downwards, and on to the next page."""

from collections.abc import Callable

from cluedose.paper.page import PaperPage, Printing
from cluedose.words import say

# A part is given the page, where to begin and how wide to be. It returns where it ended.
Part = Callable[[PaperPage, float, float], float]
Fill = Callable[["Flow"], None]  # It adds parts, and may be called again to try another size.

LARGE_PRINT = 1.6
ZOOMS = (1, 0.96, 0.92, 0.88, 0.84, 0.8, 0.75, 0.7)  # at which a page is tried, until all fits
GUTTER = 12


class Flow:
    def __init__(self, printing: Printing, zoom: float = 1, spare: float = 0) -> None:
        self.printing, self.lang = printing, printing.lang
        self.pages = [PaperPage(printing.paper, zoom)]
        self.y = self.page.top
        self.spare = spare  # room that would be left on the page, which parts may share out
        self.title = ""  # of what is being added, to be repeated if it runs on to another page
        self._beside_until = self._beside_wide = 0.0

    @classmethod
    def for_pupils(cls, printing: Printing) -> "Flow":
        return cls(printing, LARGE_PRINT if printing.large else 1)

    @property
    def page(self) -> PaperPage:
        return self.pages[-1]

    @property
    def wide(self) -> float:
        """How wide the next part may be."""
        return self._width_at(self.y)

    def add(self, *parts: Part) -> None:
        """Add parts that stay together on a page."""
        if not self.has_room_for(*parts) and self.y > self.page.top:
            self.turn()
        self.y = self._draw(self.page, parts)

    def has_room_for(self, *parts: Part) -> bool:
        return self._draw(self._blank_page(), parts) <= self.page.bottom + 0.01

    def add_whole(self, fill: Fill) -> None:
        """Add what `fill` adds, which is split only if no page could hold it."""
        if not self._holds(fill, self.y) and self._holds(fill, self.page.top):
            self.turn()
        fill(self)

    def beside(self, wide: float, bottom: float) -> None:
        """Keep the next parts clear of something this wide at the right, down to its bottom."""
        self._beside_wide, self._beside_until = wide + GUTTER, bottom

    def go_below(self) -> None:
        """Go on below whatever stands at the right."""
        self.y = max(self.y, self._beside_until)

    def turn(self) -> None:
        self.pages.append(self._blank_page())
        self.y, self._beside_until = self.page.top, 0
        if self.title:
            self.page.running_head(say(self.lang, "paper.continued", title=self.title))

    def _blank_page(self) -> PaperPage:
        return PaperPage(self.printing.paper, self.page.zoom)

    def _draw(self, page: PaperPage, parts: tuple[Part, ...]) -> float:
        y = self.y
        for part in parts:
            y = part(page, y, self._width_at(y))
        return y

    def _width_at(self, y: float) -> float:
        return self.page.wide - self._beside_wide if y < self._beside_until else self.page.wide

    def _holds(self, fill: Fill, y: float) -> bool:
        trial = Flow(self.printing, self.page.zoom, self.spare)
        trial.y = y
        fill(trial)
        return len(trial.pages) == 1


def one_page(printing: Printing, fill: Fill) -> list[PaperPage]:
    """Return the page, as large as fits. Large print never shrinks, and takes more pages."""
    if printing.large:
        flow = Flow.for_pupils(printing)
        fill(flow)
        return flow.pages
    for zoom in ZOOMS:
        flow = Flow(printing, zoom)
        fill(flow)
        if len(flow.pages) == 1:
            flow = Flow(printing, zoom, spare=max(flow.page.bottom - flow.y - 1, 0))
            fill(flow)
            break
    return flow.pages


def for_both_sides(sheets: list[list[PaperPage]], printing: Printing) -> list[PaperPage]:
    """Return the pupils' pages in a row, with blanks so that no two pupils share a leaf."""
    needs_blanks = len(sheets) > 1 and any(len(pages) > 1 for pages in sheets)
    row = []
    for pages in sheets:
        row += pages
        if needs_blanks and len(pages) % 2:
            row.append(PaperPage(printing.paper))
    return row
