"""Cut delimited text into pieces of whole rows, each of which is small enough to parse in memory."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.files.text import MAX_LINE_BYTES, Text

QUOTED_CELL = rb'"(?:[^"\n]|"")*"'


@dataclass(frozen=True)
class Excerpt(Text):
    """Some lines of a text. Those that a reader skips are the ones above it, so its messages name the right line."""

    content: bytes = field(default=b"", repr=False)

    def open(self, skip: int = 0) -> IO[bytes]:
        return io.BytesIO(self.content)


def excerpts(text: Text, separator: str, skip: int, size: int) -> Iterator[tuple[Text, int]]:
    """The text after the first `skip` lines, about `size` bytes at a time, each with the count of lines above."""
    with text.open(skip) as file:
        content = b""
        while content := content + file.read(size) + file.readline():
            is_last = not file.peek(1)  # type: ignore[attr-defined]
            end = len(content) if is_last else _end_of_whole_rows(content, separator)
            if end == 0 and len(content) > MAX_LINE_BYTES:  # a quote is not closed, which the parser will report
                end = len(content)
            if end:
                yield Excerpt(text.path, text.encoding, text.compression, text.starts, content[:end]), skip
                skip, content = skip + content.count(b"\n", 0, end), content[end:]


def quotes_close_on_their_line(block: bytes, separator: str) -> bool:
    """Whether each cell that begins with a quote also ends with one, on the same line."""
    if b'"' not in block:
        return True
    mark = f"\\x{ord(separator):02x}"
    unquoted_cell = f'[^"{mark}\\n][^{mark}\\n]*'
    cell = f"(?:{QUOTED_CELL.decode()}|{unquoted_cell})?"
    return bool(pc.match_substring_regex(pa.scalar(block), f"^(?:{cell}[{mark}\\n])*{cell}$").as_py())


def _end_of_whole_rows(lines: bytes, separator: str) -> int:
    """A quoted cell may run over several lines, and so past the last of these."""
    if quotes_close_on_their_line(lines, separator):
        return len(lines)
    mark = f"\\x{ord(separator):02x}"
    cell = f'(?:"(?:[^"]++|"")*+"|[^"{mark}\\n][^{mark}\\n]*+)?+'
    rows = re.match(f"(?:(?:{cell}{mark})*+{cell}\\n)*+".encode(), lines)
    return rows.end() if rows else 0
