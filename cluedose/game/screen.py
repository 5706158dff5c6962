"""The game screen: it switches between set-up and game, autosaves, and paces the bots."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from typing import Any

from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.game.game_panel import GamePanel
from cluedose.game.lobby import Lobby
from cluedose.game.lobby_panel import LobbyPanel
from cluedose.game.review_panel import ReviewPanel
from cluedose.game.saved import SavedGames
from cluedose.game.session import Sitting
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Upload, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import LANGUAGES, Phrase, say

_ACTIONS_IN_A_RUSH = 40  # between two chances for a click to get through


class GameScreen(Screen):
    def __init__(
        self,
        around: Surroundings,
        lang: str = "en",
        *,
        pauses: float = 1.0,
        seed: int | None = None,
    ) -> None:
        """`pauses` scales the bots' pace and `seed` fixes the deal, both for tests."""
        super().__init__(around, "play", lang, "cd-play")
        self._notebook_lang, self._pauses, self._seed = lang, pauses, seed
        self._lobby, self._saved = Lobby(around.theme), SavedGames(around.store)
        self._sitting: Sitting | None = None
        self._playing = False  # the set-up can be visited while a game waits
        self._task: asyncio.Task[None] | None = None
        self._languages = Choice(self.on(self._speak))
        self._back = self.button("lobby.back", self._return_to_game, "cd-do-return")
        upload = self.labelled(Upload(self.on(self._upload)), "lobby.upload")
        extras = [self._languages, upload, self._back]
        self._lobby_panel = LobbyPanel(self, self._lobby, self._start, self._resume, extras)
        tools = [
            self.button("play.do.download", self._download_save, "cd-do-download"),
            self.button("play.do.menu", self._open_lobby, "cd-do-menu"),
        ]
        endings = [
            self.button("play.do.again", self._play_again, "cd-primary cd-do-again"),
            self.button("review.do.open", self._open_review, "cd-do-review"),
        ]
        self._game_panel = GamePanel(self, self._act, tools, endings)
        self._review = ReviewPanel(self)
        self._open(self._lobby_panel.box, self._game_panel.box, self._review.box)
        self.do(self._resume_latest)

    # Between set-up and game

    def _start(self) -> None:
        if self._playing:
            return
        if self._sitting is None and self._seed is None:  # no game has been played here
            game = self._lobby.deal_for_newcomers(self.lang)
        else:
            game = self._lobby.deal(self.lang, self._seed)
        self._sit(self._saved.begin(game))

    def _resume(self, name: str) -> None:
        self._sit(self._saved.resume(name))

    def _resume_latest(self) -> None:
        sitting = self._saved.latest()
        if sitting is not None:
            self.lang = sitting.settings.languages.get(self._notebook_lang, self.lang)
            self._sit(sitting)
            self._playing = not sitting.game.over

    def _upload(self, file: bytes) -> None:
        self._sit(self._saved.begin(Game.load(file)))

    def _sit(self, sitting: Sitting) -> None:
        self._stop_bots()
        self._review.close()
        self._sitting = sitting
        self._lobby.copy_table(sitting.game, self.lang)
        self._return_to_game()

    def _return_to_game(self) -> None:
        if self._sitting is not None:
            self._playing = True
            self._sitting.settings.languages[self._notebook_lang] = self.lang

    def _open_lobby(self) -> None:
        self._playing = False
        self._review.close()
        self._stop_bots()
        if self._sitting is not None:  # anyone may be looking when the game comes back
            self._sitting.draw_curtain()
            self._game_panel.paint(self._sitting, self.lang)

    def _play_again(self) -> None:
        if self._sitting is not None and self._sitting.game.over:
            self._lobby.copy_table(self._sitting.game, self.lang)
            self._open_lobby()
            self._start()

    def _open_review(self) -> None:
        if self._playing and self._sitting is not None and self._sitting.game.over:
            self._review.open(self._sitting.game, self._sitting.people)

    def _speak(self, lang: str) -> None:
        self.lang = lang

    def _download_save(self) -> None:
        if self._sitting is not None:
            name = f"cluedose-{datetime.now():%Y-%m-%d-%H%M}.json"
            self.download(name, self._sitting.save().encode(), "application/json")

    # In the game

    def _act(self, method: Callable[..., object], *args: Any) -> None:
        if self._playing and self._sitting is not None:
            method(self._sitting, *args)

    def _paint(self) -> None:
        self._review.paint(self.lang)
        if self._playing and self._sitting is not None:
            self._game_panel.paint(self._sitting, self.lang)
            self._autosave(self._sitting)
            self._start_bots(self._sitting)
        else:
            languages = [Option(lang, say(lang, "lobby.language")) for lang in LANGUAGES]
            self._languages.show(languages, [self.lang])
            show(self._back, self._sitting)
            self._lobby_panel.paint(self.lang, self._saved.listing())
        # Last, or a half-painted panel would flash by.
        show(self._lobby_panel.box, not self._playing)
        show(self._game_panel.box, self._playing and not self._review.look)

    def _autosave(self, sitting: Sitting) -> None:
        try:
            if self._saved.keep(sitting):
                self.tell(Phrase("screen.forked"))
        except CluedoseError as error:  # a full disk must not stop the game
            self.tell(error.phrase)

    def _start_bots(self, sitting: Sitting) -> None:
        if sitting.waits_for_bot and (self._task is None or self._task.done()):
            try:
                self._task = asyncio.get_running_loop().create_task(self._pace_bots(sitting))
            except RuntimeError:  # no event loop: outside a kernel the caller moves the bots
                self._task = None

    async def _pace_bots(self, sitting: Sitting) -> None:
        while sitting.waits_for_bot:
            await asyncio.sleep(sitting.pause * self._pauses)
            before = sitting.view
            self.do(self._move_bots, sitting, quietly=True)
            if sitting.view is before:  # it failed and has said so; the next click tries again
                return

    def _move_bots(self, sitting: Sitting) -> None:
        for _ in range(_ACTIONS_IN_A_RUSH if sitting.rushing else 1):
            sitting.let_bot_act()

    def _stop_bots(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = None

    def retire(self) -> None:
        self._stop_bots()
        super().retire()
