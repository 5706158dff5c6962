"""A tip for whatever a seat must decide, with the reason.

Unlike the master, the coach has no hunches and never gambles: all it says follows from the notes.
"""

from functools import lru_cache
from typing import NamedTuple

from cluedose.bots.navigation import Navigator
from cluedose.bots.simple import knowledge_of
from cluedose.bots.walking import best_steps
from cluedose.engine.deduction.advice import Adviser, card_to_show
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.actions import Accuse, Action, End, Move, Passage, Show, Suggest
from cluedose.engine.rules.cards import Trio
from cluedose.engine.rules.view import View, as_view, notes_of
from cluedose.words import Listing, Phrase


class Tip(NamedTuple):
    """The coach's `action`, and `why`. The `solution` is there once the notes prove it.

    >>> from cluedose import Game
    >>> action, why, solution = advise(Game(["Ada", "Bo"], 1, rolls=[3]).view("Ada"))
    >>> why.say("sv").startswith("Slå tärningen"), solution
    (True, None)
    """

    action: Action
    why: Phrase  # never names the solution
    solution: Trio | None = None


def advise(view: View) -> Tip | None:
    """What to do now, and why. None if it is not this seat's decision.

    >>> from cluedose import Game
    >>> advise(Game(["Ada", "Bo"], 1, rolls=[3]).view("Ada")).action
    Roll()
    """
    if not as_view(view).legal_actions:
        return None
    known = knowledge_of(notes_of(view))
    if view.phase == "show":
        showing = card_to_show(known, view.on_turn, view.suggestion or ())
        return showing and Tip(Show(showing.card), showing.why)
    solution, *others = known.envelopes()
    if not others:
        return _when_solved(view, solution)._replace(solution=solution)
    if view.phase == "asked":
        return Tip(End(), Phrase("coach.not_yet", count=1 + len(others)))
    if view.phase == "stopped":
        return Tip(End(), Phrase("coach.nothing_more"))
    return _to_learn_more(view, _adviser(known.notes))


def _when_solved(view: View, solution: Trio) -> Tip:
    if view.rules.accuse_in_room:
        # The words are the same wherever the pawn stands, or they would give the room away.
        return Tip(_towards_accusing(view, solution), Phrase("coach.accuse_in_room"))
    if view.options("accuse"):
        return Tip(Accuse(*solution), Phrase("coach.accuse"))
    if view.phase == "arrived":
        return Tip(view.options("suggest")[0], Phrase("coach.ask_then_accuse"))
    for action in view.legal_actions:
        if isinstance(action, Move) and isinstance(action.to, str):
            return Tip(action, Phrase("coach.enter_then_accuse", room=view.deck.name(action.to)))
    return Tip(view.legal_actions[0], Phrase("coach.accuse_next_turn"))


def _towards_accusing(view: View, solution: Trio) -> Action:
    """Return the next step of a player who knows the solution and must accuse in its room."""
    if Accuse(*solution) in view.legal_actions:
        return Accuse(*solution)
    if view.phase in ("start", "move"):
        return best_steps(view, [solution[2]])[0]
    if view.phase == "arrived" and view.room == solution[2]:
        return view.options("suggest")[0]
    return End()  # A question on the way could only help the others.


def _to_learn_more(view: View, adviser: Adviser) -> Tip:
    heading = Navigator(view, {room: adviser.bits(room).max() for room in view.deck.rooms})
    step = None if view.phase == "arrived" else heading.step()
    match step:
        case None:
            plan, room = "ask" if view.phase == "arrived" else "stay", str(view.room)
        case Passage():
            plan, room = "passage", view.board.passages[str(view.room)]
        case Move(str(room)):
            plan = "enter"
        case Move(square):
            plan, room = "towards", heading.next_room(square)
        case _:
            plan, room = "roll", heading.next_room(view.place)
    question = adviser.best(room)
    why = Phrase(
        f"coach.{plan}", why=question.why, count=view.rules.dice, **view.deck.names(question.cards)
    )
    own = [view.deck.name(card) for card in question.cards if card in view.hand]
    if own:
        why = Phrase("coach.own", tip=why, cards=Listing(own), count=len(own))
    return Tip(step or Suggest(*question.cards), why)


@lru_cache(maxsize=4)
def _adviser(notes: Notes) -> Adviser:
    return Adviser(knowledge_of(notes))
