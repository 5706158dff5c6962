"""Why an action is not allowed, in words for a child. Worked out from the player's own view."""

from cluedose.engine.rules.actions import Accuse, Action, Move, Passage, Roll, Show, Suggest
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.view import View
from cluedose.errors import IllegalAction


def refusal(view: View, action: object) -> IllegalAction:
    if view.phase == "over":
        return IllegalAction("refusal.over")
    if not isinstance(action, Action):
        return IllegalAction("refusal.not_an_action", thing=repr(action)[:60])
    if view.phase == "show":
        if not isinstance(action, Show):
            return IllegalAction("refusal.show_first", player=view.to_act)
        asked_for = action.card in (view.suggestion or ())
        return IllegalAction("refusal.not_held" if asked_for else "refusal.not_asked_for")
    if isinstance(action, Show):
        return IllegalAction("refusal.nobody_asked")
    if view.phase == "move":
        if isinstance(action, Move):
            return IllegalAction(f"refusal.{_obstacle(view, action.to)}", count=view.roll)
        return IllegalAction("refusal.move_first", count=view.roll)
    if isinstance(action, Suggest | Accuse) and action.cards not in view.deck.trios:
        return IllegalAction("refusal.one_of_each", kinds=view.deck.kind_names())
    room = view.room and view.deck.name(view.room)
    return IllegalAction(f"refusal.{_out_of_turn(view, action)}", room=room, count=view.rules.dice)


def _out_of_turn(view: View, action: Action) -> str:
    if isinstance(action, Accuse):
        return "accuse_where" if view.phase in ("start", "asked") else "accuse_when"
    if isinstance(action, Suggest):
        if view.phase == "asked":
            return "once_a_turn"
        if view.room is None:
            return "not_in_a_room"
        return "this_room" if view.options("suggest") else "arrive_first"
    if view.phase != "start":
        return "already_moved"
    if isinstance(action, Passage):
        return "no_passage"
    if isinstance(action, Roll):
        return "take_the_passage"
    return "roll_first" if isinstance(action, Move) else "must_move"


def _obstacle(view: View, to: Place) -> str:
    board, here, roll = view.board, view.place, view.roll or 0
    if to == here:
        return "same_place"
    if to not in list(board.neighbours):  # as a list, since a pupil's `to` may not be hashable
        if to in list(board.stairs):
            return "stairs"
        inside = any(to in list(squares) for squares in board.rooms.values())
        return "whole_room" if inside else "nowhere"
    if to in view.taken:
        return "square_taken"
    routes = board.routes(here, roll)
    if to in routes:  # it would have gone but for the pawns
        doorsteps = {door.outside for door in board.doors if door.room in routes[to]}
        in_the_way = view.taken.intersection(routes[to][1:])
        return "door_blocked" if in_the_way & doorsteps else "way_blocked"
    return "too_far" if board.steps_from(here)[to] > roll else "whole_roll"
