"""The page that a homework link leads to on the site: the list, what is done, and handing in."""

from dataclasses import dataclass
from urllib.parse import urlencode

from cluedose.pictures.markup import Html, join, tag, text
from cluedose.puzzles.puzzle import LEVELS
from cluedose.school.homework.assignment import (
    HomeworkTask,
    PuzzleHomework,
    TaskProgress,
    fixed_tasks,
    read_tasks,
)
from cluedose.school.homework.screen import HomeworkScreen
from cluedose.widgets.surroundings import current_surroundings, fixed_theme
from cluedose.words import Listing, Phrase


@dataclass
class AssignmentList:
    html: Html

    def _repr_html_(self) -> str:
        return str(self.html)


def assignment_list(lang: str) -> AssignmentList:
    surroundings = current_surroundings()
    tasks, unknown = read_tasks(surroundings.homework_link)
    progress = [task.progress(surroundings.store) for task in tasks]
    rows = [_row(task, lang, fixed_theme(), one) for task, one in zip(tasks, progress, strict=True)]
    notes = []
    if unknown:
        notes.append(Phrase("homework.homework.unknown", parts=Listing(unknown)))
    if not tasks:
        notes.append(Phrase("homework.homework.empty"))
    elif left := sum(not one.is_done for one in progress):
        notes.append(Phrase("homework.homework.left", count=left))
    elif not unknown:
        notes.append(Phrase("homework.homework.all_done"))
    told = join(tag("p", text(note, lang), "cd-page cd-assignment-note") for note in notes)
    return AssignmentList(tag("ol", join(rows), "cd-page cd-assignment") + told)


def hand_in_screen(lang: str) -> HomeworkScreen:
    return HomeworkScreen(current_surroundings(), lang, takes_files=False)


def blank_rows(lang: str) -> dict[str, str]:
    """Return the rows that the page shows before Python starts. A puzzle's has CODE in it."""
    tasks = [*fixed_tasks(), *(PuzzleHomework(level, "CODE") for level in LEVELS)]
    return {task.part.removesuffix("-CODE"): str(_row(task, lang)) for task in tasks}


def _row(
    task: HomeworkTask, lang: str, story: str | None = None, progress: TaskProgress | None = None
) -> Html:
    asked = task.asked | {"lang": lang} | ({"story": story} if story else {})
    state = text(progress.words, lang) if progress else "…"
    link = tag("a", tag("b", task.title(lang)) + tag("span", state), href=f"?{urlencode(asked)}")
    return tag("li", link, "cd-done" if progress and progress.is_done else "")
