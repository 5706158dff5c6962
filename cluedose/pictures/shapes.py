"""Vector drawings on a figure. Lines and letters grow and shrink with the drawing."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, cast
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib import SVGPath
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox, Transform

from cluedose.pictures import art
from cluedose.pictures.lettering import SANS, SERIF, printable

CODES = {"moveTo": Path.MOVETO, "lineTo": Path.LINETO, "qCurveTo": Path.CURVE3}
MOVES: dict[str, Callable[..., object]] = {
    "translate": Affine2D.translate,
    "scale": Affine2D.scale,
    "rotate": Affine2D.rotate_deg,
}


class Shape(NamedTuple):
    path: Path
    fill: str = "none"
    stroke: str = "none"
    width: float = 0
    opacity: float = 1

    def moved(self, move: Affine2D) -> "Shape":
        (a, b, _), (c, d, _), _ = move.get_matrix()
        grown = abs(a * d - b * c) ** 0.5
        return self._replace(path=self.path.transformed(move), width=self.width * grown)


class Drawing(Artist):
    """Many shapes as one artist, which is several times quicker than a patch for each."""

    def __init__(self, shapes: Iterable[Shape], zorder: float = 1) -> None:
        super().__init__()
        self.shapes = tuple(shapes)
        self.set_zorder(zorder)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        transform = cast(Transform, self.get_transform().frozen())
        points = _points(transform, renderer)
        pen = renderer.new_gc()
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_snap(False)
        for shape in self.shapes:
            pen.set_alpha(shape.opacity)
            pen.set_foreground(to_rgba(shape.stroke))
            pen.set_linewidth(0 if shape.stroke == "none" else shape.width * points)
            fill = None if shape.fill == "none" else to_rgba(shape.fill, shape.opacity)
            renderer.draw_path(pen, shape.path, transform, fill)
        pen.restore()


class Caption(Text):
    """A line of centred text whose size is `height` in the drawing's own units."""

    def __init__(self, x: float, y: float, text: str, height: float, **style: Any) -> None:
        style = {"family": SERIF, "weight": "bold", "ha": "center", "zorder": 2, **style}
        baseline = y + 0.35 * height  # y grows downwards on a board
        super().__init__(x, baseline, printable(text, bold=True), parse_math=False, **style)
        self.height = height
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        self.set_fontsize(self.height * _points(self.get_transform(), renderer))
        super().draw(renderer)


def draw_icon(
    ax: Axes, name: str, x: float, y: float, size: float, theme: str = "manor", zorder: float = 3
) -> None:
    """The picture that `art.icon_svg` gives, centred on a point of axes with equal scales."""
    ax.add_artist(Drawing(icon_shapes(name, x, y, size, theme, bool(ax.yaxis_inverted())), zorder))


def icon_shapes(
    name: str, x: float, y: float, size: float, theme: str, y_grows_down: bool = True
) -> list[Shape]:
    drawing = art.icon(name, theme)
    middle, scale = art.ICON_SIZE / 2, size / art.ICON_SIZE
    upright = scale if y_grows_down else -scale
    move = Affine2D().translate(-middle, -middle).scale(scale, upright).translate(x, y)
    return [] if drawing is None else [shape.moved(move) for shape in shapes_of(drawing)]


@cache
def shapes_of(drawing: Element) -> tuple[Shape, ...]:
    return tuple(_flatten(drawing, {}))


def extent(shapes: Iterable[Shape]) -> Bbox:
    """Roughly where the shapes are: the handles of curves count too."""
    corners = Path.make_compound_path(*(shape.path for shape in shapes)).vertices
    box = Bbox.null()
    box.update_from_data_xy(corners)
    return box


def box(x: float, y: float, wide: float, high: float, corner: float = 0) -> Path:
    if corner:
        size = {"x": x, "y": y, "width": wide, "height": high, "rx": corner}
        return _outline(Element("rect", {key: str(value) for key, value in size.items()}))
    return Path([(x, y), (x + wide, y), (x + wide, y + high), (x, y + high), (x, y)], closed=True)


def _flatten(element: Element, inherited: Mapping[str, str]) -> Iterator[Shape]:
    pen = {**inherited, "transform": "", **element.attrib}
    if element.tag == "g":
        shapes = [shape for child in element for shape in _flatten(child, pen)]
    else:
        line, opacity = float(pen["stroke-width"]), float(pen.get("opacity", 1))
        shapes = [Shape(_outline(element), pen["fill"], pen["stroke"], line, opacity)]
    move = Affine2D()
    for name, numbers in reversed(re.findall(r"(\w+)\((.*?)\)", pen["transform"])):
        MOVES[name](move, *map(float, numbers.split()))
    return (shape.moved(move) for shape in shapes) if pen["transform"] else iter(shapes)


def _outline(element: Element) -> Path:
    if element.tag == "text":
        size, x, y = (float(element.attrib[key]) for key in ("font-size", "x", "y"))
        font = FontProperties(family=SANS, weight="bold")
        letter = TextPath((0, 0), element.text or "", size, font)
        middle = letter.get_extents().intervalx.mean()
        return letter.transformed(Affine2D().translate(-middle, 0).scale(1, -1).translate(x, y))
    bare = Element(element.tag, {k: v for k, v in element.items() if k != "transform"})
    pen = RecordingPen()
    SVGPath.fromstring(ElementTree.tostring(bare)).draw(pen)
    corners: list[tuple[float, float]] = []
    codes = []
    for step, points in pen.value:
        if step == "closePath":
            corners.append(corners[-1])
            codes.append(Path.CLOSEPOLY)
        corners += points
        codes += [CODES.get(step, Path.CURVE4)] * len(points)
    return Path(corners, codes)


def _points(transform: Transform, renderer: RendererBase) -> float:
    """The length of one unit."""
    (left, _), (right, _) = transform.transform([(0, 0), (1, 0)])
    return float(abs(right - left) / renderer.points_to_pixels(1))
