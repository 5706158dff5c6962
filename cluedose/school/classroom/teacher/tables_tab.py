"""Seating the class at game tables, and following them."""

import random
from functools import partial
from math import ceil

from cluedose.engine.rules.cards import STANDARD, game_deck
from cluedose.errors import CluedoseError
from cluedose.game.tables import TableState
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.school.classroom.class_tables import ClassTables
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.tables import table_address
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.replaying import ReplayControls
from cluedose.school.classroom.teacher.views import words
from cluedose.widgets.parts import Option, box, show
from cluedose.words import Listing, Phrase


def groups(pupils: list[Pupil], size: int) -> list[list[Pupil]]:
    """Return as few groups as will do, with at most `size` in each, and as even as can be."""
    count = ceil(len(pupils) / size)
    return [pupils[start::count] for start in range(count)]


class TablesTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._tables = self.session.part(ClassTables)
        self._size, self._short = 3, True
        self._games = screen.choice(self._choose_game)
        self._sizes = screen.choice(self._choose_size)
        self._seat = screen.button("", self._seat_all, "cd-primary")
        self._back = screen.button("teacher.tables.send_back", self._tables.send_pupils_there)
        self._list = screen.panel("cd-class-tables")
        self._replay = ReplayControls(screen)
        seating = box("cd-row", self._games, self._sizes, self._seat, self._back)
        self.box = box("cd-stack", seating, self._list, self._replay.box)

    def paint(self) -> None:
        say, lang = self.screen.say, self.screen.lang
        games = [
            Option(True, say("teacher.tables.short")),
            Option(False, say("teacher.tables.whole")),
        ]
        self._games.offer(games, {self._short})
        sizes = range(2, self._most() + 1)
        self._sizes.offer(
            (Option(n, say("teacher.tables.size", size=n)) for n in sizes), {self._size}
        )
        self._seat.description = say("teacher.tables.seat", count=len(self._present()))
        cards = join(map(self._table_html, self._tables.states()))
        show(self._back, cards)
        self._list.show(cards or words("p", "tables.none", lang))
        self._replay.paint()

    def _most(self) -> int:
        return len(game_deck(self._short, STANDARD.theme).suspects)

    def _choose_game(self, short: bool) -> None:
        self._short = short
        self._size = min(self._size, self._most())

    def _choose_size(self, size: int) -> None:
        self._size = size

    def _present(self) -> list[Pupil]:
        return [pupil for pupil in self.session.pupils() if self.session.is_here(pupil)]

    def _seat_all(self) -> None:
        if not (present := self._present()):
            raise CluedoseError("teacher.tables.nobody")
        random.shuffle(present)
        session = self.session
        story, lang = self.screen.class_story, self.screen.class_language
        with session.lock:
            for table in self._tables:  # of an earlier seating
                if not table.game_name and table.host in {pupil.id for pupil in present}:
                    table.close(table.host)
            labels, pages = session.pupils(), dict[str, str]()
            for group in groups(present, self._size):
                for pupil in group:
                    session.keep(pupil)
                people = [(pupil.id, labels[pupil]) for pupil in group]
                table = self._tables.seat(people, story, lang, self._short)
                pages |= {pupil.id: f"table/{table.code}" for pupil in group}
            session.steering.send(pages)

    def _ask_to_put_away(self, code: str) -> None:
        put_away = partial(self._tables.put_away, self._tables.find(code))
        question, yes = Phrase("teacher.tables.sure", code=code), Phrase("together.do.close_now")
        self.screen.confirm(question, yes, Phrase("together.do.keep"), put_away)

    def _table_html(self, state: TableState) -> Html:
        lang = self.screen.lang
        html = tag("h3", text(self.screen.say("together.table", code=state.code)))
        html += words("p", f"tables.{state.stage}", lang, turn=state.turn)
        html += tag("p", text(", ".join(state.players)))
        if state.winner or (state.stage == "playing" and state.to_act):
            key = "tables.winner" if state.winner else "tables.to_act"
            html += words("p", key, lang, name=state.winner or state.to_act)
        if state.away and state.stage != "over":
            html += words("p", "tables.away", lang, "cd-try-wrong", names=Listing(state.away))
        address = table_address(state.code, lang, projector=True)
        label = text(self.screen.say("teacher.tables.watch"))
        watch = tag("a", label, href=address, target="_blank", rel="noopener noreferrer")
        label = text(self.screen.say("teacher.tables.put_away"))
        put_away = button(label, state.code, partial(self._ask_to_put_away, state.code))
        is_open = self.session is self.screen.classes.current
        return tag(
            "div", html + tag("div", (watch if is_open else "") + put_away, "cd-row"), "cd-card"
        )
