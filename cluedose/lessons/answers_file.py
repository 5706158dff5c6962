"""A pupil's record in the store. Each question has a file, which is named by its id.

The same format holds several questions in a notebook's output and in a download.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons import earlier
from cluedose.lessons.earlier import OldExercise
from cluedose.lessons.questions.base import Question, short_hash
from cluedose.lessons.record import AnswerRecord, fits, is_whole, joined, record_of
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import Format, Json, Unreadable, require

_MIGRATIONS = {1: earlier.from_version_1, 2: earlier.from_version_2}
ANSWERS = Format("cluedose-answers", AnswerRecord, "saved", 3, _MIGRATIONS)
_WAITING = "answers-brought"  # old files from elsewhere, whose exercise is not known yet

Trouble = Literal["newer", "damaged"]


class Found(NamedTuple):
    record: AnswerRecord
    trouble: Trouble | None = None


def as_json(record: AnswerRecord) -> Json:
    return dict(json.loads(ANSWERS.write(record)))


def is_old(stored: Any) -> bool:
    """Return whether these answers can only be read together with their exercise's text."""
    return isinstance(stored, dict) and stored.get("version") in (1, 2)


def record_in(stored: Any, name: str, questions: Sequence[Question] = ()) -> AnswerRecord:
    """Return the record in parsed JSON that was saved under `name`, or raise Unreadable.

    What it holds about `questions` must fit them. Old answers to one's own exercise need them.
    """
    if isinstance(stored, dict):  # Outside the store, it also has its name.
        stored = {key: value for key, value in stored.items() if key != "exercise"}
    old = earlier.old_exercise(name, questions) if is_old(stored) else OldExercise(())
    record = ANSWERS.from_json(stored, old)
    with ANSWERS.checking():
        require(_fitting(record, [*questions, *old.questions]) == joined(record))
    return joined(record)


def _fitting(record: AnswerRecord, questions: Sequence[Question]) -> AnswerRecord:
    by_id = {question.id: question for question in questions}
    entries = record.entries()
    return record_of(e for e in entries if e.question not in by_id or fits(e, by_id[e.question]))


def read(file: SaveFile, questions: Sequence[Question] = ()) -> Found:
    """Return what a file holds, or what can be rescued of it. This writes nothing."""
    data, name = None, file.name.partition("-")[0]
    try:
        data = file.read()
        return Found(
            AnswerRecord() if data is None else record_in(ANSWERS.parse(data), name, questions)
        )
    except CluedoseError as error:
        if isinstance(error, Unreadable) and error.reason == "newer":
            return Found(AnswerRecord(), "newer")
    file.mark_damaged()
    entries = []
    for part in ANSWERS.rescue(data or b"").values():
        entries += [entry for entry in part if entry and is_whole(entry)]
    if entries or name in [question.id for question in questions]:
        return Found(_fitting(record_of(entries), questions), "damaged")
    return Found(earlier.rescued(data or b"", earlier.old_exercise(name, questions)), "damaged")


def read_questions(store: Store, questions: Sequence[Question]) -> Found:
    return _together(read(store.file("answers", one.id), [one]) for one in questions)


def read_old(store: Store, questions: Sequence[Question], source: str) -> Found:
    """Return what earlier releases saved of an exercise. Their files are never changed."""
    found = {}
    for name in earlier.old_names(questions, source):
        one = read(store.file("answers", name), questions)
        if one.trouble or one.record.entries():
            found[name] = one
    replaced = earlier.replaced_names(found)
    return _together(one for name, one in found.items() if name not in replaced)


def _together(found: Iterable[Found]) -> Found:
    found = list(found)
    troubles = [one.trouble for one in found if one.trouble]
    worst: Trouble | None = "newer" if "newer" in troubles else "damaged" if troubles else None
    return Found(joined(*(one.record for one in found)), worst)


def add(store: Store, record: AnswerRecord, questions: Sequence[Question] = ()) -> bool:
    """Add a record to the store's, or raise NotSaved. Only a file that gains anything is written.

    Return False if a part was left out, since a later release has written its file.
    """
    is_all_added = True
    for question_id in sorted(record.question_ids()):
        asked = [question for question in questions if question.id == question_id]
        with store.lock:
            file = store.file("answers", question_id)
            own, trouble = read(file, asked)
            both = joined(own, record.about({question_id}))
            if trouble == "newer":
                is_all_added = False
            elif both != own or trouble or file.path in store.unsaved:
                file.write(ANSWERS.write(both))
    return is_all_added


def bring(store: Store, name: str, stored: Any) -> bool:
    """Add answers from elsewhere, and return whether they could be read.

    Old answers to one's own exercise wait until it is opened.
    """
    if is_old(stored) and not earlier.old_exercise(name).questions:
        text = json.dumps(stored)
        store.file(_WAITING, f"{name}-{short_hash(text)[:8]}").write(text)
        return True
    try:
        return add(store, record_in(stored, name))
    except Unreadable:
        return False


def migrate(store: Store, questions: Sequence[Question], source: str) -> None:
    """File an exercise's old answers under its questions, so that they outlast an edit."""
    names = tuple(earlier.old_names(questions, source))
    with suppress(CluedoseError):  # If the disk refuses, the old files are still read.
        add(store, read_old(store, questions, source).record, questions)
        for file in store.files(_WAITING):
            if file.name.startswith(names):
                record, trouble = read(file, questions)
                if add(store, record, questions) and not trouble:
                    file.delete()
