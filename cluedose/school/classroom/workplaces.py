"""Who is in the classroom. A pupil is a browser with a cookie, and has a place while at work."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.live_page import LivePage
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.store.files import Store

GRACE = 60  # seconds for which a pupil with no page open keeps a place that another waits for
KEPT = 180  # seconds for which a page waits for a browser that has lost the network
MOST_PAGES = 3  # for each workplace


class Workplace:
    def __init__(
        self, store: Store, session: ClassSession | None = None, pupil: Pupil | None = None
    ) -> None:
        self.store, self.session, self.pupil = store, session, pupil
        self.locks = session.locks if session else ("", "")  # those that the pages are built for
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
        if session := self.session:
            page.around.solutions_withheld = lambda: session.withheld
            page.around.story_locked, page.around.language_locked = map(bool, self.locks)
        return page

    def close_pages(self, why: str) -> None:
        for page in list(self.pages):
            page.close(why)


class Workplaces:
    """Those who have a place, of which there are `places`. The work of the others is on disk."""

    def __init__(
        self, saves: Path, places: int, idle: float, lang: str = "en", addresses: Sequence[str] = ()
    ) -> None:
        self.saves, self.places, self.idle = saves, places, idle
        self._seated: dict[str, Workplace] = {}  # by cookie
        self._onlookers: dict[str, Workplace] = {}
        self.classes = Classes(saves, lang, addresses)
        self.followers: set[Callable[[], None]] = set()  # one for each steering socket
        self._withheld = self.session.withheld

    @property
    def session(self) -> ClassSession:
        return self.classes.current

    def __iter__(self) -> Iterator[Workplace]:
        return iter(self._seated.values())

    def id_of(self, cookie: str) -> str:
        """It names their folder and holds their seats, on whichever tablet they are."""
        return self.session.pupil_at(cookie).id

    def seat(self, cookie: str) -> Workplace | None:
        """The pupil with this cookie, who is given a place if need be. None if all are taken."""
        now = time.monotonic()
        if cookie not in self._seated:
            if len(self._seated) >= self.places:
                away = [(p.active, key) for key, p in self._seated.items() if not p.connected]
                if not away or now - min(away)[0] <= GRACE:
                    return None
                self.dismiss(min(away)[1])
            pupil = (session := self.session).pupil_at(cookie)
            self._seated[cookie], pupil.began = Workplace(pupil.store, session, pupil), True
            session.changed()
        self._seated[cookie].active = now
        return self._seated[cookie]

    def onlooker(self, name: str) -> Workplace:
        """The teacher or a projector, who takes no place and never rests."""
        if name not in self._onlookers:
            self._onlookers[name] = Workplace(self.session.store, self.session)
        return self._onlookers[name]

    def dismiss(self, cookie: str, why: str = "paused") -> None:
        if workplace := self._seated.pop(cookie, None):
            workplace.close_pages(why)

    def follow_teacher(self) -> None:
        """From now on, on the running loop, whichever thread the teacher's press runs on."""
        loop = asyncio.get_running_loop()

        def hear() -> None:
            with suppress(RuntimeError):  # the classroom has closed
                loop.call_soon_threadsafe(self._follow)

        self.classes.listeners.append(hear)

    def _follow(self) -> None:
        """A page that was built for another pupil, class, story or language is loaded again."""
        session = self.session
        for cookie, workplace in list(self._seated.items()):
            if workplace.pupil is not session.pupil_at(cookie):
                self.dismiss(cookie, "changed")
            elif workplace.locks != session.locks:
                workplace.locks = session.locks
                workplace.close_pages("changed")
            elif self._withheld != session.withheld:
                for page in workplace.pages:
                    page.later(0, page.around.screens.repaint_all)
        self._withheld = session.withheld
        for name, onlooker in list(self._onlookers.items()):
            relocked = onlooker.locks != session.locks and name != "/teacher"
            if relocked or onlooker.session is not session:
                self._onlookers.pop(name).close_pages("changed")
        for follow in list(self.followers):
            follow()

    def tidy(self) -> None:
        """Free the places of the idle, and the pages that no browser has come back for."""
        now = time.monotonic()
        self.session.forget_visitors()
        for workplace in [*self, *self._onlookers.values()]:
            for page in list(workplace.pages):
                if not page.socket and now - page.dropped_at > KEPT:
                    page.close()
        self._onlookers = {name: one for name, one in self._onlookers.items() if one.pages}
        for cookie, workplace in list(self._seated.items()):
            if now - workplace.active > self.idle:
                self.dismiss(cookie)
