"""The base class of all bots, and the simple ones.

A bot remembers nothing between calls. Its choice depends on its seed and the view alone, so a
saved game goes on exactly as it would have.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TypeVar

from cluedose.bots.walking import best_steps
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Notes, Suggestion
from cluedose.engine.notes.reading import need_id
from cluedose.engine.rules.actions import Accuse, Action, End, Show, Suggest
from cluedose.engine.rules.cards import ENVELOPE, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.view import View, as_view, notes_of
from cluedose.errors import CluedoseError

T = TypeVar("T")


class Bot:
    """Plays a whole game with a plain notepad. Change one habit by writing that one method:

    class Bluffer(Bot):
        def suggest(self, view):
            suspects, weapons, rooms = self.candidates(view)
            return self.pick(view, suspects), "rope"
    """

    seed: int | str = 0

    def __init__(self, seed: int | str = 0) -> None:
        self.seed = seed

    def suggest(self, view: View) -> tuple[str, str]:
        """Which suspect and weapon do I ask about? The room is the one I am in."""
        suspects, weapons, _ = self.candidates(view)
        return self.pick(view, suspects), self.pick(view, weapons)

    def show(self, view: View) -> str:
        """Which of my cards do I show?"""
        return self.pick(view, set(view.hand).intersection(view.suggestion or ()))

    def accuse(self, view: View) -> Trio | None:
        """Whom do I accuse, with what and where? None means not yet."""
        match self.candidates(view):
            case [suspect], [weapon], [room]:
                return suspect, weapon, room
        return None

    def goals(self, view: View) -> Collection[str]:
        """Which rooms do I want to go to? I head for the nearest."""
        _, _, rooms = self.candidates(view)
        return rooms

    def crossed_out(self, view: View) -> set[str]:
        """Which cards do I know are not in the envelope?"""
        return _crossed_out(view, _my_questions(view))

    def candidates(self, view: View) -> tuple[list[str], list[str], list[str]]:
        """The suspects, the weapons and the rooms that I have not crossed out."""
        answer = self.crossed_out(as_view(view))
        if not isinstance(answer, Iterable):
            raise CluedoseError("bots.must_return.crossed_out", thing=repr(answer)[:60])
        crossed = set(answer)
        for card in crossed:
            need_id(card, view.deck)
        suspects, weapons, rooms = (
            [card for card in cards if card not in crossed] for cards in view.deck.kinds.values()
        )
        return suspects, weapons, rooms

    def pick(self, view: View, options: Iterable[T]) -> T:
        """One of the options by chance, but always the same one in the same position."""
        ordered = sorted(options, key=repr)
        return Chance(self.seed, *view.hand, len(view.events), repr(ordered)).pick(ordered)

    def choose(self, view: View) -> Action:
        """The action to play now, put together from the answers above."""
        if not as_view(view).legal_actions:
            raise CluedoseError("bots.not_my_decision")
        if view.phase == "show":
            return Show(*_cards(view, "show", [self.show(view)], 1))
        accusation = self._accusation(view)
        if accusation and view.phase in ("start", "asked") and not _must_walk(view, accusation):
            return accusation
        if view.phase in ("asked", "stopped"):
            return End()
        step = None if view.phase == "arrived" else self._walk(view, accusation)
        if step is None:
            suspect, weapon = _cards(view, "suggest", self.suggest(view), 2)
            return Suggest(suspect, weapon, str(view.room))
        return step

    def _accusation(self, view: View) -> Accuse | None:
        """Return what I want to accuse, if I may do it now or have to walk there first."""
        walking_matters = view.phase == "move" and view.rules.accuse_in_room
        if view.phase in ("start", "asked") or walking_matters:
            trio = self.accuse(view)
            if trio:
                return Accuse(*_cards(view, "accuse", trio, 3))
        return None

    def _walk(self, view: View, accusation: Accuse | None) -> Action | None:
        """Return a roll, a passage or a move, or None to stay and suggest where I was summoned."""
        goals = [accusation.room] if accusation else self.goals(view)
        if not isinstance(goals, Collection) or not goals or set(goals) - set(view.deck.rooms):
            raise CluedoseError("bots.must_return.goals", thing=repr(goals)[:60])
        if view.player in view.summoned and view.room in goals:
            return None
        return self.pick(view, best_steps(view, goals))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(seed={self.seed!r})"


class Notepad(Bot):
    """Crosses out what it has seen, and pays no attention to the others' questions."""


class Beginner(Bot):
    """Forgets most of the cards that it is shown, and often walks off without a plan."""

    def crossed_out(self, view: View) -> set[str]:
        remembered = [
            question
            for number, question in enumerate(_my_questions(view))
            if question.shown is None or Chance(self.seed, *view.hand, number).below(3) == 0
        ]
        return _crossed_out(view, remembered)

    def goals(self, view: View) -> Collection[str]:
        whim = Chance(self.seed, *view.hand, "whim", view.turn)
        return [whim.pick(view.deck.rooms)] if whim.below(2) else super().goals(view)


class Logician(Bot):
    """Crosses out every card that anything said at the table rules out."""

    def crossed_out(self, view: View) -> set[str]:
        known = knowledge_of(notes_of(view))
        return {card for card in view.deck.cards if known.verdict(card, ENVELOPE) == "lacks"}


class Finalist(Logician):
    """Asks about the likeliest cards. It wins lesson 7's final, and is the rival in the next."""

    def suggest(self, view: View) -> tuple[str, str]:
        known = knowledge_of(notes_of(view))
        suspects, weapons, _ = self.candidates(view)
        return max(suspects, key=known.count), max(weapons, key=known.count)


@lru_cache(maxsize=32)
def knowledge_of(notes: Notes) -> Knowledge:
    """Counting is the slow part, and most decisions of a turn see the same notes."""
    return Knowledge(notes)


def _must_walk(view: View, accusation: Accuse) -> bool:
    """Whether the rules refuse this accusation because of where I stand."""
    rooms = view.rules.rooms_to_accuse(view.deck, view.place)
    return accusation.room in view.deck.rooms and accusation.room not in rooms


def _my_questions(view: View) -> list[Suggestion]:
    entries = (line.entry for line in notes_of(view).lines)
    return [e for e in entries if isinstance(e, Suggestion) and e.asker == view.player]


def _crossed_out(view: View, questions: Iterable[Suggestion]) -> set[str]:
    seen = {*view.hand, *view.face_up}
    crossed = set(seen)
    for question in questions:
        if question.shown is not None:
            crossed.add(question.shown)
        elif question.shower is None:
            # Nobody else has these, so those that I cannot see are in the envelope.
            for card in set(question.cards) - seen:
                crossed |= set(view.deck.kinds[view.deck.kind(card)]) - {card}
    return crossed


def _cards(view: View, method: str, answer: object, count: int) -> tuple[str, ...]:
    """What a pupil's method returned, if it has the right shape. The game checks the rest."""
    if isinstance(answer, tuple | list) and len(answer) == count:
        for card in answer:
            need_id(card, view.deck)
        return tuple(answer)
    raise CluedoseError(f"bots.must_return.{method}", thing=repr(answer)[:60])
