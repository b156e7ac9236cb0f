"""What the writers share. Each yields its file in small pieces, which Arrow makes without holding the GIL."""

import io

import pyarrow as pa
import pyarrow.compute as pc

from honestone.numerics.arrays import Array

TEXT_VALUES = 1 << 17  # in one piece of a text format, which comes to a few megabytes
XML_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;"}


def joined(*parts: str | pa.Array | Array) -> pa.Array:
    """For each row, the parts as one string. It is null wherever one of them is."""
    texts = [part if isinstance(part, str) else pa.array(part).cast(pa.string()) for part in parts]
    return pc.binary_join_element_wise(*texts, "")


def lines(*parts: str | pa.Array | Array) -> bytes:
    rows = joined(*parts, "\n")
    whole: bytes = pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "")[0].as_buffer().to_pybytes()
    return whole


def xml_escaped(texts: pa.Array) -> pa.Array:
    for character, escape in XML_ESCAPES.items():
        texts = pc.replace_substring(texts, character, escape)
    return texts


def drain(sink: io.BytesIO) -> bytes:
    """Empty the buffer, and return what it held."""
    written = sink.getvalue()
    sink.seek(0)
    sink.truncate()
    return written
