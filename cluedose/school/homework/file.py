"""The homework file. It holds no games and no notes: the teacher does not need them."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.lessons import answers_file
from cluedose.lessons.answers_file import ANSWERS
from cluedose.lessons.course import all_exercises
from cluedose.lessons.record import ID
from cluedose.puzzles.work import WORK, SavedWorks, Work
from cluedose.school.pupil_name import checked_name
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import LARGEST_FILE, Format, Json, Unreadable, require
from cluedose.training.rounds import ROUND, TrainingRound, saved_rounds

NAMELESS = "?"  # the name on the answers that were downloaded from one exercise
_LARGEST_UNPACKED = 30_000_000  # bytes


@dataclass
class HomeworkFile:
    name: str
    id: str
    answers: dict[str, Any]
    puzzles: str  # a list of puzzles' files, packed, as a school year has thousands of marks
    code: str = ""  # the answers to tasks in Python, packed, as each try holds the whole cell
    training: str = ""  # a list of rounds' files, packed

    def __post_init__(self) -> None:
        self.name = checked_name(self.name)
        require(re.fullmatch("[0-9a-f]{16}", self.id))


def _packed(stored: list[Json] | Json) -> str:
    return b64encode(zlib.compress(json.dumps(stored).encode())).decode()


def _unpacked(text: str) -> Any:
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(b64decode(text), _LARGEST_UNPACKED)
    require(unpacker.eof)
    return json.loads(data)


def _in_order(work: Work) -> Any:
    """Marks that stand in the same order in every puzzle pack much smaller."""
    return json.loads(replace(work, marks=dict(sorted(work.marks.items()))).text())


def _from_version_1(old: Json) -> Json:
    return old | {"puzzles": _packed(old["puzzles"])}


HOMEWORK = Format("cluedose-homework", HomeworkFile, "homework", 2, {1: _from_version_1})


@dataclass
class Homework:
    name: str
    id: str  # drawn by lot, so that two pupils of one name are told apart
    answers: dict[str, Any] = field(default_factory=dict)  # as they are saved, by file name
    puzzles: list[Work] = field(default_factory=list)  # the latest first
    rounds: list[TrainingRound] = field(default_factory=list)

    def text(self) -> str:
        puzzles = _packed([_in_order(work) for work in self.puzzles])
        tasks = {exercise.question_ids[0] for exercise in all_exercises() if exercise.task}
        code = {name: saved for name, saved in self.answers.items() if name in tasks}
        answers = {name: saved for name, saved in self.answers.items() if name not in tasks}
        file = HomeworkFile(self.name, self.id, answers, puzzles, _packed(code) if code else "")
        if self.rounds:
            file.training = _packed([json.loads(ROUND.write(one)) for one in self.rounds])
        text = HOMEWORK.write(file)
        if len(text) > LARGEST_FILE:
            raise CluedoseError("homework.grown_too_large")
        return text


def gather(store: Store, name: str, pupil_id: str) -> tuple[Homework, int]:
    """Return all that is saved, and the number of saves that could not be read."""
    homework, unreadable = Homework(name, pupil_id), 0
    for file in store.files("answers"):
        if ID.fullmatch(file.name):
            try:
                homework.answers[file.name] = _answers_in(file)
            except CluedoseError:
                unreadable += 1
    saved = SavedWorks(store)
    homework.puzzles = [replace(work, undo=[]) for work, _ in saved.by_key().values()]
    training = saved_rounds(store)
    homework.rounds = [one.round for one in training.rounds]
    return homework, unreadable + saved.unreadable + training.unreadable


def _answers_in(file: SaveFile) -> Json:
    """Return a file as it is saved, or what can be rescued of it."""
    try:
        return ANSWERS.parse(file.read() or b"")
    except Unreadable:
        rescued = answers_file.read(file).record
        if not rescued.tries:
            raise
        return answers_file.as_json(rescued)


def read_homework(data: bytes) -> Homework:
    try:
        file = HOMEWORK.read(data)
    except Unreadable as refusal:
        if refusal.reason == "foreign" and (answers := _one_exercise(data)):
            return Homework(NAMELESS, sha256(data).hexdigest()[:16], answers)
        raise
    with HOMEWORK.checking():
        stored = list(_unpacked(file.puzzles))
        answers = file.answers | (_unpacked(file.code) if file.code else {})
        require(all(ID.fullmatch(name) for name in answers))
        training = list(_unpacked(file.training)) if file.training else []
    try:
        puzzles = [WORK.from_json(puzzle).work() for puzzle in stored]
        rounds = [ROUND.from_json(one) for one in training]
    except Unreadable as refusal:
        raise Unreadable("homework", "newer" if refusal.reason == "newer" else "damaged") from None
    return Homework(file.name, file.id, answers, puzzles, rounds)


def _one_exercise(data: bytes) -> dict[str, Any]:
    """Return the answers in a file that an exercise offered when it could not save."""
    try:
        stored = ANSWERS.parse(data)
    except Unreadable:
        return {}
    name = str(stored.get("exercise"))
    return {name: stored} if ID.fullmatch(name) else {}
