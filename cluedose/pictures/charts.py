"""The charts: who won a match, and how each player closed in on the envelope."""

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from cluedose.pictures.lettering import axes, plain, title, write
from cluedose.pictures.palette import BRASS, INK, LINE, PAWNS, SOFT
from cluedose.players.arena.results import Match
from cluedose.players.review import Review
from cluedose.words import percent, say


def wins_chart(match: Match, ax: Axes | None = None, lang: str = "en") -> Axes:
    scores, rows = match.bots, range(len(match.bots))
    ax = axes(ax, (6.4, 1.5 + 0.42 * len(scores)))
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
    return ax


def envelopes_chart(
    review: Review, ax: Axes | None = None, lang: str = "en", chosen: str | None = None
) -> Axes:
    """Each player's possible envelopes turn by turn. The `chosen` player's line stands out."""
    ax = axes(ax, (4.3, 3.1))
    pawns, turns = review.turns[0].view.pawns, len(review.turns)
    apart = max(1, turns // 7)  # between markers, which are staggered so that none hides another
    markers = []
    for seat, player in enumerate(review.players):
        pawn, weight = PAWNS[pawns[player]], 3 if player == chosen else 1.3
        counts = review.remaining(player)
        ax.plot(
            counts,
            drawstyle="steps-post",
            color=pawn.colour,
            linewidth=weight,
            zorder=2 + weight,
            path_effects=[withStroke(linewidth=weight + 1, foreground=SOFT)],  # white shows too
        )
        marked = range(seat * apart // len(review.players), turns, apart)
        markers += ax.plot(
            marked,
            [counts[turn] for turn in marked],
            pawn.marker,
            color=pawn.colour,
            markeredgecolor=INK,
            zorder=6,
        )
    ax.set_yscale("log")  # so that every halving is a step of the same height
    ticks = (1, 3, 10, 30, 100, 300)
    ax.set_yticks(ticks, map(str, ticks))
    ax.minorticks_off()
    ax.set(xlim=(-0.02 * turns, 1.02 * turns - 1), ylim=(0.8, 330))
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    ax.grid(axis="y", color=LINE, linewidth=0.6)
    ax.set_xlabel(plain(say(lang, "review.chart.turn")), color=INK)
    title(ax, say(lang, "review.chart.title"), size=11)
    names = [plain(player, longest=10) for player in review.players]
    ax.legend(markers, names, loc="lower left", fontsize=8.5, handletextpad=0.1, labelcolor=INK)
    return ax
