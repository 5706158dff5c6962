"""What runs beside a pupil's cells, in the confined process. Nothing here judges."""

import base64
import sys
import traceback
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import cluedose.lessons
from cluedose.lessons.questions.bot_tasks import is_borrowed
from cluedose.lessons.questions.own_tasks import calls_for, hints_in, read_key
from cluedose.matches import seats
from cluedose.matches.entrants import enter
from cluedose.pupil_code.calls import Kept
from cluedose.pupil_code.program import Program, cell_file, open_program

_ONLY_SHOW = ["bars", "explore", "knobs", "picture", "suppose"]
_ONLY_SHOW += ["engine_code", "grid", "my_code", "propagation", "race", "search_tree"]


class _Version(NamedTuple):
    """A pupil's function or bot as it was handed to `check`."""

    work: object
    names: dict[str, Any]  # as they were then
    described: list[object]  # the task, the notes, the cell, and whether the work is borrowed


class AskingCall(NamedTuple):
    """A call of `exercise`, `practice`, `check` or `try_on`, as a teacher's copy has made it."""

    function: str
    cell: int
    line: int
    lang: str
    text: str = ""  # the notes, or the part of the practice game
    task: str = ""
    work: str = ""  # its name, if it has one
    check: int = 0  # its place among the checks
    inputs: Sequence[str] = ()
    hidden: Sequence[str] = ()
    hints: Sequence[str] = ()
    has_key: bool = False


class _Nothing:
    """Stands for what only shows something. Whatever is asked of it does nothing."""

    def __call__(self, *_: object, **__: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def prepare() -> None:
    """The fork server calls this, and so imports the lessons once for all."""
    seats.prepare()


def open_notebook(kept: Kept, program: Program) -> None:
    open_program(kept, program, "__main__")  # where a notebook's cells run
    kept["names"].update(display=_Nothing(), get_ipython=_Nothing())
    kept["checked"], kept["asked"] = [], []
    cells = {cell_file(cell): cell for cell in range(len(program.cells))}

    def note_call(function: str, lang: str, **fields: Any) -> _Nothing:
        """Its place is that of the cell's own statement, which may have called a helper."""
        places = [(f.f_code.co_filename, line) for f, line in traceback.walk_stack(sys._getframe())]
        for file, line in [place for place in places if place[0] in cells][-1:]:
            kept["asked"].append(AskingCall(function, cells[file], line, str(lang), **fields))
        return _Nothing()

    def note_work(task: str, work: object, notes: str) -> dict[str, Any]:
        cell, names = sys._getframe(2).f_code.co_filename, dict(kept["names"])
        described: list[object] = [task, notes, cell, is_borrowed(work, task, cell)]
        kept["checked"].append(_Version(work, names, described))
        own_name = getattr(work, "__name__", None)
        found = [name for name in names if names[name] is work]
        name = own_name if own_name in found else "".join(found[:1])
        return {"task": task, "text": notes, "work": name, "check": len(kept["checked"]) - 1}

    def exercise(notes: str, lang: str = "en") -> _Nothing:
        return note_call("exercise", lang, text=str(notes))

    def practice(part: str, lang: str = "en") -> _Nothing:
        return note_call("practice", lang, text=str(part))

    def check(name: str, work: object, notes: str = "", lang: str = "en") -> _Nothing:
        return note_call("check", lang, **note_work(str(name), work, str(notes)))

    def try_on(
        function: object,
        inputs: Iterable[Any] = (),
        hidden: Iterable[Any] = (),
        hints: Iterable[str] = (),
        lang: str = "en",
        key: str = "",
    ) -> _Nothing:
        fields = note_work(read_key(key).id if key else "", function, "")
        if not key:
            fields |= {"inputs": calls_for(function, inputs), "hidden": calls_for(function, hidden)}
        return note_call("try_on", lang, hints=hints_in(hints), has_key=bool(key), **fields)

    # Screens, charts and the pupil's own matches would take most of the time.
    vars(cluedose.lessons).update(dict.fromkeys(_ONLY_SHOW, _Nothing()))
    vars(cluedose.lessons).update(exercise=exercise, practice=practice, check=check, try_on=try_on)
    vars(cluedose).update(arena=_Nothing())
    cluedose.Knowledge.plot = _Nothing()  # type: ignore[method-assign,assignment]


def checks_made(kept: Kept) -> list[list[object]]:
    """Called when all cells have run."""
    kept["at_the_end"] = dict(kept["names"])
    return [version.described for version in kept["checked"]]


def calls_made(kept: Kept) -> list[AskingCall]:
    return sorted(kept["asked"], key=lambda call: (call.cell, call.line))


def pick_checked(kept: Kept, number: int) -> None:
    """Later cells may have used a name that the work rests on, such as `worlds`, for other ends."""
    version = kept["checked"][number]
    kept["names"].update(kept["at_the_end"] | version.names)
    kept["work"] = version.work


def pick_named(kept: Kept, name: str, task: str, tried: int | None) -> bool:
    """Pick what has this name at the end, if it is the task's own and differs from the `tried`."""
    names = kept["at_the_end"]
    if name not in names or is_borrowed(names[name], task, ""):
        return False
    if tried is not None:
        then = kept["checked"][tried].names | {name: kept["checked"][tried].work}
        if all(names.get(key) is value for key, value in then.items()):
            return False
    kept["names"].update(names)
    kept["work"] = names[name]
    return True


def packed_bot(kept: Kept) -> list[str]:
    """The bot's name, and a copy that only another confined process will ever unpack."""
    entrant = enter(kept["work"])
    return [entrant.name, base64.b64encode(entrant.packed).decode()]
