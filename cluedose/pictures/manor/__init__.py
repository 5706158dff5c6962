"""The board as a picture: the house, and whatever stands or shines on it.

The drawing modules load matplotlib, so they are imported only when something must be drawn.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cluedose.engine.rules.actions import Move
from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import Deck, game_deck
from cluedose.engine.rules.maps import manor
from cluedose.engine.rules.view import View, as_view
from cluedose.errors import CluedoseError
from cluedose.pictures.fixed import fingerprint, fixed_picture
from cluedose.pictures.manor.own_rooms import own_rooms_svg
from cluedose.pictures.manor.plan import places
from cluedose.stories import THEMES, theme_from

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def board(
    view: View | None = None,
    ax: "Axes | None" = None,
    lang: str = "en",
    *,
    lit: Iterable[Place] | None = None,
    route: Sequence[Place] = (),
    theme: str | None = None,
) -> "Axes":
    """The board as this view sees it, or the manor before a game.

    `lit` places shine: by default, those that the view may move to. A `route` is drawn as a line.
    A place is a room's id, or the row and column of a corridor square.

    board(game.view("Ada"), lit=["hall", (5, 7)])
    """
    from cluedose.pictures.manor.house import draw_house, new_axes
    from cluedose.pictures.manor.pieces import draw_lights, draw_pieces, draw_route

    view = view if view is None else as_view(view)
    if isinstance(ax, str):
        raise CluedoseError("mistake.not_axes", thing=repr(ax))
    house, deck = (view.board, view.deck) if view else (manor(), game_deck())
    deck = deck.themed(theme_from(theme)) if theme else deck
    if lit is None:
        lit = [move.to for move in view.legal_actions if isinstance(move, Move)] if view else []
    lit = list(lit)
    for place in (*lit, *route):
        if place not in places(house):
            raise CluedoseError("board.no_such_place", place=repr(place))
    ax = ax or new_axes(house)
    draw_house(ax, house, deck, lang)
    draw_lights(ax, house, lit)
    if route:
        draw_route(ax, house, route)
    draw_pieces(ax, house, deck, view.places if view else house.starts)
    return ax


def house_svg(house: Board, deck: Deck, lang: str) -> str:
    """The empty house, filling `plan.frame` exactly."""
    if deck.theme not in THEMES:
        bare = bare_house_svg(house, deck.story.stairs)
        return bare.replace("</svg>", f"{own_rooms_svg(house, deck, lang)!s}</svg>")

    def draw() -> str:
        from cluedose.pictures.manor.house import compact_svg, draw_house, new_axes

        ax = new_axes(house)
        draw_house(ax, house, deck, lang)
        return compact_svg(ax)

    return fixed_picture(f"house-{fingerprint(house.text)}-{deck.theme}-{lang}.svg", draw)


def bare_house_svg(house: Board, at_the_stairs: str) -> str:
    """The house with nothing in its rooms, for any story that is not ours."""

    def draw() -> str:
        from cluedose.pictures.manor.house import compact_svg, draw_bare_house, new_axes

        ax = new_axes(house)
        draw_bare_house(ax, house, at_the_stairs)
        return compact_svg(ax)

    return fixed_picture(f"bare-house-{fingerprint(house.text)}-{at_the_stairs}.svg", draw)
