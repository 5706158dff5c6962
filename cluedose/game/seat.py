"""One viewer of a game: what they may see, their marks, and the choices they have half made."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from cluedose.bots.coach import Tip, advise
from cluedose.engine.marks import Cell, Marks, Spot, cleared
from cluedose.engine.rules.actions import Accuse, Action, Move, Suggest
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Trio
from cluedose.engine.rules.events import Showed
from cluedose.engine.rules.view import View, notes_of
from cluedose.game.hints import hints
from cluedose.game.notepad import Filler, turns_of_lines
from cluedose.game.session import GameSession
from cluedose.game.settings import MARKS
from cluedose.words import Phrase

_MOST_IN_A_NOTE = 3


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
        self.tool = ""  # "why" or "one_of", while a tap in the notepad does that and does not mark
        self.asked: Spot | None = None  # the box whose proof is open
        self.drawer = ""  # "log" or "menu", while that lies over the board
        self.pad_is_open = False  # in place of the board, on a screen with no room for both
        self._noting: list[Spot] = []  # the boxes of the "one of" note that is being written
        self._recalled = 0  # the turn that was last replayed
        self._hidden_picks: dict[str, str] | None = None  # of an accusation behind the curtain
        self._fillers: dict[str | None, Filler] = defaultdict(Filler)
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
            notes = settings.one_of.get(viewer or "", {})
            self._one_of = {holder: [*map(tuple, own)] for holder, own in notes.items()}
        if not self.has_coach:
            self.tip = None
        if self.tool == "why" and not self.may_ask_why:
            self.tool = ""
        self._fill_notepad(own)
        if self.stage != self._last_stage and self.stage in ("move", "show", "curtain", "over"):
            self.pad_is_open, self.drawer = False, ""  # These happen on the board.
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
            self.close_drawer()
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
            self.pad_is_open = False
            self._fill_in_advice()

    def begin_accusation(self) -> None:
        if self.stage in ("start", "asked") and self.view.options("accuse"):
            told = self._answer_told
            fits_here = told.get("room") in self.cards_to_pick("room")
            self._form, self.picks = "accuse", dict(told) if fits_here else {}
            self.pad_is_open = False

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
            self._fill_in_advice()
        elif self.tip and self.hints:
            self.tip = self.tip._replace(why=self.hints.pop(0))

    def ask_for_answer(self) -> None:
        if self.tip and (solution := self.tip.solution):
            why = Phrase("coach.answer", **self.view.deck.names(solution))
            self.tip, self.hints = Tip(self.tip.action, why), []
            self._answer_told = dict(zip(KINDS, solution, strict=True))

    def _fill_in_advice(self) -> None:
        tip = self.tip
        if tip and not tip.solution and isinstance(tip.action, Suggest) and self._form == "suggest":
            self.picks = dict(zip(KINDS, tip.action.cards, strict=True))

    # The notepad

    @property
    def cells(self) -> dict[Spot, Cell]:
        cells, lit = dict(self._filled), self.lit_turn
        for spot, cell in self._filled.items():
            if lit and cell.turn == lit:
                cells[spot] = replace(cell, flag="new")
        for spot, mark in self.marks.own.items():
            if spot not in self.marks.given:
                cells[spot] = replace(cells.get(spot, Cell()), mark=mark, share=None)
        for holder, notes in self._one_of.items():
            for letter, cards in zip(ascii_uppercase, notes, strict=False):
                for card in cards:
                    cell = cells.get((card, holder), Cell())
                    cells[card, holder] = replace(cell, one_of=(*cell.one_of, letter))
        return cells

    @property
    def lit_turn(self) -> int:
        """The turn whose picture and marks are lit: the one replayed, or the latest question."""
        return self._recalled or self._latest_question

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
        is_asking = self.tool == "why" or (spot in self.marks.given and not self.tool)
        self.asked, self.drawer = spot if is_asking else None, ""
        if is_asking:
            return
        with self.session.changing():
            self.refresh()
            if self.view.player == player and self.tool == "one_of":
                self._note_one_of(player, spot)
            elif self.view.player == player and self.marks.tap(spot):
                rows = self.session.settings.marks.setdefault(player, {})
                rows.setdefault(spot[0], {})[spot[1]] = self.marks.own.get(spot, "")
            self.refresh()

    def _note_one_of(self, player: str, spot: Spot) -> None:
        """Add a box to the note under way, or take it out. The same note twice rubs both out."""
        card, holder = spot
        notes = self.session.settings.one_of.setdefault(player, {}).setdefault(holder, [])
        cards = [noted for noted, column in self._noting if column == holder]
        if cards in notes:
            del notes[len(notes) - 1 - notes[::-1].index(cards)]
        cards = sorted({*cards} ^ {card})
        self._noting = [(noted, holder) for noted in cards]
        if cards and len(notes) <= len(ascii_uppercase):
            notes.append(cards)
        if len(cards) == _MOST_IN_A_NOTE:
            self._end_note()

    def _end_note(self) -> None:
        noted, self._noting, self.tool = self._noting, [], ""
        if not noted or self.view.player is None:
            return
        cards, holder = [card for card, _ in noted], noted[0][1]
        with self.session.changing():
            notes = self.session.settings.one_of.get(self.view.player, {}).get(holder, [])
            if notes.count(cards) > 1:
                notes[:] = [note for note in notes if note != cards]

    def choose_help(self, level: str) -> None:
        if (player := self.view.player) and level in self.allowed_help:
            with self.session.changing():
                self.session.settings.help[player] = level
                self.refresh()

    def toggle_tool(self, tool: str) -> None:
        was_on, self.asked = self.tool == tool, None
        self._end_note()
        if not was_on and (tool != "why" or self.may_ask_why):
            self.tool = tool

    # What lies over the board

    def toggle_pad(self) -> None:
        self.close_drawer()
        self.pad_is_open = not self.pad_is_open

    def toggle_drawer(self, drawer: str) -> None:
        was_open = self.drawer == drawer
        self.close_drawer()
        self.drawer = "" if was_open else drawer

    def close_drawer(self) -> None:
        """Close the log, the menu or the proof."""
        self.drawer, self.asked = "", None
        if self.tool == "why":
            self.tool = ""

    def recall(self, turn: int) -> None:
        """Light a turn that is replayed, and the marks that came from it."""
        self._recalled = turn
        self.close_drawer()

    @property
    def _answer(self) -> Showed | None:
        last = self.view.events[-1]
        return last if isinstance(last, Showed) else None

    def _show_position(self, viewer: str | None) -> None:
        game, before, position = self.session.game, self._shown, self.session.position
        self._shown, self.view, self.tip = (position, viewer), game.view(viewer), None
        if self.actor and viewer is None and self.view.phase != "show":
            self.view = replace(self.view, legal_actions=game.view(self.actor).legal_actions)
        self.hints, self._answer_told, self._recalled = [], {}, 0
        self.first_known = self.session.first_known if game.winner else None
        self._latest_question = max(turns_of_lines(self.view).values(), default=0)
        if before is None or before[1] != viewer:
            self.asked, self.tool, self._noting = None, "", []
        if before is None or before[0] != position:
            self._form, self.picks, self._hidden_picks = "", {}, None
        elif viewer is None and self._form == "accuse":
            # A question will be said aloud anyway, but an accusation may still be a secret.
            self._form, self.picks, self._hidden_picks = "", {}, self.picks
        elif viewer and self._hidden_picks is not None and not self._form:
            self._form, self.picks, self._hidden_picks = "accuse", self._hidden_picks, None
        if self.view.phase == "arrived":
            self.begin_suggestion()

    def _fill_notepad(self, own: dict[Spot, str]) -> None:
        view, notes = self.view, notes_of(self.view)
        if self._filled_from != (notes, self.help):
            self._filled_from = notes, self.help
            self._filled = self._fillers[view.player].cells(view, self.help) if view.player else {}
        given = {spot: cell.mark for spot, cell in self._filled.items() if cell.given}
        self.marks = Marks(view.deck.cards, (*view.players, ENVELOPE), given, MARKS)
        self.marks.own = own
