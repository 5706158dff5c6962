"""One class: its pupils, their tablets and its settings. Plain Python, for any thread."""

import re
import secrets
import shutil
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from cluedose.engine.rules.dealing import plain_name
from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise, grid_exercises, lessons
from cluedose.school.classroom.pupil import LONG_BREAK, PICTURES, PICTURES_IN_SECRET, Pupil, digest
from cluedose.school.classroom.steering import Steering
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import NotSaved, SaveFile, Store, cause_of
from cluedose.store.formats import Format, require
from cluedose.store.records import RecordFile
from cluedose.stories import is_theme
from cluedose.words import LANGUAGES, Listing, tidy_name

MOST_NAMES = 200
MOST_WRONG_SECRETS = 3  # After that only the teacher can let the pupil in.
_LOOKED_FOR = 60  # seconds for which a browser that only fetched the front page is remembered
_PUPIL_ID = re.compile("[0-9a-f]{24}")
Part = TypeVar("Part")


@dataclass
class ClassRecord:
    name: str = ""
    story: str = ""  # empty unless it is locked
    language: str = ""  # empty unless it is locked
    withheld: bool = False  # the solutions

    def __post_init__(self) -> None:
        require((not self.story or is_theme(self.story)) and self.language in ("", *LANGUAGES))


CLASS = Format("cluedose-class", ClassRecord, "record")


def class_record(folder: Path, lang: str) -> RecordFile[ClassRecord]:
    """A lock that cannot be read is locked, so that damage never lets a class see more."""
    file = Store(folder / "teacher", holds_unsaved=True).file("settings", "class")
    return RecordFile(file, CLASS, ClassRecord(), if_lost=ClassRecord("", "cake", lang, True))


class ClassSession:
    """`listeners` hear of every change, on the thread that made it, and must return at once.

    `steered` is called as well when the change is one that pupils' pages must follow.
    """

    def __init__(self, folder: Path, lang: str, steered: Callable[[], None] = lambda: None) -> None:
        self.folder, self.lang, self._steered = folder, lang, steered
        self.lock = RLock()
        self.listeners: list[Callable[[], object]] = []
        self.before_erasing: list[Callable[[], object]] = []
        self.after_renaming: list[Callable[[], object]] = []
        self.after_removing: list[Callable[[Pupil], object]] = []
        self.record = class_record(folder, lang)
        self.store = self.record.file.store  # for what is the whole class's
        # Parts add theirs, so that the teacher hears of trouble and erasing stops their writes.
        self.shared_stores: list[Store] = [self.store]
        self.steering = Steering(self.store, self.changing)
        self.shared_records: dict[str, RecordFile[Any]] = {"class": self.record}
        self.shared_records["steering"] = self.steering.record
        self._erased = False
        self.exercises: list[Exercise] = list(grid_exercises())  # those that tablets can open
        self.online: Counter[str] = Counter()  # the open pages of each tablet
        self._pupils: dict[str, Pupil] = {}
        self._parts: dict[object, Any] = {}
        for path in folder.glob("*/"):
            if _PUPIL_ID.fullmatch(path.name):
                pupil = self._admit(path.name)
                pupil.began |= pupil.has_work or bool(pupil.record.trouble)
                # This is judged now, since the teacher's own changes also renew the folder's date.
                if pupil.secret and time.time() - pupil.last_here > LONG_BREAK:
                    pupil.confirmed = False
        self._settle_lost_tablets()

    @property
    def name(self) -> str:
        return tidy_name(self.record.value.name)

    @property
    def story(self) -> str:
        return self.record.value.story

    @property
    def language(self) -> str:
        return self.record.value.language

    @property
    def withheld(self) -> bool:
        return self.record.value.withheld

    @property
    def names_hidden(self) -> bool:
        return self.steering.names_hidden

    @property
    def stores(self) -> list[Store]:
        with self.lock:
            return [*self.shared_stores, *(pupil.store for pupil in self._pupils.values())]

    @property
    def locks(self) -> tuple[str, str]:
        return self.story, self.language

    def columns(self) -> list[Exercise]:
        """Return the grid's exercises. A lesson with code is there once it has been handed in."""
        with self.lock:
            progress = [pupil.progress for pupil in self._pupils.values()]
        columns = [one for one in self.exercises if one.lesson]
        for lesson in lessons():
            if lesson.has_code and any(own.has_begun(lesson) for own in progress):
                columns += lesson.exercises
        return columns + [one for one in self.exercises if not one.lesson]

    def changed(self) -> None:
        for listener in list(self.listeners):
            listener()

    @contextmanager
    def changing(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        finally:
            self._steered()
            self.changed()

    def part(self, make: Callable[["ClassSession"], Part]) -> Part:
        """The class's one `make(session)`: what a tab shares with the projector and the pupils."""
        with self.lock:
            if make not in self._parts:
                self._parts[make] = make(self)
            part: Part = self._parts[make]
            return part

    # Who is here

    def pupils(self) -> dict[Pupil, str]:
        """The pupils, in order, each with the name to show. No two are alike."""
        labels, taken = {}, Counter[str]()
        with self.lock:
            for pupil in sorted(filter(self._counts, self._pupils.values()), key=_seniority):
                name = "" if self.names_hidden else pupil.name
                label = name = name or pupil.code_name
                while taken[label.casefold()]:
                    taken[name.casefold()] += 1
                    label = f"{name} ({taken[name.casefold()]})"
                labels[pupil], taken[label.casefold()] = label, 1
        return dict(sorted(labels.items(), key=lambda pair: _alphabetical(pair[1])))

    def label_of(self, pupil: Pupil) -> str:
        """Return the one name that every page, table and file shows."""
        return self.pupils().get(pupil, pupil.code_name)

    def namesakes(self, name: str) -> list[Pupil]:
        wanted = plain_name(tidy_name(name))
        return [pupil for pupil in self.pupils() if pupil.name and plain_name(pupil.name) == wanted]

    def is_here(self, pupil: Pupil) -> bool:
        return pupil.confirmed and self.online[pupil.tablet] > 0

    def pupil_at(self, cookie: str) -> Pupil:
        """Return whoever this browser belongs to. Unless they are `confirmed`, it must ask.

        A newcomer leaves nothing on disk by looking.
        """
        tablet = digest(cookie)
        with self.lock:
            pupil = self._user_of(tablet)
            if pupil is None and tablet not in self._pupils and (self.folder / tablet).exists():
                return self._admit(tablet)
            pupil = pupil or self._blank(tablet)
            is_back = not self.online[tablet] and time.time() - pupil.last_here > LONG_BREAK
            if is_back and pupil.secret:  # The tablets may have been handed out anew.
                self._doubt(pupil)
            pupil.last_here = time.time()
            return pupil

    def newcomer(self) -> Pupil:
        """Return a pupil with no tablet, who counts from the moment they have a name."""
        with self.lock:
            return self._blank("")

    def known_as(self, pupil_id: str) -> Pupil | None:
        """Return the pupil whom a seat refers to. In release 89c322c a seat made no folder."""
        with self.lock:
            if pupil_id not in self._pupils and _PUPIL_ID.fullmatch(pupil_id):
                is_taken = self._user_of(pupil_id) is not None
                self._admit(pupil_id).tablet = "" if is_taken else pupil_id
            return self._pupils.get(pupil_id)

    def keep(self, pupil: Pupil) -> None:
        """Save who this is, since something is about to refer to their id."""
        with self.lock, suppress(CluedoseError):
            if not (pupil.record.value.began or pupil.record.trouble):
                pupil.began = True
                pupil.save()

    def count_page(self, cookie: str, step: int) -> None:
        with self.lock:
            if pupil := self._user_of(tablet := digest(cookie)):
                pupil.last_here, pupil.has_had_page = time.time(), True
            self.online[tablet] += step
            self.online = +self.online
        self.changed()

    def forget_visitors(self) -> None:
        """Forget those who only saw the front page, and have left."""
        with self.lock:
            for pupil in list(self._pupils.values()):
                kept_for = LONG_BREAK if pupil.has_had_page else _LOOKED_FOR
                has_left = (
                    not self.online[pupil.tablet] and time.time() - pupil.last_here > kept_for
                )
                if has_left and not (self._counts(pupil) or pupil.recorded):
                    del self._pupils[pupil.id]

    def rename(self, pupil: Pupil, typed: str) -> None:
        name = checked_name(typed)
        with self.changing():
            self._require(pupil)
            if not pupil.name:
                if sum(bool(other.name) for other in self._pupils.values()) >= MOST_NAMES:
                    raise CluedoseError("classroom.name.too_many", most=MOST_NAMES)
                pupil.joined = 1 + max(other.joined for other in self._pupils.values())
            pupil.name = name
            pupil.save()
            self._renamed()

    def hide_names(self, hidden: bool) -> None:
        with self.changing():
            self.steering.hide_names(hidden)
            self._renamed()

    def remove(self, pupil: Pupil) -> None:
        """Delete the pupil, with their work, seats and votes."""
        with self.changing():
            self._require(pupil)
            pupil.store.close()
            del self._pupils[pupil.id]
            try:
                delete_folders([pupil.store.folder])
            except CluedoseError:  # The pupil stays in the grid with what is left.
                self._admit(pupil.id).began = True
                raise
            if pupil.tablet:
                self._blank(pupil.tablet, confirmed=False)
            for other in self._pupils.values():
                if other.claims is pupil:
                    other.claims = None
            self.steering.forget(pupil_id=pupil.id)
            for forget in self.after_removing:
                forget(pupil)
            self._renamed()

    def raise_hand(self, pupil: Pupil, up: bool) -> None:
        with self.changing():
            pupil.hand = (pupil.hand or time.time()) if up else 0

    # Who has which tablet

    def secret_of(self, pupil: Pupil) -> list[int]:
        """Return the pictures to show to the pupil. They are drawn the first time."""
        with self.lock, suppress(CluedoseError):
            if not (pupil.secret or pupil.record.trouble):
                drawn = secrets.SystemRandom().sample(range(len(PICTURES)), PICTURES_IN_SECRET)
                pupil.secret = sorted(drawn)
                pupil.save()
        return pupil.secret

    def start_afresh(self, cookie: str) -> None:
        """Give the tablet to a newcomer. Whoever had it keeps their work."""
        with self.changing():
            self._take_tablet(self.pupil_at(cookie))

    def needs_secret(self, cookie: str, pupil: Pupil) -> bool:
        """A pupil who was never shown any pictures needs none on their own tablet."""
        return pupil is not self.pupil_at(cookie) or bool(pupil.secret and not pupil.confirmed)

    def come_back(self, cookie: str, pupil: Pupil, pictures: Collection[int] = ()) -> None:
        """Give the tablet to a pupil who has picked their own secret pictures."""
        with self.changing():
            self._require(pupil)
            if self.needs_secret(cookie, pupil):
                if not pupil.secret or pupil.wrong_secrets >= MOST_WRONG_SECRETS:
                    raise CluedoseError("classroom.who.only_teacher")
                if len(set(pictures)) != PICTURES_IN_SECRET:
                    raise CluedoseError("classroom.who.pick_three")
                if set(pictures) != set(pupil.secret):
                    pupil.wrong_secrets += 1
                    raise CluedoseError("classroom.who.wrong")
            self._give_tablet(pupil, digest(cookie))

    def ask_to_be_let_in(self, cookie: str, pupil: Pupil | None) -> None:
        """Leave the tablet waiting for the teacher. With None it stops waiting."""
        with self.changing():
            if pupil:
                self._require(pupil)
            user = self.pupil_at(cookie)
            if user.confirmed or self._counts(user) or user.recorded:
                self._take_tablet(user)
                user = self._blank(digest(cookie), confirmed=False)
            user.claims = pupil

    def claims(self) -> dict[Pupil, bool]:
        """Return the newcomers who wait to be let in, and whether each claim is beyond doubt.

        It is in doubt if another tablet makes it too, or if that pupil is at work elsewhere.
        """
        with self.lock:
            waiting = {one: one.claims for one in self._pupils.values() if one.claims}
            waiting = {one: wanted for one, wanted in waiting.items() if self.online[one.tablet]}
            rivals = Counter(waiting.values())
            return {
                one: rivals[wanted] == 1 and not self.is_here(wanted)
                for one, wanted in waiting.items()
            }

    def let_in(self, claims: Iterable[tuple[Pupil, Pupil]]) -> None:
        """Grant the claims that the teacher saw, unless they have been changed since."""
        with self.changing():
            for newcomer, wanted in claims:
                if newcomer.claims is wanted:
                    self._give_tablet(wanted, newcomer.tablet)

    def move(self, pupil: Pupil, to: Pupil) -> None:
        """Give `pupil` the tablet that `to` is using. Both stay in the class."""
        with self.changing():
            self._require(pupil, to)
            if pupil is to or not to.tablet:
                raise CluedoseError("teacher.pupil.no_tablet")
            self._give_tablet(pupil, to.tablet)

    def tablets(self) -> set[str]:
        with self.lock:
            return {pupil.tablet for pupil in self._pupils.values()} - {""}

    def ask_who_is_there(self, other_tablets: Iterable[str]) -> None:
        """Make the class's tablets ask, and also those that another class has just been using."""
        with self.lock:
            for pupil in list(self._pupils.values()):
                if pupil.tablet:
                    self._doubt(pupil)
            for tablet in set(other_tablets) - self.tablets():
                self._blank(tablet, confirmed=False)

    def _doubt(self, pupil: Pupil) -> None:
        if pupil.confirmed:
            pupil.confirmed, pupil.hand = False, 0
            if (pupil.recorded or pupil.has_work) and not pupil.record.trouble:
                pupil.save()

    # The whole class

    def send_to(self, page: str) -> None:
        """Send everyone to an address without its language, such as "play.ipynb"."""
        with self.lock:
            self.steering.send(dict.fromkeys(self._pupils, page))

    def settle(self, **settings: object) -> None:
        """Set and save any of `name`, `story`, `language` and `withheld`."""
        with self.changing(), suppress(NotSaved):  # It holds, and the store tries again.
            self.record.save(**settings)

    def erase(self, spare: Path) -> None:
        """Delete every folder of the class's, but for the one that holds the other classes."""
        with self.changing():
            self._erased = True
            for store in self.stores:  # Pupils may be tapping.
                store.close()
            for stop in self.before_erasing:
                stop()
            self._pupils.clear()
            if spare.parent == self.folder:
                delete_folders([path for path in self.folder.glob("*/") if path != spare])
            else:
                delete_folders([self.folder])

    def add_store(self, store: Store) -> Store:
        with self.lock:
            self.shared_stores.append(store)
            if self._erased:
                store.close()
        return store

    def _admit(self, name: str) -> Pupil:
        pupil = self._pupils[name] = Pupil(self.folder / name, self.lang)
        pupil.store.listeners.append(partial(self._written, pupil))
        if self._erased:
            pupil.store.close()
        return pupil

    def _settle_lost_tablets(self) -> None:
        """A record that lost its tablet goes by the folder's name, unless another has that one."""
        tablets = Counter(pupil.tablet for pupil in self._pupils.values())
        for pupil in self._pupils.values():
            if "tablet" in pupil.record.lost and tablets[pupil.tablet] > 1:
                pupil.tablet = pupil.record.value.tablet = ""

    def _blank(self, tablet: str, confirmed: bool = True) -> Pupil:
        pupil = self._admit(secrets.token_hex(12))
        pupil.tablet, pupil.confirmed = tablet, confirmed
        pupil.has_had_page = not confirmed
        return pupil

    def _user_of(self, tablet: str) -> Pupil | None:
        return next((pupil for pupil in self._pupils.values() if pupil.tablet == tablet), None)

    def _take_tablet(self, pupil: Pupil) -> None:
        """The pupil stays in the class. Only a newcomer who has done nothing leaves no trace."""
        pupil.tablet, pupil.hand, pupil.claims = "", 0, None
        if pupil.recorded or pupil.has_work:
            pupil.save()
        else:
            pupil.store.close()
            del self._pupils[pupil.id]

    def _give_tablet(self, pupil: Pupil, tablet: str) -> None:
        if (user := self._user_of(tablet)) and user is not pupil:
            self._take_tablet(user)
        if pupil.tablet not in ("", tablet):
            self._blank(pupil.tablet, confirmed=False)
        pupil.tablet, pupil.confirmed, pupil.claims = tablet, True, None
        pupil.last_here, pupil.wrong_secrets = time.time(), 0
        pupil.save()

    def _renamed(self) -> None:
        for follow in self.after_renaming:
            follow()

    def _counts(self, pupil: Pupil) -> bool:
        return bool(pupil.name or pupil.began or self.is_here(pupil))

    def _require(self, *pupils: Pupil) -> None:
        if any(self._pupils.get(pupil.id) is not pupil for pupil in pupils):
            raise CluedoseError("teacher.pupil.gone")

    def _written(self, pupil: Pupil, file: SaveFile) -> None:
        if file.kind != "settings":
            self.keep(pupil)
        pupil.store.save_unsaved()  # The disk may be back, and a name must not lag behind work.
        self.changed()


def delete_folders(folders: list[Path]) -> None:
    """Delete all that can be deleted, and then raise if anything is left."""
    left, cause = [], ""
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(folder)  # This time it stops at what is left, and says why.
        except OSError as error:
            left.append(folder)
            cause = cause_of(error)
    if left:
        raise CluedoseError("teacher.not_deleted", paths=Listing(left), cause=cause)


def _seniority(pupil: Pupil) -> tuple[int, str]:
    return pupil.joined, pupil.id


def _alphabetical(name: str) -> str:
    return name.casefold().translate({ord("å"): "ä", ord("ä"): "å", ord("é"): "e"})  # Å before Ä
