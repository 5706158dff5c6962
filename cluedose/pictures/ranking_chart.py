"""A tournament's ranking in the shape of a projector's screen, in up to three columns."""

import re
from itertools import takewhile
from math import ceil

from matplotlib.axes import Axes

from cluedose.matches.ranking import Standing, Tournament, extent, verdict
from cluedose.pictures.lettering import PictureAxes, bare_figure, printable, width, write
from cluedose.pictures.palette import BRASS, GREEN, INK, LINE, PAPER, RED, SOFT
from cluedose.words import percent, say

# Everything is placed in points, on a page of 16 by 9.
_WIDE, _HIGH, _MARGIN = 960, 540, 16
_TOP, _BOTTOM = 72, 496  # of the rows
_MOST_ROWS = 16


def ranking_chart(result: Tournament, ax: Axes | None = None, lang: str = "en") -> Axes:
    if ax is None:
        ax = bare_figure((_WIDE / 72, _HIGH / 72)).add_axes((0, 0, 1, 1), axes_class=PictureAxes)
        ax.figure.set_facecolor(PAPER)
    ax.set(xlim=(0, _WIDE), ylim=(_HIGH, 0))
    ax.set_axis_off()
    _words(ax, _MARGIN, 24, verdict(result, lang, longest=40), 22, serif=True, bold=True)
    _words(ax, _MARGIN, 52, extent(result, lang), 14, color=SOFT)
    columns = min(3, ceil(len(result.bots) / _MOST_ROWS)) or 1
    rows = ceil(len(result.bots) / columns) or 1
    step, wide = min(80, (_BOTTOM - _TOP) / rows), (_WIDE - _MARGIN) / columns
    size, names = min(22, 0.6 * step), _short_names(result)
    naming = min(max((width(name, bold=True) for name in names), default=0) * size, 0.36 * wide)
    longest_bar = max([1 / result.seats, *(one.interval[1] for one in result.bots)])
    scale = (wide - naming - 6 * size - _MARGIN) / longest_bar
    for index, (one, name) in enumerate(zip(result.bots, names, strict=True)):
        column, row = divmod(index, rows)
        left, y = _MARGIN + column * wide, _TOP + (row + 0.5) * step
        start, leads = left + naming + 2.4 * size, one.places[0] == 1
        _words(ax, left + 1.4 * size, y, str(one.place), size, color=SOFT, ha="right")
        _words(
            ax, left + 1.9 * size, y, name, size, naming, leads, color=RED if one.forfeits else INK
        )
        even = start + scale / result.seats
        ax.plot((even, even), (y - step / 2, y + step / 2), ":", color=GREEN, linewidth=1.2)
        ax.barh(y, one.share * scale, 0.7 * step, start, color=_colour(one))
        low, high = (start + end * scale for end in one.interval)
        ax.plot((low, high), (y, y), color=INK, marker="|", markersize=size / 2, linewidth=1.3)
        _words(ax, max(high, even) + size / 2, y, percent(one.share, lang), size, bold=leads)
    for row, line in enumerate(_key(result, lang)):
        _words(ax, _MARGIN, 512 + 16 * row, line, 12, color=SOFT)
    return ax


def _short_names(result: Tournament) -> list[str]:
    """Without a long beginning or end that all the files share, such as the lesson's name."""
    files = [one.name for one in result.bots if one.entered]
    first, last = _shared_start(files), _shared_start([name[::-1] for name in files])[::-1]
    return [one.name.removeprefix(first).removesuffix(last) or one.name for one in result.bots]


def _shared_start(names: list[str]) -> str:
    """In whole words, and only if it is long."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    start = re.sub(r"[^\W_]*$", "", "".join(letters[0] for letters in alike))
    return start if len(start) >= 8 and len(names) > 1 else ""


def _colour(one: Standing) -> str:
    return "#a9bdb6" if one.entered is None else BRASS if one.places[0] == 1 else LINE


def _key(result: Tournament, lang: str) -> list[str]:
    marks = {
        "yardsticks": sum(one.entered is None for one in result.bots),
        "forfeits": sum(one.forfeits > 0 for one in result.bots),
        "left_out": sum(fault.game is None for fault in result.faults),
    }
    more = (say(lang, f"tournament.chart.{key}", count=n) for key, n in marks.items() if n)
    return [say(lang, "tournament.chart.key", share=1 / result.seats), " ".join(more)]


def _words(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    size: float,
    room: float = _WIDE - 2 * _MARGIN,
    bold: bool = False,
    serif: bool = False,
    **style: object,
) -> None:
    """One line. If it is too long for its `room` it shrinks a little, and then loses its middle."""
    whole = text = printable(text, bold)
    size = max(0.75 * size, min(size, room / (width(text, serif, bold) or 1)))
    kept = len(whole) // 2 + 1
    while (wide := width(text, serif, bold) * size) > room + 0.01 and kept > 1:
        kept = max(1, min(kept - 1, round(kept * room / wide)))
        text = f"{whole[:kept]}…{whole[-kept:]}"
    zoom = ax.bbox.width / ax.figure.dpi * 72 / _WIDE  # a caller's axes may be of any size
    weight = "bold" if bold else "normal"
    write(ax, x, y + 0.36 * size, text, serif, size=size * zoom, weight=weight, **style)
