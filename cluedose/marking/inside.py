"""The process that runs one pupil's cells, and then tries their code on the packaged tasks.

It tells of each step before it takes it, so that `running.py` knows which one to leave out if
the process has to be ended.
"""

import ast
import json
import linecache
import os
import re
import sys
from collections.abc import Callable, Iterator
from threading import Thread
from types import ModuleType
from typing import Any, NamedTuple

import cluedose.lessons
from cluedose.handed_in import end_own_group
from cluedose.lessons.questions.base import Reply
from cluedose.lessons.questions.bot_tasks import Final
from cluedose.lessons.questions.script import notes_in
from cluedose.lessons.questions.task_list import task
from cluedose.words import Phrase

Statement = tuple[int, ast.stmt]  # with its cell, counted from 1

_ONLY_SHOW = ["bars", "exercise", "explore", "knobs", "picture", "practice", "suppose"]
_ONLY_SHOW += ["propagation", "search_tree"]
_MAGIC_AROUND_PYTHON = re.compile(r"\A\s*%%(time|capture|prun)\b.*")


class _OwnCheck(NamedTuple):
    """One of the notebook's own calls of `check`. It judges nothing."""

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
        self._checked: dict[tuple[str, str], _OwnCheck] = {}
        main = sys.modules["__main__"] = ModuleType("__main__")  # where a notebook's cells run
        self._names = vars(main)
        self._names.update(display=_Nothing(), get_ipython=_Nothing())
        # Screens, charts and the pupil's own matches would take most of the time.
        vars(cluedose.lessons).update(dict.fromkeys(_ONLY_SHOW, _Nothing()), check=self._check)
        vars(cluedose).update(arena=_Nothing())
        cluedose.Knowledge.plot = _Nothing()  # type: ignore[method-assign,assignment]

    def _check(self, name: str, work: object, notes: str = "", lang: str = "") -> _Nothing:
        self._checked[name, notes.strip()] = _OwnCheck(work, dict(self._names))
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
        from IPython.core.inputtransformer2 import TransformerManager

        for number, source in enumerate(cells, 1):
            try:
                # IPython drops leading blank lines, and the lines must keep their numbers.
                source = _MAGIC_AROUND_PYTHON.sub("", source)
                blank = source[: len(source) - len(source.lstrip())].count("\n")
                code = "\n" * blank + TransformerManager().transform_cell(source)
                linecache.cache[_file(number)] = len(code), None, code.splitlines(True), ""
                yield from ((number, tree) for tree in ast.parse(code).body)
            except Exception as error:
                self._tell(error=_cause(error), cell=number, line=getattr(error, "lineno", 0) or 1)

    def _error_in(self, cell: int, tree: ast.stmt) -> BaseException | None:
        self._tell(step=[cell, tree.lineno])
        try:
            exec(compile(ast.Module([tree], []), _file(cell), "exec"), self._names)
        except BaseException as error:
            return error
        return None

    def judge(self, name: str, task_name: str, expression: str, notes: list[str]) -> None:
        """`notes` are the lesson's own, in each language."""
        self._tell(step=name)
        keys = ((task_name, text.strip()) for text in notes)
        own_check = next((self._checked[key] for key in keys if key in self._checked), None)
        at_the_end = dict(self._names)

        def verdict() -> Reply:
            try:
                work = eval(expression, self._names)
            except Exception:
                if own_check is None:
                    return Reply(False, [Phrase("marking.not_defined", name=expression)])
                work = own_check.work  # the pupil has given it another name
            asked = task(task_name, work, notes_in(notes[0]) if notes[0] else None, self._lang)
            self._tell(step=name, match=isinstance(asked, Final))
            return asked.judge(())

        reply = verdict()
        # Later cells may have used a name that the work rests on, such as `worlds`, for other ends.
        then = own_check.names if own_check else {}
        if not reply.right and any(at_the_end.get(key) is not then[key] for key in then):
            self._names.update(then)
            reply = earlier if (earlier := verdict()).right else reply
            self._names.update(at_the_end)
        words = (said if isinstance(said, str) else said.say(self._lang) for said in reply.words)
        self._tell(judged=name, right=reply.right, words=" ".join(words))


def _file(cell: int) -> str:
    return f"<cell {cell}>"


def _cause(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else error
    return f"{type(error).__name__}: {words}"[:200]


def serve() -> None:
    """The orders come as a line of JSON, and the news goes out as such lines."""
    given, told = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    for stream in (0, 1):  # what the pupil's code reads and prints
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    orders: dict[str, Any] = json.loads(given.readline())

    def end_with_the_command() -> None:
        os.read(given.fileno(), 1)
        end_own_group()

    def tell(**news: object) -> None:
        told.write(json.dumps(news) + "\n")

    Thread(target=end_with_the_command, daemon=True).start()
    notebook = PupilsNotebook(orders["lang"], tell)
    notebook.run(orders["cells"], orders["left_out"])
    for check in orders["checks"]:
        notebook.judge(*check)
