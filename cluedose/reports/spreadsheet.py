"""Tables as files: a workbook for a spreadsheet, and CSV for programs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from cluedose.errors import CluedoseError
from cluedose.words import say

Row = Sequence[str | int]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 40


def check_table_name(file: Path) -> None:
    """Refuse any other ending than a table's, so that no pupil's file is written over."""
    if file.suffix.lower() not in (".xlsx", ".csv") or file.is_dir():
        raise CluedoseError("marking.not_a_table", file=file)


def table_bytes(rows: Iterable[Row], file: Path, lang: str) -> bytes:
    """The table in the format that the file's ending asks for."""
    return xlsx_bytes(rows) if file.suffix.lower() == ".xlsx" else csv_bytes(rows, lang)


def xlsx_bytes(rows: Iterable[Row]) -> bytes:
    """Each cell is typed as text or as a number, so the computer's region changes nothing."""
    from openpyxl import Workbook  # slow to import, and a browser has none

    book = Workbook()
    sheet = book.worksheets[0]
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(row_number, column_number, value)
            elif value:
                cell = sheet.cell(row_number, column_number, _NOT_IN_XML.sub("\ufffd", value))
                cell.data_type = "s"  # or "=1+1" would be a formula, and "#N/A" an error
                cell.number_format = "@"  # it stays text when it is edited
                column = sheet.column_dimensions[cell.column_letter]
                column.width = max(column.width, min(len(value) + 2, _WIDEST_COLUMN))
    sheet.freeze_panes = "B2"
    book.save(data := io.BytesIO())
    return data.getvalue()


def csv_bytes(rows: Iterable[Row], lang: str) -> bytes:
    """Text that a spreadsheet would run as a formula gets a ' before it. The rest is unchanged."""
    out = io.StringIO()
    writer = csv.writer(
        out, delimiter=say(lang, "common.csv_between"), quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerows(map(_without_formula, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")  # a file's name may hold any bytes


def _without_formula(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
