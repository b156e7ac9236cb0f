"""Unpack a user's file from gzip, bzip2, xz or zip, within the limits on its size."""

import bz2
import gzip
import io
import lzma
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, NamedTuple

from honestone.errors import InputError, TooLargeError
from honestone.readers.options import ReadLimits

BLOCK_BYTES = 1 << 22
MAGIC_BYTES = 8  # enough of a file's start to tell any of the formats below
MAX_NAMES_SHOWN = 5


class Compression(NamedTuple):
    name: str
    magic: bytes | tuple[bytes, ...]  # how a file begins
    open: Callable[[Path], io.BufferedIOBase]


_COMPRESSIONS = (
    Compression("gzip", b"\x1f\x8b", gzip.GzipFile),
    Compression("bzip2", tuple(b"BZh%d1AY" % level for level in range(1, 10)), bz2.BZ2File),
    Compression("xz", b"\xfd7zXZ\0", lzma.LZMAFile),
)
_COMPRESSED_EXTENSIONS = ("gz", "gzip", "bz2", "xz")
_ZIP_MAGIC = b"PK\x03\x04"
_PARQUET_MAGIC = b"PAR1\x15"
_ZIP_BASED_FORMATS = {"xlsx": "xl/workbook.xml", "npz": "format.npy"}  # each with a member that it always has
_DAMAGED_FILE_ERRORS = (EOFError, OSError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Source:
    """A file that is ready to read."""

    path: Path
    name: str  # the user's name for it, less any extension such as `.gz`
    scratch: Path  # a folder for working copies, which is removed after reading
    limits: ReadLimits
    compression: str | None = None
    binary_format: str | None = None

    @property
    def extension(self) -> str:
        return self.name.lower().rpartition(".")[2]

    def starts_with(self, magic: bytes | tuple[bytes, ...]) -> bool:
        with self.path.open("rb") as file:
            return file.read(MAGIC_BYTES).startswith(magic)

    def check_size(self, unpacked_bytes: int) -> None:
        if unpacked_bytes > self.limits.max_unpacked_bytes:
            raise TooLargeError(
                f"The file unpacks to more than {self.limits.max_unpacked_bytes:,} bytes, which is the limit "
                "(`max_unpacked_bytes`)."
            )

    def check_whole_size(self, format_name: str, unpacked_bytes: int | None = None) -> None:
        """The lower limit, for formats whose parsers need many times the file's size in memory."""
        if (unpacked_bytes or self.path.stat().st_size) > self.limits.max_whole_bytes:
            raise TooLargeError(
                f"A file in the format {format_name} is parsed whole, so it may unpack to at most "
                f"{self.limits.max_whole_bytes:,} bytes (`max_whole_bytes`). Save its edges as CSV or Parquet."
            )


@contextmanager
def unpacked(path: Path, name: str, limits: ReadLimits) -> Iterator[Source]:
    # Windows cannot delete a file that a failed parser still has open, and that must not hide the parser's error.
    with tempfile.TemporaryDirectory(prefix="honestone-", ignore_cleanup_errors=True) as scratch:
        source = Source(path, name, Path(scratch), limits)
        try:
            source = _decompress(source)
            source = replace(source, binary_format=_binary_format(source))
        except _DAMAGED_FILE_ERRORS as error:
            if getattr(error, "errno", None):  # a system error, such as a full disk, is not the file's fault
                raise
            raise InputError(f"The packed file is cut off or damaged ({error}). Copy it again.") from None
        yield source


def _decompress(source: Source) -> Source:
    for compression in _COMPRESSIONS:
        if source.starts_with(compression.magic):
            name = source.name.rpartition(".")[0] if source.extension in _COMPRESSED_EXTENSIONS else source.name
            with compression.open(source.path) as stream:
                return _copy_to_scratch(stream, source, name, compression.name)
    if source.starts_with(_ZIP_MAGIC) and _binary_format(source) is None:
        return _unzip(source)
    return source


def _unzip(source: Source) -> Source:
    with zipfile.ZipFile(source.path) as archive:
        files = [entry for entry in archive.infolist() if not (entry.is_dir() or _is_macos_metadata(entry.filename))]
        if len(files) != 1:
            names = ", ".join(repr(entry.filename) for entry in files[:MAX_NAMES_SHOWN])
            raise InputError(f"The zip file holds {len(files)} files ({names}). Give the one with the graph alone.")
        source.check_size(files[0].file_size)
        with archive.open(files[0]) as member:
            return _copy_to_scratch(member, source, files[0].filename, "zip")


def _is_macos_metadata(name: str) -> bool:
    return name.startswith("__MACOSX/") or name.endswith(".DS_Store")


def _copy_to_scratch(stream: io.BufferedIOBase | IO[bytes], source: Source, name: str, compression: str) -> Source:
    path = source.scratch / "unpacked"
    with path.open("wb") as file:
        while block := stream.read(BLOCK_BYTES):
            source.check_size(file.tell() + len(block))
            file.write(block)
    return replace(source, path=path, name=name, compression=compression)


def _binary_format(source: Source) -> str | None:
    """The name of the format, unless the file is text or an ordinary zip. A zip-based format has its size checked."""
    if source.starts_with(_PARQUET_MAGIC):
        return "parquet"
    if not source.starts_with(_ZIP_MAGIC):
        return None
    with zipfile.ZipFile(source.path) as archive:
        members = archive.namelist()
        unpacked_bytes = sum(entry.file_size for entry in archive.infolist())
    for format_name, member in _ZIP_BASED_FORMATS.items():
        if member in members:
            source.check_size(unpacked_bytes)
            if format_name == "xlsx":
                source.check_whole_size(format_name, unpacked_bytes)
            return format_name
    return None
