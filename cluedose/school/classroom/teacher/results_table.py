"""A class's results for a spreadsheet."""

from cluedose.puzzles.puzzle import LEVELS
from cluedose.reports.spreadsheet import Row
from cluedose.school.classroom.progress import puzzle_words
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.views import exercise_title
from cluedose.words import say


def results_table(session: ClassSession, lang: str) -> list[Row]:
    """The headings, then a row for each pupil."""
    exercises = list(session.exercises)
    heads = [say(lang, f"teacher.csv.{head}") for head in ("name", "code_name", "done", "wrong")]
    heads += [exercise_title(one, lang) for one in exercises]
    for level in LEVELS:
        heads += [say(lang, f"teacher.csv.{head}", level=level) for head in ("level", "solved")]
    rows = []
    for member in session.members():
        progress = member.progress
        results = [progress.result(exercise) for exercise in exercises]
        row: list[str | int] = [member.name or member.code_name, member.code_name]
        row.append(sum(result.done for result in results))
        row.append(sum(tried.verdict == "wrong" for result in results for tried in result.tries))
        row += [say(lang, f"teacher.states.{result.state}") for result in results]
        for level in LEVELS:
            row += [puzzle_words(progress.level_state(level)).say(lang)]
            row += [progress.solved(level)]
        rows.append(row)
    return [heads, *rows]
