"""A page to print, measured in points from its top left corner, with text that wraps."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path

from cluedose.pictures import lettering
from cluedose.pictures.shapes import Drawing, Shape, box, icon_shapes

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 42.0
LEADING = 1.32

# The school printer is black and white.
BLACK, GREY, PALE = "#000000", "#555555", "#e8e8e8"

# TrueType keeps the text as text, which can be searched, copied and read aloud.
_REAL_TEXT: Any = {"pdf.fonttype": 42, "pdf.use14corefonts": False, "savefig.bbox": None}


class TextLine(NamedTuple):
    x: float
    baseline: float
    text: str
    size: float
    bold: bool
    serif: bool
    colour: str
    align: str


class PaperPage:
    """It only notes what goes where. The slow part, drawing, waits until `figure()`."""

    def __init__(self, paper: str) -> None:
        self.size = wide, high = PAPERS[paper]
        self.left, self.right, self.top, self.bottom = MARGIN, wide - MARGIN, MARGIN, high - MARGIN
        self.wide = self.right - self.left
        self.lines: list[TextLine] = []
        self.words: list[str] = []  # all that is written, but for running heads
        self._shapes: list[Shape] = []
        self._icons: list[tuple[str, float, float, float, str]] = []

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
        baseline = y + size
        if within is not None and text:
            size = min(size, within / width(text, serif, bold))
        self.words.append(text)
        self.lines.append(TextLine(x, baseline, text, size, bold, serif, colour, align))

    def running_head(self, text: str) -> None:
        self.lines.append(TextLine(self.left, self.top - 9, text, 9, True, False, BLACK, "left"))

    def footer(self, text: str) -> None:
        self.line(self.left, self.bottom + 4, text, 8, colour=GREY, within=self.wide - 45)

    def heading(self, x: float, y: float, text: str, size: float = 13) -> float:
        self.line(x, y, text, size, bold=True, serif=True)
        return y + size * 1.65

    def paragraph(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        wide: float,
        colour: str = BLACK,
        bold: bool = False,
    ) -> float:
        """Returns where the next may begin."""
        for line in wrap(text, size, wide, bold):
            self.line(x, y, line, size, colour=colour, bold=bold)
            y += size * LEADING
        return y

    def rule(self, x: float, y: float, to_x: float, to_y: float, width: float = 0.5) -> None:
        self._shapes.append(Shape(Path([(x, y), (to_x, to_y)]), stroke=BLACK, width=width))

    def frame(self, x: float, y: float, wide: float, high: float, corner: float = 0) -> None:
        self._shapes.append(Shape(box(x, y, wide, high, corner), stroke=BLACK, width=1.1))

    def shade(self, x: float, y: float, wide: float, high: float, corner: float = 0) -> None:
        self._shapes.append(Shape(box(x, y, wide, high, corner), PALE))

    def icon(self, name: str, x: float, y: float, size: float, theme: str = "manor") -> None:
        self._icons.append((name, x, y, size, theme))

    def figure(self, grey: bool = False) -> Figure:
        wide, high = self.size
        figure = lettering.bare_figure((wide / 72, high / 72))
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, wide), ylim=(high, 0))
        ax.set_axis_off()
        icons = (shape for icon in self._icons for shape in icon_shapes(*icon))
        ax.add_artist(Drawing([*self._shapes, *(_printed(shape, grey) for shape in icons)]))
        for x, y, text, size, bold, serif, colour, align in self.lines:
            weight = "bold" if bold else "normal"
            lettering.write(ax, x, y, text, serif, size=size, weight=weight, color=colour, ha=align)
        return figure


class Document:
    """A PDF in memory. It bears no date, so the same pages give the same bytes."""

    def __init__(self, title: str, keywords: str = "", grey: bool = False) -> None:
        self._file, self._grey = BytesIO(), grey
        about = {"Title": title, "Keywords": keywords, "Creator": "Cluedose", "CreationDate": None}
        self._pdf = PdfPages(self._file, metadata=about)

    def add(self, page: PaperPage) -> None:
        with rc_context(_REAL_TEXT):
            self._pdf.savefig(page.figure(self._grey), facecolor="white")

    def finish(self) -> bytes:
        with rc_context(_REAL_TEXT):
            self._pdf.close()
        return self._file.getvalue()


def wrap(text: str, size: float, wide: float, bold: bool = False) -> Iterator[str]:
    space = width("n n", bold=bold) - width("nn", bold=bold)
    for part in text.split("\n"):
        words: list[str] = []
        used = 0.0
        for word in part.split(" "):
            if words and used + width(word, bold=bold) > wide / size:
                yield " ".join(words)
                words, used = [], 0
            words.append(word)
            used += width(word, bold=bold) + space
        yield " ".join(words)


def height(text: str, size: float, wide: float) -> float:
    return len(list(wrap(text, size, wide))) * size * LEADING


@lru_cache(maxsize=4096)
def width(text: str, serif: bool = False, bold: bool = False) -> float:
    return lettering.width(text, serif, bold)


def _printed(shape: Shape, grey: bool) -> Shape:
    """Decimals that no printer can show would double the file."""
    path = Path(np.asarray(shape.path.vertices).round(2), shape.path.codes)
    fill, stroke = (_grey(ink) if grey else ink for ink in (shape.fill, shape.stroke))
    return shape._replace(path=path, fill=fill, stroke=stroke)


def _grey(colour: str) -> str:
    """Somewhat lighter than the colour, since a photocopier darkens."""
    if colour == "none":
        return colour
    light = float(np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) ** 0.8)
    return to_hex((light, light, light))
