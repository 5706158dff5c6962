"""The maker's screen: a story, a case, or a game in the story that has just been made."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from cluedose.game.screen import GameScreen
from cluedose.maker.case_panel import CaseMakerPanel
from cluedose.maker.session import MakerSession
from cluedose.maker.story_panel import StoryPanel
from cluedose.pictures.markup import Html, tag
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Pages, box, restyle
from cluedose.widgets.surroundings import Surroundings, remember_theme


class MakerScreen(Screen):
    def __init__(self, surroundings: Surroundings, session: MakerSession, lang: str) -> None:
        super().__init__(surroundings, "maker", lang, "cd-maker")
        self.session = session
        self._tab = "case" if surroundings.story_locked else "story"
        self._tabs = self.choice(self._turn_to, "cd-maker-tabs")
        self._game: GameScreen | None = None
        self._game_box = box("cd-maker-game")
        body = box("cd-maker-body")
        kinds = {"story": StoryPanel, "case": CaseMakerPanel}
        self._pages = Pages(body, {name: partial(kind, self) for name, kind in kinds.items()})
        self._open(self._tabs, body, self._game_box)

    def play(self) -> None:
        """Choose the story as the start page would, and open the game here."""
        theme = self.session.story.theme()
        remember_theme(self.surroundings.store, theme)
        self._end_game()
        self._game = GameScreen(replace(self.surroundings, theme=theme), self.lang)

    def link_html(self, **asked: str) -> Html:
        """Return a link for a friend. Only the site has an address that works for others."""
        if not self.surroundings.site_address:
            return Html()
        address = f"{self.surroundings.site_address}?{urlencode(asked | {'lang': self.lang})}"
        return tag("p", tag("a", self.say("maker.link"), href=address, target="_blank"))

    def retire(self) -> None:
        self._end_game()
        super().retire()

    def _end_game(self) -> None:
        """The game is saved, as after every move."""
        if self._game is not None:
            self._game_box.children = ()
            self._game.retire()
            self._game = None

    def _turn_to(self, tab: str) -> None:
        self._end_game()
        self._tab = tab

    def _change_story(self, theme: str) -> None:
        self.session.theme = theme

    def _paint(self) -> None:
        is_playing = self._game is not None
        names = ["case"] if self.surroundings.story_locked else ["story", "case"]
        tabs = [Option(name, self.say(f"maker.tabs.{name}")) for name in names]
        self._tabs.offer(tabs, [] if is_playing else [self._tab])
        self._game_box.children = (self._game,) if is_playing else ()
        restyle(self._game_box, "cd-maker-game cd-playing" if is_playing else "cd-maker-game")
        self._pages.paint(self._tab)
