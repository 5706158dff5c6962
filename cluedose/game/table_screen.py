"""The screen of one device at a table, or of a projector. Each part is built when it is needed."""

from functools import partial
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.game.buttons import ButtonPanel
from cluedose.game.controls import prompt
from cluedose.game.game_panel import GamePanel
from cluedose.game.public_panel import PublicPanel
from cluedose.game.review_panel import LookBack, ReviewPanel
from cluedose.game.table import Table
from cluedose.game.table_panel import Addresses, TablePanel
from cluedose.game.table_visit import Visit
from cluedose.pictures.markup import Html, Press, tag, text
from cluedose.widgets.bell import Bell
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import show
from cluedose.widgets.surroundings import Surroundings


class TableScreen(Screen):
    def __init__(
        self,
        around: Surroundings,
        table: Table,
        device: str | None,
        lang: str,
        addresses: Addresses,
        name: str = "",
    ) -> None:
        """With no `device` it is a projector's. `name` is offered to somebody who sits down."""
        super().__init__(
            around, "table", lang, "cd-play cd-together" + (" cd-far" if not device else "")
        )
        self._addresses, self._name = addresses, name
        self._panels: dict[str, Any] = {}
        self._look_back: LookBack | None = None
        self._waiting_to_paint = False
        self._bell, self._status = Bell(), ButtonPanel(self, "cd-status cd-live")
        self.visit = Visit(table, device, self._paint_soon)
        self._open(self._bell, self._status)
        self.do(self.visit.begin, quietly=True)

    def too_late(self) -> None:
        if not self.visit.name and not self.visit.table.playing:  # all they can press is a pawn
            raise CluedoseError("together.refused.pawn_taken")
        raise CluedoseError("together.refused.late")

    def retire(self) -> None:
        self.visit.end()
        super().retire()

    def _paint_soon(self) -> None:
        """From any thread. Changes that come before the painting has begun share it."""
        if not self._waiting_to_paint:
            self._waiting_to_paint = True
            self.around.later(0, self._paint_news)

    def _paint_news(self) -> None:
        if self._waiting_to_paint:  # or a press of our own has painted it meanwhile
            self.do(lambda: None, quietly=True)

    def _repaint(self) -> None:
        self._waiting_to_paint = False
        self.visit.refresh()
        super()._repaint()

    def _paint(self) -> None:
        visit, seat, part = self.visit, self.visit.seat, self.visit.part
        call = prompt(seat).say(self.lang) if seat and visit.called else ""
        if call and not self._bell.call:
            self.tell(None)  # it may say that it is not their turn
        self._bell.call, self._bell.sound = call, visit.sound
        if visit.reviewed is None:
            self._look_back = None
        elif self._look_back is None:
            self._look_back = LookBack(visit.reviewed.session.game, visit.reviewed.players)
        with visit.table.lock:
            self._status.show(self._status_html() + self._unsaved_html())
        if part != "closed":
            if part not in self._panels:
                self._panels[part] = self._build(part)
                self.children = (*self.children, self._panels[part].box)
            shown = {"set_up": visit, "review": self._look_back}.get(part, seat)
            self._panels[part].paint(shown, self.lang)
        for name, panel in self._panels.items():
            show(panel.box, name == part)

    def _build(self, part: str) -> Any:
        visit = self.visit
        if part == "set_up":
            return TablePanel(self, self._addresses, self._name)
        if part == "review":
            return ReviewPanel(self, partial(visit.open, ""))
        tools = {"menu": partial(visit.open, "menu")}
        review = partial(visit.open, "review")
        endings: dict[str, Press] = {"again": visit.play_again, "review": review}
        if part == "game":
            return GamePanel(self, tools, endings)
        return PublicPanel(self, tools, endings) if visit.device else PublicPanel(self, {}, {})

    def _unsaved_html(self) -> Html:
        visit = self.visit
        if not (visit.device and visit.table.is_unsaved):
            return Html()
        html = tag("span", text(self.say("together.unsaved")))
        if visit.seat and visit.seat.players:
            what = "game" if visit.seat.session.game.over else "notes"
            label = text(self.say(f"together.do.download_{what}"))
            html += self._status.button("download", label, self._download)
        return html

    def _download(self) -> None:
        """The save holds every hand, so until the end a seat gets only its own notes."""
        if not (seat := self.visit.seat) or not seat.players:
            return
        name, session = f"cluedose-{self.visit.table.code}", seat.session
        with session.lock:
            if session.game.over:
                self.download(f"{name}.json", session.save().encode(), "application/json")
            else:
                self.download(f"{name}.txt", session.game.view(seat.players[0]).notes().encode())

    def _status_html(self) -> Html:
        """Why the game does not go on as usual, and a button if this device can mend it."""
        visit, table, device = self.visit, self.visit.table, str(self.visit.device)

        def line(key: str, player: object = "", button: str = "", press: Any = None) -> Html:
            html = tag("span", text(self.say(f"together.{key}", player=player)))
            if press:
                label = text(self.say(f"together.do.{button}"))
                html += self._status.button(f"{button}:{player}", label, press)
            return html

        if visit.part == "closed":
            return line("closed")
        if table.trouble:
            return tag("span", text(table.trouble, self.lang))
        if visit.part == "set_up" or visit.seat is None or not table.playing:
            return Html()
        if visit.part == "review":
            return line("next_game", "", "return", partial(visit.open, ""))
        if visit.name and table.has_stand_in(visit.name):
            return line("stood_in", "", "take_back", partial(table.give_back, device, visit.name))
        awaited = visit.seat.view.to_act or ""
        if table.is_away(awaited) and not visit.seat.session.program_acts:
            may = table.may_replace(visit.device, awaited)
            return line(
                "awaited", awaited, "to_bot", may and partial(table.give_to_bot, device, awaited)
            )
        late = visit.device and not visit.name and device != table.host
        return line("watching") if late else Html()
