"""Tables with a row for each node."""

from typing import IO

import pyarrow as pa

from honestone.readers.header import Purpose
from honestone.readers.options import TableOptions
from honestone.readers.table import Table, read_table
from honestone.readers.text import plain_text
from honestone.readers.vocabulary import find_id


def read_nodes(stream: IO[bytes], encoding: str | None) -> tuple[pa.ChunkedArray, list[str]]:
    """The ids in a `nodes` table, and warnings."""
    purpose = Purpose(lambda cells: find_id(cells) is not None, least_columns=1)
    with plain_text(stream, encoding) as text:
        table = read_table(text, TableOptions(), purpose)
    position = _id_column(table)
    warnings = [*table.warnings]
    if len(table.columns) > 1:
        warnings.append(f"Ids were read from column {table.label(position)!r}, and the other columns were ignored.")
    return table.ids(position), warnings


def _id_column(table: Table) -> int:
    if table.names is None:
        return 0
    named = find_id(table.names)
    return named if named is not None else int(len(table.names) > 1 and not table.names[0])
