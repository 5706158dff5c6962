"""A table: the lobby for its next game, its latest game, and the pages that are open at it.

There are two kinds. At a `OneDeviceTable` everybody plays on the same screen, and at a
`SharedTable` each has a device of their own. A `Visit` and its screen work with either.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock

from cluedose.game.lobby import Lobby
from cluedose.game.session import GameSession, Later
from cluedose.words import Phrase

GAMES = "games"  # the kind of file that a store keeps the games as
Listener = Callable[[], object]


class Table(ABC):
    """Any thread may call it. Take its `lock` to read it, and before its session's."""

    def __init__(self, host: str, lobby: Lobby, later: Later) -> None:
        self.lock = RLock()
        self.host = host  # the device that decides for the table
        self.lobby = lobby
        self.closed = False
        self.trouble: Phrase | None = None  # why the latest game cannot be opened
        self._later = later
        self._session: GameSession | None = None
        self._pages: dict[Listener, str | None] = {}  # the open ones, and the device of each

    @property
    def session(self) -> GameSession | None:
        """The latest game."""
        return self._session

    @property
    def playing(self) -> bool:
        session = self.session
        return session is not None and not session.game.over

    @abstractmethod
    def players_on(self, device: str | None) -> tuple[str, ...]:
        """Return the players of the latest game that this device acts for and sees the cards of."""

    @abstractmethod
    def may_start(self, device: str | None) -> bool:
        """Whether this device may start a new game just now."""

    @abstractmethod
    def may_choose_options(self, device: str | None) -> bool:
        """Whether this device may change the options for the next game just now."""

    @abstractmethod
    def has_left_ending(self, device: str | None) -> bool:
        """Whether this device should see the lobby rather than the game, once that is over."""

    @abstractmethod
    def toggle(self, device: str, option: str) -> None:
        """Turn one of the lobby's options on or off."""

    @abstractmethod
    def start(self, device: str, seed: int | None = None, lang: str = "en") -> None:
        """Deal a game as the lobby has it. A seat with no name gets one in this language."""

    @abstractmethod
    def play_again(self, device: str, seed: int | None = None, lang: str = "en") -> None:
        """Go on from the finished game towards the next, with the same players."""

    @abstractmethod
    def enter_lobby(self) -> None:
        """Hear that a page has left the game for the lobby."""

    @abstractmethod
    def leave_lobby(self, lang: str) -> None:
        """Hear that a page, which is in this language, has gone from the lobby to the game."""

    def arrive(self, listener: Listener, device: str | None) -> None:
        """Open a page. The bots move while any is open.

        `listener` is told of every change, on the thread that made it.
        """
        with self.lock:
            self._pages[listener] = device
            self._tell_pages()
            if session := self.session:
                session.start()

    def depart(self, listener: Listener) -> None:
        with self.lock:
            self._pages.pop(listener, None)
            if self._session and not self._pages:
                self._session.stop()
            self._tell_pages()

    def _tell_pages(self) -> None:
        for listener in tuple(self._pages):
            listener()

    def _use_session(self, session: GameSession) -> None:
        if self._session:
            self._session.stop()
        self._session = session
        session.listeners.append(self._tell_pages)
        if self._pages:
            session.start()
