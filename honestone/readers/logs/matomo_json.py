"""Matomo's visits log as JSON: one array, with an object for each visit and a list of its actions."""

from dataclasses import replace

import orjson

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile, starts_with
from honestone.readers.tables.columnar import from_arrow
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.records import table_of_records
from honestone.readers.tables.table import Table


def read_matomo_json(file: InputFile, expected: ExpectedColumns) -> Table:
    file.source.check_whole_size(MATOMO_JSON.name)
    try:
        visits = orjson.loads(file.text.path.read_bytes())
    except ValueError as error:
        raise InputError(f"The file is not whole JSON ({error}). It may be cut off.") from None
    if not isinstance(visits, list) or not all(isinstance(visit, dict) for visit in visits):
        raise InputError("Matomo's JSON is a list with an object for each visit, and this file is not.")
    table = from_arrow(table_of_records(visits), MATOMO_JSON.name, spread_lists=False)
    return replace(table, read_as=file.text.read_as | table.read_as)


MATOMO_JSON = FileFormat(
    "matomo-json",
    read_table=read_matomo_json,
    has_signature=starts_with(r'\s*\[\s*\{[^{\[]*"idVisit"\s*:'),
    is_log=True,
)
