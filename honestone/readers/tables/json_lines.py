"""JSON Lines as a table. A nested field becomes a column such as `context.ip`."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.files.text import MAX_LINE_BYTES, Text
from honestone.readers.tables.columnar import from_arrow
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.part_rows import with_partition_columns
from honestone.readers.tables.records import table_of_records
from honestone.readers.tables.table import Table

_STRING_OR_BARE_VALUE = re.compile(rb'"(?:[^"\\\n]|\\.)*"|(?P<bare>-?\d[\d.eE+-]*|true|false)')
_NODE_LINK_KEYS = {"nodes", "links", "edges", "elements"}


def begins_with_a_record(file: InputFile) -> bool:
    """Whether the first line is a whole JSON object, and not a node-link graph that is written on one line."""
    first_line = next((line for line in file.first_lines if line.strip()), "")
    try:
        record = json.loads(first_line)
    except (ValueError, RecursionError):
        return False
    if not isinstance(record, dict) or not _NODE_LINK_KEYS.isdisjoint(record):
        return False
    # One object of lists or objects is a whole document, such as a table by columns or each node's neighbours.
    is_document = len(file.first_rows) == 1 and all(isinstance(value, dict | list) for value in record.values())
    return not (is_document and file.may_have_any_layout)


def read_json_lines(file: InputFile, expected: ExpectedColumns) -> Table:
    text = file.text
    arrow_table = _try_arrow(text)
    if arrow_table is None or any(map(_holds_floats, arrow_table.schema.types)):
        # A field may be 7 on one line and "007" on the next, or have more digits than a float keeps.
        text.rewrite(_quote_bare_values)
        arrow_table = _try_arrow(text)
    if arrow_table is not None:
        table = from_arrow(arrow_table, JSON_LINES.name)
    else:
        has_known_fields = [expected.is_header(list(record)) for record in _records(text)]
        if has_known_fields and not any(has_known_fields):
            raise InputError(
                "A field holds an object or a list on some lines and a plain value on others. Give it one shape."
            )
        # The free-form properties of tracked events change their shape, and are no reason to refuse a log.
        table = from_arrow(table_of_records(_records(text)), JSON_LINES.name, spread_lists=False)
    if len(text.starts) > 1:  # a row's part is found by its line
        is_filled = pc.not_equal(pc.ascii_trim_whitespace(text.lines()), "")
        table = replace(table, lines=np.flatnonzero(is_filled) + 1, line_noun="Line")
        if len(table.lines) != len(table.columns[0]):
            raise InputError("JSON in several files must have one object on each line.")
    return with_partition_columns(replace(table, read_as=text.read_as | table.read_as), text)


def _try_arrow(text: Text) -> pa.Table | None:
    try:
        return pyarrow.json.read_json(text.path, pyarrow.json.ReadOptions(block_size=MAX_LINE_BYTES))
    except pa.ArrowException:
        return None


def _holds_floats(data_type: pa.DataType) -> bool:
    if pa.types.is_struct(data_type):
        return any(_holds_floats(field.type) for field in data_type)
    return bool(pa.types.is_floating(data_type))


def _quote_bare_values(block: bytes) -> bytes:
    """Make strings of the numbers and booleans. Strings are matched too, so that the digits in them are passed over."""
    return _STRING_OR_BARE_VALUE.sub(lambda match: b'"%s"' % match[0] if match["bare"] else match[0], block)


def _records(text: Text) -> Iterator[dict[str, Any]]:
    """The slow way, for a file that Arrow refused. Unlike Arrow's, its errors name a line."""
    with text.open() as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                record = orjson.loads(line)
            except ValueError:
                start = line[:60].decode(errors="ignore")
                raise InputError(f"Line {number} is not whole JSON: {start!r}. It may be cut off.") from None
            if not isinstance(record, dict):
                raise InputError(f"Line {number} is not a JSON object, as each line of JSON Lines must be.")
            yield record


JSON_LINES = FileFormat(
    "json-lines", read_table=read_json_lines, has_signature=begins_with_a_record, extensions=("jsonl",)
)
