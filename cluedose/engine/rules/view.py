"""All that one seat may know. Bots, the coach and the screens get this and nothing else."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

from cluedose.engine.notes.entries import Accusation, Entry, FaceUp, Hand, Notes, Suggestion
from cluedose.engine.rules.actions import Action
from cluedose.engine.rules.board import Board, Place
from cluedose.engine.rules.cards import Deck, Trio
from cluedose.engine.rules.events import Accused, Event, Showed, Suggested, Unanswered
from cluedose.engine.rules.house_rules import Rules
from cluedose.errors import CluedoseError
from cluedose.words import Listing

if TYPE_CHECKING:
    from cluedose.widgets.position import DrawnView

_KINDS = tuple(action.kind for action in get_args(Action))

# What the game is waiting for:
#   start    a roll, a passage, an accusation, or a suggestion by a summoned player
#   move     where the roll takes the pawn
#   arrived  a suggestion, or the end of the turn
#   show     which card to show
#   asked    an accusation, or the end of the turn
#   stopped  the end of the turn
Phase = Literal["start", "move", "arrived", "show", "asked", "stopped", "over"]


@dataclass(frozen=True)
class View:
    """What one seat has seen, and may do now.

    >>> from cluedose import Game
    >>> view = Game(["Ada", "Bo", "Cy"], rolls=[4]).view("Ada")
    >>> len(view.hand), view.options("roll")
    (6, (Roll(),))
    """

    player: str | None  # None for an onlooker
    hand: tuple[str, ...] = field(repr=False)
    legal_actions: tuple[Action, ...] = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    rules: Rules = field(repr=False)
    deck: Deck = field(repr=False)
    board: Board = field(repr=False)
    players: tuple[str, ...]  # clockwise
    hand_sizes: Mapping[str, int] = field(repr=False)
    face_up: tuple[str, ...] = field(repr=False)
    pawns: Mapping[str, str] = field(repr=False)  # player -> suspect
    places: Mapping[str, Place] = field(repr=False)  # suspect or weapon -> where its piece is
    out: frozenset[str] = field(repr=False)
    summoned: frozenset[str] = field(repr=False)  # who may suggest without moving
    turn: int
    on_turn: str  # whose turn it is, also while another player chooses a card
    to_act: str | None
    phase: Phase
    dice: tuple[int, ...] = field(repr=False)  # as they fell this turn
    suggestion: Trio | None = field(repr=False)  # this turn's

    @property
    def roll(self) -> int | None:
        """What this turn's dice show in all, or None if they have not been rolled."""
        return sum(self.dice) if self.dice else None

    @property
    def place(self) -> Place:
        """Where this seat's pawn is. An onlooker follows the player on turn."""
        return self.places[self.pawns[self.player or self.on_turn]]

    @property
    def room(self) -> str | None:
        return self.place if isinstance(self.place, str) else None

    @property
    def taken(self) -> frozenset[Place]:
        """The corridor squares that pawns stand on."""
        return frozenset(place for place in self.places.values() if not isinstance(place, str))

    def options(self, kind: str) -> tuple[Action, ...]:
        """The legal actions of one kind."""
        if kind not in _KINDS:
            raise CluedoseError(
                "mistake.no_such_kind", kind=repr(kind), known=Listing(map(repr, _KINDS), "or")
            )
        return tuple(action for action in self.legal_actions if action.kind == kind)

    def notes(self) -> str:
        """As text for the reasoner: `deduce(view.notes())`."""
        return self._notes.text()

    def draw(self, lang: str = "en", *, keep_cards: bool = False) -> "DrawnView":
        """For a notebook: `game.view("Ada").draw("sv")`.

        The notebook's file gets an onlooker's picture, or with `keep_cards` the seat's own.
        """
        from cluedose.widgets.position import DrawnView

        return DrawnView(self, lang, keep_cards)

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return self.draw()._repr_mimebundle_()

    def _repr_html_(self) -> str:
        return self.draw()._repr_html_()

    @cached_property
    def _notes(self) -> Notes:
        sizes = tuple(self.hand_sizes.values())
        return Notes(self.deck, self.players, sizes, self.player).plus(*self._entries())

    def _entries(self) -> Iterator[Entry]:
        if self.player is not None:
            yield Hand(self.hand)
        if self.face_up:
            yield FaceUp(self.face_up)
        for event in self.events:
            if isinstance(event, Suggested):
                asked = event
            elif isinstance(event, Showed):
                yield Suggestion(asked.player, asked.cards, event.player, event.card)
            elif isinstance(event, Unanswered):
                yield Suggestion(asked.player, asked.cards, None)
            elif isinstance(event, Accused):
                yield Accusation(event.player, event.cards, event.right)
        if self.phase == "show":  # all can see who is about to show
            yield Suggestion(asked.player, asked.cards, self.to_act)


def notes_of(view: View) -> Notes:
    """The seat's notes as the reasoner takes them, without going by way of text."""
    return as_view(view)._notes


def as_view(thing: object) -> View:
    """For the calls that a beginner may hand the game itself."""
    if isinstance(thing, View):
        return thing
    key = "mistake.game_for_view" if hasattr(thing, "view") else "mistake.not_a_view"
    raise CluedoseError(key, thing=repr(thing)[:60])
