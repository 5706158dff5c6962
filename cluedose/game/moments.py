"""The events of a game as moments to watch: how the table looks after each, and for how long.

They are made from one seat's view, and their lengths from what everybody sees. So neither a
moment nor its timing can betray a card.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cluedose.engine.notes.entries import clockwise_from
from cluedose.engine.rules import events
from cluedose.engine.rules.board import Place, Route
from cluedose.engine.rules.cards import Trio
from cluedose.engine.rules.telling import tell_event
from cluedose.engine.rules.view import View
from cluedose.words import Phrase

# At normal speed, by the kind of event.
_SECONDS = {
    "opened": 0.8,
    "began": 0.3,
    "rolled": 0.7,
    "sneaked": 0.8,
    "stayed": 0.9,
    "suggested": 1.3,
    "summoned": 0.0,  # The pawn travels while the cards are laid.
    "passed": 1.0,
    "showed": 1.4,
    "unanswered": 1.1,
    "accused": 5.0,
}
_SECONDS_A_STEP, _SECONDS_TO_ASK, _SECONDS_OF_VERDICT = 0.13, 0.5, 1.4


@dataclass(frozen=True)
class Moment:
    kind: str  # the event's, or "picking" for the wait before a card is shown, or "accusing"
    player: str
    caption: Phrase
    places: Mapping[str, Place]  # suspect or weapon -> where its piece is
    seconds: float = 0
    position: int = 0  # how many events have happened
    turn: int = 0
    on_turn: str = ""
    out: frozenset[str] = frozenset()
    dice: tuple[int, ...] = ()
    route: Route = ()  # that the player walks just now
    cards: Trio | None = None  # that lie on the table
    roles: Mapping[str, str] = field(default_factory=dict)  # player -> what they do about those
    asked_by: str = ""  # the player from whom the question has just come
    shown: str | None = None  # the card that was shown, if this seat saw it
    right: bool | None = None  # whether the accusation is


def seconds_of(happened: Sequence[events.Event]) -> float:
    """Return how long it takes to watch these events at normal speed."""
    seconds = 0.0
    for event in happened:
        if isinstance(event, events.Moved):
            seconds += _SECONDS_A_STEP * (len(event.route) + 1)
        else:
            seconds += _SECONDS[event.kind]
    return seconds


def moments_of(view: View, first_places: Mapping[str, Place], after: int = 0) -> Iterator[Moment]:
    """Yield the moments that come after so many events."""
    now = Moment("", "", Phrase(""), first_places)
    for position, event in enumerate(view.events, 1):
        before, now = now, _after(now, event, position, view)
        shower = _about_to_show(view, position)
        if position > after and isinstance(event, events.Accused):
            yield _accusing(before, now, view)
            yield replace(now, seconds=_SECONDS_OF_VERDICT)
        elif position > after and not isinstance(event, events.Summoned):
            yield now
        if shower:
            now = _picking(now, shower, view)
            if position > after:
                yield now


def _after(now: Moment, event: events.Event, position: int, view: View) -> Moment:
    player, pawn = event.player, view.pawns[event.player]
    now = replace(
        now,
        kind=event.kind,
        player=player,
        caption=tell_event(event, view.deck),
        seconds=seconds_of([event]),
        position=position,
        route=(),
        asked_by=now.player,
    )
    match event:
        case events.Opened(dice=dice):
            caption = Phrase("play.caption.opened", rolled=now.caption)
            return replace(now, on_turn=player, dice=dice, caption=caption)
        case events.Began(turn=turn):
            caption = Phrase("play.prompt.watch", player=player)
            seconds = now.seconds
            return Moment(
                "began", player, caption, now.places, seconds, position, turn, player, now.out
            )
        case events.Rolled(dice=dice):
            return replace(now, dice=dice)
        case events.Moved(route=route):
            return replace(now, route=route, places={**now.places, pawn: route[-1]})
        case events.Sneaked(room=room):
            return replace(now, places={**now.places, pawn: room})
        case events.Suggested(cards=(suspect, weapon, room)):
            places = {**now.places, suspect: room, weapon: room}
            return replace(now, places=places, dice=(), cards=event.cards, roles={player: "asks"})
        case events.Passed():
            return replace(now, roles={**now.roles, player: "passes"})
        case events.Showed(card=card):
            return replace(now, roles={**now.roles, player: "shows"}, shown=card)
        case events.Accused():
            return _judged(now, event, view)
    return now


def _judged(now: Moment, event: events.Accused, view: View) -> Moment:
    player, pawn = event.player, view.pawns[event.player]
    verdict = "right" if event.right else "wrong"
    caption = Phrase(f"play.caption.{verdict}", player=player)
    now = replace(now, caption=caption, cards=event.cards, right=event.right, shown=None)
    now = replace(now, roles={player: verdict})
    if event.right:
        return now
    room = view.board.nearest_room(now.places[pawn])
    return replace(now, out=now.out | {player}, places={**now.places, pawn: room})


def _accusing(before: Moment, judged: Moment, view: View) -> Moment:
    """Return the opening of the envelope, during which the accuser is not out yet."""
    assert judged.cards is not None
    return replace(
        judged,
        kind="accusing",
        caption=Phrase(
            "play.caption.accusing", player=judged.player, **view.deck.names(judged.cards)
        ),
        seconds=judged.seconds - _SECONDS_OF_VERDICT,
        places=before.places,
        out=before.out,
        roles={judged.player: "accuses"},
    )


def _about_to_show(view: View, position: int) -> str | None:
    """Return who shows a card next after so many events. Everybody can see who that is."""
    if position == len(view.events):
        return view.to_act if view.phase == "show" else None
    following = view.events[position]
    return following.player if isinstance(following, events.Showed) else None


def _picking(now: Moment, shower: str, view: View) -> Moment:
    never_asked = dict.fromkeys(clockwise_from(view.players, now.on_turn), "not_asked")
    return replace(
        now,
        kind="picking",
        player=shower,
        caption=Phrase("play.prompt.showing", player=shower, asker=now.on_turn),
        seconds=_SECONDS_TO_ASK,
        roles={**never_asked, **now.roles, shower: "picks"},
        asked_by=now.player,
    )
