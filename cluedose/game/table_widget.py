"""The board with the seats around it, on which the page plays each moment: see table_widget.js."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import traitlets

from cluedose.engine.rules.board import Place
from cluedose.engine.rules.events import Moved, Showed
from cluedose.engine.rules.view import View
from cluedose.game import views
from cluedose.game.moments import Moment, moments_of, seconds_of
from cluedose.game.seat import Seat
from cluedose.pictures.manor import plan
from cluedose.widgets.board import BoardWidget, place_key, squares_towards
from cluedose.widgets.parts import script
from cluedose.words import Phrase, say

_MOST_AT_ONCE = 16  # A page that has missed more moments than this goes straight to the last.
_SPOKEN = ("suggested", "passed", "showed", "unanswered", "accusing", "accused")


class _Sent(NamedTuple):
    seat: Seat
    position: int
    viewer: str | None
    lang: str


class TableWidget(BoardWidget):
    """A page is sent only the moments that it has not had. The last is how the table stands."""

    _esm = script("board.js") + (files(__package__) / "table_widget.js").read_text("utf-8")

    seats = traitlets.Dict().tag(sync=True)
    film = traitlets.Dict().tag(sync=True)  # the latest moments, and how to play them
    walks = traitlets.Dict().tag(sync=True)  # so that a pawn can set off before Python answers
    read_aloud = traitlets.Bool().tag(sync=True)

    caption: Phrase  # of the latest moment

    def __init__(self, on_pick: Callable[[Place], None], on_skip: Callable[[], None]) -> None:
        super().__init__(on_pick, "cd-table")
        self.on_msg(lambda _, message, __: on_skip() if message == "skip" else None)
        self._sent: _Sent | None = None

    def follow(self, seat: Seat, lang: str, slowness: float) -> None:
        """Show the seat's view, by way of what has happened since the last one.

        `slowness` is how many times longer than usual a moment lasts.
        """
        view = seat.view
        before, now = self._sent, _Sent(seat, len(view.events), view.player, lang)
        with self.hold_sync():
            if now != before:
                after = _first_unseen(view, before, now)
                moments = list(moments_of(view, seat.session.game.first_places, after or 0))
                if after is None or len(moments) > _MOST_AT_ONCE or seat.session.rushing:
                    self._play(view, moments[-1:], lang, 0, "still")
                else:
                    self._play(view, moments, lang, slowness, "live" if after else "opening")
                self._sent, self.caption = now, moments[-1].caption
            self.seats = views.seats(view, seat.players, seat.session.settings.bots, lang)
            self.show(view, lang, seat.targets, seat.advised_place)
            self.walks = _walks(view, seat.targets, slowness)

    def replay(self, seat: Seat, turn: int, lang: str, slowness: float) -> float:
        """Play an earlier turn and return to the present. Return its length at normal speed."""
        moments = list(moments_of(seat.view, seat.session.game.first_places))
        again = [moment for moment in moments if moment.turn == turn]
        self._play(seat.view, [*again, moments[-1]], lang, slowness, "replay")
        return sum(moment.seconds for moment in again)

    def _play(
        self, view: View, moments: Sequence[Moment], lang: str, slowness: float, how: str
    ) -> None:
        self.film = {
            "number": self.film.get("number", 0) + 1,
            "position": len(view.events),
            "how": how,
            "viewer": view.player,
            "label": say(lang, "play.replay", turn=moments[0].turn) if how == "replay" else "",
            "moments": [_drawn(moment, view, lang, slowness) for moment in moments],
        }


def _first_unseen(view: View, before: _Sent | None, now: _Sent) -> int | None:
    """Return after how many events there is something to watch, or None if there is nothing."""
    if before is None or before.seat is not now.seat:
        return 0 if view.turn == 1 and view.phase == "start" else None  # the rolls for who begins
    if now.position > before.position:
        return before.position
    last = view.events[-1]
    # Whoever has just lifted the curtain sees their card turn over.
    is_revealed = before.viewer is None and isinstance(last, Showed) and last.to == now.viewer
    return now.position - 1 if is_revealed else None


def _drawn(moment: Moment, view: View, lang: str, slowness: float) -> dict[str, Any]:
    seat_of = {player: number for number, player in enumerate(view.players)}
    spots = plan.spots(view.board, view.deck, moment.places)
    caption = spoken = moment.caption.say(lang)
    if moment.kind == "showed":  # Others may hear the voice.
        spoken = say(lang, "telling.showed", player=moment.player, to=moment.on_turn)
    return {
        "kind": moment.kind,
        "ms": round(1000 * moment.seconds * slowness),
        "caption": caption,
        "spoken": spoken if moment.kind in _SPOKEN else "",
        "seat": seat_of[moment.player],
        "on_turn": seat_of[moment.on_turn],
        "asked_by": seat_of.get(moment.asked_by),
        "roles": [moment.roles.get(player, "") for player in view.players],
        "out": [seat_of[player] for player in view.players if player in moment.out],
        "spots": {piece: _rounded(spot) for piece, spot in spots.items()},
        "route": plan.trail(view.board, moment.route),
        "middle": str(views.middle_html(moment, view.deck, lang)),
        "shown": moment.cards.index(moment.shown) if moment.cards and moment.shown else None,
        "right": moment.right,
    }


def _walks(view: View, targets: Sequence[Place], slowness: float) -> dict[str, Any]:
    """Return the walk for each place that can be tapped. A far room stands for a square."""
    if not targets or view.roll is None:
        return {}
    pawn, walks = view.pawns[view.on_turn], {}
    for place, route in view.board.routes(view.places[pawn], view.roll, view.taken).items():
        walks[place_key(place)] = {
            "to": place_key(place),
            "pawn": pawn,
            "spot": _rounded(plan.spots(view.board, view.deck, {pawn: place})[pawn]),
            "route": plan.trail(view.board, route),
            "ms": round(1000 * seconds_of([Moved(view.on_turn, route)]) * slowness),
        }
    towards = squares_towards(view, targets)
    return walks | {room: walks[place_key(square)] for room, square in towards.items()}


def _rounded(spot: plan.Spot) -> list[float]:
    return [round(value, 3) for value in spot]
