"""What runs beside a pupil's cells, in the confined process. Nothing here judges."""

import base64
import sys
from typing import Any, NamedTuple

import cluedose.lessons
from cluedose.lessons.questions.bot_tasks import is_borrowed
from cluedose.matches import seats
from cluedose.matches.entrants import enter
from cluedose.pupil_code.calls import Kept
from cluedose.pupil_code.program import Program, open_program

_ONLY_SHOW = ["bars", "exercise", "explore", "knobs", "picture", "practice", "suppose"]
_ONLY_SHOW += ["engine_code", "grid", "my_code", "propagation", "race", "search_tree"]


class _Version(NamedTuple):
    """A pupil's function or bot as it was handed to `check`."""

    work: object
    names: dict[str, Any]  # as they were then
    described: list[object]  # the task, the notes, the cell, and whether the work is borrowed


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
    kept["checked"] = []

    def check(name: str, work: object, notes: str = "", lang: str = "") -> _Nothing:
        cell = sys._getframe(1).f_code.co_filename
        described: list[object] = [str(name), str(notes), cell, is_borrowed(work, name, cell)]
        kept["checked"].append(_Version(work, dict(kept["names"]), described))
        return _Nothing()

    # Screens, charts and the pupil's own matches would take most of the time.
    vars(cluedose.lessons).update(dict.fromkeys(_ONLY_SHOW, _Nothing()), check=check)
    vars(cluedose).update(arena=_Nothing())
    cluedose.Knowledge.plot = _Nothing()  # type: ignore[method-assign,assignment]


def checks_made(kept: Kept) -> list[list[object]]:
    """Called when all cells have run."""
    kept["at_the_end"] = dict(kept["names"])
    return [version.described for version in kept["checked"]]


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
