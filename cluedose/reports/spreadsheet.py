"""Tables for a spreadsheet: words and whole numbers, which no locale reads amiss."""

import csv
import io
import re
from collections.abc import Iterable

from cluedose.words import say

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# What else a spreadsheet would take for a number, a date, an error or a truth value.
_NOT_TEXT = re.compile(r"^[#']|\d|^(true|false|sant|falskt)$", re.IGNORECASE)


def csv_bytes(rows: Iterable[Iterable[object]], lang: str) -> bytes:
    """A Swedish spreadsheet wants semicolons. Excel reads UTF-8 only after a byte order mark.

    No cell becomes a formula. Pass a name through `as_text`, so that "1-2" becomes no date either.
    """
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=say(lang, "common.csv_between"), quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerows(map(_without_formula, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")  # a file's name may hold any bytes


def as_text(name: str) -> str:
    return "'" * bool(_NOT_TEXT.search(name)) + name


def _without_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
