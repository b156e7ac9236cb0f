"""Unpack a user's file or folder, within the limits on its size."""

import io
import lzma
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import pyarrow as pa

from honestone.errors import InputError, TooLargeError
from honestone.readers.files.compression import COMPRESSIONS, without_extension
from honestone.readers.files.parts import Part, part_names, with_part_named
from honestone.readers.options import ReadLimits
from honestone.readers.report import ReadAs
from honestone.runtime.spill import scratch_folder

BLOCK_BYTES = 1 << 22
MAGIC_BYTES = 8  # enough of a file's start to tell any of the formats below

_HADOOP_CODECS = ("snappy", "lz4", "lzo", "lzo_deflate")  # extensions. Hadoop frames these in a way of its own
_ZIP_MAGIC, _EMPTY_ZIP_MAGIC = b"PK\x03\x04", b"PK\x05\x06"
_PARQUET_MAGIC = b"PAR1\x15"
_ZIP_BASED_FORMATS = {  # each with a member that it always has. `unsupported.py` refuses all but the first two
    "xlsx": "xl/workbook.xml",
    "npz": "format.npy",
    "xlsb": "xl/workbook.bin",
    "docx": "word/document.xml",
    "ods": "META-INF/manifest.xml",
    "numbers": "Index/Document.iwa",
}
_DAMAGED_FILE_ERRORS = (
    EOFError,
    OSError,
    RuntimeError,
    lzma.LZMAError,
    zipfile.BadZipFile,
    zlib.error,
    pa.ArrowException,
)


@dataclass(frozen=True)
class Source:
    """A file that is ready to read."""

    path: Path
    name: str  # the user's name for it, less any extension such as `.gz`
    scratch: Path  # a folder for working copies, which is removed after reading
    limits: ReadLimits
    compression: str | None = None
    binary_format: str | None = None
    parts: tuple[Part, ...] = ()  # of a folder or a zip. `path` and `name` are then those of the first

    @property
    def read_as(self) -> ReadAs:
        return ReadAs(parts=len(self.parts)) if len(self.parts) > 1 else ReadAs()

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

    def several_files_error(self, format_name: str) -> InputError:
        return InputError(
            f"There are {len(self.parts)} files in the format {format_name}, which cannot be joined. Give one alone."
        )

    def check_whole_size(self, format_name: str, unpacked_bytes: int | None = None) -> None:
        """The lower limit, for formats whose parsers need many times the file's size in memory."""
        if len(self.parts) > 1:
            raise self.several_files_error(format_name)
        if (unpacked_bytes or self.path.stat().st_size) > self.limits.max_whole_bytes:
            raise TooLargeError(
                f"A file in the format {format_name} is parsed whole, so it may unpack to at most "
                f"{self.limits.max_whole_bytes:,} bytes (`max_whole_bytes`). Save its edges as CSV or Parquet."
            )


@contextmanager
def unpacked(path: Path, name: str, limits: ReadLimits) -> Iterator[Source]:
    with scratch_folder() as scratch:
        source = Source(path, name, Path(scratch), limits)
        try:
            source = _unpack(source)
            source = replace(source, binary_format=_binary_format(source))
        except _DAMAGED_FILE_ERRORS as error:
            if getattr(error, "errno", None):  # a system error, such as a full disk, is not the file's fault
                raise
            raise InputError(f"The packed file is cut off or damaged ({error}). Copy it again.") from None
        try:
            yield source
        except InputError as error:
            raise type(error)(with_part_named(str(error), source.parts)) from None


def _unpack(source: Source) -> Source:
    if source.path.is_dir():
        files = {path.relative_to(source.path).as_posix(): path for path in source.path.rglob("*") if path.is_file()}
        return _joined(source, (replace(source, path=files[name], name=name) for name in part_names(files, "folder")))
    if not source.starts_with((_ZIP_MAGIC, _EMPTY_ZIP_MAGIC)) or _binary_format(source):
        return _decompress(source, 0)
    with zipfile.ZipFile(source.path) as archive:
        entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
        names = part_names((name for name in entries if not name.endswith("/")), "zip file")
        source.check_size(sum(entries[name].file_size for name in names))

        def extracted(name: str) -> Source:
            with archive.open(entries[name]) as member:
                return replace(source, path=_copy_to_scratch(member, source, 0), name=name, compression="zip")

        return _joined(source, map(extracted, names))


def _joined(container: Source, files: Iterator[Source]) -> Source:
    """The limit on size is for all the files together. Empty ones are left out, unless there is no other."""
    sources, unpacked_bytes, names = [], 0, {}
    for file in files:
        sources.append(_decompress(file, unpacked_bytes))
        names[sources[-1].path] = file.name  # with its `.gz`, as the user knows it
        unpacked_bytes += sources[-1].path.stat().st_size
    filled = [source for source in sources if source.path.stat().st_size] or sources[:1]
    compression = "zip" if container.path.is_file() else filled[0].compression
    parts = tuple(Part(names[each.path], each.path) for each in filled)
    return replace(filled[0], compression=compression, parts=parts)


def _decompress(source: Source, unpacked_bytes: int) -> Source:
    """`unpacked_bytes` counts the parts before it."""
    for compression in COMPRESSIONS:
        if source.starts_with(compression.magic):
            with compression.open(source.path) as stream:
                path = _copy_to_scratch(stream, source, unpacked_bytes)
            return replace(source, path=path, name=without_extension(source.name), compression=compression.name)
    if source.extension in _HADOOP_CODECS and source.starts_with(b"\0"):
        raise InputError(
            f"{source.name!r} is compressed with Hadoop's {source.extension} codec, which is not supported. "
            "Write it with gzip, or as Parquet."
        )
    return source


def _copy_to_scratch(stream: io.BufferedIOBase | IO[bytes], source: Source, unpacked_bytes: int) -> Path:
    with tempfile.NamedTemporaryFile(dir=source.scratch, delete=False) as file:
        while block := stream.read(BLOCK_BYTES):
            source.check_size(unpacked_bytes + file.tell() + len(block))
            file.write(block)
    return Path(file.name)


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
