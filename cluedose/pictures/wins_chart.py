"""The chart of who won a match."""

from textwrap import shorten, wrap

from matplotlib.axes import Axes

from cluedose.matches.results import Match, mishaps
from cluedose.pictures.lettering import axes, plain, title, write
from cluedose.pictures.palette import BRASS, INK, SOFT
from cluedose.words import Listing, percent, say

_WARNING = "#a3261b"


def wins_chart(match: Match, ax: Axes | None = None, lang: str = "en") -> Axes:
    scores, rows = match.bots, range(len(match.bots))
    doubts = _doubts(match, lang)
    ax = axes(ax, (6.4, 1.5 + 0.42 * len(scores) + 0.3 * len(doubts)))
    ax.barh(rows, [score.share for score in scores], height=0.6, color=BRASS)
    for row, score in enumerate(scores):
        low, high = score.interval
        ax.plot((low, high), (row, row), color=INK, marker="|", markersize=9, linewidth=1.5)
        write(ax, high, row, "  " + percent(score.share, lang), va="center", weight="bold")
    even = 1 / len(scores)
    ax.axvline(even, color=SOFT, linestyle="--", linewidth=1, zorder=0)
    write(ax, even, -0.65, " " + say(lang, "arena.chart.chance"), color=SOFT, size=9, va="center")
    ax.set_yticks(rows, [plain(score.name, longest=22) for score in scores])
    ax.set_ylim(len(scores) - 0.5, -0.9)
    shares = (0, 0.25, 0.5, 0.75, 1)
    ax.set_xticks(shares, [plain(percent(share, lang)) for share in shares])
    ax.set_xlim(0, 1.12)  # room for the words after a full bar
    ax.set_xlabel(plain(say(lang, "arena.chart.axis")), color=INK)
    title(ax, say(lang, "arena.chart.title", count=match.games))
    if doubts:  # a chart is often shown without the table, and must not pass for a fair result
        ax.set_ylim(len(scores) + 0.6 * len(doubts) - 0.3, -0.9)
        for row, line in enumerate(doubts):
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            write(ax, 0.01, len(scores) + 0.6 * row, line, color=_WARNING, size=9, bbox=box)
    return ax


def _doubts(match: Match, lang: str) -> list[str]:
    lines = mishaps(match, lang)
    if blamed := dict.fromkeys(fault.bot[:22] for fault in match.faults if fault.bot):
        lines.append(say(lang, "arena.chart.blamed", bots=Listing(blamed)))
    if match.faults:
        lines += [shorten(line, 240) for line in match.faults[0].message.split("\n")]
    return [line for words in lines for line in wrap(words, 64)]
