"""The lobby's parts on one screen: the seats, the story, the language and the saved games."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.cards import ENVELOPE, STANDARD
from cluedose.engine.rules.dealing import FEWEST_PLAYERS
from cluedose.engine.rules.game import Game
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.one_device import OneDeviceTable, SavedGame
from cluedose.game.settings import MOST_HELP
from cluedose.game.views import FOR_A_FAMILY, cards_html, named_button
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.stories import THEMES, is_murder
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, TextField, Upload, box, restyle, show
from cluedose.words import LANGUAGES, Listing, Phrase, language_name, say


class OneDeviceParts:
    """A `LobbyPanel` lays out `seats` and `side`, and has its own parts completed here."""

    top_css, options_css = "cd-lobby-top", "cd-card cd-options"

    def __init__(self, screen: Screen, visit: Visit, table: OneDeviceTable) -> None:
        self._screen, self._visit, self._table = screen, visit, table
        self._rows: list[_PlayerRow] = []
        self._heading, self._add = Panel(), screen.panel()
        self._saved = screen.panel("cd-saved")
        upload = Upload(screen.on(lambda file: table.begin(Game.load(file), visit.lang)))
        self.seats = box("cd-stack cd-card cd-who")
        self.side = box(
            "cd-stack cd-card cd-saves", self._saved, screen.labelled(upload, "lobby.upload")
        )

    def css(self) -> str:
        return f"cd-lobby cd-tab-{self._visit.lobby_tab}"

    def paint(self, lang: str) -> None:
        lobby = self._table.lobby
        self._heading.show(self._words("h3", "players"))
        for number in range(len(self._rows), len(lobby.players)):
            self._rows.append(_PlayerRow(self._screen, lobby, number))
        for row in self._rows:
            row.paint(lang)
        self.seats.children = (self._heading, *(row.box for row in self._rows), self._add)
        add = self._button("add", lobby.add_player, "cd-repeat")
        self._add.show(add if lobby.free_pawns else "")
        self._saved.show(self._saved_html(lang))

    def top_html(self, ways_out: Html) -> Html:
        title = tag("h1", "Cluedose", icon_class(ENVELOPE)) + self._words("p", "question")
        tabs = Html()
        for tab in ("new", "saved", "rules"):
            choose = partial(self._visit.choose_lobby_tab, tab)
            tabs += self._button(f"tab.{tab}", choose, switch(tab == self._visit.lobby_tab))
        return tag("div", title, "cd-lobby-title") + ways_out + tag("div", tabs, "cd-row cd-tabs")

    def options_html(self, ticks: Html) -> Html:
        surroundings, lobby, lang = self._screen.surroundings, self._table.lobby, self._visit.lang

        def choices(
            name: str, labels: dict[str, Html], chosen: str, choose: Callable[[str], None]
        ) -> Html:
            buttons = Html()
            for value, label in labels.items():
                css = switch(value == chosen)
                buttons += named_button(f"{name}:{value}", label, partial(choose, value), css)
            return tag("div", buttons, "cd-row")

        offered = dict.fromkeys((*THEMES, surroundings.theme, self._table.lobby.theme))
        themes = [surroundings.theme] if surroundings.story_locked else offered
        stories = {theme: self._story_html(theme, lang) for theme in themes}
        html = self._words("h3", "story") + choices(
            "theme", stories, lobby.theme, lobby.choose_story
        )
        html += self._words("h3", "options") + tag("div", ticks, "cd-row")
        if not surroundings.language_locked:
            languages = {code: text(language_name(code)) for code in LANGUAGES}
            html += choices("lang", languages, lang, self._visit.choose_language)
        return html

    def rules_html(self, rules: Html) -> Html:
        deck, lang = self._table.lobby.deck, self._visit.lang
        how = text(say(lang, "together.own_screens")) + " " + tag("code", FOR_A_FAMILY)
        suspects = cards_html(deck, deck.suspects, lang, "cd-line-up")
        return rules + tag("p", how, "cd-own-screens") + suspects

    def _words(self, element: str, key: str, **slots: object) -> Html:
        return tag(element, text(self._screen.say(f"lobby.{key}", **slots)))

    def _button(self, key: str, press: Press | None, css: str = "") -> Html:
        return named_button(key.rpartition(".")[2], self._words("span", key), press, css)

    def _story_html(self, theme: str, lang: str) -> Html:
        """Whoever has chosen the cake is not told what the other story is about."""
        if is_murder(theme) and not is_murder(self._table.lobby.theme):
            return self._words("span", "other_story")
        title = STANDARD.themed(theme).story.title
        return tag("span", text(title, lang), icon_class("candlestick", theme))

    def _saved_html(self, lang: str) -> Html:
        saved, button = self._table.saved, self._button
        html = join(self._game_html(game, lang) for game in saved.listed)
        if saved.last_page:
            page, turn_to = saved.page, saved.turn_to
            newer = button("saved.newer", partial(turn_to, page - 1) if page else None, "cd-repeat")
            more = partial(turn_to, page + 1) if page < saved.last_page else None
            html += tag("div", newer + button("saved.older", more, "cd-repeat"), "cd-row")
        return self._words("h3", "saved.title") + (html or self._words("p", "saved.none"))

    def _game_html(self, game: SavedGame, lang: str) -> Html:
        small, name = text(f"{game.changed:%Y-%m-%d %H:%M}"), game.file.name
        if game.outline is not None:
            small = self._story_html(game.outline.theme, lang) + " · " + small
        about = tag("b", text(_described(game), lang)) + tag("small", small)
        resume = named_button(f"resume:{name}", about, partial(self._table.resume, game.file, lang))
        ask, label = partial(self._ask_to_delete, game), say(lang, "lobby.saved.remove")
        remove = named_button(f"remove:{name}", "", ask, "cd-remove", aria_label=label)
        return tag("div", resume + remove, "cd-row")

    def _ask_to_delete(self, game: SavedGame) -> None:
        self._screen.confirm(
            Phrase(
                "lobby.saved.sure", game=_described(game), date=f"{game.changed:%Y-%m-%d %H:%M}"
            ),
            Phrase("lobby.saved.delete"),
            Phrase("lobby.saved.keep"),
            partial(self._table.delete, game.file),
        )


def _described(game: SavedGame) -> Phrase:
    if game.outline is None:
        return Phrase("lobby.saved.unreadable")
    key = "lobby.saved.finished" if game.outline.over else "lobby.saved.unfinished"
    return Phrase(key, players=Listing(game.outline.players), turn=game.outline.turn)


class _PlayerRow:
    def __init__(self, screen: Screen, lobby: Lobby, number: int) -> None:
        self._lobby, self._number = lobby, number
        self._name = TextField(_dom_classes=["cd-unlabelled", "cd-grow", "cd-enter-moves-on"])
        self._name.observe(self._typed, "value")
        self._pawn = Menu(screen.on(partial(lobby.choose_pawn, number)), "cd-unlabelled cd-pawn")
        self._who = Menu(screen.on(self._choose_who), "cd-unlabelled")
        self._remove = screen.button("", partial(lobby.remove_player, number), "cd-remove")
        self.box = box("", self._name, self._who, self._pawn, self._remove)

    @property
    def _player(self) -> NewPlayer | None:
        """The row stays, hidden, when its player is removed."""
        players = self._lobby.players
        return players[self._number] if self._number < len(players) else None

    def _typed(self, change: Any) -> None:
        if player := self._player:
            player.name = change.new

    def _choose_who(self, who: str) -> None:
        if player := self._player:
            player.bot, player.most_help = (None, who) if who in MOST_HELP else (who, "all")

    def paint(self, lang: str) -> None:
        players, number = self._lobby.players, self._number
        show(self.box, number < len(players))
        if number >= len(players):
            return
        player = players[number]
        restyle(self.box, "cd-seat-row")
        restyle(self._pawn, f"cd-unlabelled cd-pawn {icon_class('pawn-' + player.pawn)}")
        self._name.value = player.name
        self._name.placeholder = self._lobby.code_name(number, lang)
        pawns = [Option(pawn, STANDARD.label(pawn, lang)) for pawn in self._lobby.deck.suspects]
        self._pawn.offer(pawns, player.pawn)
        bots = [
            Option(b, say(lang, "lobby.bot", level=Phrase(f"bots.{b}.label"))) for b in BOT_NAMES
        ]
        people = [Option(most, say(lang, f"lobby.person.{most}")) for most in reversed(MOST_HELP)]
        self._who.offer([*people, *bots], player.bot or player.most_help)
        self._remove.disabled = len(players) <= FEWEST_PLAYERS
        fields = {"name": self._name, "pawn": self._pawn, "who": self._who, "remove": self._remove}
        for key, widget in fields.items():
            widget.description = say(lang, f"lobby.seat.{key}", number=number + 1)
