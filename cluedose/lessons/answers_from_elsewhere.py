"""Answers that a notebook holds and this computer does not. Running its cells must not wipe them.

Our JupyterLab asks whose they are. Any other Jupyter cannot ask, so there they stay the notebook's.
"""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.lessons.answers_file import ANSWERS, bring
from cluedose.lessons.saved_answers import by_exercise, latest_try, saved_in
from cluedose.store.files import Store
from cluedose.store.formats import DAMAGE
from cluedose.widgets.surroundings import current_surroundings

# Our JupyterLab calls these two with a list of the data in a notebook that it has opened, as JSON.


def are_from_elsewhere(found: str) -> bool:
    """Return whether running the notebook here would wipe answers from it."""
    return not _are_known(by_exercise(json.loads(found)), current_surroundings().store)


def bring_here(found: str) -> None:
    """Add the answers to this computer's."""
    _bring_all(by_exercise(json.loads(found)), current_surroundings().store)


def store_of_this_notebook(own: Store) -> Store:
    """Return where the running notebook's answers are kept.

    Answers from elsewhere get a store to themselves. In the user's own, a teacher who runs two
    pupils' notebooks would give the second pupil the answers of the first.
    """
    path = None if os.environ.get("CLUEDOSE_ASKS_WHOSE_ANSWERS") else _path_of_this_notebook()
    folder = _folder_for(path, own.folder) if path else own.folder
    return own if folder == own.folder else Store(folder)


def _path_of_this_notebook() -> str | None:
    """VS Code leaves the path in a variable, and Jupyter's server in the environment."""
    from IPython.core.getipython import get_ipython

    variables = getattr(get_ipython(), "user_ns", {})
    return variables.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")


@cache  # The file is read before the first exercise, since running the others empties it.
def _folder_for(path: str, own_folder: Path) -> Path:
    try:
        found = saved_in(json.loads(Path(path).read_bytes())["cells"])
    except (OSError, *DAMAGE):
        return own_folder
    if _are_known(found, Store(own_folder)):
        return own_folder
    # The first answer tells this work from other work that is later saved under the same name.
    name = sha256(json.dumps([path, _first_try(found)]).encode()).hexdigest()[:20]
    folder = own_folder / "notebooks" / name
    with suppress(CluedoseError):  # The exercises will tell of a disk that refuses.
        _bring_all(found, Store(folder))
    return folder


def _first_try(found: dict[str, Any]) -> float:
    times = []
    for saved in found.values():
        with suppress(*DAMAGE):
            times.append(float(saved["tries"][0][3]))
    return min(times, default=0)


def _are_known(found: dict[str, Any], store: Store) -> bool:
    """A try is known by its time, whichever version has saved it."""
    times = {0.0}  # Version 1 kept none.
    for file in store.files("answers") if found else ():
        with suppress(CluedoseError, *DAMAGE):
            times.update(tried[3] for tried in ANSWERS.parse(file.read() or b"")["tries"])
    return all(latest_try(saved) in times for saved in found.values())


def _bring_all(found: dict[str, Any], store: Store) -> None:
    for name, saved in found.items():
        bring(store, name, saved)
