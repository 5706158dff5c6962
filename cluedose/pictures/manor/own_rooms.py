"""The pictures and names of a story's rooms, as SVG to lay over the bare house.

Somebody's own story cannot be drawn beforehand. This way it needs no matplotlib on the site, and
the maker's board follows each name as it is typed.
"""

from cluedose.engine.rules.board import Board
from cluedose.engine.rules.cards import Deck
from cluedose.pictures.art import icon_svg
from cluedose.pictures.manor.plan import Area, frame, room_plans
from cluedose.pictures.markup import Html, tag
from cluedose.pictures.palette import BRASS, INK, PAPER
from cluedose.words import say

PICTURE_SHARE = 0.62  # of the room's shorter side
BELOW_THE_NAME = 0.3  # squares
_SCALE = 40  # Browsers round very small letters, so a square is this many units.
_LETTER = 0.62  # about how wide a bold letter is, for its height


def own_rooms_svg(house: Board, deck: Deck, lang: str) -> Html:
    drawn = Html()
    for room, plan in room_plans(house).items():
        size, (x, y) = PICTURE_SHARE * min(plan.core.wide, plan.core.high), plan.core.middle
        square = Area(x - size / 2, y - size / 2 + BELOW_THE_NAME, size, size)
        drawn += tag("svg", Html(icon_svg(room, deck.theme) or ""), **_place(square))
        drawn += _plate(plan.name, deck.label(room, lang), 0.62, PAPER, INK)
        if plan.sign:
            leads = say(lang, "board.passage", room=deck.name(house.passages[room]))
            strip = Area(plan.sign.x, plan.sign.middle[1] - 0.3, plan.sign.wide, 0.6)
            drawn += _plate(strip, leads, 0.55, INK, "#f3d27a")
    whole = " ".join(f"{number * _SCALE:g}" for number in frame(house))
    return tag("svg", drawn, viewBox=whole, width="100%", height="100%")


def _plate(area: Area, words: str, share: float, colour: str, ink: str) -> Html:
    """Return the words on a plate. They are `share` of its height, or as large as fits."""
    length = _LETTER * len(words)
    height = min(share * area.high, 0.82 * area.wide / length)
    wide, (x, y) = length * height + area.high / 2, area.middle
    place = _place(Area(x - wide / 2, area.y, wide, area.high))
    plate = tag("rect", rx=6, fill=colour, stroke=BRASS, stroke_width=1.5, **place)
    style = f"font:bold {height * _SCALE:.1f}px sans-serif;text-anchor:middle;fill:{ink}"
    return plate + tag("text", words, x=x * _SCALE, y=(y + 0.35 * height) * _SCALE, style=style)


def _place(area: Area) -> dict[str, float]:
    names = ("x", "y", "width", "height")
    return {name: round(number * _SCALE, 1) for name, number in zip(names, area, strict=True)}
