"""A page to print, measured from its top left corner, and the PDF that pages are drawn into."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from cluedose.errors import CluedoseError
from cluedose.pictures import lettering
from cluedose.pictures.manor.plan import Area, Point
from cluedose.pictures.shapes import Drawing, Shape, box, extent, icon_shapes
from cluedose.stories import MANOR
from cluedose.words import Listing

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MARGIN = 42.0
LEADING = 1.32

# The school printer is black and white.
BLACK, GREY, PALE, WHITE = "#000000", "#555555", "#e8e8e8", "#ffffff"

# TrueType keeps the text as text, which can be searched, copied and read aloud.
_REAL_TEXT: Any = {"pdf.fonttype": 42, "pdf.use14corefonts": False, "savefig.bbox": None}


@dataclass(frozen=True)
class Printing:
    """How the teacher wants something printed."""

    lang: str = "en"
    paper: str = "a4"
    large: bool = False  # The pupils' pages are in large print.
    reasons: bool = False  # The key has the full reasoning, and not only the answers.

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise CluedoseError("worksheets.no_such_paper", known=Listing(PAPERS, "or"))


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
    """It only notes what goes where. The slow part, drawing, waits until `figure()`.

    One unit is `zoom` points. So a larger zoom gives larger print, on a page that holds less.
    """

    def __init__(self, paper: str, zoom: float = 1, landscape: bool = False) -> None:
        wide, high = reversed(PAPERS[paper]) if landscape else PAPERS[paper]
        self.zoom, self.size = zoom, (wide / zoom, high / zoom)
        self.left = self.top = MARGIN / zoom
        self.right, self.bottom = self.size[0] - self.left, self.size[1] - self.top
        self.wide, self.high = self.right - self.left, self.bottom - self.top
        self.lines: list[TextLine] = []
        self.words: list[str] = []  # all that is written, but for running heads
        self._shapes: list[Callable[[], Iterable[Shape]]] = []
        self._backdrop: tuple[Callable[[Axes], None], Area, Area] | None = None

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
        """Write one line whose top is at `y`. It shrinks if it would be wider than `within`."""
        baseline = y + size
        if within is not None and width(text, serif, bold) * size > within:
            size = within / width(text, serif, bold)
        self.words.append(text)
        self.lines.append(TextLine(x, baseline, text, size, bold, serif, colour, align))

    def running_head(self, text: str) -> None:
        size = 9 / self.zoom
        self.line(self.left, self.top - 1.9 * size, text, size, bold=True, within=self.wide)
        self.words.pop()

    def footer(self, text: str) -> None:
        y, within = self.bottom + 4 / self.zoom, self.wide - 45 / self.zoom
        self.line(self.left, y, text, 8 / self.zoom, colour=GREY, within=within)

    def page_number(self, text: str) -> None:
        y = self.bottom + 4 / self.zoom
        self.line(self.right, y, text, 8 / self.zoom, bold=True, align="right")

    def paragraph(
        self, x: float, y: float, text: str, size: float, wide: float, **style: Any
    ) -> float:
        """Write the text in lines, and return where the next may begin. A long word shrinks."""
        for line in wrap(text, size, wide, style.get("bold", False)):
            self.line(x, y, line, size, within=None if " " in line else wide, **style)
            y += size * LEADING
        return y

    def rule(self, x: float, y: float, to_x: float, to_y: float, width: float = 0.5) -> None:
        self.outline([(x, y), (to_x, to_y)], width=width)

    def dashes(self, x: float, y: float, to_x: float, to_y: float) -> None:
        count = max(round(np.hypot(to_x - x, to_y - y) / 7), 1)
        points = np.linspace((x, y), (to_x, to_y), 2 * count)
        path = Path(points, [Path.MOVETO, Path.LINETO] * count)
        self.shape(Shape(path, stroke=BLACK, width=0.6))

    def outline(self, corners: Sequence[Point], fill: str = "none", width: float = 1.1) -> None:
        self._shapes.append(lambda: [Shape(Path(corners), fill, BLACK, width)])

    def frame(
        self, x: float, y: float, wide: float, high: float, corner: float = 0, width: float = 1.1
    ) -> None:
        self._shapes.append(lambda: [Shape(box(x, y, wide, high, corner), "none", BLACK, width)])

    def shade(
        self, x: float, y: float, wide: float, high: float, corner: float = 0, colour: str = PALE
    ) -> None:
        self._shapes.append(lambda: [Shape(box(x, y, wide, high, corner), colour)])

    def shape(self, shape: Shape) -> None:
        self._shapes.append(lambda: [shape])

    def icon(
        self, name: str, x: float, y: float, size: float, theme: str = MANOR, turn: float = 0
    ) -> None:
        """Draw a picture around this point, turned by so many degrees."""

        def shapes() -> Iterator[Shape]:
            turning = Affine2D().rotate_deg_around(x, y, turn)
            for shape in icon_shapes(name, x, y, size, theme):
                yield shape.moved(turning) if turn else shape

        self._shapes.append(shapes)

    def backdrop(self, draw: Callable[[Axes], None], part: Area, place: Area) -> None:
        """Put a `part` of a large picture at this `place`, behind all else, on white paper."""
        self._backdrop = draw, part, place
        wide, high = self.size
        self.shade(0, 0, wide, place.y, colour=WHITE)
        self.shade(0, 0, place.x, high, colour=WHITE)
        self.shade(0, place.y + place.high, wide, high, colour=WHITE)
        self.shade(place.x + place.wide, 0, wide, high, colour=WHITE)

    def figure(self, grey: bool = False) -> Figure:
        wide, high = self.size
        figure = lettering.bare_figure((wide * self.zoom / 72, high * self.zoom / 72))
        if self._backdrop:
            self._draw_backdrop(figure, grey, *self._backdrop)
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, wide), ylim=(high, 0))
        ax.set_axis_off()
        ax.add_artist(Drawing(_printed(one, grey) for shapes in self._shapes for one in shapes()))
        for x, y, text, size, bold, serif, colour, align in self.lines:
            style = {"size": size * self.zoom, "weight": "bold" if bold else "normal"}
            lettering.write(ax, x, y, text, serif, color=colour, ha=align, **style)
        return figure

    def _draw_backdrop(
        self, figure: Figure, grey: bool, draw: Callable[[Axes], None], part: Area, place: Area
    ) -> None:
        wide, high = self.size
        bottom = 1 - (place.y + place.high) / high
        ax = figure.add_axes((place.x / wide, bottom, place.wide / wide, place.high / high))
        draw(ax)
        ax.set(xlim=(part.x, part.x + part.wide), ylim=(part.y + part.high, part.y))
        seen = Bbox.from_bounds(*part).padded(0.5)
        for drawing in ax.findobj(Drawing):  # What cannot be seen would only swell the file.
            kept = (shape for shape in drawing.shapes if extent([shape]).overlaps(seen))
            drawing.shapes = tuple(_printed(shape, grey, decimals=3) for shape in kept)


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


class Booklet:
    """Pages that become one PDF. They are drawn one at a time, so that progress can be shown."""

    def __init__(self, title: str, pages: Iterable[PaperPage], grey: bool = False) -> None:
        self.title, self.pages, self._grey = title, list(pages), grey
        self.pdf = b""
        # It is of the words alone, without the line and page breaks that rest on a font's measures.
        words = "".join("".join(page.words) for page in self.pages)
        self.digest = "sha256:" + sha256("".join(words.split()).encode()).hexdigest()

    def make(self) -> Iterator[int]:
        """Yield how many pages are drawn. The `pdf` is there when it has ended."""
        document = Document(self.title, self.digest, self._grey)
        for number, page in enumerate(self.pages, 1):
            document.add(page)
            yield number
        self.pdf = document.finish()

    def finished(self) -> bytes:
        """Draw all the pages at once, and return the PDF."""
        for _ in self.make():
            pass
        return self.pdf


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


@lru_cache(maxsize=8192)
def width(text: str, serif: bool = False, bold: bool = False) -> float:
    return lettering.width(text, serif, bold) if text else 0


def _printed(shape: Shape, grey: bool, decimals: int = 2) -> Shape:
    """Decimals that no printer can show would double the file."""
    path = Path(np.asarray(shape.path.vertices).round(decimals), shape.path.codes)
    fill, stroke = (_grey(ink) if grey else ink for ink in (shape.fill, shape.stroke))
    return shape._replace(path=path, fill=fill, stroke=stroke)


@lru_cache(maxsize=512)
def _grey(colour: str) -> str:
    """Return a grey that is somewhat lighter than the colour, since a photocopier darkens."""
    if colour == "none":
        return colour
    light = float(np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) ** 0.8)
    return to_hex((light, light, light))
