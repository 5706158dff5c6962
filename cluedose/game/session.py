"""One game at one screen: whose eyes are on it, what they may press, and when a bot moves."""

from cluedose.bots.coach import Tip, advise
from cluedose.bots.roster import bot
from cluedose.engine.rules import events
from cluedose.engine.rules.actions import Accuse, Action, End, Move, Suggest
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import KINDS
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.view import View
from cluedose.game.pad import Pad
from cluedose.game.settings import PACES, Settings
from cluedose.words import Phrase

# Seconds that a bot waits before each kind of decision: time to take in what just happened.
PAUSES = {"start": 0.7, "move": 0.7, "arrived": 1.0, "show": 1.8, "asked": 1.6, "stopped": 0.6}


class Sitting:
    view: View  # of whoever may look at the screen
    picks: dict[str, str]  # kind -> card, for the suggestion or accusation under way
    tip: Tip | None

    def __init__(self, game: Game) -> None:
        self.game = game
        self.settings = settings = Settings.of(game)
        self._bots = {
            name: bot(kind, f"{settings.bot_seed}/{game.players.index(name)}")
            for name, kind in settings.bots.items()
        }
        self.people = [name for name in game.players if name not in self._bots]
        self.rushing = False  # playing the rest at once
        self._at_screen: str | None = None
        self.pad = Pad(None, settings)
        self._moved_on()

    @property
    def stage(self) -> str:
        """What the screen is for just now. Most stages are the game's own phases."""
        if self.game.over:
            return "over"
        if self.game.to_act in self._bots:
            return "watch"
        if self.view.player != self.game.to_act:
            return "curtain"
        return self._accusing or ("suggest" if self._suggesting else self.view.phase)

    @property
    def prompt(self) -> Phrase:
        """The one line that says what to do next."""
        view, key = self.view, self.stage
        if key == "over":
            key = "won" if self.game.winner else "nobody_won"
        elif key == "watch":
            key = (
                "out"
                if self.can_rush and self.people
                else "showing"
                if view.phase == "show"
                else key
            )
        elif key == "curtain" and view.phase in ("show", "asked"):
            key = f"curtain_{view.phase}"
        elif key == "start" and view.options("suggest"):
            key = "summoned"
        elif key == "start" and view.options("passage"):
            key = "roll_or_passage" if view.options("roll") else "only_passage"
        elif key == "asked" and self.shown is None:
            key = "unanswered"
        return Phrase(
            f"play.prompt.{key}",
            player=self.game.winner or view.to_act,
            asker=view.on_turn,
            roll=view.roll,
            room=view.room and view.deck.name(view.room),
            card=self.shown and view.deck.name(self.shown),
            weapon=view.deck.phrase("weapon"),
        )

    @property
    def shown(self) -> str | None:
        """The card that this seat has just been shown."""
        last = self.view.events[-1]
        return last.card if isinstance(last, events.Showed) else None

    @property
    def targets(self) -> list[Place]:
        return [action.to for action in self.view.legal_actions if isinstance(action, Move)]

    @property
    def picked_all(self) -> bool:
        return len(self.picks) == len(KINDS)

    @property
    def can_rush(self) -> bool:
        return not self.game.over and self.view.out.issuperset(self.people)

    @property
    def pause(self) -> float:
        return 0 if self.rushing else PAUSES[self.view.phase] * PACES[self.settings.pace]

    # What people do. A press that comes too late, as a double tap's does, is ignored.

    def lift_curtain(self) -> None:
        if self.stage == "curtain":
            self._at_screen = self.game.to_act
            self._moved_on()

    def draw_curtain(self) -> None:
        self._at_screen = None
        self._moved_on()

    def play(self, action: Action) -> None:
        if self.stage in ("start", "move", "suggest", "show", "asked", "stopped"):
            self._play(action)

    def pick(self, card: str) -> None:
        kind = self.view.deck.kind(card)
        if self.stage == "accuse" or (self.stage == "suggest" and kind != "room"):
            self.picks[kind] = card

    def begin_suggestion(self) -> None:
        if self.view.options("suggest") and not self._accusing:
            self._suggesting, self.picks = True, {"room": str(self.view.room)}

    def begin_accusation(self) -> None:
        if self.stage in ("start", "asked"):
            self._accusing, self.picks = "accuse", {}

    def submit(self) -> None:
        """A suggestion is made at once. An accusation is asked about once more."""
        cards = [self.picks[kind] for kind in KINDS if kind in self.picks]
        if self.stage == "suggest" and self.picked_all:
            self._play(Suggest(*cards))
        elif self.stage == "accuse" and self.picked_all:
            self._accusing = "confirm"

    def confirm(self) -> None:
        if self.stage == "confirm":
            self._play(Accuse(*(self.picks[kind] for kind in KINDS)))

    def go_back(self) -> None:
        if self.stage == "confirm":
            self._accusing = "accuse"
        else:
            self._moved_on()

    def ask_coach(self) -> None:
        if self.settings.coach and self.view.legal_actions:
            self.tip = advise(self.view)
            if self.tip and isinstance(self.tip.action, Suggest) and self.stage == "suggest":
                self.picks = dict(zip(KINDS, self.tip.action.cards, strict=True))

    def list_squares(self) -> None:
        self.squares_listed = self.stage == "move"

    def change_pace(self) -> None:
        paces = list(PACES)
        self.settings.pace = paces[(paces.index(self.settings.pace) + 1) % len(paces)]

    def rush(self) -> None:
        self.rushing = self.can_rush

    # What the bots do

    @property
    def waits_for_bot(self) -> bool:
        # With only bots left, a person's card is shown for them rather than stop the rush.
        return self.stage == "watch" or (self.rushing and not self.game.over)

    def let_bot_act(self) -> None:
        if self.waits_for_bot:
            player = str(self.game.to_act)
            chooser = self._bots.get(player) or bot("notepad", self.settings.bot_seed)
            self._play(chooser.choose(self.game.view(player)))

    def save(self) -> str:
        self.settings.store(self.game)
        return self.game.save()

    def _play(self, action: Action) -> None:
        by_person = self.game.to_act in self.people
        self.game.play(action)
        if by_person:
            self.pad.close_proof()
        if by_person and isinstance(action, Move) and not isinstance(action.to, str):
            self.game.play(End())  # in the corridor there is nothing else to do
        self._moved_on()

    def _moved_on(self) -> None:
        viewer = self._viewer()
        if self.pad.player != viewer:
            self.pad = Pad(viewer, self.settings)
        self.view = self.game.view(viewer)
        self.picks, self.tip = {}, None
        self._accusing = ""
        self._suggesting = False
        # Corridor squares crowd out the rooms, so they are listed unasked only if there is no room.
        self.squares_listed = {type(place) for place in self.targets} == {tuple}
        if self.view.phase == "arrived":
            self.begin_suggestion()

    def _viewer(self) -> str | None:
        """Whose cards may be on the screen. With friends, nobody's once the screen is passed on."""
        if len(self.people) == 1:
            return self.people[0]
        table = self.game.view(None)
        waiting = table.on_turn if table.to_act in self._bots else table.to_act
        if self._at_screen != waiting:  # an asker keeps the screen while a bot picks its card
            self._at_screen = None
        return self._at_screen
