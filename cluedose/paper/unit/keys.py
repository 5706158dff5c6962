"""The unit's keys. With reasons, they also cover lessons 1 to 4 on screen."""

from collections.abc import Iterator, Sequence

from cluedose.lessons.course import grid_exercises
from cluedose.paper import keys, parts
from cluedose.paper.cases import cases_of
from cluedose.paper.exercises import add_key
from cluedose.paper.flow import Flow, Part
from cluedose.paper.page import PaperPage, Printing
from cluedose.paper.unit.periods import Period
from cluedose.words import say


def unit_keys(course: Sequence[Period], printing: Printing) -> list[PaperPage]:
    lang, flow = printing.lang, Flow(printing)
    if not printing.reasons:
        flow.add(parts.heading(say(lang, "unit.key.short"), 16))
        flow.add(parts.paragraph(say(lang, "unit.key.about"), 9.5), parts.gap(6))
        for period in course:
            keys.add_section(flow, period.sheet.title, _short_rows(period, lang))
        return flow.pages
    for period in course:
        flow.add(parts.heading(say(lang, "paper.key.title", title=period.sheet.title), 16))
        add_key(flow, period.sheet)
        add_key(flow, period.ticket)
        for version, cases in period.cases.items():
            for case in cases:
                slots = {"number": period.number, "version": version, "level": case.level}
                keys.add_reasoned_puzzle(flow, case, say(lang, "unit.key.case", **slots))
        flow.turn()
    _add_lessons(flow)
    return flow.pages


def _short_rows(period: Period, lang: str) -> Iterator[Part]:
    for part, questions in period.parts.items():
        answers = (f"{at}\u00a0{keys.short_answer(one, lang)}" for at, one in questions.items())
        yield parts.table_row(say(lang, f"unit.plan.step.{part}"), "    ".join(answers))
    for version in period.cases:
        label = say(lang, "unit.plan.version", version=version)
        yield parts.table_row(label, period.solutions(version, lang))


def _add_lessons(flow: Flow) -> None:
    lang = flow.lang
    flow.add(parts.heading(say(lang, "unit.key.of_lessons"), 16))
    for exercise in grid_exercises():
        slots = {"lesson": exercise.lesson, "number": exercise.number, "title": exercise.title}
        title = say(lang, f"unit.key.{'extra' if exercise.extra else 'exercise'}", **slots)
        lines: list[Part] = []
        asked = 0
        for case in cases_of(exercise.questions(lang)):
            labels = [f"{asked + number})" for number in range(1, len(case.questions) + 1)]
            lines += keys.reasoned_case(case, labels, lang)
            asked += len(labels)
        keys.add_section(flow, title, lines)
