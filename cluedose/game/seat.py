"""One viewer of a game: what they may see, their marks, and the choices they have half made."""

from collections.abc import Sequence
from dataclasses import replace

from cluedose.bots.coach import Tip, advise
from cluedose.bots.simple import knowledge_of
from cluedose.engine.marks import Cell, Marks, Spot, cleared, known_cells
from cluedose.engine.rules.actions import Accuse, Action, Move, Suggest
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Trio
from cluedose.engine.rules.events import Showed
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.hints import hints
from cluedose.game.session import GameSession
from cluedose.game.settings import MARKS
from cluedose.words import Phrase


class Seat:
    """It acts for `players`: one on their own device, several on one screen, none on a projector.

    It shows the game as it stood at the last `refresh`, and belongs to one thread at a time.
    """

    view: View  # an onlooker's while the cards are hidden, with the actions that all may see
    marks: Marks
    picks: dict[str, str]  # kind -> card, for the suggestion or accusation under way
    tip: Tip | None
    hints: list[Phrase]  # that the coach has left to give, when the answer could be known
    _answer_told: dict[str, str]  # kind -> card
    _form: str  # "suggest" or "accuse" while one is being filled in

    def __init__(self, session: GameSession, players: Sequence[str] = ()) -> None:
        self.session, self.players = session, tuple(players)
        self.asking = False  # a tap in the notepad asks "why?" instead of marking
        self.asked: Spot | None = None
        self.tab = ""  # "pad" or "log", while a narrow screen shows that in place of the board
        self.larger = False  # The notepad scrolls, so that every box is a finger's size.
        self._last_stage = ""
        self._looking: tuple[str, int] | None = None  # who has lifted the curtain, on which turn
        self._shown: tuple[int, str | None] | None = None  # the position, and whose view of it
        self._filled_from: object = None
        self.refresh()

    def refresh(self) -> None:
        session = self.session
        with session.lock:
            public, settings = session.public, session.settings
            acts = public.to_act in self.players and not session.program_acts
            self.actor = public.to_act if acts else None
            if self._looking != (self.actor or public.on_turn, public.turn) or session.game.over:
                self._looking = None
            alone = self.players[0] if len(self.players) == 1 else None
            viewer = self._looking[0] if self._looking else alone
            if self._shown != (session.position, viewer):
                self._show_position(viewer)
            self.help = settings.help_for(viewer)
            self.allowed_help = settings.allowed_help(viewer)
            self.has_coach = settings.has_coach(viewer)
            rows = settings.marks.get(viewer or "", {})
            own = {(card, who): mark for card in rows for who, mark in rows[card].items() if mark}
        if not self.has_coach:
            self.tip = None
        self.asking = self.asking and self.may_ask_why
        self._fill_notepad(own)
        if self.stage != self._last_stage and self.stage in ("move", "show", "curtain", "over"):
            self.tab = ""  # These happen on the board.
        self._last_stage = self.stage

    @property
    def stage(self) -> str:
        """What the screen is for just now. Most stages are the game's own phases."""
        view = self.view
        if self.actor is None:
            return "over" if view.phase == "over" else "watch"
        secret = view.phase == "show" or (view.phase == "asked" and self._answer is not None)
        return "curtain" if secret and view.player is None else self._form or view.phase

    @property
    def shown(self) -> str | None:
        """The card that this seat has just been shown."""
        return self._answer.card if self._answer else None

    @property
    def targets(self) -> list[Place]:
        return [action.to for action in self.view.legal_actions if isinstance(action, Move)]

    @property
    def advised_place(self) -> Place | None:
        """Where the coach says to go. The way to the solution's room is a part of the answer."""
        if self.tip is None or not isinstance(self.tip.action, Move):
            return None
        if self.tip.solution and self.view.rules.accuse_in_room:
            return None
        return self.tip.action.to

    @property
    def can_rush(self) -> bool:
        """Whether only bots are left, and this seat may skip to the end."""
        is_out = bool(self.players) and self.view.out.issuperset(self.players)
        return self.session.can_rush and (is_out or list(self.players) == self.session.people)

    @property
    def picked(self) -> Trio | None:
        """The three cards of the suggestion or accusation, once all are picked."""
        if len(self.picks) < len(KINDS):
            return None
        return self.picks["suspect"], self.picks["weapon"], self.picks["room"]

    # The turn. A press that does not fit the stage, as a double tap's does not, is ignored.

    def lift_curtain(self) -> None:
        if self.actor is not None:
            self._looking = self.actor, self.view.turn
            self.refresh()

    def draw_curtain(self) -> None:
        self._looking = None
        self.refresh()

    def play(self, action: Action) -> None:
        if self.actor is not None and self.stage != "curtain":
            self.close_proof()
            try:
                self.session.play(self.actor, action, len(self.view.events))
            finally:
                self.refresh()

    def cards_to_pick(self, kind: str) -> tuple[str, ...]:
        view = self.view
        if kind == "room":
            return view.rules.rooms_to_accuse(view.deck, view.place)
        return view.deck.kinds[kind]

    def pick(self, card: str) -> None:
        kind = self.view.deck.kind(card)
        picking = self.stage == "accuse" or (self.stage == "suggest" and kind != "room")
        if picking and card in self.cards_to_pick(kind):
            self.picks[kind] = card

    def begin_suggestion(self) -> None:
        if self.view.options("suggest") and not self._form:
            self._form, self.picks = "suggest", {"room": str(self.view.room)}

    def begin_accusation(self) -> None:
        if self.stage in ("start", "asked") and self.view.options("accuse"):
            told = self._answer_told
            fits_here = told.get("room") in self.cards_to_pick("room")
            self._form, self.picks = "accuse", dict(told) if fits_here else {}

    def suggest(self) -> None:
        if self.stage == "suggest" and self.picked:
            self.play(Suggest(*self.picked))

    def accuse(self) -> None:
        if self.stage == "accuse" and self.picked:
            self.play(Accuse(*self.picked))

    def go_back(self) -> None:
        if self.view.phase != "arrived":
            self._form, self.picks = "", {}

    def ask_coach(self) -> None:
        """For a tip, and then for one hint after another."""
        if self.tip is None and self.has_coach and self.actor:
            self.tip = tip = advise(self.view)
            if tip and tip.solution:
                self.hints = hints(self.view, tip.solution, self.cells)
            elif tip and isinstance(tip.action, Suggest) and self.stage == "suggest":
                self.picks = dict(zip(KINDS, tip.action.cards, strict=True))
        elif self.tip and self.hints:
            self.tip = self.tip._replace(why=self.hints.pop(0))

    def ask_for_answer(self) -> None:
        if self.tip and (solution := self.tip.solution):
            why = Phrase("coach.answer", **self.view.deck.names(solution))
            self.tip, self.hints = Tip(self.tip.action, why), []
            self._answer_told = dict(zip(KINDS, solution, strict=True))

    # The notepad

    @property
    def cells(self) -> dict[Spot, Cell]:
        own = self.marks.own.items()
        return self._filled | {s: Cell(mark) for s, mark in own if s not in self.marks.given}

    @property
    def crossed_out(self) -> set[str]:
        """The cards that the notepad rules out of the envelope, if it is in view."""
        return cleared(self.cells) if self.view.player else set()

    @property
    def may_ask_why(self) -> bool:
        """A proof tells what is certain, so it is help too."""
        return self.view.player is not None and "certain" in self.allowed_help

    def tap(self, spot: Spot) -> None:
        """Go on to the next mark. A box that is filled in for the player says why instead."""
        player = self.view.player
        if player is None or spot not in self.marks:
            return
        self.asked = spot if self.asking or spot in self.marks.given else None
        if self.asked is None:
            with self.session.changing():
                self.refresh()
                if self.view.player == player and self.marks.tap(spot):
                    rows = self.session.settings.marks.setdefault(player, {})
                    rows.setdefault(spot[0], {})[spot[1]] = self.marks.own.get(spot, "")

    def choose_help(self, level: str) -> None:
        if (player := self.view.player) and level in self.allowed_help:
            with self.session.changing():
                self.session.settings.help[player] = level
                self.refresh()

    def switch_tab(self, tab: str) -> None:
        self.tab = "" if self.tab == tab else tab
        self.close_proof()

    def toggle_larger(self) -> None:
        self.larger = not self.larger

    def toggle_asking(self) -> None:
        self.asking, self.asked = self.may_ask_why and not self.asking, None

    def close_proof(self) -> None:
        self.asking, self.asked = False, None

    @property
    def _answer(self) -> Showed | None:
        last = self.view.events[-1]
        return last if isinstance(last, Showed) else None

    def _show_position(self, viewer: str | None) -> None:
        game, before, position = self.session.game, self._shown, self.session.position
        self._shown, self.view, self.tip = (position, viewer), game.view(viewer), None
        if self.actor and viewer is None and self.view.phase != "show":
            self.view = replace(self.view, legal_actions=game.view(self.actor).legal_actions)
        self.hints, self._answer_told = [], {}
        if before is None or before[1] != viewer:
            self.close_proof()
        if before is None or before[0] != position or viewer is None:
            self._form, self.picks = "", {}
        if self.view.phase == "arrived":
            self.begin_suggestion()

    def _fill_notepad(self, own: dict[Spot, str]) -> None:
        view, notes = self.view, notes_of(self.view)
        if self._filled_from != (notes, self.help):
            self._filled_from = notes, self.help
            if self.help == "none":
                self._filled = _seen(view)
            else:
                self._filled = known_cells(knowledge_of(notes), chances=self.help == "chances")
        given = {spot: cell.mark for spot, cell in self._filled.items() if cell.given}
        self.marks = Marks(view.deck.cards, (*view.players, ENVELOPE), given, MARKS)
        self.marks.own = own


def _seen(view: View) -> dict[Spot, Cell]:
    """The cards that this seat has had before its eyes, with no deduction."""
    found = dict.fromkeys(view.face_up, "") | dict.fromkeys(view.hand, view.player)
    found |= {e.card: e.player for e in view.events if isinstance(e, Showed) and e.card}
    return {
        (card, holder): Cell("has" if found.get(card) == holder else "lacks", given=True)
        for card in view.deck.cards
        for holder in (*view.players, ENVELOPE)
        if card in found or holder == view.player
    }
