"""Progress bars and tables as plain text, for a terminal or a notebook's printed output."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from cluedose.words import say

T = TypeVar("T")


def with_progress(steps: Iterable[T], total: int, key: str, lang: str) -> Iterator[T]:
    """The steps, counted in the words of `key`. A job that is soon done shows nothing."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # it would start a thread, and a browser has none
    notebook = type(sys.stdout).__module__.startswith(("ipykernel", "pyodide_kernel"))
    redraws = notebook or sys.stderr.isatty()
    yield from tqdm(
        steps,
        total=total,
        file=sys.stdout if notebook else sys.stderr,  # a notebook paints stderr red
        bar_format="[{bar:24}] " + say(lang, key, done="{n}", planned="{total}"),
        delay=0 if redraws else 5,
        mininterval=0.2 if redraws else 5,
        leave=False,
    )


def text_table(rows: Sequence[Sequence[str]], words: int = 1) -> str:
    """So many columns of `words` to the left, and figures to the right."""
    from tabulate import tabulate

    columns = ["left"] * words + ["right"] * (len(rows[0]) - words)
    return tabulate(
        rows, tablefmt="plain", colalign=columns, disable_numparse=True, preserve_whitespace=True
    )
