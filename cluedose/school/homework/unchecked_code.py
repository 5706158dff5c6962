"""Code that a pupil has written on the site, and that no check has put in the record."""

import json
from contextlib import suppress

from cluedose.errors import CluedoseError
from cluedose.lessons import answers_file
from cluedose.lessons.course import Exercise, lessons
from cluedose.lessons.questions.base import LONGEST_PROGRAM
from cluedose.lessons.record import AnswerRecord, Tried
from cluedose.lessons.results import result_of
from cluedose.notebook_files import cells_of, path_of
from cluedose.store.files import SaveFile, Store
from cluedose.store.formats import DAMAGE
from cluedose.words import LANGUAGES

LESSON_CODE = "lesson-code"  # the store's folder, where the site puts each lesson that is changed


def record_unchecked_code(store: Store) -> None:
    """Add each changed task's cell as a try that is neither right nor wrong, if it is new."""
    for file in store.files(LESSON_CODE, ".ipynb"):
        for lesson in lessons():
            if file.path.name.endswith(lesson.file):
                written = _sources_in(file)
                for exercise in lesson.exercises:
                    code = written.get(exercise.cell, "")
                    if exercise.task and code and code not in _originals(lesson.file, exercise):
                        _record(store, exercise, code[:LONGEST_PROGRAM], file.changed.timestamp())


def _sources_in(file: SaveFile) -> dict[str, str]:
    """Return the text of each cell by its id, or none if the notebook cannot be read."""
    with suppress(CluedoseError, *DAMAGE):
        cells = json.loads(file.read() or b"")["cells"]
        return {cell.get("id"): "".join(cell["source"]).strip() for cell in cells}
    return {}


def _originals(file: str, exercise: Exercise) -> list[str]:
    cells = [cell for lang in LANGUAGES for cell in cells_of(path_of(file, lang))]
    return [cell["source"].strip() for cell in cells if cell["id"] == exercise.cell]


def _record(store: Store, exercise: Exercise, code: str, time: float) -> None:
    known = [tried.answer[0] for tried in result_of(store, exercise).tries if tried.answer]
    if not any(code in earlier for earlier in known):
        tried = Tried(exercise.question_ids[0], (code,), "remark", time)
        answers_file.add(store, AnswerRecord([tried]), exercise.questions())
