"""The game screen: the set-up, a game or its review. Each is built when it is first needed."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.game_panel import GamePanel
from cluedose.game.lobby import Lobby
from cluedose.game.lobby_panel import LobbyPanel
from cluedose.game.review_panel import LookBack, ReviewPanel
from cluedose.game.saved import GAMES, SavedGames
from cluedose.game.seat import Seat
from cluedose.game.session import GameSession
from cluedose.store.files import SaveFile
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import show
from cluedose.widgets.surroundings import Surroundings, theme_chosen_at


class GameScreen(Screen):
    def __init__(
        self,
        around: Surroundings,
        lang: str = "en",
        *,
        game: Game | None = None,
        pauses: float = 1.0,
        seed: int | None = None,
    ) -> None:
        """`pauses` scales the bots' pace and `seed` fixes the deal, both for tests."""
        super().__init__(around, "play", lang, "cd-play")
        self._notebook_lang, self._pauses, self._seed = lang, pauses, seed
        self.lobby, self.saved = Lobby(around.theme), SavedGames(around.store)
        self.seat: Seat | None = None  # it waits while the set-up is visited
        self._playing = False
        self._look_back: LookBack | None = None
        self._panels: dict[str, Any] = {}
        trouble = None
        try:
            if game is None:
                self._resume_latest()
            else:
                self.begin(game)
        except CluedoseError as error:
            trouble = error.phrase
        self._open()
        if trouble:
            self.tell(trouble)

    def start(self) -> None:
        if not self._playing:
            self.begin(self.lobby.deal(self.lang, self._seed))

    def begin(self, game: Game) -> None:
        """Every new or uploaded game gets a file of its own, so no other is lost."""
        self._check_story(game)
        self._sit(GameSession(self.around.store.new(GAMES), self._later, game))
        self.return_to_game()

    def resume(self, file: SaveFile) -> None:
        if file.read() is None:
            self.saved.turn_to(self.saved.page)
            raise CluedoseError("lobby.gone")
        session = GameSession(file, self._later)
        self._check_story(session.game)
        self._sit(session)
        self.return_to_game()

    def return_to_game(self) -> None:
        if self.seat is not None:
            self._playing, session, asked = True, self.seat.session, self._notebook_lang
            session.start()
            if session.settings.languages.get(asked, asked) != self.lang:
                with session.changing():
                    session.settings.languages[asked] = self.lang

    def open_lobby(self) -> None:
        self._playing, self._look_back = False, None
        self.saved.turn_to(0)
        if self.seat is not None:
            self.seat.session.stop()
            self.seat.draw_curtain()  # anyone may be looking when the game comes back
            self._panels["game"].paint(self.seat, self.lang)

    def delete(self) -> None:
        doomed = self.saved.deleting
        self.saved.delete()
        if doomed and self.seat and self.seat.session.file.path == doomed.file.path:
            self.seat = None

    def retire(self) -> None:
        if self.seat is not None:
            self.seat.session.stop()
        super().retire()

    def _resume_latest(self) -> None:
        """The latest game goes on, unless another story has been chosen since it was played.

        Somebody who has asked for the cake is never led into a murder.
        """
        if not self.saved.listed:
            return
        file, played_at, outline = self.saved.listed[0]
        in_other_story = outline is not None and outline.theme != self.around.theme
        chosen_since = theme_chosen_at(self.around.store) > played_at
        if in_other_story and (chosen_since or self.around.theme == "cake"):
            return
        session = GameSession(file, self._later)
        if not self.around.language_locked:
            self.lang = session.settings.languages.get(self._notebook_lang, self.lang)
        self._sit(session)
        if not session.game.over:
            self.return_to_game()

    def _change_story(self, theme: str) -> None:
        """A game in the other story is left as it stands, among the saved ones."""
        self.lobby.theme = theme
        if self.seat and self.seat.session.game.view(None).deck.theme != theme:
            self.open_lobby()
            self.seat = None

    def _sit(self, session: GameSession) -> None:
        if self.seat is not None:
            self.seat.session.stop()
        self.seat, self._look_back = Seat(session, session.people), None
        session.listeners.append(self.seat.refresh)
        self.lobby.copy_table(session.game, self.lang)
        if self.around.story_locked:
            self.lobby.theme = self.around.theme

    def _check_story(self, game: Game) -> None:
        if self.around.story_locked and self.around.theme == "cake" != game.view(None).deck.theme:
            raise CluedoseError("lobby.story_locked")

    def _later(self, seconds: float, action: Callable[[], object]) -> None:
        self.around.later(seconds * self._pauses, partial(self.do, action, quietly=True))

    def _play_again(self) -> None:
        if self._playing and self.seat and self.seat.session.game.over:
            self.begin(self.lobby.deal_again(self.seat.session.game, self.lang, self._seed))

    def _open_review(self) -> None:
        if self._playing and self.seat and self.seat.session.game.over:
            self._look_back = LookBack(self.seat.session.game, self.seat.players)

    def _download(self) -> None:
        if self.seat is not None:
            name = f"cluedose-{datetime.now():%Y-%m-%d-%H%M}.json"
            self.download(name, self.seat.session.save().encode(), "application/json")

    def _paint(self) -> None:
        name = "review" if self._look_back else "game" if self._playing else "lobby"
        if name not in self._panels:
            self._panels[name] = self._build(name)
            self.children = (*self.children, self._panels[name].box)
        shown = {"review": self._look_back, "game": self.seat, "lobby": self.lobby}[name]
        self._panels[name].paint(shown, self.lang)
        for panel in self._panels.values():  # last, or a half-painted panel would flash by
            show(panel.box, panel is self._panels[name])

    def _build(self, name: str) -> Any:
        if name == "review":
            return ReviewPanel(self, partial(setattr, self, "_look_back", None))
        if name == "game":
            tools = {"download": self._download, "menu": self.open_lobby}
            return GamePanel(self, tools, {"again": self._play_again, "review": self._open_review})
        return LobbyPanel(self)
