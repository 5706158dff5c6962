"""A finished game for a projector, turn by turn, with every player's notepad."""

from dataclasses import replace
from functools import partial

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.marks import known_cells
from cluedose.engine.notes.entries import Accusation, Suggestion
from cluedose.engine.rules.events import Accused
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.review import Review
from cluedose.pictures.markup import Html, join, tag
from cluedose.pictures.page import icon_class
from cluedose.pictures.sheet import sheet_html
from cluedose.pictures.turn import turn_html
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, box
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import say


class Replay:
    """The game, and the turn that is on show. Turn 0 is the deal."""

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game) or not game.over:
            raise CluedoseError("replay.not_finished")
        self.review, self.turn = Review(game), 0
        self.last = len(self.review.turns) - 1

    def go_to(self, turn: int) -> None:
        self.turn = max(0, min(turn, self.last))

    def step(self, turns: int) -> None:
        self.go_to(self.turn + turns)

    def steps(self, lang: str) -> list[Option]:
        """Return the buttons that move it, each with its action as its value."""
        return [
            Option(partial(self.go_to, 0), say(lang, "review.do.first")),
            Option(partial(self.step, -1), say(lang, "review.do.previous")),
            Option(partial(self.step, 1), say(lang, "review.do.next"), "cd-primary cd-next"),
            Option(partial(self.go_to, self.last), say(lang, "review.do.last")),
        ]


class ReplayPanel:
    def __init__(self) -> None:
        self._turn, self._notepads = Panel("cd-replay-turn cd-live"), Panel("cd-replay-notepads")
        self._board = BoardWidget(lambda _: None)
        table = box("cd-stack cd-replay-table", self._turn, self._board)
        self.box = box("cd-replay", table, self._notepads)

    def paint(self, replay: Replay, theme: str, lang: str) -> None:
        view = replay.review.turns[replay.turn].view
        self._board.show(replace(view, deck=view.deck.themed(theme)), lang)
        self._turn.show(_turn_html(replay, theme, lang))
        self._notepads.show(join(_notepad_html(replay, one, theme, lang) for one in view.players))


def _turn_html(replay: Replay, theme: str, lang: str) -> Html:
    review, turn = replay.review, replay.turn
    view, events = review.turns[turn]
    if turn == 0:
        return tag("h2", say(lang, "replay.deal")) + tag("p", say(lang, "replay.about"))
    html = tag("h2", say(lang, "replay.turn", turn=turn, last=replay.last, player=view.on_turn))
    notes = review.notes_after(view.on_turn, turn)
    earlier = len(review.notes_after(view.on_turn, turn - 1).lines)
    asked: list[Suggestion | Accusation] = [
        line.entry for line in notes.lines[earlier:] if isinstance(line.entry, Suggestion)
    ]
    asked += [Accusation(e.player, e.cards, e.right) for e in events if isinstance(e, Accused)]
    notes = replace(notes, deck=notes.deck.themed(theme))
    html += join(turn_html(one, notes, lang, pawns=view.pawns) for one in asked)
    return html if asked else html + tag("p", say(lang, "replay.only_walks", player=view.on_turn))


def _notepad_html(replay: Replay, player: str, theme: str, lang: str) -> Html:
    """Show all that follows from what the player has seen, with this turn's marks picked out."""
    review, turn = replay.review, replay.turn
    notes, pawns = review.notes_after(player, turn), review.turns[0].view.pawns
    cells = known_cells(Knowledge(notes))
    before = known_cells(Knowledge(review.notes_after(player, turn - 1))) if turn else cells
    cells = {spot: c if spot in before else replace(c, flag="new") for spot, c in cells.items()}
    has_won = turn == replay.last and player == review.winner
    left = say(lang, "review.left", count=review.remaining(player)[turn])
    heading = tag("h3", tag("span", player), icon_class(f"pawn-{pawns[player]}"))
    heading += tag("p", say(lang, "replay.wins") if has_won else left)
    sheet = sheet_html(notes.deck.themed(theme), notes.holders, cells, lang, pawns=pawns)
    return tag("section", heading + sheet, "cd-replay-winner" if has_won else "")


class ReplayScreen(Screen):
    def __init__(self, surroundings: Surroundings, game: Game, lang: str) -> None:
        self.replay = Replay(game)
        super().__init__(surroundings, "replay", lang, "cd-replay-screen")
        self._steps, self._panel = self.choice(lambda step: step(), "cd-repeat"), ReplayPanel()
        self._open(self._steps, self._panel.box)

    def _paint(self) -> None:
        self._steps.offer(self.replay.steps(self.lang))
        self._panel.paint(self.replay, self.surroundings.theme, self.lang)
