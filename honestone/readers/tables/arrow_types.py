"""Arrow's many types as the two that a table holds: numbers and text. Equal values get equal text in any type."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.tables.table import MAX_ID_BYTES

MAX_CHUNK_BYTES = 1 << 28  # a chunk of `string` holds under 2 GiB, and a type's prefix may yet be added to each cell
UUID_BYTES = 16

_PRINTABLE = r"^[\P{Cc}\t\r\n]*$"


def is_number_type(data_type: pa.DataType) -> bool:
    return bool(pa.types.is_integer(data_type) or pa.types.is_floating(data_type))


def plain_column(column: pa.ChunkedArray) -> pa.ChunkedArray | None:
    """Numbers, or else text with an empty cell for each gap. None for lists, records and blobs such as images."""
    column = _decoded(column)
    if pa.types.is_decimal(column.type):
        column = _from_decimals(column)
    if is_number_type(column.type):
        return column
    try:
        text = _from_bytes(column.cast(pa.large_binary())) if _holds_bytes(column.type) else column
        return None if text is None else _in_small_chunks(text).fill_null("")
    except pa.ArrowNotImplementedError:
        return None


def decimals_as_text(decimals: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Without the zeros that only the type's scale put there: `1.500` is `1.5`, and `0E-9` is `0`."""
    text = decimals.cast(pa.string())
    return pc.replace_substring_regex(text, r"^(-?\d+)\.0*$|^(-?\d+\.\d*[1-9])0*$|^(0)E-\d+$", r"\1\2\3")


def _decoded(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The values themselves, out of any dictionary, runs or extension type."""
    data_type = column.type
    if isinstance(data_type, pa.Bool8Type):
        return column.cast(pa.int8()).cast(pa.bool_())
    if isinstance(data_type, pa.BaseExtensionType):
        return _decoded(pa.chunked_array([chunk.storage for chunk in column.chunks], data_type.storage_type))
    if pa.types.is_run_end_encoded(data_type):
        return _decoded(pc.run_end_decode(column))
    if pa.types.is_dictionary(data_type) and column.num_chunks:
        return pa.chunked_array([_looked_up(chunk) for chunk in column.chunks])
    return column


def _looked_up(chunk: pa.DictionaryArray) -> pa.Array:
    values = _decoded(pa.chunked_array([chunk.dictionary])).combine_chunks()
    if pa.types.is_string(values.type) or pa.types.is_string_view(values.type):
        values = values.cast(pa.large_string())
    elif _holds_bytes(values.type):
        values = values.cast(pa.large_binary())
    return values.take(chunk.indices)


def _from_decimals(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Warehouses export every number as a decimal. Those that are not all integers become text, to keep each digit."""
    if column.type.scale < 0:
        column = column.cast(pa.decimal256(column.type.precision - column.type.scale, 0))
    text = decimals_as_text(column)
    with suppress(pa.ArrowInvalid):
        return text.cast(pa.int64())
    return text


def _holds_bytes(data_type: pa.DataType) -> bool:
    return data_type in (pa.binary(), pa.large_binary(), pa.binary_view()) or pa.types.is_fixed_size_binary(data_type)


def _from_bytes(column: pa.ChunkedArray) -> pa.ChunkedArray | None:
    """Hive and Impala store text as bytes. Other bytes are written in hexadecimal, and 16 of them as a UUID is."""
    lengths = pc.binary_length(column)
    filled = column.filter(pc.greater(lengths, 0))
    unchecked = pa.chunked_array([chunk.view(pa.large_string()) for chunk in filled.chunks], pa.large_string())
    if len(filled) == 0 or pc.mean(pc.match_substring_regex(unchecked, _PRINTABLE)).as_py() > 0.5:
        return pa.chunked_array(list(map(_as_utf8, column.chunks)), pa.large_string())
    if 2 * pc.max(lengths).as_py() > MAX_ID_BYTES:
        return None
    digits = pa.chunked_array(list(map(_hexadecimal, column.chunks)), pa.large_string())
    groups = [pc.utf8_slice_codeunits(digits, *span) for span in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32))]
    uuids = pc.binary_join_element_wise(*groups, pa.scalar("-", pa.large_string()))
    return pc.if_else(pc.equal(lengths, UUID_BYTES), uuids, digits)


def _as_utf8(chunk: pa.LargeBinaryArray) -> pa.Array:
    """A stray byte is written as `\\xe9`."""
    with suppress(pa.ArrowInvalid):
        return chunk.cast(pa.large_string())
    cells = chunk.fill_null(b"").to_pylist()
    return pa.array([cell.decode(errors="backslashreplace") for cell in cells], pa.large_string())


def _hexadecimal(chunk: pa.LargeBinaryArray) -> pa.Array:
    _validity, offset_buffer, data = _copy(chunk.fill_null(b"")).buffers()
    offsets = np.frombuffer(offset_buffer, np.int64, len(chunk) + 1)
    digits = memoryview(data or b"")[: offsets[-1]].hex().encode()
    return pa.LargeStringArray.from_buffers(len(chunk), pa.py_buffer(2 * offsets), pa.py_buffer(digits))


def _in_small_chunks(column: pa.ChunkedArray) -> pa.ChunkedArray:
    def pieces(chunk: pa.Array) -> Iterator[pa.Array]:
        if chunk.nbytes <= MAX_CHUNK_BYTES or len(chunk) < 2:
            yield (_copy(chunk) if chunk.offset else chunk).cast(pa.string())
        else:
            yield from pieces(chunk[: len(chunk) // 2])
            yield from pieces(chunk[len(chunk) // 2 :])

    if column.type == pa.string():
        return column
    chunks = column.cast(pa.large_string()).chunks
    return pa.chunked_array([piece for chunk in chunks for piece in pieces(chunk)], pa.string())


def _copy(chunk: pa.Array) -> pa.Array:
    """A slice keeps the offsets that it had in the whole, and a copy counts them from 0."""
    return pa.concat_arrays([chunk])
