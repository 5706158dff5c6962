"""Code to read in a lesson: a piece of the engine, or what the pupil wrote in an earlier lesson."""

import ast
import inspect
import re
import textwrap
from collections.abc import Sequence
from pkgutil import resolve_name

from cluedose.errors import CluedoseError
from cluedose.lessons.course import all_exercises
from cluedose.lessons.results import result_of
from cluedose.lessons.views import paragraphs
from cluedose.pictures.markup import Html, tag, text
from cluedose.pupil_code.program import NOT_PYTHON
from cluedose.store.files import Store
from cluedose.words import Listing, Phrase, say

# What each of them does is told under its name in `source.toml`.
ENGINE_PIECES = {
    "probability": "cluedose.engine.deduction.knowledge:Knowledge.probability",
    "entropy": "cluedose.engine.deduction.advice:entropy",
    "interval": "cluedose.matches.results:wilson",
    "clauses": "cluedose.engine.deduction.cnf:clauses",
    "propagation": "cluedose.engine.deduction.ladder:Ladder.spread",
    "search": "cluedose.engine.deduction.ladder.supposing:Planner.refute",
    "resolution": "cluedose.engine.deduction.ladder:Ladder._level_3",
    "counter": "cluedose.engine.deduction.cnf:_exactly",
}


def engine_markdown(name: str, lang: str) -> str:
    """Return the source of the function that is running now, folded up like a lesson's answers."""
    if name not in ENGINE_PIECES:
        raise CluedoseError("exercise.no_such", name=name, known=Listing(ENGINE_PIECES, "or"))
    function = resolve_name(ENGINE_PIECES[name])
    file = "cluedose/" + inspect.getfile(function).replace("\\", "/").rpartition("/cluedose/")[2]
    parts = [
        f'<details class="cd-why cd-source"><summary>{say(lang, "source.open")}</summary>',
        say(lang, f"source.about.{name}"),
        f"```python\n{textwrap.dedent(inspect.getsource(function))}```",
        say(lang, "source.file", file=file),
        "</details>",
    ]
    return "\n\n".join(parts)


def own_code_html(store: Store, tasks: Sequence[str], lang: str) -> Html:
    """Return the latest right code for each task. It is only shown: saved code is never run."""
    exercises = {one.task: one for one in all_exercises() if one.task}
    found, missing, wanted = [], [], list(tasks)
    for name in wanted:  # It grows, since one exercise's function may call another's.
        if name not in exercises:
            raise CluedoseError("exercise.no_such", name=name, known=Listing(exercises, "or"))
        tries = result_of(store, exercises[name]).tries
        right = [tried.answer[0] for tried in tries if tried.answer and tried.verdict == "right"]
        if right and (code := _without_checks(right[-1])):
            found.append(code)
            called = set(re.findall(r"(\w+)\(", code))
            earlier = (one for one in exercises.values() if one.lesson == exercises[name].lesson)
            wanted += [one.task for one in earlier if one.work in called and one.task not in wanted]
        else:
            missing.append(exercises[name].work)
    html = Html()
    if found:
        code = "\n\n\n".join(dict.fromkeys(found))
        html = paragraphs([Phrase("source.own")], lang) + tag("pre", text(code), "cd-own-code")
    if missing:
        html += paragraphs([Phrase("source.not_here", names=Listing(missing))], lang)
    return html


def _without_checks(code: str) -> str:
    try:
        statements = ast.parse(code).body
    except NOT_PYTHON:
        return code
    lines = code.split("\n")
    for statement in reversed(statements):
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"))):
                del lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join(lines).strip()
