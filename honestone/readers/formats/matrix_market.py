"""Matrix Market's coordinate format. Nodes are named by their row numbers, from 1.

SciPy's reader refuses the single `%` of NetworkRepository's banners and allocates whatever a header claims, so
the entries go through the table reader.
"""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.readers.files.text import Text
from honestone.readers.formats.matrices import VALUES_IGNORED, numbered_matrix
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.delimited import read_rows
from honestone.readers.tables.numbers import read_weights
from honestone.readers.tables.table import Table


def is_matrix_market(first_line: str) -> bool:
    return first_line.lstrip("% ").lower().startswith("matrixmarket")


def read_matrix_market(text: Text, options: ReadOptions) -> Parsed:
    sample = text.sample()
    banner = sample[0].lower().split() if sample and is_matrix_market(sample[0]) else []
    content = [(number, line.split()) for number, line in enumerate(sample, 1) if line.strip()[:1] not in ("", "%")]
    size_line, sizes = content[0] if content else (len(sample) + 1, [])
    if len(sizes) != 3 or not all(size.isdecimal() and len(size) < 19 for size in sizes):
        raise InputError(
            f"Line {size_line} should give the rows, columns and entries of a Matrix Market file in coordinate form. "
            "If this is a plain list of edges, set `format` to edge-list."
        )
    rows, columns, entries = map(int, sizes)
    if len(content) == 1:
        raise InputError(f"The file has no entries after line {size_line}.")

    cells, lines = read_rows(text, " ", min(4, max(2, len(content[1][1]))), size_line)
    table = Table(
        ["row", "column", "weight", "imaginary"][: len(cells)],
        cells,
        lines,
        [],
        text.read_as,
        [],
    )
    if len(lines) != entries:
        raise InputError(
            f"Line {size_line} promises {entries} entries, and the file has {len(lines)}. It may be cut off."
        )
    ends = _indices(table, 0, rows), _indices(table, 1, columns)
    weights = read_weights(table, table.find(options.weight_column), "point") if options.weight_column else None
    parsed = numbered_matrix(*ends, (rows, columns), 1, table.read_as)
    return replace(
        parsed,
        weights=weights,
        warnings=[VALUES_IGNORED] if len(cells) > 2 and weights is None else [],
        marked_directed="general" in banner and rows == columns,
    )


def _indices(table: Table, position: int, size: int) -> Ints:
    column, fault = table.columns[position], f"is not a whole number from 1 to {size}"
    table.refuse(~pc.ascii_is_decimal(column).to_numpy() | (pc.binary_length(column).to_numpy() > 18), position, fault)
    numbers: Ints = column.cast(pa.int64()).to_numpy()
    table.refuse((numbers < 1) | (numbers > size), position, fault)
    return numbers
