"""The chart of how each player closed in on the envelope."""

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from cluedose.game.review import Review
from cluedose.pictures.lettering import axes, plain, title
from cluedose.pictures.palette import INK, LINE, PAWNS, SOFT
from cluedose.words import say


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
