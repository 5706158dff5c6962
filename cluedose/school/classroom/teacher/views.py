"""The grid, and what lies behind a box, as HTML."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import get_args

from cluedose.lessons.beliefs import diagnosis_words
from cluedose.lessons.course import Exercise
from cluedose.lessons.record import State, Tried
from cluedose.lessons.results import ExerciseResult, answer_words
from cluedose.lessons.views import clues_html, reasoning_html
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.puzzles.puzzle import LEVELS
from cluedose.school.classroom.progress import Progress, puzzle_words
from cluedose.words import Phrase, say

FLAGS = {"hand": "✋", "stuck": "?", "tapping": "!"}
_SIGNS = {"right": "★", "hinted": "☆", "missed": "✓", "working": "…", "untouched": ""}


def words(element: str, key: str, lang: str, css: str = "", **slots: object) -> Html:
    return tag(element, text(say(lang, f"teacher.{key}", **slots)), css)


def exercise_title(exercise: Exercise, lang: str) -> str:
    title = exercise.title_in(lang)
    return f"{exercise.label} {title}" if exercise.lesson else title


def state_sign(state: State, lang: str) -> Html:
    return tag("i", _sign(state, lang), f"cd-state cd-is-{state}", aria_hidden="true")


def flag_sign(flag: str, lang: str) -> Html:
    label = say(lang, f"teacher.flags.{flag}")
    return tag("i", FLAGS[flag], f"cd-flag cd-is-{flag}", role="img", aria_label=label, title=label)


def heads_html(exercises: Sequence[Exercise], corner: str, lang: str) -> Html:
    html = tag("b", text(corner), "cd-grid-name")
    for lesson, group in _by_lesson(exercises):
        heads = [
            tag("span", "+" if one.extra else str(n), title=exercise_title(one, lang))
            for n, one in enumerate(group, 1)
        ]
        title = words("b", "grid.lesson" if lesson else "grid.own", lang, lesson=lesson)
        html += _group(heads, title)
    return html + _group([tag("span", str(n)) for n in LEVELS], words("b", "grid.puzzles", lang))


def boxes_html(
    progress: Progress,
    exercises: Sequence[Exercise],
    chosen: object,
    on_pick: Callable[[object], object],
    lang: str,
) -> Html:
    """The keyboard reaches them through the pupil's name, not through 800 stops."""

    def one(pick: object, title: str, state: State, sign: str = "") -> Html:
        told = puzzle_words(state) if pick in LEVELS else Phrase(f"teacher.states.{state}")
        label = f"{title}: {told.say(lang)}"
        css = f"cd-state cd-repeat cd-is-{state}" + (" cd-chosen" if pick == chosen else "")
        return button(
            sign or _sign(state, lang), pick, partial(on_pick, pick), css, title=label, tabindex=-1
        )

    html = join(
        (
            _group([one(e.id, exercise_title(e, lang), progress.result(e).state) for e in group])
            for _, group in _by_lesson(exercises)
        )
    )
    levels = []
    for level in LEVELS:
        state, solved = progress.level_state(level), progress.solved(level)
        sign = f"{_sign(state, lang)}{solved}" if solved > 1 else ""
        levels.append(one(level, say(lang, "teacher.csv.level", level=level), state, sign))
    return html + _group(levels)


def legend_html(lang: str) -> Html:
    rows = [state_sign(s, lang) + words("span", f"states.{s}", lang) for s in get_args(State)]
    rows.insert(3, state_sign("missed", lang) + words("span", "solved_with_help", lang))
    rows += [flag_sign(flag, lang) + words("span", f"flags.{flag}", lang) for flag in FLAGS]
    return _list(rows, "cd-legend") + words("p", "grid.how", lang, "cd-small")


def overview_html(
    progress: Progress,
    exercises: Iterable[Exercise],
    on_pick: Callable[[object], object],
    lang: str,
) -> Html:
    """What the pupil has begun."""
    begun = [(e.id, exercise_title(e, lang), progress.result(e).state) for e in exercises]
    levels = [
        (level, say(lang, "teacher.csv.level", level=level), progress.level_state(level))
        for level in LEVELS
    ]
    rows = [
        button(
            state_sign(state, lang) + text(title),
            pick,
            partial(on_pick, pick),
            "jupyter-button cd-quiet",
        )
        for pick, title, state in (*begun, *levels)
        if state != "untouched"
    ]
    return _list(rows) or words("p", "pupil.nothing", lang)


def tries_html(result: ExerciseResult, lang: str) -> Html:
    """Each question with its tries. The one that was tried last is unfolded."""
    html = tag("h3", text(exercise_title(result.exercise, lang)))
    if result.exercise.task:
        return html + _code_html(result, lang)
    latest = result.tries[-1].question if result.tries else result.exercise.question_ids[0]
    for number, question in enumerate(result.exercise.questions(lang)):
        sign = state_sign(result.states[number], lang)
        html += tag("h4", sign + f"{number + 1}. " + text(question.prompt, lang))
        if question.notes:
            clues = clues_html(question.notes, lang) + reasoning_html(question.steps, lang)
            summary = words("summary", "tries.clues", lang)
            html += tag("details", summary + clues, open="" if question.id == latest else None)
        rows = []
        for tried in result.tries_at(question):
            rows.append(_try_html(tried, answer_words(question, tried.answer), lang))
            if question.notes and tried.answer and tried.verdict == "wrong":
                cause = diagnosis_words(question, tried.answer)
                rows[-1] += tag("small", text(cause, lang), "cd-cause")
        html += _list(rows, "cd-tries")
    return html


def _code_html(result: ExerciseResult, lang: str) -> Html:
    """Return a task's tries. Each has its code, and the latest code is unfolded."""
    prompt = result.exercise.questions(lang)[0].prompt
    latest = next((tried for tried in reversed(result.tries) if tried.answer), None)
    rows = []
    for tried in result.tries:
        rows.append(_try_html(tried, "", lang, "unchecked" if tried.verdict == "remark" else ""))
        if tried.answer:
            code = words("summary", "tries.code", lang) + tag("pre", tried.answer[0], tabindex=0)
            rows[-1] += tag("details", code, open="" if tried is latest else None)
    heading = tag("h4", state_sign(result.state, lang) + text(prompt, lang))
    return heading + _list(rows, "cd-tries cd-code-tries")


def puzzles_html(progress: Progress, level: int, lang: str) -> Html:
    rows = []
    for work in progress.puzzles(level):
        state = work.state
        slots = {"code": work.code, "cards": work.cards, "count": work.first_stars}
        about = words("span", "pupil.puzzle", lang, "", **slots)
        if hints := work.count("hint"):
            about += words("span", "pupil.hints", lang, count=hints)
        rows.append(state_sign(state, lang) + about + tag("small", text(puzzle_words(state), lang)))
    title = words("h3", "csv.level", lang, level=level)
    return title + (_list(rows, "cd-tries") or words("p", "pupil.nothing", lang))


def _try_html(tried: Tried, answer: Phrase | str, lang: str, label: str = "") -> Html:
    verdict = words("b", f"tries.{label or tried.verdict}", lang, f"cd-try-{tried.verdict}")
    when = f"{datetime.fromtimestamp(tried.time):%Y-%m-%d %H:%M:%S}" if tried.time else ""
    when = when.removeprefix(f"{datetime.now():%Y-%m-%d} ")
    return verdict + tag("span", text(answer, lang)) + tag("small", when)


def _sign(state: State, lang: str) -> str:
    return say(lang, "teacher.solution_sign") if state == "solution" else _SIGNS[state]


def _by_lesson(exercises: Iterable[Exercise]) -> Iterable[tuple[str, Iterable[Exercise]]]:
    return groupby(exercises, lambda exercise: exercise.lesson_name)


def _group(cells: Sequence[Html], title: Html | str = "") -> Html:
    return tag("div", title + join(cells), "cd-grid-group", style=f"--cd-boxes:{len(cells)}")


def _list(rows: Sequence[Html], css: str = "") -> Html:
    return tag("ul", join(tag("li", row) for row in rows), css) if rows else Html()
