"""Questions asked in the middle of a practice game. The real game judges each try."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Any

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.deduction.steps import Sentences
from cluedose.engine.rules import events
from cluedose.engine.rules.actions import Action, Move, Show
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.telling import tell_event
from cluedose.engine.rules.view import View
from cluedose.errors import IllegalAction
from cluedose.lessons.questions.base import (
    Answer,
    AnswerOption,
    HintStage,
    Question,
    Reply,
    Words,
    card_option,
    trio_words,
)
from cluedose.lessons.questions.numbers import count_reply
from cluedose.words import Listing, Phrase

ME, PLAYERS, PAWNS, SEED = "Ada", ("Ada", "Bo", "Cy"), ("green", "white", "blue"), 97568
DECK = STANDARD.themed("cake")
MAP = (files("cluedose.lessons.questions") / "practice_map.txt").read_text(encoding="utf-8")


def place_key(place: Place) -> str:
    return place if isinstance(place, str) else f"{place[0]},{place[1]}"


@lru_cache(maxsize=128)
def _played(actions: tuple[Action, ...]) -> tuple[Game, Phrase | None]:
    """Return the game after these actions, and any refusal. The game is shared: do not play on."""
    game = Game(PLAYERS, SEED, pawns=PAWNS, theme=DECK.theme, board=MAP)
    try:
        for action in actions:
            game.play(action)
    except IllegalAction as refusal:
        return game, refusal.phrase
    return game, None


class Scene(Question):
    """A question at one moment of the game. Its words are under `name` in the catalogue."""

    kind = "practice"
    takes_back = False  # whether a wrong answer leaves the board as it was
    past: Sequence[Action] = ()  # how the game came here
    lit: Sequence[Place] = ()  # the places that it is about

    def __init__(self, name: str) -> None:
        self.name, self.topic = name, f"practice.{name}"

    def subject(self) -> Sequence[object]:
        return (self.name,)

    @cached_property
    def before(self) -> View:
        return self._play(())[0].view(ME)

    @cached_property
    def prompt(self) -> Phrase:  # type: ignore[override]
        return Phrase(f"{self.topic}.ask", **self._slots())

    def view(self, answer: Answer | None) -> View:
        """Return what the board shows once this answer has been tried."""
        return self.before if answer is None else self._play(self._actions(answer))[0].view(ME)

    def key_at(self, place: Place) -> str | None:
        """Returns the answer that a tap on the board gives, or None if it is no answer here."""
        key = place_key(place)
        return key if self.form != "number" and self.accepts((key,)) else None

    def stray_tap(self) -> Reply:
        """Returns what to say to a tap on the board that is no answer."""
        how = "number" if self.form == "number" else "buttons"
        return Reply(None, [Phrase(f"practice.stray.{how}")])

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        hint = Phrase(f"{self.topic}.hint", **self._slots())
        rule = Phrase(f"{self.topic}.rule", **self._slots())
        return [HintStage(hint), HintStage(rule, tells=True)]

    def _actions(self, answer: Answer) -> Sequence[Action]:
        return ()

    def _slots(self) -> dict[str, object]:
        opening = [event for event in self.before.events if isinstance(event, events.Opened)]
        rolls = (Phrase("practice.rolls", player=e.player, pips=e.pips) for e in opening)
        return {"roll": self.before.roll, "opening": Listing(rolls)}

    def _play(self, actions: Sequence[Action]) -> tuple[Game, Phrase | None]:
        return _played((*self.past, *actions))

    def _told(self, game: Game, refusal: Phrase | None) -> list[Phrase]:
        if refusal:
            return [Phrase("practice.refused", why=refusal)]
        later = game.view(ME).events[len(self.before.events) :]
        told = [tell_event(event, DECK) for event in later if not isinstance(event, events.Began)]
        return [Sentences(told)] if told else []

    def _reply(self, right: bool, told: Sequence[Words]) -> Reply:
        """What happened is no reason, so every answer is given one."""
        why = Phrase(f"{self.topic}.{'rule' if right else 'wrong'}", **self._slots())
        return Reply(right, [why, *told] if right else [*told, why])


class Try(Scene):
    """Do one of these things. It is right if the game allows it, and it ends as `wanted`."""

    takes_back = True

    def __init__(
        self, name: str, *actions: Any, wanted: Callable[[Game], bool] = lambda game: True
    ) -> None:
        super().__init__(name)
        self.actions = {self._option(action).key: action for action in actions}
        self.rows = [[self._option(action) for action in actions]]
        self.lit = [action.to for action in actions if isinstance(action, Move)]
        self.wanted = wanted

    def accepts(self, answer: Answer) -> bool:
        return len(answer) == 1 and bool(self._actions(answer))

    def judge(self, answer: Answer) -> Reply:
        game, refusal = self._play(self._actions(answer))
        if answer[0] not in self.actions:
            if refusal:  # The scene's own reason is about the lit places, and may not fit this one.
                return Reply(False, [*self._told(game, refusal), Phrase("practice.pick_lit")])
            return Reply(None, [Phrase("practice.not_asked")])
        if refusal:
            return self._reply(False, self._told(game, refusal))
        if not self.wanted(game):
            known = self._known_outside(self.actions[answer[0]].cards)
            return self._reply(False, [Phrase(f"{self.topic}.not_that"), *known])
        # Whoever is right at once should still hear why the others are not: each reason once.
        reasons = {self._play(self._actions((key,)))[1]: label for key, label, _ in self.rows[0]}
        others = [Phrase("practice.and_if", label=reasons[why], why=why) for why in reasons if why]
        return self._reply(True, others)

    def _known_outside(self, cards: Iterable[str]) -> list[Phrase]:
        """Returns how the pupil knows of each card that cannot be in the envelope."""
        shown = (event for event in self.before.events if isinstance(event, events.Showed))
        shown_by = {event.card: event.player for event in shown}
        told = []
        for card in cards:
            if card in self.before.hand:
                told.append(Phrase("practice.held", card=DECK.name(card)))
            elif card in shown_by:
                told.append(Phrase("practice.seen", card=DECK.name(card), player=shown_by[card]))
        return told

    def _actions(self, answer: Answer) -> Sequence[Action]:
        board = self.before.board
        anywhere = {place_key(place): Move(place) for place in (*board.neighbours, *board.stairs)}
        actions = (anywhere if self.lit else {}) | self.actions
        return [actions[key] for key in answer if key in actions]

    def _option(self, action: Any) -> AnswerOption:
        match action:
            case Move(str(card)) | Show(card):
                return card_option(DECK, card)
            case Move(square):
                key = place_key(square)
                return AnswerOption(key, Phrase(f"{self.topic}.{key.replace(',', '_')}"))
        return AnswerOption(", ".join(action.cards), trio_words(DECK, action.cards))


class May(Scene):
    """May you do this? Say what you think, and then the game is asked."""

    def __init__(self, name: str, action: Action, lit: Sequence[Place] = ()) -> None:
        super().__init__(name)
        self.action, self.lit = action, lit
        self.rows = [[AnswerOption(key, Phrase(f"practice.{key}")) for key in ("yes", "no")]]

    def judge(self, answer: Answer) -> Reply:
        game, refusal = self._play([self.action])
        right = answer == ("no" if refusal else "yes",)
        return self._reply(right, self._told(game, refusal) if refusal and not right else [])

    def key_at(self, place: Place) -> str | None:
        """To tap the place that is asked about is to try it. All the stairs are one place."""
        if not isinstance(self.action, Move):
            return None
        stairs = self.before.board.stairs
        both_on_stairs = place in stairs and self.action.to in stairs
        return "yes" if place == self.action.to or both_on_stairs else None

    def _actions(self, answer: Answer) -> Sequence[Action]:
        return [self.action]


class Guess(Scene):
    """What will happen? The actions are played, and `fact` reads the answer off the game."""

    def __init__(
        self, name: str, fact: Callable[[Game], object], keys: Sequence[str], *actions: Action
    ) -> None:
        super().__init__(name)
        self.fact, self.actions = fact, actions
        self.rows = [[self._option(key) for key in keys]]
        self.lit = keys if set(keys) <= set(DECK.rooms) else ()

    def judge(self, answer: Answer) -> Reply:
        game, refusal = self._play(self.actions)
        fact = self.fact(game)
        key = ("yes" if fact else "no") if isinstance(fact, bool) else fact
        right = answer == (key,)
        return self._reply(right, self._told(game, refusal) if right else [])

    def key_at(self, place: Place) -> str | None:
        """Where the answers are pawns, a tap on one of them picks it."""
        keys = [option.key for option in self.rows[0]]
        if set(keys) <= set(DECK.suspects):
            return next((key for key in keys if self.before.places[key] == place), None)
        return super().key_at(place)

    def _actions(self, answer: Answer) -> Sequence[Action]:
        return self.actions

    def _option(self, key: str) -> AnswerOption:
        if key in DECK.cards:
            return card_option(DECK, key)
        return AnswerOption(key, key if key in PLAYERS else Phrase(f"practice.{key}"))


class Count(Scene):
    form = "number"

    def __init__(self, name: str, count: Callable[[View], int]) -> None:
        super().__init__(name)
        self.count = count

    def judge(self, answer: Answer) -> Reply:
        why = self._reply(False, []).words
        return count_reply(answer, self.count(self.before), self._reply(True, self._found()), why)

    def _found(self) -> list[Phrase]:
        return []

    def solve(self) -> Answer:
        return (str(self.count(self.before)),)


class Reach(Count):
    """In how many rooms can the roll end? They are named, since two slips may cancel out."""

    def __init__(self, name: str) -> None:
        super().__init__(name, lambda view: len(_rooms_in_reach(view)))

    def _found(self) -> list[Phrase]:
        rooms = map(DECK.name, _rooms_in_reach(self.before))
        return [Phrase("practice.rooms", rooms=Listing(rooms, "or"))]


def _rooms_in_reach(view: View) -> list[str]:
    return [go.to for go in view.legal_actions if isinstance(go, Move) and isinstance(go.to, str)]
