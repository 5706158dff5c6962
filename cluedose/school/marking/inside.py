"""The process that runs one pupil's cells, and then tries their code on the packaged tasks.

It tells of each step before it takes it, so that `running.py` knows which one to leave out if
the process has to be ended.
"""

import ast
import json
import linecache
import os
import sys
from collections.abc import Callable, Iterator
from threading import Thread
from types import ModuleType
from typing import Any, NamedTuple

import cluedose.lessons
from cluedose.lessons.questions.base import Reply
from cluedose.lessons.questions.bot_tasks import Final
from cluedose.lessons.questions.script import notes_in
from cluedose.lessons.questions.task_list import task
from cluedose.matches.child_process import Pipes, end_own_group
from cluedose.pupil_code.handed_in import python_in
from cluedose.words import Phrase

Statement = tuple[int, ast.stmt]  # with its cell, counted from 1

_ONLY_SHOW = ["bars", "exercise", "explore", "knobs", "picture", "practice", "suppose"]
_ONLY_SHOW += ["propagation", "search_tree"]


class _Version(NamedTuple):
    """A pupil's function or bot at some point in the notebook."""

    work: object
    names: dict[str, Any]  # as they were then


class _Nothing:
    """Stands for what only shows something. Whatever is asked of it does nothing."""

    def __call__(self, *_: object, **__: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class PupilsNotebook:
    def __init__(self, lang: str, tell: Callable[..., None]) -> None:
        self._lang, self._tell = lang, tell
        self._checked: dict[tuple[str, str], _Version] = {}
        main = sys.modules["__main__"] = ModuleType("__main__")  # where a notebook's cells run
        self._names = vars(main)
        self._names.update(display=_Nothing(), get_ipython=_Nothing())
        # Screens, charts and the pupil's own matches would take most of the time.
        vars(cluedose.lessons).update(dict.fromkeys(_ONLY_SHOW, _Nothing()), check=self._check)
        vars(cluedose).update(arena=_Nothing())
        cluedose.Knowledge.plot = _Nothing()  # type: ignore[method-assign,assignment]

    def _check(self, name: str, work: object, notes: str = "", lang: str = "") -> _Nothing:
        """Stands for the notebook's own calls of `check`. It judges nothing."""
        self._checked[name, notes.strip()] = _Version(work, dict(self._names))
        return _Nothing()

    def run(self, cells: list[str], left_out: list[list[int]]) -> None:
        """Statement by statement, so that one that fails costs no more than itself."""
        waiting = [(n, tree) for n, tree in self._parsed(cells) if [n, tree.lineno] not in left_out]
        errors: dict[Statement, BaseException | None] = {}
        while waiting:
            errors |= {statement: self._error_in(*statement) for statement in waiting}
            # A cell may have been moved above one that it needs.
            again = [statement for statement in waiting if isinstance(errors[statement], NameError)]
            waiting = again if len(again) < len(waiting) else []
        for (cell, tree), error in errors.items():
            if error is not None:
                self._tell(error=_cause(error), cell=cell, line=tree.lineno)

    def _parsed(self, cells: list[str]) -> Iterator[Statement]:
        for number, source in enumerate(cells, 1):
            linecache.cache[_file(number)] = len(source), None, source.splitlines(True), ""
            try:
                yield from ((number, tree) for tree in python_in(source).body)
            except Exception as error:
                self._tell(error=_cause(error), cell=number, line=getattr(error, "lineno", 0) or 1)

    def _error_in(self, cell: int, tree: ast.stmt) -> BaseException | None:
        self._tell(step=[cell, tree.lineno])
        try:
            exec(compile(ast.Module([tree], []), _file(cell), "exec"), self._names)
        except BaseException as error:
            return error
        return None

    def judge(self, name: str, task_name: str, work_name: str, notes: list[str]) -> None:
        """`notes` are the lesson's own, in each language."""
        self._tell(step=name)
        keys = ((task_name, text.strip()) for text in notes)
        checked = next((self._checked[key] for key in keys if key in self._checked), None)
        at_the_end = dict(self._names)
        reply = Reply(False, [Phrase("marking.not_defined", name=work_name)])
        for number, (work, names) in enumerate(self._versions(work_name, checked)):
            # Later cells may have used a name that it rests on, such as `worlds`, for other ends.
            self._names.update(names)
            asked = task(task_name, work, notes_in(notes[0]) if notes[0] else None, self._lang)
            self._tell(step=name, match=isinstance(asked, Final))
            if (verdict := asked.judge(())).right or number == 0 or reply.right is None:
                reply = verdict
            self._names.update(at_the_end)
            if reply.right:
                break
        words = (said if isinstance(said, str) else said.say(self._lang) for said in reply.words)
        self._tell(judged=name, right=reply.right, words=" ".join(words))

    def _versions(self, name: str, checked: _Version | None) -> list[_Version]:
        """What the pupil saw judged, by any name, and then what has the lesson's name for it."""
        versions = [checked] if checked else []
        then = checked.names | {name: checked.work} if checked else {name: object()}
        if name in self._names and any(self._names.get(key) is not then[key] for key in then):
            versions.append(_Version(self._names[name], dict(self._names)))
        return versions


def _file(cell: int) -> str:
    return f"<cell {cell}>"


def _cause(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else error
    return f"{type(error).__name__}: {words}"[:200]


def serve() -> None:
    """The orders come as a line of JSON, and the news goes out as such lines."""
    pipes = Pipes()
    orders: dict[str, Any] = json.loads(pipes.orders.readline())

    def end_with_the_command() -> None:
        os.read(pipes.orders.fileno(), 1)
        end_own_group()

    Thread(target=end_with_the_command, daemon=True).start()
    notebook = PupilsNotebook(orders["lang"], pipes.tell)
    notebook.run(orders["cells"], orders["left_out"])
    for check in orders["checks"]:
        notebook.judge(*check)
