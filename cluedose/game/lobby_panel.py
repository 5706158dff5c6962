"""The widgets of the set-up."""

from functools import partial
from typing import TYPE_CHECKING, Any

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.cards import ENVELOPE, STANDARD, THEMES
from cluedose.engine.rules.dealing import FEWEST_PLAYERS
from cluedose.engine.rules.game import Game
from cluedose.game.buttons import ButtonPanel
from cluedose.game.lobby import Lobby
from cluedose.game.saved import SavedGame
from cluedose.game.settings import MOST_HELP
from cluedose.game.views import FOR_A_FAMILY, cards_html, rules_html
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Menu, Option, Panel, TextField, Upload, box, restyle, show
from cluedose.words import LANGUAGES, Listing, Phrase, say

if TYPE_CHECKING:
    from cluedose.game.screen import GameScreen


class LobbyPanel:
    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self._tab = "new"  # the part that a phone shows
        self._rows: list[_PlayerRow] = []
        self._top, self._add = ButtonPanel(screen, "cd-lobby-top"), ButtonPanel(screen)
        self._options = ButtonPanel(screen, "cd-card cd-options")
        self._saved, self._rules = ButtonPanel(screen, "cd-saved"), Panel("cd-card cd-rules")
        self._heading = Panel()
        self._players = box("cd-stack cd-card cd-who")
        upload = Upload(screen.on(lambda file: screen.begin(Game.load(file))))
        saves = box(
            "cd-stack cd-card cd-saves", self._saved, screen.labelled(upload, "lobby.upload")
        )
        self.box = box("cd-lobby", self._top, self._players, self._options, saves, self._rules)

    def paint(self, lobby: Lobby, lang: str) -> None:
        restyle(self.box, f"cd-lobby cd-tab-{self._tab}")
        self._top.show(self._top_html())
        self._heading.show(self._words("h3", "players"))
        for number in range(len(self._rows), len(lobby.players)):
            self._rows.append(_PlayerRow(self._screen, lobby, number))
        for row in self._rows:
            row.paint(lang)
        self._players.children = (self._heading, *(row.box for row in self._rows), self._add)
        add = partial(self._button, self._add, "add", lobby.add_player, "cd-repeat")
        self._add.show(add() if lobby.free_pawns else "")
        self._options.show(self._options_html(lobby, lang))
        self._saved.show(self._saved_html(lang))
        how = text(say(lang, "together.own_screens")) + " " + tag("code", FOR_A_FAMILY)
        suspects = cards_html(lobby.deck, lobby.deck.suspects, lang, "cd-line-up")
        self._rules.show(
            rules_html(lobby.deck, lobby.rules, lang) + tag("p", how, "cd-own-screens") + suspects
        )

    def _words(self, element: str, key: str, **slots: object) -> Html:
        return tag(element, text(self._screen.say(f"lobby.{key}", **slots)))

    def _button(self, panel: ButtonPanel, key: str, press: Press | None, css: str = "") -> Html:
        return panel.button(key.rpartition(".")[2], self._words("span", key), press, css)

    def _top_html(self) -> Html:
        screen, button = self._screen, partial(self._button, self._top)
        title = tag("h1", "Cluedose", icon_class(ENVELOPE)) + self._words("p", "question")
        html = tag("div", title, "cd-lobby-title")
        html += button("return", screen.return_to_game) if screen.seat else ""
        html += button("start", screen.start, f"cd-primary cd-big {icon_class('glass')}")
        tabs = (
            button(f"tab.{tab}", partial(setattr, self, "_tab", tab), switch(tab == self._tab))
            for tab in ("new", "saved", "rules")
        )
        return html + tag("div", join(tabs), "cd-row cd-tabs")

    def _options_html(self, lobby: Lobby, lang: str) -> Html:
        def choices(owner: object, field: str, labels: dict[str, Html]) -> Html:
            buttons = (
                self._options.button(
                    f"{field}:{value}",
                    label,
                    partial(setattr, owner, field, value),
                    switch(getattr(owner, field) == value),
                )
                for value, label in labels.items()
            )
            return tag("div", join(buttons), "cd-row")

        around = self._screen.around
        themes = [around.theme] if around.story_locked else THEMES
        stories = {theme: self._story_html(theme, lang) for theme in themes}
        languages = {code: text(say(code, "lobby.language")) for code in LANGUAGES}
        ticks = join(
            (
                self._button(
                    self._options, name, partial(lobby.toggle, name), "cd-tick" + switch(chosen)
                )
                for name, chosen in lobby.options().items()
            )
        )
        story = self._words("h3", "story") + choices(lobby, "theme", stories)
        options = self._words("h3", "options") + tag("div", ticks, "cd-row")
        language = "" if around.language_locked else choices(self._screen, "lang", languages)
        return story + options + language

    def _story_html(self, theme: str, lang: str) -> Html:
        """Whoever has chosen the cake is not told what the other story is about."""
        if theme != "cake" == self._screen.lobby.theme:
            return self._words("span", "other_story")
        title = STANDARD.themed(theme).phrase("title")
        return tag("span", text(title, lang), icon_class("candlestick", theme))

    def _saved_html(self, lang: str) -> Html:
        saved, button = self._screen.saved, partial(self._button, self._saved)
        html = join(self._game_html(game, lang) for game in saved.listed)
        if saved.last_page:
            page, turn_to = saved.page, saved.turn_to
            newer = button("saved.newer", partial(turn_to, page - 1) if page else None, "cd-repeat")
            more = partial(turn_to, page + 1) if page < saved.last_page else None
            html += tag("div", newer + button("saved.older", more, "cd-repeat"), "cd-row")
        return self._words("h3", "saved.title") + (html or self._words("p", "saved.none"))

    def _game_html(self, game: SavedGame, lang: str) -> Html:
        screen, saved, outline = self._screen, self._screen.saved, game.outline
        small, name = text(f"{game.changed:%Y-%m-%d %H:%M}"), game.file.name
        if outline is None:
            about = self._words("b", "saved.unreadable")
        else:
            key = "saved.finished" if outline.over else "saved.unfinished"
            about = self._words("b", key, players=Listing(outline.players), turn=outline.turn)
            small = self._story_html(outline.theme, lang) + " · " + small
        about += tag("small", small)
        if game is saved.deleting:
            keep = partial(saved.ask_to_delete, None)
            answers = self._button(self._saved, "saved.keep", keep, "cd-next")
            answers += self._saved.button(
                f"delete:{name}", self._words("span", "saved.delete"), screen.delete
            )
            question = tag("p", self._words("strong", "saved.sure") + about)
            return tag("div", question + answers, "cd-row cd-deleting")
        ask, label = partial(saved.ask_to_delete, game), screen.say("lobby.saved.remove")
        resume = self._saved.button(f"resume:{name}", about, partial(screen.resume, game.file))
        remove = self._saved.button(f"remove:{name}", "", ask, "cd-remove", aria_label=label)
        return tag("div", resume + remove, "cd-row")


class _PlayerRow:
    def __init__(self, screen: Screen, lobby: Lobby, number: int) -> None:
        self._lobby, self._number = lobby, number
        self._name = TextField(_dom_classes=["cd-unlabelled", "cd-grow"])
        self._name.observe(self._typed, "value")
        self._pawn = Menu(screen.on(partial(lobby.choose_pawn, number)), "cd-unlabelled cd-pawn")
        self._who = Menu(screen.on(self._choose_who), "cd-unlabelled")
        self._remove = screen.button("", partial(lobby.remove_player, number), "cd-remove")
        self.box = box("", self._name, self._who, self._pawn, self._remove)

    def _typed(self, change: Any) -> None:
        for player in self._lobby.players[self._number :][:1]:
            player.name = change.new

    def _choose_who(self, who: str) -> None:
        for player in self._lobby.players[self._number :][:1]:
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
