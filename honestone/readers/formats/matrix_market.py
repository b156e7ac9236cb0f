"""Matrix Market's coordinate format, through SciPy. Nodes are named by their row numbers, from 1.

SciPy is handed a checked copy of the file, under a standard banner. Given the file itself, SciPy 1.17:
- refuses a file with no banner, or with a comment among its entries;
- allocates as many entries as the size line claims;
- ignores the rest of a line after a number, so that it reads the column `2.5` as 2 and the value `1,5` as 1;
- crashes the process if the last line ends with a space and no newline.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from honestone.errors import InputError
from honestone.lazy import sp
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.files.text import Text
from honestone.readers.formats.matrices import VALUES_IGNORED, check_shape, entry_edges
from honestone.readers.parsed import Parsed
from honestone.readers.tables.edge_times import refuse_times
from honestone.readers.tables.numbers import MAX_INTEGER_DIGITS, read_weights
from honestone.readers.tables.table import Table

_CELL_NAMES = ["row", "column", "weight", "imaginary"]
_FIELD_OF_WIDTH = {2: "pattern", 3: "real", 4: "complex"}  # what a banner calls entries with so many cells

_COMMENT = re.compile(rb"(?m)^[ \t]*[#%].*$")
_LEADING_PLUS = re.compile(rb"(?<=[ \t])\+")
_INDEX = rf"\d{{1,{MAX_INTEGER_DIGITS}}}"
_NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
_ENTRY_OF_ZERO = r"^\d+[ \t]+\d+([ \t]+-?(0+[.,]?0*|[.,]0+)([eEdD][-+]?\d+)?)+$"

# The kinds of matrix of which only half is stored, each with what an entry is multiplied by to give its mirror image.
_MIRROR_FACTORS = {"symmetric": 1, "hermitian": 1, "skew-symmetric": -1}


@dataclass(frozen=True)
class Header:
    is_general: bool  # the banner says that the matrix need not be symmetric
    mirror_factor: int | None  # None if the whole matrix is stored
    size_line: int
    shape: tuple[int, int]
    entries: int
    width: int  # the cells of an entry. The first entry says, since the banner may be missing or cut short


def has_banner(file: InputFile) -> bool:
    """The standard banner begins with `%%`, and NetworkRepository's with `%`."""
    return file.first_lines[0].lstrip("% ").lower().startswith("matrixmarket")


def read_matrix_market(file: InputFile) -> Parsed:
    refuse_times(file.options.time_column, "A Matrix Market file")
    options, weight_column = file.options, file.options.weight_column
    header = _read_header(file)
    field = _FIELD_OF_WIDTH[header.width] if weight_column else "pattern"
    copy, line_numbers, is_zero = _checked_copy(file.text, header, field)
    if len(line_numbers) != header.entries:
        raise InputError(
            f"Line {header.size_line} promises {header.entries} entries, and the file has {len(line_numbers)}. "
            "It may be cut off."
        )
    check_shape(header.shape, header.entries)
    matrix = _read_with_scipy(copy, header)

    values: Floats = np.ones(header.entries)
    if weight_column:
        cells = [matrix.row + 1, matrix.col + 1, matrix.data.real, matrix.data.imag][: header.width]
        table = Table(_CELL_NAMES[: header.width], [pa.chunked_array([column]) for column in cells], line_numbers)
        values = read_weights(table, table.find(weight_column), "point")
    entries = sp.coo_array((values[~is_zero], (matrix.row[~is_zero], matrix.col[~is_zero])), header.shape)
    if header.mirror_factor and (options.directed or options.sides):
        entries = _with_other_half(entries, header.mirror_factor)
    parsed = entry_edges(entries, options, file.text.read_as, first_id=1)

    warnings = [VALUES_IGNORED] if header.width > 2 and not weight_column else []
    if is_zero.any():
        warnings.append(
            f"{is_zero.sum()} entries are 0, and so no edges. The first is on line {line_numbers[is_zero][0]}."
        )
    return replace(parsed, warnings=warnings, marked_directed=header.is_general and parsed.marked_directed)


def _with_other_half(entries: sp.coo_array, factor: int) -> sp.coo_array:
    """Add each entry's mirror image, unless the file lists that too, as some do."""
    rows, columns, size = entries.row.astype(np.int64), entries.col.astype(np.int64), entries.shape[0]
    lacks_image = ~np.isin(columns * size + rows, rows * size + columns)
    values = np.append(entries.data, factor * entries.data[lacks_image])
    ends = np.append(rows, columns[lacks_image]), np.append(columns, rows[lacks_image])
    return sp.coo_array((values, ends), entries.shape)


def _read_header(file: InputFile) -> Header:
    sample = file.text.sample()
    banner = sample[0].lower().split() if has_banner(file) else []
    if "array" in banner:
        raise InputError(
            "The Matrix Market file is in array form, and only the coordinate form is read. "
            "Convert it with `scipy.io.mmwrite(new_path, scipy.sparse.coo_array(scipy.io.mmread(path)))`."
        )
    rows = [(number, line.split()) for number, line in enumerate(sample, 1) if line.strip()[:1] not in ("", "%")]
    size_line, sizes = rows[0] if rows else (len(sample) + 1, [])
    if len(sizes) != 3 or not all(size.isdecimal() and len(size) <= MAX_INTEGER_DIGITS for size in sizes):
        raise InputError(
            f"Line {size_line} should give the rows, columns and entries of a Matrix Market file in coordinate form. "
            "If this is a plain list of edges, set `format` to edge-list."
        )
    if len(rows) == 1:
        raise InputError(f"The file has no entries after line {size_line}.")
    row_count, column_count, entries = map(int, sizes)
    _, first_entry = rows[1]
    return Header(
        is_general="general" in banner,
        mirror_factor=next(filter(None, map(_MIRROR_FACTORS.get, banner)), None) if row_count == column_count else None,
        size_line=size_line,
        shape=(row_count, column_count),
        entries=entries,
        width=min(max(len(first_entry), 2), len(_CELL_NAMES)),
    )


def _checked_copy(text: Text, header: Header, field: str) -> tuple[Text, Ints, Flags]:
    """A copy that SciPy will read correctly, the line of each entry in the original, and whether the entry is 0."""
    value = r"\S+" if field == "pattern" else _NUMBER  # values that will be ignored may be anything
    entry = r"[ \t]+".join([_INDEX, _INDEX, *[value] * (header.width - 2)])
    copy = replace(text, path=text.path.with_suffix(".mtx"))
    line_numbers, is_zero, next_line = [], [], header.size_line + 1
    with copy.path.open("wb") as file:
        # `general`, since SciPy would mirror a symmetric matrix, and each edge would count as a duplicate.
        banner = f"%%MatrixMarket matrix coordinate {field} general"
        file.write(f"{banner}\n{header.shape[0]} {header.shape[1]} {header.entries}\n".encode())
        for raw_block in text.blocks(skip=header.size_line):
            block = _tidied(raw_block)
            lines = pc.ascii_trim(pc.split_pattern([block.decode()], "\n").flatten(), " \t")
            is_filled = np.asarray(pc.not_equal(lines, ""))
            is_faulty = is_filled & ~np.asarray(pc.match_substring_regex(lines, f"^{entry}$"))
            if is_faulty.any():
                position = int(is_faulty.argmax())
                raise InputError(
                    f"Line {next_line + position} ({lines[position].as_py()[:80]!r}) should be {header.width} "
                    "numbers, and begin with a row and a column that are whole numbers."
                )
            line_numbers.append((next_line + np.flatnonzero(is_filled)).astype(np.uint32))
            is_zero.append(np.asarray(pc.match_substring_regex(lines, _ENTRY_OF_ZERO))[is_filled])
            next_line += len(lines)
            file.write(block + b"\n")
    return copy, np.concatenate(line_numbers), np.concatenate(is_zero)


def _tidied(block: bytes) -> bytes:
    """Without the comments and plus signs that SciPy refuses, or the last newline. Lines keep their places."""
    if b"%" in block or b"#" in block:
        block = _COMMENT.sub(b"", block)
    if b" +" in block or b"\t+" in block:
        block = _LEADING_PLUS.sub(b"", block)
    return block.removesuffix(b"\n")


def _read_with_scipy(copy: Text, header: Header) -> sp.coo_array:
    try:
        return sp.coo_array(scipy.io.mmread(copy.path, spmatrix=False))
    except (ValueError, OverflowError) as error:
        # SciPy counts the lines of the copy, in which the size line is line 2.
        cause = re.sub(r"(?<=^Line )\d+", lambda line: str(int(line[0]) - 2 + header.size_line), str(error))
        rows, columns = header.shape
        raise InputError(f"{cause.rstrip('.')}. Rows run from 1 to {rows}, and columns from 1 to {columns}.") from None


MATRIX_MARKET = FileFormat(
    "matrix-market", read_edges=read_matrix_market, has_signature=has_banner, extensions=("mtx",)
)
