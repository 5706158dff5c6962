"""Whose each handed-in file is, and which of a pupil's versions is the newest.

Moodle             Ada Berg_123456_assignsubmission_file/lesson.ipynb
Canvas             bergada_LATE_12345_67890_lesson-1.ipynb
Google Classroom   Ada Berg - lesson.ipynb
Teams              Submitted files/Ada Berg/Lesson 5/Version 2/lesson.ipynb
By hand            Ada.ipynb, Ada (1).ipynb, Ada Berg/lesson.ipynb
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from cluedose.pupil_code.handed_in import ENDING, NOTEBOOK, HandedIn
from cluedose.words import Listing, Phrase

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>.+?)(?P<late>_late)?_(?P<id>\d{3,})_(?P<upload>\d{3,})_", re.I)
_TEAMS = re.compile(
    r"(?P<submitted>submitted files|(inlämnade|skickade) filer)|working files|arbetsfiler", re.I
)
_VERSION_FOLDER = re.compile(r"(?:version|v) ?(\d+)", re.I)
_LATE_FOLDER = re.compile(r"late|sen[at]?", re.I)
_COPY = re.compile(
    r"(?: ?\((\d+)\)|[ _-](?:v|version ?)(\d+)|(?:-| - | )(?:copy|kopia) ?(\d*))$", re.I
)
# What a file or a folder is called when its name says what it is, and not whose.
_NOBODYS = (
    r"(?:(?:my|min|mitt)[ _-]?)?"
    r"(?:lessons?|lektion|notebooks?|untitled|namnlös|bot|robot|champion|main|homework|läxa"
    r"|assignment|uppgift|inlämning(?:ar)?|submissions?|solution|lösning|cluedose|sv)(?:[ _-]?\d+)?"
)
_SEPARATORS = " _-–"


@dataclass(frozen=True)
class Submission:
    handed_in: HandedIn
    name: str  # the pupil's, or else the file's
    pupil: Hashable  # equal for files that are sure to be the same pupil's
    age: tuple[float, ...]  # greater for a newer version
    own_folder: bool = False
    older: tuple[str, ...] = ()  # the files that it takes the place of

    def which_counts(self) -> Phrase:
        files = Listing(self.older)
        return Phrase("handed_in.newest", name=self.name, file=self.handed_in.file, older=files)


def submissions(files: Sequence[HandedIn], known_titles: Sequence[str] = ()) -> list[Submission]:
    # A folder around everything is the class's or the assignment's.
    folders = [one.path.parent.parts for one in files]
    shared = 0
    while len(files) > 1 and all(parts[shared:] for parts in folders):
        if len({parts[shared] for parts in folders}) > 1:
            break
        shared += 1
    stems = defaultdict(set)
    for one in files:
        stems[one.path.parent].add(_without_copy_number(_stem(one))[0].casefold())
    # In "Ada Berg - Cluedose 5", the half that many files have is the assignment's title.
    halves = Counter(
        half for names in stems.values() for name in names for half in name.split(" - ")
    )
    titles = {half for half, count in halves.items() if count > max(2, len(files) / 2)}
    titles |= {title.casefold() for title in known_titles}
    return [_submission(one, shared, len(stems[one.path.parent]) == 1, titles) for one in files]


def newest(
    found: Sequence[Submission], work: Callable[[Submission], Hashable] = lambda _: None
) -> list[Submission]:
    """One for each pupil and each piece of `work`, in the order given."""
    versions = defaultdict(list)
    for one in found:
        versions[one.pupil, work(one)].append(one)
    kept = []
    for group in versions.values():
        *older, last = sorted(group, key=lambda one: one.age)
        kept.append(replace(last, older=tuple(one.handed_in.file for one in older)))
    return kept


def told_apart(found: Sequence[Submission]) -> list[Submission]:
    """Where two share a name, each is named by its path."""
    for with_ending in (False, True):
        count, renamed = Counter(one.name for one in found), []
        for one in found:
            path = one.handed_in.file if with_ending else ENDING.sub("", one.handed_in.file)
            renamed.append(replace(one, name=path) if count[one.name] > 1 else one)
        found = renamed
    return list(found)


def _submission(one: HandedIn, shared: int, is_alone: bool, titles: set[str]) -> Submission:
    folders = [re.sub(r"\.zip$", "", part, flags=re.I) for part in one.path.parent.parts]
    stem, copy = _without_copy_number(_stem(one))
    versions = (int(found[1]) for found in map(_VERSION_FOLDER.fullmatch, folders) if found)
    version = max(versions, default=0)
    is_late = any(map(_LATE_FOLDER.fullmatch, folders))

    def whose(name: str, pupil: Hashable, own_folder: bool, *rank: float) -> Submission:
        # A script that is exported from a notebook lacks its tapped answers. Files that were
        # downloaded together differ by seconds, which says nothing of their order.
        age = one.kind == NOTEBOOK, *(*rank, 0, 0)[:2], version, is_late, one.changed // 60, copy
        return Submission(one, name.strip(), pupil, (*age, one.changed), own_folder)

    for at, part in enumerate([*folders, stem]):
        in_folder = at < len(folders)
        if found := _MOODLE.match(part):
            return whose(found["name"], (found["name"], found["id"]), in_folder)
        if found := _CANVAS.match(part):
            rank = bool(found["late"]), int(found["upload"])
            return whose(found["name"], (found["name"], found["id"]), in_folder, *rank)
        if (found := _TEAMS.fullmatch(part)) and folders[at + 1 :]:
            return whose(folders[at + 1], folders[at + 1], True, bool(found["submitted"]))

    places = [_without_copy_number(part)[0] for part in folders[shared:] if _says_whose(part)]
    name = _name_in(stem, titles)
    if places and (not name or _is_a_person(places[0], is_alone)):
        last = next((at for at, part in enumerate(places) if _is_a_person(part, is_alone)), 0)
        pupil = tuple(part.casefold() for part in places[: last + 1])
        # A folder with a name may be a class's, so files that are named differently all count.
        return whose(
            _name_in(places[last], titles) or places[last],
            (pupil, name.casefold()),
            is_alone or not name,
        )
    if name:
        return whose(name, (tuple(places), name.casefold(), one.kind), False)
    # Nothing tells whose it is. "lesson (1).ipynb" may well be another pupil's.
    named = [part for part in folders if _is_a_person(part, is_alone=False)]
    return whose(named[-1] if named and is_alone and copy == 0 else _stem(one), one.file, False)


def _stem(one: HandedIn) -> str:
    if found := ENDING.search(one.path.name):
        return one.path.name[: found.start()] + (found[2] or "")
    return one.path.stem


def _without_copy_number(stem: str) -> tuple[str, int]:
    found = _COPY.search(stem)
    if not found or not found.start():
        return stem, 0
    return stem[: found.start()], int((found[1] or found[2] or found[3] or "1")[:9])


def _says_whose(folder: str) -> bool:
    is_version = _VERSION_FOLDER.fullmatch(folder) or _LATE_FOLDER.fullmatch(folder)
    return not is_version and bool(_name_in(folder, set()))


def _is_a_person(folder: str, is_alone: bool) -> bool:
    """A full name is a pupil's. So is a first name, on a folder with one piece of work."""
    words = folder.replace(",", " ").replace("_", " ").split()
    if (
        not words
        or re.search(r"\d", folder)
        or not (words[0][0].isupper() and words[-1][0].isupper())
    ):
        return False
    is_full_name = len(words) > 1 and len(words[-1]) > 1
    return is_full_name or (is_alone and len(words) == 1)


def _name_in(stem: str, titles: set[str]) -> str:
    """What is left of a file's name without the lesson's or the assignment's."""
    for pattern in _work_names():
        stem = pattern.sub("", stem).strip(_SEPARATORS)
    own = [half for half in stem.split(" - ") if half.casefold() not in titles]
    return " - ".join(own) or stem


@cache
def _work_names() -> list[re.Pattern[str]]:
    from cluedose.notebook_files import in_language  # On top, `python -m` would load it twice.

    files = (file.removesuffix(NOTEBOOK) for file in in_language("en") if file[0].isdigit())
    lessons = "|".join(map(re.escape, files))
    return [
        re.compile(rf"(?:(?:copy of|kopia av) )?(?:{lessons})(?:-\d+$)?", re.I),
        re.compile(rf"^{_NOBODYS}$|^{_NOBODYS} - | - {_NOBODYS}$", re.I),
    ]
