"""The widgets of the set-up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, THEMES
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_PLAYERS, hand_sizes
from cluedose.game.lobby import Lobby
from cluedose.game.saved import Listed
from cluedose.game.views import cards_html
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import (
    Choice,
    Menu,
    Option,
    Panel,
    TextField,
    box,
    restyle,
    show,
)
from cluedose.words import Phrase, say

_PERSON = "person"


class LobbyPanel:
    def __init__(
        self,
        screen: Screen,
        lobby: Lobby,
        start: Callable[[], None],
        resume: Callable[[str], None],
        extras: list[Any],
    ) -> None:
        self._lobby = lobby
        self._title = Panel("cd-lobby-title")
        self._rows = [_SeatRow(screen, lobby, number) for number in range(MOST_PLAYERS)]
        self._add = screen.button("lobby.add", lobby.add_seat, "cd-repeat")
        self._themes = Choice(screen.on(partial(setattr, lobby, "theme")))
        self._options = Choice(screen.on(self._toggle))
        self._headings = {key: Panel() for key in ("players", "story", "options")}
        self._saved = Panel("cd-saved", screen.on(resume))
        self._rules, self._line_up = Panel("cd-card"), Panel("cd-line-up")
        begin = screen.button("lobby.start", start, f"cd-primary cd-big {icon_class('glass')}")
        seats = box("cd-stack", *(row.box for row in self._rows))
        players = box(
            "cd-stack cd-card", self._headings["players"], seats, box("cd-row", self._add)
        )
        options = box(
            "cd-stack cd-card",
            self._headings["story"],
            self._themes,
            self._headings["options"],
            self._options,
            box("cd-row", *extras),
        )
        self.box = box(
            "cd-lobby",
            box("cd-row cd-lobby-top", self._title, begin),
            box("cd-stack", players, self._saved, self._line_up),
            box("cd-stack", options, self._rules),
        )

    def _toggle(self, option: str) -> None:
        setattr(self._lobby, option, not getattr(self._lobby, option))

    def paint(self, lang: str, saved: list[Listed]) -> None:
        lobby = self._lobby
        deck = STANDARD.themed(lobby.theme)
        heading = tag("h1", "Cluedose", icon_class(ENVELOPE))
        self._title.html = heading + tag("p", text(deck.phrase("story"), lang), "cd-story")
        for key, panel in self._headings.items():
            panel.html = tag("h3", text(Phrase(f"lobby.{key}"), lang))
        for row in self._rows:
            row.paint(lang)
        show(self._add, len(lobby.seats) < MOST_PLAYERS)
        titles = {theme: STANDARD.themed(theme).phrase("title").say(lang) for theme in THEMES}
        themes = [Option(t, titles[t], icon_class("candlestick", t)) for t in THEMES]
        self._themes.show(themes, [lobby.theme])
        uneven = len(set(hand_sizes(deck, len(lobby.seats)))) > 1
        options = ["coach", "equal_hands"] if uneven else ["coach"]
        self._options.show(
            [Option(option, say(lang, f"lobby.{option}"), "cd-tick") for option in options],
            [option for option in options if getattr(lobby, option)],
        )
        self._rules.html = rules_html(lobby.theme, lang)
        self._line_up.html = "".join(
            cards_html(deck, c, lang) for c in (deck.suspects, deck.weapons)
        )
        games = "".join(
            tag("button", text(game.words, lang), "jupyter-button", data_pick=f'"{game.name}"')
            for game in saved
        )
        self._saved.html = games and tag("h3", text(Phrase("lobby.saved.title"), lang)) + games


def rules_html(theme: str, lang: str) -> str:
    weapon = STANDARD.themed(theme).phrase("weapon")
    steps = (
        tag("li", text(Phrase(f"lobby.rules.{step}", weapon=weapon), lang))
        for step in ("goal", "move", "ask", "note", "accuse")
    )
    return tag("h3", text(Phrase("lobby.rules.title"), lang)) + tag("ol", "".join(steps))


class _SeatRow:
    def __init__(self, screen: Screen, lobby: Lobby, number: int) -> None:
        self._lobby, self._number = lobby, number
        self._name = TextField(_dom_classes=["cd-unlabelled", "cd-grow"])
        self._name.observe(self._typed, "value")
        self._pawn = Menu(screen.on(partial(lobby.choose_pawn, number)), "cd-unlabelled")
        self._who = Menu(screen.on(self._choose_who), "cd-unlabelled")
        self._remove = screen.button("", partial(lobby.remove_seat, number), "cd-remove")
        self.box = box("", self._name, self._who, self._pawn, self._remove)

    def _typed(self, change: Any) -> None:
        if self._number < len(self._lobby.seats):
            self._lobby.seats[self._number].name = change.new

    def _choose_who(self, who: str) -> None:
        self._lobby.seats[self._number].bot = None if who == _PERSON else who

    def paint(self, lang: str) -> None:
        seats, number = self._lobby.seats, self._number
        show(self.box, number < len(seats))
        if number >= len(seats):
            return
        seat = seats[number]
        restyle(self.box, f"cd-seat-row {icon_class('pawn-' + seat.pawn)}")
        self._name.value = seat.name
        self._name.placeholder = self._lobby.code_name(number, lang)
        pawns = [Option(pawn, STANDARD.label(pawn, lang)) for pawn in STANDARD.suspects]
        self._pawn.show(pawns, seat.pawn)
        bots = [
            Option(b, say(lang, "lobby.bot", level=Phrase(f"bots.{b}.label"))) for b in BOT_NAMES
        ]
        self._who.show([Option(_PERSON, say(lang, "lobby.person")), *bots], seat.bot or _PERSON)
        self._remove.disabled = len(seats) <= FEWEST_PLAYERS
        fields = {"name": self._name, "pawn": self._pawn, "who": self._who, "remove": self._remove}
        for key, widget in fields.items():
            widget.description = say(lang, f"lobby.seat.{key}", number=number + 1)
