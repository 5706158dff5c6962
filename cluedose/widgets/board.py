"""The board that can be clicked: the house is sent once, and pieces and lights lie over it."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import anywidget
import traitlets

from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import Deck
from cluedose.engine.rules.events import Moved
from cluedose.engine.rules.frozen import Frozen
from cluedose.engine.rules.view import View
from cluedose.pictures.art import icon_svg
from cluedose.pictures.manor import house_svg, plan
from cluedose.widgets.parts import Unstyled, script
from cluedose.words import Listing, Phrase, say


def place_name(board: Board, deck: Deck, place: Place) -> Phrase:
    """What to call a place. A square is known by as many rooms as it takes to tell it apart."""
    if isinstance(place, str):
        return Phrase("board.room", room=deck.name(place))
    rooms = _rooms_around(board)
    if place not in rooms:
        return Phrase("board.stairs")
    alike, told = list(rooms), []
    for index, (steps, room) in enumerate(rooms[place]):
        told.append(Phrase("board.steps", count=steps, room=deck.name(room)))
        alike = [square for square in alike if rooms[square][index:][:1] == ((steps, room),)]
        if len(alike) == 1:
            break
    return Phrase("board.corridor", steps=Listing(told))


def squares_towards(view: View, targets: Iterable[Place]) -> dict[str, Place]:
    """Return, for each room that the roll does not reach, the target that is nearest to it."""
    rooms, targets = _rooms_around(view.board), list(targets)
    nearest: dict[str, Place] = {}
    for _, room, square in sorted((*way, at) for at in targets for way in rooms.get(at, ())):
        if room not in (view.room, *targets):
            nearest.setdefault(room, square)
    return nearest


@lru_cache(maxsize=8)
def _rooms_around(board: Board) -> Mapping[Place, tuple[tuple[int, str], ...]]:
    """For each corridor square, the steps to every room, the nearest first."""
    steps = {room: board.steps_from(room) for room in board.rooms}
    return Frozen(
        (square, tuple(sorted((to[square], room) for room, to in steps.items() if square in to)))
        for square in board.corridors
    )


class BoardWidget(Unstyled, anywidget.AnyWidget):
    """Calls `on_pick` for any place that is picked, lit or not, so the game can say why not."""

    _esm = script("board.js") + "export default { render: renderBoard };"

    house = traitlets.Dict().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)

    def __init__(self, on_pick: Callable[[Place], None], css: str = "cd-stage") -> None:
        super().__init__(_dom_classes=[css])
        self._on_pick = on_pick
        self._drawn: tuple[Board, Deck, str] | None = None
        self._places: dict[str, Place] = {}
        self.on_msg(self._heard)

    def show(
        self, view: View, lang: str, targets: Iterable[Place] = (), advised: Place | None = None
    ) -> None:
        with self.hold_sync():
            if self._drawn != (view.board, view.deck, lang):
                self.house = _house(view.board, view.deck, lang)
                self._drawn = view.board, view.deck, lang
                self._places = {place_key(place): place for place in plan.places(view.board)}
            self.scene = {
                "pieces": _pieces(view, lang),
                "walk": _last_walk(view),
                "targets": [_target(view, lang, place, place == advised) for place in targets],
            }

    def _heard(self, _widget: object, message: object, _buffers: object) -> None:
        if isinstance(message, str) and message in self._places:
            self._on_pick(self._places[message])


def place_key(place: Place) -> str:
    return place if isinstance(place, str) else f"{place[0]},{place[1]}"


def _house(board: Board, deck: Deck, lang: str) -> dict[str, Any]:
    icons = {pawn: f"pawn-{pawn}" for pawn in deck.suspects}
    icons |= {name: name for name in (*deck.weapons, "star", "footprints")}
    return {
        "svg": house_svg(board, deck, lang),
        "name": say(lang, "board.picture"),
        "rooms": list(board.rooms),
        "frame": plan.frame(board),
        "icons": {piece: icon_svg(icon, deck.theme) for piece, icon in icons.items()},
        "outlines": {place_key(place): _outline(board, place) for place in plan.places(board)},
    }


def _outline(board: Board, place: Place) -> str:
    loops = plan.outlines(board.rooms[place] if isinstance(place, str) else [place])
    return "".join("M" + " ".join(f"{x},{y}" for x, y in loop) + "z" for loop in loops)


def _pieces(view: View, lang: str) -> dict[str, Any]:
    board, deck = view.board, view.deck
    out = {view.pawns[player] for player in view.out}
    on_turn = None if view.phase == "over" else view.pawns[view.on_turn]
    pieces = {}
    for piece, spot in plan.spots(board, deck, view.places).items():
        place = place_name(board, deck, view.places[piece])
        pieces[piece] = {
            "spot": spot,
            "name": say(lang, "board.piece", piece=deck.name(piece), place=place),
            "pawn": piece in deck.suspects,
            "turn": piece == on_turn,
            "out": piece in out,
        }
    return pieces


def _last_walk(view: View) -> dict[str, Any] | None:
    for index in reversed(range(len(view.events))):
        if isinstance(event := view.events[index], Moved):
            pawn = view.pawns[event.player]
            if view.places[pawn] != event.route[-1]:  # it has been summoned elsewhere since
                return None
            return {"id": index, "pawn": pawn, "points": plan.trail(view.board, event.route)}
    return None


def _target(view: View, lang: str, place: Place, advised: bool) -> dict[str, Any]:
    name = place_name(view.board, view.deck, place)
    return {
        "place": place_key(place),
        "name": (Phrase("board.advised", place=name) if advised else name).say(lang),
        "middle": plan.middle(view.board, place),
        "room": isinstance(place, str),
        "advised": advised,
    }
