"""Who is in the classroom. A pupil is a browser with a cookie, and has a place while at work."""

import asyncio
import hashlib
import time
from collections.abc import Iterator
from pathlib import Path

from cluedose.classroom.live_page import LivePage
from cluedose.storage import Store

GRACE = 60  # seconds for which a pupil with no page open keeps a place that another waits for
KEPT = 180  # seconds for which a page waits for a browser that has lost the network
MOST_PAGES = 3  # for each pupil


class Pupil:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.pages: list[LivePage] = []  # the oldest first
        self.active = time.monotonic()
        self.turn = asyncio.Lock()  # held while any of the pupil's pages runs code

    @property
    def connected(self) -> bool:
        return any(page.socket for page in self.pages)

    def open(self, path: str, theme: str) -> LivePage:
        if len(self.pages) >= MOST_PAGES:
            min(self.pages, key=lambda page: page.socket is not None).close()
        self.pages.append(page := LivePage(self, path, theme))
        return page


class Pupils:
    """Those who have a place, of which there are `places`. The work of the others is on disk."""

    def __init__(self, saves: Path, places: int, idle: float) -> None:
        self.saves, self.places, self.idle = saves, places, idle
        self._seated: dict[str, Pupil] = {}  # by cookie
        self._onlookers: dict[str, Pupil] = {}

    def __iter__(self) -> Iterator[Pupil]:
        return iter(self._seated.values())

    def id_of(self, cookie: str) -> str:
        """It names their folder and holds their seats. It is a hash, and no use as a cookie."""
        return hashlib.sha256(cookie.encode()).hexdigest()[:24]

    def seat(self, cookie: str) -> Pupil | None:
        """The pupil with this cookie, who is given a place if need be. None if all are taken."""
        now = time.monotonic()
        if cookie not in self._seated:
            if len(self._seated) >= self.places:
                away = [(p.active, key) for key, p in self._seated.items() if not p.connected]
                if not away or now - min(away)[0] <= GRACE:
                    return None
                self.dismiss(min(away)[1])
            self._seated[cookie] = Pupil(Store(self.saves / self.id_of(cookie)))
        self._seated[cookie].active = now
        return self._seated[cookie]

    def onlooker(self, name: str) -> Pupil:
        """The teacher or a projector, who takes no place and never rests."""
        if name not in self._onlookers:
            self._onlookers[name] = Pupil(Store(self.saves))
        return self._onlookers[name]

    def dismiss(self, cookie: str) -> None:
        if pupil := self._seated.pop(cookie, None):
            for page in list(pupil.pages):
                page.close()

    def tidy(self) -> None:
        """Free the places of the idle, and the pages that no browser has come back for."""
        now = time.monotonic()
        for pupil in [*self, *self._onlookers.values()]:
            for page in list(pupil.pages):
                if not page.socket and now - page.dropped_at > KEPT:
                    page.close()
        self._onlookers = {name: one for name, one in self._onlookers.items() if one.pages}
        for cookie, pupil in list(self._seated.items()):
            if now - pupil.active > self.idle:
                self.dismiss(cookie)
