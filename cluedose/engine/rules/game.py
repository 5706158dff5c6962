"""The game: a state machine that stops at each decision."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike
from typing import TYPE_CHECKING, Any

from cluedose.engine.notes.entries import clockwise_from
from cluedose.engine.rules import events, saves
from cluedose.engine.rules.actions import Accuse, Action, End, Move, Passage, Roll, Show, Suggest
from cluedose.engine.rules.board import Place, Route
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, Deck, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.dealing import left_over
from cluedose.engine.rules.frozen import Frozen
from cluedose.engine.rules.house_rules import Rules, as_rules
from cluedose.engine.rules.refusals import refusal
from cluedose.engine.rules.setup import Setup, set_up
from cluedose.engine.rules.view import Phase, View
from cluedose.errors import CluedoseError
from cluedose.stories import theme_from
from cluedose.words import Listing

if TYPE_CHECKING:
    from cluedose.widgets.position import DrawnView


@cache
def accusations(deck: Deck, rooms: tuple[str, ...]) -> tuple[Accuse, ...]:
    return tuple(Accuse(*trio) for trio in deck.trios if trio[2] in rooms)


@cache
def _suggestions(deck: Deck, room: Place) -> tuple[Suggest, ...]:
    return tuple(Suggest(*trio) for trio in deck.trios if room in trio)


class Game:
    """One game, from the deal to the opened envelope. Players sit clockwise in the order given.

    `rules` are the house rules, of which `short` and `equal_hands` can also be given by name.
    `deal`, `places` and `rolls` stage a position, and what they leave open comes from the seed:

    >>> game = Game(["Ada", "Bo"], short=True, places={"plum": "library"}, rolls=[6, 2])
    >>> game.to_act, game.view("Ada").room
    ('Ada', 'library')

    `extras` is saved with the game, for whatever its players keep beside it, such as their marks.
    """

    _on_turn: str
    _to_act: str
    _phase: Phase
    _dice: tuple[int, ...]
    _suggestion: Trio | None

    def __init__(
        self,
        players: Sequence[str],
        seed: int | str | None = None,
        *,
        rules: Rules | None = None,
        pawns: Sequence[str] | None = None,
        equal_hands: bool = False,
        theme: str | PathLike[str] = STANDARD.theme,
        board: str | None = None,
        short: bool = False,
        deal: Mapping[str, Collection[str]] | None = None,
        places: Mapping[str, Place] | None = None,
        rolls: Iterable[int] | None = None,
    ) -> None:
        rules = as_rules(rules)
        if short:
            rules = replace(rules, short=True)
        if equal_hands:
            rules = replace(rules, equal_hands=True)
        self._begin(
            set_up(players, seed, pawns, rules, theme_from(theme), board, deal, places, rolls)
        )

    def _begin(self, setup: Setup, past_rolls: Sequence[int] = ()) -> None:
        self.extras: dict[str, Any] = {}
        self._setup = setup
        self._pawns = dict(zip(setup.players, setup.pawns, strict=True))
        self._places = self.first_places
        self._face_up = left_over(setup.deck, setup.dealt)
        self._fixed_rolls = (*past_rolls, *(setup.rolls or ())[len(past_rolls) :])
        self._rolls: list[int] = []
        self._actions: list[Action] = []
        self._seen: dict[str | None, list[events.Event]] = {p: [] for p in (*setup.players, None)}
        self._out: set[str] = set()
        self._summoned: set[str] = set()
        self._routes: dict[Place, Route] = {}
        self._winner: str | None = None
        self._turn = 0
        self._start_turn(self._roll_for_first() if setup.rolls is None else setup.players[0])

    @property
    def players(self) -> tuple[str, ...]:
        return self._setup.players

    @property
    def rules(self) -> Rules:
        return self._setup.rules

    @property
    def first_places(self) -> dict[str, Place]:
        """Where each pawn and weapon stood when the game began."""
        return {**self._setup.board.starts, **self._setup.tokens, **self._setup.places}

    @property
    def over(self) -> bool:
        return self._phase == "over"

    @property
    def winner(self) -> str | None:
        return self._winner

    @property
    def to_act(self) -> str | None:
        """Who must decide now, also which card to show."""
        return None if self.over else self._to_act

    def view(self, player: str | None) -> View:
        """What this player has seen. None gives an onlooker's view."""
        if player is not None and player not in self.players:
            raise CluedoseError("table.unknown_player", name=player, players=Listing(self.players))
        dealt = self._setup.dealt
        return View(
            player=player,
            hand=() if player is None else dealt[player],
            legal_actions=self._legal_actions() if player == self.to_act else (),
            events=tuple(self._seen[player]),
            rules=self.rules,
            deck=self._setup.deck,
            board=self._setup.board,
            players=self.players,
            hand_sizes=Frozen({name: len(dealt[name]) for name in self.players}),
            face_up=self._face_up,
            pawns=Frozen(self._pawns),
            places=Frozen(self._places),
            out=frozenset(self._out),
            summoned=frozenset(self._summoned),
            turn=self._turn,
            on_turn=self._on_turn,
            to_act=self.to_act,
            phase=self._phase,
            dice=self._dice,
            suggestion=self._suggestion,
        )

    def play(self, action: Action) -> None:
        """Do what the player `to_act` decided, or raise IllegalAction and change nothing."""
        legal = self._legal_actions()
        try:
            action = legal[legal.index(action)]  # our own copy: an equal one may not be savable
        except ValueError:
            raise refusal(self.view(self.to_act), action) from None
        self._actions.append(action)
        self._summoned.discard(self._on_turn)
        match action:
            case Roll():
                self._roll_to_move()
            case Move(to):
                self._arrive(to, events.Moved(self._on_turn, self._routes[to]))
            case Passage():
                room = self._setup.board.passages[str(self._place)]
                self._arrive(room, events.Sneaked(self._on_turn, room))
            case Suggest():
                self._suggest(action.cards)
            case Show(card):
                self._show(card)
            case Accuse():
                self._accuse(action.cards)
            case End():
                self._next_turn()

    def reveal(self) -> dict[str, tuple[str, ...]]:
        """Every hand and the envelope, once the game is over."""
        if not self.over:
            raise CluedoseError("refusal.no_peeking")
        return dict(self._setup.dealt)

    def save(self) -> str:
        """The whole game as text, secrets and all: `Game.load(game.save())`."""
        return saves.write(saves.Record(self._setup, self._rolls, self._actions, self.extras))

    @classmethod
    def load(cls, text: str | bytes) -> "Game":
        """Replay a save through the rules."""
        record = saves.read(text)
        game = cls.__new__(cls)
        game._begin(record.setup, record.rolls)
        for number, action in enumerate(record.actions, 1):
            if action not in game._legal_actions():
                raise CluedoseError("save.against_rules", number=number)
            game.play(action)
        if game._rolls != record.rolls:
            raise CluedoseError("save.damaged")
        game.extras = record.extras
        return game

    def __repr__(self) -> str:
        return f"<Game of {Listing(map(repr, self.players))}, turn {self._turn}>"

    def draw(self, lang: str = "en") -> "DrawnView":
        """For a notebook, as an onlooker sees it: `game.draw("sv")`."""
        return self.view(None).draw(lang)

    def _repr_html_(self) -> str:
        return self.draw()._repr_html_()

    # What may be done now

    @property
    def _place(self) -> Place:
        return self._places[self._pawns[self._on_turn]]

    def _legal_actions(self) -> tuple[Action, ...]:
        match self._phase:
            case "start":
                return self._ways_to_start() + self._ways_to_accuse()
            case "move":
                return tuple(map(Move, self._routes))
            case "arrived":
                return (*_suggestions(self._setup.deck, self._place), End())
            case "show":
                return tuple(map(Show, self._matching(self._to_act)))
            case "asked":
                return (End(), *self._ways_to_accuse())
            case "stopped":
                return (End(),)
            case "over":
                return ()

    def _ways_to_start(self) -> tuple[Action, ...]:
        ways: tuple[Action, ...] = (Roll(),)
        if self._place in self._setup.board.passages:
            # A player must move if able, so rolling behind blocked doors is no way to stay.
            ways = (Roll(), Passage()) if self._routes_for(1) else (Passage(),)
        if self._on_turn in self._summoned:
            ways += _suggestions(self._setup.deck, self._place)
        return ways

    def _ways_to_accuse(self) -> tuple[Action, ...]:
        deck = self._setup.deck
        return accusations(deck, self.rules.rooms_to_accuse(deck, self._place))

    def _routes_for(self, roll: int) -> dict[Place, Route]:
        taken = {place for place in self._places.values() if not isinstance(place, str)}
        return self._setup.board.routes(self._place, roll, taken)

    def _matching(self, player: str) -> list[str]:
        return [card for card in self._suggestion or () if card in self._setup.dealt[player]]

    # What each action does

    def _roll_to_move(self) -> None:
        self._dice = self._throw_dice()
        self._routes = self._routes_for(sum(self._dice))
        self._announce(events.Rolled(self._on_turn, sum(self._dice), self._dice))
        self._phase = "move" if self._routes else "stopped"
        if not self._routes:
            self._announce(events.Stayed(self._on_turn))

    def _arrive(self, place: Place, event: events.Event) -> None:
        self._places[self._pawns[self._on_turn]] = place
        self._announce(event)
        self._phase = "arrived" if isinstance(place, str) else "stopped"

    def _suggest(self, cards: Trio) -> None:
        suspect, weapon, room = self._suggestion = cards
        self._announce(events.Suggested(self._on_turn, cards))
        if self._places[suspect] != room:
            self._summoned.update(p for p, pawn in self._pawns.items() if pawn == suspect)
            self._announce(events.Summoned(self._on_turn, suspect, room))
        self._places[suspect] = self._places[weapon] = room
        for player in clockwise_from(self.players, self._on_turn):
            if self._matching(player):
                self._phase, self._to_act = "show", player
                return
            self._announce(events.Passed(player))
        self._announce(events.Unanswered(self._on_turn))
        self._phase = "asked"

    def _show(self, card: str) -> None:
        shown = events.Showed(self._to_act, self._on_turn, card)
        for player, seen in self._seen.items():
            seen.append(shown if player in (shown.player, shown.to) else replace(shown, card=None))
        self._phase, self._to_act = "asked", self._on_turn

    def _accuse(self, cards: Trio) -> None:
        right = cards == self._setup.dealt[ENVELOPE]
        self._announce(events.Accused(self._on_turn, cards, right))
        if right:
            self._phase, self._winner = "over", self._on_turn
            return
        self._out.add(self._on_turn)
        self._places[self._pawns[self._on_turn]] = self._setup.board.nearest_room(self._place)
        self._next_turn()

    def _next_turn(self) -> None:
        waiting = (*clockwise_from(self.players, self._on_turn), self._on_turn)
        player = next((player for player in waiting if player not in self._out), None)
        if player is None:
            self._phase = "over"
        else:
            self._start_turn(player)

    def _start_turn(self, player: str) -> None:
        self._turn += 1
        self._on_turn = self._to_act = player
        self._phase, self._dice, self._suggestion = "start", (), None
        self._announce(events.Began(player, self._turn))

    def _roll_for_first(self) -> str:
        rolling = list(self.players)
        while len(rolling) > 1:
            pips = {}
            for player in rolling:
                dice = self._throw_dice()
                pips[player] = sum(dice)
                self._announce(events.Opened(player, sum(dice), dice))
            rolling = [player for player in rolling if pips[player] == max(pips.values())]
        return rolling[0]

    def _throw_dice(self) -> tuple[int, ...]:
        return tuple(self._throw_die() for _ in range(self.rules.dice))

    def _throw_die(self) -> int:
        throw = len(self._rolls)
        if throw < len(self._fixed_rolls):
            self._rolls.append(self._fixed_rolls[throw])
        else:
            self._rolls.append(1 + Chance(self._setup.dice_seed, throw).below(6))
        return self._rolls[-1]

    def _announce(self, event: events.Event) -> None:
        for seen in self._seen.values():
            seen.append(event)


def replay(game: Game) -> Iterator[tuple[Game, Action | None]]:
    """A finished game over again: one copy, yielded before each action and once at the end."""
    game.reveal()
    copy = Game.__new__(Game)
    copy._begin(game._setup, game._rolls)
    for action in game._actions:
        yield copy, action
        copy.play(action)
    yield copy, None
