import io
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
import xlsxwriter

from honestone.data import int128
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.exports import spreadsheet

TEXTS = ["=1+1", " a & <b> ", "\x01\r\t\ufffe", "_x0041_", "x" * 40_000]


def coded(texts):
    names, (codes,) = Names.encode(pa.chunked_array([texts]))
    return Coded(codes, names)


def sheet_of(content):
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True).active


def test_each_type_of_column_reads_back_across_pieces(monkeypatch):
    monkeypatch.setattr(spreadsheet, "TEXT_VALUES", 1)
    table = {
        "=name": Coded(np.array([0, -1, 0]), coded(["007"]).names),
        "flag": np.array([True, False, True]),
        "count": int128.with_values(np.arange(3), np.array([2]), np.array([10**20])),
        "time": np.array(["2026-03-01T12:30:15", "NaT", "1970-01-01"], "datetime64[ms]"),
        "vector": np.array([[0.1, np.nan], [-1e-30, np.inf], [2, 3]], np.float32),
    }
    pieces = list(spreadsheet.xlsx(table))
    assert len(pieces) == 4
    assert list(sheet_of(b"".join(pieces)).values) == [
        ("=name", "flag", "count", "time", "vector_0", "vector_1"),
        ("007", True, 0, datetime(2026, 3, 1, 12, 30, 15), 0.1, None),
        (None, False, 1, None, -1e-30, None),
        ("007", True, 1e20, datetime(1970, 1, 1), 2, 3),
    ]


def test_text_is_written_as_xlsxwriter_writes_it():
    twin = io.BytesIO()
    with xlsxwriter.Workbook(twin, {"constant_memory": True}) as book:
        sheet, text_format = book.add_worksheet(), book.add_format({"num_format": "@"})
        for row, text in enumerate(["text", *TEXTS]):
            sheet.write_string(row, 0, text, text_format)
    written, expected = (
        [(cell.value, cell.data_type, cell.number_format) for (cell,) in sheet_of(content).rows]
        for content in (b"".join(spreadsheet.xlsx({"text": coded(TEXTS)})), twin.getvalue())
    )
    assert written == expected


@pytest.mark.parametrize("column", [np.empty(0), Coded(np.empty(0, int), Names.blank(0))])
def test_an_empty_table_is_a_header(column):
    content = b"".join(spreadsheet.xlsx({"score": column}))
    assert zipfile.ZipFile(io.BytesIO(content)).testzip() is None
    assert list(sheet_of(content).values) == [("score",)]
