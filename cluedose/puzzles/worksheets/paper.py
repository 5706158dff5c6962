"""A page to print, measured in points from its top left corner, with text that wraps."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.path import Path

from cluedose.pictures import lettering
from cluedose.pictures.shapes import Drawing, Shape, box, draw_icon

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 42.0
LEADING = 1.32

# The school printer is black and white.
BLACK, GREY, PALE = "#000000", "#555555", "#e8e8e8"

# TrueType keeps the text as text, which can be searched, copied and read aloud.
_REAL_TEXT: Any = {"pdf.fonttype": 42, "pdf.use14corefonts": False, "savefig.bbox": None}


class PaperPage:
    def __init__(self, paper: str) -> None:
        wide, high = PAPERS[paper]
        self.left, self.right, self.top, self.bottom = MARGIN, wide - MARGIN, MARGIN, high - MARGIN
        self.wide = self.right - self.left
        self.figure = lettering.bare_figure((wide / 72, high / 72))
        self._ax = self.figure.add_axes((0, 0, 1, 1), xlim=(0, wide), ylim=(high, 0))
        self._ax.set_axis_off()

    def line(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        serif: bool = False,
        colour: str = BLACK,
        align: str = "left",
        within: float | None = None,
    ) -> None:
        """One line whose top is at `y`. It shrinks if it would be wider than `within`."""
        baseline, weight = y + size, "bold" if bold else "normal"
        if within is not None:
            size = min(size, within / _width(text, serif, bold))
        lettering.write(
            self._ax, x, baseline, text, serif, size=size, weight=weight, color=colour, ha=align
        )

    def heading(self, x: float, y: float, text: str, size: float = 13) -> float:
        self.line(x, y, text, size, bold=True, serif=True)
        return y + size * 1.65

    def paragraph(
        self, x: float, y: float, text: str, size: float, wide: float, colour: str = BLACK
    ) -> float:
        """Returns where the next may begin."""
        for line in wrap(text, size, wide):
            self.line(x, y, line, size, colour=colour)
            y += size * LEADING
        return y

    def rule(self, x: float, y: float, to_x: float, to_y: float, width: float = 0.5) -> None:
        self._draw(Shape(Path([(x, y), (to_x, to_y)]), stroke=BLACK, width=width))

    def frame(self, x: float, y: float, wide: float, high: float, corner: float = 0) -> None:
        self._draw(Shape(box(x, y, wide, high, corner), stroke=BLACK, width=1.1))

    def shade(self, x: float, y: float, wide: float, high: float, corner: float = 0) -> None:
        self._draw(Shape(box(x, y, wide, high, corner), PALE))

    def icon(self, name: str, x: float, y: float, size: float, theme: str = "manor") -> None:
        draw_icon(self._ax, name, x, y, size, theme)

    def _draw(self, shape: Shape) -> None:
        self._ax.add_artist(Drawing([shape]))


class Document:
    """A PDF in memory. It bears no date, so the same pages give the same bytes."""

    def __init__(self, title: str) -> None:
        self._file = BytesIO()
        about = {"Title": title, "Creator": "Cluedose", "CreationDate": None}
        self._pdf = PdfPages(self._file, metadata=about)

    def add(self, page: PaperPage) -> None:
        with rc_context(_REAL_TEXT):
            self._pdf.savefig(page.figure, facecolor="white")

    def finish(self) -> bytes:
        with rc_context(_REAL_TEXT):
            self._pdf.close()
        return self._file.getvalue()


def wrap(text: str, size: float, wide: float) -> Iterator[str]:
    words: list[str] = []
    used, space = 0.0, _width("n n") - _width("nn")
    for word in text.split(" "):
        if words and used + _width(word) > wide / size:
            yield " ".join(words)
            words, used = [], 0
        words.append(word)
        used += _width(word) + space
    yield " ".join(words)


def height(text: str, size: float, wide: float) -> float:
    return len(list(wrap(text, size, wide))) * size * LEADING


@lru_cache(maxsize=2048)
def _width(text: str, serif: bool = False, bold: bool = False) -> float:
    return lettering.width(text, serif, bold)
