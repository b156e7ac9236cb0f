"""A log as one JSON array with an object for each row, as Matomo's API and BigQuery's console write it."""

import json
import re
from dataclasses import replace

import orjson

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.logs.analytics import export_with
from honestone.readers.report import ReadAs
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.json_lines import read_json_lines
from honestone.readers.tables.table import Table


def begins_with_an_event(file: InputFile) -> bool:
    """Any other array of objects lists edges."""
    opening = re.match(r"\s*\[\s*(?=\{)", file.start)
    if opening is None or file.options.is_log:
        return opening is not None
    try:
        first, _ = json.JSONDecoder().raw_decode(file.start, opening.end())
    except (ValueError, RecursionError):
        return False
    return export_with(list(first)) is not None


def read_json_array(file: InputFile, expected: ExpectedColumns) -> Table:
    file.source.check_whole_size(JSON_ARRAY.name)
    try:
        records = orjson.loads(file.text.path.read_bytes())
        lines = [orjson.dumps(record) for record in records] if isinstance(records, list) else []
    except (ValueError, TypeError) as error:
        raise InputError(f"The file is not whole JSON ({error}). It may be cut off.") from None
    if not lines or not all(line.startswith(b"{") for line in lines):
        raise InputError("A log in JSON is a list with an object for each row, and this file is not.")
    file.text.path.write_bytes(b"\n".join(lines))
    table = read_json_lines(file, expected)
    return replace(table, read_as=table.read_as | ReadAs(format=JSON_ARRAY.name))


JSON_ARRAY = FileFormat("json-array", read_table=read_json_array, has_signature=begins_with_an_event, is_log=True)
