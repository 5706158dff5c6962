"""A class's results for a spreadsheet."""

from cluedose.puzzles.puzzle import LEVELS
from cluedose.reports.spreadsheet import Row
from cluedose.school.classroom.progress import puzzle_words
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.views import exercise_title
from cluedose.words import say

_FIRST_COLUMNS = ("name", "code_name", "done", "wrong")


def results_table(session: ClassSession, lang: str) -> list[Row]:
    """The headings, then a row for each pupil."""
    exercises = session.columns()
    heads = [say(lang, f"teacher.csv.{head}") for head in _FIRST_COLUMNS]
    heads += [exercise_title(one, lang) for one in exercises]
    for level in LEVELS:
        heads += [say(lang, f"teacher.csv.{head}", level=level) for head in ("level", "solved")]
    heads.append(say(lang, "teacher.csv.hints"))
    rows = []
    for pupil, label in session.pupils().items():
        progress = pupil.progress
        results = [progress.result(exercise) for exercise in exercises]
        row: list[str | int] = [label, pupil.code_name]
        row.append(sum(result.done for result in results))
        verdicts = [tried.verdict for result in results for tried in result.tries]
        row.append(verdicts.count("wrong"))
        row += [say(lang, f"teacher.states.{result.state}") for result in results]
        for level in LEVELS:
            row += [puzzle_words(progress.level_state(level)).say(lang)]
            row += [progress.solved(level)]
        in_puzzles = sum(work.count("hint") for work in progress.puzzles())
        row.append(verdicts.count("hint") + verdicts.count("told") + in_puzzles)
        rows.append(row)
    return [heads, *rows]
