"""Pupils by exercises, for the terminal and for a spreadsheet."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cluedose.lessons.course import Lesson
from cluedose.reports.spreadsheet import Row
from cluedose.reports.terminal import text_table
from cluedose.school.marking.marks import MarkedNotebook
from cluedose.words import say

SIGNS = {"right": "★", "missed": "✓", "solution": "S", "wrong": "✕", "untouched": "–"}
_LONGEST_REASON = 600


def report(marked: Sequence[MarkedNotebook], lang: str) -> str:
    """A table for each lesson, and then the reasons."""
    parts = [text_table(rows) for rows in lesson_tables(marked, lang)]
    if parts:
        parts.append(say(lang, "marking.signs", **SIGNS))
    files = defaultdict(list)
    for one in marked:
        files[tuple(reasons_of(one))].append(one.file)
    parts += ["\n  ".join([", ".join(files[reasons]), *reasons]) for reasons in files if reasons]
    return "\n\n".join(parts)


def spreadsheet(marked: Sequence[MarkedNotebook], lang: str, name_first: bool) -> list[Row]:
    """1 or 0, to be added up. The exercises of another lesson than the pupil's are left empty.

    A teacher wants the name first. Programs that read the CSV count its columns from the file's.
    """
    asked = [one for lesson in _lessons_of(marked) for one in lesson.exercises]
    heads = [say(lang, f"marking.head.{head}") for head in ("file", "passed")]
    heads += [f"{one.label} {one.title_in(lang)}" for one in asked]
    rows: list[Row] = [[*heads, *(say(lang, f"marking.head.{h}") for h in ("reasons", "name"))]]
    for one in marked:
        points: dict[str, str | int] = {m.exercise.reported_as: int(m.passed) for m in one.marks}
        cells = (points.get(exercise.reported_as, "") for exercise in asked)
        passed = sum(mark.passed for mark in one.marks)
        rows.append([one.file, passed, *cells, " | ".join(reasons_of(one)), one.name])
    return [[row[-1], *row[:-1]] for row in rows] if name_first else rows


def lesson_tables(marked: Sequence[MarkedNotebook], lang: str) -> list[list[list[str]]]:
    return [_table(lesson, marked, lang) for lesson in _lessons_of(marked)]


def _lessons_of(marked: Sequence[MarkedNotebook]) -> list[Lesson]:
    found = {lesson.file: lesson for one in marked for lesson in one.lessons}
    return sorted(found.values(), key=lambda lesson: (lesson.number, lesson.part))


def _table(lesson: Lesson, marked: Sequence[MarkedNotebook], lang: str) -> list[list[str]]:
    labels = (one.label for one in lesson.exercises)
    rows = [[lesson.heading(lang), *labels, say(lang, "marking.head.passed")]]
    names = Counter(one.name for one in marked if lesson in one.lessons)
    for one in marked:
        if marks := [mark for mark in one.marks if mark.exercise in lesson.exercises]:
            passed = f"{sum(mark.passed for mark in marks)}/{len(marks)}"
            name = one.name if names[one.name] == 1 else one.file
            rows.append([name, *(SIGNS[mark.outcome] for mark in marks), passed])
    return rows


def reasons_of(one: MarkedNotebook) -> Iterator[str]:
    """What is untouched needs none."""
    told = (mark for mark in one.marks if mark.reason and mark.outcome != "untouched")
    for reason in (*one.remarks, *(f"{mark.exercise.label}: {mark.reason}" for mark in told)):
        # A pupil's code may have worded it, and a terminal obeys control characters.
        plain = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in reason)
        yield plain if len(plain) <= _LONGEST_REASON else plain[:_LONGEST_REASON] + "…"
