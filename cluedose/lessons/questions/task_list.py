"""Every task that `check` knows, by name."""

from typing import Any

from cluedose.engine.notes.entries import Notes
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.bot_tasks import BOT_TASKS
from cluedose.lessons.questions.chance_tasks import CHANCE_TASKS
from cluedose.lessons.questions.clause_tasks import CLAUSE_TASKS
from cluedose.lessons.questions.own_tasks import OwnTask, read_key
from cluedose.lessons.questions.pupil_code import PupilWork, WorkOnScreen
from cluedose.lessons.questions.puzzle_tasks import PUZZLE_TASKS
from cluedose.lessons.questions.solver_tasks import SOLVER_TASKS
from cluedose.lessons.questions.tasks import Filter, Task, WorstCase
from cluedose.words import Listing

_ABOUT_CLAUSES = (*CLAUSE_TASKS, *SOLVER_TASKS, *PUZZLE_TASKS)
TASKS = {
    task.name: task for task in (Filter, WorstCase, *CHANCE_TASKS, *BOT_TASKS, *_ABOUT_CLAUSES)
}


def task(name: str, work: Any, notes: Notes | None = None, lang: str = "en", key: str = "") -> Task:
    """`work` is a PupilWork, or else a function, a bot or notes in this process.

    With a `key` it is a teacher's own task, whatever the name.
    """
    work = work if isinstance(work, PupilWork) else WorkOnScreen(work, lang)
    if key:
        return OwnTask(work, read_key(key))
    if name not in TASKS:
        raise CluedoseError("exercise.no_such", name=name, known=Listing(TASKS, "or"))
    return TASKS[name](work, notes)
