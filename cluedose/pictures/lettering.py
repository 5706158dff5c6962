"""Where figures begin and end, and the one place where text enters them."""

import unicodedata
from base64 import b64encode
from functools import cache
from io import BytesIO, StringIO
from typing import Any, cast

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from cluedose.pictures.markup import Html, tag
from cluedose.pictures.palette import INK, PAPER, SOFT, WHITE

# Both come with matplotlib, so a figure is the same on every machine.
SANS = ("DejaVu Sans",)
SERIF = ("DejaVu Serif", *SANS)
SCREEN_DPI = 96

Bundle = tuple[dict[str, Any], dict[str, Any]]


class Picture(Figure):
    """A figure that shows itself in a notebook, with no pyplot to keep it alive."""

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        png = BytesIO()
        self.savefig(png, format="png", dpi=2 * SCREEN_DPI)
        size = {"width": round(self.get_figwidth() * SCREEN_DPI)}
        return {"image/png": b64encode(png.getvalue()).decode()}, {"image/png": size}


class PictureAxes(Axes):
    """Lets a drawing return its axes, as is the custom, and still be seen."""

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return cast(Picture, self.figure)._repr_mimebundle_()


def new_figure(size: tuple[float, float] = (6.4, 4.0)) -> Picture:
    return Picture(figsize=size, facecolor=PAPER, layout="constrained")


def bare_figure(size: tuple[float, float]) -> Picture:
    """For a drawing that places everything itself, whatever the user's matplotlib settings."""
    figure = Picture(figsize=size, facecolor=WHITE)
    figure.set_layout_engine("none")
    return figure


def axes(ax: Axes | None = None, size: tuple[float, float] = (6.4, 4.0)) -> Axes:
    """The caller's axes, or else new ones in the house style, `size` inches large."""
    if ax is not None:
        return ax
    ax = new_figure(size).add_subplot(axes_class=PictureAxes, facecolor=PAPER)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(SOFT)
    ax.tick_params(color=SOFT, labelcolor=INK)
    return ax


def printable(text: str, bold: bool = False) -> str:
    """The text with a stand-in for each character that the fonts lack."""
    letters = _letters(bold)
    return "".join(
        letter if ord(letter) in letters or letter == "\n" else _stand_in(letter)
        for letter in unicodedata.normalize("NFC", text)
    )


def plain(text: str, longest: int | None = None) -> str:
    """Text for a tick, a legend or an axis label, where matplotlib would look for mathtext."""
    text = printable(text)
    if longest is not None and len(text) > longest:
        text = text[: longest - 1] + "…"
    return text.replace("$", r"\$")


def write(ax: Axes, x: float, y: float, text: str, serif: bool = False, **style: Any) -> Text:
    """`ax.text`, for any text at all."""
    style = {"color": INK, "family": SERIF if serif else SANS, **style}
    text = printable(text, bold=style.get("weight", style.get("fontweight")) == "bold")
    return ax.text(x, y, text, parse_math=False, usetex=False, **style)


def title(ax: Axes, text: str, size: float = 13) -> None:
    ax.set_title(
        printable(text, bold=True),
        family=SERIF,
        weight="bold",
        size=size,
        color=INK,
        loc="left",
        parse_math=False,
    )


def width(text: str, serif: bool = False, bold: bool = False) -> float:
    """How wide one line is, in units of its font size."""
    family, weight = SERIF if serif else SANS, "bold" if bold else "normal"
    font = FontProperties(family=family, weight=weight, size=100)
    wide, _, _ = text_to_path.get_text_width_height_descent(printable(text, bold), font, False)
    return float(wide) / 100


def svg(drawing: Figure | Axes) -> str:
    """The same text for the same figure, on every run."""
    out = StringIO()
    with rc_context({"svg.hashsalt": "cluedose", "svg.fonttype": "path", "savefig.bbox": None}):
        nothing = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        cast(Figure, drawing.figure).savefig(out, format="svg", metadata=nothing)
    text = out.getvalue()
    return text[text.index("<svg") :]


def image_html(drawing: Figure | Axes, alt: str) -> Html:
    """A figure for an HTML widget, with words for those who cannot see it."""
    source = "data:image/svg+xml;base64," + b64encode(svg(drawing).encode()).decode()
    return tag("img", src=source, alt=alt, style="max-width:100%;height:auto")


@cache
def _letters(bold: bool) -> frozenset[int]:
    font = findfont(FontProperties(family=SANS, weight="bold" if bold else "normal"))
    return frozenset(get_font(font).get_charmap())


def _stand_in(letter: str) -> str:
    kind = unicodedata.category(letter)
    if letter.isspace():
        return " "
    if kind == "So":  # by name, so that two players called by emoji stay two players
        return f"[{unicodedata.name(letter, '?').lower()}]"
    return "" if kind in ("Cc", "Cf", "Mn", "Sk") else "□"
