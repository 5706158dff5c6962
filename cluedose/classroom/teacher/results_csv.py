"""A class's results for a spreadsheet: words and whole numbers, which no locale reads amiss."""

import csv
import io
import re

from cluedose.classroom.session import ClassSession
from cluedose.classroom.teacher.views import exercise_title
from cluedose.puzzles.puzzle import LEVELS
from cluedose.words import say

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"^[=+\-@#'＝＋－＠]|\d|^(true|false|sant|falskt)$", re.IGNORECASE)


def results_csv(session: ClassSession, lang: str) -> bytes:
    """A Swedish spreadsheet wants semicolons. Excel reads UTF-8 only after a byte order mark."""
    out, exercises = io.StringIO(), list(session.exercises)
    rows = csv.writer(out, delimiter=say(lang, "teacher.csv.between"), quoting=csv.QUOTE_NONNUMERIC)
    heads = [say(lang, f"teacher.csv.{head}") for head in ("name", "code_name", "done", "wrong")]
    heads += [exercise_title(one, lang) for one in exercises]
    for level in LEVELS:
        heads += [say(lang, f"teacher.csv.{head}", level=level) for head in ("level", "solved")]
    rows.writerow("'" * bool(re.match(r"[=+\-@]", head)) + head for head in heads)
    for member in session.members():
        progress = member.progress
        results = [progress.result(exercise) for exercise in exercises]
        row: list[object] = [_as_text(member.name) or member.code_name, member.code_name]
        row.append(sum(result.done for result in results))
        row.append(sum(tried.verdict == "wrong" for result in results for tried in result.tries))
        row += [say(lang, f"teacher.states.{result.state}") for result in results]
        for level in LEVELS:
            row += [say(lang, f"teacher.states.{progress.level_state(level)}")]
            row += [progress.solved(level)]
        rows.writerow(row)
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    return "'" * bool(_NOT_TEXT.search(name)) + name
