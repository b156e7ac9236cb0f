"""The kinds of compressed file, each known by how it begins."""

import bz2
import gzip
import io
import lzma
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

EXTENSIONS = ("gz", "gzip", "bz2", "xz", "zst", "zstd", "lz4", "deflate")


class Compression(NamedTuple):
    name: str
    magic: bytes | tuple[bytes, ...]
    open: Callable[[Path], io.BufferedIOBase]


COMPRESSIONS = (
    Compression("gzip", b"\x1f\x8b", gzip.GzipFile),
    Compression("bzip2", tuple(b"BZh%d1AY" % level for level in range(1, 10)), bz2.BZ2File),
    Compression("xz", b"\xfd7zXZ\0", lzma.LZMAFile),
    Compression("zstd", b"\x28\xb5\x2f\xfd", partial(pa.input_stream, compression="zstd")),
    Compression("lz4", b"\x04\x22\x4d\x18", partial(pa.input_stream, compression="lz4")),
    Compression("deflate", b"\x78\x9c", partial(pa.input_stream, compression="gzip")),  # Arrow's gzip reads zlib too
)


def without_extension(name: str) -> str:
    """`edges.csv` for `edges.csv.gz`."""
    stem, _, extension = name.rpartition(".")
    return stem if stem and extension.lower() in EXTENSIONS else name
