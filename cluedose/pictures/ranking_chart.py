"""A tournament's ranking in the shape of a projector's screen, in up to three columns."""

from math import ceil

from matplotlib.axes import Axes

from cluedose.bots.arena.ranking import Standing, Tournament, extent, verdict
from cluedose.pictures.lettering import axes, printable, width, write
from cluedose.pictures.palette import BRASS, GREEN, INK, LINE, RED, SOFT
from cluedose.words import percent, say

# Everything is placed in points, on a page of 16 by 9.
_WIDE, _HIGH, _MARGIN = 960, 540, 16
_TOP, _BOTTOM = 78, 500  # of the rows
_MOST_ROWS = 16


def ranking_chart(result: Tournament, ax: Axes | None = None, lang: str = "en") -> Axes:
    ax = axes(ax, (_WIDE / 72, _HIGH / 72))
    ax.set(xlim=(0, _WIDE), ylim=(_HIGH, 0))
    ax.set_axis_off()
    page = _Page(ax)
    page.words(_MARGIN, 22, verdict(result, lang), 22, _WIDE - 2 * _MARGIN, serif=True, bold=True)
    page.words(_MARGIN, 52, extent(result, lang), 14, _WIDE - 2 * _MARGIN, color=SOFT)
    columns = min(3, ceil(len(result.bots) / _MOST_ROWS)) or 1
    rows = ceil(len(result.bots) / columns) or 1
    step, wide = min(64, (_BOTTOM - _TOP) / rows), (_WIDE - _MARGIN) / columns
    size = min(22, 0.6 * step)
    longest = max((width(one.name, bold=True) for one in result.bots), default=0) * size
    naming = min(longest + 1, 0.36 * wide) + 2.4 * size  # with the place before it
    scale = (wide - naming - 3.6 * size - _MARGIN) / max(
        [1 / result.seats, *(one.interval[1] for one in result.bots)]
    )
    for index, one in enumerate(result.bots):
        column, row = divmod(index, rows)
        left, y = _MARGIN + column * wide, _TOP + (row + 0.5) * step
        start, leads = left + naming, one.places[0] == 1
        page.words(left + 1.4 * size, y, str(one.place), size, color=SOFT, ha="right")
        colour = RED if one.forfeits else INK
        page.words(left + 1.9 * size, y, one.name, size, naming - 2.3 * size, leads, color=colour)
        ax.barh(y, one.share * scale, 0.7 * step, start, color=_colour(one))
        ends = [start + end * scale for end in one.interval]
        ax.plot(ends, (y, y), color=INK, marker="|", markersize=0.5 * size, linewidth=1.3)
        share = percent(one.share, lang)
        page.words(left + wide - _MARGIN, y, share, size, bold=leads, ha="right")
        even = start + scale / result.seats
        ax.plot((even, even), (y - step / 2, y + step / 2), ":", color=GREEN, linewidth=1.2)
    for row, line in enumerate(_key(result, lang)):
        page.words(_MARGIN, 514 + 17 * row, line, 12, _WIDE - 2 * _MARGIN, color=SOFT)
    return ax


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


class _Page:
    def __init__(self, ax: Axes) -> None:
        self._ax = ax
        own = ax.figure.get_layout_engine() is not None and len(ax.figure.axes) == 1
        inches = ax.figure.bbox.width / ax.figure.dpi * (1 if own else ax.get_position().width)
        self._zoom = 0.99 * inches * 72 / _WIDE  # a caller's axes may be of any size

    def words(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        room: float = _WIDE,
        bold: bool = False,
        serif: bool = False,
        **style: object,
    ) -> None:
        """One line. If it is too long for its `room` it shrinks a little, and then it is cut."""
        text = printable(text, bold)[:300]
        size = max(0.75 * size, min(size, room / (width(text, serif, bold) or 1)))
        while (wide := width(text, serif, bold) * size) > room + 0.01 and len(text) > 2:
            text = text[: min(len(text) - 2, int(len(text) * room / wide))] + "…"
        weight = "bold" if bold else "normal"
        write(
            self._ax, x, y, text, serif, size=size * self._zoom, weight=weight, va="center", **style
        )
