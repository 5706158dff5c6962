"""The table of those who play on one screen. It keeps every game that was begun at it."""

from datetime import datetime
from typing import NamedTuple

from cluedose.engine.rules.game import Game
from cluedose.engine.rules.saves import Outline, outline
from cluedose.errors import CluedoseError
from cluedose.game.lobby import Lobby
from cluedose.game.session import GameSession, Later
from cluedose.game.table import GAMES, Table
from cluedose.store.files import SaveFile, Store
from cluedose.stories import is_murder

THE_DEVICE = "this device"
ON_A_PAGE = 4


class SavedGame(NamedTuple):
    file: SaveFile
    changed: datetime
    outline: Outline | None  # None if it cannot be read


class SavedGames:
    """The list of saved games, a page at a time. None of them is replayed for it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.turn_to(0)

    def turn_to(self, page: int) -> None:
        files = self._store.files(GAMES)
        self.last_page = max(0, len(files) - 1) // ON_A_PAGE
        self.page = min(page, self.last_page)
        self.listed = [_listed(file) for file in files[self.page * ON_A_PAGE :][:ON_A_PAGE]]


def _listed(file: SaveFile) -> SavedGame:
    try:
        return SavedGame(file, file.changed, outline(file.read() or b""))
    except CluedoseError:
        return SavedGame(file, file.changed, None)


class OneDeviceTable(Table):
    """The device is the host and acts for every person. The game waits while the lobby is open."""

    def __init__(
        self, store: Store, later: Later, theme: str, story_locked: bool, notebook_lang: str
    ) -> None:
        super().__init__(THE_DEVICE, Lobby(theme), later)
        self.saved = SavedGames(store)
        self._store, self._notebook_lang = store, notebook_lang
        self._locked_theme = theme if story_locked else None

    @property
    def chosen_language(self) -> str:
        """The language that the latest game was played in, when opened from this notebook."""
        languages = self._session.settings.languages if self._session else {}
        return languages.get(self._notebook_lang, self._notebook_lang)

    def players_on(self, device: str | None) -> tuple[str, ...]:
        return tuple(self._session.people) if self._session else ()

    def may_start(self, device: str | None) -> bool:
        return True

    def may_choose_options(self, device: str | None) -> bool:
        return True

    def has_left_ending(self, device: str | None) -> bool:
        return False  # "Play again" deals the next game at once.

    def toggle(self, device: str, option: str) -> None:
        self.lobby.toggle(option)

    def start(self, device: str, seed: int | None = None, lang: str = "en") -> None:
        self.begin(self.lobby.deal(lang, seed), lang)

    def play_again(self, device: str, seed: int | None = None, lang: str = "en") -> None:
        if self._session and self._session.game.over:
            self.begin(self.lobby.deal_again(self._session.game, lang, seed), lang)

    def enter_lobby(self) -> None:
        self.saved.turn_to(0)
        if self._session:
            self._session.stop()

    def leave_lobby(self, lang: str) -> None:
        if self._session:
            self._session.start()
            self._share_out_help(self._session)
            if lang != self.chosen_language:
                with self._session.changing():
                    self._session.settings.languages[self._notebook_lang] = lang

    def begin(self, game: Game, lang: str) -> None:
        """Play a new or uploaded game. It gets a file of its own, so that no other is lost."""
        self._check_story(game)
        self._sit_down(GameSession(self._store.new(GAMES), self._later, game), lang)
        self.leave_lobby(lang)

    def resume(self, file: SaveFile, lang: str) -> None:
        if file.read() is None:
            self.saved.turn_to(self.saved.page)
            raise CluedoseError("lobby.gone")
        session = GameSession(file, self._later)
        self._check_story(session.game)
        self._sit_down(session, lang)
        self.leave_lobby(lang)

    def resume_latest(self, story_chosen_at: datetime) -> None:
        """Go on with the latest game, unless another story has been chosen since it was played.

        Somebody who has asked for the cake is never led into a murder.
        """
        if not self.saved.listed:
            return
        file, played_at, outline = self.saved.listed[0]
        in_other_story = outline is not None and outline.theme != self.lobby.theme
        is_unwanted = outline and is_murder(outline.theme) and not is_murder(self.lobby.theme)
        if is_unwanted or (in_other_story and story_chosen_at > played_at):
            return
        session = GameSession(file, self._later)
        lang = session.settings.languages.get(self._notebook_lang, self._notebook_lang)
        self._sit_down(session, lang)

    def change_story(self, theme: str) -> None:
        """Set the next game's story. A game in another story is left among the saved ones."""
        self.lobby.theme = theme
        if self._session and self._session.public.deck.theme != theme:
            self.enter_lobby()
            self._session = None

    def delete(self, file: SaveFile) -> None:
        file.delete()
        self.saved.turn_to(self.saved.page)
        if self._session and self._session.file.path == file.path:
            self._session = None

    def _share_out_help(self, session: GameSession) -> None:
        """The help that was chosen in the lobby holds at once, also in a game under way."""
        most_help = dict(session.settings.most_help)
        for player in self.lobby.players:
            if player.playing_as in session.people and not player.bot:
                most_help[player.playing_as] = player.most_help
        most_help = {name: most for name, most in most_help.items() if most != "all"}
        if (most_help, self.lobby.coach) != (session.settings.most_help, session.settings.coach):
            with session.changing():
                session.settings.most_help, session.settings.coach = most_help, self.lobby.coach

    def _sit_down(self, session: GameSession, lang: str) -> None:
        self.lobby.copy_table(session.game, lang)
        if self._locked_theme:
            self.lobby.theme = self._locked_theme
        self._use_session(session)

    def _check_story(self, game: Game) -> None:
        locked = self._locked_theme
        if locked and not is_murder(locked) and game.view(None).deck.story.is_murder:
            raise CluedoseError("lobby.story_locked")
