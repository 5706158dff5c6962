"""How a class did in the check-up, before and after: for each pupil, and for each skill."""

from typing import NamedTuple

from cluedose.reports.spreadsheet import Row
from cluedose.school.classroom.session import ClassSession
from cluedose.training.check_up import CHECKED_SKILLS, OUTSIDE, first_finished, scores
from cluedose.training.rounds import CHECK_UPS, TrainingRound
from cluedose.training.skills import skill_name
from cluedose.words import Phrase, say

PARTS = (*CHECKED_SKILLS, OUTSIDE)


class CheckUpRow(NamedTuple):
    name: str
    check_ups: list[TrainingRound | None]  # before, and after
    mastered: list[str]  # in the training and the lessons


def part_name(part: str) -> Phrase:
    return Phrase("check_up.outside") if part == OUTSIDE else skill_name(part)


def check_up_rows(session: ClassSession) -> list[CheckUpRow]:
    rows, exercises = [], session.columns()
    for pupil, name in session.pupils().items():
        rounds, skills = pupil.progress.rounds(), pupil.progress.mastery(exercises).skills
        mastered = [skill for skill, record in skills.items() if record.is_mastered]
        rows.append(
            CheckUpRow(name, [first_finished(rounds, when) for when in CHECK_UPS], mastered)
        )
    return rows


def compared(rows: list[CheckUpRow]) -> list[CheckUpRow]:
    """Return those who did both, if any did. Otherwise an absent pupil could pass for a change."""
    return [row for row in rows if all(row.check_ups)] or [r for r in rows if any(r.check_ups)]


def class_share(rows: list[CheckUpRow], when: int, part: str) -> float | None:
    """Return the share of right answers before (0) or after (1), or None if nobody has answered."""
    done = [scores(one)[part] for row in rows if (one := row.check_ups[when])]
    asked = sum(count for _, count in done)
    return sum(right for right, _ in done) / asked if asked else None


def check_up_table(rows: list[CheckUpRow], lang: str) -> list[Row]:
    """Return the headings, and a row for each pupil. A check-up that is not done stays empty."""
    heads = [say(lang, "teacher.csv.name")]
    for when in CHECK_UPS:
        heads.append(say(lang, f"check_up.column.{when}", part=Phrase("check_up.which_form")))
        heads += [say(lang, f"check_up.column.{when}", part=part_name(part)) for part in PARTS]
    table: list[Row] = [[*heads, say(lang, "check_up.mastered")]]
    for name, check_ups, mastered in rows:
        cells: list[str | int] = [name]
        for one in check_ups:
            cells += (
                [one.form, *(scores(one)[p][0] for p in PARTS)] if one else [""] * (1 + len(PARTS))
            )
        table.append([*cells, ", ".join(skill_name(skill).say(lang) for skill in mastered)])
    return table
