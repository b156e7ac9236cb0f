"""Copy a text file to a scratch file in UTF-8 with plain newlines, which is all that the parsers then meet."""

import codecs
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.files.parts import Part
from honestone.readers.files.source import BLOCK_BYTES, Source
from honestone.readers.report import ReadAs

SAMPLE_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 24


class PartStart(NamedTuple):
    """Where a part begins in the joined text."""

    part: Part
    line: int
    text: str  # of that line


@dataclass(frozen=True)
class Text:
    path: Path  # of the scratch copy
    encoding: str  # of the original
    compression: str | None
    starts: tuple[PartStart, ...] = ()  # if the text is that of a folder or a zip

    @property
    def read_as(self) -> ReadAs:
        read_as = ReadAs(encoding=self.encoding, compression=self.compression)
        return read_as | ReadAs(parts=len(self.starts)) if len(self.starts) > 1 else read_as

    def sample(self, skip: int = 0) -> list[str]:
        """About a megabyte of whole lines, after the first `skip`."""
        with self.open(skip) as file:
            return [line.decode().removesuffix("\n") for line in file.readlines(SAMPLE_BYTES)]

    def check_line_length(self) -> None:
        """Refuse a file whose sample would end in a huge line, before `sample` reads that line into memory."""
        with self.open() as file:
            file.seek(SAMPLE_BYTES)
            if len(file.readline(MAX_LINE_BYTES)) == MAX_LINE_BYTES:
                raise InputError(f"A line is longer than {MAX_LINE_BYTES:,} bytes, so this is not a table.")

    def open(self, skip: int = 0) -> IO[bytes]:
        """The file, positioned after its first `skip` lines."""
        file = self.path.open("rb")
        for _ in range(skip):
            file.readline()
        return file

    def blocks(self, skip: int = 0) -> Iterator[bytes]:
        """The text after the first `skip` lines, in blocks of whole lines."""
        with self.open(skip) as file:
            while block := file.read(BLOCK_BYTES) + file.readline():
                yield block

    def lines(self) -> pa.ChunkedArray:
        chunks = (pc.split_pattern([block.removesuffix(b"\n").decode()], "\n").flatten() for block in self.blocks())
        return pa.chunked_array(list(chunks), pa.string())

    def rewrite(self, change: Callable[[bytes], bytes]) -> None:
        """Pass each block through `change`. It must add and remove no lines, so that messages name the right one."""
        changed = self.path.with_suffix(".changed")
        with changed.open("wb") as file:
            file.writelines(map(change, self.blocks()))
        changed.replace(self.path)


def plain_text(source: Source, encoding: str | None = None) -> Text:
    """A folder's parts are joined end to end."""
    has_utf16_mark = source.starts_with((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = encoding or ("utf-16" if has_utf16_mark else "utf-8")
    path, starts, line, is_line_open = source.scratch / "text", [], 1, False
    with path.open("wb") as file:
        for part in source.parts or [Part(source.name, source.path)]:
            with part.path.open("rb") as stream:
                for number, block in enumerate(_decode(stream, encoding, line)):
                    if number == 0:
                        starts.append(PartStart(part, line, block.partition("\n")[0]))
                    file.write(block.encode())
                    if len(source.parts) > 1 and block:
                        line, is_line_open = line + block.count("\n"), not block.endswith("\n")
            if is_line_open:
                file.write(b"\n")
                line, is_line_open = line + 1, False
    return Text(path, encoding, source.compression, tuple(starts) if source.parts else ())


def _decode(stream: IO[bytes], encoding: str, line: int) -> Iterator[str]:
    """`line` is the number of the first, for messages."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    at_end = False
    while not at_end:
        raw = stream.read(BLOCK_BYTES)
        at_end = not raw
        try:
            # Files joined end to end have byte-order marks in the middle too.
            block = decoder.decode(raw, final=at_end).replace("\ufeff", "")
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(encoding, "ignore").count("\n")
            raise _not_text_error(line, encoding) from None
        except UnicodeError:  # UTF-16 with no byte-order mark
            raise _not_text_error(line, encoding) from None
        if "\0" in block:
            raise _not_text_error(line + block.count("\n", 0, block.index("\0")), encoding)
        line += block.count("\n")
        yield block


def _not_text_error(line: int, encoding: str) -> InputError:
    return InputError(
        f"Line {line} is not {encoding} text. If this is a text file, name its encoding with the `encoding` option "
        "(such as cp1252 or utf-16-le), or save it as UTF-8."
    )
