"""The chart of how each player closed in on the envelope, as SVG: it is drawn at every step."""

from math import log

from cluedose.game.review import Review
from cluedose.pictures.markup import Html, tag, text
from cluedose.pictures.palette import PAWNS
from cluedose.words import say

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 366, 28, 168


def chart_html(review: Review, lang: str, chosen: str, turn: int) -> Html:
    """The `chosen` player's line stands out, and a dashed line marks the turn."""
    start, last = review.turns[0].view, len(review.turns) - 1
    most = len(start.deck.trios)

    def x(turn: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / last)

    def y(count: int) -> int:  # every halving is a step of the same height
        return round(_BOTTOM - (_BOTTOM - _TOP) * log(count, most))

    def words(label: object, x: int, y: int, anchor: str = "middle", css: str = "") -> Html:
        return tag("text", text(label), css, x=x, y=y, text_anchor=anchor)

    svg = words(say(lang, "review.chart.title"), 190, 16, css="cd-chart-title")
    svg += words(say(lang, "review.chart.turn"), _LEFT - 8, _BOTTOM + 20, "end")
    for count in (count for count in (1, 3, 10, 30, 100, 300) if count <= most):
        svg += tag("path", "", "cd-chart-grid", d=f"M{_LEFT} {y(count)}H{_RIGHT}")
        svg += words(count, _LEFT - 5, y(count) + 4, "end")
    for tick in range(0, last + 1, 1 if last < 9 else 5 * (1 + last // 40)):
        svg += words(tick, x(tick), _BOTTOM + 20)
    for player in sorted(review.players, key=chosen.__eq__):
        first, *counts = review.remaining(player)
        steps = "".join(f"H{x(turn)}V{y(count)}" for turn, count in enumerate(counts, 1))
        line, colour = f"M{_LEFT} {y(first)}{steps}", PAWNS[start.pawns[player]].colour
        edged = tag("path", "", "cd-chart-edge", d=line) + tag("path", d=line, stroke=colour)
        svg += tag(
            "g", tag("title", text(player)) + edged, ("cd-chosen" if player == chosen else "")
        )
    svg += tag("path", "", "cd-review-cursor", d=f"M{x(turn)} {_TOP}V{_BOTTOM + 6}")
    alt = say(lang, "review.chart.alt")
    return tag("svg", svg, viewBox="0 0 380 196", role="img", aria_label=alt)
