"""What a format declares about itself, and the file that it is handed.

To add a format, write a file with one `FileFormat` in it and list that in `detect.FORMATS`. Its name also goes in
`options.Format`, which `--help` reads without loading any reader.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from honestone.readers.files.source import Source
from honestone.readers.files.text import SAMPLE_BYTES, Text, plain_text
from honestone.readers.options import Format, ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table


@dataclass(frozen=True)
class InputFile:
    """An unpacked file, and what the user said about it. It is decoded only if a reader asks for its text."""

    source: Source
    options: ReadOptions
    is_graph: bool = True  # false for a table about nodes

    @property
    def may_have_any_layout(self) -> bool:
        """False if the file is known to be a table, so that the shape of its lines is no sign of another format."""
        return self.is_graph and not (self.options.is_log or self.options.source_column or self.options.target_column)

    @cached_property
    def first_bytes(self) -> bytes:
        """Enough to tell any binary format by."""
        with self.source.path.open("rb") as file:
            return file.read(512)

    @cached_property
    def text(self) -> Text:
        return plain_text(self.source, self.options.encoding)

    @cached_property
    def start(self) -> str:
        """The first megabyte of the text, which is all that detection looks at."""
        with self.text.open() as file:
            return file.read(SAMPLE_BYTES).decode(errors="ignore")

    @cached_property
    def first_lines(self) -> list[str]:
        return self.start.split("\n")

    @cached_property
    def first_rows(self) -> list[str]:
        """The first lines, less those that are blank, comments, or to be skipped."""
        lines = self.first_lines[self.options.skip_lines or 0 :]
        return [line for line in lines if line.lstrip()[:1] not in ("", "#", "%")]

    @property
    def is_longer_than_start(self) -> bool:
        return self.text.path.stat().st_size > SAMPLE_BYTES


FileTest = Callable[[InputFile], bool]


@dataclass(frozen=True)
class FileFormat:
    name: Format

    # A format has one of these two readers. A table may hold edges, facts about nodes, or a web log.
    read_edges: Callable[[InputFile], Parsed] | None = None
    read_table: Callable[[InputFile, ExpectedColumns], Table] | None = None

    # How it is recognised, from the surest sign to the weakest.
    is_binary: bool = False  # `files/source.py` recognises it while unpacking
    has_signature: FileTest | None = None  # the text begins as no other format does
    extensions: tuple[str, ...] = ()
    resembles: FileTest | None = None  # a guess from the shape of the first lines

    is_log: bool = False  # a file in this format is a web log, even with no option that says so


def starts_with(pattern: str) -> FileTest:
    """A test of whether a file's text begins with a match of this regular expression."""
    return lambda file: re.match(pattern, file.start) is not None
