"""Text as a plain scratch file: in UTF-8, with one kind of line end."""

import codecs
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.files.source import BLOCK_BYTES, Source

SAMPLE_BYTES = 1 << 20
LONGEST_LINE = 1 << 24


@dataclass(frozen=True)
class Text:
    path: Path
    encoding: str
    compression: str | None

    @property
    def read_as(self) -> dict[str, Any]:
        return {"encoding": self.encoding, "compression": self.compression}

    def sample(self, skip: int = 0) -> list[str]:
        """About a megabyte of whole lines, after the first `skip`."""
        with self.open(skip) as file:
            return [line.decode().removesuffix("\n") for line in file.readlines(SAMPLE_BYTES)]

    def check_lines(self) -> None:
        """Refuse a start with no line ends, before anything reads a whole line of it."""
        with self.open() as file:
            file.seek(SAMPLE_BYTES)
            if len(file.readline(LONGEST_LINE)) == LONGEST_LINE:
                raise InputError(f"A line is longer than {LONGEST_LINE:,} bytes, so this is not a table.")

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

    def lines(self) -> pa.ChunkedArray:
        pieces = (pc.split_pattern([block.removesuffix(b"\n").decode()], "\n").flatten() for block in self.blocks())
        return pa.chunked_array(list(pieces), pa.string())

    def rewrite(self, change: Callable[[bytes], bytes]) -> None:
        """Pass each block through a function that keeps its lines in place."""
        changed = self.path.with_suffix(".changed")
        with changed.open("wb") as file:
            file.writelines(map(change, self.blocks()))
        changed.replace(self.path)


def plain_text(source: Source, encoding: str | None = None) -> Text:
    marked = source.start().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = Text(source.scratch / "text", encoding or ("utf-16" if marked else "utf-8"), source.compression)
    with source.path.open("rb") as stream, text.path.open("wb") as file:
        file.writelines(block.encode() for block in _decode(stream, text.encoding))
    return text


def _decode(stream: IO[bytes], encoding: str) -> Iterator[str]:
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
        except UnicodeError:  # UTF-16 with no mark of its byte order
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
