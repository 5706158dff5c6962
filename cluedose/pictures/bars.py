"""A bar chart in one call, for the lessons."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes

from cluedose.engine.rules.cards import KINDS, STANDARD
from cluedose.errors import CluedoseError
from cluedose.pictures import lettering
from cluedose.pictures.palette import BRASS, INK
from cluedose.words import number, percent

MOST_BARS = 40


def bars(
    values: Mapping[Any, float | Fraction],
    title: str = "",
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """A bar for each value. A Fraction is written as a percentage."""
    if not 0 < len(values) <= MOST_BARS:
        raise CluedoseError("exercise.bars", most=MOST_BARS)
    names = [label_of(key, lang) for key in values]
    figures = [_written(value, lang) for value in values.values()]
    lengths, rows = [float(value) for value in values.values()], range(len(values))
    ax = lettering.axes(ax, (6.4, 0.6 + 0.3 * len(values)))
    ax.barh(rows, lengths, height=0.7, color=BRASS)
    for row, length, figure in zip(rows, lengths, figures, strict=True):
        lettering.write(ax, length, row, f" {figure}", va="center")
    ax.set_yticks(rows, [lettering.plain(name, longest=36) for name in names], color=INK)
    # Shares keep one scale, so that two charts can be compared by eye.
    whole = 1 if all(isinstance(value, Fraction) for value in values.values()) else 0
    ax.set(xticks=[], xlim=(min(0, *lengths), max(whole, *lengths) * 1.18 or 1))
    ax.set_ylim(len(values) - 0.5, -0.5)
    ax.spines["bottom"].set_visible(False)
    lettering.title(ax, title, size=11)
    pairs = (f"{name}: {figure}" for name, figure in zip(names, figures, strict=True))
    ax.set_label("; ".join([title, *pairs]))  # for those who cannot see the chart
    return ax


def label_of(key: object, lang: str) -> str:
    """Code names a card by its id, but a reader should see the name on the card."""
    if isinstance(key, tuple):
        return ", ".join(label_of(part, lang) for part in key)
    if key in KINDS:
        return STANDARD.kind_name(str(key)).say(lang, "label")
    return STANDARD.label(key, lang) if isinstance(key, str) and key in STANDARD.cards else str(key)


def _written(value: float | Fraction, lang: str) -> str:
    if isinstance(value, Fraction):
        return percent(value, lang, 1)
    return number(value, lang, 0 if isinstance(value, int) else 2)
