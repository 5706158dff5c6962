"""The room for open pages. A tablet has a workplace while it is at work, and they are counted."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cluedose.notebook_files import path_of
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.live_page import LivePage
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.handouts import Handouts, page_of
from cluedose.school.classroom.teacher.poll import is_question
from cluedose.store.files import Store
from cluedose.words import LANGUAGES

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
        # A question lies over each tab's page, and must not chase that page out.
        alike = [page for page in self.pages if is_question(page.path) == is_question(path)]
        if len(alike) >= MOST_PAGES:
            min(alike, key=lambda page: page.socket is not None).close()
        self.pages.append(page := LivePage(self, path, theme))
        if session := self.session:
            page.surroundings.solutions_withheld = lambda: session.withheld
            page.surroundings.story_locked, page.surroundings.language_locked = map(
                bool, self.locks
            )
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
        self._withheld, self._handouts = self.session.withheld, self._paths_of_handouts()

    @property
    def session(self) -> ClassSession:
        return self.classes.current

    def __iter__(self) -> Iterator[Workplace]:
        return iter(self._seated.values())

    def is_at(self, workplace: Workplace, cookie: str) -> bool:
        """Whether the tablet still has the pupil and class that the workplace was made for."""
        pupil = self.session.pupil_at(cookie)
        return workplace.pupil is pupil and pupil.confirmed

    def seat(self, cookie: str) -> Workplace | None:
        """Return this tablet's workplace, which is made if need be. None if all are taken."""
        if cookie in self._seated and not self.is_at(self._seated[cookie], cookie):
            self.dismiss(cookie, "changed")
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
            session = self._session_of(name)
            self._onlookers[name] = Workplace(session.store, session)
        return self._onlookers[name]

    def _session_of(self, onlooker: str) -> ClassSession:
        return self.classes.viewed if onlooker == "/teacher" else self.session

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
        session, handouts = self.session, self._paths_of_handouts()
        for cookie, workplace in list(self._seated.items()):
            if not self.is_at(workplace, cookie):
                self.dismiss(cookie, "changed")
            elif workplace.locks != session.locks:
                workplace.locks = session.locks
                workplace.close_pages("changed")
            elif self._withheld != session.withheld:
                for page in workplace.pages:
                    page.later(0, page.surroundings.screens.repaint_all)
            for page in list(workplace.pages):
                if page.path in self._handouts ^ handouts:  # taken back, or handed out again
                    page.close("changed")
        self._withheld, self._handouts = session.withheld, handouts
        for name, onlooker in list(self._onlookers.items()):
            relocked = onlooker.locks != session.locks and name != "/teacher"
            if relocked or onlooker.session is not self._session_of(name):
                self._onlookers.pop(name).close_pages("changed")
        for follow in list(self.followers):
            follow()

    def _paths_of_handouts(self) -> set[str]:
        pages = [page_of(one) for one in self.session.part(Handouts).offered()]
        return {"/" + path_of(page, lang) for page in pages for lang in LANGUAGES}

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
