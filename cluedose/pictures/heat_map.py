"""The chance of each card being with each holder, as shades."""

from itertools import accumulate
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.pictures.lettering import axes, plain, title, write
from cluedose.pictures.palette import GREEN, INK, PAPER, SOFT, WHITE
from cluedose.words import percent, say

SHADES = LinearSegmentedColormap.from_list("chance", [WHITE, "#9cc7ae", GREEN])
MARKS = {0: "×", 1: "✓"}  # what is certain does not rest on colour alone


def heat_map(known: Knowledge, ax: Axes | None = None, lang: str = "en") -> Axes:
    deck, holders = known.notes.deck, known.notes.holders
    chances = [[known.probability(card, holder) for holder in holders] for card in deck.cards]
    heading = say(lang, "counting.heat_map.title", count=known.deals)
    ax = axes(ax, size=(7.6, 1.5 + 0.25 * len(deck.cards)))
    shades = [[float(chance) for chance in row] for row in chances]
    ax.imshow(shades, cmap=SHADES, vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    for y, row in enumerate(chances):
        for x, chance in enumerate(row):
            text = MARKS[int(chance)] if chance in MARKS else percent(chance, lang)
            colour = WHITE if chance > 0.78 else INK if chance else SOFT
            write(ax, x, y, text, color=colour, size=9, ha="center", va="center_baseline")

    names = [known.notes.label(holder, lang) for holder in holders]
    players = len(known.notes.players)
    names[:players] = [plain(name, longest=60 // len(holders)) for name in names[:players]]
    ax.set_xticks(range(len(holders)), names)
    ax.set_yticks(range(len(deck.cards)), [plain(deck.label(c, lang), 22) for c in deck.cards])
    ax.xaxis.tick_top()
    ax.tick_params(length=0, labelsize=9)
    ax.spines[:].set_visible(False)
    for end in accumulate(map(len, (deck.suspects, deck.weapons))):
        ax.axhline(end - 0.5, color=PAPER, linewidth=4)
        ax.axhline(end - 0.5, color=SOFT, linewidth=0.8)
    ax.axvline(len(holders) - 1.5, color=SOFT, linewidth=0.8)
    title(ax, heading, size=11 if known.deals < 10**12 else 9)
    ax.set_xlabel(fill(say(lang, "common.equally_likely"), 90), color=SOFT, size=8, loc="left")
    return ax
