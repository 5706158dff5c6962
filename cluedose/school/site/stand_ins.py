"""Stands in for IPython and psygnal on the pages without code, which would wait seconds for them.

ipywidgets and anywidget import both, but use them only in a kernel, or to watch a file. This leans
on those two packages' insides, and tests/school/site/test_light.py fails if they come to need more.
"""

import os
import sys
from types import ModuleType


class ShownHtml:
    """What `IPython.display.HTML` is to a lesson's picture."""

    def __init__(self, data: str) -> None:
        self.data = data

    def _repr_html_(self) -> str:
        return self.data


def _nothing(*_: object, **__: object) -> None:
    """There is no shell to return, and nothing to display in."""


_MODULES: dict[str, dict[str, object]] = {
    "IPython": {"get_ipython": _nothing, "version_info": (9, 0)},  # matplotlib asks its version.
    "IPython.core": {},
    "IPython.core.getipython": {"get_ipython": _nothing},
    "IPython.core.interactiveshell": {"InteractiveShell": object},
    "IPython.display": {"display": _nothing, "clear_output": _nothing, "HTML": ShownHtml},
    # It would read its own metadata, for a number that only Jupyter's front end looks at.
    "anywidget._version": {"__version__": "0", "_ANYWIDGET_SEMVER_VERSION": "0"},
    "psygnal": {"Signal": _nothing},
}


def install() -> None:
    """Call it before ipywidgets is imported."""
    os.environ["MPLBACKEND"] = "agg"  # Pyodide's own choice needs a page, which a worker lacks.
    for name, contents in _MODULES.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(contents)
