"""Any upload as a plain scratch file: unpacked, in UTF-8, with one kind of line end."""

import codecs
import gzip
import io
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from honestone.errors import InputError

BLOCK_BYTES = 1 << 22
SAMPLE_BYTES = 1 << 20


@dataclass(frozen=True)
class Text:
    path: Path
    encoding: str
    compression: str | None

    def sample(self, skip: int = 0) -> list[str]:
        """About a megabyte of whole lines, after the first `skip`."""
        with self.open(skip) as file:
            return [line.decode().removesuffix("\n") for line in file.readlines(SAMPLE_BYTES)]

    def open(self, skip: int = 0) -> IO[bytes]:
        file = self.path.open("rb")
        for _ in range(skip):
            file.readline()
        return file

    def blocks(self, skip: int = 0) -> Iterator[bytes]:
        """The text after the first `skip` lines, in pieces of whole lines."""
        with self.open(skip) as file:
            while block := file.read(BLOCK_BYTES) + file.readline():
                yield block

    def rewrite(self, change: Callable[[bytes], bytes]) -> None:
        """Pass each block through a function that keeps its lines in place."""
        changed = self.path.with_suffix(".changed")
        with changed.open("wb") as file:
            file.writelines(map(change, self.blocks()))
        changed.replace(self.path)


@contextmanager
def plain_text(stream: IO[bytes], encoding: str | None = None) -> Iterator[Text]:
    compression = "gzip" if peek(stream).startswith(b"\x1f\x8b") else None
    unpacked = gzip.GzipFile(fileobj=stream, mode="rb") if compression else stream
    with tempfile.TemporaryDirectory(prefix="honestone-") as folder:
        path = Path(folder, "text")
        try:
            marked = peek(unpacked).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            encoding = encoding or ("utf-16" if marked else "utf-8")
            with path.open("wb") as file:
                file.writelines(block.encode() for block in _decode(unpacked, encoding))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"The {compression} file is cut off or damaged ({error}). Copy it again.") from None
        yield Text(path, encoding, compression)


def peek(stream: io.BufferedIOBase | IO[bytes]) -> bytes:
    start = stream.read(8)
    stream.seek(0)
    return start


def _decode(stream: io.BufferedIOBase | IO[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, more = 1, True
    while more:
        raw = stream.read(BLOCK_BYTES)
        more = bool(raw)
        try:
            # Files joined end to end have byte-order marks in the middle too.
            block = decoder.decode(raw, final=not more).replace("\ufeff", "")
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(encoding, "ignore").count("\n")
            raise _not_text(line, encoding) from None
        if "\0" in block:
            raise _not_text(line + block.count("\n", 0, block.index("\0")), encoding)
        line += block.count("\n")
        yield block


def _not_text(line: int, encoding: str) -> InputError:
    return InputError(
        f"Line {line} is not {encoding} text. If this is a text file, name its encoding with the `encoding` option "
        "(such as cp1252 or utf-16-le), or save it as UTF-8."
    )
