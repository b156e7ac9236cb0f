"""A user's file, taken out of its gzip, bzip2, xz or zip wrapping within limits on its size."""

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
from typing import IO

from honestone.errors import InputError, TooLargeError
from honestone.readers.options import ReadLimits

BLOCK_BYTES = 1 << 22
_PACKINGS: dict[str, tuple[bytes | tuple[bytes, ...], Callable[[Path], io.BufferedIOBase]]] = {
    "gzip": (b"\x1f\x8b", gzip.GzipFile),
    "bzip2": (tuple(b"BZh%d1AY" % level for level in range(1, 10)), bz2.BZ2File),
    "xz": (b"\xfd7zXZ\0", lzma.LZMAFile),
}
_DAMAGE = (EOFError, OSError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)
# Formats that are zip files themselves, by a member that each must have.
_CONTAINERS = {"xl/workbook.xml": "xlsx", "format.npy": "npz"}


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # as the user knows it
    scratch: Path
    limits: ReadLimits
    compression: str | None = None
    binary_format: str | None = None

    @property
    def extension(self) -> str:
        return self.name.lower().rpartition(".")[2]

    def start(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(8)

    def check_size(self, unpacked_bytes: int) -> None:
        if unpacked_bytes > self.limits.max_unpacked_bytes:
            raise TooLargeError(
                f"The file unpacks to more than {self.limits.max_unpacked_bytes:,} bytes, which is the limit "
                "(`max_unpacked_bytes`)."
            )

    def check_whole_size(self, kind: str, unpacked_bytes: int | None = None) -> None:
        """For formats whose parsers hold many times the file in memory."""
        if (unpacked_bytes or self.path.stat().st_size) > self.limits.max_whole_bytes:
            raise TooLargeError(
                f"A file in the format {kind} is parsed whole, so it may unpack to at most "
                f"{self.limits.max_whole_bytes:,} bytes (`max_whole_bytes`). Save its edges as CSV or Parquet."
            )


@contextmanager
def unpacked(path: Path, name: str, limits: ReadLimits) -> Iterator[Source]:
    with tempfile.TemporaryDirectory(prefix="honestone-") as scratch:
        source = Source(path, name, Path(scratch), limits)
        try:
            source = _unwrap(source)
            source = replace(source, binary_format=_binary_format(source))
        except _DAMAGE as error:
            if getattr(error, "errno", None):  # the disk's fault, and not the file's
                raise
            raise InputError(f"The packed file is cut off or damaged ({error}). Copy it again.") from None
        yield source


def _unwrap(source: Source) -> Source:
    for compression, (magic, open_packed) in _PACKINGS.items():
        if source.start().startswith(magic):
            with open_packed(source.path) as stream:
                has_extension = source.extension in ("gz", "gzip", "bz2", "xz")
                return _copy(
                    stream, source, source.name.rpartition(".")[0] if has_extension else source.name, compression
                )
    if not source.start().startswith(b"PK\x03\x04") or _binary_format(source):
        return source
    with zipfile.ZipFile(source.path) as archive:
        files = [entry for entry in archive.infolist() if not (entry.is_dir() or _is_litter(entry.filename))]
        if len(files) != 1:
            listed = ", ".join(repr(entry.filename) for entry in files[:5])
            raise InputError(f"The zip file holds {len(files)} files ({listed}). Give the one with the graph alone.")
        source.check_size(files[0].file_size)
        with archive.open(files[0]) as member:
            return _copy(member, source, files[0].filename, "zip")


def _is_litter(name: str) -> bool:
    return name.startswith("__MACOSX/") or name.endswith(".DS_Store")


def _copy(stream: io.BufferedIOBase | IO[bytes], source: Source, name: str, compression: str) -> Source:
    path = source.scratch / "unpacked"
    with path.open("wb") as file:
        while block := stream.read(BLOCK_BYTES):
            source.check_size(file.tell() + len(block))
            file.write(block)
    return replace(source, path=path, name=name, compression=compression)


def _binary_format(source: Source) -> str | None:
    if source.start().startswith(b"PAR1\x15"):
        return "parquet"
    if not source.start().startswith(b"PK\x03\x04"):
        return None
    with zipfile.ZipFile(source.path) as archive:
        kind = next((kind for member, kind in _CONTAINERS.items() if member in archive.namelist()), None)
        size = sum(entry.file_size for entry in archive.infolist())
    if kind:
        source.check_size(size)
    if kind == "xlsx":
        source.check_whole_size(kind, size)
    return kind
