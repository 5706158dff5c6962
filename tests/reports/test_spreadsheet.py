"""Users' text stays text in a table, and numbers stay numbers."""

import csv
import io
from zipfile import ZipFile

from openpyxl import load_workbook

from cluedose.reports.spreadsheet import csv_bytes, xlsx_bytes

NAMES = ["Åsa 2", "1-2", "007", "SANT", "#N/A", "'Bo", "<r>x</r>", "=1+1", "+46", "@Cy", " -2"]


def test_a_workbook_has_each_name_as_it_was_typed_and_no_formula():
    data = xlsx_bytes([[name, 3, ""] for name in [*NAMES, "a\0\udc80"]])
    rows = list(load_workbook(io.BytesIO(data)).active.iter_rows())
    assert [name.value for name, _ in rows] == [*NAMES, "a\ufffd\ufffd"]
    assert {(name.data_type, count.data_type, count.value) for name, count in rows} == {
        ("s", "n", 3)
    }
    assert b"<f>" not in ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_csv_changes_only_what_would_be_a_formula():
    (row,) = csv.reader(io.StringIO(csv_bytes([NAMES], "en").decode("utf-8-sig")))
    assert row == [*NAMES[:-4], "'=1+1", "'+46", "'@Cy", "' -2"]
